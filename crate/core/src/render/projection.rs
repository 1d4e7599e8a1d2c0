//! From a model's coordinates to a picture's.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::excess::Excess;
use crate::shade::Camera;

/// The share of a close picture's side that the model spans.
const FILL: f64 = 0.92;
/// The least share of the camera's view that a close picture shows.
const CLOSEST: f64 = 0.02;

/// Gives homogeneous points: `x / z` and `y / z` are pixels, rightward and downward, and `z` is 1 at the near plane.
#[derive(Clone, Copy)]
pub struct Projection {
    eye: DVec3,
    across: DVec3,
    down: DVec3,
    away: DVec3,
    /// The picture's width and height, in pixels.
    pub size: [usize; 2],
}

impl Projection {
    /// All that a camera sees.
    pub fn new(camera: Camera, size: [usize; 2]) -> Result<Self, Excess> {
        let frustum = camera.frustum();
        if !frustum.near.is_normal() {
            return Err(Excess::Coordinates);
        }
        let [right, up, away] = frustum.axes.map(|axis| widened(axis) / f64::from(frustum.near));
        let half = middle(size);
        Ok(Self {
            eye: widened(camera.eye),
            across: (away + right) * half.x,
            down: (away - up) * half.y,
            away,
            size,
        })
    }

    /// The longer of the picture's sides.
    pub fn side(&self) -> usize {
        self.size[0].max(self.size[1])
    }

    /// The same view, cropped to the square around some points.
    pub fn close_on(self, positions: &mut dyn Iterator<Item = Vec3>) -> Self {
        let side = self.side() as f64;
        let mut low = DVec2::splat(side);
        let mut high = DVec2::ZERO;
        for point in positions.map(|position| self.point(position)).filter(|point| point.z >= 1.0) {
            let pixel = point.xy() / point.z;
            low = low.min(pixel);
            high = high.max(pixel);
        }
        let extent = (high - low).max_element().max(side * CLOSEST);
        let zoom = side * FILL / extent;
        self.around(low.midpoint(high), zoom)
    }

    /// The middle of the same view, enlarged.
    pub fn magnified(self, zoom: f64) -> Self {
        self.around(middle(self.size), zoom)
    }

    fn around(self, place: DVec2, zoom: f64) -> Self {
        let shift = middle(self.size) - place * zoom;
        Self {
            across: self.across * zoom + self.away * shift.x,
            down: self.down * zoom + self.away * shift.y,
            ..self
        }
    }

    #[inline]
    pub fn point(&self, position: Vec3) -> DVec3 {
        let offset = position.as_dvec3() - self.eye;
        DVec3::new(offset.dot(self.across), offset.dot(self.down), offset.dot(self.away))
    }
}

fn middle([width, height]: [usize; 2]) -> DVec2 {
    DVec2::new(width as f64, height as f64) / 2.0
}

fn widened(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}
