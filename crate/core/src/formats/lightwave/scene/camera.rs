//! A camera, which faces +Z.

use glam::Vec3;

use super::{
    keyword::CameraKey,
    statements::{Statement, entry_at},
    values::{Animated, Values, fact, number_fact, steady},
};
use crate::{
    asset::{Fact, Value},
    base::{Spanned, words::decimal},
    model::{NodeId, PosedCamera, PosedNode},
    prelude::*,
};

/// What old scenes choose from, counting from 0. With -1 they give a number of their own.
const STANDARDS: [Standard; 5] = [
    Standard { name: "D2 NTSC", pixel_aspect: 0.859 },
    Standard { name: "D1 NTSC", pixel_aspect: 0.9 },
    Standard { name: "square", pixel_aspect: 1.0 },
    Standard { name: "D2 PAL", pixel_aspect: 1.019 },
    Standard { name: "D1 PAL", pixel_aspect: 1.067 },
];
/// Taken for the frame of a preset.
const TELEVISION: f32 = 4.0 / 3.0;
/// From a view of nearly 180° to one of a hundredth of a degree.
const ZOOMS: [f32; 2] = [0.01, 10_000.0];
const WIDEST_ASPECT: f32 = 100.0;

#[derive(Clone, Copy)]
pub struct Standard {
    name: &'static str,
    pixel_aspect: f32,
}

#[derive(Clone)]
pub struct Camera {
    /// 1 over the tangent of half the vertical field of view.
    pub zoom: Animated,
    /// In pixels. An old scene may have only a preset.
    pub size: Option<Spanned<[usize; 2]>>,
    /// A pixel's width over its height.
    pub pixel_aspect: Animated,
    /// The standard that gives that instead, in an old scene.
    pub standard: Option<Spanned<Standard>>,
}

impl Camera {
    pub fn new() -> Self {
        Self { zoom: steady(3.2), size: None, pixel_aspect: steady(1.0), standard: None }
    }

    pub fn read(&mut self, key: CameraKey, statement: &Statement, values: &mut Values) {
        match key {
            CameraKey::ZoomFactor => values.positive(statement, &mut self.zoom),
            CameraKey::PixelAspect => values.positive(statement, &mut self.pixel_aspect),
            CameraKey::FrameSize => {
                let Some(sides) = values.numbers(statement) else { return };
                if sides.iter().any(|&side| side < 1.0) {
                    return values.report_value(statement, "two numbers of 1 or more");
                }
                self.size = Some(statement.span.holding(sides.map(|side| side as usize)));
            }
            CameraKey::PixelAspectRatio => {
                let Some(number) = values.number(statement) else { return };
                match entry_at(&STANDARDS, number) {
                    _ if number == -1.0 => self.standard = None,
                    Some(standard) => self.standard = Some(statement.span.holding(standard)),
                    None => values.report_value(statement, "a number from -1 to 4"),
                }
            }
        }
    }

    pub fn at(&self, seconds: f32, node: NodeId, posed: &PosedNode) -> PosedCamera {
        let [least, greatest] = ZOOMS;
        let aspect = self.aspect(seconds).filter(|&aspect| aspect > 0.0).unwrap_or(TELEVISION);
        PosedCamera {
            node,
            eye: posed.position(),
            forward: posed.direction(Vec3::Z),
            up: posed.direction(Vec3::Y),
            zoom: self.zoom.value.at(seconds).max(least).min(greatest),
            aspect: aspect.clamp(1.0 / WIDEST_ASPECT, WIDEST_ASPECT),
        }
    }

    fn aspect(&self, seconds: f32) -> Option<f32> {
        let [width, height] = self.size?.value;
        let pixel =
            self.standard.map_or(self.pixel_aspect.value.at(seconds), |standard| standard.value.pixel_aspect);
        Some(width as f32 / height as f32 * pixel)
    }

    /// From top to bottom, in radians.
    pub fn field_of_view(&self, seconds: f32) -> f32 {
        2.0 * libm::atan2f(1.0, self.zoom.value.at(seconds))
    }

    pub fn facts(&self, seconds: f32) -> Vec<Fact> {
        let degrees = decimal(self.field_of_view(seconds).to_degrees());
        let mut facts = vec![
            number_fact("Zoom factor", &self.zoom, seconds),
            fact("Vertical view", &format!("{degrees}°"), self.zoom.span),
        ];
        facts.extend(self.size.map(|size| Fact::new("Frame", Value::Size(size.value)).at(size.span)));
        facts.push(match self.standard {
            Some(standard) => fact("Pixel aspect", standard.value.name, standard.span),
            None => number_fact("Pixel aspect", &self.pixel_aspect, seconds),
        });
        facts
    }
}
