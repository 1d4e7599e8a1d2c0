//! Each row of a trace follows from the one before, and the last is the pixel of the picture.

use proptest::{
    array::uniform3,
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};
use texeltrace::{Body, Error, Fact, Kind, Look, Reading, ShownChannel};
use texeltrace_fixtures::{
    File,
    division::{Bsl, Library, Material, Ramp, Texture},
    raster::{IlbmHeader, SgiHeader, Storage, TgaHeader, amiga_pictures, pcx, with_attribute_type},
    sample, specimens,
};

use crate::support::{
    Archive, at,
    corpus::{self, Case},
    seeded, step,
};

const MATERIAL: &str = "A.BMF#material:m";

/// The numbers that a reader sees in a text.
fn numbers(text: &str) -> Vec<f32> {
    let words = text.split([' ', ',', '(', ')', '/', '%']);
    words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}

/// The red, green, blue and alpha that a row spells.
fn spelled(row: &Fact) -> [f32; 4] {
    match numbers(&row.value.to_string())[..] {
        [grey] => [grey, grey, grey, 255.0],
        [red, green, blue] => [red, green, blue, 255.0],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => panic!("{row:?} spells no colour"),
    }
}

fn rounded(colour: [f32; 4]) -> [f32; 4] {
    colour.map(|level| level.clamp(0.0, 255.0).round())
}

/// Someone who checks a trace with a pencil, and has only its text.
#[derive(Default)]
struct Reader {
    pixel: Option<[f32; 4]>,
    nibble: Option<f32>,
    pen: [f32; 4],
}

impl Reader {
    /// What a row should say, and to within how much. Nothing for one that brings in a colour from a file.
    fn expected(&self, row: &Fact) -> Option<([f32; 4], f32)> {
        let by = numbers(&row.note);
        if let ("Grey", Some(nibble)) = (&*row.label, self.nibble) {
            return Some(([nibble * 16.0, nibble * 16.0, nibble * 16.0, 255.0], 0.0));
        }
        let before @ [red, green, blue, alpha] = self.pixel?;
        let each = |change: &dyn Fn(usize) -> f32| [change(0), change(1), change(2), alpha];
        let alone = |channel: usize| [rounded(before)[channel]; 3];
        let opaque = |[red, green, blue]: [f32; 3]| [red, green, blue, 255.0];
        Some(match &*row.label {
            "Stretched" => (each(&|at| before[at] * by[0] / by[1]), 0.01),
            "Tint" => (each(&|at| before[at] * by[at]), 0.05),
            "Drawn" => (each(&|at| before[at] + (self.pen[at] - before[at]) * by[0] / 100.0), 0.52),
            "Negative" => (each(&|at| 255.0 - before[at]), 0.02),
            "Gamma" => (each(&|at| 255.0 * (before[at] / 255.0).powf(1.0 / by[0])), 0.05),
            "Widened" => (each(&|at| before[at] * 17.0 / 16.0), 0.0),
            "Half-brite" => (each(&|at| (before[at] / 2.0).floor()), 0.0),
            "Premultiplied" if alpha == 0.0 => (before, 0.0),
            "Premultiplied" => (each(&|at| (before[at] * 255.0 / alpha).min(255.0)), 0.51),
            "Made opaque" => ([red, green, blue, 255.0], 0.0),
            "Masked out" | "Transparent index" => ([red, green, blue, 0.0], 0.0),
            "Hold and modify" => {
                let is_replaced = |at: usize| row.note.starts_with(["Red", "Green", "Blue"][at]);
                (each(&|at| if is_replaced(at) { by[0] } else { before[at] }), 0.0)
            }
            "Red alone" => (opaque(alone(0)), tie(red)),
            "Green alone" => (opaque(alone(1)), tie(green)),
            "Blue alone" => (opaque(alone(2)), tie(blue)),
            "Alpha alone" => (opaque(alone(3)), 0.0),
            "Result" => (before.map(|level| level.clamp(0.0, 255.0)), 0.5),
            "Ramp" => {
                assert_eq!(by[by.len() - 2..], [red / 16.0, 15.0], "the ramp is asked for the grey's level");
                return None;
            }
            "Earlier lines" => return None,
            _ => panic!("{row:?} changes the pixel, and does not say how"),
        })
    }

