//! LightWave objects with too much of one thing, or in which one thing could multiply another.

use texeltrace::limits;
use texeltrace_fixtures::{
    lightwave::{Blok, Layer, Mesh, Object, Projection, Span, Surface, chunk, form, s0, sub_chunk, u2},
    raster::dot,
};

use crate::{
    caps::{LITTLE, check},
    sandbox::Sandbox,
};

const PROBE: &str = "probe a.lwo --surface a --at=0,0,0";

fn cube() -> Object {
    Object::new().layer(Layer::new(0, "").mesh("a", Mesh::cube(1.0)))
}

fn stacked(count: usize, layer: impl Fn(u32) -> Blok) -> Surface {
    (0..count as u32).map(layer).fold(Surface::new("a"), Surface::blok)
}

#[test]
fn nested_forms_stop_at_the_nesting_limit() {
    let nested = (0..2000).fold(Vec::new(), |inside, _| form(b"NODS", &inside));
    let run = Sandbox::with([("a.lwo", form(b"LWO3", &nested))]).capped(LITTLE, "inspect a.lwo --fields");
    assert!(run.exits(0).out.lines().count() <= 4 * limits::NESTING);
}

#[test]
fn too_many_of_anything_in_an_object_are_refused() {
    let many = |id, data: &[u8], limit: usize| form(b"LWO2", &chunk(id, data).repeat(limit + 1));
    for (id, data, limit, what) in [
        (b"SURF", &[0; 4][..], limits::SURFACES, "surfaces"),
        (b"LAYR", &[0; 18], limits::SURFACES, "layers"),
        (b"CLIP", &[0; 4], limits::SURFACES, "clips"),
        (b"VMAP", &[0; 8], limits::OBJECT_MAPS, "vertex maps"),
    ] {
        check(LITTLE, "a.lwo", many(id, data, limit)).exits(1).refuses(limit, what);
    }
}

#[test]
fn too_many_layers_or_keys_on_a_surface_are_refused() {
    let layers = cube().surface(stacked(limits::LAYERS + 1, |_| Blok::shader("s", &[])));
    check(LITTLE, "a.lwo", layers.write()).exits(1).refuses(limits::LAYERS, "layers");
    let keys = vec![(0.0, [0.0; 4], Span::Linear); limits::GRADIENT_KEYS + 1];
    let gradient = cube().surface(stacked(1, |_| Blok::gradient(b"COLR", "Slope").keys(&keys)));
    check(LITTLE, "a.lwo", gradient.write()).exits(1).refuses(limits::GRADIENT_KEYS, "keys");
}

#[test]
fn too_many_images_or_vertex_maps_on_a_surface_leave_layers_out() {
    let names: Vec<_> = (0..=limits::SURFACE_IMAGES).map(|number| format!("{number}.tga")).collect();
    let object = (1..).zip(&names).fold(cube(), |object, (clip, name)| object.still(clip, name));
    let probe = |surface| {
        let images = names.iter().map(|name| (&**name, dot([1; 3])));
        Sandbox::with(images.chain([("a.lwo", object.clone().surface(surface).write())]))
            .capped(LITTLE, PROBE)
            .exits(0)
    };
    probe(stacked(names.len(), |nth| Blok::image(b"COLR", nth + 1)))
        .refuses(limits::SURFACE_IMAGES, "images");
    let mapped = |nth: u32| Blok::image(b"COLR", 1).projection(Projection::Uv).uv_map(&nth.to_string());
    probe(stacked(limits::SURFACE_MAPS + 1, mapped)).refuses(limits::SURFACE_MAPS, "vertex maps");
}

#[test]
fn inheritance_cannot_multiply_one_stack_without_bound() {
    let source = cube().still(1, "a.tga").surface(stacked(limits::LAYERS, |_| Blok::image(b"COLR", 1)));
    let heirs = (1..limits::SURFACES).map(|number| Surface::derived(&number.to_string(), "a"));
    let object = heirs.fold(source, Object::surface);
    check(LITTLE, "a.lwo", object.write()).exits(1).refuses(limits::OBJECT_LAYERS, "texture layers");
}

#[test]
fn instances_cannot_multiply_one_path_without_bound() {
    let instance =
        [2u32.to_be_bytes().to_vec(), sub_chunk(b"XREF", &[vec![0, 0, 0, 1], s0("")].concat())].concat();
    let object =
        (0..100_000).fold(cube().still(1, &"x".repeat(1000)), |object, _| object.with(b"CLIP", &instance));
    check(LITTLE, "a.lwo", object.write()).exits(1).refuses(limits::SURFACES, "clips");
}

#[test]
fn vmad_records_do_not_each_search_a_long_curve() {
    let curve = [b"CURV".to_vec(), u2(0xF3FF), vec![0; 2 * 16_383]].concat();
    let geometry = Layer::new(0, "")
        .mesh("a", Mesh::cube(1.0))
        .with(b"POLS", &curve)
        .with(b"PTAG", b"SURF\0\0\0\0")
        .vmad(b"TXUV", "uv", &vec![(0, 0, []); 2_000_000]);
    let surface = stacked(1, |_| Blok::image(b"COLR", 1).projection(Projection::Uv).uv_map("uv"));
    let sandbox = Sandbox::with([("a.lwo", Object::new().layer(geometry).surface(surface).write())]);
    sandbox.capped(LITTLE, PROBE).exits(0);
}
