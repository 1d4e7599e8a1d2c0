//! From stored samples to straight alpha.

use crate::image::{Rgba, convert};

/// What is done to stored samples to give straight alpha.
#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    Kept,
    MadeOpaque,
    DividedOut,
}

impl Treatment {
    pub fn apply(self, pixels: &mut [Rgba]) {
        match self {
            Self::Kept => {}
            Self::MadeOpaque => convert::make_opaque(pixels),
            Self::DividedOut => pixels.iter_mut().for_each(divide_out),
        }
    }
}

fn divide_out([colour @ .., alpha]: &mut Rgba) {
    if matches!(alpha, 0 | 255) {
        return;
    }
    let alpha = u16::from(*alpha);
    for channel in colour {
        let straight = (u16::from(*channel) * 255 + alpha / 2) / alpha;
        *channel = straight.min(255) as u8;
    }
}
