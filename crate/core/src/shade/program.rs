//! Collects the lines that formulas emit, and writes them out as GLSL ES 3.00.

use core::{cell::RefCell, fmt::Write};

use super::{
    camera::Viewpoint,
    num::{HASH_GLSL, Num, Triple},
};
use crate::{base::limits, prelude::*};

struct Line {
    glsl_type: &'static str,
    template: String,
    arguments: Vec<Operand>,
}

#[derive(Clone, Copy)]
enum Operand {
    Literal(f32),
    Line(usize),
}

#[derive(Default)]
pub struct Program {
    lines: RefCell<Vec<Line>>,
}

fn operands(arguments: &[Num]) -> Vec<Operand> {
    let operand = |argument: &Num| match *argument {
        Num::Known(value) => Operand::Literal(value),
        Num::Emitted(_, line) => Operand::Line(line),
    };
    arguments.iter().map(operand).collect()
}

impl Program {
    #[inline(never)]
    pub fn emit(&self, glsl_type: &'static str, template: &str, arguments: &[Num]) -> Num<'_> {
        let mut lines = self.lines.borrow_mut();
        lines.push(Line { glsl_type, template: template.to_owned(), arguments: operands(arguments) });
        Num::Emitted(self, lines.len() - 1)
    }

    /// A float that the shader is given.
    pub fn input(&self, expression: &str) -> Num<'_> {
        self.emit("float", expression, &[])
    }

    /// A `vec3` that the shader is given.
    pub fn triple(&self, name: &str) -> Triple<'_> {
        Triple(["x", "y", "z"].map(|axis| self.input(&format!("{name}.{axis}"))))
    }

    /// The four numbers of a `vec4` expression.
    pub fn quad(&self, template: &str, arguments: &[Num]) -> [Num<'_>; 4] {
        let whole = self.emit("vec4", template, arguments);
        ["$.x", "$.y", "$.z", "$.w"].map(|component| self.emit("float", component, &[whole]))
    }

    /// The statements that give `target` its four numbers, without the lines that they do not need.
    fn statements(&self, target: &str, outputs: [Num; 4]) -> String {
        self.emit("vec4", "vec4($, $, $, $)", &outputs);
        let lines = self.lines.borrow();
        let mut needed = vec![false; lines.len()];
        needed[lines.len() - 1] = true;
        for (position, line) in lines.iter().enumerate().rev() {
            for argument in &line.arguments {
                if let Operand::Line(earlier) = *argument {
                    needed[earlier] |= needed[position];
                }
            }
        }
        let mut text = String::new();
        for (position, line) in lines.iter().enumerate().filter(|(position, _)| needed[*position]) {
            let _ = write!(text, "  {} t{position} = ", line.glsl_type);
            let mut arguments = line.arguments.iter();
            for piece in line.template.split('$') {
                let _ = match arguments.next() {
                    Some(Operand::Line(earlier)) => write!(text, "{piece}t{earlier}"),
                    Some(&Operand::Literal(value)) if value == f32::from(value as u8) => {
                        write!(text, "{piece}{}.0", value as u8)
                    }
                    // By its bits, so that the GPU starts from the very number that the probe does.
                    Some(Operand::Literal(value)) => {
                        write!(text, "{piece}uintBitsToFloat({}u)", value.to_bits())
                    }
                    None => writeln!(text, "{piece};"),
                };
            }
        }
        text + &format!("  {target} = t{};\n", lines.len() - 1)
    }

    /// The shader that draws a surface in `colour`, with straight alpha.
    pub fn fragment_shader(&self, colour: [Num; 4], textures: usize) -> String {
        let mut text = preamble();
        for (name, glsl_type) in attributes() {
            let _ = writeln!(text, "in {glsl_type} v_{name};");
        }
        for unit in 0..textures {
            let _ = writeln!(text, "uniform sampler2D u_image{unit};");
        }
        let statements = self.statements("colour", colour);
        let main = format!("void main() {{\n{statements}  if (colour.a <= 0.0) discard;\n}}\n");
        text + "uniform vec3 u_values[10];\nout vec4 colour;\n" + HASH_GLSL + &main
    }
}

fn preamble() -> String {
    let precision = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
    format!("#version 300 es\n{precision}uniform vec3 u_eye, u_target, u_light;\nuniform float u_aspect;\n")
}

/// The mesh's arrays, in the order of their attribute locations.
fn attributes() -> impl Iterator<Item = (String, &'static str)> {
    let maps = (0..limits::SURFACE_MAPS).map(|slot| (format!("map{slot}"), "vec4"));
    ["position", "normal", "facet"].into_iter().map(|name| (name.to_owned(), "vec3")).chain(maps)
}

/// The vertex shader that every surface shares.
pub fn vertex_shader() -> String {
    let program = Program::default();
    let clip = Viewpoint::uniform(&program).clip(program.triple("a_position"));
    let (mut text, mut main) = (preamble(), program.statements("gl_Position", clip));
    for (location, (name, glsl_type)) in attributes().enumerate() {
        let _ = writeln!(
            text,
            "layout(location = {location}) in {glsl_type} a_{name};\nout {glsl_type} v_{name};"
        );
        let _ = writeln!(main, "  v_{name} = a_{name};");
    }
    format!("{text}uniform float u_point_size;\nvoid main() {{\n{main}  gl_PointSize = u_point_size;\n}}\n")
}
