//! Reports as CSV whose cells stay text in a spreadsheet.

use crate::{
    base::Finding,
    catalog::{MissingMap, MissingObject},
    prelude::*,
};

/// The list to send to whoever has the rest of the files.
pub fn missing_maps(maps: &[MissingMap]) -> String {
    let row = |map: &MissingMap| {
        format!("{},{},{},{}\r\n", cell(&map.name), map.materials, map.models, cell(&map.example))
    };
    "name,materials,models,example\r\n".to_owned() + &maps.iter().map(row).collect::<String>()
}

/// The same list, of the objects that scenes name.
pub fn missing_objects(objects: &[MissingObject]) -> String {
    let mut table = "name,scenes,example\r\n".to_owned();
    for object in objects {
        table += &format!("{},{},{}\r\n", cell(&object.name), object.scenes, cell(&object.example));
    }
    table
}

/// One row for each finding.
pub fn findings(findings: &[Finding]) -> String {
    let mut table = "severity,code,file,offset,line,message\r\n".to_owned();
    table.extend(findings.iter().map(finding_row));
    table
}

fn finding_row(finding: &Finding) -> String {
    let Finding { severity, code, offset, .. } = finding;
    let file = cell(&finding.file);
    let line = finding.line.map(|line| line.to_string()).unwrap_or_default();
    let message = cell(&finding.message);
    format!("{severity},{code},{file},{offset},{line},{message}\r\n")
}

/// Quoted, with an apostrophe before anything that a spreadsheet would run as a formula.
fn cell(text: &str) -> String {
    let mut cell = String::from('"');
    // Where the list separator is a semicolon, a formula can also start after one.
    let mut may_start_formula = true;
    for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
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
