//! What a glTF file keeps of a model's geometry, and what it says of the rest.

use glam::{Vec2, Vec3};
use gltf::mesh::Mode;
use serde_json::json;
use texeltrace::Look;
use texeltrace_fixtures::lightwave::{Blok, Layer, Mesh, Object, Span, Surface, animatable, s0};

use crate::support::{
    Archive, assert_near,
    gltf::Exported,
    lightwave::{OBJECT, cube, painted, quarters, ramp, staged},
};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 2.0], [0.0, 1.0, 2.0], [1.0, 1.0, 2.0], [1.0, 0.0, 2.0]];

fn square() -> Layer {
    Layer::new(0, "").mesh("test", Mesh::new(&SQUARE, &[&[0, 1, 2, 3]]))
}

fn exported(object: Object) -> Exported {
    staged(object).glb(OBJECT, None)
}

fn vertex_count(glb: &Exported) -> usize {
    let primitive = glb.gltf.meshes().next().unwrap().primitives().next().unwrap();
    primitive.get(&gltf::Semantic::Positions).unwrap().count()
}

#[test]
fn z_is_negated_and_fronts_are_counter_clockwise() {
    let glb = exported(Object::new().layer(square()));
    assert_eq!(glb.triangles().len(), 2);
    for triangle in glb.triangles() {
        assert_eq!(triangle.area(), Vec3::Z / 2.0);
        assert!(triangle.corners.iter().all(|corner| corner.position.z == -2.0 && corner.normal == Vec3::Z));
    }
}

#[test]
fn corners_are_one_vertex_just_where_they_are_smoothed_together() {
    assert_eq!(vertex_count(&exported(cube())), 24);
    assert_eq!(vertex_count(&exported(cube().surface(Surface::new("test").smoothing(2.0)))), 8);
}

#[test]
fn layers_are_named_nodes_at_their_pivots_under_their_parents() {
    let arm = Layer::new(1, "arm").parent(0).pivot([1.0, 2.0, 3.0]).hidden();
    let glb = exported(
        Object::new()
            .layer(Layer::new(0, "body").pivot([1.0, 0.0, 1.0]))
            .layer(arm.mesh("test", Mesh::new(&SQUARE, &[&[0, 1, 2, 3]]))),
    );
    assert_eq!(glb.json["scenes"], json!([{ "name": "test", "nodes": [0] }]));
    assert_eq!(
        glb.json["nodes"],
        json!([
            { "name": "body", "translation": [1.0, 0.0, -1.0], "children": [1] },
            { "name": "arm", "translation": [0.0, 2.0, -2.0], "mesh": 0 },
        ])
    );
    assert_eq!(glb.triangles()[0].corners[0].position, Vec3::new(0.0, 0.0, -2.0));
}

#[test]
fn every_uv_map_is_kept_with_v_downward() {
    let unused = [0, 1, 2, 3].map(|point| (point, [0.25, point as f32 / 4.0]));
    let worn = [0, 1, 2, 3].map(|point| (point, [0.5, 0.125]));
    let layer = square().vmap(b"TXUV", "unused", &unused).vmap(b"TXUV", "worn", &worn);
    let by_uv = quarters(b"COLR").projection(texeltrace_fixtures::lightwave::Projection::Uv).uv_map("worn");
    let glb = exported(
        Object::new().layer(layer).still(1, "quarters.tga").surface(Surface::new("test").blok(by_uv)),
    );
    assert_eq!(glb.json["meshes"][0]["primitives"][0]["extras"]["uvSets"], json!(["worn", "unused"]));
    assert_eq!(glb.triangles()[0].corners[0].uvs, [Vec2::new(0.5, 0.875), Vec2::new(0.25, 1.0)]);
}

