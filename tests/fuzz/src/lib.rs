//! What the fuzz targets do with an input, and the inputs that they start from.

#[path = "../../../crate/core/tests/core/support/exercise.rs"]
mod exercise;

use std::sync::LazyLock;

use libfuzzer_sys::Corpus;
use texeltrace::{Cache, Catalog, Entry, Format, Inspector, Kind, Look, Standing, Workspace, bundle::Bundle};
use texeltrace_fixtures::{
    File,
    division::{framed_model, model_of_every_primitive},
    lightwave::Scene,
    raster::{amiga_pictures, framed_pictures},
    sample, specimens,
};

/// Each parser's target, and the extensions under which it reads an input.
const PARSERS: [(&str, &[&str]); 18] = [
    ("bsl", &["bsl"]),
    ("vtx", &["vtx"]),
    ("biz", &["bmf", "bgf"]),
    ("pcx", &["pcc"]),
    ("tga", &["tga"]),
    ("sgi", &["sgi"]),
    ("ilbm", &["iff"]),
    ("png", &["png"]),
    ("jpeg", &["jpg"]),
    ("bmp", &["bmp"]),
    ("gif", &["gif"]),
    ("tiff", &["tif"]),
    ("psd", &["psd"]),
    ("gim", &["gim"]),
    ("gat", &["gat"]),
    ("mod", &["mod"]),
    ("lightwave", &["lwo"]),
    ("scene", &["lws"]),
];

/// Parts the files of a catalog input, and ends each one's path. Unlike a length, it survives an insertion.
const SEPARATOR: &[u8] = b"\xF5\xF5";

/// What the specimens' references need, so that an input's chains reach pixels.
static COMPANIONS: LazyLock<Vec<File>> =
    LazyLock::new(|| named(&["SKIN.BSL", "GLASS.TGA", "ADPAL.PCC", "GAUGE.GAT"]));

/// An object under the name that the specimens of scenes load, with its image.
static SCENERY: LazyLock<Vec<File>> = LazyLock::new(|| {
    let mut files = named(&["images.lwo", "GLASS.TGA"]);
    files[0].0 = "ship.lwo".to_owned();
    files
});

/// Reads the input as one file, alone and then beside those that it may name.
pub fn parser(target: &str, input: &[u8]) -> Corpus {
    let (_, extensions) = PARSERS.iter().find(|(name, _)| *name == target).expect("the target is listed");
    for path in extensions.iter().map(|extension| format!("input.{extension}")) {
        if Format::by_extension(&path) != Some(Format::of(&path, input)) {
            return Corpus::Reject;
        }
        exercise::file(&path, input);
        let companions = match Format::of(&path, input).kind {
            Kind::Image => &[][..],
            Kind::Scene => &SCENERY,
            _ => &COMPANIONS,
        };
        exercise::archive(&[&[(path, input.to_vec())], companions].concat(), 1);
    }
    Corpus::Keep
}

/// Reads the input as paths and files in turn, and inspects them together.
pub fn catalog(input: &[u8]) {
    let mut pieces = Vec::new();
    let mut rest = input;
    while let Some(end) = rest.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        pieces.push(&rest[..end]);
        rest = &rest[end + SEPARATOR.len()..];
    }
    let file = |[path, bytes]: &[&[u8]; 2]| (String::from_utf8_lossy(path).into_owned(), bytes.to_vec());
    let files: Vec<File> = pieces.as_chunks().0.iter().map(file).collect();
    exercise::archive(&files, 4);
    exercise::report_of(&files);
}

/// Reads the input as the blocks of a Division model, each of which takes the length that it happens to have.
/// So mutations reach the proofs, where in a file's own bytes they would break its framing.
pub fn geometry(input: &[u8]) {
    let model = framed_model(input);
    exercise::file("input.bgf", &model);
    exercise::division_model(&model);
}

/// Unpacks the input. Whatever unpacks must pack to the same bytes.
pub fn bundle(input: &[u8]) {
    if let Ok(bundle) = Bundle::unpack(input) {
        assert_eq!(bundle.pack(), input);
    }
}

/// Reads the input as a workspace. Whatever is read must survive saving, and apply to an archive without loss.
pub fn workspace(input: &[u8]) {
    static FILES: LazyLock<Vec<File>> = LazyLock::new(sample);
    let Ok(workspace) = Workspace::read(input) else { return };
    assert_eq!(Workspace::read(workspace.to_json().as_bytes()).as_ref(), Ok(&workspace));

    let mut catalog = Catalog::new(&[]);
    for (path, bytes) in &*FILES {
        catalog.insert(Entry::read(path, bytes));
    }
    catalog.set_workspace(workspace.clone());
    catalog.merge_workspace(workspace.clone()).expect("nothing is added");
    assert_eq!(catalog.workspace(), &workspace);

    let linked = catalog.link();
    linked.report();
    exercise::report(linked, &FILES);
    assert!(linked.choices_among(&linked.assets()).marks.is_empty());
    let cache = Cache::default();
    let inspector = Inspector::new(linked, &*FILES, &cache);
    for address in linked.decisions().entries.iter().flat_map(|entry| &entry.address).take(4) {
        inspector.view(address, &Look::default()).expect("it is open");
        let _ = inspector.trace(address, &Look::default(), 0, 0);
    }
    catalog.forget_unmatched();
    assert!(catalog.link().decisions().entries.iter().all(|entry| entry.standing != Standing::Unmatched));
}

/// Each target's name with one input to start from.
pub fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let mut seeds = Vec::new();
    for (path, bytes) in specimens().into_iter().chain(framed_pictures()).chain(amiga_pictures()) {
        let reads = |extension: &&str| path.to_lowercase().ends_with(extension);
        let parsers = PARSERS.iter().filter(|(_, extensions)| extensions.iter().any(reads));
        seeds.extend(parsers.map(|(target, _)| (*target, bytes.clone())));
    }
    for files in [
        named(&["packed.bgf", "packed.bmf", "SKIN.BSL", "SKIN.TGA", "packed.vtx"]),
        named(&["TANK.MOD", "TANK.GIM", "GAUGE.GAT", "WIDE.GAT", "ADPAL.PCC"]),
        named(&["images.lwo", "old.lwo", "GLASS.TGA", "GLASS.TGA"]),
    ] {
        let pieces = files.iter().flat_map(|(path, bytes)| [path.as_bytes(), SEPARATOR, bytes, SEPARATOR]);
        seeds.push(("catalog", pieces.flatten().copied().collect()));
        let files = files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        seeds.push(("bundle", Bundle { view: "{}", files }.pack()));
    }
    seeds.extend((1..=5).map(|version| ("scene", Scene::specimen(version).write())));
    let morphing = Scene::new(3).object("ship.lwo").line("MorphTarget 2\nMorphAmount 0.5\nMTSEMorphing 0");
    seeds.push(("scene", morphing.line("LoadObject ship.lwo\nObjectDissolve 0.5").write()));
    seeds.push(("workspace", include_bytes!("../../browser/stored/v1-workspace.json").to_vec()));
    seeds.push(("geometry", model_of_every_primitive().unframed()));
    seeds
}

fn named(names: &[&str]) -> Vec<File> {
    let all = specimens();
    let find = |name: &&str| all.iter().find(|(path, _)| path.ends_with(name)).expect("it is a specimen");
    names.iter().map(find).cloned().collect()
}
