//! What a glTF file keeps of a scene, and what it says of the rest.

use std::f32::consts::PI;

use glam::{Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;
use serde_json::{Value, json};
use texeltrace::{Look, limits};
use texeltrace_fixtures::{
    lightwave::{
        Axis, Blend, Blok, Layer, Mesh, Object, Pose, Projection, Scene, Span, Surface, floats, sub_chunk, vx,
    },
    raster::{Storage, tga},
};

use crate::support::{Archive, assert_near, at_frame, gltf::Exported};

const SCENE: &str = "show.lws";
const FADE: &str = "ObjectDissolve (envelope)\n{ Envelope\n2\nKey 0 0 3\nKey 1 2 3\n}";

fn of_mesh(mesh: Mesh) -> Object {
    Object::new().layer(Layer::new(0, "body").mesh("paint", mesh))
}

fn archive(scene: &Scene) -> Archive {
    Archive::of([
        (SCENE, scene.write()),
        ("cube.lwo", of_mesh(Mesh::cube(1.0)).surface(Surface::new("paint")).write()),
    ])
}

fn exported_at(archive: &mut Archive, frame: i32) -> Exported {
    Exported::read(archive.try_glb(SCENE, &at_frame(frame)).unwrap())
}

fn exported(scene: &Scene) -> Exported {
    exported_at(&mut archive(scene), 0)
}

fn cube() -> Scene {
    Scene::new(3).object("cube.lwo")
}

fn key(frame: f32, [x, y, z]: [f32; 3], [heading, pitch, bank]: [f32; 3], [a, b, c]: [f32; 3]) -> Pose {
    (frame, [x, y, z, heading, pitch, bank, a, b, c])
}

fn sliding(scene: Scene) -> Scene {
    let at = |frame, z| key(frame, [0.0, 0.0, z], [0.0; 3], [1.0; 3]);
    scene.motion("ObjectMotion", &[at(0.0, 0.0), at(60.0, 6.0)])
}

/// From a node's own coordinates to the world, at rest.
fn world(glb: &Exported, node: &gltf::Node) -> Mat4 {
    let parent = glb.gltf.nodes().find(|other| other.children().any(|child| child.index() == node.index()));
    let local = Mat4::from_cols_array_2d(&node.transform().matrix());
    parent.map_or(Mat4::IDENTITY, |parent| world(glb, &parent)) * local
}

fn targets(glb: &Exported) -> Vec<Value> {
    let channels = glb.json["animations"][0]["channels"].as_array().into_iter().flatten();
    channels.map(|channel| json!([channel["target"]["node"], channel["target"]["path"]])).collect()
}

/// The values of one channel, at each frame in turn.
fn keys(glb: &Exported, channel: usize) -> Vec<f32> {
    let channel = glb.gltf.animations().next().unwrap().channels().nth(channel).unwrap();
    match channel.reader(|_| glb.gltf.blob.as_deref()).read_outputs().unwrap() {
        ReadOutputs::Translations(keys) | ReadOutputs::Scales(keys) => keys.flatten().collect(),
        ReadOutputs::Rotations(keys) => keys.into_f32().flatten().collect(),
        ReadOutputs::MorphTargetWeights(keys) => keys.into_f32().collect(),
    }
}

fn count(glb: &Exported, list: &str) -> usize {
    glb.json[list].as_array().map_or(0, Vec::len)
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

#[track_caller]
fn assert_noted(glb: &Exported, words: &str) {
    assert!(glb.notes.iter().any(|note| note.contains(words)), "{words:?} is not in {:#?}", glb.notes);
}

#[test]
fn instances_share_one_mesh_whatever_their_pivots() {
    let glb = exported(
        &cube().object("cube.lwo").at([3.0, 0.0, 0.0]).object("cube.lwo").line("PivotPosition 1 0 0"),
    );
    assert_eq!(["meshes", "materials", "animations"].map(|list| count(&glb, list)), [1, 1, 0]);
    assert_eq!(glb.gltf.nodes().filter(|node| node.mesh().is_some()).count(), 3);
    assert_eq!(glb.notes, [""; 0]);
}

#[test]
fn pivots_and_the_shear_from_scaled_parents_come_out_as_the_scene_has_them() {
    let scene = cube()
        .motion("ObjectMotion", &[key(0.0, [1.0, 2.0, -3.0], [18.0, -27.0, 13.0], [0.7, -1.3, 2.0])])
        .line("PivotPosition 0.2 -0.3 0.4\nPivotRotation 37 -28 19")
        .object("cube.lwo")
        .motion("ObjectMotion", &[key(0.0, [2.0, 0.0, 1.0], [45.0, 10.0, 0.0], [1.0, 0.0, 3.0])])
        .line("PivotPosition 1 1 -2")
        .parent("10000000");
    let mut archive = archive(&scene);
    let pose = archive.model(SCENE).pose(None);
    let glb = exported_at(&mut archive, 0);
    let mirror = Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0));
    let holders: Vec<_> = glb.gltf.nodes().filter(|node| node.mesh().is_some()).collect();
    assert_eq!(holders.len(), 2);
    for (holder, posed) in holders.iter().zip(&pose.nodes) {
        assert!((mirror * world(&glb, holder) * mirror).abs_diff_eq(posed.world.into(), 1e-5));
    }
}

