//! What the fuzz targets do with an input.

#[path = "../../../crate/core/tests/core/support/exercise/mod.rs"]
mod exercise;
mod input;
mod pictures;
mod seeds;
mod zips;

use std::sync::LazyLock;

use libfuzzer_sys::Corpus;
use texeltrace::{
    Both, Cache, Catalog, Compared, Diff, Endings, Entry, Format, Inspector, Inventory, Kind, Likeness, Look,
    Pairing, Standing, Workspace, bundle::Bundle, compare,
};
use texeltrace_fixtures::{File, division::framed_model, sample, scenery};

use crate::{
    input::{PARSERS, files_in},
    seeds::named,
};

pub use crate::{pictures::picture, seeds::seeds, zips::zip};

/// What the specimens' references need, so that an input's chains reach pixels.
static COMPANIONS: LazyLock<Vec<File>> =
    LazyLock::new(|| named(&["SKIN.BSL", "GLASS.TGA", "ADPAL.PCC", "GAUGE.GAT"]));

static SCENERY: LazyLock<Vec<File>> = LazyLock::new(scenery);

/// Reads the input as one file, alone and then beside those that it may name.
pub fn parser(target: &str, input: &[u8]) -> Corpus {
    let (_, extensions) = PARSERS.iter().find(|(name, _)| *name == target).expect("the target is listed");
    for path in extensions.iter().map(|extension| format!("input.{extension}")) {
        if Format::by_extension(&path) != Some(Format::of(&path, input)) {
            return Corpus::Reject;
        }
        exercise::file(&path, input);
        exercise::palette(&path, input);
        let companions = match Format::of(&path, input).kind {
            Kind::Image => &[][..],
            Kind::Scene => &SCENERY,
            _ => &COMPANIONS,
        };
        exercise::archive(&[&[(path, input.to_vec())], companions].concat(), 1);
    }
    Corpus::Keep
}

/// Reads the input as several files, and inspects them together.
pub fn catalog(input: &[u8]) {
    let files = files_in(input);
    exercise::archive(&files, 4);
    exercise::report_of(&files);
}

/// Reads the input as a model and the files that it draws on, and exports it. This is several times as fast
/// as asking every question, so it gets further into baking and drawing.
pub fn export(input: &[u8]) {
    exercise::exports(&files_in(input));
}

/// Reads the input as the files of an old archive and a new one, by turns. Every file must be accounted for.
pub fn diff(input: &[u8]) {
    let files = files_in(input);
    let archive = |first: usize| Vec::from_iter(files.iter().skip(first).step_by(2).cloned());
    let (mut old_catalog, old) = exercise::open::catalogued(&archive(0));
    let (mut new_catalog, new) = exercise::open::catalogued(&archive(1));
    let catalogs = Both { old: old_catalog.link(), new: new_catalog.link() };
    exercise::outputs::tables(catalogs.new);

    let pairing = Pairing::of(catalogs.map(Inventory::of));
    let roots = pairing.roots();
    let mut likenesses = Vec::new();
    for &pair in pairing.pairs() {
        let paths = pairing.paths_of(pair);
        let left = file_at(&old, &format!("{}{}", roots.old, paths.old));
        let right = file_at(&new, &format!("{}{}", roots.new, paths.new));
        let is_same = left.bytes == right.bytes;
        assert_eq!(compare(left, right, &|_| None).changes.is_empty(), is_same);
        likenesses.push(if is_same { Likeness::Same } else { Likeness::Changed });
    }

    let mut endings =
        || Both { old: Endings::of(catalogs.old, roots.old), new: Endings::of(catalogs.new, roots.new) };
    let diff = Diff::of(&pairing, &likenesses, &mut endings);
    let paired = diff.same + diff.changed.len();
    if diff.unreadable.is_empty() {
        assert_eq!(paired + diff.removed.len(), catalogs.old.overview().files);
        assert_eq!(paired + diff.added.len(), catalogs.new.overview().files);
    }
}

fn file_at<'a>(files: &'a [File], wanted: &str) -> Compared<'a> {
    let (path, bytes) = files.iter().find(|(path, _)| path == wanted).expect("a paired file is open");
    Compared { path, bytes }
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
    exercise::report(linked, &FILES);
    exercise::outputs::tables(linked);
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
