//! What a clip does to its image: adjustments, and the frames of a sequence.

use texeltrace::{Code, Entry, Look, Name, Rgba, limits, model::Frames};
use texeltrace_fixtures::lightwave::{Object, Surface, animatable, chunk, form, s0, sub_chunk, u2};

use crate::support::{
    Archive, assert_near, at, at_frame, dot,
    lightwave::{OBJECT, cube, instance_of, quarters, spot},
    opaque, step,
};

const CLIP: &str = "test.lwo#clip:9";

type Id = &'static [u8; 4];

fn by(id: Id, amount: f32) -> Vec<u8> {
    sub_chunk(id, &animatable(&[amount]))
}

fn negative() -> Vec<u8> {
    sub_chunk(b"NEGA", &u2(1))
}

fn still() -> Vec<u8> {
    sub_chunk(b"STIL", &s0("dot.tga"))
}

/// The object with a surface that wears clip 9.
fn dressed(object: Object) -> Vec<u8> {
    object.surface(Surface::new("test").blok(quarters(b"COLR").with(b"IMAG", &u2(9)))).write()
}

fn adjusting(colour: [u8; 3], adjustments: &[Vec<u8>]) -> Archive {
    let object = cube().clip(9, &[&[still()], adjustments].concat());
    Archive::of([(OBJECT, dressed(object)), ("dot.tga", dot(colour))])
}

fn adjusted(colour: [u8; 3], adjustments: &[Vec<u8>]) -> [u8; 3] {
    let [red, green, blue, alpha] = adjusting(colour, adjustments).picture(CLIP)[0];
    assert_eq!(alpha, 255);
    [red, green, blue]
}

#[test]
fn each_adjustment_has_its_formula() {
    let colour = [204, 102, 51];
    for (adjustment, expected) in [
        (by(b"BRIT", 0.4), [255, 204, 153]),
        (by(b"CONT", -0.5), [166, 115, 89]),
        (by(b"SATR", -1.0), [204; 3]),
        (by(b"SATR", 9.0), [204, 68, 0]),
        (by(b"HUE ", 1.0 / 3.0), [51, 204, 102]),
        (by(b"HUE ", -1.0 / 3.0), [102, 51, 204]),
        (by(b"HUE ", 2.5), [51, 153, 204]),
        (by(b"GAMM", 2.0), [228, 161, 114]),
        (by(b"GAMM", 0.0), [0; 3]),
        (negative(), [51, 153, 204]),
        (by(b"GAMM", 1.0), colour),
    ] {
        assert_eq!(adjusted(colour, std::slice::from_ref(&adjustment)), expected, "{adjustment:?}");
    }
}

#[test]
fn a_whole_turn_of_hue_changes_no_colour() {
    for colour in [[9, 200, 90], [90, 9, 200], [200, 9, 90], [7, 7, 7], [0, 255, 255]] {
        assert_eq!(adjusted(colour, &[by(b"HUE ", 0.3), by(b"HUE ", 0.7)]), colour);
    }
}

#[test]
fn adjustments_go_in_file_order_and_an_instances_follow_its_originals() {
    assert_eq!(adjusted([51; 3], &[by(b"BRIT", 0.2), negative()]), [153; 3]);
    assert_eq!(adjusted([51; 3], &[negative(), by(b"BRIT", 0.2)]), [255; 3]);

    let object = cube()
        .clip(8, &[instance_of(7), negative()])
        .clip(9, &[instance_of(8), by(b"BRIT", -0.4)])
        .clip(7, &[still(), by(b"BRIT", 0.2)]);
    let mut archive = Archive::of([(OBJECT, dressed(object)), ("dot.tga", dot([51; 3]))]);
    let greys = [7, 8, 9].map(|index| archive.picture(&format!("{OBJECT}#clip:{index}"))[0][0]);
    assert_eq!(greys, [102, 153, 51]);
}

#[test]
fn the_probe_the_gpu_and_the_thumbnail_have_the_adjusted_picture_and_the_file_stays_as_it_is() {
    let mut archive = adjusting([51; 3], &[by(b"BRIT", 0.2)]);
    assert_near(&archive.colour([0.0, 0.0, -1.0]), &[0.4; 3]);
    let look = Look::default();
    let shading = archive.inspector().shading(&at(OBJECT), &look).unwrap();
    assert_eq!(shading.materials[0].images, [at(CLIP)]);
    assert_eq!(archive.inspector().thumbnail(&at(CLIP), &look, 8).unwrap().pixels[0], opaque([102; 3]));
    assert_eq!(archive.picture("dot.tga"), [opaque([51; 3])]);
}

#[test]
fn a_trace_goes_from_the_stored_pixel_through_each_adjustments_bytes() {
    let trace = adjusting([51; 3], &[by(b"BRIT", 0.2), negative()]).trace(CLIP, 0, 0);
    let colours =
        ["Colour", "Brightness", "Negative", "Result"].map(|label| step(&trace, label).colour.unwrap().0[0]);
    assert_eq!(colours, [51, 102, 153, 153]);
    let brightness = step(&trace, "Brightness");
    assert_eq!(brightness.file.as_deref(), Some(OBJECT));
    assert_eq!(brightness.span.unwrap().len(), 6);
}

#[test]
fn adjustments_past_the_limit_are_left_out_with_a_caveat() {
    let with = |count| {
        let mut archive = adjusting([0; 3], &vec![by(b"BRIT", 1.0 / 255.0); count]);
        let caveats = archive.layer(&spot([0.0, 0.0, -1.0])).caveats;
        (archive.picture(CLIP)[0][0], caveats.iter().any(|caveat| caveat.text.contains("the limit")))
    };
    assert_eq!(with(limits::ADJUSTMENTS), (16, false));
    assert_eq!(with(limits::ADJUSTMENTS + 1), (16, true));
}