#[test]
fn nodes_rest_at_the_frame_and_only_what_moves_has_a_channel() {
    let glb = exported_at(&mut archive(&sliding(cube().object("cube.lwo"))), 20);
    assert_near(&glb.gltf.nodes().nth(1).unwrap().transform().decomposed().0, &[0.0, 0.0, -2.0]);
    assert_eq!(targets(&glb), [json!([1, "translation"])]);
    let positions = keys(&glb, 0);
    assert_eq!(positions.len(), 61 * 3);
    assert_near(&[positions[2], positions[30 * 3 + 2], positions[60 * 3 + 2]], &[0.0, -3.0, -6.0]);
}

#[test]
fn what_is_still_in_every_frame_but_rests_elsewhere_has_a_channel() {
    let scene = sliding(Scene::until(3, 0.0).object("cube.lwo"));
    assert_eq!(keys(&exported_at(&mut archive(&scene), 60), 0), [0.0; 3]);
}

#[test]
fn successive_quaternions_are_on_one_side() {
    let turned = |frame, heading| key(frame, [0.0; 3], [heading, 0.0, 0.0], [1.0; 3]);
    // It faces the other way whenever the cycle starts again.
    let text = cube().motion("ObjectMotion", &[turned(0.0, 0.0), turned(20.0, 360.0)]).text();
    let mut archive = archive(&cube());
    archive.catalog.remove(SCENE);
    archive.add(SCENE, text.replace("Behaviors 1 1", "Behaviors 2 2").into_bytes());
    let turns: Vec<_> = keys(&exported_at(&mut archive, 0), 0).chunks(4).map(Quat::from_slice).collect();
    assert_eq!(turns.len(), 61);
    assert!(turns.windows(2).all(|pair| pair[0].dot(pair[1]) > 0.9));
}

#[test]
fn a_dissolved_instance_is_see_through_or_empty() {
    let scene =
        cube().object("cube.lwo").line("ObjectDissolve 0.6").object("cube.lwo").line("ObjectDissolve 1");
    let glb = exported(&scene);
    let primitives: Vec<_> = glb.gltf.nodes().filter_map(|node| node.mesh()?.primitives().next()).collect();
    let [solid, faint] = &primitives[..] else { panic!("{} are drawn", primitives.len()) };
    assert_eq!(faint.indices().unwrap().index(), solid.indices().unwrap().index());
    assert_eq!(solid.material().alpha_mode(), gltf::material::AlphaMode::Opaque);
    assert_eq!(faint.material().alpha_mode(), gltf::material::AlphaMode::Blend);
    assert_near(&faint.material().pbr_metallic_roughness().base_color_factor()[3..], &[0.4]);
    assert_noted(&glb, "wholly dissolved");
}

#[test]
fn an_item_that_fades_vanishes_without_its_children() {
    let mut archive = archive(&cube().line(FADE).object("cube.lwo").parent("10000000"));
    for (frame, scale) in [(0, Value::Null), (60, json!([0.0, 0.0, 0.0]))] {
        let glb = exported_at(&mut archive, frame);
        assert_eq!(glb.json["nodes"][0]["children"], json!([1, 2]));
        assert_eq!(glb.json["nodes"][2]["scale"], scale);
        assert_eq!(targets(&glb), [json!([2, "scale"])]);
        assert_eq!(keys(&glb, 0), [vec![1.0; 30 * 3], vec![0.0; 31 * 3]].concat());
        assert_noted(&glb, "glTF cannot fade");
    }
}

#[test]
fn a_scene_whose_objects_are_all_missing_keeps_its_nodes_cameras_and_lights() {
    let glb = exported(&Scene::specimen(3));
    assert_eq!(["nodes", "meshes", "materials", "cameras"].map(|list| count(&glb, list)), [4, 0, 0, 1]);
    assert_eq!(glb.json["extensions"]["KHR_lights_punctual"]["lights"][0]["type"], "spot");
    assert_noted(&glb, "\"ship\": Its object is missing");
    assert_noted(&glb, "no fog");

    assert_eq!(count(&exported(&Scene::new(3).null("alone")), "buffers"), 0);
    assert!(archive(&Scene::new(3)).try_glb(SCENE, &Look::default()).is_err());
}

