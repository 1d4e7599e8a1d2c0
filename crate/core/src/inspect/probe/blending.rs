//! The colour that several surfaces make together.

use glam::Vec3;

use super::surface::Probe;
use crate::{image::from_unit, shade::UNSEEN};

impl Probe {
    pub(super) fn is_solid(&self) -> bool {
        Vec3::from(self.passed).element_sum() <= UNSEEN
    }
}

/// `surfaces` run from the front. A screen clips after each.
pub fn blend(surfaces: &[Probe], backdrop: [f32; 3]) -> [u8; 3] {
    let mut colour = Vec3::from(backdrop);
    for surface in surfaces.iter().rev() {
        colour = (Vec3::from(surface.added) + colour * Vec3::from(surface.passed)).min(Vec3::ONE);
    }
    let [red, green, blue, _] = from_unit(colour.into());
    [red, green, blue]
}
