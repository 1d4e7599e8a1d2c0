//! A scene as one model: what its items draw, its pictures, and tracing through them.

use std::rc::Rc;

use texeltrace::{Camera, Code, Look, Rgba, Screen, Sight, Spot, limits, model::MeshId};
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Pose, Scene};

use crate::support::{
    Archive, assert_near, at, at_frame,
    lightwave::glowing,
    staged::{SCENE, sliding, standing},
    step,
};

const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];

/// It faces -Z, and reaches `half` to each side.
fn square(half: f32) -> Mesh {
    Mesh::new(
        &[[-half, -half, 0.0], [-half, half, 0.0], [half, half, 0.0], [half, -half, 0.0]],
        &[&[0, 1, 2, 3]],
    )
}

/// A red square in layer 1, and in layer 2 a green one that turns about (1, 0, 0).
fn squares() -> Vec<u8> {
    let first = Layer::new(0, "red").mesh("red", square(1.0));
    let second = Layer::new(1, "green").pivot([1.0, 0.0, 0.0]).mesh("green", square(1.0));
    let object = Object::new().layer(first).layer(second);
    object.surface(glowing("red", [1.0, 0.0, 0.0])).surface(glowing("green", [0.0, 1.0, 0.0])).write()
}

fn sized(half: f32) -> Vec<u8> {
    Object::new()
        .layer(Layer::new(0, "").mesh("red", square(half)))
        .surface(glowing("red", [1.0, 0.0, 0.0]))
        .write()
}

/// Its camera sees from -10 to 10 across the plane z = 0, and from -5 to 5 upward, before a blue backdrop.
fn project(scene: Scene) -> Archive {
    let camera = scene.line("AddCamera").motion("CameraMotion", &standing([0.0, 0.0, -10.0], 0.0));
    let whole = camera.line("ZoomFactor 2\nFrameSize 640 320\nSolidBackdrop 1\nBackdropColor 0 0 1");
    Archive::of([
        (SCENE, whole.write()),
        ("squares.lwo", squares()),
        ("two.lwo", sized(2.0)),
        ("four.lwo", sized(4.0)),
    ])
}

fn small_at(frame: i32) -> Look {
    Look { size: Some(80), ..at_frame(frame) }
}

/// What the picture shows at each x of the plane z = 0, just above y = 0.
fn seen<const N: usize>(archive: &mut Archive, frame: i32, places: [f32; N]) -> [Rgba; N] {
    let picture = archive.inspector().picture(&at(SCENE), &small_at(frame)).unwrap();
    assert_eq!([picture.width, picture.height], [80, 40]);
    places.map(|x| picture.get((x * 4.0 + 40.0) as usize, 19).unwrap())
}

fn click(archive: &mut Archive, frame: i32, x: f32) -> (Spot, Sight) {
    let look = &small_at(frame);
    let camera = Camera::of(archive.model(SCENE).pose(Some(frame)).camera().unwrap());
    let spot = archive.inspector().pick(&at(SCENE), look, camera, [x / 20.0 + 0.5, 0.52]).unwrap().unwrap();
    let sight = archive.inspector().sight(SCENE, look, &spot, camera, Screen::default()).unwrap();
    (spot, sight)
}

fn scaled(x: f32, scale: [f32; 3]) -> [Pose; 1] {
    [(0.0, [x, 0.0, 0.0, 0.0, 0.0, 0.0, scale[0], scale[1], scale[2]])]
}

#[test]
fn instances_share_one_mesh_and_only_what_is_loaded_is_taken() {
    let scene =
        Scene::new(3).object("squares.lwo").at([-5.0, 0.0, 0.0]).object("SQUARES.LWO").at([5.0, 0.0, 0.0]);
    let mut archive = project(scene);
    let model = archive.model(SCENE);
    let meshes: Vec<_> = model.nodes.iter().map(|node| node.mesh).collect();
    assert_eq!(meshes, [Some(MeshId::new(0)), Some(MeshId::new(0)), None]);
    assert_eq!(model.buffers.positions.len(), 4);
    assert_eq!(model.materials.len(), 1);
    assert_eq!(seen(&mut archive, 0, [-5.0, 0.0, 5.0]), [RED, BLUE, RED]);
}

#[test]
fn a_surface_of_two_instances_is_offered_once() {
    let mut archive = project(Scene::new(3).object("two.lwo").object("two.lwo"));
    let spot = Spot { surface: "blue".to_owned(), ..Spot::default() };
    let camera = Camera::looking([0.0, 0.0, -10.0], [0.0; 3]);
    let sight = archive.inspector().sight(SCENE, &Look::default(), &spot, camera, Screen::default());
    let message = sight.unwrap_err().to_string();
    assert_eq!(message, "There is no surface \"blue\". The object has: \"red\".");
}

