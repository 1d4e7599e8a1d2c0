//! Where a picture is less than what its author saw. Nothing is substituted silently.

use crate::{base::Span, prelude::*};

/// How far from the original program's result something is.
#[apply(keyword)]
pub enum Fidelity {
    /// It is left out of the picture.
    NotEvaluated,
    /// It depends on a scene, for which the viewer stands in.
    NeedsScene,
    /// Its formula is inferred or our own.
    Approximate,
    /// It is not applied, and would not change the picture if it were.
    NoEffect,
}

/// One way in which the picture may differ from the original program's.
#[apply(plain_data)]
pub struct Caveat {
    /// How far it differs.
    pub fidelity: Fidelity,
    /// What was done instead.
    pub text: String,
    /// The parts of the file that it says are not applied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chunks: Vec<Chunk>,
}

/// A setting in a file.
#[apply(plain_data)]
pub struct Chunk {
    /// What the format calls it.
    pub id: String,
    /// Where its data is.
    pub span: Span,
    /// The start of that data, in hex.
    pub bytes: String,
}

/// Adding to a list of caveats, by their fidelity.
pub(crate) trait Caveats {
    fn add(&mut self, fidelity: Fidelity, text: &str);

    fn not_evaluated(&mut self, text: &str) {
        self.add(Fidelity::NotEvaluated, text);
    }

    fn needs_scene(&mut self, text: &str) {
        self.add(Fidelity::NeedsScene, text);
    }

    fn approximate(&mut self, text: &str) {
        self.add(Fidelity::Approximate, text);
    }
}

impl Caveats for Vec<Caveat> {
    fn add(&mut self, fidelity: Fidelity, text: &str) {
        self.push(Caveat { fidelity, text: text.to_owned(), chunks: Vec::new() });
    }
}
