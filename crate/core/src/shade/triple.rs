//! Three numbers: a point, a direction or a colour.

use core::ops::{Add, Div, Mul, Sub};

use super::num::Num;
use crate::model::LUMA;

#[derive(Clone, Copy)]
pub struct Triple<'g>(pub [Num<'g>; 3]);

impl From<[f32; 3]> for Triple<'_> {
    fn from(numbers: [f32; 3]) -> Self {
        Self(numbers.map(Num::Known))
    }
}

impl<'g> From<Num<'g>> for Triple<'g> {
    fn from(number: Num<'g>) -> Self {
        Self([number; 3])
    }
}

impl From<f32> for Triple<'_> {
    fn from(number: f32) -> Self {
        Self([Num::Known(number); 3])
    }
}

macro_rules! componentwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<'g, T: Into<Triple<'g>>> $trait<T> for Triple<'g> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.zip(other.into(), &Num::$method)
            }
        }
    )*};
}

componentwise!(Add add, Sub sub, Mul mul, Div div);

impl<'g> Triple<'g> {
    pub fn from_fn(component: impl FnMut(usize) -> Num<'g>) -> Self {
        Self(core::array::from_fn(component))
    }

    pub fn zip(self, other: Self, combine: &dyn Fn(Num<'g>, Num<'g>) -> Num<'g>) -> Self {
        Self::from_fn(|axis| combine(self.0[axis], other.0[axis]))
    }

    pub fn map(self, change: impl Fn(Num<'g>) -> Num<'g>) -> Self {
        Self(self.0.map(change))
    }

    /// The numbers, or NaN for those not yet known.
    pub fn known(self) -> [f32; 3] {
        self.0.map(Num::known)
    }

    /// The value of a channel of single numbers.
    pub fn first(self) -> Num<'g> {
        self.0[0]
    }

    pub fn mix(self, other: Self, share: Num<'g>) -> Self {
        self.zip(other, &|from, to| from.mix(to, share))
    }

    pub fn dot(self, other: Self) -> Num<'g> {
        let [x, y, z] = (self * other).0;
        x + y + z
    }

    pub fn cross(self, other: Self) -> Self {
        let [x, y, z] = self.0;
        let [u, v, w] = other.0;
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    pub fn length(self) -> Num<'g> {
        self.dot(self).sqrt()
    }

    /// Of length 1, or 0 if it was 0.
    pub fn normalised(self) -> Self {
        self / self.length().max(1e-30)
    }

    pub fn brightness(self) -> Num<'g> {
        self.dot(LUMA.into())
    }
}
