//! Where an exported picture is not simply what its file holds.

use super::{error::Result, files::Files, gauge::Drawing, look::Look, source::Source};
use crate::{
    asset::{Appearance, raster::Reading},
    base::{Code, Finding, Severity},
    catalog::Target,
    prelude::*,
};

pub(super) fn export_notes(files: Files, target: Target, look: &Look) -> Result<Vec<String>> {
    if let Some(source) = Source::of(files, target, look)? {
        let is_as_stored = source.reading == Reading::StoredAlpha;
        let is_noted = |finding: &&Finding| {
            finding.severity != Severity::Info || (finding.code == Code::Adjusted && !is_as_stored)
        };
        let findings = &files.graph.entry(source.file).findings;
        return Ok(findings.iter().filter(is_noted).map(ToString::to_string).collect());
    }
    if matches!(files.appearance(target)?, Appearance::Lines)
        && Drawing::of(files, target.file, look)?.has_stand_ins
    {
        let path = files.graph.path(target.file);
        return Ok(vec![format!("{path}: Some colours are stand-ins, since no GAT and palette give them.")]);
    }
    Ok(Vec::new())
}
