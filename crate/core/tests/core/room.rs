//! The limit on what all the open files hold together.

use texeltrace::{Catalog, Code, Entry, limits};
use texeltrace_fixtures::division::{Library, Material};

/// With a path this long, each record counts four times.
fn path(name: &str) -> String {
    format!("{}/{name}", "f".repeat(3 * limits::RECORD_BYTES))
}

fn library(materials: usize) -> Vec<u8> {
    let materials = (0..materials).map(|number| Material::new(&format!("m{number}")));
    materials.fold(Library::new(), Library::with).write()
}

fn refused(catalog: &mut Catalog) -> Vec<String> {
    let findings = catalog.link().findings().into_iter();
    findings.filter(|finding| finding.code == Code::Limit).map(|finding| finding.file).collect()
}

#[test]
fn a_file_that_does_not_fit_is_refused_until_another_is_removed() {
    let over_half = library(limits::RECORDS / 7);
    let mut catalog = Catalog::new(&[]);
    catalog.insert(Entry::read(path("A.BMF"), &over_half));
    catalog.insert(Entry::read(path("B.BMF"), &over_half));
    catalog.insert(Entry::read(path("SMALL.BMF"), &library(10)));
    assert_eq!(refused(&mut catalog), [path("B.BMF")]);

    let read = |catalog: &Catalog| catalog.read(path("C.BMF"), &over_half, over_half.len() as u64);
    assert_eq!(read(&catalog).records(), 0);
    catalog.remove(&path("A.BMF"));
    catalog.insert(read(&catalog));
    assert_eq!(refused(&mut catalog), [path("B.BMF")]);
}
