//! The materials of LWO3 and LXOB, as channels and layers.

use texeltrace::{
    Code, Fidelity, Spot, describe, limits,
    model::{Channel, Material},
};
use texeltrace_fixtures::{
    lightwave::{Item, Node, NodeSurface, chunk, container, floats, form, s0, u2},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, assert_near, codes,
    corpus::{self, Case},
    dot,
    lightwave::{OBJECT, spot},
};

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];

/// A triangle of the surface `test`, whose u and v are its x and y.
fn object(kind: &'static [u8; 4], materials: &[Vec<u8>]) -> Vec<u8> {
    let uvs = [u2(1), floats(&[0.0, 1.0]), u2(2), floats(&[1.0, 0.0])].concat();
    let tag = if kind == b"LXOB" { b"MATR" } else { b"SURF" };
    let geometry = [
        chunk(b"TAGS", &s0("test")),
        chunk(b"PNTS", &floats(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0])),
        chunk(b"VMAP", &[b"TXUV".to_vec(), u2(2), s0("uv"), uvs].concat()),
        chunk(b"POLS", &[b"FACE".to_vec(), [3, 0, 1, 2].map(u2).concat()].concat()),
        chunk(b"PTAG", &[tag.to_vec(), u2(0), u2(0)].concat()),
    ];
    form(kind, &[&geometry, materials].concat().concat())
}

/// Beside an image that is red on the left and green on the right, and one that is 0.4 all over.
fn staged(file: Vec<u8>) -> Archive {
    let halves = tga(Storage::Raw, 2, &[[255, 0, 0], [0, 255, 0]]);
    Archive::of([(OBJECT, file), ("halves.tga", halves), ("grey.tga", dot([102; 3]))])
}

fn lwo3(surface: &NodeSurface) -> Archive {
    let clip = container(b"CLIP", &1u32.to_be_bytes(), &container(b"STIL", &s0("halves.tga"), &[]));
    staged(object(b"LWO3", &[clip, surface.write()]))
}

fn standard() -> Node {
    Node::new("Standard", "Standard (1)").input("Color", &[0.25, 0.5, 0.75])
}

fn principled() -> Node {
    Node::new("Principled BSDF", "Principled BSDF (1)").input("Color", &[0.25, 0.5, 0.75])
}

fn here() -> Spot {
    spot([0.3, 0.1, 0.0])
}

fn numbers<const N: usize>(archive: &mut Archive, ids: [&str; N]) -> [f32; N] {
    ids.map(|id| archive.channel(id, &here()).value[0])
}

fn left_out(material: &Material) -> Vec<&str> {
    let caveats = material.caveats.iter().filter(|caveat| caveat.fidelity == Fidelity::NotEvaluated);
    caveats.flat_map(|caveat| &caveat.chunks).map(|chunk| &*chunk.id).collect()
}

#[test]
fn a_standard_materials_inputs_are_the_channels() {
    let node =
        standard().input("Diffuse", &[0.9]).input("Glossiness", &[0.2]).input("Color Highlight", &[0.5]);
    let mut archive = lwo3(&NodeSurface::new("test", &node));
    assert_near(&archive.colour(here().at), &[0.25, 0.5, 0.75]);
    assert_near(&numbers(&mut archive, ["DIFF", "GLOS"]), &[0.9, 0.2]);
    let material = archive.material();
    assert_eq!(material.lighting.colour_highlights, 0.5);
    assert_eq!(material.caveats.len(), 0);
    assert_eq!(material.channels[Channel::Colour].span.unwrap().len(), 24);
}

#[test]
fn an_inputs_texture_layers_are_on_its_channel() {
    let node = Node::new("Standard", "a").textured("Color", &[0.0; 3], 1).textured("Specular", &[0.0], 1);
    let mut archive = lwo3(&NodeSurface::new("test", &node));
    assert_near(&archive.colour([0.3, 0.1, 0.0]), &GREEN);
    assert_near(&archive.colour([-0.3, 0.1, 0.0]), &RED);
    assert_near(&numbers(&mut archive, ["SPEC"]), &[0.587]);
}

