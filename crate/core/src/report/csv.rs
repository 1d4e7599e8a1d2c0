//! Reports as CSV whose cells stay text in a spreadsheet.

use crate::{base::Finding, catalog::MissingMap, prelude::*};

/// The list to send to whoever has the rest of the files.
pub fn missing_maps(maps: &[MissingMap]) -> String {
    let row = |map: &MissingMap| {
        format!("{},{},{},{}\r\n", cell(&map.name), map.materials, map.models, cell(&map.example))
    };
    "name,materials,models,example\r\n".to_owned() + &maps.iter().map(row).collect::<String>()
}

/// One row for each finding.
pub fn findings(findings: &[Finding]) -> String {
    let row = |finding: &Finding| {
        let (severity, code, line) =
            (finding.severity.name(), finding.code.name(), finding.line.map(|line| line.to_string()));
        format!(
            "{severity},{code},{},{},{},{}\r\n",
            cell(&finding.file),
            finding.offset,
            line.unwrap_or_default(),
            cell(&finding.message)
        )
    };
    "severity,code,file,offset,line,message\r\n".to_owned() + &findings.iter().map(row).collect::<String>()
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
        cell.extend([c].into_iter().chain((c == '"').then_some(c)));
        may_start_formula = c == ';' || (may_start_formula && matches!(c, ' ' | '"'));
    }
    cell + "\""
}
