//! All that a GPU needs anew for each frame of a model, as plain arrays.

use core::array;

use glam::{Mat4, Vec3};

use super::{clips, look::Look, open_model::OpenModel};
use crate::{
    catalog::Graph,
    model::{Morphed, PosedCamera, PosedNode},
    prelude::*,
    shade::Camera,
};

/// The first three rows of a matrix.
const MATRIX_NUMBERS: usize = 12;

/// A model at one frame. Its mesh and its shaders stay as they are.
#[derive(Debug, Clone)]
pub struct Playback {
    /// For each node: the first three rows of its matrix, and then its opacity, which is 0 if it is not drawn.
    pub instances: Vec<[f32; MATRIX_NUMBERS + 1]>,
    /// The shaders' uniform block `Stage`. Only a scene has one.
    pub stage: Vec<f32>,
    /// The meshes that morph.
    pub morphed: Vec<Morphed>,
    /// The one of a scene's cameras that the look chooses.
    pub camera: Option<SceneCamera>,
    /// The paths of the files that its image sequences show. When these change, so does its shading.
    pub sequence_files: Vec<String>,
}

/// One of a scene's cameras, at a frame.
#[apply(plain_data)]
#[derive(Copy)]
pub struct SceneCamera {
    /// Where it is, and its lens.
    pub camera: Camera,
    /// How far ahead the thing in the middle of its picture is, which a free camera would circle.
    pub focus: f32,
}

impl Playback {
    pub(super) fn of(graph: &Graph, open: &OpenModel, look: &Look) -> Self {
        let pose = open.pose();
        let stage = open.stage(look);
        let files =
            open.origins.images.iter().filter_map(|&part| clips::file_of_frame(graph, part, open.frame));
        let camera = |posed| SceneCamera { camera: Camera::of(posed), focus: focus(open, posed) };
        Self {
            instances: pose.nodes.iter().map(instance).collect(),
            stage: stage.map(|stage| stage.numbers().to_vec()).unwrap_or_default(),
            morphed: open.model.morphed(pose),
            camera: look.camera_in(pose).map(camera),
            sequence_files: files.map(|file| graph.path(file).to_owned()).collect(),
        }
    }
}

fn instance(node: &PosedNode) -> [f32; MATRIX_NUMBERS + 1] {
    let rows = Mat4::from(node.world).transpose().to_cols_array();
    let opacity = if node.is_visible() { node.opacity } else { 0.0 };
    array::from_fn(|at| if at < MATRIX_NUMBERS { rows[at] } else { opacity })
}

/// The depth of the mesh whose middle is nearest to the picture's. One that the camera is in is scenery.
fn focus(open: &OpenModel, camera: &PosedCamera) -> f32 {
    let mut focus = open.bounds.radius;
    let mut straightest = 0.0;
    for (node, posed) in open.model.nodes.iter().zip(&open.pose().nodes) {
        let Some(origin) = node.mesh.and_then(|mesh| open.model.origin_of(mesh)) else { continue };
        let [low, high] = origin.extent.map(|corner| posed.world.transform_point3(corner));
        let offset: Vec3 = low.midpoint(high) - camera.eye;
        let distance = offset.length();
        let depth = offset.dot(camera.forward);
        let is_around = distance < low.distance(high) / 2.0;
        if posed.is_visible() && !is_around && depth / distance > straightest {
            straightest = depth / distance;
            focus = depth;
        }
    }
    focus
}
