//! Where an exported picture is not simply what its file holds.

use super::{Inspector, Look};
use crate::{
    asset::Kind,
    base::{Code, Finding, Severity},
    catalog::Address,
    formats::images::Reading,
    prelude::*,
};

impl Inspector<'_> {
    /// A sentence on each way in which the picture of `address` is damaged, adjusted or of our own colouring.
    pub fn export_notes(self, address: &Address, look: &Look) -> Vec<String> {
        let Ok(target) = self.locate(address) else { return Vec::new() };
        if self.catalog.part(target).kind == Kind::Gauge {
            let has_stand_ins = self.drawing(address, look).is_ok_and(|drawing| drawing.has_stand_ins);
            let note =
                format!("{}: Some colours are stand-ins, since no GAT and palette give them.", address.path);
            return if has_stand_ins { vec![note] } else { Vec::new() };
        }
        let Ok(Some(source)) = self.source(target, look) else { return Vec::new() };
        let is_as_stored = source.style.reading == Reading::StoredAlpha;
        let is_noted = |finding: &&Finding| {
            finding.severity != Severity::Info || (finding.code == Code::Adjusted && !is_as_stored)
        };
        self.catalog.entry(source.file).findings.iter().filter(is_noted).map(ToString::to_string).collect()
    }
}
