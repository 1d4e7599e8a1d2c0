//! The limits on models and scenes, each from just below and just above, under caps on memory and time.

use texeltrace::limits;
use texeltrace_fixtures::lightwave::{Blok, Layer, Mesh, Object, Scene, Surface};

use crate::{
    caps::{LITTLE, PLENTY},
    sandbox::{Run, Sandbox, crate_of},
};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 0.0, 0.0]];

fn square() -> Layer {
    Layer::new(0, "").mesh("a", Mesh::new(&CORNERS, &[&[0, 1, 2, 3]]))
}

fn plain(layer: Layer) -> Vec<u8> {
    Object::new().layer(layer).surface(Surface::new("a")).write()
}

fn glb_of(scene: Scene) -> Run {
    let sandbox = Sandbox::with([("a.lws", scene.write()), ("square.lwo", plain(square()))]);
    sandbox.capped(PLENTY, "export a.lws square.lwo --out a.glb").exits(0)
}

/// Each takes on the shape of the next, and the last that of the first. So each has as many targets as it may.
fn ring_of_morphs(count: usize) -> Scene {
    let link = |scene: Scene, number: usize| {
        scene.object("square.lwo").line(&format!("MorphTarget {}\nMorphAmount 0.5", number % count + 1))
    };
    (1..=count).fold(Scene::until(3, 1.0), link)
}

#[test]
fn small_morph_targets_count_for_what_they_cost() {
    // The vertices of its own mesh, and those of each target with 256 more.
    let most = limits::SCENE_VERTICES / (4 + limits::MORPH_TARGETS * (4 + 256));
    assert_eq!(glb_of(ring_of_morphs(most)).err, "");
    glb_of(ring_of_morphs(most + 1)).says("An object's last morph targets are left out");
    glb_of(ring_of_morphs(20_000)).says("The last 18,462 objects are left out");
}

#[test]
fn what_is_taken_out_of_reach_is_named() {
    let lone = || Scene::until(3, 1.0).object("square.lwo");
    let vast = [(0.0, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1e30, 1.0, 1.0])];
    for scene in [
        lone().line("MorphTarget 2\nMorphAmount 1e30").object("square.lwo"),
        lone().at([0.0, 0.0, -3e38]),
        lone().motion("ObjectMotion", &vast),
    ] {
        glb_of(scene).says("At frame 0, \"square\" has a position, a scale or a morph beyond 1,000,000,000");
    }
    assert_eq!(glb_of(lone().at([limits::FARTHEST; 3])).err, "");

    let object = plain(square().vmap(b"MORF", "m", &[(1, [0.0, 1.0, 0.0])]));
    let sandbox = Sandbox::with([("a.lwo", object)]);
    sandbox.run("export a.lwo --morph m=1e30 --out a.glb").says("take 1 point as far as 1,000,000,000 m");
    assert_eq!(sandbox.run("export a.lwo --morph m=1e8 --out a.glb").err, "");
}

#[test]
fn as_many_instances_as_a_scene_may_have_are_exported() {
    let instances = |count| (0..count).fold(Scene::until(3, 1.0), |scene, _| scene.object("square.lwo"));
    assert_eq!(glb_of(instances(limits::SCENE_ITEMS)).err, "");
    glb_of(instances(limits::SCENE_ITEMS + 1)).says("more than 65,536 items");
}

#[test]
fn as_many_keys_as_a_scene_may_have_are_exported() {
    // In version 1, two lines hold a key for each of nine channels.
    let moving = |count: usize| {
        let pose = |frame| (frame as f32, [(frame % 7) as f32, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        let poses: Vec<_> = (0..count).map(pose).collect();
        Scene::until(1, 10_000.0).object("square.lwo").motion("ObjectMotion", &poses)
    };
    assert_eq!(glb_of(moving(limits::SCENE_KEYS / 9)).err, "");
    glb_of(moving(limits::SCENE_KEYS / 9 + 1)).says("more than 1,000,000 keys");
}

#[test]
fn an_atlas_of_too_many_texels_is_refused_before_it_is_made() {
    let noise = Blok::procedural(b"COLR", &[1.0, 0.0, 0.0]).noise("Turbulence", 1, &[0.0, 0.5]);
    let object = Object::new().layer(square()).surface(Surface::new("a").blok(noise));
    let sandbox = Sandbox::with([("a.lwo", object.write())]);
    let export = |side: usize| sandbox.capped(LITTLE, &format!("export a.lwo --size {side} --out a.glb"));
    export(limits::BAKED_SIDE + 1).exits(2).says("8192");
    export(limits::BAKED_SIDE / 8).exits(0);
}

#[test]
fn thousands_of_objects_in_folders_side_by_side_cost_their_sum() {
    let paths: Vec<_> = (0..8000).map(|number| format!("kit/{number}/{number}.lwo")).collect();
    let scene = paths.iter().fold(Scene::new(3), |scene, path| scene.object(path));
    let objects = paths.into_iter().map(|path| (path, crate_of("wood.tga")));
    let sandbox = Sandbox::with(objects.chain([("a.lws".to_owned(), scene.write())]));
    sandbox.capped(PLENTY, "export a.lws --out a.glb").exits(0);
    assert_eq!(sandbox.gltf("a.glb")["meshes"].as_array().map(Vec::len), Some(8000));
}
