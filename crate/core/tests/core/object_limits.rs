//! What lies within an object's limits is all there and quick, and what lies past them is named.

use std::f32::consts::TAU;

use texeltrace::{Body, Cache, Camera, Code, Inspector, Look, SurfaceView, describe, limits};
use texeltrace_fixtures::lightwave::{
    Blok, Layer, Mesh, Object, Projection, Span, Surface, animatable, chunk, floats, form, s0, sub_chunk, u2,
    vx,
};

use crate::support::{
    Archive, assert_near, at, catalog_of, codes,
    counting::Counting,
    lightwave::{OBJECT, cube, flat, painted, quarters, spot, staged},
};

fn messages(object: &Object, code: Code) -> Vec<String> {
    let findings = describe(OBJECT, &object.write()).findings.into_iter();
    findings.filter(|finding| finding.code == code).map(|finding| finding.message).collect()
}

fn surface_view(archive: &mut Archive) -> SurfaceView {
    let Body::Object { surface: Some(surface), .. } = archive.view(OBJECT).body else { panic!("no surface") };
    surface
}

fn with_layers(surface: Surface, count: usize, layer: &Blok) -> Surface {
    (0..count).fold(surface, |surface, _| surface.blok(layer.clone()))
}

/// Polygons of 1,000 corners each, all with an index of four bytes.
fn with_corners(count: usize) -> Vec<u8> {
    let polygon = [u2(1000), [0xFF, 0, 0, 0].repeat(1000)].concat();
    let polygons = [b"FACE".to_vec(), polygon.repeat(count / 1000)].concat();
    form(b"LWO2", &[chunk(b"PNTS", &floats(&[0.0; 3])), chunk(b"POLS", &polygons)].concat())
}

#[test]
fn corners_are_counted_and_not_guessed_from_their_bytes() {
    assert_eq!(codes(OBJECT, &with_corners(limits::VERTICES)), []);

    let over = describe(OBJECT, &with_corners(limits::VERTICES + 1000));
    assert_eq!(over.polygons, Some(limits::VERTICES / 1000));
    assert_eq!(over.findings.iter().map(|finding| finding.code).collect::<Vec<_>>(), [Code::Limit]);
}

#[test]
fn inherited_layers_past_the_limit_are_counted_in_a_finding() {
    let source = with_layers(Surface::new("source"), 100, &flat(b"DIFF", &[0.0]));
    let heir = with_layers(Surface::derived("test", "source"), 100, &flat(b"LUMI", &[0.0]));
    let found = messages(&cube().surface(source).surface(heir), Code::Limit);
    assert!(found.len() == 1 && found[0].contains("\"test\" is shown without 72 layers"), "{found:?}");
}

#[test]
fn inheritance_cannot_multiply_gradient_keys_without_end() {
    let keys: Vec<_> = (0..128).map(|key| (key as f32, [0.5; 4], Span::Linear)).collect();
    let source = with_layers(Surface::new("test"), 128, &Blok::gradient(b"COLR", "Slope").keys(&keys));
    let object = cube().surface(source).surface(Surface::derived("heir", "test"));
    let found = messages(&object, Code::Limit);
    assert!(found.len() == 1 && found[0].contains("\"heir\" is shown without 128 layers"), "{found:?}");
}

#[test]
fn polygons_past_the_limit_of_surfaces_do_not_wear_another_surface() {
    let dot = || Mesh::new(&[[0.0; 3]], &[&[0]]);
    let layer =
        (0..limits::SURFACES + 2).fold(Layer::new(0, ""), |layer, name| layer.mesh(&name.to_string(), dot()));
    let object = Object::new().layer(layer);
    let found = messages(&object, Code::Limit);
    assert!(found.len() == 2 && found[1].contains("\"4097\" are shown as \"(over the limit)\""), "{found:?}");

    let mesh = texeltrace::mesh(OBJECT, &object.write()).unwrap();
    let counts: Vec<_> = mesh.parts[limits::SURFACES - 1..].iter().map(|part| part.points[1]).collect();
    assert_eq!(counts, [1, 2]);
}

