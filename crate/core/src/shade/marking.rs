//! What the viewer draws in a surface's stead, to set some surfaces apart from the rest.

use super::{lighting::Terms, num::Num, point::Point, triple::Triple};
use crate::prelude::*;

const STRIPE: [f32; 3] = [1.0, 0.1, 0.85];
const GAP: [f32; 3] = [0.2, 0.0, 0.2];
/// Along each side of the picture. They are the screen's, so that no texture can be taken for them.
const STRIPES: f32 = 45.0;
/// How much of what is behind it a faded surface covers.
const HAZE: f32 = 0.16;

/// How a surface is set apart.
#[apply(keyword)]
pub enum Marking {
    /// In magenta stripes.
    Striped,
    /// As a faint haze, through which the rest is seen.
    Faded,
}

impl Marking {
    pub(super) fn terms<'g>(self, point: &Point<'g>) -> Terms<Triple<'g>> {
        let nothing = Terms::dark();
        match self {
            Self::Striped => Terms { glow: stripes(point) * relief(point), ..nothing },
            Self::Faded => {
                Terms { glow: (relief(point) * HAZE).into(), passed: (1.0 - HAZE).into(), ..nothing }
            }
        }
    }
}

fn stripes<'g>(point: &Point<'g>) -> Triple<'g> {
    let [across, up] = point.viewpoint.screen(point.world.position);
    let is_stripe = ((across + up) * STRIPES).fract().above(0.35);
    Triple::from(GAP).mix(STRIPE.into(), is_stripe)
}

/// Enough shading to keep the shape plain.
fn relief<'g>(point: &Point<'g>) -> Num<'g> {
    point.normal.dot(point.to_eye()).abs() * 0.5 + 0.5
}
