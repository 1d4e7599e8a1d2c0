//! The block grammar of BMF, BGF and VTX.

use serde_json::json;
use texeltrace::{Code, Reading, decode, describe, structure};
use texeltrace_fixtures::division::{Block, Library, Material, Ramp, Texture, bgf, file, vtx};

use crate::support::{Archive, codes, opaque, pixels, step};

fn full_library() -> Library {
    let texture = Texture::new("hull_tex").map("hull").minify(3).magnify(4).alpha(2).wrap(1, 2);
    let material = Material::new("hull")
        .texture("hull_tex")
        .ambient([0.125, 0.25, 0.5])
        .diffuse([1.0, 0.5, 0.0])
        .specular([0.75; 3], 16.0)
        .emissive([0.0, 0.0, 0.25])
        .opacity(0.5)
        .ramp("fire");
    Library::new()
        .with(texture.detail(&[7, 8]).bitslice(5))
        .with(material)
        .with(Ramp::new("fire").stops(&[[0.0; 3], [1.0, 0.5, 0.25]]))
}

fn only(material: Material) -> Vec<u8> {
    Library::new().with(material).write()
}

#[test]
fn every_field_of_a_library_is_read() {
    let expected = json!({
        "textures": { "name": "hull_tex", "map": "hull", "minify": 3, "magnify": 4, "alpha": 2,
                      "wrapU": 1, "wrapV": 2, "detail": [7, 8], "slice": 5, "damaged": false },
        "materials": { "name": "hull", "texture": "hull_tex", "ramp": "fire", "ambient": [0.125, 0.25, 0.5],
                       "diffuse": [1.0, 0.5, 0.0], "specular": [0.75, 0.75, 0.75, 16.0],
                       "emissive": [0.0, 0.0, 0.25], "opacity": [0.5, 0.5, 0.5], "damaged": false },
        "ramps": { "name": "fire", "stops": [[0.0, 0.0, 0.0], [1.0, 0.5, 0.25]] },
    });
    let read = json!(describe("A.BMF", &full_library().write()));
    assert_eq!(read["framing"], json!("packed"));
    assert_eq!(read["findings"], json!([]));
    for (kind, fields) in expected.as_object().unwrap() {
        for (field, value) in fields.as_object().unwrap() {
            assert_eq!(&read[kind][0][field], value, "{kind}.{field}");
        }
    }
}

#[test]
fn a_field_knows_the_bytes_that_hold_it() {
    let file = full_library().write();
    let read = describe("A.BMF", &file);
    let texture = &read.textures.unwrap()[0];
    let material = &read.materials.unwrap()[0];
    assert_eq!(texture.map.as_ref().unwrap().span.of(&file), b"hull\0");
    assert_eq!(texture.slice.unwrap().span.of(&file), [5]);
    assert_eq!(material.diffuse.as_ref().unwrap().span.of(&file)[4..8], 0.5f32.to_le_bytes());
}

#[test]
fn an_unknown_block_is_listed_and_left_unexplained_but_is_no_fault() {
    let material = Material::new("a").with(Block::bytes(0x77, *b"secret")).diffuse([0.5; 3]);
    let file = file(b"DIV-BIZ2", &[material.into()]);
    let read = describe("A.BMF", &file);
    assert_eq!(read.findings, []);
    assert_eq!(read.unknown_blocks.unwrap().iter().map(|block| block.tag).collect::<Vec<_>>(), [0x77]);
    assert!(read.materials.unwrap()[0].diffuse.is_some());
    let unexplained = structure("A.BMF", &file).unexplained;
    assert_eq!(unexplained.iter().map(|span| span.of(&file)).collect::<Vec<_>>(), [b"secret"]);
}

#[test]
fn packed_lengths_take_one_two_or_four_bytes() {
    for length in [255, 256, 65_535, 65_536] {
        let library =
            Library::new().with(Block::bytes(0x77, vec![0xEE; length])).with(Material::new("after"));
        let read = describe("A.BMF", &library.write());
        assert_eq!(read.findings, [], "{length}");
        assert_eq!(read.materials.unwrap()[0].name, "after", "{length}");
    }
}

#[test]
fn records_are_found_inside_an_unknown_container() {
    let file = Library::new().with(Block::new(0x99).with(Material::new("inner"))).write();
    assert_eq!(describe("A.BMF", &file).materials.unwrap()[0].name, "inner");
}

#[test]
fn a_string_may_end_with_its_block() {
    let material = Block::new(0x20).with(Block::bytes(0x2008, *b"bare"));
    assert_eq!(describe("A.BMF", &file(b"DIV-BIZ2", &[material])).materials.unwrap()[0].name, "bare");
}