#[test]
fn a_camera_keeps_its_lens_and_its_aim_and_the_current_one_is_first() {
    let scene = cube()
        .line("AddCamera\nCameraName Spare\nAddCamera\nCameraName Main\nZoomFactor 1\nFrameSize 200 100")
        .motion("CameraMotion", &[key(0.0, [3.0, 4.0, -5.0], [0.0; 3], [0.0; 3])])
        .line("HController 1\nPController 1\nTargetItem 10000000\nCurrentCamera 1");
    let glb = exported(&scene);
    let camera = &glb.json["cameras"][0];
    assert_eq!(camera["name"], "Main");
    assert_near(
        &["yfov", "aspectRatio"].map(|field| number(&camera["perspective"][field])),
        &[PI / 2.0, 2.0],
    );
    let placed = world(&glb, &glb.gltf.nodes().nth(2).unwrap());
    let ahead = placed.transform_point3(Vec3::NEG_Z * 50_f32.sqrt());
    assert!(ahead.abs_diff_eq(Vec3::ZERO, 1e-5), "{ahead}");
}

#[test]
fn a_light_of_full_intensity_shows_a_surface_in_its_own_colour() {
    let light = |scene: Scene, settings: &str| {
        scene
            .line("AddLight")
            .motion("LightMotion", &[key(0.0, [0.0, 5.0, 0.0], [0.0; 3], [1.0; 3])])
            .line(settings)
    };
    let scene = light(cube(), "LightType 0\nLightColor 1 0 0");
    let scene = light(scene, "LightType 1");
    let scene =
        light(scene, "LightType 2\nLightFalloffType 3\nLightRange 2\nLightConeAngle 45\nLightEdgeAngle 15");
    let glb = exported(&light(scene, "LightName Dark\nLightIntensity -1"));
    let lights = glb.json["extensions"]["KHR_lights_punctual"]["lights"].as_array().unwrap();
    let shares: Vec<_> = lights.iter().map(|light| number(&light["intensity"]) / PI).collect();
    assert_near(&shares, &[1.0, 5.0 * 5.0, 2.0 * 2.0, 0.0]);
    assert_eq!(lights[0]["color"], json!([1.0, 0.0, 0.0]));
    let cone = ["innerConeAngle", "outerConeAngle"].map(|field| number(&lights[2]["spot"][field]));
    assert_near(&cone, &[PI / 6.0, PI / 4.0]);
    assert_noted(&glb, "\"Dark\": glTF has no negative light");
}

#[test]
fn what_gltf_cannot_hold_is_noted_in_the_file_too() {
    let zoom = FADE.replace("ObjectDissolve", "ZoomFactor").replace("Key 0 0", "Key 3 0");
    let glb =
        exported(&cube().line("AddCamera").line(&zoom).line("AmbientIntensity 0.25\nBackdropColor 0 0 1"));
    for words in ["no ambient light", "no backdrop", "its settings stay as at frame 0"] {
        assert_noted(&glb, words);
    }
    assert_eq!(glb.json["extras"]["notes"], json!(glb.notes));
}

#[test]
fn a_morph_target_moves_even_the_vertices_that_a_projection_adds() {
    let wrapped =
        Blok::image(b"COLR", 1).blend(Blend::Normal, 1.0).projection(Projection::Spherical).axis(Axis::Y);
    let globe = of_mesh(Mesh::cube(1.0)).still(1, "map.tga").surface(Surface::new("paint").blok(wrapped));
    let amount = FADE.replace("ObjectDissolve", "MorphAmount");
    let scene = Scene::new(3).object("globe.lwo").line("MorphTarget 2").line(&amount).object("large.lwo");
    let mut archive = archive(&scene.line("ObjectDissolve 1"));
    archive.add("globe.lwo", globe.write());
    archive.add("large.lwo", of_mesh(Mesh::cube(3.0)).write());
    archive.add("map.tga", tga(Storage::Raw, 2, &[[0; 3], [255; 3]]));
    let glb = exported_at(&mut archive, 15);

    assert_eq!(glb.json["meshes"][0]["weights"], json!([0.25]));
    assert_eq!(count(&glb, "meshes"), 1);
    assert_eq!(glb.json["meshes"][0]["extras"]["targetNames"], json!(["large"]));
    assert_eq!(targets(&glb), [json!([0, "weights"])]);
    assert_near(&keys(&glb, 0)[30..31], &[0.5]);
    assert!(glb.triangles().len() > 12);
    let primitive = glb.gltf.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| glb.gltf.blob.as_deref());
    let (moves, ..) = reader.read_morph_targets().next().unwrap();
    for (position, step) in reader.read_positions().unwrap().zip(moves.unwrap()) {
        assert_near(&step, &position.map(|coordinate| 2.0 * coordinate));
    }
}

