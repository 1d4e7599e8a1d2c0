//! The numbers that a scene's materials ask of each pose.

use alloc::sync::Arc;

use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::{
    envelope::Envelope,
    ids::NodeId,
    scene::{LightKind, Pose, PosedCamera, PosedLight},
    ties::{Clock, Slot},
};
use crate::{base::limits, prelude::*};

/// The first three rows of a matrix, which a point's x, y, z and 1 are multiplied by.
pub type Rows = [[f32; 4]; 3];

/// One thing that is asked of each pose.
#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// An envelope's value.
    Envelope(Arc<Envelope>, Clock),
    /// Where a node's pivot is in the world.
    Position(NodeId),
    /// [`PosedLight::source`], of the light at a position in the pose's list.
    Light(usize),
    /// From the world to a node's own coordinates.
    OutOfWorld(NodeId),
    /// From the coordinates of a node's parent to its own.
    OutOfParent(NodeId),
    /// [`PosedCamera::projection`], of the camera at a position in the pose's list.
    Camera(usize),
    /// A matrix that is the same in every pose.
    Fixed(Rows),
}

/// All that is asked, in the order of its slots.
#[derive(Debug, Clone, Default)]
pub struct Cues {
    list: Vec<(Cue, Slot)>,
    numbers: usize,
}

impl Cues {
    /// Nothing, past the limit. Layers that ask the same of one item share a slot.
    pub fn slot_for(&mut self, cue: Cue) -> Option<Slot> {
        let is_shared = !matches!(cue, Cue::Envelope(..) | Cue::Fixed(_));
        if is_shared && let Some((_, slot)) = self.list.iter().find(|(own, _)| *own == cue) {
            return Some(*slot);
        }
        if !self.has_room_for(&cue) {
            return None;
        }
        let slot = Slot(self.numbers);
        self.numbers += cue.width();
        self.list.push((cue, slot));
        Some(slot)
    }

    /// Whether the limit allows one more of a kind.
    pub fn has_room_for(&self, cue: &Cue) -> bool {
        self.numbers + cue.width() <= limits::SCENE_SURFACE_NUMBERS
    }

    /// Adds the numbers of all slots, as a pose has them.
    pub fn write(&self, pose: &Pose, numbers: &mut Vec<f32>) {
        for (cue, _) in &self.list {
            cue.write(pose, numbers);
        }
    }
}

impl Cue {
    fn width(&self) -> usize {
        match self {
            Self::Envelope(..) => 1,
            Self::Position(_) => 3,
            Self::Light(_) => 4,
            Self::OutOfWorld(_) | Self::OutOfParent(_) | Self::Camera(_) | Self::Fixed(_) => 12,
        }
    }

    fn write(&self, pose: &Pose, numbers: &mut Vec<f32>) {
        let undone = |matrix: Affine3A| rows_of(matrix.inverse().into());
        let given: &[f32] = match *self {
            Self::Envelope(ref envelope, clock) => &[envelope.at(clock.time(pose.frame, pose.seconds))],
            Self::Position(node) => &pose[node].position().to_array(),
            Self::Light(light) => &pose.lights[light].source(),
            Self::OutOfWorld(node) => &flat(undone(pose[node].world)),
            Self::OutOfParent(node) => &flat(undone(pose[node].local.matrix())),
            Self::Camera(camera) => &flat(pose.cameras[camera].projection(Affine3A::IDENTITY)),
            Self::Fixed(rows) => &flat(rows),
        };
        numbers.extend_from_slice(given);
    }
}

impl PosedLight {
    /// Where it is and 1; or for a distant light, the direction to it and 0.
    pub fn source(&self) -> [f32; 4] {
        let is_distant = self.kind == LightKind::Distant;
        if is_distant { (-self.direction).extend(0.0).into() } else { self.position.extend(1.0).into() }
    }
}

impl PosedCamera {
    /// From the points that `world` places to x, y and depth. Within its frame, x and y are at most the depth.
    pub fn projection(&self, world: Affine3A) -> Rows {
        let right = self.up.cross(self.forward);
        let axes = [right * (self.zoom / self.aspect), self.up * self.zoom, self.forward];
        let transposed = Mat4::from(world).transpose();
        let row = |axis: Vec3| transposed * Vec4::from((axis, -axis.dot(self.eye)));
        axes.map(|axis| row(axis).into())
    }
}

/// The rows of a matrix that keeps parallel lines parallel.
pub fn rows_of(matrix: Mat4) -> Rows {
    [0, 1, 2].map(|row| matrix.row(row).into())
}

fn flat(rows: Rows) -> [f32; 12] {
    core::array::from_fn(|at| rows[at / 4][at % 4])
}
