//! Expected dumps of the fixtures' meshes, surfaces and probes. `INSTA_UPDATE=always` refreshes them.

use std::fmt::Write;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use texeltrace::{Address, Body, Camera, Look, Mesh, Spot};
use texeltrace_fixtures::{File, cases, sample, specimens};

use crate::support::{Archive, at};

const CAMERA: Camera =
    Camera { light: [-2.0, 5.0, -3.0], aspect: 1.5, ..Camera::looking([1.1, 1.7, -4.3], [0.0, 0.1, 0.0]) };

/// Dumps each object among the files.
fn dump_objects(files: Vec<File>, dump: fn(&mut Archive, &str, &mut String)) -> String {
    let paths: Vec<String> = files.iter().map(|(path, _)| path.clone()).collect();
    let mut archive = Archive::of(files);
    let mut text = String::new();
    for path in paths.iter().filter(|path| path.ends_with(".lwo")) {
        writeln!(text, "# {path}").unwrap();
        dump(&mut archive, path, &mut text);
    }
    text
}

/// JSON with each fraction at four places, since the last bits depend on the order of arithmetic.
fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let units = (number.as_f64().unwrap() * 1e4).round();
            // Adding zero turns -0.0 into 0.0.
            json!(units / 1e4 + 0.0)
        }
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, field)| (name, rounded(field))).collect(),
        other => other,
    }
}

fn write_line(text: &mut String, label: &str, value: Value) {
    writeln!(text, "{label}: {}", rounded(value)).unwrap();
}

fn hash(words: impl Iterator<Item = u32>) -> String {
    let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    format!("{} words, {:.16x}", bytes.len() / 4, Sha256::digest(bytes))
}

fn hash_floats(numbers: &[f32]) -> Value {
    hash(numbers.iter().map(|number| number.to_bits())).into()
}

fn write_mesh(text: &mut String, mesh: &Mesh) {
    write_line(text, "positions", hash_floats(mesh.positions.as_flattened()));
    write_line(text, "normals", hash_floats(mesh.normals.as_flattened()));
    write_line(text, "facets", hash_floats(mesh.facets.as_flattened()));
    for map in mesh.maps.iter() {
        write_line(text, "map", hash_floats(map.as_flattened()));
    }
    write_line(text, "indices", hash(mesh.indices.iter().copied()).into());
    for part in &mesh.parts {
        write_line(text, "part", json!(part));
    }
    write_line(text, "bounds", json!(mesh.bounds()));
}

fn dump_mesh(archive: &mut Archive, path: &str, text: &mut String) {
    write_mesh(text, &archive.inspector().mesh(&at(path), &Look::default()).unwrap());
}

fn surfaces(archive: &mut Archive, path: &str) -> Vec<(String, Address)> {
    let Body::Object { surfaces, .. } = archive.view(path).body else { panic!("{path} is no object") };
    surfaces.into_iter().map(|row| (row.name, row.address)).collect()
}

fn dump_view(archive: &mut Archive, path: &str, text: &mut String) {
    let body = json!(archive.view(path).body);
    write_line(text, "layers", body["layers"].clone());
    write_line(text, "note", body["note"].clone());
    write_line(text, "selected", body["surface"]["address"].clone());
    for (name, address) in surfaces(archive, path) {
        let view = archive.inspector().view(&address, &Look::default()).unwrap();
        let Body::Object { surface: Some(surface), .. } = view.body else { panic!("{name} is no surface") };
        write_line(text, &name, json!(surface.caveats));
        for channel in surface.channels {
            write_line(text, &format!("  {}", channel.id), json!(channel.base));
            for layer in channel.layers {
                write_line(text, "    layer", json!(layer));
            }
        }
    }
}

fn dump_probes(archive: &mut Archive, path: &str, text: &mut String) {
    let look = Look::default();
    let picked = archive.inspector().pick(&at(path), &look, CAMERA, [0.53, 0.56]).unwrap();
    write_line(text, "picked", json!(picked));
    let on_surface = |(surface, _)| Spot { at: [0.31, 0.47, -0.83], surface, ..Spot::default() };
    for spot in surfaces(archive, path).into_iter().map(on_surface).chain(picked) {
        let probe = archive.inspector().probe(path, &look, &spot, &|_, _| CAMERA).unwrap();
        let values: Vec<_> = probe.channels.iter().map(|channel| &channel.value).collect();
        write_line(text, &probe.surface, json!([probe.polygon, probe.normal, values]));
        for channel in probe.channels.iter().filter(|channel| !channel.layers.is_empty()) {
            write_line(text, "  channel", json!(channel));
        }
    }
}

#[test]
fn meshes() {
    insta::assert_snapshot!(dump_objects([sample(), specimens()].concat(), dump_mesh));
}

#[test]
fn preview_shapes() {
    let mut archive = Archive::of(specimens());
    let material = at("MAT/packed.bmf#material:a");
    let mut text = String::new();
    for shape in ["sphere", "cube", "plane"] {
        let look = serde_json::from_value(json!({ "shape": shape, "tiled": shape == "cube" })).unwrap();
        writeln!(text, "# {shape}").unwrap();
        write_mesh(&mut text, &archive.inspector().mesh(&material, &look).unwrap());
        let picked = archive.inspector().pick(&material, &look, CAMERA, [0.53, 0.56]).unwrap();
        write_line(&mut text, "picked", json!(picked));
    }
    insta::assert_snapshot!(text);
}

#[test]
fn object_views() {
    insta::assert_snapshot!(dump_objects([sample(), specimens()].concat(), dump_view));
}

#[test]
fn probes() {
    insta::assert_snapshot!(dump_objects([sample(), specimens(), cases()].concat(), dump_probes));
}
