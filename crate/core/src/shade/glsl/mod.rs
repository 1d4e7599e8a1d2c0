//! Prints programs as GLSL ES 3.00.

mod statements;

use core::fmt::{self, Display, Formatter};

use strum::{EnumCount, VariantArray};

use self::statements::{operands, write_statements};
use super::{
    backdrop,
    camera::Viewpoint,
    graph::{Graph, Neighbours},
    lighting::UNSEEN,
    lights, noise, num, point,
    program::{Basis, Input, Op, Program},
    scenery::{END_OF_LIGHTS, LIGHT_NUMBERS, ROW},
    stage::Stage,
};
use crate::{base::limits, model::Channel, prelude::*};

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

/// What a scene's vertex shader takes beside a mesh's arrays, from the location after theirs. `a_morphed` is the
/// array of positions again, but as morphs have moved them. The others are each instance's: the first three rows
/// of its node's matrix, and its opacity.
const INSTANCE_ARRAYS: [&str; 5] =
    ["vec3 a_morphed", "vec4 a_row0", "vec4 a_row1", "vec4 a_row2", "float a_opacity"];

/// A normal stays on its side of a mirrored face, so the page must turn the winding of such a node's fronts.
const PLACING: &str = "  mat4x3 matrix = transpose(mat3x4(a_row0, a_row1, a_row2));
  mat3 turn = mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
  if (dot(matrix[0], turn[0]) < 0.0) turn = -turn;
  v_world = vec4(matrix * vec4(a_morphed, 1.0), a_opacity);
  v_world_normal = turn * a_normal;
  v_world_facet = turn * a_facet;
";

/// The vertex shader that all the materials of a scene share, or all those of any other model.
pub fn vertex_shader(is_scene: bool) -> String {
    let graph = Graph::new(Neighbours::None);
    let position = point::vector(&graph, if is_scene { Input::WorldPosition } else { Input::Position });
    let program = num::compile(&graph, &Viewpoint::uniform(&graph).clip(position));
    VertexShader { program: &program, is_scene }.to_string()
}

/// What paints a scene's backdrop: one triangle over the whole picture, whose three vertices need no arrays.
#[apply(plain_data)]
pub struct BackdropShaders {
    /// GLSL ES 3.00.
    pub vertex_shader: String,
    /// It takes the camera's uniforms and the block `Stage`.
    pub fragment_shader: String,
}

impl BackdropShaders {
    /// They serve for any pose of the stage's scene.
    pub fn of(stage: &Stage) -> Self {
        const VERTEX: &str = "#version 300 es
out vec3 v_position;
void main() {
  v_position = vec3(gl_VertexID == 2 ? 3.0 : -1.0, gl_VertexID == 1 ? 3.0 : -1.0, 1.0);
  gl_Position = vec4(v_position, 1.0);
}
";
        let graph = Graph::for_gpu();
        let [x, y, _] = point::vector(&graph, Input::Position).0;
        let colour = backdrop::seen(stage.scenery(&graph), Viewpoint::uniform(&graph).ray([x, y]));
        let program = num::compile(&graph, &colour.0);
        let fragment_shader = BackdropShader { program: &program, stage }.to_string();
        Self { vertex_shader: VERTEX.to_owned(), fragment_shader }
    }
}

struct BackdropShader<'a> {
    program: &'a Program,
    stage: &'a Stage,
}

impl Display for BackdropShader<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { program, stage } = *self;
        f.write_str(PREAMBLE)?;
        write_block(f, stage)?;
        f.write_str("in vec3 v_position;\nout vec4 colour;\nvoid main() {\n")?;
        write_statements(f, program)?;
        writeln!(f, "  colour = vec4({}, 0.0);\n}}", operands(program, &program.outputs))
    }
}