#[test]
fn an_image_node_replaces_an_inputs_own_layers_and_may_be_tiled() {
    let node = Node::new("Standard", "a").textured("Color", &[0.0; 3], 1);
    let image = Node::image("Image (1)", "halves.tga", "uv");
    let mut plain = lwo3(&NodeSurface::new("test", &node).fed("Color", &image, "Color"));
    assert_eq!(plain.material().layers.len(), 1);
    assert_near(&plain.colour(here().at), &RED);

    let image = image.parameter(b"IUTD", &[2.0]).parameter(b"IVTD", &[3.0]);
    let mut tiled = lwo3(&NodeSurface::new("test", &node).fed("Color", &image, "Color"));
    assert_near(&tiled.layer(&here()).coordinates, &[0.6, 0.3]);
    assert_near(&tiled.colour(here().at), &GREEN);
    assert_eq!(
        Vec::from_iter(tiled.material().attributes.into_iter().map(|map| map.name)),
        ["uv × (2, 3)", "uv"]
    );
}

#[test]
fn a_constant_node_replaces_an_inputs_value() {
    let colour = Node::new("Color", "Color (1)").parameter(b"COLR", &GREEN);
    let scalar = Node::new("Scalar", "Scalar (1)").input("Value", &[0.3]);
    let surface = NodeSurface::new("test", &standard())
        .fed("Color", &colour, "Color")
        .fed("Diffuse", &scalar, "Scalar");
    let mut archive = lwo3(&surface);
    assert_near(&archive.colour(here().at), &GREEN);
    assert_near(&numbers(&mut archive, ["DIFF"]), &[0.3]);
    assert!(left_out(&archive.material()).is_empty());
}

#[test]
fn a_metal_mirrors_as_far_as_it_is_smooth_whether_a_number_or_an_image_says_so() {
    let node = principled().input("Roughness", &[0.5]).input("Metallic", &[0.4]);
    let even = NodeSurface::new("test", &node);
    let mapped = even.clone().fed("Metallic", &Node::image("Image (1)", "grey.tga", "uv"), "Luma");
    for surface in [even, mapped] {
        assert_near(&numbers(&mut lwo3(&surface), ["REFL", "DIFF", "GLOS"]), &[0.2, 0.8, 0.290_689]);
    }
}

#[test]
fn a_principled_glow_has_its_own_colour() {
    let node = principled().input("Luminous", &[0.5]).input("Luminous Color", &[1.0, 0.5, 0.0]);
    assert_eq!(lwo3(&NodeSurface::new("test", &node)).material().lighting.emission, [0.5, 0.25, 0.0]);
}

#[test]
fn only_a_surface_that_reflects_shows_its_reflection_map() {
    let mirrors = |amount| {
        let surface = NodeSurface::new("test", &standard().input("Reflection", &[amount]));
        lwo3(&surface.reflecting("grey.tga")).material().reflection_image.is_some()
    };
    assert!(mirrors(0.5) && !mirrors(0.0));
}

#[test]
fn nodes_and_inputs_that_are_not_evaluated_are_named() {
    let image = Node::image("Image (1)", "grey.tga", "uv");
    let surface = NodeSurface::new("test", &principled().input("Clearcoat", &[1.0]).input("Sheen", &[0.0]))
        .fed("Color", &Node::new("Marble", "Marble (1)"), "Color")
        .fed("Transparency", &image, "Alpha");
    let mut archive = lwo3(&surface);
    assert_near(&archive.colour(here().at), &[0.25, 0.5, 0.75]);
    assert_eq!(
        left_out(&archive.material()),
        ["Clearcoat", "Marble (1) into Color", "Image (1) into Transparency"]
    );

    let glass = NodeSurface::new("test", &Node::new("Dielectric", "Dielectric (1)"));
    assert_eq!(left_out(&lwo3(&glass).material()), ["Dielectric (1) into Material"]);
}