#[test]
fn a_new_frame_moves_the_items_and_keeps_the_model() {
    let keys = sliding(-5.0, 5.0);
    let mut archive = project(Scene::new(3).object("squares.lwo").motion("ObjectMotion", &keys));
    assert_eq!(seen(&mut archive, 0, [-5.0, 5.0]), [RED, BLUE]);
    assert_eq!(seen(&mut archive, 60, [-5.0, 5.0]), [BLUE, RED]);
    let later = archive.inspector().model(&at(SCENE), &small_at(30)).unwrap();
    assert!(Rc::ptr_eq(&later, &archive.model(SCENE)));
}

#[test]
fn a_layers_pivot_counts_unless_the_scene_gives_one() {
    let scene = Scene::new(3).line("LoadObjectLayer 2 squares.lwo").at([-5.0, 0.0, 0.0]);
    let scene = scene.line("LoadObjectLayer 2 squares.lwo").at([5.0, 0.0, 0.0]).line("PivotPosition 0 0 0");
    let mut archive = project(scene);
    assert_eq!(seen(&mut archive, 0, [-6.5, -4.5, 3.5, 5.5]), [GREEN, BLUE, BLUE, GREEN]);
    let steps = click(&mut archive, 0, -6.5).1.surfaces.remove(0).item.unwrap().steps;
    assert_eq!(step(&steps, "Layer's pivot").file.as_deref(), Some("squares.lwo"));
}

#[test]
fn an_old_scene_loads_every_layer_as_one_item() {
    let mut archive = project(Scene::new(1).object("squares.lwo").at([5.0, 0.0, 0.0]));
    let model = archive.model(SCENE);
    let titles: Vec<_> = model.nodes.iter().map(|node| node.title.as_str()).collect();
    assert_eq!(titles, ["squares", "Camera", "1 red", "2 green"]);
    let (spot, sight) = click(&mut archive, 0, 5.0);
    assert_eq!(spot.item, Some(0));
    assert_eq!(spot.polygon, Some(1));
    assert_eq!(sight.colour, Some([0, 255, 0]));
}

#[test]
fn a_mirrored_or_flattened_item_shows_its_front() {
    let scene = Scene::new(3).object("squares.lwo").motion("ObjectMotion", &scaled(-5.0, [-1.0, 1.0, 1.0]));
    let scene = scene.object("squares.lwo").motion("ObjectMotion", &scaled(5.0, [1.0, 1.0, 0.0]));
    let mut archive = project(scene);
    assert_eq!(seen(&mut archive, 0, [-5.0, 5.0]), [RED, RED]);
    assert_eq!([-5.0, 5.0].map(|x| click(&mut archive, 0, x).0.item), [Some(0), Some(1)]);
}

#[test]
fn a_dissolve_lets_the_backdrop_through_in_the_picture_and_the_trace() {
    let scene = Scene::new(3).object("squares.lwo").line("ObjectDissolve 0.2");
    let mut archive = project(scene.object("squares.lwo").at([5.0, 0.0, 0.0]).line("ObjectDissolve 1"));
    assert_eq!(seen(&mut archive, 0, [0.0, 5.0]), [[204, 0, 51, 255], BLUE]);
    let (_, sight) = click(&mut archive, 0, 0.0);
    assert_eq!(sight.backdrop, Some([0.0, 0.0, 1.0]));
    assert_eq!(sight.colour, Some([204, 0, 51]));
}

/// The squares of half sides 1, 2 and 4, each with the next as its target. Only the first shows.
fn morph_chain(first: &str, second: &str) -> Archive {
    let scene = Scene::new(3).object("squares.lwo").line("MorphTarget 2").line(first);
    let scene = scene.object("two.lwo").line("ObjectDissolve 1\nMorphTarget 3").line(second);
    project(scene.object("four.lwo").line("ObjectDissolve 1"))
}

#[test]
fn morph_targets_follow_one_another() {
    for (first, second, half) in [
        ("MorphAmount 0.5", "MorphAmount 0", 1.5),
        ("Metamorph 0.5", "MorphAmount 0.5", 2.0),
        ("MorphAmount 1", "MorphAmount 1", 4.0),
        ("MTSEMorphing 1\nMorphAmount 1.5", "MorphAmount 1", 3.0),
        ("MTSEMorphing 1\nMorphAmount 9", "", 4.0),
    ] {
        let mut archive = morph_chain(first, second);
        let model = archive.model(SCENE);
        assert_near(&model.morphed(&model.pose(None))[0].positions[2], &[half, half, 0.0]);
        assert_eq!(seen(&mut archive, 0, [half - 0.25, half]), [RED, BLUE], "{first}");
    }
}

