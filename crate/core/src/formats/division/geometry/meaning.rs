//! What a block was found to be.

use core::fmt;

use super::{faces::FaceList, layout::Layout};
use crate::base::{limits, words::grouped};

#[derive(Clone, Copy)]
pub enum Meaning {
    Object,
    Level,
    Distances,
    Group,
    /// It holds groups, and is neither an object nor a level.
    Container,
    Name,
    FrontMaterial,
    BackMaterial,
    Mesh,
    Polygon,
    Strip,
    Polystrip,
    Line,
    /// Vertices that nothing says how to join.
    Points,
    Vertices(Layout),
    Faces(FaceList),
    LeftOut(Doubt),
}

/// Why a block is not drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    Cut,
    Unrecognised,
    VertexSize,
    NoFaces,
    TooManyCorners,
    TooManyGroups,
    TooManyLevels,
    TooManyMaterials,
}

impl Meaning {
    /// Whether the blocks that fill such a block are its children, and no chance pattern in its numbers.
    pub fn has_children(self) -> bool {
        !matches!(self, Self::Distances | Self::Name | Self::Vertices(_) | Self::Faces(_))
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Object => "object",
            Self::Level => "level",
            Self::Distances => "distances",
            Self::Group => "group",
            Self::Container => "container",
            Self::Name => "name",
            Self::FrontMaterial => "front material",
            Self::BackMaterial => "back material",
            Self::Mesh => "mesh",
            Self::Polygon => "polygon",
            Self::Strip => "triangle strip",
            Self::Polystrip => "polystrip",
            Self::Line => "line",
            Self::Points => "unjoined vertices",
            Self::Vertices(layout) => return write!(f, "vertices of {layout}"),
            Self::Faces(list) if list.has_count => "faces",
            Self::Faces(_) => "triangles",
            Self::LeftOut(_) => "left out",
        })
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (limit, what) = match self {
            Self::Cut => return f.write_str("it is cut short"),
            Self::Unrecognised => return f.write_str("its bytes prove no reading"),
            Self::VertexSize => return f.write_str("nothing proves the size of its vertices"),
            Self::NoFaces => return f.write_str("it has vertices, but no indices that fit them"),
            Self::TooManyCorners => (limits::VERTICES, "corners"),
            Self::TooManyGroups => (limits::SURFACES, "groups"),
            Self::TooManyLevels => (limits::LEVELS, "levels"),
            Self::TooManyMaterials => (limits::SURFACES, "materials"),
        };
        write!(f, "the model has more than {} {what}, which is the limit", grouped(limit))
    }
}
