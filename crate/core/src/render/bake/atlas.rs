//! Charts side by side in one texture, all at one scale.
//!
//! They stand on shelves, tallest first. The packing crates are made for rectangles that come and go, and search
//! for each one's place, where a model may need hundreds of thousands packed a dozen times over.

use glam::Vec2;

use super::{
    charts::{Chart, Charts},
    layout::Layout,
};
use crate::prelude::*;

/// The texels around each chart that continue it, so that filtering does not reach its neighbours.
/// Fewer are taken where they would fill half the atlas.
const PADDINGS: [usize; 3] = [4, 2, 1];
/// How many times the range of possible scales is halved.
const SEARCH_STEPS: usize = 12;
/// GPUs compress a texture in blocks of this side.
const BLOCK: usize = 4;

/// Charts that are to fit a square.
#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    charts: &'a Charts,
    side: usize,
    padding: usize,
}

/// Where each chart's rectangle starts, and the size of them all.
struct Shelves {
    places: Vec<[usize; 2]>,
    size: [usize; 2],
}

impl<'a> Atlas<'a> {
    /// Nothing, if there are too many charts for `side` texels either way at any scale.
    pub fn new(charts: &'a Charts, side: usize) -> Option<Self> {
        let is_affordable = |padding: usize| charts.count() * (2 * padding + 2).pow(2) <= side * side / 2;
        let padding = PADDINGS.into_iter().find(|&padding| is_affordable(padding)).unwrap_or(1);
        let atlas = Self { charts, side, padding };
        atlas.shelve(0.0, side).map(|_| atlas)
    }

    /// The most texels for each unit of length at which the charts fit.
    pub fn greatest_density(self) -> f32 {
        let widest = self.charts.charts.iter().map(|chart| chart.size.x).fold(f32::EPSILON, f32::max);
        let mut fitting = 0.0;
        let mut too_great = self.side as f32 / widest.max(libm::sqrtf(self.charts.area()));
        for _ in 0..SEARCH_STEPS {
            let between = (fitting + too_great) / 2.0;
            match self.shelve(between, self.side) {
                Some(_) => fitting = between,
                None => too_great = between,
            }
        }
        fitting
    }

    /// Lays the charts out in as small a texture as serves, at this density or as near to it as fits.
    pub fn layout(self, density: f32) -> Layout {
        let greatest = self.greatest_density();
        let (density, shelves) = [density.min(greatest), greatest]
            .into_iter()
            .find_map(|density| Some((density, self.squarest(density)?)))
            .expect("the charts fit at their greatest density");

        let mut corners = self.charts.corners.clone();
        for (chart, &[left, top]) in self.charts.charts.iter().zip(&shelves.places) {
            let origin = Vec2::new(left as f32, top as f32) + self.padding as f32 + 0.5;
            for &triangle in &chart.triangles {
                corners[triangle] = corners[triangle].map(|corner| origin + corner * density);
            }
        }
        let [width, height] = shelves.size.map(|length| length.next_multiple_of(BLOCK).min(self.side));
        Layout::new(width, height, corners, self.padding)
    }

    fn squarest(self, density: f32) -> Option<Shelves> {
        let rectangles = self.charts.charts.iter().map(|chart| self.rectangle(chart, density));
        let area: usize = rectangles.map(|[width, height]| width * height).sum();
        let roomy_side = (area + area / 4).isqrt().min(self.side);
        self.shelve(density, roomy_side).or_else(|| self.shelve(density, self.side))
    }

    /// Nothing, if the shelves would be wider than `width` or higher than the atlas.
    fn shelve(self, density: f32, width: usize) -> Option<Shelves> {
        let mut places = Vec::with_capacity(self.charts.count());
        let mut left = 0;
        let mut top = 0;
        let mut right = 0;
        let mut bottom = 0;
        for chart in &self.charts.charts {
            let [own_width, own_height] = self.rectangle(chart, density);
            if left + own_width > width {
                left = 0;
                top = bottom;
            }
            places.push([left, top]);
            left += own_width;
            right = right.max(left);
            bottom = bottom.max(top + own_height);
            if right > width || bottom > self.side {
                return None;
            }
        }
        Some(Shelves { places, size: [right, bottom] })
    }

    /// The texels that a chart touches when it starts at the centre of one, and its padding.
    fn rectangle(self, chart: &Chart, density: f32) -> [usize; 2] {
        let padded = |length: f32| (length as usize).min(self.side) + 2 + 2 * self.padding;
        (chart.size * density).to_array().map(padded)
    }
}
