//! What makes a model a scene.

use alloc::sync::Arc;
use core::{fmt::Debug, ops::Range};

use glam::Vec3;

use super::pose::Pose;
use crate::{
    base::Span,
    model::{
        cues::Cues,
        ids::{MaterialId, ObjectId},
        shaping::Frames,
    },
    prelude::*,
};

/// What a model has beyond an object's, if it is a scene. Its first nodes are its items, in file order.
#[derive(Debug, Clone)]
pub struct Scene {
    /// The frames that it plays.
    pub frames: Frames,
    /// Above 0.
    pub frames_per_second: f32,
    /// How many of the nodes are items. Each later one is a layer of its parent's object.
    pub item_count: usize,
    /// Where its meshes, materials and images come from.
    pub origins: Origins,
    /// What its materials ask of each pose.
    pub cues: Cues,
    pub(crate) animation: Arc<dyn Animation>,
}

/// What moves a scene's items. Each format has rules of its own.
pub(crate) trait Animation: Debug + Send + Sync {
    /// With one node for each item.
    fn pose(&self, frame: i32) -> Pose;
}

/// The way back from a scene's model to its objects' own. The box of a missing object comes from none.
/// Its images are those of each object in turn.
#[derive(Debug, Clone, Default)]
pub struct Origins {
    /// For each mesh.
    pub meshes: Vec<MeshOrigin>,
    /// For each material: its object, and what that calls it.
    pub materials: Vec<Option<(ObjectId, MaterialId)>>,
}

/// The layer of an object that one of a scene's meshes is.
#[derive(Debug, Clone, Default)]
pub struct MeshOrigin {
    /// The object.
    pub object: Option<ObjectId>,
    /// What its file calls the layer, which may be nothing.
    pub name: String,
    /// The number by which a scene loads it.
    pub number: Option<u32>,
    /// What a list calls it.
    pub title: String,
    /// The bytes that define it, in the object's file.
    pub span: Span,
    /// The number that the object gives its first polygon.
    pub first_polygon: usize,
    /// Its polygons among the scene's.
    pub polygons: Range<usize>,
    /// Its vertices among the scene's.
    pub vertices: Range<usize>,
    /// The least and the greatest of their coordinates.
    pub extent: [Vec3; 2],
}
