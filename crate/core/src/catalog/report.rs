//! Every chain and every finding, for scripts.

use super::{Count, Linked, MissingMap, Overview, Status, Target};
use crate::{
    asset::{Kind, outline::Wants},
    base::{Finding, order},
    prelude::*,
};

/// How one `library:material` resolves.
#[apply(plain_data)]
pub struct ChainSummary {
    /// `library:material`, or for a LightWave surface, `path:surface`.
    pub reference: String,
    /// How the chain ends.
    pub status: Status,
    /// The name of the map, if the chain gets that far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The path of the image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The slice type, for a BSL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<usize>,
}

/// A name in a gauge, a MOD or a LightWave clip, and what it stands for.
#[apply(plain_data)]
pub struct OtherLink {
    /// The file that holds the name.
    pub file: String,
    /// What holds it: `lines`, `setting` or `clip`.
    pub kind: Kind,
    /// The name.
    pub name: String,
    /// The path of the file that answers, if any does.
    pub target: Option<String>,
}

/// Everything that `texeltrace check` knows.
#[apply(plain_data)]
pub struct Report {
    /// How many files, not counting folders or the zip.
    pub files: usize,
    /// How many of them are in a format that is read.
    pub understood: usize,
    /// The state of things in a sentence or two.
    pub verdict: String,
    /// Files by kind.
    pub kinds: Vec<Count>,
    /// Materials and LightWave surfaces by how their chains end.
    pub statuses: Vec<Count>,
    /// One for each distinct `library:material`, defined or only named.
    pub chains: Vec<ChainSummary>,
    /// One for each LightWave surface.
    pub surfaces: Vec<ChainSummary>,
    /// Gauge, MOD and clip links.
    pub links: Vec<OtherLink>,
    /// Most useful first.
    pub missing_maps: Vec<MissingMap>,
    /// Gravest first, then in path order.
    pub findings: Vec<Finding>,
}

impl Linked<'_> {
    fn summary(self, start: Target) -> ChainSummary {
        let (status, image) = (self.ending(start), self.follow_until(start, &[Kind::Image, Kind::Slice]));
        let map = self
            .follow_until(start, &[Kind::Texture, Kind::Clip])
            .and_then(|namer| self.references(namer).next());
        ChainSummary {
            reference: self.reference_name(start),
            status,
            map: map.map(|(reference, _)| reference.name.clone()),
            image: image.map(|image| self.path(image).to_owned()),
            slice: image.filter(|image| image.part > 0).map(|slice| self.part(slice).index),
        }
    }

    /// Every finding, gravest first.
    pub fn findings(self) -> Vec<Finding> {
        let notices =
            order::sorted(self.notices(&|_| true), |a, b| a.code.severity().cmp(&b.code.severity()));
        notices.into_iter().map(|notice| self.finding(notice)).collect()
    }

    /// Every chain and every finding.
    pub fn report(self) -> Report {
        let starts = self.chain_starts();
        let Overview { files, understood, verdict, kinds, statuses, missing_maps, .. } =
            self.overview_from(&starts, Vec::new());
        let (mut chains, mut surfaces, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for &start in &starts {
            if self.part(start).kind == Kind::Surface { &mut surfaces } else { &mut chains }
                .push(self.summary(start));
        }
        for (_, entry) in self.files() {
            for (reference, resolution) in entry.outline.references.iter().zip(&entry.resolved) {
                if matches!(reference.wants, Wants::Group | Wants::File | Wants::Picture) {
                    let (kind, target) = (
                        entry.outline.parts[reference.from].kind,
                        resolution.ok().map(|found| self.path(found).to_owned()),
                    );
                    links.push(OtherLink {
                        file: entry.path.clone(),
                        kind,
                        name: reference.name.clone(),
                        target,
                    });
                }
            }
        }
        Report {
            files,
            understood,
            verdict,
            kinds,
            statuses,
            chains,
            surfaces,
            links,
            missing_maps,
            findings: self.findings(),
        }
    }
}
