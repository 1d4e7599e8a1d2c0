//! What a mesh has from its vertex maps and layers: unread UVs and colours, normals, morphs, pivots and parents.

use serde_json::json;
use texeltrace::{
    Shaping, describe, limits,
    model::{Model, Morph},
    shaped_mesh,
};
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Projection, Surface, s0};

use crate::support::{
    assert_near,
    lightwave::{OBJECT, mesh_of, model_of, quarters},
};

/// Two triangles that face -Z: points 0 to 2 are the surface `a`, and 3 to 5 are `b`.
fn pair() -> Layer {
    let triangle = Mesh::new(&[[0.0; 3], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]], &[&[0, 1, 2]]);
    Layer::new(0, "").mesh("a", triangle.clone()).mesh("b", triangle)
}

fn model(layer: Layer) -> Model {
    model_of(Object::new().layer(layer))
}

#[test]
fn a_surface_has_the_maps_that_it_reads_and_then_those_with_values_on_it() {
    let layer = pair()
        .vmap(b"TXUV", "spare", &[(1, [0.25, 0.5])])
        .vmap(b"WGHT", "unread", &[(1, [1.0])])
        .vmad(b"RGB ", "paint", &[(4, 1, [1.0, 0.5, 0.0])])
        .vmap(b"TXUV", "read", &[(0, [0.75, 1.0])]);
    let surface = Surface::new("a").blok(quarters(b"COLR").projection(Projection::Uv).uv_map("read"));
    let mesh = mesh_of(Object::new().layer(layer).surface(surface));
    let expected = json!([
        { "name": "a", "maps": [{ "kind": "uv", "name": "read" }, { "kind": "uv", "name": "spare" }] },
        { "name": "b", "maps": [{ "kind": "colour", "name": "paint" }] },
    ]);
    assert_eq!(json!(mesh.surfaces), expected);
    assert_eq!(mesh.maps[0][0], [0.75, 1.0, 0.0, 1.0]);
    assert_eq!(mesh.maps[1][1], [0.25, 0.5, 0.0, 1.0]);
    assert_eq!(mesh.maps[0][4], [1.0, 0.5, 0.0, 1.0]);
}

fn with_uv_maps(layer: Layer, count: usize, point: u32) -> Layer {
    (0..count).fold(layer, |layer, nth| layer.vmap(b"TXUV", &format!("{point}.{nth}"), &[(point, [1.0; 2])]))
}

#[test]
fn maps_past_a_surfaces_limit_are_named() {
    let left_out = |count| {
        let material = model(with_uv_maps(pair(), count, 0)).materials.remove(0);
        assert_eq!(material.attributes.len(), limits::SURFACE_MAPS);
        material
            .caveats
            .into_iter()
            .find_map(|caveat| Some(caveat.text.split_once("Left out: ")?.1.to_owned()))
    };
    assert_eq!(left_out(8), None);
    assert_eq!(left_out(9).unwrap(), "\"0.8\".");
    assert!(left_out(70).unwrap().ends_with("\"0.15\" and 54 more."));
}

#[test]
fn maps_past_the_objects_limit_are_not_searched_and_a_note_says_so() {
    let last_after = |count| {
        let model = model(with_uv_maps(with_uv_maps(pair(), count, 0), 1, 3));
        (model.materials[1].attributes.len(), model.notes.len())
    };
    assert_eq!(last_after(limits::UNREAD_MAPS - 1), (1, 0));
    assert_eq!(last_after(limits::UNREAD_MAPS), (0, 1));
}

#[test]
fn layers_have_their_pivots_and_parents() {
    let arm = Layer::new(7, "arm").pivot([1.0, 2.0, 3.0]).parent(4).hidden();
    let object = Object::new().layer(arm).layer(Layer::new(4, "body"));
    let expected = json!([
        { "name": "arm", "pivot": [1.0, 2.0, 3.0], "parent": 1, "hidden": true },
        { "name": "body", "pivot": [0.0, 0.0, 0.0], "parent": null, "hidden": false },
    ]);
    assert_eq!(json!(describe(OBJECT, &object.write()).layers), expected);
    assert_eq!(json!(mesh_of(object).layers), expected);
}

#[test]
fn modo_sets_a_layers_first_flag_to_show_it() {
    let mut file = Object::new().layer(Layer::new(0, "").hidden()).write();
    file[8..12].copy_from_slice(b"LXOB");
    assert!(!describe(OBJECT, &file).layers.unwrap()[0].hidden);
}

#[test]
fn a_stored_normal_is_a_corners_vmad_then_its_vmap_then_the_faces_own() {
    for z in [-0.8, 0.8] {
        let layer = pair().vmap(b"NORM", "n", &[(0, [0.6, 0.0, z]), (1, [0.6, 0.0, z])]).vmad(
            b"NORM",
            "n",
            &[(1, 0, [0.0, 1.2, 2.0 * z])],
        );
        let normals = mesh_of(Object::new().layer(layer)).normals;
        assert_near(normals[..3].as_flattened(), &[0.6, 0.0, -0.8, 0.0, 0.6, -0.8, 0.0, 0.0, -1.0]);
    }
}

#[test]
fn a_surface_takes_the_normals_that_it_names() {
    let layer =
        pair().vmap(b"NORM", "one", &[(0, [1.0, 0.0, 0.0])]).vmap(b"NORM", "two", &[(0, [0.0, 1.0, 0.0])]);
    let first_normal = |surface| mesh_of(Object::new().layer(layer.clone()).surface(surface)).normals[0];
    assert_eq!(first_normal(Surface::new("a")), [1.0, 0.0, 0.0]);
    assert_eq!(first_normal(Surface::new("a").with(b"NORM", &s0("two"))), [0.0, 1.0, 0.0]);
}

fn with_morphs() -> Layer {
    pair().vmap(b"SPOT", "go", &[(1, [4.0, 5.0, 0.0])]).vmap(b"MORF", "lift", &[(1, [0.0, 0.0, 2.0])])
}

fn morphed_point(amounts: &[(&str, f32)]) -> [f32; 3] {
    let morphs = amounts.iter().map(|&(name, amount)| Morph { name: name.to_owned(), amount }).collect();
    let file = Object::new().layer(with_morphs()).write();
    shaped_mesh(OBJECT, &file, &Shaping { morphs, ..Shaping::default() }).unwrap().positions[1]
}

#[test]
fn morphs_add_up_by_their_amounts() {
    assert_eq!(model(with_morphs()).controls.morphs, ["go", "lift"]);
    assert_eq!(morphed_point(&[("lift", -0.5)]), [0.0, 1.0, -1.0]);
    assert_eq!(morphed_point(&[("lift", 1.0), ("go", 0.5)]), [2.0, 3.0, 2.0]);
}

#[test]
fn a_morph_that_is_unknown_or_has_no_usable_amount_does_no_harm() {
    assert_eq!(morphed_point(&[("other", 1.0), ("go", f32::NAN)]), [0.0, 1.0, 0.0]);
    assert!(morphed_point(&[("go", f32::MAX), ("go", f32::MIN)]).iter().all(|x| x.is_finite()));
}
