//! How a material colours its texture.

use texeltrace::{Code, Look, Rgba};
use texeltrace_fixtures::division::{Bsl, Library, Material, Ramp, Texture};

use crate::support::{Archive, at, grey, opaque, step};

const MATERIAL: &str = "A.BMF#material:m";

/// A material of DIFFUSE (1, 0.6, 0.2) on a slice of the levels 0, 5 and 15.
fn skinned(ramp: &str, slice: u8) -> Archive {
    let library = Library::new()
        .with(Ramp::new("fire").stops(&[[0.0, 0.0, 0.2], [0.6, 0.0, 0.2], [1.0, 1.0, 0.0]]))
        .with(Ramp::new("steel").stops(&[[0.2; 3], [0.8; 3]]))
        .with(Texture::new("t").map("skin").bitslice(slice))
        .with(Material::new("m").texture("t").ramp(ramp).diffuse([1.0, 0.6, 0.2]));
    let skin = Bsl::new(3, 1).slice(1, &[0, 5, 15]).rgb("", &[[1, 2, 3]; 3]);
    Archive::of([("A.BMF", library.write()), ("SKIN.BSL", skin.write())])
}

/// Level 5 is a third of the way along: two thirds of the way to the middle stop.
const FIRE: [Rgba; 3] = [opaque([0, 0, 51]), opaque([102, 0, 51]), opaque([255, 255, 0])];

#[test]
fn a_coloured_ramp_is_not_tinted() {
    assert_eq!(skinned("fire", 1).picture(MATERIAL), FIRE);
}

#[test]
fn a_neutral_ramp_is_multiplied_by_diffuse() {
    assert_eq!(
        skinned("steel", 1).picture(MATERIAL),
        [[51, 31, 10], [102, 61, 20], [204, 122, 41]].map(opaque)
    );
}

#[test]
fn with_no_ramp_or_a_missing_one_the_grey_is_multiplied_by_diffuse() {
    for (ramp, findings) in [("", 0), ("lost", 1)] {
        let mut archive = skinned(ramp, 1);
        assert_eq!(archive.picture(MATERIAL), [[0, 0, 0], [85, 51, 17], [255, 153, 51]].map(opaque));
        assert_eq!(archive.findings(Code::MissingRamp).len(), findings);
    }
}

#[test]
fn a_colour_slice_takes_neither_ramp_nor_tint() {
    assert_eq!(skinned("steel", 7).picture(MATERIAL), [[0x10, 0x20, 0x30, 255]; 3]);
}

#[test]
fn diffuse_stands_in_for_a_missing_map() {
    let mut archive = skinned("fire", 1);
    archive.catalog.remove("SKIN.BSL");
    let mut colours = archive.picture(MATERIAL);
    colours.dedup();
    assert_eq!(colours, [opaque([255, 153, 51])]);
}

#[test]
fn a_trace_goes_on_through_the_ramp_and_the_tint_into_the_library() {
    let trace = skinned("steel", 1).trace(MATERIAL, 1, 0);
    let shown =
        |label| (step(&trace, label).colour.unwrap().to_string(), step(&trace, label).file.as_deref());
    assert_eq!(shown("Grey"), ("#505050".into(), None));
    assert_eq!(shown("Ramp"), ("#666666".into(), Some("A.BMF")));
    assert_eq!(shown("Tint"), ("#663D14".into(), Some("A.BMF")));
    assert_eq!(shown("Result").0, "#663D14");
}

#[test]
fn a_slice_can_be_previewed_through_any_ramp_and_by_channel() {
    let mut archive = skinned("", 0);
    let slice = at("SKIN.BSL#slice:1");
    let look = Look { ramp: Some(at("A.BMF#ramp:fire")), ..Look::default() };
    assert_eq!(archive.inspector().picture(&slice, &look).unwrap().pixels, FIRE);
    let red = Look { channel: texeltrace::ShownChannel::OfPicture(0), ..look };
    assert_eq!(archive.inspector().picture(&slice, &red).unwrap().pixels, [0, 102, 255].map(grey));
}
