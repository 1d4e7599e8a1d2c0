//! A number that is either known now or computed later by the GPU.
//!
//! Arithmetic on known numbers is simply done. Arithmetic that involves a shader's input appends a
//! line to that shader instead. So one formula serves as both, and constants fold away for free.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::program::Program;

#[derive(Clone, Copy)]
pub enum Num<'p> {
    Known(f32),
    /// The value of one line of a shader.
    Emitted(&'p Program, usize),
}

use Num::{Emitted, Known};

pub const ZERO: Num = Known(0.0);
pub const ONE: Num = Known(1.0);

impl From<f32> for Num<'_> {
    fn from(value: f32) -> Self {
        Known(value)
    }
}

impl<'p> Num<'p> {
    /// The one place where the two worlds part. In `glsl`, each `$` stands for the next argument.
    #[inline(never)]
    fn apply(arguments: &[Self], glsl: &'static str, compute: fn([f32; 3]) -> f32) -> Self {
        let mut values = [0.0; 3];
        for (value, argument) in values.iter_mut().zip(arguments) {
            match *argument {
                Known(known) => *value = known,
                Emitted(program, _) => return program.emit("float", glsl, arguments),
            }
        }
        Known(compute(values))
    }

    /// The value, once every input is known.
    pub fn value(self) -> f32 {
        if let Known(value) = self { value } else { f32::NAN }
    }

    pub fn is(self, value: f32) -> bool {
        self.value() == value
    }

    pub fn abs(self) -> Self {
        Self::apply(&[self], "abs($)", |[a, ..]| a.abs())
    }

    pub fn floor(self) -> Self {
        Self::apply(&[self], "floor($)", |[a, ..]| libm::floorf(a))
    }

    pub fn sqrt(self) -> Self {
        Self::apply(&[self.max(0.0)], "sqrt($)", |[a, ..]| libm::sqrtf(a))
    }

    pub fn log2(self) -> Self {
        Self::apply(&[self.max(1e-30)], "log2($)", |[a, ..]| libm::log2f(a))
    }

    pub fn exp2(self) -> Self {
        Self::apply(&[self], "exp2($)", |[a, ..]| libm::exp2f(a))
    }

    /// The angle of (`x`, `self`), which is 0 at the origin.
    pub fn atan2(self, x: Self) -> Self {
        let x = (self.abs() + x.abs()).above(1e-20).select(x, ONE);
        Self::apply(&[self, x], "atan($, $)", |[y, x, _]| libm::atan2f(y, x))
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        Self::apply(&[self, other.into()], "min($, $)", |[a, b, _]| a.min(b))
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        Self::apply(&[self, other.into()], "max($, $)", |[a, b, _]| a.max(b))
    }

    /// 1 if greater than `other`, else 0.
    pub fn above(self, other: impl Into<Self>) -> Self {
        Self::apply(&[self, other.into()], "float($ > $)", |[a, b, _]| f32::from(a > b))
    }

    /// `yes` where this is 1, `no` where it is 0. The other may be infinite without harm.
    pub fn select(self, yes: Self, no: Self) -> Self {
        match self {
            Known(condition) => [no, yes][usize::from(condition > 0.5)],
            Emitted(program, _) => program.emit("float", "$ > 0.5 ? $ : $", &[self, yes, no]),
        }
    }

    /// How much it changes to the next pixel across and up: nothing, at a single point.
    pub fn per_pixel(self) -> [Self; 2] {
        ["dFdx($)", "dFdy($)"].map(|glsl| Self::apply(&[self], glsl, |_| 0.0))
    }