#[test]
fn a_library_cut_anywhere_in_its_last_record_keeps_the_first_and_says_where_it_stops() {
    let records = [Material::new("kept").into(), Material::new("lost").texture("t").into()];
    let whole = file(b"DIV-BIZ2", &records);
    let start = file(b"DIV-BIZ2", &records[..1]).len();
    for length in start + 1..whole.len() {
        let read = describe("A.BMF", &whole[..length]);
        let materials = read.materials.unwrap();
        assert_eq!((&*materials[0].name, materials[0].damaged), ("kept", false));
        assert!(materials[1..].iter().all(|material| material.damaged && material.texture.is_none()));
        assert_eq!(read.findings[0].code, Code::Truncated, "{length}");
        assert_eq!(read.findings[0].offset, start, "{length}");
    }
}

#[test]
fn padding_after_the_blocks_is_only_a_warning() {
    let file = [only(Material::new("a")), vec![0x1A; 100]].concat();
    assert_eq!(codes("A.BMF", &file), [Code::TrailingBytes]);
}

#[test]
fn values_that_cannot_be_used_are_named_and_left_out() {
    let infinite = only(Material::new("a").diffuse([f32::INFINITY, 0.0, 0.0]));
    assert_eq!(codes("A.BMF", &infinite), [Code::BadValue]);
    assert_eq!(describe("A.BMF", &infinite).materials.unwrap()[0].diffuse, None);
    assert_eq!(
        codes("A.BMF", &only(Material::new("a").with(Block::text(0x21, "\x05t")))),
        [Code::NotDescribed]
    );

    let one_stop = Library::new().with(Ramp::new("r").stops(&[[1.0; 3]])).write();
    assert_eq!(codes("A.BMF", &one_stop), [Code::NotDescribed]);
    assert!(describe("A.BMF", &one_stop).ramps.unwrap()[0].stops.value.is_empty());
}

#[test]
fn a_model_lists_each_reference_once_whatever_its_case() {
    let read = describe("A.BGF", &bgf(&["mech:hull", "MECH:HULL", "mech:glass"]));
    assert_eq!(read.findings, []);
    assert_eq!(read.references.unwrap(), ["mech:hull", "mech:glass"]);
}

#[test]
fn other_text_with_a_colon_is_not_a_reference() {
    let model = bgf(&["12:30", "c:\\art", "a:b:c", ":b", "a:", "by: me", "a:b"]);
    assert_eq!(describe("A.BGF", &model).references.unwrap(), ["a:b"]);
}

#[test]
fn a_cut_model_keeps_the_references_before_the_cut() {
    let whole = bgf(&["mech:hull", "mech:glass"]);
    let cut = whole.windows(5).position(|window| window == b"glass").unwrap() + 2;
    let read = describe("A.BGF", &whole[..cut]);
    assert_eq!(read.references.unwrap(), ["mech:hull"]);
    assert_eq!(read.findings[0].code, Code::Truncated);
}

#[test]
fn a_vtx_is_rgb_from_the_top_row() {
    let texels: Vec<_> = (0..100).map(|at| [at, at + 100, 255 - at]).collect();
    let file = vtx(20, &texels);
    assert_eq!(codes("A.VTX", &file), []);
    assert_eq!(pixels("A.VTX", &file, Reading::Usual), Vec::from_iter(texels.iter().copied().map(opaque)));
    let trace = Archive::of([("A.VTX", file.clone())]).trace("A.VTX", 3, 2);
    assert_eq!(step(&trace, "File offset").span.unwrap().of(&file), texels[43]);
}

#[test]
fn the_size_of_a_vtx_may_be_nested() {
    let size = Block::new(0x60).with(Block::bytes(0x2062, [1, 0, 0, 0, 1, 0, 0, 0]));
    let file = file(b"DIV-VTX2", &[size.clone(), Block::bytes(0x63, [9, 8, 7])]);
    assert_eq!(pixels("A.VTX", &file, Reading::Usual), [[9, 8, 7, 255]]);
}

#[test]
fn a_cut_vtx_shows_the_pixels_that_it_has() {
    let whole = vtx(10, &[[200; 3]; 100]);
    let image = decode("A.VTX", &whole[..whole.len() - 150], Reading::Usual).unwrap();
    assert_eq!((image.pixels[0], image.pixels[99], image.complete), ([200, 200, 200, 255], [0; 4], false));
    assert_eq!(codes("A.VTX", &whole[..whole.len() - 150]), [Code::Truncated]);
}