#[test]
fn vertex_colours_tint_a_surface_only_if_it_uses_them() {
    let coloured = || {
        let reds = [0, 1, 2, 3].map(|point| (point, [1.0, 0.0, 0.0]));
        Object::new().layer(square().vmap(b"RGB ", "paint", &reds))
    };
    let blue = || Surface::new("test").colour([0.0, 0.0, 1.0]);
    let first_colour = |glb: &Exported| {
        let triangle = &glb.triangles()[0];
        glb.base_colour(&triangle.material, &triangle.corners[0]).to_array()
    };

    let half = [animatable(&[0.5]), b"RGB ".to_vec(), s0("paint")].concat();
    let used = exported(coloured().surface(blue().with(b"VCOL", &half)));
    assert_near(&first_colour(&used), &[0.5, 0.0, 0.5, 1.0]);
    assert!(used.images.is_empty());

    let carried = exported(coloured().surface(blue()));
    assert_near(&first_colour(&carried), &[0.0, 0.0, 1.0, 1.0]);
    assert_eq!(carried.triangles()[0].corners[0].colours[1].to_array(), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn lines_and_points_are_kept_in_their_surfaces_colours() {
    let points = [[-0.25, 0.25, 0.0], [0.25, 0.25, 0.0], [-0.25, -0.25, 0.0]];
    let layer = Layer::new(0, "").mesh("test", Mesh::new(&points, &[&[0, 1], &[2]]));
    let surface = Surface::new("test").double_sided().blok(quarters(b"COLR").pixel_blending(false));
    let glb = exported(Object::new().layer(layer).still(1, "quarters.tga").surface(surface));

    let primitives: Vec<_> = glb.gltf.meshes().next().unwrap().primitives().collect();
    assert_eq!(primitives.iter().map(gltf::Primitive::mode).collect::<Vec<_>>(), [Mode::Lines, Mode::Points]);
    let corners = primitives.iter().flat_map(|primitive| glb.corners(primitive, Vec3::ZERO));
    let colours: Vec<_> = corners.map(|corner| corner.colours[0].truncate()).collect();
    assert_eq!(colours, [Vec3::X, Vec3::Y, Vec3::Z]);
    assert!(primitives[0].material().double_sided());
}

#[test]
fn what_gltf_cannot_hold_is_in_the_notes_and_the_extras() {
    let layers = [ramp("Incidence Angle", Span::Linear), Blok::shader("Cel", &[]), Blok::image(b"COLR", 2)];
    let surface = layers.into_iter().fold(Surface::new("test"), Surface::blok);
    let glb = exported(cube().still(2, "gone.tga").surface(surface));
    for words in ["depends on the view", "Cel", "gone.tga"] {
        assert_eq!(
            glb.notes.iter().filter(|note| note.contains(words)).count(),
            1,
            "{words}: {:#?}",
            glb.notes
        );
        assert!(glb.json["materials"][0]["extras"]["notes"].to_string().contains(words));
    }
    assert_eq!(glb.json["extras"]["notes"], json!(glb.notes));
    assert_eq!(exported(cube().surface(Surface::new("test"))).notes, [""; 0]);
}

#[test]
fn a_cut_model_gives_what_was_read_and_says_so() {
    let whole = cube().surface(Surface::new("test").blok(quarters(b"COLR"))).write();
    let glb = Archive::of([(OBJECT, whole[..whole.len() - 9].to_vec())]).glb(OBJECT, None);
    assert_eq!(glb.triangles().len(), 12);
    assert!(glb.notes[0].starts_with("test.lwo") && glb.notes[0].contains("end"), "{:#?}", glb.notes);
}

#[test]
fn what_has_no_geometry_is_refused_by_name() {
    let mut archive = staged(Object::new().layer(Layer::new(0, "empty")));
    let mut refusal =
        |path, level| archive.try_glb(path, &Look { level, ..Look::default() }).unwrap_err().to_string();
    assert_eq!(refusal(OBJECT, 0), "test.lwo: It has no geometry, so there is nothing to draw or to export.");
    assert_eq!(refusal(OBJECT, 1), "test.lwo: There is no level 1: it has 1 level, counted from 0.");
    assert!(refusal("quarters.tga", 0).contains("a model"));
}

#[test]
fn a_model_that_is_cut_before_its_polygons_is_refused_with_the_place_and_the_cause() {
    let mut archive = Archive::of([(OBJECT, cube().write()[..80].to_vec())]);
    let refusal = archive.try_glb(OBJECT, &Look::default()).unwrap_err().to_string();
    assert!(refusal.starts_with("test.lwo, byte ") && refusal.contains("The file ends"), "{refusal}");
    assert!(refusal.ends_with("No geometry could be read, so there is nothing to draw or to export."));
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let noise = || Blok::procedural(b"COLR", &[0.0, 0.0, 1.0]).noise("Turbulence", 3, &[0.0, 0.5]);
    let look = Look { size: Some(128), ..Look::default() };
    let bytes = || painted([quarters(b"COLR"), noise()]).try_glb(OBJECT, &look).unwrap().bytes;
    assert!(bytes() == bytes());
}

#[test]
fn absurd_coordinates_stay_numbers() {
    let far = Mesh::cube(3e38);
    let layer = Layer::new(0, "").pivot([-3e38; 3]).mesh("test", far);
    let noise = Blok::procedural(b"BUMP", &[1.0]).noise("Turbulence", 3, &[0.0, 0.5]);
    let glb =
        staged(Object::new().layer(layer).surface(Surface::new("test").blok(noise))).glb(OBJECT, Some(64));
    assert_eq!(glb.triangles().len(), 12);
    assert!(!glb.json.to_string().contains("null"));
}
