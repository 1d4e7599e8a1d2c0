//! What each arithmetic operation computes, over whole arrays so that the loops become vector instructions.
//! Constants are folded by these same functions.

use fearless_simd::{Simd, SimdBase, SimdFloat, f32x8};

use super::program::{Binary, Direction, Ternary, Unary};
use crate::image::vectorised;

impl Unary {
    pub fn apply(self, a: &[f32], out: &mut [f32]) {
        vectorised!(simd => match self {
            Self::Abs => map(a, out, f32::abs),
            // `core` has neither of these, and the compiler cannot see through `libm`'s.
            Self::Floor => map_vectors(simd, a, out, |a| a.floor()),
            Self::Sqrt => map_vectors(simd, a, out, |a| a.sqrt()),
            Self::Log2 => map(a, out, libm::log2f),
            Self::Exp2 => map(a, out, libm::exp2f),
            Self::Sin => map(a, out, sine),
        });
    }
}

impl Binary {
    pub fn apply(self, operands: [&[f32]; 2], out: &mut [f32]) {
        vectorised!(_simd => match self {
            Self::Add => map2(operands, out, |a, b| a + b),
            Self::Subtract => map2(operands, out, |a, b| a - b),
            Self::Multiply => map2(operands, out, |a, b| a * b),
            Self::Divide => map2(operands, out, |a, b| a / b),
            Self::Min => map2(operands, out, f32::min),
            Self::Max => map2(operands, out, f32::max),
            Self::Atan2 => map2(operands, out, libm::atan2f),
            Self::Above => map2(operands, out, |a, b| f32::from(a > b)),
        });
    }
}

impl Ternary {
    pub fn apply(self, operands: [&[f32]; 3], out: &mut [f32]) {
        vectorised!(_simd => match self {
            Self::Select => map3(operands, out, |condition, yes, no| if condition > 0.5 { yes } else { no }),
            Self::Mix => map3(operands, out, mix),
        });
    }
}

impl Direction {
    /// `a` holds whole quads.
    pub fn differentiate(self, a: &[f32], out: &mut [f32]) {
        for (out, &[low_left, low_right, high_left, high_right]) in
            out.as_chunks_mut().0.iter_mut().zip(a.as_chunks().0)
        {
            *out = match self {
                Self::Across => {
                    let low = low_right - low_left;
                    let high = high_right - high_left;
                    [low, low, high, high]
                }
                Self::Up => {
                    let left = high_left - low_left;
                    let right = high_right - low_right;
                    [left, right, left, right]
                }
            };
        }
    }
}

/// Exact at both ends, so that a layer which covers wholly gives its very value.
#[inline(always)]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    if share == 1.0 { to } else { from + (to - from) * share }
}

/// `sincosf` is in the module already, and `sinf` would be as much again.
fn sine(angle: f32) -> f32 {
    libm::sincosf(angle).0
}

#[inline(always)]
fn map(a: &[f32], out: &mut [f32], compute: impl Fn(f32) -> f32) {
    for (out, &a) in out.iter_mut().zip(a) {
        *out = compute(a);
    }
}

#[inline(always)]
fn map2([a, b]: [&[f32]; 2], out: &mut [f32], compute: impl Fn(f32, f32) -> f32) {
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = compute(a, b);
    }
}

#[inline(always)]
fn map3([a, b, c]: [&[f32]; 3], out: &mut [f32], compute: impl Fn(f32, f32, f32) -> f32) {
    for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
        *out = compute(a, b, c);
    }
}

#[inline(always)]
fn map_vectors<S: Simd>(simd: S, a: &[f32], out: &mut [f32], compute: impl Fn(f32x8<S>) -> f32x8<S>) {
    let (vectors, rest) = a.as_chunks::<8>();
    let (out_vectors, out_rest) = out.as_chunks_mut::<8>();
    for (out, vector) in out_vectors.iter_mut().zip(vectors) {
        compute(f32x8::from_slice(simd, vector)).store_slice(out);
    }
    map(rest, out_rest, |a| compute(f32x8::splat(simd, a))[0]);
}
