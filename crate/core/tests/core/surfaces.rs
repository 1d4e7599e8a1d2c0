//! LightWave surfaces: their defaults, their sources, and the forms before and after LWO2.

use texeltrace::{Body, Code, Fidelity, describe};
use texeltrace_fixtures::{
    lightwave::{Blend, Blok, Surface, chunk, floats, form, s0, sub_chunk, u2},
    specimens,
};

use crate::support::{
    Archive, assert_near, codes,
    lightwave::{OBJECT, cube, flat, painted, spot, staged},
};

const ORIGIN: [f32; 3] = [0.0; 3];

fn old_object(attributes: &[Vec<u8>]) -> Archive {
    let chunks = [
        chunk(b"PNTS", &floats(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0])),
        chunk(b"SRFS", &[s0("unused"), s0("test")].concat()),
        chunk(b"POLS", &[3, 0, 1, 2, 2].map(u2).concat()),
        chunk(b"SURF", &[s0("test"), attributes.concat()].concat()),
    ];
    let mut archive = staged(cube());
    archive.catalog.remove(OBJECT);
    archive.add(OBJECT, form(b"LWOB", &chunks.concat()));
    archive
}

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
fn lwo3_shows_its_geometry_and_says_that_its_nodes_are_not_evaluated() {
    let (path, file) = specimens().into_iter().find(|(path, _)| path.ends_with("new.lwo")).unwrap();
    let read = describe(&path, &file);
    assert_eq!((&*read.format, read.points, read.polygons), ("LWO3", Some(3), Some(1)));
    assert_eq!(codes(&path, &file), [Code::NotEvaluated]);
}

#[test]
fn an_alph_may_have_a_mode_and_no_value() {
    assert_eq!(codes(OBJECT, &cube().surface(Surface::new("test").with(b"ALPH", &u2(3))).write()), []);
}
