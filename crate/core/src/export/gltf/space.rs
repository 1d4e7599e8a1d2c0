//! From the model's conventions to glTF's: right-handed, counter-clockwise, v down, and linear colour.

use glam::{Vec2, Vec3};

/// A point or a direction. Subtracting never gives the -0 that would keep equal vertices apart.
pub fn mirrored(Vec3 { x, y, z }: Vec3) -> Vec3 {
    Vec3::new(x, y, 0.0 - z)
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
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
