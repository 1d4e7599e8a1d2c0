//! Reports as CSV whose cells stay text in a spreadsheet.

use crate::{
    base::{Finding, Remark, path::is_bidi_control},
    catalog::{Address, Decision, MissingMap, MissingObject},
    prelude::*,
};

/// The list to send to whoever has the rest of the files. It has a column `substitute` if any map has one.
pub fn missing_maps(maps: &[MissingMap]) -> String {
    let has_substitutes = maps.iter().any(|map| map.substitute.is_some());
    let mut table = Table::new("name,materials,models,example", "substitute", has_substitutes);
    for map in maps {
        let cells = format!("{},{},{},{}", cell(&map.name), map.materials, map.models, cell(&map.example));
        table.add(&cells, &address_cell(map.substitute.as_ref()));
    }
    table.text
}

/// The same list, of the objects that scenes name.
pub fn missing_objects(objects: &[MissingObject]) -> String {
    let has_substitutes = objects.iter().any(|object| object.substitute.is_some());
    let mut table = Table::new("name,scenes,example", "substitute", has_substitutes);
    for object in objects {
        let cells = format!("{},{},{}", cell(&object.name), object.scenes, cell(&object.example));
        table.add(&cells, &address_cell(object.substitute.as_ref()));
    }
    table.text
}

/// One row for each finding. It has the columns `mark` and `note` if any finding is marked.
pub fn findings(findings: &[Finding]) -> String {
    let has_marks = findings.iter().any(|finding| finding.remark.is_some());
    let mut table = Table::new("severity,code,file,offset,line,message", "mark,note", has_marks);
    for finding in findings {
        table.add(&finding_cells(finding), &remark_cells(finding.remark.as_deref()));
    }
    table.text
}

/// One row for each of the user's marks and choices.
pub fn decisions(decisions: &[Decision]) -> String {
    let mut table = Table::new("kind,standing,subject", "mark,note", true);
    for Decision { kind, standing, text, remark, .. } in decisions {
        table.add(&format!("{kind},{standing},{}", cell(text)), &remark_cells(remark.as_ref()));
    }
    table.text
}

/// Its last columns are the user's own, and are there only if they have something to say.
struct Table {
    text: String,
    has_users_columns: bool,
}

impl Table {
    fn new(columns: &str, users_columns: &str, has_users_columns: bool) -> Self {
        let mut table = Self { text: String::new(), has_users_columns };
        table.add(columns, users_columns);
        table
    }

    fn add(&mut self, cells: &str, users_cells: &str) {
        self.text += cells;
        if self.has_users_columns {
            self.text.push(',');
            self.text += users_cells;
        }
        self.text += "\r\n";
    }
}

fn finding_cells(finding: &Finding) -> String {
    let Finding { severity, code, offset, .. } = finding;
    let file = cell(&finding.file);
    let line = finding.line.map(|line| line.to_string()).unwrap_or_default();
    let message = cell(&finding.message);
    format!("{severity},{code},{file},{offset},{line},{message}")
}

fn address_cell(address: Option<&Address>) -> String {
    address.map(|address| cell(&address.in_words())).unwrap_or_default()
}

fn remark_cells(remark: Option<&Remark>) -> String {
    remark.map_or(",".to_owned(), |Remark { mark, note }| format!("{mark},{}", cell(note)))
}

/// Quoted, with an apostrophe before anything that a spreadsheet would run as a formula.
fn cell(text: &str) -> String {
    let mut cell = String::from('"');
    // Where the list separator is a semicolon, a formula can also start after one.
    let mut may_start_formula = true;
    for c in text.chars().map(printable) {
        if may_start_formula && matches!(c, '=' | '+' | '-' | '@') {
            cell.push('\'');
        }
        if c == '"' {
            cell.push('"');
        }
        cell.push(c);
        may_start_formula = c == ';' || (may_start_formula && matches!(c, ' ' | '"'));
    }
    cell + "\""
}

fn printable(c: char) -> char {
    match c {
        _ if c.is_control() => ' ',
        _ if is_bidi_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
