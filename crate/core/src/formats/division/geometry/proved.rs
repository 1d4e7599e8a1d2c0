//! What was proved of a file.

use super::{account::Account, faces::FaceList, layout::Layout};
use crate::{
    base::{Name, Span, Spanned},
    model::{Level, LevelId},
    prelude::*,
};

/// It holds offsets, and no vertices.
#[derive(Default)]
pub struct Geometry {
    /// The materials that the file names, up to the limit.
    pub references: Vec<Spanned<Name>>,
    pub objects: Vec<Named>,
    /// From the nearest; none if the file has none.
    pub levels: Vec<Level>,
    /// Those that have something to draw, in file order.
    pub groups: Vec<Group>,
    /// The blocks that were understood or left out, in file order.
    pub accounts: Vec<Account>,
}

/// A container, and its NAME if it has one.
#[derive(Clone, Default)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

pub struct Group {
    pub container: Named,
    /// A position among the objects.
    pub object: Option<usize>,
    /// The levels that show it: its own, and any coarser ones that its object lacks. None means all.
    pub levels: Vec<LevelId>,
    pub materials: Sides,
    pub primitives: Vec<Primitive>,
}

/// A front and a back material, as positions among the file's references.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    pub front: Option<usize>,
    pub back: Option<usize>,
}

pub struct Primitive {
    pub vertices: Span,
    pub layout: Layout,
    pub topology: Topology,
}

/// How a primitive's vertices are joined.
pub enum Topology {
    Mesh(Vec<FaceList>),
    Polygon,
    Strip,
    /// A polystrip, which is guessed to turn about its first vertex.
    Fan,
    Line,
    /// Nothing proves how.
    Points,
}

impl Geometry {
    /// Whether nothing can be drawn.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

impl Primitive {
    pub fn vertex_count(&self) -> usize {
        self.vertices.len() / self.layout.bytes()
    }

    pub fn triangle_count(&self) -> usize {
        match &self.topology {
            Topology::Mesh(lists) => lists.iter().map(FaceList::triangle_count).sum(),
            Topology::Polygon | Topology::Strip | Topology::Fan => self.vertex_count() - 2,
            Topology::Line | Topology::Points => 0,
        }
    }

    pub fn corner_count(&self) -> usize {
        match &self.topology {
            Topology::Mesh(lists) => lists.iter().map(FaceList::index_count).sum(),
            Topology::Strip | Topology::Fan => 3 * self.triangle_count(),
            Topology::Polygon | Topology::Line | Topology::Points => self.vertex_count(),
        }
    }
}
