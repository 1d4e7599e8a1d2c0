//! What each arithmetic operation computes, over whole arrays and in vector instructions.
//! Constants are folded by these same functions.

use fearless_simd::{i32x16, prelude::*};

use super::{
    functions::{self, Vector},
    program::{Binary, Direction, Ternary, Unary},
};
use crate::base::vectorised;

/// How many points each step of a loop takes.
pub const LANES: usize = 16;
/// A number for each of those points.
pub type Lanes = [f32; LANES];

/// Fills `$out` with an expression of vectors, each named after the array that it comes from.
///
/// A closure would not do: unless it is inlined, it is compiled without the processor's wider instructions.
macro_rules! fill {
    ($simd:ident, $out:ident, |$($operand:ident),+| $result:expr) => {{
        $(let $operand = &$operand[..$out.len()];)+
        for (position, out) in $out.iter_mut().enumerate() {
            $(let $operand = Vector::load_array_ref($simd, &$operand[position]);)+
            $result.store_array(out);
        }
    }};
}

impl Unary {
    pub fn apply(self, a: &[Lanes], out: &mut [Lanes]) {
        vectorised!(simd => match self {
            Self::Abs => fill!(simd, out, |a| a.abs()),
            Self::Floor => fill!(simd, out, |a| a.floor()),
            Self::Sqrt => fill!(simd, out, |a| a.sqrt()),
            Self::Log2 => fill!(simd, out, |a| functions::log2(a)),
            Self::Exp2 => fill!(simd, out, |a| functions::exp2(a)),
            Self::Sin => fill!(simd, out, |a| functions::sin(a)),
        });
    }
}

impl Binary {
    pub fn apply(self, [a, b]: [&[Lanes]; 2], out: &mut [Lanes]) {
        vectorised!(simd => match self {
            Self::Add => fill!(simd, out, |a, b| a + b),
            Self::Subtract => fill!(simd, out, |a, b| a - b),
            Self::Multiply => fill!(simd, out, |a, b| a * b),
            Self::Divide => fill!(simd, out, |a, b| a / b),
            Self::Min => fill!(simd, out, |a, b| functions::min(a, b)),
            Self::Max => fill!(simd, out, |a, b| functions::max(a, b)),
            Self::Atan2 => fill!(simd, out, |a, b| functions::atan2(a, b)),
            Self::Above => fill!(simd, out, |a, b| above(a, b)),
        });
    }
}

impl Ternary {
    pub fn apply(self, [a, b, c]: [&[Lanes]; 3], out: &mut [Lanes]) {
        vectorised!(simd => match self {
            Self::Select => fill!(simd, out, |a, b, c| a.simd_gt(0.5).select(b, c)),
            Self::Mix => fill!(simd, out, |a, b, c| mix(a, b, c)),
        });
    }
}

impl Direction {
    /// `a` holds whole quads.
    pub fn differentiate(self, a: &[Lanes], out: &mut [Lanes]) {
        let quads = a.as_flattened().as_chunks().0;
        for (out, &[low_left, low_right, high_left, high_right]) in
            out.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(quads)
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

/// One of the four bytes of each texel, from 0 to 1. A texel is a number whose bits are those bytes.
pub fn component(component: usize, texels: &[Lanes], out: &mut [Lanes]) {
    vectorised!(simd => fill!(simd, out, |texels| byte(texels, component) / 255.0));
}

#[inline(always)]
fn byte<S: Simd>(texels: Vector<S>, nth: usize) -> Vector<S> {
    ((texels.bitcast::<i32x16<S>>() >> (8 * nth as u32)) & 0xFF).to_float()
}

#[inline(always)]
fn above<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    a.simd_gt(b).select(Vector::splat(a.simd, 1.0), Vector::splat(a.simd, 0.0))
}

/// Exact at both ends, so that a layer which covers wholly gives its very value.
#[inline(always)]
fn mix<S: Simd>(from: Vector<S>, to: Vector<S>, share: Vector<S>) -> Vector<S> {
    share.simd_eq(1.0).select(to, from + (to - from) * share)
}

#[cfg(test)]
mod tests {
    use core::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    fn unary(op: Unary, a: f32) -> f32 {
        let mut out = [[0.0; LANES]];
        op.apply(&[[a; LANES]], &mut out);
        out[0][0]
    }

    fn binary(op: Binary, a: f32, b: f32) -> f32 {
        let mut out = [[0.0; LANES]];
        op.apply([&[[a; LANES]], &[[b; LANES]]], &mut out);
        out[0][0]
    }

    #[track_caller]
    fn assert_within(actual: f32, expected: f32, tolerance: f32) {
        assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
    }

    #[test]
    fn the_series_agree_with_libm() {
        for x in (-3000..3000).map(|step| step as f32 * 0.00731) {
            let power = libm::exp2f(x);
            assert_within(unary(Unary::Exp2, x), power, 3e-7 * power);
            let logarithm = libm::log2f(power);
            assert_within(unary(Unary::Log2, power), logarithm, 3e-7 * logarithm.abs());
            let (sin, cos) = libm::sincosf(x);
            assert_within(unary(Unary::Sin, x), sin, 3e-7 * x.abs().max(1.0));
            assert_within(binary(Binary::Atan2, sin * power, cos * power), libm::atan2f(sin, cos), 5e-7);
        }
    }

    #[test]
    fn round_numbers_come_out_exactly() {
        assert_eq!([1.0, 8.0, 0.25].map(|x| unary(Unary::Log2, x)), [0.0, 3.0, -2.0]);
        assert_eq!([0.0, 3.0, -200.0, 200.0].map(|x| unary(Unary::Exp2, x)), [1.0, 8.0, 0.0, f32::INFINITY]);
        let axes = [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]];
        assert_eq!(axes.map(|[y, x]| binary(Binary::Atan2, y, x)), [0.0, FRAC_PI_2, PI, -FRAC_PI_2]);
    }

    #[test]
    fn a_bound_replaces_what_is_no_number() {
        assert_eq!([Binary::Min, Binary::Max].map(|op| binary(op, f32::NAN, 1.0)), [1.0; 2]);
    }
}
