//! What a material looks like at a point.
//!
//! Each formula is written once, over numbers that record what is done to them. A [`Shader`] runs the formulas to
//! get a [`Program`]: a short list of operations, which is printed as GLSL for the GPU, or run over batches of
//! points by an [`Evaluator`]. So the two cannot disagree.

mod backdrop;
mod batch;
mod blend;
mod camera;
mod first_view;
mod fog;
mod fractal;
mod functions;
mod glsl;
mod gradient;
mod graph;
mod kernels;
mod lattice;
mod lighting;
mod lights;
mod mapping;
mod marking;
mod measure;
mod mipmap;
mod noise;
mod num;
mod pattern;
mod pbr;
mod point;
mod program;
mod recipe;
mod reflection;
mod sampling;
mod scenery;
mod shader;
mod stack;
mod stage;
mod trace;
mod triple;

pub use self::{
    batch::Evaluator,
    camera::Camera,
    first_view::FirstView,
    glsl::{BackdropShaders, vertex_shader},
    graph::Neighbours,
    lighting::Terms,
    marking::Marking,
    mipmap::Mipmap,
    program::{Input, Program},
    sampling::Texture,
    shader::Shader,
    stage::Stage,
    trace::{ChannelTrace, InWorld, LayerTrace, SurfacePoint, SurfaceTrace},
};
pub(crate) use self::{
    gradient::colour_at,
    lattice::Lattice,
    lighting::UNSEEN,
    pbr::Map,
    recipe::{Flat, Formula, ImageLayer, Recipe},
};
