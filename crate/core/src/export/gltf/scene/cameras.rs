//! A scene's cameras. They face +Z, which mirroring turns into glTF's -Z.

use core::f32::consts::PI;

use super::reach::Reach;
use crate::{
    export::gltf::{
        schema::{Camera, Perspective, Root},
        space::within,
        writer::pushed,
    },
    model::{Pose, PosedCamera},
};

/// The near plane, as a share of the distance to the objects.
const NEAR: f32 = 0.01;
/// The least and the greatest field of view, in radians. glTF allows neither 0 nor half a turn.
const FIELDS: [f32; 2] = [1e-6, PI - 1e-3];
const ASPECTS: [f32; 2] = [1e-6, 1e6];

/// The current camera comes first, since that is the one that viewers take.
pub fn write(root: &mut Root, pose: &Pose, reach: &Reach) {
    let Some(current) = pose.camera() else { return };
    add(root, current, reach);
    for other in pose.cameras.iter().filter(|camera| camera.node != current.node) {
        add(root, other, reach);
    }
}

fn add(root: &mut Root, camera: &PosedCamera, reach: &Reach) {
    let perspective = Perspective {
        yfov: within(2.0 * libm::atan2f(1.0, camera.zoom), FIELDS),
        aspect_ratio: within(camera.aspect, ASPECTS),
        znear: NEAR * reach.distance_from(camera.eye),
    };
    let node = &mut root.nodes[camera.node.index()];
    let written = Camera { name: node.name.clone(), r#type: "perspective", perspective };
    node.camera = Some(pushed(&mut root.cameras, written));
}
