//! A number that is either known now or computed later.
//!
//! Arithmetic on known numbers is simply done. Any other adds an operation to a graph. So a formula reads as
//! plain arithmetic, and its constants fold away.

use core::{
    f32::consts::FRAC_PI_2,
    ops::{Add, Div, Mul, Neg, Sub},
};

use super::{
    graph::{Graph, Neighbours},
    kernels::{LANES, Lanes},
    program::{Binary, Direction, Op, Program, Ternary, Unary, Value},
};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Num<'g> {
    Known(f32),
    Computed(&'g Graph, Value),
}

use Num::{Computed, Known};

pub const ZERO: Num = Known(0.0);
pub const ONE: Num = Known(1.0);

impl From<f32> for Num<'_> {
    fn from(value: f32) -> Self {
        Known(value)
    }
}

/// Recording operations.
impl<'g> Num<'g> {
    pub fn of(graph: &'g Graph, op: Op) -> Self {
        Computed(graph, graph.add(op))
    }

    /// Its place in a graph, where a known number is a constant.
    pub fn value_in(self, graph: &Graph) -> Value {
        match self {
            Known(number) => graph.add(Op::Constant(number.to_bits())),
            Computed(_, value) => value,
        }
    }

    /// The number, or NaN if it is not yet known.
    pub fn known(self) -> f32 {
        if let Known(number) = self { number } else { f32::NAN }
    }

    /// Whether it is known to be this.
    pub fn is(self, number: f32) -> bool {
        self.known() == number
    }

    fn graph(self) -> Option<&'g Graph> {
        if let Computed(graph, _) = self { Some(graph) } else { None }
    }

    fn folded(compute: impl FnOnce(&mut [Lanes])) -> Self {
        let mut result = [[0.0; LANES]];
        compute(&mut result);
        Known(result[0][0])
    }

    /// A known number, as an operation takes it.
    fn lanes(self) -> [Lanes; 1] {
        [[self.known(); LANES]]
    }

    fn unary(self, op: Unary) -> Self {
        match self {
            Known(_) => Self::folded(|out| op.apply(&self.lanes(), out)),
            Computed(graph, value) => Self::of(graph, Op::Unary(op, [value])),
        }
    }

    fn binary(op: Binary, a: Self, b: Self) -> Self {
        match a.graph().or(b.graph()) {
            None => Self::folded(|out| op.apply([&a.lanes(), &b.lanes()], out)),
            Some(graph) => Self::of(graph, Op::Binary(op, [a.value_in(graph), b.value_in(graph)])),
        }
    }

    fn ternary(op: Ternary, [a, b, c]: [Self; 3]) -> Self {
        match a.graph().or(b.graph()).or(c.graph()) {
            None => Self::folded(|out| op.apply([&a.lanes(), &b.lanes(), &c.lanes()], out)),
            Some(graph) => Self::of(graph, Op::Ternary(op, [a, b, c].map(|operand| operand.value_in(graph)))),
        }
    }
}

/// Functions. Those that could give no number are guarded, since GPUs differ in what they do then.
impl<'g> Num<'g> {
    pub fn abs(self) -> Self {
        self.unary(Unary::Abs)
    }

    pub fn floor(self) -> Self {
        self.unary(Unary::Floor)
    }

    pub fn sqrt(self) -> Self {
        self.max(0.0).unary(Unary::Sqrt)
    }

    pub fn log2(self) -> Self {
        self.max(1e-30).unary(Unary::Log2)
    }

    pub fn exp2(self) -> Self {
        self.unary(Unary::Exp2)
    }

    pub fn sin(self) -> Self {
        self.unary(Unary::Sin)
    }

    pub fn cos(self) -> Self {
        (self + FRAC_PI_2).sin()
    }

    /// Those of a known angle are as exact as can be, since they turn every point.
    pub fn sin_cos(self) -> [Self; 2] {
        match self {
            Known(angle) => <[f32; 2]>::from(libm::sincosf(angle)).map(Known),
            Computed(..) => [self.sin(), self.cos()],
        }
    }

