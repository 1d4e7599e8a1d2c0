//! Tracing a pixel through every surface that it sees, and a model's point back to its files.

use texeltrace::{Body, Camera, Look, Probe, Screen, Sight, Span, Spot, limits, shade::Marking};
use texeltrace_fixtures::{
    division::{Group, Library, Material, Model, Primitive, Texture, Vertex},
    lightwave::{Layer, Mesh, Object, Surface},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, assert_near, at,
    lightwave::{EYE, OBJECT, glowing},
    step,
};

const BACKDROP: Screen = Screen { size: None, backdrop: [0.0, 1.0, 0.0] };
const MIDDLE: [f32; 2] = [0.5; 2];
const MECH: &str = "MECH.BGF";

fn camera() -> Camera {
    Camera::looking(EYE, [0.0; 3])
}

/// Black that is added to what is behind.
fn invisible(name: &str) -> Surface {
    glowing(name, [0.0; 3]).value(b"ADTR", 1.0)
}

/// Squares that face the eye, each with a surface's name and its z.
fn panes(squares: &[(&str, f32)], surfaces: impl IntoIterator<Item = Surface>) -> Archive {
    let mut layer = Layer::new(0, "");
    for &(name, z) in squares {
        let corners = [[-1.0, -1.0, z], [-1.0, 1.0, z], [1.0, 1.0, z], [1.0, -1.0, z]];
        layer = layer.mesh(name, Mesh::new(&corners, &[&[0, 1, 2, 3]]));
    }
    let object = surfaces.into_iter().fold(Object::new().layer(layer), Object::surface);
    Archive::of([(OBJECT, object.write())])
}

/// From the front: an invisible shell, half-clear red glass, a blue wall and a white one. The file has another order.
fn glazed() -> Archive {
    panes(
        &[("wall", 1.0), ("shell", -1.0), ("far", 2.0), ("glass", 0.0)],
        [
            glowing("wall", [0.0, 0.0, 1.0]),
            invisible("shell"),
            glowing("far", [1.0; 3]),
            glowing("glass", [1.0, 0.0, 0.0]).value(b"TRAN", 0.6),
        ],
    )
}

fn click(archive: &mut Archive, path: &str, look: &Look, place: [f32; 2]) -> Sight {
    let inspector = archive.inspector();
    let spot = inspector.pick(&at(path), look, camera(), place).unwrap().expect("something is there");
    inspector.sight(path, look, &spot, camera(), BACKDROP).unwrap()
}

fn names(sight: &Sight) -> Vec<&str> {
    sight.surfaces.iter().map(|probe| probe.surface.as_str()).collect()
}

fn position_of(archive: &mut Archive, surface: &str) -> usize {
    let Body::Object { surfaces, .. } = archive.view(OBJECT).body else { panic!("it is no object") };
    surfaces.iter().position(|row| row.name == surface).unwrap()
}

// The middle of the picture is on the diagonal that each square's two triangles share.
#[test]
fn surfaces_are_traced_once_each_from_the_front_to_the_first_opaque_one() {
    let sight = click(&mut glazed(), OBJECT, &Look::default(), MIDDLE);
    assert_eq!(names(&sight), ["shell", "glass", "wall"]);
    assert_near(&sight.surfaces[1].added, &[0.4, 0.0, 0.0]);
    assert_near(&sight.surfaces[1].passed, &[0.6; 3]);
    assert_eq!(sight.backdrop, None);
    assert_eq!(sight.colour, Some([102, 0, 153]));
}

#[test]
fn a_click_lands_on_the_surface_that_does_most_to_the_pixel() {
    assert_eq!(click(&mut glazed(), OBJECT, &Look::default(), MIDDLE).spot, Some(2));
}

#[test]
fn a_hidden_surface_is_neither_picked_nor_seen() {
    let mut archive = glazed();
    let hidden_surfaces = ["wall", "far"].map(|name| position_of(&mut archive, name)).to_vec();
    let sight = click(&mut archive, OBJECT, &Look { hidden_surfaces, ..Look::default() }, MIDDLE);
    assert_eq!(names(&sight), ["shell", "glass"]);
    assert_eq!(sight.backdrop, Some(BACKDROP.backdrop));
    assert_eq!(sight.colour, Some([102, 153, 0]));
}

#[test]
fn a_covered_spot_is_not_among_what_is_seen() {
    let spot = Spot { at: [0.0, 0.0, 2.0], surface: "far".to_owned(), ..Spot::default() };
    let sight = glazed().inspector().sight(OBJECT, &Look::default(), &spot, camera(), BACKDROP).unwrap();
    assert_eq!(names(&sight), ["shell", "glass", "wall"]);
    assert_eq!(sight.spot, None);
}

#[test]
fn what_is_nearer_than_the_picture_starts_is_not_seen() {
    let surfaces = [glowing("lens", [1.0; 3]), glowing("wall", [1.0; 3])];
    let mut archive = panes(&[("lens", EYE[2] + 0.01), ("wall", 0.0)], surfaces);
    assert_eq!(names(&click(&mut archive, OBJECT, &Look::default(), MIDDLE)), ["wall"]);
}

