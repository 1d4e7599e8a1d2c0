//! LightWave surfaces: their defaults, their sources, and the forms before and after LWO2.

use texeltrace::{Body, Code, Fidelity, describe};
use texeltrace_fixtures::{
    lightwave::{Blend, Blok, Span, Surface, floats, s0, sub_chunk, u2},
    specimens,
};

use crate::support::{
    assert_near, codes,
    lightwave::{OBJECT, cube, flat, old_object, painted, spot, staged},
};

const ORIGIN: [f32; 3] = [0.0; 3];

#[test]
fn a_bare_surface_has_the_documented_defaults() {
    let mut object = staged(cube().surface(Surface::new("test")));
    assert_near(&object.colour(ORIGIN), &[200.0 / 255.0; 3]);
    for (id, value) in
        [("DIFF", 1.0), ("LUMI", 0.0), ("GLOS", 0.4), ("TRAN", 0.0), ("RIND", 1.0), ("BUMP", 1.0)]
    {
        assert_eq!(object.channel(id, &spot(ORIGIN)).value, [value], "{id}");
    }
}

#[test]
fn a_surface_takes_what_it_lacks_from_its_chain_of_sources() {
    let oldest = Surface::new("oldest").colour([0.1; 3]).value(b"SPEC", 0.9).blok(flat(b"LUMI", &[0.5]));
    let mut object = staged(
        cube()
            .surface(Surface::derived("test", "older").value(b"DIFF", 0.3))
            .surface(Surface::derived("older", "oldest").value(b"DIFF", 0.6).value(b"SPEC", 0.7))
            .surface(oldest),
    );
    let values = ["COLR", "DIFF", "SPEC", "LUMI"].map(|id| object.channel(id, &spot(ORIGIN)).value[0]);
    assert_near(&values, &[0.1, 0.3, 0.7, 0.5]);
}

#[test]
fn a_surface_may_name_itself_but_a_longer_loop_or_a_lost_source_is_reported() {
    let read = |sources: &[(&str, &str)]| {
        let surfaces = sources.iter().map(|(name, source)| Surface::derived(name, source));
        codes(OBJECT, &surfaces.fold(cube(), |object, surface| object.surface(surface)).write())
    };
    assert_eq!(read(&[("a", "a")]), []);
    assert_eq!(read(&[("a", "b"), ("b", "a")]), [Code::Cycle; 2]);
    assert_eq!(read(&[("a", "lost")]), [Code::DanglingIndex]);
}

#[test]
fn shaders_are_listed_in_order_with_their_data_and_not_evaluated() {
    let shaders =
        [Blok::shader("Late", &[0xAB, 0xCD]).ordinal(b"\x90"), Blok::shader("Early", &[]).ordinal(b"\x80")];
    let Body::Object { surface: Some(surface), .. } = painted(shaders).view(OBJECT).body else { panic!() };
    let layers = &surface.channels[10].layers;
    assert_eq!(
        [&*layers[0].title, &*layers[1].title, &*layers[1].facts[0].value.to_string()],
        ["Early", "Late", "AB CD"]
    );
    assert!(layers.iter().all(|layer| layer.caveats[0].fidelity == Fidelity::NotEvaluated));
}

#[test]
fn an_unknown_sub_chunk_of_odd_length_is_stepped_over() {
    let layer = Blok::procedural(b"COLR", &[1.0; 3]).with(b"AUVN", b"odd").function("Value", &[]);
    assert_near(&painted([layer.blend(Blend::Normal, 1.0)]).colour(ORIGIN), &[1.0; 3]);
}

#[test]
fn old_values_are_bytes_and_256ths_and_an_exponent() {
    let mut object = old_object(&[
        sub_chunk(b"COLR", &[255, 51, 0, 0]),
        sub_chunk(b"DIFF", &u2(128)),
        sub_chunk(b"VSPC", &floats(&[0.3])),
        sub_chunk(b"SPEC", &u2(77)),
        sub_chunk(b"GLOS", &u2(64)),
    ]);
    assert_near(&object.colour(ORIGIN), &[1.0, 0.2, 0.0]);
    assert_near(
        &["DIFF", "SPEC", "GLOS"].map(|id| object.channel(id, &spot(ORIGIN)).value[0]),
        &[0.5, 0.3, 0.4],
    );
}

#[test]
fn an_old_texture_becomes_a_layer() {
    let along_z = 4;
    let negative = 16;
    let mut object = old_object(&[
        sub_chunk(b"CTEX", &s0("Planar Image Map")),
        sub_chunk(b"TIMG", &s0("Work:Images/QUARTERS.TGA")),
        sub_chunk(b"TFLG", &u2(along_z | negative)),
        sub_chunk(b"TSIZ", &floats(&[2.0; 3])),
        sub_chunk(b"TCTR", &floats(&[1.0, 0.0, 0.0])),
        sub_chunk(b"TRAN", &u2(64)),
    ]);
    assert_near(&object.layer(&spot([0.5, 0.5, 0.0])).coordinates, &[0.25, 0.75]);
    assert_near(&object.colour([0.5, 0.5, 0.0]), &[0.0, 1.0, 1.0]);
    assert_near(&object.channel("TRAN", &spot(ORIGIN)).value, &[0.25]);
}

