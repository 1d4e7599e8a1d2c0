//! How much was proved and how much was left out, for people and for reports.

use super::{
    meaning::Meaning,
    proved::{Geometry, Primitive, Topology},
};
use crate::{
    asset::{Fact, Value},
    base::{
        Span,
        words::{counted, decimal, grouped},
    },
    model::LevelId,
    prelude::*,
};

/// What the bytes of a Division model proved.
#[apply(plain_data)]
pub struct GeometrySummary {
    /// Always true: no description gives the tags that geometry is stored under.
    pub inferred: bool,
    /// From the finest. A model without levels has one, and a model with nothing to draw has none.
    pub levels: Vec<LevelSummary>,
    /// The blocks that could have been geometry, and are not drawn.
    pub left_out: Vec<LeftOut>,
    /// How many bytes those have.
    pub left_out_bytes: usize,
    /// The vertices that are drawn as points, since nothing proves how they are joined.
    pub unjoined_vertices: usize,
}

/// What is drawn at one level of detail.
#[apply(plain_data)]
pub struct LevelSummary {
    /// The least and the greatest distance from which it is seen, if the file says.
    pub distances: Option<[f32; 2]>,
    /// How many groups it has.
    pub groups: usize,
    /// How many vertices they store.
    pub vertices: usize,
    /// How many triangles their fronts make.
    pub triangles: usize,
}

/// A block that is not drawn.
#[apply(plain_data)]
pub struct LeftOut {
    /// Its tag.
    pub tag: u16,
    /// Its header and body.
    pub span: Span,
    /// Why not.
    pub reason: String,
}

impl Geometry {
    pub fn summary(&self) -> GeometrySummary {
        let level_count = if self.is_empty() { 0 } else { self.levels.len().max(1) };
        let left_out = self.left_out();
        let primitives = self.groups.iter().flat_map(|group| &group.primitives);
        let unjoined = primitives.filter(|primitive| matches!(primitive.topology, Topology::Points));
        GeometrySummary {
            inferred: true,
            levels: (0..level_count).map(|level| self.level_summary(LevelId::new(level))).collect(),
            left_out_bytes: left_out.iter().map(|block| block.span.len()).sum(),
            left_out,
            unjoined_vertices: unjoined.map(Primitive::vertex_count).sum(),
        }
    }

    fn level_summary(&self, level: LevelId) -> LevelSummary {
        let distances = self.levels.get(level.index()).map(|level| level.distances);
        let distances = distances.filter(|[near, far]| near < far);
        let mut summary = LevelSummary { distances, groups: 0, vertices: 0, triangles: 0 };
        for group in
            self.groups.iter().filter(|group| group.levels.is_empty() || group.levels.contains(&level))
        {
            summary.groups += 1;
            for primitive in &group.primitives {
                summary.vertices += primitive.vertex_count();
                summary.triangles += primitive.triangle_count();
            }
        }
        summary
    }

    fn left_out(&self) -> Vec<LeftOut> {
        let mut left_out = Vec::new();
        for account in &self.accounts {
            if let Meaning::LeftOut(doubt) = account.meaning {
                left_out.push(LeftOut { tag: account.tag, span: account.span, reason: doubt.to_string() });
            }
        }
        left_out
    }
}

impl GeometrySummary {
    /// Sentences on how far the picture can be trusted.
    pub(super) fn notes(&self) -> Vec<String> {
        let left_out = match &self.left_out[..] {
            [] => "Nothing was left out.".to_owned(),
            [only] => format!("Left out: {}, since {}.", self.amount_left_out(), only.reason),
            [first, ..] => format!("Left out: {}, the first since {}.", self.amount_left_out(), first.reason),
        };
        let mut notes = vec![format!("Geometry inferred from the bytes. {left_out}")];
        if self.unjoined_vertices > 0 {
            let count = grouped(self.unjoined_vertices);
            notes.push(format!("{count} vertices are drawn as points: nothing proves how they are joined."));
        }
        notes
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let state = if self.levels.is_empty() { "none proved" } else { "inferred" };
        let mut facts = vec![Fact::new("Geometry", state)];
        for (number, level) in self.levels.iter().enumerate() {
            facts.push(Fact::new(&format!("Level {number}"), level.text()));
        }
        if self.unjoined_vertices > 0 {
            facts.push(Fact::new("Unjoined vertices", Value::Count(self.unjoined_vertices)));
        }
        let amount = if self.left_out.is_empty() { "nothing".to_owned() } else { self.amount_left_out() };
        facts.push(Fact::new("Left out", amount));
        for LeftOut { tag, span, reason } in &self.left_out {
            let text = format!("{}: {reason}", counted(span.len(), "byte"));
            facts.push(Fact::new(&format!("Block 0x{tag:04X}"), text).at(*span));
        }
        facts
    }

    fn amount_left_out(&self) -> String {
        format!("{} of {}", counted(self.left_out.len(), "block"), counted(self.left_out_bytes, "byte"))
    }
}

impl LevelSummary {
    fn text(&self) -> String {
        let size = format!("{} in {}", counted(self.triangles, "triangle"), counted(self.groups, "group"));
        match self.distances {
            Some([near, far]) => format!("{size}, from {} to {}", decimal(near), decimal(far)),
            None => size,
        }
    }
}
