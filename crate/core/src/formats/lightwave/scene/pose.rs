//! A scene's envelopes, evaluated at one frame.

use core::fmt;

use glam::Affine3A;

use super::{
    contents::Scene,
    item::{Body, Item},
    morph,
};
use crate::{
    model::{Animation, NodeId, Pose, PosedNode},
    prelude::*,
};

impl Animation for Scene {
    fn pose(&self, frame: i32) -> Pose {
        let seconds = self.seconds(frame);
        let nodes = self.posed_items(seconds);
        let mut pose = Pose { frame, seconds, ..self.environment.at(seconds) };
        for (index, (item, posed)) in self.items.iter().zip(&nodes).enumerate() {
            let node = NodeId::new(index);
            match &item.body {
                Body::Light(light) => pose.lights.push(light.at(seconds, node, posed)),
                Body::Camera(camera) => pose.cameras.push(camera.at(seconds, node, posed)),
                _ => {}
            }
        }
        Pose { nodes, current_camera: self.current_camera.value, ..pose }
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a scene of {} items", self.items.len())
    }
}

impl Scene {
    /// One for each item.
    pub fn posed_items(&self, seconds: f32) -> Vec<PosedNode> {
        let mut posed = vec![PosedNode::default(); self.items.len()];
        for &position in &self.placing_order {
            let item = &self.items[position];
            let space_of =
                |item: &Item| item.parent().map_or(Affine3A::IDENTITY, |parent| posed[parent].world);
            let space = space_of(item);
            let target = item.target().map(|target| {
                let target = &self.items[target];
                let in_world = space_of(target).transform_point3(target.motion.position(seconds));
                space.inverse().transform_point3(in_world)
            });
            let local = item.motion.transform(seconds, item.scale(seconds), target);
            posed[position] = PosedNode {
                local,
                world: space * local.matrix(),
                opacity: item.opacity(seconds),
                weights: morph::weights(&self.items, item, seconds),
            };
        }
        posed
    }
}
