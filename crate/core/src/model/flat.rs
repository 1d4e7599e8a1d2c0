//! One level of a model without its tree, as a GPU wants it.

use core::ops::Range;

use glam::Vec3;

use super::{
    buffers::{Buffer, Buffers, Primitive},
    extent::extent,
    ids::{LevelId, NodeId},
    material::{Attribute, Material},
    tree::{Model, Node},
};
use crate::prelude::*;

/// How many radii away a sphere just fits the viewer's picture.
const FITTING_DISTANCE: f32 = 3.6;
/// A thing is flat if its triangles' normals, summed by area, keep this share of that area.
const FLATNESS: f32 = 0.4;

/// A drawable object, in left-handed coordinates. It shares its model's buffers.
#[derive(Debug, Clone, Default)]
pub struct FlatMesh {
    /// Each vertex's position.
    pub positions: Buffer<[f32; 3]>,
    /// Each vertex's smoothed normal; 0 for points and lines.
    pub normals: Buffer<[f32; 3]>,
    /// Each vertex's polygon's normal. Empty unless a cubic projection needs it.
    pub facets: Buffer<[f32; 3]>,
    /// `maps[n][v]` is the value at vertex `v` of the `n`th of its surface's [`MeshSurface::maps`].
    pub maps: Vec<Buffer<[f32; 4]>>,
    /// Vertex numbers, in the stretches that `parts` give.
    pub indices: Buffer<u32>,
    /// One for each surface on each layer.
    pub parts: Vec<MeshPart>,
    /// What [`MeshPart::layer`] counts.
    pub layers: Vec<MeshLayer>,
    /// What [`MeshPart::surface`] counts.
    pub surfaces: Vec<MeshSurface>,
}

/// One of an object's layers.
#[apply(plain_data)]
pub struct MeshLayer {
    /// It may be empty.
    pub name: String,
    /// The point that it turns about. Its vertices are not relative to this, nor to its parent.
    pub pivot: [f32; 3],
    /// The position of the layer that it moves with.
    pub parent: Option<usize>,
    /// Whether the file marks it as hidden.
    pub hidden: bool,
}

/// One of an object's surfaces.
#[apply(plain_data)]
pub struct MeshSurface {
    /// Its name.
    pub name: String,
    /// What each of the mesh's maps holds at its vertices: those that it reads, then its other UVs and colours.
    pub maps: Vec<Attribute>,
}

/// The polygons of one surface on one of the object's layers, each kind as a start and a length in the indices.
#[apply(plain_data)]
#[derive(Default)]
pub struct MeshPart {
    /// A position among the object's surfaces.
    pub surface: usize,
    /// A position among the object's layers.
    pub layer: usize,
    /// Triples of indices. Fronts wind clockwise.
    pub triangles: [usize; 2],
    /// Pairs of indices: two-point polygons, curves and bones.
    pub lines: [usize; 2],
    /// One-point polygons.
    pub points: [usize; 2],
    /// Pairs of indices around each face, if they were asked for.
    pub edges: [usize; 2],
}

/// A sphere around a mesh, and the side from which to see it first.
#[apply(plain_data)]
#[derive(Copy)]
pub struct Bounds {
    /// The middle of the bounding box.
    pub centre: [f32; 3],
    /// The distance from there to the farthest vertex.
    pub radius: f32,
    /// How far away the whole sphere fits the picture.
    pub distance: f32,
    /// Where most of the area faces, for a flat thing that is invisible from behind.
    pub facing: Option<[f32; 3]>,
}

impl Bounds {
    fn around(positions: &[[f32; 3]]) -> Self {
        let points = || positions.iter().copied().map(Vec3::from);
        let [low, high] = extent(positions);
        let centre = (low + high) / 2.0;
        let farthest = points().map(|point| point.distance_squared(centre)).fold(0.0, f32::max);
        let radius = libm::sqrtf(farthest);
        let radius = if radius > 1e-12 { radius } else { 1.0 };
        Self { centre: centre.into(), radius, distance: radius * FITTING_DISTANCE, facing: None }
    }
}

impl Model {
    /// A sphere around every vertex; in a scene, around all that shows at its first frame.
    pub fn bounds(&self) -> Bounds {
        match self.scene {
            Some(_) => Bounds::around(&self.corners_in_world(&self.pose(None))),
            None => self.flatten(LevelId::default()).bounds(),
        }
    }

    /// What is drawn at a level of detail, as one list of parts.
    pub fn flatten(&self, level: LevelId) -> FlatMesh {
        let Buffers { positions, normals, facets, attributes, indices } = self.buffers.clone();
        let primitives = self.primitives(level).into_iter();
        let parts = primitives.map(|(node, primitive)| MeshPart::new(node, primitive)).collect();
        let layers = self.nodes.iter().map(MeshLayer::from).collect();
        let surfaces = self.materials.iter().map(MeshSurface::from).collect();
        FlatMesh { positions, normals, facets, maps: attributes, indices, parts, layers, surfaces }
    }
}

impl From<&Node> for MeshLayer {
    fn from(node: &Node) -> Self {
        Self {
            name: node.name.clone(),
            pivot: node.pivot,
            parent: node.parent.map(NodeId::index),
            hidden: node.marked_hidden,
        }
    }
}

impl From<&Material> for MeshSurface {
    fn from(material: &Material) -> Self {
        Self { name: material.name.clone(), maps: material.attributes.clone() }
    }
}

impl MeshPart {
    fn new(node: NodeId, primitive: &Primitive) -> Self {
        let stretch = |range: &Range<usize>| [range.start, range.len()];
        Self {
            surface: primitive.material.index(),
            layer: node.index(),
            triangles: stretch(&primitive.triangles),
            lines: stretch(&primitive.lines),
            points: stretch(&primitive.points),
            edges: stretch(&primitive.edges),
        }
    }
}

impl FlatMesh {
    /// The vertex numbers of a part's triangles.
    pub fn triangles(&self, part: &MeshPart) -> &[[u32; 3]] {
        let [start, length] = part.triangles;
        self.indices[start..start + length].as_chunks().0
    }

    /// A sphere around every vertex.
    pub fn bounds(&self) -> Bounds {
        let bounds = Bounds::around(&self.positions);
        Bounds { facing: self.facing(bounds.radius), ..bounds }
    }

    /// Lengths are taken in radii, so that their products neither overflow nor vanish.
    fn facing(&self, radius: f32) -> Option<[f32; 3]> {
        let mut sum = Vec3::ZERO;
        let mut area = 0.0;
        for triangle in self.parts.iter().flat_map(|part| self.triangles(part)) {
            let [a, b, c] = triangle.map(|vertex| Vec3::from(self.positions[vertex as usize]));
            let normal = ((b - a) / radius).cross((c - a) / radius);
            sum += normal;
            area += normal.length();
        }
        (sum.length() > area * FLATNESS).then(|| sum.normalize().into())
    }
}
