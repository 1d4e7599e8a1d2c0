//! Numbers that arithmetic and other programs can rely on.

/// A file may hold an infinity or no number at all, and arithmetic on absurd numbers gives them too.
pub fn finite_or_zero(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}
