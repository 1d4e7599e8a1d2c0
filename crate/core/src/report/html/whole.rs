//! The report from top to bottom.

use super::{
    findings,
    notes::{self, Notes},
    page::{Page, is_private},
    wanted,
};
use crate::{
    base::words::counted,
    catalog::{
        Linked, Overview,
        wants::{self, Want},
    },
    inspect::Store,
    prelude::*,
};

const SIGNATURE: &str = "<!doctype html>\n<!-- A Texeltrace report -->\n";

/// The policy holds the page to its promise: no script, and no request.
const HEAD: &str = "<html lang=\"en\"><head><meta charset=\"utf-8\">\
    <meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
    <link rel=\"icon\" href=\"data:,\">";

const HOW_TO_HELP: &str = "\n<h2>If you have the original disks</h2><ul>\
    <li>Search them for the names below, in every folder and inside archives. Letter case does not matter.</li>\
    <li>An old disk may have cut a long name to eight letters, as in <code>LONGNA~1.TGA</code>.</li>\
    <li>Send what you find as it is, without converting or renaming it. Any one file helps, \
    and in each list the first help most.</li></ul>\
    <p class=\"quiet\">The pictures show things as they are now. Pink stripes mark surfaces that lack something.</p>";

/// One HTML page of what to look for and why, with thumbnails and the workspace's notes.
///
/// It has no script and makes no request. A thumbnail that `store` cannot supply or encode is left out, and counted.
pub fn report(catalog: Linked, store: &dyn Store) -> String {
    let graph = catalog.graph;
    let overview = catalog.overview();
    let notes = Notes::among(graph, catalog.decisions().entries);
    let mut wants = wants::ranked(graph);
    let all_wants = wants.len();
    wants.retain(|want| !want.edges.is_empty() || want.file.is_none_or(|file| !is_private(graph, file)));
    let sorts: Vec<&[Want]> = wants.chunk_by(|a, b| a.trouble == b.trouble).collect();

    let mut page = Page::new(catalog, store);
    write_top(&mut page, &overview, wants.len());
    write_contents(&mut page, &notes, &sorts);
    notes::write_questions(&mut page, &notes.questions);
    if !wants.is_empty() {
        page.html.markup(HOW_TO_HELP);
    }
    for alike in sorts {
        wanted::write(&mut page, alike);
    }
    notes::write_others(&mut page, &notes.others);
    findings::write(&mut page, &overview.causes);

    page.omit(all_wants - wants.len(), "Unreadable files that are hidden, or are no part of the artwork");
    page.omit(notes.idle, "Notes and choices that do not apply to these files");
    page.omit(
        page.pictures.left_out,
        "Pictures that could not be drawn, or would make the page large or slow",
    );
    write_end(&mut page);
    page.html.into_string()
}

/// Whether a file that starts with these bytes was written by [`report`].
pub fn is_report(head: &[u8]) -> bool {
    head.starts_with(SIGNATURE.as_bytes())
}

fn write_top(page: &mut Page, overview: &Overview, wanted: usize) {
    let title = match wanted {
        0 => "No file to look for".to_owned(),
        _ => format!("{} to look for", counted(wanted, "file")),
    };
    let html = &mut page.html;
    html.markup(SIGNATURE);
    html.markup(HEAD);
    html.fill("<title>{}</title>\n<style>", &[&title]);
    html.markup(include_str!("style.css"));
    html.fill("</style></head><body><main>\n<h1>{}</h1>", &[&title]);
    html.fill(
        "<p>3D artwork is kept in many files that name one another. This is a check of {}, \
        for names that lead nowhere and for damage. A material is the look of a surface, \
        and it resolves if all that it names is here.</p><p class=\"verdict\">{}</p>",
        &[&counted(overview.files, "file"), &overview.verdict.to_string()],
    );
}

fn write_contents(page: &mut Page, notes: &Notes, sorts: &[&[Want]]) {
    page.html.markup("<ul class=\"contents\">");
    page.link_to(&notes::QUESTIONS, notes.questions.len());
    for alike in sorts {
        page.link_to(wanted::section(alike[0].trouble), alike.len());
    }
    page.link_to(&notes::OTHERS, notes.others.len());
    page.html.markup("</ul>");
}

fn write_end(page: &mut Page) {
    let html = &mut page.html;
    if !page.omissions.is_empty() {
        html.markup("\n<h2 id=\"omissions\">Left out of this page</h2><ul>");
        for omission in &page.omissions {
            html.fill("<li>{}</li>", &[omission]);
        }
        html.markup("</ul><p class=\"quiet\">The sender can export every list whole.</p>");
    }
    html.fill(
        "</main>\n<footer class=\"quiet\">Made with Texeltrace {}, which reads files and never changes them. \
        This page holds none of the files, runs no script and fetches nothing.</footer></body></html>\n",
        &[env!("CARGO_PKG_VERSION")],
    );
}
