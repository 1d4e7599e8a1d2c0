//! A scene's poses at every frame, kept only where they differ from the one that it rests in.

use crate::{
    base::limits,
    model::{Model, NodeId, Pose, PosedCamera, PosedLight, PosedNode, Scene},
    prelude::*,
};

pub struct Recording<'a> {
    pub model: &'a Model,
    pub scene: &'a Scene,
    pub rest: &'a Pose,
    /// Of each frame that was played, in seconds from the first.
    pub times: Vec<f32>,
    /// For each node.
    pub nodes: Vec<Tracks>,
}

/// What changes in one node, in the model's conventions.
#[derive(Clone, Default)]
pub struct Tracks {
    pub position: Track,
    pub rotation: Track,
    pub scale: Track,
    pub weights: Track,
    opacity: Track,
    /// The greatest opacity that it has in any frame.
    peak_opacity: f32,
    /// Whether it is a light or a camera whose own settings change.
    pub is_adjusted: bool,
}

/// A value's numbers at each frame in turn, or none if it stays at rest.
#[derive(Clone, Default)]
pub struct Track(pub Vec<f32>);

impl<'a> Recording<'a> {
    pub fn new(model: &'a Model, scene: &'a Scene, rest: &'a Pose) -> Self {
        let nodes = vec![Tracks::default(); model.nodes.len()];
        let mut recording = Self { model, scene, rest, times: Vec::new(), nodes };
        for frame in (scene.frames.first..=scene.frames.last).take(most_frames(rest)) {
            let time = recording.times.len() as f32 / scene.frames_per_second;
            if !time.is_finite() {
                break;
            }
            recording.add(&model.pose(Some(frame)));
            recording.times.push(time);
        }
        recording
    }

    /// The last frame that was played.
    pub fn last_frame(&self) -> i32 {
        self.scene.frames.first + (self.times.len() as i32 - 1)
    }

    /// The one opacity that a node's materials have: that at rest, unless it is only seen at other frames.
    pub fn opacity(&self, node: NodeId) -> f32 {
        let at_rest = self.rest[node].opacity;
        if at_rest > 0.0 { at_rest } else { self.nodes[node.index()].peak_opacity }
    }

    /// Whether a node has an object, which is seen at some frame.
    pub fn draws(&self, node: NodeId) -> bool {
        let own = &self.model[node];
        own.mesh.is_some() && !own.is_missing && self.opacity(node) > 0.0
    }

    /// Whether a node's opacity changes.
    pub fn fades(&self, node: NodeId) -> bool {
        !self.nodes[node.index()].opacity.0.is_empty()
    }

    /// For each frame, whether a node is nearer to its one opacity than to none. Empty unless it fades.
    pub fn visibility(&self, node: NodeId) -> impl Iterator<Item = bool> {
        let half = self.opacity(node) / 2.0;
        self.nodes[node.index()].opacity.0.iter().map(move |&opacity| opacity > half)
    }

    fn add(&mut self, pose: &Pose) {
        let earlier = self.times.len();
        for ((tracks, posed), rest) in self.nodes.iter_mut().zip(&pose.nodes).zip(&self.rest.nodes) {
            tracks.add(earlier, posed, rest);
        }
        for (light, rest) in pose.lights.iter().zip(&self.rest.lights) {
            let in_place = PosedLight { position: rest.position, direction: rest.direction, ..*light };
            self.nodes[light.node.index()].is_adjusted |= in_place != *rest;
        }
        for (&PosedCamera { node, zoom, aspect, .. }, rest) in pose.cameras.iter().zip(&self.rest.cameras) {
            self.nodes[node.index()].is_adjusted |= zoom != rest.zoom || aspect != rest.aspect;
        }
    }
}

/// At least 1.
fn most_frames(rest: &Pose) -> usize {
    let samples: usize = rest.nodes.iter().map(|node| 1 + node.weights.len()).sum();
    (limits::ANIMATION_SAMPLES / samples.max(1)).clamp(1, limits::ANIMATION_FRAMES)
}

impl Tracks {
    fn add(&mut self, earlier: usize, posed: &PosedNode, rest: &PosedNode) {
        self.position.add(earlier, posed.local.position.as_ref(), rest.local.position.as_ref());
        self.rotation.add(earlier, posed.local.rotation.as_ref(), rest.local.rotation.as_ref());
        self.scale.add(earlier, posed.local.scale.as_ref(), rest.local.scale.as_ref());
        self.weights.add(earlier, &posed.weights, &rest.weights);
        self.opacity.add(earlier, &[posed.opacity], &[rest.opacity]);
        self.peak_opacity = self.peak_opacity.max(posed.opacity);
    }
}

impl Track {
    /// `earlier` frames came before this one.
    #[inline]
    fn add(&mut self, earlier: usize, value: &[f32], rest: &[f32]) {
        if self.0.is_empty() {
            if value == rest {
                return;
            }
            self.0 = rest.repeat(earlier);
        }
        self.0.extend_from_slice(value);
    }
}