    fn follows(&mut self, row: &Fact) -> bool {
        if row.colour.is_none() {
            match &*row.label {
                "Nibble" => self.nibble = u8::from_str_radix(&row.value.to_string(), 16).ok().map(f32::from),
                "Palette entry" | "Stand-in" => self.pen = spelled(row),
                _ => {}
            }
            return true;
        }
        let said = spelled(row);
        let expected = self.expected(row);
        self.pixel = Some(said);
        expected.is_none_or(|(colour, within)| (0..4).all(|at| (colour[at] - said[at]).abs() <= within))
    }
}

/// A level that is shown as a half may have been just under one.
fn tie(level: f32) -> f32 {
    f32::from(level.fract() == 0.5)
}

/// Checks the pixels at some places of a picture, and returns how many: none, if there is no picture.
fn assert_adds_up(archive: &mut Archive, address: &str, look: &Look, places: &[[usize; 2]]) -> usize {
    let inspector = archive.inspector();
    let address = at(address);
    let Ok(picture) = inspector.picture(&address, look) else { return 0 };
    for &[across, down] in places {
        let x = across % picture.width;
        let y = down % picture.height;
        let trace = inspector.trace(&address, look, x, y).unwrap();
        let mut reader = Reader::default();
        for row in &trace {
            assert!(reader.follows(row), "{address:?} at {x}, {y}: {} in {trace:#?}", row.label);
            assert_eq!(row.span.is_some(), row.file.is_some(), "{row:?}");
        }
        let result = spelled(trace.last().unwrap());
        assert_eq!(result, picture.get(x, y).unwrap().map(f32::from), "{address:?} at {x}, {y}: {trace:#?}");
    }
    assert!(matches!(inspector.trace(&address, look, picture.width, 0), Err(Error::OutsidePicture)));
    places.len()
}

fn grid(width: usize, height: usize) -> Vec<[usize; 2]> {
    (0..width * height).map(|position| [position % width, position / width]).collect()
}

fn any_channel() -> impl Strategy<Value = ShownChannel> {
    option::of(0..4_usize).prop_map(|channel| channel.map_or(ShownChannel::All, ShownChannel::OfPicture))
}

fn any_ramp() -> impl Strategy<Value = Vec<[f32; 3]>> {
    let neutral = (0.0..1.0_f32).prop_map(|level| [level; 3]);
    prop_oneof![vec(neutral, 1..5), vec(uniform3(-0.2..1.2_f32), 1..5)]
}