#[test]
fn an_absurd_range_of_frames_is_cut_at_the_limit_and_says_so() {
    let scene = sliding(cube()).line("FirstFrame -2000000000\nLastFrame 2000000000");
    let glb = exported_at(&mut archive(&scene), 30);
    assert_eq!(keys(&glb, 0).len(), 3 * limits::ANIMATION_FRAMES);
    assert_noted(&glb, "The animation stops at frame -1999900001 of 2000000000");

    let crowd = (1..1000).fold(sliding(cube()), |scene, _| scene.null("extra")).line("LastFrame 1000000");
    assert_eq!(keys(&exported(&crowd), 0).len(), 3 * limits::ANIMATION_SAMPLES / 1000);
}

/// A cube whose colour runs from black at 0 to white at 8 of what a gradient measures.
fn graded(input: &str) -> Vec<u8> {
    let keys = [(0.0, [0.0, 0.0, 0.0, 1.0], Span::Linear), (8.0, [1.0; 4], Span::Linear)];
    let gradient = Blok::gradient(b"COLR", input).blend(Blend::Normal, 1.0).range(0.0, 8.0).keys(&keys);
    of_mesh(Mesh::cube(1.0)).surface(Surface::new("paint").blok(gradient)).write()
}

fn wearing(object: Vec<u8>, scene: &Scene, frame: i32) -> Exported {
    let mut archive = Archive::of([(SCENE, scene.write()), ("cube.lwo", object)]);
    let look = Look { size: Some(64), ..at_frame(frame) };
    Exported::read(archive.try_glb(SCENE, &look).unwrap())
}

/// Each triangle's middle is as bright as `measure` is there, in eighths. The nodes must not be turned.
#[track_caller]
fn assert_graded(glb: &Exported, measure: impl Fn(Vec3) -> f32) {
    assert_eq!(glb.triangles().len(), 24);
    for triangle in glb.triangles() {
        let middle = triangle.at([1.0 / 3.0; 3]);
        let colour = glb.base_colour(&triangle.material, &middle);
        assert!((colour.x - measure(middle.position) / 8.0).abs() < 0.02, "{colour} at {}", middle.position);
    }
}

#[test]
fn a_surface_that_depends_on_its_place_is_baked_for_each_instance_at_the_frame() {
    let eye = key(0.0, [0.0, 3.0, 0.0], [0.0; 3], [1.0; 3]);
    let scene = sliding(cube().object("cube.lwo")).line("AddCamera").motion("CameraMotion", &[eye]);
    let from_origin = wearing(graded("Distance to Object"), &scene, 40);
    assert_graded(&from_origin, Vec3::length);
    assert_noted(&from_origin, "baked where the scene has it at frame 40");
    assert_graded(&wearing(graded("Distance to Camera"), &scene, 40), |point| point.distance(Vec3::Y * 3.0));
}

#[test]
fn a_surface_that_depends_only_on_the_viewer_is_shared() {
    let glb = wearing(graded("Incidence Angle"), &sliding(cube().object("cube.lwo")), 40);
    assert_eq!(["meshes", "materials"].map(|list| count(&glb, list)), [1, 1]);
}

#[test]
fn past_the_limit_instances_share_a_surface_that_depends_on_its_place() {
    let crowd = (0..limits::REPEATED_TRIANGLES / 1000).fold(cube(), |scene, _| scene.object("cube.lwo"));
    let glb = wearing(graded("Distance to Object"), &crowd, 0);
    assert_eq!(["meshes", "materials"].map(|list| count(&glb, list)), [1, 1]);
    assert_noted(&glb, "All instances wear it as the first has it");
}

#[test]
fn a_surface_has_the_values_of_its_envelopes_at_the_frame() {
    let keys = [[0.0, 0.0], [2.0, 1.0]].map(|key| sub_chunk(b"KEY ", &floats(&key)));
    let clearing = Surface::new("paint").with(b"TRAN", &[floats(&[0.0]), vx(1)].concat());
    let object = of_mesh(Mesh::cube(1.0)).with(b"ENVL", &[vx(1), keys.concat()].concat()).surface(clearing);
    let glb = wearing(object.write(), &cube(), 15);
    let material = glb.gltf.materials().next().unwrap();
    assert_near(&material.pbr_metallic_roughness().base_color_factor()[3..], &[0.75]);
    assert_noted(&glb, "baked as at frame 15");
}
