//! Names and cells that leave the program.

use texeltrace::{MissingMap, csv};
use texeltrace_fixtures::division::Bsl;

use crate::support::{Archive, dot};

fn exported(paths: &[&str]) -> Vec<String> {
    let mut archive = Archive::of(paths.iter().map(|path| (path, dot([1; 3]))));
    archive.linked().exports(texeltrace::ExportFormat::Png).into_iter().map(|export| export.path).collect()
}

fn cell(name: &str) -> String {
    let table = csv::missing_maps(&[MissingMap {
        substitute: None,
        suggestions: Vec::new(),
        name: name.to_owned(),
        materials: 2,
        models: 1,
        example: String::new(),
    }]);
    table.lines().nth(1).unwrap().strip_suffix(",2,1,\"\"").unwrap().to_owned()
}

#[test]
fn exports_keep_the_tree_and_give_each_slice_a_file() {
    let mut archive = Archive::of([("TEX/A.BSL", Bsl::new(1, 1).write()), ("NOTES.TXT", vec![b'x'])]);
    let paths: Vec<_> = archive
        .linked()
        .exports(texeltrace::ExportFormat::Png)
        .into_iter()
        .map(|export| export.path)
        .collect();
    let slices = ["0", "1", "2", "3", "4", "5", "rgb444", "rgba4444"];
    assert_eq!(paths, slices.map(|slice| format!("TEX/A.BSL.slice-{slice}.png")));
}

#[test]
fn no_export_overwrites_another_or_a_folder_even_where_case_is_ignored() {
    let mut paths = exported(&["a.tga", "A.TGA", "a.tga~2", "a?", "a*", "b", "b.png/c"]);
    paths.iter_mut().for_each(|path| *path = path.to_lowercase());
    assert!(!paths.contains(&"b.png".to_owned()));
    paths.sort();
    paths.dedup();
    assert_eq!(paths.len(), 7);
}

#[test]
fn no_export_leaves_its_folder_or_names_a_device() {
    for (path, expected) in [
        ("../../a.tga", "_/_/a.tga.png"),
        ("/etc/a.tga", "etc/a.tga.png"),
        ("C:\\..\\a.tga", "C__.._a.tga.png"),
        ("COM1.tga", "_COM1.tga.png"),
        ("a\u{1B}\u{202E}.tga", "a__.tga.png"),
    ] {
        assert_eq!(exported(&[path]), [expected]);
    }
}

#[test]
fn a_cell_stays_one_piece_of_text() {
    assert_eq!(cell("a,\"b\"\nc"), "\"a,\"\"b\"\" c\"");
    for formula in ["=1+1", "+1", "-1", "@A1"] {
        assert_eq!(cell(formula), format!("\"'{formula}\""));
    }
    assert_eq!(cell("\t=1"), "\" '=1\"");
    assert_eq!(cell("a;=1"), "\"a;'=1\"");
    assert_eq!(cell("a-1"), "\"a-1\"");
}