/// Files of pixels in every mode that does something of its own to them.
fn images() -> Vec<File> {
    let values: Vec<u32> = (0..24).map(|at| at * 37 % 128).collect();
    let bytes: Vec<u8> = (0..48).map(|at| (at * 83 % 251) as u8).collect();
    let palette = (0..32).map(|at| [at / 2 * 16, 0xF0 - at / 2 * 16, 0x50]).collect();
    let amiga = IlbmHeader { palette, ..IlbmHeader::new(8, 6) };
    let with_alpha = TgaHeader { descriptor: 8, ..TgaHeader::new(2, 4, 3, 32) }.write(&bytes);
    let six_bits: Vec<u8> = bytes.iter().map(|byte| byte % 64).collect();
    let further = [
        (
            "HALF.IFF",
            IlbmHeader { display_mode: 0x80, masking: 2, transparent_index: 37, ..amiga.clone() }
                .write(&values),
        ),
        ("HAM.IFF", IlbmHeader { display_mode: 0x800, masking: 1, ..amiga }.write(&values)),
        ("PREMULTIPLIED.TGA", with_attribute_type(&with_alpha, 4)),
        ("DENIED.TGA", with_attribute_type(&with_alpha, 0)),
        ("BITS.TGA", TgaHeader::new(3, 9, 2, 1).write(&bytes[..4])),
        ("SIX.SGI", SgiHeader { greatest: 63, ..SgiHeader::new(Storage::Raw, 4, 4, 3) }.write(&six_bits)),
        (
            "WIDE.SGI",
            SgiHeader { sample_bytes: 2, greatest: 65535, ..SgiHeader::new(Storage::Raw, 4, 3, 2) }
                .write(&bytes),
        ),
    ];
    let mut files = specimens();
    files.extend(amiga_pictures());
    files.extend(further.map(|(path, bytes)| (path.to_owned(), bytes)));
    files.retain(|(path, bytes)| texeltrace::decode(path, bytes, Reading::Usual).is_ok());
    files
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_slice_adds_up_through_any_ramp_tint_and_channel(
        stops in any_ramp(),
        ramp in select(&["r", "lost", ""][..]),
        diffuse in option::of(uniform3(0.0..1.5_f32)),
        slice in select(&[0, 1, 5, 7, 8][..]),
        map in select(&["skin", "skin", "skin", "lost"][..]),
        channel in any_channel(),
    ) {
        let mut material = Material::new("m").texture("t").ramp(ramp);
        if let Some(diffuse) = diffuse {
            material = material.diffuse(diffuse);
        }
        let texture = Texture::new("t").map(map).bitslice(slice);
        let library = Library::new().with(Ramp::new("r").stops(&stops)).with(texture).with(material);
        let levels: Vec<u8> = (0..16).collect();
        let skin = (0..6).fold(Bsl::new(16, 1), |skin, slice| skin.slice(slice, &levels));
        let mut archive = Archive::of([("A.BMF", library.write()), ("SKIN.BSL", skin.write())]);
        let look = Look { channel, ramp: Some(at(&format!("A.BMF#ramp:{ramp}"))), ..Look::default() };
        for address in [MATERIAL, "SKIN.BSL#slice:1", "SKIN.BSL#slice:rgba4444"] {
            prop_assert_eq!(assert_adds_up(&mut archive, address, &look, &grid(16, 1)), 16);
        }
        let traced = assert_adds_up(&mut archive, "A.BMF#ramp:r", &look, &[[0, 0], [100, 9], [255, 63]]);
        // A ramp of one stop has no picture.
        prop_assert_eq!(traced, if stops.len() > 1 { 3 } else { 0 });
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_image_adds_up_in_any_reading_however_it_is_damaged(
        (path, mut bytes) in select(images()),
        changes in vec((any::<Index>(), any::<u8>()), 0..3),
        cut in option::weighted(0.3, 1..24_usize),
        reading in prop_oneof![Just(Reading::Usual), select(Reading::OF_FILES.to_vec())],
        channel in any_channel(),
    ) {
        for (position, byte) in changes {
            *position.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(bytes.len().saturating_sub(cut.unwrap_or(0)));
        let look = Look { reading, channel, ..Look::default() };
        assert_adds_up(&mut Archive::of([(&path, bytes)]), &path, &look, &grid(9, 4));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_gauge_adds_up_where_its_lines_cross(ends in vec([0..100_u8, 0..100], 1..12), channel in any_channel()) {
        let mut gauge = "[vertices]\nlow=0,0,0\nhigh=100,0,100\nhub=50,0,50\n[level0]\nlinelist=g0 low high\n".to_owned();
        for (nth, [x, z]) in ends.iter().enumerate() {
            gauge += &format!("[vertices]\nv{nth}={x},0,{z}\n[level0]\nlinelist=g{} v{nth} hub low\n", nth % 3);
        }
        let mut archive = Archive::of([
            ("A.GIM", gauge.into()),
            ("GAUGE.GAT", "[groups]\ng0=0\ng1=1".into()),
            ("ADPAL.PCC", pcx(1, &[0], &[[255, 128, 0], [0, 64, 255]])),
        ]);
        let look = Look { channel, ..Look::default() };
        let around_hub: Vec<_> = grid(12, 12).into_iter().map(|[x, y]| [506 + x, 506 + y]).collect();
        prop_assert_eq!(assert_adds_up(&mut archive, "A.GIM", &look, &around_hub), 144);
        prop_assert_eq!(assert_adds_up(&mut archive, "GAUGE.GAT#group:g1", &look, &[[3, 3]]), 1);
    }
}

#[test]
fn every_flat_picture_of_the_sample_and_every_whole_image_adds_up() {
    let mut traced = 0;
    for files in [sample(), specimens(), images()] {
        let mut archive = Archive::of(files);
        let kinds =
            [Kind::Image, Kind::Slice, Kind::Texture, Kind::Material, Kind::Ramp, Kind::Clip, Kind::Colour];
        for kind in kinds {
            for row in archive.rows(texeltrace::Query { kind: Some(kind), ..Default::default() }) {
                let address = format!("{}#{}", row.address.path, row.address.part);
                if !matches!(archive.view(&address).body, Body::Nothing { .. }) {
                    traced += assert_adds_up(&mut archive, &address, &Look::default(), &grid(8, 3));
                }
            }
        }
    }
    assert!(traced > 100 * 24, "{traced}");
}

/// A material of DIFFUSE (1, 0.5, 0) on one texel of level 9.
fn skinned(ramp: &str, map: &str, slice: u8) -> Archive {
    let library = Library::new()
        .with(Ramp::new("fire").stops(&[[0.0; 3], [1.0, 0.5, 0.0]]))
        .with(Texture::new("t").map(map).bitslice(slice))
        .with(Material::new("m").texture("t").ramp(ramp).diffuse([1.0, 0.5, 0.0]));
    Archive::of([("A.BMF", library.write()), ("SKIN.BSL", Bsl::new(1, 1).slice(0, &[9]).write())])
}

#[test]
fn without_a_ramp_the_stretch_has_a_row() {
    let trace = skinned("", "skin", 0).trace(MATERIAL, 0, 0);
    let rows: Vec<_> = trace[3..].iter().map(|row| format!("{}: {}", row.label, row.value)).collect();
    assert_eq!(
        rows,
        ["Grey: 0x90 (144)", "Stretched: 153, 153, 153", "Tint: 153, 76.5, 0", "Result: 153, 77, 0"]
    );
}

#[test]
fn a_ramp_that_does_nothing_says_why_in_the_trace_and_the_chain() {
    let cases =
        [("lost", "skin", 0, "lost"), ("fire", "skin", 7, "only a grey"), ("fire", "lost", 0, "no slice")];
    for (ramp, map, slice, reason) in cases {
        let mut archive = skinned(ramp, map, slice);
        let row = step(&archive.trace(MATERIAL, 0, 0), "Ramp").clone();
        assert_eq!(row.value.to_string(), "not applied");
        assert!(row.note.contains(reason), "{row:?}");
        assert_eq!(archive.link(MATERIAL, "ramp").is_idle, ramp == "fire");
    }
    assert!(!skinned("fire", "skin", 0).link(MATERIAL, "ramp").is_idle);
}

#[test]
fn a_gauge_traces_a_line_to_its_palette_entry() {
    let mut archive = Archive::of([
        ("A.GIM", "[vertices]\na=0,0,0\nb=9,0,9\n[level0]\nlinelist=hull a b".into()),
        ("GAUGE.GAT", "[groups]\nhull=1".into()),
        ("ADPAL.PCC", pcx(1, &[0], &[[0; 3], [255, 128, 0]])),
    ]);
    let trace = archive.trace("A.GIM", 512, 512);
    let files = ["Line", "Palette index", "Palette entry"].map(|label| step(&trace, label).file.as_deref());
    assert_eq!(files, ["A.GIM", "GAUGE.GAT", "ADPAL.PCC"].map(Some));
    assert_eq!(step(&trace, "Result").value.to_string(), "255, 128, 0");
}

#[test]
fn the_images_of_the_corpora_add_up() {
    let places: Vec<_> = (0..40).map(|nth| [nth * 7919, nth * 104_729]).collect();
    let Some((raster, ilbm)) = corpus::images().zip(corpus::amiga_images()) else { return };
    let mut traced = 0;
    for Case { path, bytes, .. } in raster.into_iter().chain(ilbm) {
        let mut archive = Archive::of([(&path, bytes)]);
        traced += assert_adds_up(&mut archive, &path, &Look::default(), &places);
    }
    assert_eq!(traced, 217 * places.len());
}