#[test]
fn past_the_limit_no_colour_is_claimed() {
    let stack_of = |count: usize| {
        let squares: Vec<_> = (0..count).map(|nth| ("air", nth as f32 / 50.0)).collect();
        click(&mut panes(&squares, [invisible("air")]), OBJECT, &Look::default(), MIDDLE)
    };
    assert_eq!(stack_of(limits::TRACED_SURFACES).colour, Some([0, 255, 0]));
    let too_many = stack_of(limits::TRACED_SURFACES + 1);
    assert_eq!(too_many.surfaces.len(), limits::TRACED_SURFACES);
    assert_eq!(too_many.colour, None);
}

#[test]
fn the_terms_of_the_lighting_add_up_and_only_channels_with_a_say_count() {
    let shiny = Surface::new("s").colour([0.2, 0.4, 0.1]).value(b"SPEC", 0.25).value(b"LUMI", 0.5);
    let sight = click(&mut panes(&[("s", 0.0)], [shiny]), OBJECT, &Look::default(), MIDDLE);
    let Probe { lighting: Some(lighting), added, channels, .. } = &sight.surfaces[0] else { panic!("unlit") };
    assert_near(&lighting.ambient, &[0.06, 0.12, 0.03]);
    assert_near(&lighting.diffuse, &[0.14, 0.28, 0.07]);
    assert_near(&lighting.glow, &[0.1, 0.2, 0.05]);
    assert_near(&lighting.highlight, &[0.25; 3]);
    assert_near(added, &[0.55, 0.85, 0.4]);
    let counting: Vec<_> =
        channels.iter().filter(|channel| channel.counts).map(|channel| &channel.id).collect();
    assert_eq!(counting, ["COLR", "LUMI", "SPEC", "GLOS"]);
}

/// A square from `left`, one wide, that faces the eye. Its v is 0 at the top.
fn plate(name: &str, left: f32) -> Group {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let vertices = corners.map(|[x, y]| Vertex::at([left + x, y - 0.5, 2.0]).uv([x, (1.0 - y) / 2.0]));
    Group::new(name).with(Primitive::mesh(&vertices, &[[0, 1, 2], [0, 2, 3]]))
}

/// From the left: a plate whose map is missing, one with a red and green skin, and one with no material.
fn mech() -> Archive {
    let model = Model::new()
        .with(plate("door", -1.5).front("lib:lost"))
        .with(plate("hull", -0.5).front("lib:skin"))
        .with(plate("bare", 0.5));
    let library = Library::new()
        .with(Texture::new("skin_tex").map("skin"))
        .with(Texture::new("lost_tex").map("lost"))
        .with(Material::new("skin").texture("skin_tex").diffuse([1.0; 3]))
        .with(Material::new("lost").texture("lost_tex"));
    let skin = tga(Storage::Raw, 1, &[[255, 0, 0], [0, 255, 0]]);
    Archive::of([(MECH, model.write()), ("LIB.BMF", library.write()), ("SKIN.TGA", skin)])
}

fn floats_at(archive: &mut Archive, span: Span) -> Vec<f32> {
    let bytes = archive.inspector().bytes(MECH, span).unwrap();
    bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect()
}

#[test]
fn a_point_of_a_division_model_leads_to_the_bytes_of_its_vertices_and_its_texel() {
    let mut archive = mech();
    let probe = click(&mut archive, MECH, &Look::default(), [0.6, 0.45]).surfaces.remove(0);
    assert_eq!(step(&probe.geometry, "Group").value.to_string(), "hull");
    assert_eq!(step(&probe.geometry, "UV").value.to_string(), "0.68, 0.295");
    let vertex = step(&probe.geometry, "Vertex 1");
    assert_eq!(vertex.value.to_string(), "0.5, -0.5, 2");
    assert_eq!(floats_at(&mut archive, vertex.span.unwrap()), [0.5, -0.5, 2.0, 1.0, 0.5]);

    let links: Vec<_> = probe.chain.iter().map(|link| format!("{} {}", link.label, link.value)).collect();
    assert_eq!(links, ["Library LIB.BMF", "Material skin", "Texture skin_tex", "Image SKIN.TGA"]);
    let colour = &probe.channels[0];
    assert_eq!(colour.bytes.as_ref().unwrap().file, "LIB.BMF");
    assert_eq!(colour.layers[0].bytes.file, "LIB.BMF");
    assert_eq!(step(&colour.layers[0].texel, "File offset").file.as_deref(), Some("SKIN.TGA"));
    assert_eq!(colour.value, [1.0, 0.0, 0.0]);
}

