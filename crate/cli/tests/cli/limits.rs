//! Past a limit the refusal names it, and short of one the work stays in proportion to the input.

use std::fs::File;

use texeltrace::{limits, words::grouped};
use texeltrace_fixtures::{
    division::{Block, Bsl, Library, Material, Texture, bgf, file},
    lightwave::{Blok, Layer, Mesh, Object, Projection, Span, Surface, chunk, form, s0, sub_chunk, u2},
    raster::{PcxHeader, SgiHeader, Storage, TgaHeader, dot, pcx},
    zip::{self, Member},
};

use crate::{
    caps::{LITTLE, PLENTY},
    sandbox::{Run, Sandbox},
};

const PROBE: &str = "probe a.lwo --surface a --at=0,0,0";

fn check(megabytes: u32, path: &str, bytes: impl Into<Vec<u8>>) -> Run {
    Sandbox::with([(path, bytes.into())]).capped(megabytes, &format!("check {path}"))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn cube() -> Object {
    Object::new().layer(Layer::new(0, "").mesh("a", Mesh::cube(1.0)))
}

fn stacked(count: usize, layer: impl Fn(u32) -> Blok) -> Surface {
    (0..count as u32).map(layer).fold(Surface::new("a"), Surface::blok)
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let sandbox = Sandbox::with([("DOT.TGA", dot([1; 3]))]);
    File::create(sandbox.path("VAST.TGA")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    sandbox.capped(LITTLE, "check .").exits(1).says("2 files").refuses(limits::FILE_BYTES as usize, "bytes");
    sandbox.capped(LITTLE, "inspect VAST.TGA").exits(2).refuses(limits::FILE_BYTES as usize, "bytes");
}

#[test]
fn too_many_files_are_refused() {
    let members: Vec<_> =
        (0..=limits::FILES / 10).map(|number| Member::stored(number.to_string(), &[])).collect();
    let run = Sandbox::with([("a.zip", zip::write(&members))])
        .capped(PLENTY, &format!("check {}", "a.zip ".repeat(10)));
    run.exits(2).refuses(limits::FILES, "files");
}

#[test]
fn a_zip_bomb_is_refused_whether_it_admits_its_size_or_lies() {
    let bomb = Member::bomb("A.TGA", limits::FILE_BYTES as u32 + 1);
    check(LITTLE, "a.zip", zip::write(std::slice::from_ref(&bomb)))
        .exits(1)
        .refuses(limits::FILE_BYTES as usize, "bytes");
    check(LITTLE, "a.zip", zip::write(&[Member { size: 99, ..bomb }])).exits(1).says("[unreadable]");

    let claim =
        |number: u32| Member { size: limits::FILE_BYTES as u32, ..Member::bomb(&format!("{number}.TGA"), 9) };
    check(LITTLE, "a.zip", zip::write(&[claim(0)])).exits(1).says("[unreadable]");
    let many: Vec<_> = (0..=(limits::ZIP_BYTES / limits::FILE_BYTES) as u32).map(claim).collect();
    check(LITTLE, "a.zip", zip::write(&many)).exits(2).refuses((limits::ZIP_BYTES >> 30) as usize, "GiB");
}

#[test]
fn a_vast_path_is_not_repeated_in_a_finding_for_every_reference() {
    let names: Vec<_> = (0..9999).map(|number| format!("lost:m{number}")).collect();
    let model = bgf(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let sandbox = Sandbox::with([("a.zip", zip::of(&[("d/".repeat(30_000) + "A.BGF", model)]))]);
    sandbox.capped(LITTLE, "check a.zip --json").exits(1).refuses(limits::TEXT_BYTES, "bytes in its path");
}

#[test]
fn a_header_that_claims_too_many_pixels_is_refused() {
    let mut sliced = Bsl::new(1, 1).write();
    sliced[8..16].copy_from_slice(&[0, 0, 1, 0, 0, 0, 1, 0]); // 2^32 pixels, which is 0 in 32 bits
    for bytes in [
        file(b"DIV-VTX2", &[Block::bytes(0x2062, &sliced[8..16])]),
        sliced,
        PcxHeader::new(65_535, 65_535, 8, 1).write(&[]),
        TgaHeader::new(10, 65_535, 65_535, 32).write(&[]),
        SgiHeader::new(Storage::Rle, 65_535, 65_535, 4).write(&[]),
    ] {
        let run = Sandbox::with([("a", bytes)]).capped(LITTLE, "export a --out a.png");
        run.exits(2).refuses(limits::PIXELS, "pixels");
    }
}

#[test]
fn a_few_bytes_do_not_get_a_canvas_of_the_largest_size() {
    let sandbox = Sandbox::with([("a", TgaHeader::new(10, 8192, 8192, 32).write(&[0xFF; 500]))]);
    sandbox.capped(LITTLE, "export a --out a.png").exits(2).says("far too soon");
}

#[test]
fn shared_sgi_rows_are_checked_without_being_expanded() {
    let row = [127, 9].repeat(66);
    let starts: Vec<_> = (0..8192 * 4).map(|number| number % 2 * 2).collect();
    check(LITTLE, "a.sgi", SgiHeader::new(Storage::Rle, 8192, 8192, 4).write_rows(&starts, &row)).exits(0);
    let beyond = SgiHeader::new(Storage::Rle, 8193, 8192, 4).write_rows(&starts, &row);
    check(LITTLE, "a.sgi", beyond).exits(1).refuses(limits::PIXELS, "pixels");
}

#[test]
fn guesses_at_containers_stop_at_the_nesting_limit() {
    // Built from the outside in, since the fixtures' own writer would recurse too deep.
    let header = |inside: u32| [&0x77u16.to_le_bytes()[..], &(inside * 6).to_le_bytes()].concat();
    let model = [b"DIV-BIZ2".to_vec(), (0..100_000).rev().flat_map(header).collect()].concat();
    let named = Block::text(0x77, "a:b").write();
    check(LITTLE, "a.bgf", [model, named].concat()).exits(1).refuses(limits::NESTING, "deep");
}

#[test]
fn nested_forms_stop_at_the_nesting_limit() {
    let nested = (0..2000).fold(Vec::new(), |inside, _| form(b"NODS", &inside));
    let run = Sandbox::with([("a.lwo", form(b"LWO3", &nested))]).capped(LITTLE, "inspect a.lwo --fields");
    assert!(run.exits(0).out.lines().count() <= 4 * limits::NESTING);
}

#[test]
fn too_many_blocks_chunks_or_lines_are_refused() {
    let count = limits::BLOCKS + 1;
    let blocks = [Block::text(0x77, "a:b").write(), Block::new(0x77).write().repeat(count)];
    check(PLENTY, "a.gat", "\n".repeat(count)).refuses(limits::BLOCKS, "lines");
    for (path, bytes) in [
        ("a.bgf", [b"DIV-BIZ2".to_vec(), blocks.concat()].concat()),
        ("a.lwo", form(b"LWO2", &chunk(b"JUNK", &[]).repeat(count))),
        ("a.mod", format!("a={}\n", "a.sld ".repeat(16)).repeat(count / 16 + 1).into()),
        ("a.gim", format!("[vertices]\na=0,0,0\n[level0]\nlinelist=g {}", "a z ".repeat(count)).into()),
    ] {
        Sandbox::with([(path, bytes)])
            .capped(PLENTY, &format!("inspect {path}"))
            .refuses(limits::BLOCKS, "blocks");
    }
}

#[test]
fn too_many_corners_or_line_ends_are_refused() {
    let polygons = chunk(b"POLS", &[b"FACE".to_vec(), vec![0; 2 * limits::VERTICES + 2]].concat());
    check(PLENTY, "a.lwo", form(b"LWO2", &polygons))
        .exits(1)
        .refuses(limits::VERTICES, "polygons or corners");
    let gauge = format!("[level0]\nlinelist={}", "a ".repeat(limits::VERTICES + 1));
    check(LITTLE, "a.gim", gauge).exits(1).refuses(limits::VERTICES, "line ends");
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

#[test]
fn a_long_name_is_refused_and_so_is_not_copied_to_every_line() {
    let name = "n".repeat(60_000);
    check(LITTLE, "a.mod", format!("[{name}]\n{}", "a=\n".repeat(200_000))).exits(1);
    let sandbox = Sandbox::with([("a.lwo", cube().still(1, &name).write())]);
    let clips = sandbox.capped(LITTLE, "inspect a.lwo --json").exits(0).json()["clips"].take();
    assert!(clips[0].as_str().unwrap().ends_with("n…"));
}

#[test]
fn a_palette_is_found_once_however_many_groups_it_colours() {
    let groups = 50_000;
    let gauge = "[vertices]\na=0,0,0\n[level0]\n".to_owned()
        + &lines(groups, |number| format!("linelist=g{number} a"));
    let table = "[groups]\n".to_owned() + &lines(groups, |number| format!("g{number}=1"));
    let indices: Vec<_> = (0..4 << 20).map(|at| (at % 251) as u8).collect();
    let sandbox = Sandbox::with([
        ("A.GIM", gauge.into()),
        ("A.GAT", table.into()),
        ("ADPAL.PCC", pcx(2048, &indices, &[])),
    ]);
    sandbox.capped(PLENTY, "export A.GIM A.GAT ADPAL.PCC --out a.svg").exits(0);
}

#[test]
fn a_files_own_findings_are_listed_up_to_a_limit_and_then_counted() {
    let sandbox = Sandbox::with([("a.gat", format!("[groups]\n{}", "?\n".repeat(5000)).into())]);
    let rest = format!("{} more findings", grouped(5000 - limits::FINDINGS_PER_CODE));
    let findings = sandbox.capped(LITTLE, "check a.gat --json").says(&rest).json()["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), limits::FINDINGS_PER_CODE + 1);
}

#[test]
fn the_tree_of_fields_stops_at_its_limit() {
    let sandbox = Sandbox::with([("a.gat", "\n".repeat(2 * limits::FIELDS).into())]);
    let run = sandbox.capped(LITTLE, "inspect a.gat --fields").exits(0);
    assert!(run.out.lines().count() < limits::FIELDS + 9);
    run.refuses(limits::FIELDS, "fields");
}

#[test]
fn a_million_findings_fold_into_one_row() {
    let references: Vec<_> =
        (0..250_000).map(|number| Block::text(0x77, &format!("lost:m{number}"))).collect();
    let model = file(b"DIV-BIZ2", &references);
    let sandbox = Sandbox::with(["A.BGF", "B.BGF", "C.BGF", "D.BGF"].map(|path| (path, model.clone())));
    let run =
        sandbox.capped(PLENTY, "check .").exits(1).says("lost.bmf [missing-library], 1,000,000 in 4 files");
    assert!(run.out.lines().count() < 20);
}

#[test]
fn thousands_of_files_of_one_name_each_still_find_the_nearest() {
    let library = Library::new().with(Material::new("m"));
    let pair = |number: usize| {
        [(format!("{number}/L.BMF"), library.write()), (format!("{number}/A.BGF"), bgf(&["l:m"]))]
    };
    let files: Vec<_> = (0..4096).flat_map(pair).collect();
    assert!(!check(PLENTY, "a.zip", zip::of(&files)).exits(0).out.contains("unused-material"));
}

#[test]
fn copies_of_a_library_and_its_maps_are_not_ranked_again_for_every_reference() {
    const MAPS: usize = 20;
    let mut library = Library::new();
    for number in 0..1500 {
        let name = format!("t{number}");
        let map = format!("w{}", number % MAPS);
        library = library.with(Texture::new(&name).map(&map)).with(Material::new(&name).texture(&name));
    }
    let mut files = Vec::new();
    for copy in 0..256 {
        files.push((format!("{copy}/MAT/L.BMF"), library.write()));
        files.extend((0..MAPS).map(|map| (format!("{copy}/TEX/W{map}.TGA"), dot([1; 3]))));
    }
    check(PLENTY, "a.zip", zip::of(&files)).exits(0).says("1,500 of 1,500 materials resolve");
}

#[test]
fn records_are_bounded_across_files_whatever_the_threads_do() {
    let materials = (0..150_000).map(|number| Material::new(&format!("m{number}")).texture("t"));
    let vast = materials.fold(Library::new(), Library::with).write();
    let small = Library::new().with(Texture::new("t").map("dot")).with(Material::new("m").texture("t"));
    let sandbox = Sandbox::with([
        ("in/0.BMF", vast),
        ("later/SMALL.BMF", small.write()),
        ("later/DOT.TGA", dot([1; 3])),
    ]);
    let mut paths = String::new();
    for number in 1..=100 {
        let path = format!("in/{number}.BMF");
        std::fs::hard_link(sandbox.path("in/0.BMF"), sandbox.path(&path)).unwrap();
        paths += &format!("{path} ");
    }
    let run = sandbox.capped(2 * PLENTY, &format!("check {paths} later")).exits(1);
    let run = run.says("1 of 900,001 materials resolves").says("94 of 102 files could not be read");
    run.says(" 7.BMF, byte 0").refuses(limits::RECORDS, "records");
}

#[test]
fn tiny_deflated_members_take_little_memory() {
    let member = |number| {
        Member::deflated(format!("maps/{}/a_long_name_for_map_{number}.tga", number % 50), &dot([1; 3]))
    };
    let members: Vec<_> = (0..20_000).map(member).collect();
    check(LITTLE, "a.zip", zip::write(&members)).exits(0).says("20,000 files opened");
}

#[test]
fn a_deflated_member_that_is_changed_or_cut_is_damaged() {
    let sound = || Member::deflated("a.tga", &dot([1; 3]));
    let changed = Member { crc: 0, ..sound() };
    let cut = Member { data: sound().data[..20].to_vec(), ..sound() };
    check(LITTLE, "a.zip", zip::write(&[changed])).says("does not match its checksum");
    check(LITTLE, "a.zip", zip::write(&[cut])).says("not of the size that the zip states");
}