#[test]
fn an_image_node_of_an_unknown_blend_is_left_out() {
    let image = Node::image("Image (1)", "halves.tga", "uv").choice(b"IMOD", 3);
    let layer = lwo3(&NodeSurface::new("test", &standard()).fed("Color", &image, "Color")).layer(&here());
    assert_eq!(
        (layer.evaluated, &*layer.caveats[0].text),
        (false, "The image node's blend mode is not known.")
    );
}

#[test]
fn a_number_beyond_a_float_is_reported() {
    let surface = NodeSurface::new("test", &standard().input("Diffuse", &[1e300]));
    assert_eq!(codes(OBJECT, &object(b"LWO3", &[surface.write()])), [Code::BadValue]);
}

const ROOT: u32 = 0;

fn lxob(items: &[Item]) -> Vec<u8> {
    let root = Item::new("polyRender", ROOT);
    object(b"LXOB", &Vec::from_iter([root].iter().chain(items).map(Item::write)))
}

fn paint(reference: u32, colour: [f32; 3]) -> Item {
    Item::new("advancedMaterial", reference).colour("diffCol", colour)
}

fn mask(reference: u32, tag: &str) -> Item {
    Item::new("mask", reference).text("ptyp", "Material").text("ptag", tag)
}

#[test]
fn the_topmost_material_whose_mask_has_the_tag_wins() {
    let mut archive = staged(lxob(&[
        mask(1, "other").under(ROOT, 2),
        paint(2, RED).under(1, 0),
        mask(3, "test").under(ROOT, 1),
        paint(4, GREEN).number("rough", 0.8).under(3, 0),
        paint(5, RED).number("enable", 0.0).under(3, 1),
        paint(6, RED).under(ROOT, 0),
    ]));
    assert_near(&archive.colour(here().at), &GREEN);
    assert_near(&numbers(&mut archive, ["GLOS"]), &[0.2]);
}

#[test]
fn image_maps_and_constants_lie_on_the_material_and_other_items_are_named() {
    let mut archive = staged(lxob(&[
        paint(1, RED).number("subsAmt", 0.5).under(ROOT, 0),
        Item::new("imageMap", 2).text("effect", "diffColor").helped_by(3).helped_by(4).under(ROOT, 1),
        Item::new("videoStill", 3).text("filename", "C:/art/halves.tga"),
        Item::new("txtrLocator", 4).text("projType", "uv").text("uvMap", "uv").number("wrapU", 2.0),
        Item::new("constant", 5).text("effect", "specAmount").number("value", 0.7).under(ROOT, 2),
        Item::new("noise", 6).text("effect", "bump").under(ROOT, 3),
    ]));
    assert!(archive.colour([0.375, 0.1, 0.0])[1] > 0.99);
    assert_near(&numbers(&mut archive, ["SPEC"]), &[0.7]);
    assert_eq!(left_out(&archive.material()), ["subsAmt", "noise"]);
}

#[test]
fn masks_that_hold_themselves_end() {
    let masks = [mask(ROOT, "").under(ROOT, 0), mask(ROOT, "").under(ROOT, 1)];
    assert_eq!(left_out(&staged(lxob(&masks)).material()).last(), Some(&"(more)"));
}

#[test]
fn items_past_the_limit_are_reported() {
    let with = |count| codes(OBJECT, &lxob(&vec![Item::new("mesh", 1); count - 1]));
    assert_eq!(with(limits::MODO_ITEMS), []);
    assert_eq!(with(limits::MODO_ITEMS + 1), [Code::Limit]);
}

#[test]
fn every_real_node_material_has_its_own_colour_and_no_fault() {
    let Some(objects) = corpus::objects() else { return };
    let mut surfaces = 0;
    for Case { path, bytes, .. } in objects {
        if !matches!(&bytes[8..12], b"LWO3" | b"LXOB") {
            continue;
        }
        assert_eq!(describe(OBJECT, &bytes).findings, [], "{path}");
        let model = Archive::of([(OBJECT, bytes)]).model(OBJECT);
        let defined: Vec<_> = model.materials.iter().filter(|material| !material.span.is_empty()).collect();
        assert!(defined.iter().all(|material| material.channels[Channel::Colour].span.is_some()));
        surfaces += defined.len();
    }
    assert_eq!(surfaces, 406);
}