#[test]
fn a_loop_of_parents_is_found_however_long_it_is() {
    let looping = (0..50)
        .fold(Object::new(), |object, number| object.layer(Layer::new(number, "").parent((number + 1) % 50)));
    assert_eq!(messages(&looping.layer(Layer::new(99, "").parent(3)), Code::Cycle).len(), 50);
}

#[test]
fn vertex_maps_are_listed_or_counted() {
    let add = |layer: Layer, name: usize| layer.vmap(b"WGHT", &name.to_string(), &[(0, [1.0])]);
    let layer = (0..limits::LISTED_NAMES + 3).fold(Layer::new(0, ""), add);
    let facts = describe(OBJECT, &Object::new().layer(layer).write()).facts;
    assert_eq!(facts.iter().filter(|fact| fact.label == "WGHT map").count(), limits::LISTED_NAMES);
    assert!(facts.iter().any(|fact| fact.label == "Maps not listed" && fact.value.to_string() == "3"));
}

#[test]
fn an_unknown_surface_is_answered_with_the_names_and_a_count_of_the_rest() {
    let add = |object: Object, name: usize| object.surface(Surface::new(&format!("s{name}")));
    let mut archive = staged((0..limits::LISTED_NAMES + 3).fold(Object::new(), add));
    let refusal =
        archive.inspector().probe(OBJECT, &Look::default(), &spot([0.0; 3]), &|_, _| Camera::default());
    let message = refusal.unwrap_err().to_string();
    assert!(message.ends_with("\"s199\" and 3 more."), "{message}");
}

#[test]
fn a_clips_filter_is_named_however_many_adjustments_come_first() {
    let mut chunks = vec![sub_chunk(b"STIL", &s0("quarters.tga"))];
    chunks.extend(vec![sub_chunk(b"BRIT", &animatable(&[0.1])); 8]);
    chunks.push(sub_chunk(b"IFLT", &s0("Blur")));
    let mut archive =
        staged(cube().clip(2, &chunks).surface(Surface::new("test").blok(Blok::image(b"COLR", 2))));
    let caveats = archive.layer(&spot([0.0; 3])).caveats;
    assert_eq!(caveats[1].text, "The clip's filters are plug-ins, and are not applied.");
}

#[test]
fn every_interpolation_is_read() {
    let layer = Blok::gradient(b"COLR", "Slope")
        .with(b"IKEY", &[u2(0).repeat(limits::GRADIENT_KEYS), u2(9)].concat());
    assert_eq!(codes(OBJECT, &cube().surface(Surface::new("test").blok(layer)).write()), [Code::BadValue]);
}

#[test]
fn long_ordinals_are_compared_to_their_ends() {
    let layer = |last: u8| flat(b"LUMI", &[1.0]).ordinal(&[vec![0x80; 2000], vec![last]].concat());
    assert_eq!(
        codes(OBJECT, &cube().surface(Surface::new("test").blok(layer(3)).blok(layer(2))).write()),
        []
    );
}

#[test]
fn octaves_past_the_limit_are_a_caveat() {
    let noise = |octaves| Blok::procedural(b"COLR", &[1.0; 3]).noise("Turbulence", octaves, &[0.5, 0.5]);
    let mentions_octaves = |octaves| {
        let caveats = painted([noise(octaves)]).layer(&spot([0.0; 3])).caveats;
        caveats.iter().any(|caveat| caveat.text.contains("octaves"))
    };
    assert_eq!([8, 9].map(mentions_octaves), [false, true]);
}

