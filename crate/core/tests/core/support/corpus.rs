//! Real files made by other people, kept outside the repository with their expected values.
//! Without them the tests that need them are skipped, except in CI.

use std::{env, fs, io::Write, path::Path};

use serde_json::{Map, Value};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus");

pub struct Case {
    pub path: String,
    pub bytes: Vec<u8>,
    pub expected: Value,
}

/// The folder of the corpora, if it is there.
pub fn root() -> Option<&'static Path> {
    let root = Path::new(ROOT);
    if !root.is_dir() {
        assert!(env::var_os("CI").is_none(), "CI needs the corpora at {ROOT}");
        // Written directly, since the harness hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: no corpora at {ROOT}");
        return None;
    }
    Some(root)
}

pub fn images() -> Option<Vec<Case>> {
    read("raster", 206)
}

pub fn amiga_images() -> Option<Vec<Case>> {
    read("ilbm", 11)
}

pub fn objects() -> Option<Vec<Case>> {
    read("lightwave", 240)
}

pub fn scenes() -> Option<Vec<Case>> {
    read("scenes", 73)
}

fn read(name: &str, count: usize) -> Option<Vec<Case>> {
    let folder = root()?.join(name);
    let index = fs::read(folder.join("expected.json")).unwrap();
    let index: Map<String, Value> = serde_json::from_slice(&index).unwrap();
    assert_eq!(index.len(), count, "the files of the corpus {name}");

    let mut cases = Vec::new();
    for (path, expected) in index {
        let bytes = fs::read(folder.join(&path)).unwrap();
        cases.push(Case { path, bytes, expected });
    }
    Some(cases)
}
