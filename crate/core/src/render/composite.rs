//! From the shaded patches of a quad to its pixels.

use glam::Vec3;

use super::{
    face::Plane,
    quad::{Patch, QUAD_PIXELS, SAMPLES},
    scan::Window,
};
use crate::{image::Rgba, model::COPLANAR, prelude::*};

/// One alpha cannot say that a filter passes more of one colour. It comes out right over this grey.
const BACKDROP: f32 = 0.5;

/// What lies before a background: `seen = added + background × passed`.
#[derive(Clone, Copy)]
pub struct Light {
    pub added: Vec3,
    pub passed: Vec3,
}

pub struct Shaded {
    pub patch: Patch,
    /// For each pixel of the quad that it covers any of.
    pub lights: [Light; QUAD_PIXELS],
    /// Its face's, if that is see-through.
    pub nearness: Option<Plane>,
}

impl Shaded {
    pub fn new(patch: Patch) -> Self {
        Self { patch, lights: [Light::NOTHING; QUAD_PIXELS], nearness: None }
    }
}

impl Light {
    pub const NOTHING: Self = Self { added: Vec3::ZERO, passed: Vec3::ONE };

    #[inline]
    fn over(self, behind: Self) -> Self {
        Self { added: self.added + behind.added * self.passed, passed: self.passed * behind.passed }
    }

    /// Gives a share of a pixel, which had nothing in it, to a light.
    #[inline]
    fn include(&mut self, light: Self, share: f32) {
        self.added += light.added.min(Vec3::ONE) * share;
        self.passed -= (Vec3::ONE - light.passed) * share;
    }

    /// With straight alpha. What adds light and hides nothing is made just opaque enough to hold that light.
    #[inline]
    pub fn to_rgba(self) -> Rgba {
        let passed = self.passed.min_element();
        let colour = self.added + (self.passed - passed) * BACKDROP;
        let alpha = colour.extend(1.0 - passed).max_element();
        let straight = if alpha > 0.0 { colour / alpha } else { Vec3::ZERO };
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        [byte(straight.x), byte(straight.y), byte(straight.z), byte(alpha)]
    }
}

/// Working memory for the quads of a tile.
pub struct Compositor<'a> {
    tile: &'a Window,
    /// The see-through patches at one sample: the bits of each one's nearness, and then its position.
    layers: Vec<u64>,
}

impl<'a> Compositor<'a> {
    pub fn new(tile: &'a Window) -> Self {
        Self { tile, layers: Vec::new() }
    }

    /// One pixel of a quad, from all the quad's patches, of which the opaque come first, and what is `behind` them.
    #[inline(never)]
    pub fn pixel(&mut self, patches: &[Shaded], pixel: usize, behind: Light) -> Rgba {
        let mut mean = Light::NOTHING;
        let share = 1.0 / SAMPLES.len() as f32;
        if patches.last().is_some_and(|last| last.nearness.is_some()) {
            for sample in 0..SAMPLES.len() {
                mean.include(self.sample(patches, pixel, sample), share);
            }
        } else {
            for Shaded { patch, lights, .. } in patches {
                mean.include(lights[pixel], share * patch.coverage.of_pixel(pixel).count() as f32);
            }
        }
        mean.over(behind).to_rgba()
    }

    fn sample(&mut self, patches: &[Shaded], pixel: usize, sample: usize) -> Light {
        let place = patches[0].patch.quad.place(self.tile, pixel, SAMPLES[sample]);
        let mut light = Light::NOTHING;
        self.layers.clear();
        for (position, shaded) in patches.iter().enumerate() {
            if !shaded.patch.coverage.has(pixel, sample) {
                continue;
            }
            match shaded.nearness {
                Some(nearness) => self.layers.push(layer(nearness.at(place) as f32, position)),
                None => light = shaded.lights[pixel],
            }
        }
        if self.layers.len() > 1 {
            self.sort_from_the_back();
        }
        for &layer in &self.layers {
            light = patches[position_of(layer)].lights[pixel].over(light);
        }
        light
    }

    /// Layers in one plane keep the order of their faces, or rounding would shuffle them from pixel to pixel.
    fn sort_from_the_back(&mut self) {
        self.layers.sort_unstable();
        let are_coplanar = |&far: &u64, &near: &u64| nearness_of(far) >= nearness_of(near) * (1.0 - COPLANAR);
        for plane in self.layers.chunk_by_mut(are_coplanar).filter(|plane| plane.len() > 1) {
            for own in plane.iter_mut() {
                *own = layer(0.0, position_of(*own));
            }
            plane.sort_unstable();
        }
    }
}

/// The bits of positive numbers sort as the numbers do.
fn layer(nearness: f32, position: usize) -> u64 {
    u64::from(nearness.to_bits()) << 32 | position as u64
}

fn nearness_of(layer: u64) -> f32 {
    f32::from_bits((layer >> 32) as u32)
}

fn position_of(layer: u64) -> usize {
    layer as u32 as usize
}