#[test]
fn lwo3_shows_its_geometry_without_a_finding() {
    let (path, file) = specimens().into_iter().find(|(path, _)| path.ends_with("new.lwo")).unwrap();
    let read = describe(&path, &file);
    assert_eq!(read.format, "LWO3");
    assert_eq!(read.points, Some(3));
    assert_eq!(read.polygons, Some(1));
    assert_eq!(codes(&path, &file), []);
}

#[test]
fn an_alph_may_have_a_mode_and_no_value() {
    assert_eq!(codes(OBJECT, &cube().surface(Surface::new("test").with(b"ALPH", &u2(3))).write()), []);
}

#[test]
fn a_derived_surface_adds_its_layers_to_those_of_its_source_by_ordinal() {
    let times =
        |factor: f32, ordinal: &[u8]| flat(b"LUMI", &[factor]).blend(Blend::Multiply, 1.0).ordinal(ordinal);
    let plus = |term: f32, ordinal: &[u8]| flat(b"LUMI", &[term]).ordinal(ordinal);
    let source = Surface::new("source").blok(plus(1.0, b"\x80")).blok(plus(5.0, b"\x90"));
    let heir = Surface::derived("test", "source").blok(times(2.0, b"\x80")).blok(times(3.0, b"\xA0"));
    let layers = staged(cube().surface(source).surface(heir)).channel("LUMI", &spot(ORIGIN)).layers;
    let results: Vec<_> = layers.iter().map(|layer| layer.result[0]).collect();
    assert_eq!(results, [1.0, 2.0, 7.0, 21.0]);
    // Links of format 1 know only its own two, as 0 and 1.
    let positions: Vec<_> = layers.iter().map(|layer| layer.id.position).collect();
    assert_eq!(positions, [2, 0, 3, 1]);
}

#[test]
fn a_derived_surface_numbers_its_own_channels_first_as_links_do() {
    let source = Surface::new("source").blok(flat(b"LUMI", &[1.0]).ordinal(b"\x80"));
    let heir = Surface::derived("test", "source").blok(flat(b"DIFF", &[1.0]).ordinal(b"\x90"));
    let mut object = staged(cube().surface(source).surface(heir));
    let positions =
        ["DIFF", "LUMI"].map(|channel| object.channel(channel, &spot(ORIGIN)).layers[0].id.position);
    assert_eq!(positions, [0, 1]);
}

#[test]
fn an_alpha_layer_is_one_mask_of_its_brightness_times_its_coverage() {
    let masked = |mask: Blok| {
        let white = flat(b"COLR", &[1.0; 3]).blend(Blend::Normal, 1.0);
        painted([white, mask]).colour(ORIGIN)
    };
    let toward_white = |share: f32| [0.8, 0.4, 0.2].map(|own| own + (1.0 - own) * share);
    assert_near(&masked(flat(b"COLR", &[1.0, 0.0, 0.0]).blend(Blend::Alpha, 1.0)), &toward_white(0.299));
    let thin = Blok::gradient(b"COLR", "Slope").keys(&[(0.0, [1.0, 1.0, 1.0, 0.25], Span::Linear)]);
    assert_near(&masked(thin.clone().blend(Blend::Alpha, 1.0)), &toward_white(0.25));
    assert_near(&masked(thin.blend(Blend::Alpha, 0.5)), &toward_white(0.625));
}

#[test]
fn bump_layers_start_from_0_and_the_surface_scales_them() {
    let half = flat(b"BUMP", &[0.8]).blend(Blend::Normal, 0.5);
    let mut object = staged(cube().surface(Surface::new("test").value(b"BUMP", 3.0).blok(half)));
    let bump = object.channel("BUMP", &spot(ORIGIN));
    assert_near(&[bump.layers[0].result[0], bump.value[0]], &[0.4, 1.2]);
}

#[test]
fn an_old_alpha_image_masks_its_texture() {
    let mut object = old_object(&[
        sub_chunk(b"COLR", &[0; 4]),
        sub_chunk(b"CTEX", &s0("Planar Image Map")),
        sub_chunk(b"TIMG", &s0("quarters.tga")),
        sub_chunk(b"TALP", &s0("quarters.tga")),
        sub_chunk(b"TFLG", &u2(4)),
    ]);
    assert_near(&object.colour([-0.25, 0.25, 0.0]), &[0.299, 0.0, 0.0]);
    assert_near(&object.colour([0.25, -0.25, 0.0]), &[1.0; 3]);
}

#[test]
fn an_old_shader_and_an_old_reference_object_are_named() {
    let mut object = old_object(&[
        sub_chunk(b"CTEX", &s0("Checkerboard")),
        sub_chunk(b"TREF", &s0("Null")),
        sub_chunk(b"SHDR", &s0("Zor")),
        sub_chunk(b"SDAT", &[0xAB, 0xCD]),
    ]);
    assert!(object.layer(&spot(ORIGIN)).caveats.iter().any(|caveat| caveat.text.contains("\"Null\"")));
    let shader = &object.material().layers[1].text;
    assert_eq!([shader.kind, &shader.title, &shader.properties[0].value], ["SHDR", "Zor", "AB CD"]);
}
