//! A camera, which faces +Z.

use super::{
    keyword::CameraKey,
    statements::Statement,
    values::{Animated, Values, fact, number_fact, steady, usual},
};
use crate::{
    asset::{Fact, Value},
    base::{Spanned, words::decimal},
    prelude::*,
};

/// What old scenes choose from, counting from -1.
const PIXEL_SHAPES: [&str; 6] = ["custom", "D2 NTSC", "D1 NTSC", "square", "D2 PAL", "D1 PAL"];

pub struct Camera {
    /// 1 over the tangent of half the vertical field of view.
    pub zoom: Animated,
    /// In pixels. An old scene may have only a preset.
    pub size: Option<Spanned<[usize; 2]>>,
    /// A pixel's width over its height.
    pub pixel_aspect: Animated,
    /// The standard that gives that instead, in an old scene.
    pub pixel_shape: Spanned<&'static str>,
}

impl Camera {
    pub fn new() -> Self {
        Self { zoom: steady(3.2), size: None, pixel_aspect: steady(1.0), pixel_shape: usual(PIXEL_SHAPES[0]) }
    }

    pub fn read(&mut self, key: CameraKey, statement: &Statement, values: &mut Values) {
        match key {
            CameraKey::ZoomFactor => values.animated(statement, &mut self.zoom),
            CameraKey::PixelAspect => values.animated(statement, &mut self.pixel_aspect),
            CameraKey::FrameSize => {
                if let Some(sides) = values.numbers(statement) {
                    self.size = Some(statement.span.holding(sides.map(|side| side as usize)));
                }
            }
            CameraKey::PixelAspectRatio => {
                let Some(number) = values.number(statement) else { return };
                match PIXEL_SHAPES.get((number + 1.0) as usize) {
                    Some(&shape) => self.pixel_shape = statement.span.holding(shape),
                    None => values.report_value(statement, "a number from -1 to 4"),
                }
            }
        }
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
        facts.push(if self.pixel_shape.value == PIXEL_SHAPES[0] {
            number_fact("Pixel aspect", &self.pixel_aspect, seconds)
        } else {
            fact("Pixel aspect", self.pixel_shape.value, self.pixel_shape.span)
        });
        facts
    }
}
