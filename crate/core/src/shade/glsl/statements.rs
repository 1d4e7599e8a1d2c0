//! A program's operations as statements of GLSL.

use core::fmt::{self, Display, Formatter};

use crate::{
    prelude::*,
    shade::{
        program::{Binary, Direction, Input, Op, Program, Ternary, Unary, Uniform, Value},
        scenery::ROW,
    },
};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

/// A variable for each value but the constants.
pub fn write_statements(f: &mut Formatter, program: &Program) -> fmt::Result {
    for (position, op) in program.ops.iter().enumerate() {
        let glsl_type = match op {
            Op::Constant(_) => continue,
            Op::Texel(..) => "vec4",
            Op::Vector(_) => "vec3",
            Op::Lights(_) => "mat2x3",
            _ => "float",
        };
        write!(f, "  {glsl_type} t{position} = ")?;
        write_expression(f, program, *op)?;
        f.write_str(";\n")?;
    }
    Ok(())
}

/// Values as the arguments of a call.
pub fn operands(program: &Program, values: &[Value]) -> String {
    let texts: Vec<_> = values.iter().map(|&value| Operand { program, value }.to_string()).collect();
    texts.join(", ")
}

fn write_expression(f: &mut Formatter, program: &Program, op: Op) -> fmt::Result {
    let operand = |value| Operand { program, value };
    match op {
        Op::Constant(bits) => write_constant(f, bits),
        Op::Input(input) => write_input(f, input),
        Op::Uniform(uniform) => write_uniform(f, uniform),
        Op::Unary(op, [a]) => write!(f, "{}({})", function_name(op), operand(a)),
        Op::Binary(op, operands) => write_binary(f, op, operands.map(operand)),
        Op::Ternary(op, operands) => write_ternary(f, op, operands.map(operand)),
        Op::Derivative(Direction::Across, [a]) => write!(f, "dFdx({})", operand(a)),
        Op::Derivative(Direction::Up, [a]) => write!(f, "dFdy({})", operand(a)),
        Op::Texel(unit, operands) => {
            let [s, t, level] = operands.map(operand);
            write!(f, "textureLod(u_image{unit}, vec2({s}, {t}), {level})")
        }
        Op::Component(component, [texel]) => write!(f, "{}.{}", operand(texel), COMPONENTS[component]),
        Op::Lattice(column, [row]) => {
            write!(f, "u_lattice[int({}) & 255].{}", operand(row), COMPONENTS[column])
        }
        Op::Noise(basis, point) => write!(f, "noise{basis}(vec3({}))", operands(program, &point)),
        Op::Vector(numbers) => write!(f, "vec3({})", operands(program, &numbers)),
        Op::Lights(receiver) => write!(f, "lights({})", operands(program, &receiver)),
        Op::Received(nth, [sum]) => write!(f, "{}[{}].{}", operand(sum), nth / 3, COMPONENTS[nth % 3]),
    }
}

/// A fraction is given by its bits, so that the GPU starts from the very number that the probe does.
fn write_constant(f: &mut Formatter, bits: u32) -> fmt::Result {
    let number = f32::from_bits(bits);
    let whole = number as u8;
    if number == f32::from(whole) { write!(f, "{whole}.0") } else { write!(f, "uintBitsToFloat({bits}u)") }
}

fn write_input(f: &mut Formatter, input: Input) -> fmt::Result {
    match input {
        Input::Position(axis) => write!(f, "v_position.{}", COMPONENTS[axis]),
        Input::Normal(axis) => write!(f, "v_normal.{}", COMPONENTS[axis]),
        Input::Facet(axis) => write!(f, "v_facet.{}", COMPONENTS[axis]),
        Input::Attribute(attribute, component) => {
            write!(f, "v_map{}.{}", attribute.index(), COMPONENTS[component])
        }
        Input::Side => f.write_str("gl_FrontFacing ? 1.0 : -1.0"),
        Input::WorldPosition(axis) => write!(f, "v_world.{}", COMPONENTS[axis]),
        Input::WorldNormal(axis) => write!(f, "v_world_normal.{}", COMPONENTS[axis]),
        Input::WorldFacet(axis) => write!(f, "v_world_facet.{}", COMPONENTS[axis]),
        Input::Opacity => f.write_str("v_world.w"),
    }
}

fn write_uniform(f: &mut Formatter, uniform: Uniform) -> fmt::Result {
    match uniform {
        Uniform::Eye(axis) => write!(f, "u_eye.{}", COMPONENTS[axis]),
        Uniform::Target(axis) => write!(f, "u_target.{}", COMPONENTS[axis]),
        Uniform::Light(axis) => write!(f, "u_light.{}", COMPONENTS[axis]),
        Uniform::Aspect => f.write_str("u_aspect"),
        Uniform::Up(axis) => write!(f, "u_up.{}", COMPONENTS[axis]),
        Uniform::Lens(side) => write!(f, "u_lens.{}", COMPONENTS[side]),
        Uniform::Stage(at) => write!(f, "u_stage[{}].{}", at / ROW, COMPONENTS[at % ROW]),
        Uniform::Lamp(at) => write!(f, "u_stage[row + {}].{}", at / ROW, COMPONENTS[at % ROW]),
        Uniform::Receiver(nth, axis) => write!(f, "receiver{nth}.{}", COMPONENTS[axis]),
        Uniform::Channel(channel, component) => {
            write!(f, "u_values[{}].{}", channel as usize, COMPONENTS[component])
        }
    }
}

fn function_name(op: Unary) -> &'static str {
    match op {
        Unary::Abs => "abs",
        Unary::Floor => "floor",
        Unary::Sqrt => "sqrt",
        Unary::Log2 => "log2",
        Unary::Exp2 => "exp2",
        Unary::Sin => "sin",
    }
}

fn write_binary(f: &mut Formatter, op: Binary, [a, b]: [Operand; 2]) -> fmt::Result {
    match op {
        Binary::Add => write!(f, "{a} + {b}"),
        Binary::Subtract => write!(f, "{a} - {b}"),
        Binary::Multiply => write!(f, "{a} * {b}"),
        Binary::Divide => write!(f, "{a} / {b}"),
        Binary::Min => write!(f, "min({a}, {b})"),
        Binary::Max => write!(f, "max({a}, {b})"),
        Binary::Atan2 => write!(f, "atan({a}, {b})"),
        Binary::Above => write!(f, "float({a} > {b})"),
    }
}

fn write_ternary(f: &mut Formatter, op: Ternary, [a, b, c]: [Operand; 3]) -> fmt::Result {
    match op {
        Ternary::Select => write!(f, "{a} > 0.5 ? {b} : {c}"),
        Ternary::Mix => write!(f, "{a} + ({b} - {a}) * {c}"),
    }
}

/// A value where it is used: its variable, or a constant itself.
struct Operand<'a> {
    program: &'a Program,
    value: Value,
}

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.program.ops[self.value.0] {
            Op::Constant(bits) => write_constant(f, bits),
            _ => write!(f, "t{}", self.value.0),
        }
    }
}