#[test]
fn an_lwo3_clip_is_adjusted_too() {
    let fields = |id: Id, data: &[u8]| form(id, &chunk(b"    ", data));
    let clip = [
        chunk(b"    ", &9u32.to_be_bytes()),
        fields(b"STIL", &s0("dot.tga")),
        fields(b"BRIT", &animatable(&[0.2])),
    ];
    let file = form(b"LWO3", &form(b"CLIP", &clip.concat()));
    assert_eq!(Archive::of([(OBJECT, file), ("dot.tga", dot([51; 3]))]).picture(CLIP), [opaque([102; 3])]);
}

/// Frame `n` is the file numbered `n + 7`.
fn sequence(first: u16, last: u16) -> Vec<u8> {
    let fields = [vec![2, 0], u2(7), u2(0), u2(first), u2(last), s0("C:Images/puff"), s0("_v2.tga")];
    sub_chunk(b"ISEQ", &fields.concat())
}

/// Each frame's file is as grey as its number.
fn with_frames(object: Vec<u8>, numbers: impl IntoIterator<Item = u16>) -> Archive {
    let mut archive = Archive::of([(OBJECT, object)]);
    for number in numbers {
        archive.add(&format!("art/PUFF{number:02}_V2.TGA"), dot([number as u8; 3]));
    }
    archive
}

/// The one pixel of the first surface's image, fetched as a shell fetches it.
fn worn(archive: &mut Archive, frame: Option<i32>) -> Rgba {
    let look = frame.map(at_frame).unwrap_or_default();
    let image = archive.inspector().shading(&at(OBJECT), &look).unwrap().materials[0].images[0].clone();
    archive.inspector().picture(&image, &look).unwrap().pixels[0]
}

fn frames_and_notes(archive: &mut Archive) -> (Option<Frames>, usize) {
    let model = archive.model(OBJECT);
    (model.controls.frames, model.notes.len())
}

#[test]
fn a_sequence_shows_the_frame_asked_for_and_holds_its_ends() {
    let mut archive = with_frames(dressed(cube().clip(9, &[sequence(1, 3)])), 7..12);
    let frames = [None, Some(i32::MIN), Some(2), Some(3), Some(i32::MAX)];
    assert_eq!(frames.map(|frame| worn(&mut archive, frame)[0]), [8, 8, 9, 10, 10]);
    assert_eq!(frames_and_notes(&mut archive), (Some(Frames { first: 1, last: 3 }), 0));
}

#[test]
fn an_adjusted_instance_of_a_sequence_has_its_frames() {
    let object = cube().clip(8, &[sequence(1, 3)]).clip(9, &[instance_of(8), negative()]);
    let mut archive = with_frames(dressed(object), 8..11);
    assert_eq!(worn(&mut archive, Some(2))[0], 255 - 9);
    let probe = archive.probe_with(&spot([0.0, 0.0, -1.0]), &at_frame(2));
    assert_near(&probe.channels[0].value, &[246.0 / 255.0; 3]);
}

#[test]
fn a_sequence_stops_at_a_gap_or_the_limit_and_says_so() {
    let mut archive = with_frames(dressed(cube().clip(9, &[sequence(1, 4)])), [8, 9, 11]);
    assert_eq!(frames_and_notes(&mut archive), (Some(Frames { first: 1, last: 2 }), 1));

    let most = limits::SEQUENCE_FRAMES as u16;
    for (last, notes) in [(most, 0), (most + 1, 1)] {
        let mut archive = with_frames(dressed(cube().clip(9, &[sequence(1, last)])), 8..most + 9);
        assert_eq!(frames_and_notes(&mut archive), (Some(Frames { first: 1, last: most.into() }), notes));
    }
}

#[test]
fn a_link_carries_a_sequences_frames_and_none_is_called_unused() {
    let object = dressed(cube().clip(9, &[sequence(1, 2)]));
    let mut archive = with_frames(object.clone(), 8..11);
    let mut needs = archive.linked().needs(&at(OBJECT));
    needs.sort();
    assert_eq!(needs, ["art/PUFF08_V2.TGA", "art/PUFF09_V2.TGA", OBJECT]);
    assert!(archive.findings(Code::UnusedImage).is_empty());

    let entry = Entry::read(OBJECT, &object);
    let may_need = |path: &str| texeltrace::NamedFiles::of([&entry]).may_have(&Name::from(path));
    assert!(may_need("art/PUFF09_V2.TGA") && !may_need("art/puffin.tga"));
}

#[test]
fn an_old_sequence_goes_on_for_as_long_as_it_has_files() {
    for (stored, name, first) in
        [("a/puff", "puff00#.tga", 1), ("puff.", "puff.00#", 1), ("puff002.tga", "puff00#.tga", 2)]
    {
        let path = s0(format!("{stored} (sequence)"));
        let surface = [s0("a"), sub_chunk(b"CTEX", &s0("Planar Image Map")), sub_chunk(b"TIMG", &path)];
        let mut archive = Archive::of([(OBJECT, form(b"LWOB", &chunk(b"SURF", &surface.concat())))]);
        for number in 1..=4 {
            archive.add(&name.replace('#', &number.to_string()), dot([number; 3]));
        }
        assert_eq!(frames_and_notes(&mut archive), (Some(Frames { first, last: 4 }), 0), "{stored}");
        assert_eq!(worn(&mut archive, Some(3))[0], 3);
    }
}
