//! What a surface looks like at a point. Every formula is written once, over [`num::Num`]:
//! given numbers it computes the answer, and given a shader's inputs it writes that shader.

pub mod camera;
pub mod caveats;
pub mod gradient;
pub mod lighting;
mod mapping;
mod noise;
pub mod num;
pub mod program;
pub mod sampling;
pub mod stack;
