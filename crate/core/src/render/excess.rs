//! Why a picture is not drawn, and the count of work that decides it.

use core::sync::atomic::{AtomicU64, Ordering};

use crate::base::{limits, words::grouped};

/// A smaller picture is allowed as much work as one of this side, since it has as many faces to draw.
const LEAST_COUNTED_SIDE: usize = 256;

/// The limit that a picture is past. Its text is a sentence for people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    /// This side is 0, or past [`limits::PICTURE_SIDE`].
    #[error("A picture's size must be from 1 to {} pixels, not {}.", grouped(limits::PICTURE_SIDE), grouped(*.0))]
    Side(usize),
    /// The camera cannot be placed in 32-bit numbers.
    #[error("Its coordinates are too large to be drawn.")]
    Coordinates,
    /// [`limits::PICTURE_OVERDRAW`].
    #[error(
        "Its faces cover the picture more than {} times over, which is the limit.",
        grouped(limits::PICTURE_OVERDRAW)
    )]
    Overdraw,
    /// [`limits::PICTURE_LAYERS`].
    #[error(
        "More than {} see-through faces lie behind one another, which is the limit.",
        limits::PICTURE_LAYERS
    )]
    Layers,
    /// [`limits::PICTURE_STEPS`].
    #[error(
        "Its surfaces take more than {} operations for each pixel, which is the limit.",
        grouped(limits::PICTURE_STEPS)
    )]
    Steps,
}

/// An allowance of work, which threads share. Whether it is enough does not depend on who spends first.
pub struct Budget {
    allowed: u64,
    spent: AtomicU64,
    excess: Excess,
}

impl Budget {
    /// So much for each pixel of a square picture. `excess` is what it means to run out.
    pub fn new(per_pixel: usize, side: usize, excess: Excess) -> Self {
        let side = side.max(LEAST_COUNTED_SIDE) as u64;
        Self { allowed: per_pixel as u64 * side * side, spent: AtomicU64::new(0), excess }
    }

    pub fn spend(&self, amount: u64) -> Result<(), Excess> {
        let spent = self.spent.fetch_add(amount, Ordering::Relaxed) + amount;
        if spent > self.allowed { Err(self.excess) } else { Ok(()) }
    }
}