    /// A repeatable number from 0 to 1 for a cell with whole coordinates.
    pub fn hash(cell: [Self; 3]) -> Self {
        Self::apply(&cell, "hash(uvec3(ivec3($, $, $)))", |cell| {
            let [x, y, z] = cell.map(|whole| whole as i32 as u32);
            let mixed =
                x.wrapping_mul(0x8DA6_B343) ^ y.wrapping_mul(0xD816_3841) ^ z.wrapping_mul(0xCB1A_B31F);
            ((mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 8) as f32 / 16_777_216.0
        })
    }

    pub fn fract(self) -> Self {
        self - self.floor()
    }

    pub fn saturate(self) -> Self {
        self.max(0.0).min(1.0)
    }

    pub fn mix(self, other: Self, share: Self) -> Self {
        if share.is(1.0) { other } else { self + (other - self) * share }
    }

    /// From 0 to 1 with a flat start and end.
    pub fn eased(self) -> Self {
        self * self * (self * -2.0 + 3.0)
    }
}

/// GLSL has no operator for [`Num::hash`], so this is the one function that is spelled twice.
pub const HASH_GLSL: &str = "float hash(uvec3 cell) {
  uint mixed = cell.x * 0x8DA6B343u ^ cell.y * 0xD8163841u ^ cell.z * 0xCB1AB31Fu;
  return float((mixed ^ mixed >> 15) * 0x2C1B3C6Du >> 8) / 16777216.0;
}
";

impl<'p> Num<'p> {
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Known(0.0), kept) | (kept, Known(0.0)) => kept,
            _ => Self::apply(&[self, other], "$ + $", |[a, b, _]| a + b),
        }
    }

    fn minus(self, other: Self) -> Self {
        if other.is(0.0) { self } else { Self::apply(&[self, other], "$ - $", |[a, b, _]| a - b) }
    }

    fn times(self, other: Self) -> Self {
        match (self, other) {
            (Known(0.0), _) | (_, Known(0.0)) => ZERO,
            (Known(1.0), kept) | (kept, Known(1.0)) => kept,
            _ => Self::apply(&[self, other], "$ * $", |[a, b, _]| a * b),
        }
    }

    fn over(self, other: Self) -> Self {
        Self::apply(&[self, other], "$ / $", |[a, b, _]| a / b)
    }
}

/// Three numbers: a point, a direction or a colour.
#[derive(Clone, Copy)]
pub struct Triple<'p>(pub [Num<'p>; 3]);

macro_rules! operators {
    ($($trait:ident $method:ident $body:ident),*) => {$(
        impl<'p, T: Into<Num<'p>>> $trait<T> for Num<'p> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.$body(other.into())
            }
        }

        impl<'p, T: Into<Triple<'p>>> $trait<T> for Triple<'p> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.zip(other.into(), &Num::$body)
            }
        }
    )*};
}

operators!(Add add plus, Sub sub minus, Mul mul times, Div div over);

impl Neg for Num<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

impl From<[f32; 3]> for Triple<'_> {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self([Known(x), Known(y), Known(z)])
    }
}

impl<'p> From<Num<'p>> for Triple<'p> {
    fn from(value: Num<'p>) -> Self {
        Self([value; 3])
    }
}

impl From<f32> for Triple<'_> {
    fn from(value: f32) -> Self {
        Self([Known(value); 3])
    }
}

impl<'p> Triple<'p> {
    #[inline(never)]
    pub fn zip(self, other: Self, combine: &dyn Fn(Num<'p>, Num<'p>) -> Num<'p>) -> Self {
        Self(core::array::from_fn(|axis| combine(self.0[axis], other.0[axis])))
    }

    pub fn map(self, change: &dyn Fn(Num<'p>) -> Num<'p>) -> Self {
        self.zip(self, &|value, _| change(value))
    }

    pub fn value(self) -> [f32; 3] {
        self.0.map(Num::value)
    }

    pub fn mix(self, other: Self, share: Num<'p>) -> Self {
        self.zip(other, &|from, to| from.mix(to, share))
    }

    pub fn dot(self, other: Self) -> Num<'p> {
        let [x, y, z] = (self * other).0;
        x + y + z
    }

    pub fn cross(self, other: Self) -> Self {
        let turned = |Self([x, y, z]): Self| Self([y, z, x]);
        turned(self * turned(other) - turned(self) * other)
    }

    pub fn length(self) -> Num<'p> {
        self.dot(self).sqrt()
    }

    /// Of length 1, or 0 if it was 0.
    pub fn normalised(self) -> Self {
        self / self.length().max(1e-30)
    }

    /// Rec. 601 luma. LightWave's own weights are not published.
    pub fn brightness(self) -> Num<'p> {
        self.dot([0.299, 0.587, 0.114].into())
    }
}
