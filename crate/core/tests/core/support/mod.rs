//! Opening files from memory, and the few questions that many tests ask.

pub mod corpus;
pub mod counting;
pub mod division;
pub mod exercise;
pub mod gltf;
pub mod lightwave;
pub mod raster;
pub mod staged;

use std::rc::Rc;

use proptest::test_runner::{Config, RngSeed};
use texeltrace::{
    Address, Cache, Catalog, Code, Entry, Fact, Finding, Inspector, Link, Linked, Look, Query, Reading, Rgba,
    Row, Shaping, Status, View, model::Model,
};
pub use texeltrace_fixtures::raster::{cut_dot, dot};
use texeltrace_fixtures::{
    File,
    division::{Library, Material, Texture},
};

/// A catalog with its files' bytes.
#[derive(Default)]
pub struct Archive {
    pub catalog: Catalog,
    files: Vec<File>,
    cache: Cache,
}

impl Archive {
    pub fn of<Path: AsRef<str>>(files: impl IntoIterator<Item = (Path, Vec<u8>)>) -> Self {
        let mut archive = Self::default();
        for (path, bytes) in files {
            archive.add(path.as_ref(), bytes);
        }
        archive
    }

    /// Returns the path that the file is given.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> String {
        let path = self.catalog.insert(Entry::read(path, &bytes)).to_owned();
        self.files.insert(0, (path.clone(), bytes));
        path
    }

    pub fn linked(&mut self) -> Linked<'_> {
        self.catalog.link()
    }

    pub fn inspector(&mut self) -> Inspector<'_> {
        Inspector::new(self.catalog.link(), &self.files, &self.cache)
    }

    pub fn view(&mut self, address: &str) -> View {
        self.inspector().view(&at(address), &Look::default()).unwrap()
    }

    pub fn model(&mut self, address: &str) -> Rc<Model> {
        self.inspector().model(&at(address), &Look::default()).unwrap()
    }

    pub fn verdict(&mut self) -> String {
        self.linked().overview().verdict.to_string()
    }

    pub fn picture(&mut self, address: &str) -> Vec<Rgba> {
        self.inspector().picture(&at(address), &Look::default()).unwrap().pixels.clone()
    }

    pub fn trace(&mut self, address: &str, x: usize, y: usize) -> Vec<Fact> {
        self.inspector().trace(&at(address), &Look::default(), x, y).unwrap()
    }

    /// The links of the first chain that starts at `address`.
    pub fn chain(&mut self, address: &str) -> Vec<Link> {
        self.inspector().chains(&at(address)).unwrap().remove(0).links
    }

    pub fn link(&mut self, address: &str, role: &str) -> Link {
        let links = self.chain(address);
        links
            .iter()
            .find(|link| link.role.name() == role)
            .unwrap_or_else(|| panic!("no {role}: {links:#?}"))
            .clone()
    }

    /// How the chain of `library:material` ends, and at which image.
    pub fn ending(&mut self, reference: &str) -> (Status, Option<String>) {
        let chain = self.linked().report().chains.into_iter().find(|chain| chain.reference == reference);
        chain.map(|chain| (chain.status, chain.image)).expect("the report has that chain")
    }

    pub fn findings(&mut self, code: Code) -> Vec<Finding> {
        self.linked().findings().into_iter().filter(|finding| finding.code == code).collect()
    }

    pub fn rows(&mut self, query: Query) -> Vec<Row> {
        let linked = self.linked();
        linked.rows(&linked.list(&query), 0, usize::MAX)
    }

    pub fn names(&mut self, query: Query) -> Vec<String> {
        self.rows(query).into_iter().map(|row| row.name).collect()
    }
}

/// The same cases in every run, and no file of failures left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() }
}

pub fn catalog_of(files: &[File], host_formats: &'static [&'static str]) -> Catalog {
    let mut catalog = Catalog::new(host_formats);
    for (path, bytes) in files {
        catalog.insert(Entry::read(path, bytes));
    }
    catalog
}

pub fn at_frame(frame: i32) -> Look {
    Look { shaping: Shaping { frame: Some(frame), ..Shaping::default() }, ..Look::default() }
}

/// `PATH`, or `PATH#kind:name`.
pub fn at(address: &str) -> Address {
    let (path, part) = address.split_once('#').unwrap_or((address, ""));
    Address::new(path, part)
}

pub fn codes(path: &str, file: &[u8]) -> Vec<Code> {
    texeltrace::describe(path, file).findings.iter().map(|finding| finding.code).collect()
}

pub fn pixels(path: &str, file: &[u8], reading: Reading) -> Vec<Rgba> {
    texeltrace::decode(path, file, reading).unwrap().pixels
}

#[track_caller]
pub fn step<'a>(trace: &'a [Fact], label: &str) -> &'a Fact {
    trace.iter().find(|fact| fact.label == label).unwrap_or_else(|| panic!("no {label}: {trace:#?}"))
}

pub const CLEAR: Rgba = [0; 4];

pub const fn grey(level: u8) -> Rgba {
    [level, level, level, 255]
}

pub const fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}

/// A library with a material and a texture for each map, named `MAP_mtl` and `MAP_tex`.
pub fn library_of(maps: &[&str]) -> Vec<u8> {
    let add = |library: Library, map: &&str| {
        let texture = format!("{map}_tex");
        library
            .with(Texture::new(&texture).map(map))
            .with(Material::new(&format!("{map}_mtl")).texture(&texture))
    };
    maps.iter().fold(Library::new(), add).write()
}

#[track_caller]
pub fn assert_near(actual: &[f32], expected: &[f32]) {
    let is_near =
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(is_near, "{actual:?} is not {expected:?}");
}
