//! A drawing made of lines.

use crate::{base::Span, prelude::*};

/// One level of detail.
#[apply(plain_data)]
pub struct Level {
    /// The name of its section.
    pub name: String,
    /// What `[lods]` gives for it: guessed to be a distance.
    pub distance: Option<String>,
    /// Its lines, in file order.
    pub lines: Vec<Polyline>,
}

/// Joined points. A `linelist` with an undefined vertex gives one on each side of the gap.
#[apply(plain_data)]
pub struct Polyline {
    /// Its position among the gauge's groups.
    pub group: usize,
    /// Seen from above: x and z.
    pub points: Vec<[f32; 2]>,
    /// The line of the file, counted from 1.
    pub line: usize,
    /// That line's bytes.
    pub span: Span,
}
