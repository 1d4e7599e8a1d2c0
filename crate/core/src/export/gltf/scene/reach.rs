//! How far a scene's objects are from a point, which sets the scale of its lights and cameras.

use glam::Vec3;

use crate::{
    base::sort,
    model::{Model, Pose},
    prelude::*,
};

/// How many objects stand for all.
const SAMPLED: usize = 64;
/// The least and the greatest distance, in metres.
const SENSIBLE: [f32; 2] = [1e-6, 1e9];
/// That in a scene with no objects.
const USUAL: f32 = 10.0;

/// Balls around an even sample of the objects.
pub struct Reach(Vec<Ball>);

#[derive(Clone, Copy)]
struct Ball {
    centre: Vec3,
    radius: f32,
}

impl Reach {
    pub fn new(model: &Model, pose: &Pose) -> Self {
        let mut balls = Vec::new();
        for (node, posed) in model.nodes.iter().zip(&pose.nodes).filter(|(_, posed)| posed.is_visible()) {
            let Some(origin) = node.mesh.and_then(|mesh| model.origin_of(mesh)) else { continue };
            let [low, high] = origin.extent.map(|corner| posed.world.transform_point3(corner));
            balls.push(Ball { centre: low.midpoint(high), radius: low.distance(high) / 2.0 });
        }
        Self(balls.iter().step_by(balls.len() / SAMPLED + 1).copied().collect())
    }

    /// The median, so that a sky or a ground counts no more than anything else.
    pub fn distance_from(&self, point: Vec3) -> f32 {
        let distance = |ball: &Ball| ball.centre.distance(point).max(ball.radius / 2.0);
        let mut distances: Vec<_> =
            self.0.iter().map(distance).filter(|distance| distance.is_finite()).collect();
        sort::by(&mut distances, f32::total_cmp);
        let median = distances.get(distances.len().saturating_sub(1) / 2);
        median.map_or(USUAL, |median| median.clamp(SENSIBLE[0], SENSIBLE[1]))
    }
}
