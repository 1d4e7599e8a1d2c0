//! How large each baked texture is: as the user asks, at one density over the model, and within the limit on work.

use super::plan::{Method, Plan};
use crate::{
    base::limits,
    render::bake::{Atlas, Charts, Layout},
    shade::Program,
};

/// The least and the greatest side of an atlas, where the user names none.
const USUAL_SIDES: [usize; 2] = [1024, 2048];
/// How many such atlases all of a model's would fill, at most.
const USUAL_ATLASES: f32 = 8.0;
/// The texels that each chart should have, padding and all.
const TEXELS_PER_CHART: usize = 100;
/// A small part of a large model is still given this many texels a side.
const LEAST_SIDE: usize = 128;
/// Storing and encoding a texel takes about as long as this many operations.
const STEPS_PER_TEXEL: usize = 512;

pub struct Sizes {
    /// The user's bound on a side.
    asked: Option<usize>,
    /// The side of the largest atlas.
    atlas_side: usize,
    /// Each baked map's share of [`limits::BAKE_STEPS`].
    steps_per_map: u64,
    /// Texels for each radius of the model, in every atlas.
    density: f32,
}

/// A side, and whether the limit made it smaller than it would have been.
#[derive(Clone, Copy)]
pub struct Side {
    pub texels: usize,
    pub is_limited: bool,
}

impl Sizes {
    pub fn new(plans: &[Plan], sheet_count: usize, asked: Option<usize>) -> Self {
        let methods = plans.iter().flat_map(|plan| &plan.methods);
        let baked_maps = sheet_count + methods.filter(|method| matches!(method, Method::Atlas(_))).count();
        let mut sizes = Self {
            asked,
            atlas_side: asked.unwrap_or_else(|| plans.iter().map(usual_side).fold(0, usize::max)),
            steps_per_map: limits::BAKE_STEPS / baked_maps.max(1) as u64,
            density: 0.0,
        };
        sizes.density = sizes.common_density(plans);
        sizes
    }

    /// That at which the largest region fills its atlas, or less if many others are nearly as large.
    fn common_density(&self, plans: &[Plan]) -> f32 {
        let mut density = f32::MAX;
        let mut largest_area = 0.0;
        let mut whole_area = 0.0;
        for plan in plans {
            let Some(atlas) = self.atlas(plan) else { continue };
            let area = plan.charts.as_ref().map_or(0.0, Charts::area);
            whole_area += area;
            if area > largest_area {
                largest_area = area;
                density = atlas.greatest_density();
            }
        }
        let usual_area = USUAL_ATLASES * largest_area;
        if self.asked.is_none() && whole_area > usual_area {
            density *= libm::sqrtf(usual_area / whole_area);
        }
        density
    }

    /// The longest side of a map that is made in the space of images whose own is `natural`.
    pub fn flat_side(&self, program: &Program, natural: usize) -> Side {
        self.affordable(program.op_count(), natural.min(self.asked.unwrap_or(natural)))
    }

    /// The longest side that a region's atlas may have.
    pub fn atlas_side(&self, plan: &Plan) -> Side {
        let in_atlas = plan.methods.iter().filter(|method| matches!(method, Method::Atlas(_)));
        let most_ops = in_atlas.filter_map(Method::program).map(Program::op_count).fold(0, usize::max);
        self.affordable(most_ops, self.atlas_side)
    }

    /// Nothing, if a region's charts are too many for its atlas.
    pub fn layout(&self, plan: &Plan) -> Option<Layout> {
        let least = Atlas::new(plan.charts.as_ref()?, LEAST_SIDE).map_or(0.0, Atlas::greatest_density);
        Some(self.atlas(plan)?.layout(self.density.max(least)))
    }

    fn atlas<'a>(&self, plan: &'a Plan) -> Option<Atlas<'a>> {
        Atlas::new(plan.charts.as_ref()?, self.atlas_side(plan).texels)
    }

    fn affordable(&self, op_count: usize, wanted: usize) -> Side {
        let texels = self.steps_per_map / (op_count + STEPS_PER_TEXEL) as u64;
        let most = (texels.isqrt() as usize).max(1);
        Side { texels: wanted.min(most), is_limited: wanted > most }
    }
}

/// Enough for the detail of a region's images, which its charts spread over more room than they had.
fn usual_side(plan: &Plan) -> usize {
    let Some(charts) = &plan.charts else { return 0 };
    let longest =
        plan.images.iter().map(|image| image.full().width.max(image.full().height)).fold(0, usize::max);
    let wanted = (2 * longest).max((charts.count() * TEXELS_PER_CHART).isqrt());
    wanted.next_power_of_two().clamp(USUAL_SIDES[0], USUAL_SIDES[1])
}
