//! A model's vertices and indices, and the stretches of them that its meshes draw.

use alloc::sync::Arc;
use core::ops::Range;

use super::ids::MaterialId;
use crate::prelude::*;

/// A large array, which is shared and never copied.
pub type Buffer<T> = Arc<Vec<T>>;

/// The vertices and indices of all a model's meshes.
///
/// Each polygon corner is one vertex, in file order, so that seams need no splitting and any vertex leads back
/// to its polygon. A face of a subdivided cage has the corners of all its quads.
#[derive(Debug, Clone, Default)]
pub struct Buffers {
    /// Each vertex's position in the model, in metres.
    pub positions: Buffer<[f32; 3]>,
    /// Each vertex's smoothed normal; 0 for points and lines.
    pub normals: Buffer<[f32; 3]>,
    /// Each vertex's polygon's normal. Empty unless a cubic projection needs it.
    pub facets: Buffer<[f32; 3]>,
    /// UV sets, colours and weights. At each vertex, buffer `n` holds the `n`th of the
    /// [`attributes`](super::Material::attributes) that the vertex's material names.
    pub attributes: Vec<Buffer<[f32; 4]>>,
    /// Vertex numbers, in the stretches that primitives give.
    pub indices: Buffer<u32>,
}

/// What a node draws.
#[derive(Debug, Clone, Default)]
pub struct Mesh {
    /// One for each material that it uses.
    pub primitives: Vec<Primitive>,
    /// The shapes that a scene's pose mixes into it.
    pub targets: Vec<MorphTarget>,
}

/// A shape that a mesh can take. Its weight scales its moves, and those of a mesh's targets add up.
#[derive(Debug, Clone, Default)]
pub struct MorphTarget {
    /// The item whose shape it is.
    pub name: String,
    /// The mesh's first vertex, which the first of the moves is for.
    pub first_vertex: usize,
    /// How far each of the mesh's vertices moves.
    pub positions: Buffer<[f32; 3]>,
    /// How its normal changes.
    pub normals: Buffer<[f32; 3]>,
}

/// All that one mesh draws with one material, as stretches of [`Buffers::indices`].
#[derive(Debug, Clone, Default)]
pub struct Primitive {
    /// What it is drawn with.
    pub material: MaterialId,
    /// Triples of indices.
    pub triangles: Range<usize>,
    /// Pairs of indices.
    pub lines: Range<usize>,
    /// Single indices.
    pub points: Range<usize>,
    /// Pairs of indices around each face, for a wireframe.
    pub edges: Range<usize>,
}

impl Buffers {
    /// The vertex numbers of a primitive's triangles.
    pub fn triangles(&self, primitive: &Primitive) -> &[[u32; 3]] {
        self.indices[primitive.triangles.clone()].as_chunks().0
    }

    /// The positions of a triangle's corners.
    pub fn corners(&self, triangle: [u32; 3]) -> [[f32; 3]; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }
}