/// The shader that draws a program's six outputs. Its colour is the light that is added.
///
/// A translucent one's alpha is the share of what is behind that is passed, of the component that `u_component`
/// names. It draws only the layer `u_layer`: with `u_solid` at 1 where nothing is passed, and at 0 elsewhere.
pub fn fragment_shader(program: &Program, is_translucent: bool, stage: Option<&Stage>) -> String {
    FragmentShader { program, is_translucent, stage }.to_string()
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

/// Declares what a scene's vertex shader works out. The fourth number of `v_world` is the opacity.
fn write_placed(f: &mut Formatter, qualifier: &str) -> fmt::Result {
    writeln!(f, "{qualifier} vec4 v_world;\n{qualifier} vec3 v_world_normal, v_world_facet;")
}

struct VertexShader<'a> {
    program: &'a Program,
    is_scene: bool,
}

impl Display for VertexShader<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { program, is_scene } = *self;
        f.write_str(PREAMBLE)?;
        for (location, VertexArray { name, glsl_type }) in vertex_arrays().enumerate() {
            writeln!(f, "layout(location = {location}) in {glsl_type} a_{name};")?;
            writeln!(f, "out {glsl_type} v_{name};")?;
        }
        if is_scene {
            for (location, declaration) in (vertex_arrays().count()..).zip(INSTANCE_ARRAYS) {
                writeln!(f, "layout(location = {location}) in {declaration};")?;
            }
            write_placed(f, "out")?;
        }
        f.write_str("uniform float u_point_size;\nvoid main() {\n")?;
        for VertexArray { name, .. } in vertex_arrays() {
            writeln!(f, "  v_{name} = a_{name};")?;
        }
        if is_scene {
            f.write_str(PLACING)?;
        }
        write_statements(f, program)?;
        writeln!(f, "  gl_Position = vec4({});", operands(program, &program.outputs))?;
        f.write_str("  gl_PointSize = u_point_size;\n}\n")
    }
}

struct FragmentShader<'a> {
    program: &'a Program,
    is_translucent: bool,
    stage: Option<&'a Stage>,
}

impl Display for FragmentShader<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { program, is_translucent, stage } = *self;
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
        if let Some(stage) = stage {
            write_placed(f, "in")?;
            write_block(f, stage)?;
            write_lights(f, stage)?;
        }
        write_noises(f, program)?;
        f.write_str("out vec4 colour;\nvoid main() {\n")?;
        write_statements(f, program)?;
        let (added, passed) = program.outputs.split_at(3);
        writeln!(f, "  colour = vec4({}, 0.0);", operands(program, added))?;
        if is_translucent {
            writeln!(f, "  vec3 passed = vec3({});", operands(program, passed))?;
            f.write_str("  colour.a = passed[u_component];\n")?;
            write_discards(f)?;
        }
        f.write_str("}\n")
    }
}

/// These come after the formulas, whose derivatives need every pixel of a quad.
fn write_discards(f: &mut Formatter) -> fmt::Result {
    writeln!(f, "  if (u_solid == int(passed.r + passed.g + passed.b > {UNSEEN})) discard;")?;
    writeln!(f, "  if (!reaches(u_layer) || reaches(u_layer + 1)) discard;")
}

fn write_block(f: &mut Formatter, stage: &Stage) -> fmt::Result {
    writeln!(f, "layout(std140) uniform Stage {{ vec4 u_stage[{}]; }};", stage.numbers().len() / ROW)
}

/// The loop's end is a uniform, so that no driver makes a copy of its body for each light.
fn write_lights(f: &mut Formatter, stage: &Stage) -> fmt::Result {
    let turn = lights::turn_of_loop();
    let first = stage.first_light_row;
    let step = LIGHT_NUMBERS / ROW;
    f.write_str("mat2x3 lights(vec3 receiver0, vec3 receiver1, vec3 receiver2) {\n")?;
    f.write_str("  mat2x3 sum = mat2x3(0.0);\n")?;
    writeln!(f, "  int end = int(u_stage[{}][{}]);", END_OF_LIGHTS / ROW, END_OF_LIGHTS % ROW)?;
    writeln!(f, "  for (int row = {first}; row < end; row += {step}) {{")?;
    write_statements(f, &turn)?;
    writeln!(f, "  sum += mat2x3({});\n  }}\n  return sum;\n}}", operands(&turn, &turn.outputs))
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
