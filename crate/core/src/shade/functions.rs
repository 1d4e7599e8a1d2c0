//! Logarithms, powers and angles of many numbers at once, to about the last digit of an `f32`.
//!
//! Each brings its argument near 0 and sums a short Taylor series. They use no instruction whose result differs
//! from one processor to another, so a picture is the same everywhere.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2, TAU};

use fearless_simd::{f32x16, i32x16, prelude::*};

pub type Vector<S> = f32x16<S>;

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: i32 = 127;
/// A power of two below this is taken as 0. Its products would be subnormal, and many times slower.
const LEAST_EXPONENT: f32 = -80.0;
const TAN_PI_8: f32 = SQRT_2 - 1.0;

/// The lesser, or `b` if either is no number. Unlike IEEE's minimum, this is one instruction on x86 and in wasm.
#[inline(always)]
pub fn min<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    a.simd_lt(b).select(a, b)
}

/// The greater, or `b` if either is no number.
#[inline(always)]
pub fn max<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    b.simd_lt(a).select(a, b)
}

/// Of positive numbers.
#[inline(always)]
pub fn log2<S: Simd>(x: Vector<S>) -> Vector<S> {
    // The exponent that leaves a mantissa between √½ and √2.
    let bits: i32x16<S> = x.bitcast();
    let exponent = (bits - (SQRT_2 / 2.0).to_bits() as i32) >> MANTISSA_BITS;
    let mantissa: Vector<S> = (bits - (exponent << MANTISSA_BITS)).bitcast();
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let atanh = ratio * series(ratio * ratio, &[1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0]);
    exponent.to_float::<Vector<S>>() + atanh * (2.0 * LOG2_E)
}

#[inline(always)]
pub fn exp2<S: Simd>(x: Vector<S>) -> Vector<S> {
    const TERMS: [f32; 8] =
        [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0];
    let splat = |number| Vector::splat(x.simd, number);
    let bounded = min(max(x, splat(LEAST_EXPONENT)), splat(128.0));
    let whole = bounded.round_ties_even();
    let scale: Vector<S> = ((whole.to_int::<i32x16<S>>() + EXPONENT_BIAS) << MANTISSA_BITS).bitcast();
    let power = series((bounded - whole) * LN_2, &TERMS) * scale;
    x.simd_lt(LEAST_EXPONENT).select(splat(0.0), power)
}

#[inline(always)]
pub fn sin<S: Simd>(angle: Vector<S>) -> Vector<S> {
    const TERMS: [f32; 6] =
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    let within_half_turn = angle - (angle / TAU).round_ties_even() * TAU;
    let size = within_half_turn.abs();
    let x = min(size, -size + PI).copysign(within_half_turn);
    x * series(x * x, &TERMS)
}

/// The angle of (`x`, `y`), which must not be the origin.
#[inline(always)]
pub fn atan2<S: Simd>(y: Vector<S>, x: Vector<S>) -> Vector<S> {
    const TERMS: [f32; 8] =
        [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
    let short = min(y.abs(), x.abs());
    let long = max(y.abs(), x.abs());
    // Measured from the axis or from the diagonal, whichever is nearer.
    let is_diagonal = short.simd_gt(long * TAN_PI_8);
    let tangent = is_diagonal.select(short - long, short) / is_diagonal.select(short + long, long);
    let small = tangent * series(tangent * tangent, &TERMS);
    let in_octant = is_diagonal.select(small + FRAC_PI_4, small);
    let in_quadrant = y.abs().simd_gt(x.abs()).select(-in_octant + FRAC_PI_2, in_octant);
    x.simd_lt(0.0).select(-in_quadrant + PI, in_quadrant).copysign(y)
}

/// `terms[0] + terms[1] × x + terms[2] × x² + …`
#[inline(always)]
fn series<S: Simd>(x: Vector<S>, terms: &[f32]) -> Vector<S> {
    let mut sum = Vector::splat(x.simd, 0.0);
    for &term in terms.iter().rev() {
        sum = sum * x + term;
    }
    sum
}