#[test]
fn a_trace_goes_through_the_morph_the_item_and_its_parent_to_the_objects_bytes() {
    let scene = Scene::new(3).object("two.lwo").line("ObjectDissolve 1");
    let scene = scene.line("LoadObjectLayer 2 squares.lwo").at([2.0, 0.0, 0.0]);
    let scene = scene.line("ParentItem 10000002\nMorphTarget 1\nMorphAmount 1");
    let mut archive = project(scene.null("arm").motion("ObjectMotion", &scaled(1.0, [2.0; 3])));
    let (spot, mut sight) = click(&mut archive, 0, 5.0);
    assert_eq!(spot.item, Some(1));
    assert_eq!(spot.polygon, Some(1));
    assert_eq!(sight.spot, Some(0));

    let probe = sight.surfaces.remove(0);
    let item = probe.item.unwrap();
    let labels = ["In its object", "Morphed", "In its parent", "In the world"];
    let points = labels.map(|label| step(&item.steps, label).value.to_string());
    assert_eq!(points, ["0.5, 0.05, 0", "1, 0.1, 0", "2, 0.1, 0", "5, 0.2, 0"]);
    let movers = item.steps.iter().filter(|fact| fact.label == "Item").map(|fact| fact.value.to_string());
    assert_eq!(movers.collect::<Vec<_>>(), ["squares", "arm"]);

    let vertex = step(&probe.geometry, "Vertex 2");
    assert_eq!(vertex.file.as_deref(), Some("squares.lwo"));
    assert_eq!(vertex.span.unwrap().of(&squares()), [1_f32, 1.0, 0.0].map(f32::to_be_bytes).concat());
    assert_eq!(step(&probe.geometry, "Layer").value.to_string(), "2 green");
    assert_eq!(probe.address, at("squares.lwo#surface:green"));
}

#[test]
fn a_missing_object_is_a_box_until_its_file_arrives() {
    let mut archive = project(Scene::new(3).object("late.lwo"));
    assert!(archive.model(SCENE).nodes[0].is_missing);
    assert_eq!(archive.inspector().export_notes(&at(SCENE), &Look::default()).len(), 1);
    archive.add("late.lwo", squares());
    assert!(!archive.model(SCENE).nodes[0].is_missing);
    assert_eq!(seen(&mut archive, 0, [0.0]), [RED]);
}

#[test]
fn a_missing_layer_is_found_at_its_line() {
    let mut archive = project(Scene::new(3).line("LoadObjectLayer 3 squares.lwo"));
    let finding = archive.findings(Code::MissingLayer).remove(0);
    assert_eq!(finding.line, Some(7));
    assert_eq!(finding.message.as_str(), "squares.lwo has no layer 3.");
    assert!(archive.model(SCENE).nodes[0].is_missing);
}

#[test]
fn a_surface_is_used_only_by_the_scenes_that_load_its_layer() {
    let mut archive = project(Scene::new(3).object("squares.lwo"));
    assert_eq!(archive.view("squares.lwo#surface:red").usage.to_string(), "1 scene");
    assert_eq!(archive.view("squares.lwo#surface:green").usage.to_string(), "");
}

#[test]
fn a_scene_without_objects_is_its_backdrop() {
    assert_eq!(seen(&mut project(Scene::new(3)), 0, [0.0]), [BLUE]);
}

#[test]
fn instances_past_the_limit_are_left_out_with_a_note() {
    let ball = Object::new().layer(Layer::new(0, "").mesh("red", Mesh::sphere(1.0, 128, 128)));
    let scene = (0..1100).fold(Scene::new(3), |scene, _| scene.object("ball.lwo"));
    let mut archive = Archive::of([(SCENE, scene.write()), ("ball.lwo", ball.write())]);
    let model = archive.model(SCENE);
    let drawn = model.nodes.iter().filter(|node| node.mesh.is_some()).count();
    let each = model.buffers.positions.len() + 2 * 64;
    assert_eq!(drawn, limits::SCENE_DRAWN_VERTICES / each + 1);
    assert!(model.notes[0].starts_with(&format!("The last {} objects are left out", 1100 - drawn)));
}
