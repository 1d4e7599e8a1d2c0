//! The axes of a model's space.

/// A coordinate axis. As a number it is a position in a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Axis {
    /// Rightward.
    X,
    /// Upward.
    Y,
    /// Away.
    Z,
}
