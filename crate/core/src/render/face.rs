//! Triangles, lines and points, all as triangles in the picture.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{fragments::Side, projection::Projection, scan::Window};
use crate::model::{Buffers, MaterialId, NodeId, Primitive, World};

/// Lines are a pixel wide in a picture of up to this side, and grow with a larger one.
const SIDE_OF_THIN_LINES: f64 = 1024.0;
/// A point's side in widths of a line, as the page draws it.
const POINT_WIDTH: f64 = 3.0;
/// In a picture smaller than this, points shrink with it, until they are half as wide.
const SIDE_OF_FULL_POINTS: f64 = 256.0;
/// The most that lines and points come forward, as a share of their distance.
const GREATEST_LIFT: f64 = 0.01;

/// A triangle, or half of the strip that shows a line, or half of the square that shows a point.
#[derive(Clone, Copy)]
pub struct Face {
    pub vertices: [u32; 3],
    pub node: NodeId,
    pub material: MaterialId,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Triangle,
    /// It has the strip's whole width at its first vertex.
    HalfLine,
    UpperHalfPoint,
    LowerHalfPoint,
}

impl Face {
    /// Visits a primitive's faces, in the order in which a GPU draws them.
    pub fn each_of<E>(
        node: NodeId,
        primitive: &Primitive,
        buffers: &Buffers,
        visit: &mut dyn FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let face = |vertices, shape| Self { vertices, node, material: primitive.material, shape };
        for &triangle in buffers.triangles(primitive) {
            visit(face(triangle, Shape::Triangle))?;
        }
        for &[from, to] in buffers.indices[primitive.lines.clone()].as_chunks().0 {
            visit(face([from, from, to], Shape::HalfLine))?;
            visit(face([to, to, from], Shape::HalfLine))?;
        }
        for &point in &buffers.indices[primitive.points.clone()] {
            visit(face([point; 3], Shape::UpperHalfPoint))?;
            visit(face([point; 3], Shape::LowerHalfPoint))?;
        }
        Ok(())
    }

    pub fn project(&self, world: &World, projection: &Projection) -> Projected {
        let corner = |nth: usize| projection.point(world.position(self.node, self.vertices[nth]));
        let mut corners = [corner(0), corner(1), corner(2)];
        if self.shape != Shape::Triangle {
            let side = projection.side() as f64;
            let spread = self.spread(corners, side);
            // By about a line's width, so that they show on the faces that they lie in.
            let lift = (line_width(side) / side).min(GREATEST_LIFT);
            for (corner, pixels) in corners.iter_mut().zip(spread) {
                *corner = (*corner + pixels.extend(0.0) * corner.z) * (1.0 - lift);
            }
        }
        let front = if world.is_mirrored(self.node) { -1.0 } else { 1.0 };
        Projected::new(corners, if self.shape == Shape::Triangle { front } else { 0.0 })
    }

    /// How far each corner of a line or a point moves, to give it an area.
    fn spread(&self, [from, _, to]: [DVec3; 3], side: f64) -> [DVec2; 3] {
        let half_line = line_width(side) / 2.0;
        if self.shape == Shape::HalfLine {
            let along = to.xy() * from.z - from.xy() * to.z;
            let aside = along.perp() * (half_line / along.length());
            return [aside, -aside, aside];
        }
        let half_point = half_line * POINT_WIDTH * (side / SIDE_OF_FULL_POINTS).clamp(0.5, 1.0);
        let reach = if self.shape == Shape::UpperHalfPoint { half_point } else { -half_point };
        [DVec2::new(-reach, -reach), DVec2::new(reach, -reach), DVec2::new(-reach, reach)]
    }
}

/// In pixels.
fn line_width(side: f64) -> f64 {
    (side / SIDE_OF_THIN_LINES).max(1.0)
}

/// A face as the camera sees it. All here holds even if part of it is behind the camera.
pub struct Projected {
    /// As a [`Projection`] gives them.
    pub corners: [DVec3; 3],
    pub side: Side,
    /// For each corner, its weight times the nearness.
    shares: [Plane; 3],
    /// 1 at the near plane, and 0 infinitely far away.
    pub nearness: Plane,
}

impl Projected {
    /// `front` is the sign of the volume under a front, or 0 for a shape that has no back.
    fn new(corners: [DVec3; 3], front: f64) -> Self {
        let [a, b, c] = corners;
        let volume = a.dot(b.cross(c));
        let scale = volume.recip();
        let first = b.cross(c) * scale;
        let second = c.cross(a) * scale;
        let third = a.cross(b) * scale;
        Self {
            corners,
            side: if volume * front < 0.0 { Side::Back } else { Side::Front },
            shares: [Plane(first), Plane(second), Plane(third)],
            nearness: Plane(first + second + third),
        }
    }

    /// It has none if it is seen edge on, or a corner is not a number.
    pub fn has_area(&self) -> bool {
        self.nearness.0.is_finite()
    }

    /// Each corner's share in the point that is seen at a place in the picture.
    #[inline]
    pub fn weights(&self, place: DVec2) -> [f32; 3] {
        let distance = self.nearness.at(place).recip();
        let weight = |corner: usize| (self.shares[corner].at(place) * distance) as f32;
        [weight(0), weight(1), weight(2)]
    }

    /// Whether all of a window, and a pixel around it, is beyond one of its edges.
    pub fn misses(&self, Window { columns, rows }: &Window) -> bool {
        self.shares.iter().any(|share| {
            let x = if share.0.x > 0.0 { columns.end as f64 + 1.0 } else { columns.start as f64 - 1.0 };
            let y = if share.0.y > 0.0 { rows.end as f64 + 1.0 } else { rows.start as f64 - 1.0 };
            share.at(DVec2::new(x, y)) < 0.0
        })
    }
}

/// A number that changes evenly across the picture.
#[derive(Clone, Copy)]
pub struct Plane(DVec3);

impl Plane {
    #[inline]
    pub fn at(&self, place: DVec2) -> f64 {
        self.0.x * place.x + self.0.y * place.y + self.0.z
    }

    /// What it gains with each pixel to the right.
    pub fn step(&self) -> f64 {
        self.0.x
    }
}
