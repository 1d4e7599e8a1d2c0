//! Arithmetic on four vectors at once. Each result has the same bits as [`Vec3`] would give.

use fearless_simd::{f32x4, mask32x4, prelude::*};
use glam::Vec3;

/// One vector in each lane.
#[derive(Clone, Copy)]
pub struct FourVectors<S: Simd> {
    x: f32x4<S>,
    y: f32x4<S>,
    z: f32x4<S>,
}

impl<S: Simd> FourVectors<S> {
    #[inline(always)]
    pub fn new(simd: S, [a, b, c, d]: [Vec3; 4]) -> Self {
        Self {
            x: f32x4::load_array(simd, [a.x, b.x, c.x, d.x]),
            y: f32x4::load_array(simd, [a.y, b.y, c.y, d.y]),
            z: f32x4::load_array(simd, [a.z, b.z, c.z, d.z]),
        }
    }

    #[inline(always)]
    pub fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: f32x4::splat(simd, x), y: f32x4::splat(simd, y), z: f32x4::splat(simd, z) }
    }

    #[inline(always)]
    pub fn split(self) -> [Vec3; 4] {
        let lane = |lane: usize| Vec3::new(self.x[lane], self.y[lane], self.z[lane]);
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn add_where(&mut self, chosen: mask32x4<S>, other: Self) {
        let weight = chosen.select(f32x4::splat(self.x.simd, 1.0), f32x4::splat(self.x.simd, 0.0));
        self.x += other.x * weight;
        self.y += other.y * weight;
        self.z += other.z * weight;
    }

    /// Each at a length of 1, or else its fallback.
    #[inline(always)]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let length = self.dot(self).sqrt();
        let scale = 1.0 / length;
        // A length of 0 or infinity makes this product NaN.
        let is_usable = (length * scale).simd_gt(0.0);
        Self {
            x: is_usable.select(self.x * scale, fallback.x),
            y: is_usable.select(self.y * scale, fallback.y),
            z: is_usable.select(self.z * scale, fallback.z),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::vectorised;

    #[test]
    fn normalising_agrees_with_one_vector_at_a_time() {
        let usual = Vec3::new(0.3, -7.0, 2.5);
        for scales in [[1.0, 0.0, 1e-30, 1e30], [1e-22, 1e-19, 1e18, -3.0]] {
            let vectors = scales.map(|scale| usual * scale);
            let together = vectorised!(simd => {
                FourVectors::new(simd, vectors).normalize_or(FourVectors::splat(simd, Vec3::Y)).split()
            });
            assert_eq!(together, vectors.map(|vector| vector.normalize_or(Vec3::Y)));
        }
    }
}