#[test]
fn with_v_flipped_the_uv_is_still_the_files_and_the_texel_is_another() {
    let mut look = Look::default();
    look.shaping.flip_v = true;
    let probe = click(&mut mech(), MECH, &look, [0.6, 0.45]).surfaces.remove(0);
    assert_eq!(step(&probe.geometry, "UV").value.to_string(), "0.68, 0.295");
    assert_eq!(probe.channels[0].value, [0.0, 1.0, 0.0]);
}

#[test]
fn only_broken_chains_are_striped_and_only_what_does_not_wear_a_thing_is_faded() {
    let markings = |look: Look| {
        [0.05, 0.5, 0.95].map(|across| click(&mut mech(), MECH, &look, [across, 0.5]).surfaces[0].marking)
    };
    assert_eq!(markings(Look::default()), [None; 3]);
    assert_eq!(
        markings(Look { marks_missing: true, ..Look::default() }),
        [Some(Marking::Striped), None, None]
    );
    for worn in
        ["SKIN.TGA", "LIB.BMF#texture:skin_tex", "LIB.BMF#material:skin", "MECH.BGF#reference:lib:skin"]
    {
        let look = Look { picked_out: Some(at(worn)), ..Look::default() };
        assert_eq!(markings(look), [Some(Marking::Faded), None, Some(Marking::Faded)], "{worn}");
    }
}

#[test]
fn a_picture_knows_which_groups_wear_it_and_where() {
    let mut archive = mech();
    let wearers = archive.inspector().wearers(&at("SKIN.TGA")).unwrap();
    assert_eq!(wearers.len(), 1);
    assert_eq!(wearers[0].surface, at("MECH.BGF#reference:lib:skin"));
    assert_eq!(wearers[0].parts, ["hull"]);

    let look = Look { model: Some(at(MECH)), ..Look::default() };
    let layout = archive.inspector().uv_layout(&at("SKIN.TGA"), &look).unwrap();
    assert_eq!(layout.outlines, [[[0.0, 0.5], [1.0, 0.0], [1.0, 0.5]], [[0.0, 0.5], [0.0, 0.0], [1.0, 0.0]]]);
}

#[test]
fn an_unnamed_group_that_wears_a_material_is_known_by_its_number() {
    let model = Model::new().with(plate("bare", -1.5)).with(plate("", -0.5).front("lib:skin"));
    let library = Library::new().with(Material::new("skin"));
    let mut archive = Archive::of([(MECH, model.write()), ("LIB.BMF", library.write())]);
    let wearers = archive.inspector().wearers(&at("LIB.BMF#material:skin")).unwrap();
    assert_eq!(wearers[0].parts, ["group 2"]);
}

#[test]
fn every_group_that_wears_a_material_is_named() {
    let count = limits::LISTED_NAMES + 1;
    let plates = (0..count).map(|number| plate(&format!("plate{number}"), 0.0).front("lib:skin"));
    let model = plates.fold(Model::new(), Model::with);
    let library = Library::new().with(Material::new("skin"));
    let mut archive = Archive::of([(MECH, model.write()), ("LIB.BMF", library.write())]);
    let wearers = archive.inspector().wearers(&at("LIB.BMF#material:skin")).unwrap();
    assert_eq!(wearers[0].parts.len(), count);
}

#[test]
fn a_mention_is_shown_by_itself_unless_the_look_keeps_it_on_its_model() {
    let mut archive = mech();
    let mention = "MECH.BGF#reference:lib:skin";
    assert_eq!(archive.view(mention).body, Body::Material);
    let look = Look { on_model: true, ..Look::default() };
    let body = archive.inspector().view(&at(mention), &look).unwrap().body;
    let Body::Object { surface: Some(surface), surfaces, .. } = body else { panic!("it is no model") };
    assert_eq!(surface.address, at(mention));
    let names: Vec<_> = surfaces.iter().map(|row| row.name.as_str()).collect();
    assert_eq!(names, ["lib:lost", "lib:skin", "(no material)"]);
}

#[test]
fn a_top_view_lies_where_a_gauge_with_the_files_x_and_z_would() {
    // A right triangle on the ground, whose square corner is at x = 1, z = 2.
    let corners = [[1.0, 0.0, 2.0], [1.0, 0.0, 6.0], [5.0, 0.0, 2.0]].map(Vertex::at);
    let model =
        Model::new().with(Group::new("deck").front("lib:a").with(Primitive::mesh(&corners, &[[0, 1, 2]])));
    let view =
        Archive::of([(MECH, model.write())]).inspector().top_view(&at(MECH), &Look::default()).unwrap();
    let [left, top, side, _] = view.frame;
    let is_covered = |x: f32, z: f32| {
        let pixel = |offset: f32| (offset / side * view.image.width as f32) as usize;
        view.image.pixels[pixel(z - top) * view.image.width + pixel(x - left)][3] > 0
    };
    assert!(is_covered(1.02, 2.02));
    assert!(is_covered(1.02, 5.9));
    assert!(is_covered(4.9, 2.02));
    assert!(!is_covered(0.98, 2.02));
    assert!(!is_covered(1.02, 1.98));
    assert!(!is_covered(3.02, 4.02));
}
