//! The colour that several surfaces make together.

use glam::Vec3;

use super::surface::Probe;
use crate::{
    image::from_unit,
    model::{Hit, Model},
    prelude::*,
};

/// A share of light that is less than half a level of 255.
pub const UNSEEN: f32 = 0.002;

/// When the page draws a see-through triangle. It goes part by part, backs first, and does not sort by depth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    node: usize,
    primitive: Option<usize>,
    is_front: bool,
    vertex: u32,
}

impl Turn {
    pub fn of(model: &Model, hit: Hit, eye: [f32; 3]) -> Self {
        let primitives = model.primitives_of(&model[hit.node]);
        Self {
            node: hit.node.index(),
            primitive: primitives.iter().position(|primitive| primitive.material == hit.material),
            is_front: !model.is_seen_from_behind(hit, eye),
            vertex: hit.triangle[0],
        }
    }
}

impl Probe {
    pub(super) fn is_solid(&self) -> bool {
        Vec3::from(self.passed).element_sum() <= UNSEEN
    }
}

/// `surfaces` run from the front.
pub fn by_depth(surfaces: &[Probe], backdrop: [f32; 3]) -> [u8; 3] {
    blend(&mut surfaces.iter().rev(), backdrop)
}

/// A solid surface first, and then each of the others in its turn.
pub fn by_turn(surfaces: &[Probe], turns: &[Turn], backdrop: [f32; 3]) -> [u8; 3] {
    let turn_of = |position: usize| (!surfaces[position].is_solid()).then_some(turns[position]);
    let mut order = Vec::new();
    for position in 0..surfaces.len() {
        let earlier = order.partition_point(|&other| turn_of(other) < turn_of(position));
        order.insert(earlier, position);
    }
    blend(&mut order.into_iter().map(|position| &surfaces[position]), backdrop)
}

/// A screen clips after each surface.
fn blend(surfaces: &mut dyn Iterator<Item = &Probe>, backdrop: [f32; 3]) -> [u8; 3] {
    let mut colour = Vec3::from(backdrop);
    for surface in surfaces {
        colour = (Vec3::from(surface.added) + colour * Vec3::from(surface.passed)).min(Vec3::ONE);
    }
    let [red, green, blue, _] = from_unit(colour.into());
    [red, green, blue]
}
