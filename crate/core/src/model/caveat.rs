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
    /// What becomes of it once its object is in a scene.
    #[serde(skip)]
    pub in_scene: InScene,
}

/// What a scene does to a caveat. One that it leaves no longer needs a scene, and is approximate instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InScene {
    /// It is as true there.
    Stays,
    /// The scene supplies what was lacking.
    Goes,
    /// This is still to be said.
    Says(&'static str),
}

impl Caveat {
    /// Makes it what it is in a scene, and returns whether it is left at all.
    pub(crate) fn enter_scene(&mut self) -> bool {
        if self.fidelity == Fidelity::NeedsScene {
            self.fidelity = Fidelity::Approximate;
        }
        if let InScene::Says(text) = self.in_scene {
            self.text = text.to_owned();
        }
        self.in_scene != InScene::Goes
    }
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
    fn add(&mut self, fidelity: Fidelity, text: &str, in_scene: InScene);

    fn not_evaluated(&mut self, text: &str) {
        self.add(Fidelity::NotEvaluated, text, InScene::Stays);
    }

    fn needs_scene(&mut self, text: &str, in_scene: InScene) {
        self.add(Fidelity::NeedsScene, text, in_scene);
    }

    fn approximate(&mut self, text: &str) {
        self.add(Fidelity::Approximate, text, InScene::Stays);
    }
}

impl Caveats for Vec<Caveat> {
    fn add(&mut self, fidelity: Fidelity, text: &str, in_scene: InScene) {
        self.push(Caveat { fidelity, text: text.to_owned(), chunks: Vec::new(), in_scene });
    }
}
