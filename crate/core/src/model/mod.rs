//! Models and materials as plain data, whatever format they came from, and a few utilities over that data.
//!
//! Coordinates are left-handed (+X right, +Y up, +Z away) and fronts wind clockwise.

mod axis;
mod buffers;
mod caveat;
mod channel;
mod convention;
mod corner_tree;
mod cues;
mod envelope;
mod extent;
mod flat;
mod four_vectors;
mod ids;
mod joiner;
mod layer;
mod material;
mod morphing;
mod normals;
mod pattern;
mod polygons;
mod posing;
mod scene;
mod search;
mod shapes;
mod shaping;
mod source;
mod subdivide;
mod tessellate;
mod ties;
mod tree;
mod triangulate;
mod world;

pub use self::{
    axis::Axis,
    buffers::{Buffer, Buffers, Mesh, MorphTarget, Primitive},
    caveat::{Caveat, Chunk, Fidelity, InScene},
    channel::{Channel, Channels},
    convention::Convention,
    cues::{Cue, Cues, Rows, rows_of},
    envelope::{Behaviour, Curve, Envelope, Keyframe},
    flat::{Bounds, FlatMesh, MeshLayer, MeshPart, MeshSurface},
    ids::{AttributeId, ImageId, LevelId, MaterialId, MeshId, NodeId, ObjectId, PartHandle, PolygonId},
    layer::{Blend, Falloff, Layer, LayerText, Placement, Property},
    material::{
        AlphaMode, Ambient, Attribute, AttributeKind, ChannelValue, Edges, Lighting, Material, Missing,
        VertexColours,
    },
    morphing::Morphed,
    pattern::{Fractal, Noise, Pattern},
    polygons::{PointList, Polygon, PolygonKind, SharedPoints, StoredVertex},
    scene::{
        Backdrop, Fog, FogCurve, LightFalloff, LightKind, MeshOrigin, Origins, Pose, PosedCamera, PosedLight,
        PosedNode, Scene, Transform,
    },
    search::{Hit, Hits, Sides},
    shapes::Shape,
    shaping::{Controls, Frames, Morph, Shaping, SubdivisionLevels},
    source::{
        Gradient, GradientInput, ImageAlpha, ImageSource, Interpolation, Key, Projection, Sampler, Source,
        Wrap,
    },
    ties::{Clock, Setting, Slot, Tie, Ties, Track, Tracks},
    tree::{Level, Model, Node},
    world::World,
};
pub(crate) use self::{
    caveat::Caveats,
    channel::LUMA,
    extent::extent,
    joiner::{Joiner, ObjectLayer, Objects},
    polygons::PolygonMesh,
    scene::Animation,
    search::COPLANAR,
    subdivide::Subdivision,
    tessellate::{Extras, Tessellation},
};
