//! All that changes with time in a scene, as it is at one frame.

use core::ops::Index;

use glam::{Affine3A, Quat, Vec3};

use crate::{model::ids::NodeId, prelude::*};

/// A scene at one frame. Colours are red, green and blue, where 1 is full.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pose {
    /// Which frame.
    pub frame: i32,
    /// Its time, which envelopes take.
    pub seconds: f32,
    /// One for each of the model's.
    pub nodes: Vec<PosedNode>,
    /// In file order.
    pub lights: Vec<PosedLight>,
    /// In file order.
    pub cameras: Vec<PosedCamera>,
    /// The position of the camera that the scene is seen through.
    pub current_camera: usize,
    /// The light that comes from all around. It may be negative.
    pub ambient: [f32; 3],
    /// What is seen where nothing is drawn.
    pub backdrop: Backdrop,
    /// Absent if it is off.
    pub fog: Option<Fog>,
}

/// Where a node is, and how it shows.
#[derive(Debug, Clone, PartialEq)]
pub struct PosedNode {
    /// From its own points to its parent's.
    pub local: Transform,
    /// From its own points to the world. It may shear, mirror or flatten them.
    pub world: Affine3A,
    /// From 0 to 1. Its children have their own.
    pub opacity: f32,
    /// For each of its mesh's morph targets.
    pub weights: Vec<f32>,
}

/// `T(position) R(rotation) S(scale) T(-pivot)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    /// Where its pivot is put, in metres.
    pub position: Vec3,
    /// How it turns about its pivot.
    pub rotation: Quat,
    /// It may be 0, or negative.
    pub scale: Vec3,
    /// The point of its own that it turns about.
    pub pivot: Vec3,
}

/// A light, in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PosedLight {
    /// Its item.
    pub node: NodeId,
    /// How it shines.
    pub kind: LightKind,
    /// Where it is.
    pub position: Vec3,
    /// Which way it faces; of length 1.
    pub direction: Vec3,
    /// Its colour at intensity 1.
    pub colour: [f32; 3],
    /// It may be negative.
    pub intensity: f32,
    /// How it fades.
    pub falloff: LightFalloff,
    /// The `r` of its falloff, in metres.
    pub range: f32,
    /// The share that it also loses in each metre.
    pub loss: f32,
    /// Half of a spot's cone, in radians.
    pub cone_angle: f32,
    /// The width of the soft edge within that cone, in radians.
    pub edge_angle: f32,
    /// Whether it lights a surface's colour.
    pub affects_diffuse: bool,
    /// Whether it makes highlights.
    pub affects_specular: bool,
}

/// How a light shines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum LightKind {
    /// In one direction, everywhere.
    Distant,
    /// From a point, all around.
    Point,
    /// From a point, in a cone.
    Spot,
    /// From a line.
    Linear,
    /// From a square.
    Area,
}

/// How a light fades, with `r` its range and `d` the distance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum LightFalloff {
    /// It does not.
    None,
    /// `1 - d / r`
    Linear,
    /// `r / d`
    Inverse,
    /// `(r / d)²`
    InverseSquare,
}

/// A camera, in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PosedCamera {
    /// Its item.
    pub node: NodeId,
    /// Where it is.
    pub eye: Vec3,
    /// Which way it faces; of length 1.
    pub forward: Vec3,
    /// Toward the top of its frame; of length 1.
    pub up: Vec3,
    /// 1 over the tangent of half its vertical field of view; above 0.
    pub zoom: f32,
    /// Its frame's width over its height; above 0.
    pub aspect: f32,
}

/// What is seen where nothing is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// One colour.
    Solid([f32; 3]),
    /// Two blends that meet at the horizon.
    Gradient {
        /// Straight up.
        zenith: [f32; 3],
        /// Just above the horizon.
        sky: [f32; 3],
        /// Just below it.
        ground: [f32; 3],
        /// Straight down.
        nadir: [f32; 3],
    },
}

/// A colour that things take on with distance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fog {
    /// How its share grows.
    pub curve: FogCurve,
    /// Its colour.
    pub colour: [f32; 3],
    /// Where its share starts and stops growing, in metres.
    pub distances: [f32; 2],
    /// Its share at each of those.
    pub amounts: [f32; 2],
}

/// How fog thickens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FogCurve {
    /// Evenly.
    Linear,
    /// By a curve that is unpublished.
    #[strum(serialize = "nonlinear 1")]
    Nonlinear1,
    /// By another.
    #[strum(serialize = "nonlinear 2")]
    Nonlinear2,
}

impl Pose {
    /// The camera that the scene is seen through, if it has any.
    pub fn camera(&self) -> Option<&PosedCamera> {
        self.cameras.get(self.current_camera).or(self.cameras.first())
    }
}

impl Index<NodeId> for Pose {
    type Output = PosedNode;

    fn index(&self, node: NodeId) -> &PosedNode {
        &self.nodes[node.index()]
    }
}

impl PosedNode {
    /// Whether it is neither wholly dissolved nor beyond what numbers can place.
    pub fn is_visible(&self) -> bool {
        self.opacity > 0.0 && self.world.is_finite()
    }

    /// Where its pivot is, in the world.
    pub fn position(&self) -> Vec3 {
        self.world.transform_point3(self.local.pivot)
    }

    /// Which way one of its own axes points in the world. A parent that is flattened leaves it unturned.
    pub fn direction(&self, axis: Vec3) -> Vec3 {
        self.world.transform_vector3(axis).normalize_or(axis)
    }
}

impl Default for PosedNode {
    fn default() -> Self {
        Self { local: Transform::IDENTITY, world: Affine3A::IDENTITY, opacity: 1.0, weights: Vec::new() }
    }
}

impl Transform {
    /// It moves nothing.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE, pivot: Vec3::ZERO };

    /// The same, as one matrix.
    pub fn matrix(&self) -> Affine3A {
        let about_origin =
            Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position);
        about_origin * Affine3A::from_translation(-self.pivot)
    }
}

impl Default for Backdrop {
    fn default() -> Self {
        Self::Solid([0.0; 3])
    }
}
