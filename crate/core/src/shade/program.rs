//! The operations that every formula comes down to.

use super::lattice::Lattice;
use crate::{
    model::{AttributeId, Channel},
    prelude::*,
};

/// A list of operations. Each gives one value, from inputs, constants and the values before it.
///
/// No operation is repeated, has only constants to work on, or gives a value that no output needs.
#[derive(Debug, Clone, PartialEq)]
pub struct Program {
    pub(super) ops: Vec<Op>,
    pub(super) outputs: Vec<Value>,
    /// Empty unless it looks something up there.
    pub(super) lattice: Lattice,
}

/// The result of an operation, by that operation's position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub usize);

/// A number that differs from point to point. Each `usize` is a component: x, y, z or w.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    /// The point, in its object's coordinates, where no morph has moved it.
    Position(usize),
    /// The interpolated normal, of any length; 0 on a line.
    Normal(usize),
    /// The polygon's own normal.
    Facet(usize),
    /// One of the material's vertex attributes.
    Attribute(AttributeId, usize),
    /// 1 where the polygon's front is seen, and -1 where its back is.
    Side,
    /// The point in a scene, morphed and placed. Only a shader that has a [`Stage`](super::Stage) asks for these four.
    WorldPosition(usize),
    /// [`Self::Normal`] in a scene, of any length.
    WorldNormal(usize),
    /// [`Self::Facet`] in a scene, of any length.
    WorldFacet(usize),
    /// That of the node which is drawn, from 0 to 1.
    Opacity,
}

/// A number that a GPU is given for each drawing, so that its shaders outlast a move of the camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Uniform {
    Eye(usize),
    Target(usize),
    Light(usize),
    Aspect,
    Up(usize),
    Lens(usize),
    /// A channel's own value. Untextured materials differ in nothing else, and so share one shader.
    Channel(Channel, usize),
    /// One of the numbers of a [`Stage`](super::Stage).
    Stage(usize),
    /// Within the loop over a scene's lights: one of the numbers of the light whose turn it is.
    Lamp(usize),
    /// Within that loop: a component of one of the operands of [`Op::Lights`].
    Receiver(usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number, since floats cannot be hashed.
    Constant(u32),
    Input(Input),
    Uniform(Uniform),
    Unary(Unary, [Value; 1]),
    Binary(Binary, [Value; 2]),
    Ternary(Ternary, [Value; 3]),
    /// How much a value changes from one pixel to the next.
    Derivative(Direction, [Value; 1]),
    /// The four numbers of the image on a texture unit, at `s`, `t` and a level of its mipmap.
    Texel(usize, [Value; 3]),
    /// One of the four numbers of a texel.
    Component(usize, [Value; 1]),
    /// One of the four numbers in a row of the [`Lattice`].
    Lattice(usize, [Value; 1]),
    /// One octave of noise, as a call that keeps a shader short. A program for batches spells it out.
    Noise(Basis, [Value; 3]),
    /// Three numbers as one operand.
    Vector([Value; 3]),
    /// The sum of a scene's lights, as a call to a loop. A program for batches spells each light out.
    Lights([Value; 3]),
    /// One of the six numbers of that sum.
    Received(usize, [Value; 1]),
}

/// A kind of noise, with about one feature to each unit of length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
pub enum Basis {
    /// Perlin's, which waves about 0.
    Gradient,
    /// Worley's: the distance to the nearest of some scattered points, from 0 to 1.
    Cellular,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    Abs,
    Floor,
    Sqrt,
    Log2,
    Exp2,
    Sin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    /// Of `y` and `x`.
    Atan2,
    /// 1 if the first is the greater, else 0.
    Above,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ternary {
    /// The second if the first is 1, and the third if it is 0.
    Select,
    /// From the first to the second, by the third.
    Mix,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Across,
    Up,
}

impl Op {
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Constant(_) | Self::Input(_) | Self::Uniform(_) => &[],
            Self::Unary(_, operands)
            | Self::Derivative(_, operands)
            | Self::Component(_, operands)
            | Self::Received(_, operands)
            | Self::Lattice(_, operands) => operands,
            Self::Binary(_, operands) => operands,
            Self::Ternary(_, operands)
            | Self::Texel(_, operands)
            | Self::Noise(_, operands)
            | Self::Vector(operands)
            | Self::Lights(operands) => operands,
        }
    }

    /// The same operation on other values.
    pub fn renumbered(self, new: impl Fn(Value) -> Value) -> Self {
        match self {
            Self::Constant(_) | Self::Input(_) | Self::Uniform(_) => self,
            Self::Unary(op, operands) => Self::Unary(op, operands.map(new)),
            Self::Binary(op, operands) => Self::Binary(op, operands.map(new)),
            Self::Ternary(op, operands) => Self::Ternary(op, operands.map(new)),
            Self::Derivative(direction, operands) => Self::Derivative(direction, operands.map(new)),
            Self::Texel(unit, operands) => Self::Texel(unit, operands.map(new)),
            Self::Component(component, operands) => Self::Component(component, operands.map(new)),
            Self::Lattice(column, operands) => Self::Lattice(column, operands.map(new)),
            Self::Noise(basis, operands) => Self::Noise(basis, operands.map(new)),
            Self::Vector(operands) => Self::Vector(operands.map(new)),
            Self::Lights(operands) => Self::Lights(operands.map(new)),
            Self::Received(number, operands) => Self::Received(number, operands.map(new)),
        }
    }
}

impl Program {
    /// How many operations it has.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// Whether it compares the points of a quad.
    pub fn has_derivatives(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Derivative(..)))
    }

    /// Whether it may read the smaller copies of the image on a texture unit.
    pub fn shrinks(&self, unit: usize) -> bool {
        let is_full_size = |level: Value| self.ops[level.0] == Op::Constant(0);
        self.ops
            .iter()
            .any(|op| matches!(*op, Op::Texel(own, [.., level]) if own == unit && !is_full_size(level)))
    }

    /// Whether it asks where a scene puts a point.
    pub(super) fn reads_world(&self) -> bool {
        use Input::{WorldFacet, WorldNormal, WorldPosition};
        self.ops.iter().any(|op| matches!(op, Op::Input(WorldPosition(_) | WorldNormal(_) | WorldFacet(_))))
    }

    pub(super) fn calls_noise(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Noise(..)))
    }

    /// How many outputs it has.
    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }
}
