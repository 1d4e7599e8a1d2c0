//! Past a limit the refusal names it, and short of one the work stays in proportion to the input.

use std::fs::File;

use texeltrace::{limits, words::grouped};
use texeltrace_fixtures::{
    division::{Block, Library, Material, Texture, bgf, file},
    lightwave::{chunk, form},
    raster::{dot, pcx},
    zip,
};

use crate::{
    caps::{LITTLE, PLENTY, check},
    sandbox::{Sandbox, crate_of},
};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let sandbox = Sandbox::with([("DOT.TGA", dot([1; 3]))]);
    File::create(sandbox.path("VAST.TGA")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    sandbox.capped(LITTLE, "check .").exits(1).says("2 files").refuses(limits::FILE_BYTES as usize, "bytes");
    sandbox.capped(LITTLE, "inspect VAST.TGA").exits(2).refuses(limits::FILE_BYTES as usize, "bytes");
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
fn a_long_name_is_refused_and_so_is_not_copied_to_every_line() {
    let name = "n".repeat(60_000);
    check(LITTLE, "a.mod", format!("[{name}]\n{}", "a=\n".repeat(200_000))).exits(1);
    let sandbox = Sandbox::with([("a.lwo", crate_of(&name))]);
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
