//! Prints programs as GLSL ES 3.00.

use core::fmt::{self, Display, Formatter};

use strum::{EnumCount, VariantArray};

use super::{
    camera::Viewpoint,
    graph::{Graph, Neighbours},
    noise, point,
    program::{Basis, Binary, Direction, Input, Op, Program, Ternary, Unary, Uniform, Value},
};
use crate::{base::limits, model::Channel, prelude::*};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

const PREAMBLE: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec3 u_eye, u_target, u_light, u_up;
uniform vec2 u_lens;
uniform float u_aspect;
";

/// A block, since WebGL2 does not promise room for so many plain uniforms.
const LATTICE: &str = "layout(std140) uniform Lattice { vec4 u_lattice[256]; };\n";

/// The page draws see-through surfaces one layer at a time. For each pixel, `u_layers` has the nearness of each
/// layer from the front, or 0 where there are no more. A fragment belongs to the layer that it is closest to, so
/// each is drawn exactly once, even one that only grazes its pixel or shares a plane with another.
const LAYERS: &str = "uniform highp usampler2DArray u_layers;
uniform int u_layer, u_layer_count, u_component, u_solid;
float nearness_of(int layer) {
  return uintBitsToFloat(texelFetch(u_layers, ivec3(gl_FragCoord.xy, layer), 0).r);
}
bool reaches(int layer) {
  if (layer == 0) return true;
  if (layer == u_layer_count) return false;
  float nearness = nearness_of(layer);
  return nearness > 0.0 && gl_FragCoord.w <= 0.5 * (nearness + nearness_of(layer - 1));
}
";

/// These come after the formulas, whose derivatives need every pixel of a quad.
const DISCARDS: &str = "  if (u_solid == int(passed.r + passed.g + passed.b > 0.002)) discard;
  if (!reaches(u_layer) || reaches(u_layer + 1)) discard;
";

/// The vertex shader that every material shares.
pub fn vertex_shader() -> String {
    let graph = Graph::new(Neighbours::None);
    let position = point::vector(&graph, Input::Position);
    let clip = Viewpoint::uniform(&graph).clip(position);
    let program = graph.compile(&clip.map(|coordinate| coordinate.value_in(&graph)));
    VertexShader(&program).to_string()
}

/// The shader that draws a program's six outputs. Its colour is the light that is added.
///
/// A translucent one's alpha is the share of what is behind that is passed, of the component that `u_component`
/// names. It draws only the layer `u_layer`: with `u_solid` at 1 where nothing is passed, and at 0 elsewhere.
pub fn fragment_shader(program: &Program, is_translucent: bool) -> String {
    FragmentShader { program, is_translucent }.to_string()
}

/// One of a mesh's arrays.
struct VertexArray {
    name: String,
    glsl_type: &'static str,
}

/// In the order of their attribute locations.
fn vertex_arrays() -> impl Iterator<Item = VertexArray> {
    let vectors =
        ["position", "normal", "facet"].map(|name| VertexArray { name: name.to_owned(), glsl_type: "vec3" });
    let map = |slot| VertexArray { name: format!("map{slot}"), glsl_type: "vec4" };
    vectors.into_iter().chain((0..limits::SURFACE_MAPS).map(map))
}

struct VertexShader<'a>(&'a Program);

impl Display for VertexShader<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(PREAMBLE)?;
        for (location, VertexArray { name, glsl_type }) in vertex_arrays().enumerate() {
            writeln!(f, "layout(location = {location}) in {glsl_type} a_{name};")?;
            writeln!(f, "out {glsl_type} v_{name};")?;
        }
        f.write_str("uniform float u_point_size;\nvoid main() {\n")?;
        for VertexArray { name, .. } in vertex_arrays() {
            writeln!(f, "  v_{name} = a_{name};")?;
        }
        write_statements(f, self.0)?;
        writeln!(f, "  gl_Position = vec4({});", operands(self.0, &self.0.outputs))?;
        f.write_str("  gl_PointSize = u_point_size;\n}\n")
    }
}

struct FragmentShader<'a> {
    program: &'a Program,
    is_translucent: bool,
}

impl Display for FragmentShader<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { program, is_translucent } = *self;
        f.write_str(PREAMBLE)?;
        for VertexArray { name, glsl_type } in vertex_arrays() {
            writeln!(f, "in {glsl_type} v_{name};")?;
        }
        for unit in 0..texture_units(program) {
            writeln!(f, "uniform sampler2D u_image{unit};")?;
        }
        writeln!(f, "uniform vec3 u_values[{}];", Channel::COUNT)?;
        if is_translucent {
            f.write_str(LAYERS)?;
        }
        write_noises(f, program)?;
        f.write_str("out vec4 colour;\nvoid main() {\n")?;
        write_statements(f, program)?;
        let (added, passed) = program.outputs.split_at(3);
        writeln!(f, "  colour = vec4({}, 0.0);", operands(program, added))?;
        if is_translucent {
            writeln!(f, "  vec3 passed = vec3({});", operands(program, passed))?;
            f.write_str("  colour.a = passed[u_component];\n")?;
            f.write_str(DISCARDS)?;
        }
        f.write_str("}\n")
    }
}

/// A function for each kind of noise that the program calls.
fn write_noises(f: &mut Formatter, program: &Program) -> fmt::Result {
    if program.calls_noise() {
        f.write_str(LATTICE)?;
    }
    for &basis in Basis::VARIANTS {
        if !program.ops.iter().any(|op| matches!(*op, Op::Noise(called, _) if called == basis)) {
            continue;
        }
        let graph = Graph::new(Neighbours::None);
        let value = noise::spelled_out(&graph, basis, point::vector(&graph, Input::Position));
        let function = graph.compile(&[value.value_in(&graph)]);
        writeln!(f, "float noise{basis}(vec3 v_position) {{")?;
        write_statements(f, &function)?;
        writeln!(f, "  return {};\n}}", operands(&function, &function.outputs))?;
    }
    Ok(())
}

fn texture_units(program: &Program) -> usize {
    let needed = |op: &Op| if let Op::Texel(unit, _) = op { unit + 1 } else { 0 };
    program.ops.iter().map(needed).max().unwrap_or(0)
}

/// A variable for each value but the constants.
fn write_statements(f: &mut Formatter, program: &Program) -> fmt::Result {
    for (position, op) in program.ops.iter().enumerate() {
        let glsl_type = match op {
            Op::Constant(_) => continue,
            Op::Texel(..) => "vec4",
            _ => "float",
        };
        write!(f, "  {glsl_type} t{position} = ")?;
        write_expression(f, program, *op)?;
        f.write_str(";\n")?;
    }
    Ok(())
}

/// Values as the arguments of a call.
fn operands(program: &Program, values: &[Value]) -> String {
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