#[test]
fn a_reflection_image_that_is_left_out_is_a_caveat() {
    let surface = Surface::new("test").value(b"REFL", 1.0).with(b"RFOP", &[0, 2]).with(b"RIMG", &vx(2));
    let caveats = surface_view(&mut staged(cube().still(2, "lost.tga").surface(surface))).caveats;
    assert!(
        caveats.iter().any(|caveat| caveat.text.ends_with("A neutral studio is reflected instead.")),
        "{caveats:?}"
    );
}

/// A cone whose faces lean alternately more and less, so that a sample of every other one is lopsided.
fn crinkled_cone(sides: u32) -> Object {
    let mut points = vec![[0.0, 1.0, 0.0]];
    let mut faces = Vec::new();
    for side in 0..sides {
        let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
        let lean = if side % 2 == 0 { 0.3 } else { -0.3 };
        points.extend([[cos + lean, 0.0, sin], [cos + lean + 0.1 * sin, 0.0, sin - 0.1 * cos]]);
        faces.push([0, 2 * side + 1, 2 * side + 2]);
    }
    let faces: Vec<&[u32]> = faces.iter().map(|face| &face[..]).collect();
    let layer = Layer::new(0, "").mesh("test", Mesh::new(&points, &faces));
    Object::new().layer(layer).surface(Surface::new("test").smoothing(3.0))
}

#[test]
fn smoothing_is_exact_up_to_its_limit_and_says_so_beyond() {
    let apex = texeltrace::mesh(OBJECT, &crinkled_cone(100).write()).unwrap().normals[0];
    assert_near(&apex, &[0.0, 1.0, 0.0]);

    let note = |sides: usize| match staged(crinkled_cone(sides as u32)).view(OBJECT).body {
        Body::Object { note, .. } => note,
        other => panic!("{other:?}"),
    };
    assert_eq!(note(limits::SMOOTHED_FACES), "");
    assert!(note(limits::SMOOTHED_FACES + 1).contains("an even sample"));
}

#[test]
fn a_large_polygon_and_a_curve_take_their_vmad_values() {
    let points: Vec<_> = (0..1000).map(|x| [x as f32, (x * x) as f32, 0.0]).collect();
    let face: Vec<_> = (0..1000).collect();
    let curve = [b"CURV".to_vec(), u2(2), vx(0), vx(1)].concat();
    let layer = Layer::new(0, "")
        .mesh("test", Mesh::new(&points, &[&face]))
        .vmad(b"TXUV", "uv", &[(7, 0, [0.1, 0.2]), (7, 0, [0.3, 0.4])])
        .with(b"POLS", &curve)
        .with(b"PTAG", &[b"SURF".to_vec(), vx(0), u2(0)].concat())
        .vmad(b"TXUV", "uv", &[(1, 0, [0.5, 0.6])]);
    let surface = Surface::new("test").blok(quarters(b"COLR").projection(Projection::Uv).uv_map("uv"));
    let mesh = texeltrace::mesh(OBJECT, &Object::new().layer(layer).surface(surface).write()).unwrap();
    let uvs = [6, 7, 1001].map(|vertex| mesh.maps[0][vertex]);
    assert_eq!(uvs, [[0.0; 4], [0.3, 0.4, 0.0, 1.0], [0.5, 0.6, 0.0, 1.0]]);
}

#[test]
fn an_image_is_decoded_once_however_many_clips_name_it() {
    let add = |object: Object, clip: u32| {
        object.still(clip, "a.png").surface(Surface::new(&clip.to_string()).blok(Blok::image(b"COLR", clip)))
    };
    let object = (1..20).fold(Object::new(), add).write();
    let (_, png) = texeltrace_fixtures::raster::framed_pictures().remove(0);
    let files = vec![(OBJECT.into(), object), ("a.png".into(), png)];
    let mut catalog = catalog_of(&files, &["PNG"]);
    let store = Counting::new(&files);
    let cache = Cache::default();
    Inspector::new(catalog.link(), &store, &cache).shading(&at(OBJECT), &Look::default()).unwrap();
    assert_eq!(store.decodes.get(), 1);
}
