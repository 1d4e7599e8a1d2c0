//! What is written for others: the report, tables and glTF.

use texeltrace::{Address, Cache, Inspector, Linked, Look, csv, html, inert, words};
use texeltrace_fixtures::File;

use super::{
    invariants::assert_filled,
    open::{Memory, catalogued},
    written::{assert_safe_csv, assert_sound_glb},
};

/// Longer scenes are not written as glTF: they take long, and run the same code.
const MOST_FRAMES: u32 = 1000;

/// The report to send of some files, checked to hold nothing but its own markup and to agree with the overview.
pub fn report(catalog: Linked, files: &Vec<File>) -> String {
    const ELEMENTS: &str = "!doctype !-- html head meta link title style body main footer h1 h2 h3 p a b bdi code \
        ul li dl dt dd div span article blockquote figure figcaption img";
    let page = html::report(catalog, &Memory(files));
    assert!(!page.contains(|c| c != '\n' && inert::is_unprintable(c)));
    for tag in page.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap_or_default();
        assert!(ELEMENTS.split(' ').any(|element| element == name), "<{tag:.80}");
    }
    assert_eq!(page.matches("<article>").count(), page.matches("</article>").count());

    let overview = catalog.overview();
    for (sort, count) in [("maps", overview.missing_maps.len()), ("objects", overview.missing_objects.len())]
    {
        let link = format!(">Missing {sort}: <b>{}</b></a>", words::grouped(count));
        assert_eq!(page.contains(&link), count > 0);
    }
    page
}

/// Catalogues the files, and writes their report.
pub fn report_of(files: &[File]) -> String {
    let (mut catalog, files) = catalogued(files);
    report(catalog.link(), &files)
}

/// Writes each of a catalog's tables.
pub fn tables(catalog: Linked) {
    let report = catalog.report();
    let decisions = catalog.decisions().entries;
    assert_safe_csv(&csv::findings(&report.findings), report.findings.len());
    assert_safe_csv(&csv::missing_maps(&report.missing_maps), report.missing_maps.len());
    assert_safe_csv(&csv::missing_objects(&report.missing_objects), report.missing_objects.len());
    assert_safe_csv(&csv::decisions(&decisions), decisions.len());
}

/// Draws the first of the files and writes it as glTF, if it is a model. Returns whether it was written.
pub fn exports(files: &[File]) -> bool {
    let (mut catalog, files) = catalogued(files);
    let Some((path, _)) = files.first() else { return false };
    let cache = Cache::default();
    let store = Memory(&files);
    export_model(Inspector::new(catalog.link(), &store, &cache), &Address::new(path, ""))
}

pub fn export_model(inspector: Inspector, address: &Address) -> bool {
    // An odd side, which cuts the last quads in half.
    let look = &Look { size: Some(17), back_faces: true, ..Look::default() };
    if let Ok(thumbnail) = inspector.thumbnail(address, look, 8) {
        assert_filled(&thumbnail);
    }
    let Ok(model) = inspector.model(address, look) else { return false };
    if let Ok(picture) = inspector.picture(address, look) {
        assert_filled(&picture);
    }
    inspector.export_notes(address, look);
    let frames = model.scene.as_ref().map_or(0, |scene| scene.frames.last.abs_diff(scene.frames.first));
    if frames > MOST_FRAMES {
        return false;
    }
    let Ok(glb) = inspector.glb(address, look) else { return false };
    assert_sound_glb(&glb.bytes);
    true
}
