//! From the model's conventions to glTF's: right-handed, counter-clockwise, v down, and linear colour.

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::base::finite_or_zero;

/// A point or a direction. Subtracting never gives the -0 that would keep equal vertices apart.
pub fn mirrored(Vec3 { x, y, z }: Vec3) -> Vec3 {
    Vec3::new(x, y, 0.0 - z)
}

/// A place or a move, as a file can hold it.
pub fn translation(vector: Vec3) -> [f32; 3] {
    mirrored(vector).to_array().map(finite_or_zero)
}

/// The same turn as it is seen in the mirror, of length 1 even if it was no number.
pub fn rotation(turn: Quat) -> Quat {
    let [x, y, z, w] = turn.to_array();
    Quat::from_vec4(Vec4::new(0.0 - x, 0.0 - y, z, w).normalize_or(Vec4::W))
}

pub fn scale(factors: Vec3) -> [f32; 3] {
    factors.to_array().map(finite_or_zero)
}

pub fn downward(u: f32, v: f32) -> Vec2 {
    Vec2::new(u, 1.0 - v)
}

/// From sRGB. A value above 1 stays above 1.
pub fn linear(value: f32) -> f32 {
    if value > 0.04045 { libm::powf((value + 0.055) / 1.055, 2.4) } else { value.max(0.0) / 12.92 }
}

/// A colour from sRGB, with each of its numbers from 0 to 1.
pub fn linear_rgba([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [linear(red), linear(green), linear(blue), alpha].map(unit)
}

/// From 0 to 1, even if it was no number.
pub fn unit(value: f32) -> f32 {
    within(value, [0.0, 1.0])
}

/// The same between any bounds.
pub fn within(value: f32, [least, most]: [f32; 2]) -> f32 {
    if value > least { value.min(most) } else { least }
}