    /// Of a number that is not negative.
    pub fn powf(self, exponent: impl Into<Self>) -> Self {
        match exponent.into() {
            Known(1.0) => self,
            exponent => (self.log2() * exponent).exp2(),
        }
    }

    /// The angle of (`x`, `self`), which is 0 at the origin.
    pub fn atan2(self, x: Self) -> Self {
        let is_off_origin = (self.abs() + x.abs()).above(1e-20);
        Self::binary(Binary::Atan2, self, is_off_origin.select(x, ONE))
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        Self::binary(Binary::Min, self, other.into())
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        Self::binary(Binary::Max, self, other.into())
    }

    /// 1 if greater than `other`, else 0.
    pub fn above(self, other: impl Into<Self>) -> Self {
        Self::binary(Binary::Above, self, other.into())
    }

    /// `yes` where this is 1, and `no` where it is 0. The other may be infinite without harm.
    pub fn select(self, yes: Self, no: Self) -> Self {
        match self {
            Known(condition) if condition > 0.5 => yes,
            Known(_) => no,
            Computed(..) => Self::ternary(Ternary::Select, [self, yes, no]),
        }
    }

    pub fn mix(self, other: Self, share: Self) -> Self {
        match share {
            Known(0.0) => self,
            Known(1.0) => other,
            _ if self.is(other.known()) => self,
            _ => Self::ternary(Ternary::Mix, [self, other, share]),
        }
    }

    /// How much it changes to the next pixel: nothing, where a point has no neighbours.
    pub fn derivative(self, direction: Direction) -> Self {
        match self {
            Computed(graph, value) if graph.neighbours == Neighbours::Quads => {
                Self::of(graph, Op::Derivative(direction, [value]))
            }
            _ => ZERO,
        }
    }

    pub fn fract(self) -> Self {
        self - self.floor()
    }

    pub fn saturate(self) -> Self {
        self.max(0.0).min(1.0)
    }

    /// From 0 to 1 with a flat start and end.
    pub fn eased(self) -> Self {
        self * self * (self * -2.0 + 3.0)
    }

    /// Eases from 0 at `from` to 1 at `to`, or steps if there is no room between them.
    pub fn smoothstep(self, from: f32, to: f32) -> Self {
        if to > from { ((self - from) / (to - from)).saturate().eased() } else { self.above(from) }
    }
}

impl<'g, T: Into<Num<'g>>> Add<T> for Num<'g> {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match (self, other.into()) {
            (Known(0.0), kept) | (kept, Known(0.0)) => kept,
            (a, b) => Self::binary(Binary::Add, a, b),
        }
    }
}

impl<'g, T: Into<Num<'g>>> Sub<T> for Num<'g> {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        match other.into() {
            Known(0.0) => self,
            other => Self::binary(Binary::Subtract, self, other),
        }
    }
}

impl<'g, T: Into<Num<'g>>> Mul<T> for Num<'g> {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        match (self, other.into()) {
            (Known(0.0), _) | (_, Known(0.0)) => ZERO,
            (Known(1.0), kept) | (kept, Known(1.0)) => kept,
            (a, b) => Self::binary(Binary::Multiply, a, b),
        }
    }
}

impl<'g, T: Into<Num<'g>>> Div<T> for Num<'g> {
    type Output = Self;

    fn div(self, other: T) -> Self {
        match other.into() {
            Known(1.0) => self,
            other => Self::binary(Binary::Divide, self, other),
        }
    }
}

impl Neg for Num<'_> {
    type Output = Self;

    /// Taken from 0, which never gives the -0 that would put a point on the other side of a seam.
    fn neg(self) -> Self {
        ZERO - self
    }
}

/// The program whose outputs are these numbers.
pub fn compile(graph: &Graph, outputs: &[Num]) -> Program {
    let values: Vec<_> = outputs.iter().map(|number| number.value_in(graph)).collect();
    graph.compile(&values)
}
