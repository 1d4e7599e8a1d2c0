//! What a Division model wears.

use std::rc::Rc;

use texeltrace::{
    Body, Look,
    model::{Channel, Missing, Model, Sampler, Source, Wrap},
};
use texeltrace_fixtures::{
    division::{self, Group, Library, Material, Texture, Vertex, bgf},
    sample,
};

use crate::support::{Archive, at, division::*, dot};

const RED: [f32; 3] = [1.0, 0.0, 0.0];

fn archive(model: Vec<u8>) -> Archive {
    let library = Library::new()
        .with(Texture::new("here").map("dot").wrap(1, 0).magnify(1).minify(0))
        .with(Texture::new("gone").map("grit"))
        .with(Texture::new("cut").map("cut"))
        .with(Material::new("plain").diffuse(RED))
        .with(Material::new("skin").diffuse(RED).texture("here"))
        .with(Material::new("no_map").diffuse(RED).texture("gone"))
        .with(Material::new("no_texture").diffuse(RED).texture("nothing"))
        .with(Material::new("cut").diffuse(RED).texture("cut"));
    let cut = b"DIV-BSL2\x01".to_vec();
    Archive::of([
        ("A.BGF", model),
        ("LIB.BMF", library.write()),
        ("DOT.TGA", dot([1, 2, 3])),
        ("CUT.BSL", cut),
    ])
}

fn wearing_skin(vertices: &[Vertex]) -> Rc<Model> {
    let group = Group::new("").front("lib:skin").with(quad(vertices));
    archive(division::Model::new().with(group).write()).model("A.BGF")
}

#[test]
fn a_broken_chain_leaves_a_plain_colour_a_mark_and_a_reason() {
    let grey = [Channel::Colour.usual_value(); 3];
    let cases = [
        ("lost:a", Missing::Library, grey, "No file is named lost.bmf"),
        ("lib:b", Missing::Definition, grey, "LIB.BMF defines no material \"b\""),
        ("lib:no_texture", Missing::Texture, RED, "LIB.BMF defines no texture \"nothing\""),
        ("lib:no_map", Missing::Map, RED, "No file is named grit.vtx"),
        ("lib:cut", Missing::Unreadable, RED, "CUT.BSL is present but damaged"),
    ];
    let model = archive(bgf(&cases.map(|(name, ..)| name))).model("A.BGF");
    assert_eq!(triangles(&model, 0).len(), cases.len());
    for (material, (name, missing, colour, reason)) in model.materials.iter().zip(cases) {
        assert_eq!(material.name, name);
        assert_eq!(material.missing, Some(missing));
        assert_eq!(material.channels[Channel::Colour].value, colour);
        assert!(material.caveats[0].text.contains(reason), "{:?}", material.caveats);
    }
}

#[test]
fn a_whole_chain_has_no_mark_and_samples_as_its_texture_says() {
    let model = archive(bgf(&["lib:plain", "LIB:Skin"])).model("A.BGF");
    assert!(model.materials.iter().all(|material| material.missing.is_none() && material.caveats.is_empty()));
    let Source::Image(source) = &model.materials[1].layers[0].source else { panic!("no image") };
    let sampler = Sampler { wrap: [Wrap::Edge, Wrap::Repeat], blends_pixels: true, antialiasing: 0.0 };
    assert_eq!(source.sampler, sampler);
}

#[test]
fn a_map_that_is_added_later_is_worn() {
    let mut archive = archive(bgf(&["lib:no_map"]));
    assert_eq!(archive.model("A.BGF").materials[0].missing, Some(Missing::Map));
    archive.add("GRIT.TGA", dot([9, 9, 9]));
    assert_eq!(archive.model("A.BGF").materials[0].missing, None);
}

#[test]
fn a_texture_needs_uvs_and_covers_vertex_colours() {
    let coloured = |vertex: Vertex| vertex.colour([0.0, 1.0, 0.0, 1.0]);
    let unmapped = &wearing_skin(&square().map(coloured)).materials[0];
    assert!(unmapped.layers.is_empty() && unmapped.vertex_colours.is_some());
    assert_eq!(unmapped.caveats[0].text, "No polygon with UVs wears it, so its texture is left out.");

    let mapped = &wearing_skin(&mapped_square().map(coloured)).materials[0];
    assert!(mapped.layers.len() == 1 && mapped.vertex_colours.is_none());
    assert_eq!(mapped.caveats[0].text, "Its texture covers its vertex colours.");
}

#[test]
fn each_material_of_the_sample_wears_its_own_picture() {
    let mut archive = Archive::of(sample());
    let warden = "VIDEO/GEO/WARDEN.BGF";
    let Body::Object { surfaces, .. } = archive.view(warden).body else { panic!("no model") };
    let shading = archive.inspector().shading(&at(warden), &Look::default()).unwrap();
    assert_eq!(surfaces.len(), shading.materials.len());
    let mut textured = Vec::new();
    for (surface, material) in surfaces.iter().zip(&shading.materials) {
        let Some(image) = material.images.first() else { continue };
        let picture_at =
            |archive: &mut Archive, address| archive.inspector().picture(address, &Look::default());
        let worn = picture_at(&mut archive, image).unwrap();
        assert_eq!(worn.pixels, picture_at(&mut archive, &surface.address).unwrap().pixels);
        textured.push(&*surface.name);
    }
    assert_eq!(textured, ["warden:body", "warden:armour", "warden:hazard", "warden:canopy", "warden:crest"]);
}

#[test]
fn a_link_to_a_model_carries_what_it_wears() {
    let mut archive = archive(bgf(&["lib:skin"]));
    assert_eq!(archive.linked().needs(&at("A.BGF")), ["A.BGF", "LIB.BMF", "DOT.TGA"]);
}
