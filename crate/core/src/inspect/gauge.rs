//! A gauge's lines in their colours, as pixels or SVG.

use glam::Vec2;

use super::{Inspector, Look};
use crate::{
    asset::Kind,
    base::{Span, words::decimal},
    catalog::{Address, Outcome, Target},
    image::{Image, Rgba, css, lines},
    prelude::*,
};

const BACKGROUND: Rgba = [10, 12, 14, 255];
/// Pixels that one picture may spend on lines; a gauge has a few thousand.
const INK: f32 = 1e8;

/// One level of a gauge, seen from above: x to the right and z downward.
#[apply(plain_data)]
pub struct Drawing {
    /// The left, top, width and height of a frame around every level.
    pub frame: [f32; 4],
    /// The colour behind the lines, as CSS.
    pub background: String,
    /// The lines, in file order.
    pub strokes: Vec<Stroke>,
    /// Whether any colour is our own, for want of a GAT or a palette.
    pub has_stand_ins: bool,
}

/// Joined points of one colour.
#[apply(plain_data)]
pub struct Stroke {
    /// The points.
    pub points: Vec<[f32; 2]>,
    /// The colour, as CSS.
    pub colour: String,
    /// The part that starts its chain.
    pub group: Address,
    /// The `linelist`'s line, counted from 1.
    pub line: usize,
    /// That line's bytes.
    pub span: Span,
    #[serde(skip)]
    rgba: Rgba,
}

impl Inspector<'_> {
    /// The level of a gauge that `look` chooses.
    pub fn drawing(self, address: &Address, look: &Look) -> Result<Drawing, String> {
        self.drawing_of(self.locate(address)?, look)
    }

    pub(super) fn drawing_of(self, target: Target, look: &Look) -> Result<Drawing, String> {
        let (opened, path) = (self.open(target.file)?, self.catalog.path(target));
        let gauge =
            opened.document.gauge().ok_or_else(|| opened.document.refusal(path, "a gauge").to_string())?;
        let (palette, mut groups) = (self.palette(target.file), Vec::new());
        for part in self.catalog.parts_of(target.file, Kind::Lines) {
            let pen = self.pen_from(palette.as_ref(), part)?;
            groups.push((
                self.catalog.address(part),
                pen.colour,
                pen.links.iter().any(|link| link.outcome == Outcome::StandIn),
            ));
        }
        let points = gauge
            .levels
            .iter()
            .flat_map(|level| &level.lines)
            .flat_map(|line| &line.points)
            .map(|&point| Vec2::from(point));
        let (low, high) = points
            .fold(None, |all: Option<(Vec2, Vec2)>, point| {
                Some(all.map_or((point, point), |(low, high)| (low.min(point), high.max(point))))
            })
            .unwrap_or_default();
        let margin = Some((high - low).max_element() * 0.06).filter(|&margin| margin > 1e-9).unwrap_or(1.0);
        let lines =
            gauge.levels.get(look.level).or(gauge.levels.first()).map_or(&[][..], |level| &level.lines);
        let stroke = |line: &crate::formats::division::gim::Polyline| {
            let (group, rgba, _) = groups[line.group].clone();
            Stroke {
                points: line.points.clone(),
                colour: css(rgba),
                group,
                line: line.line,
                span: line.span,
                rgba,
            }
        };
        Ok(Drawing {
            frame: [
                low.x - margin,
                low.y - margin,
                high.x - low.x + 2.0 * margin,
                high.y - low.y + 2.0 * margin,
            ],
            background: css(BACKGROUND),
            has_stand_ins: lines.iter().any(|line| groups[line.group].2),
            strokes: lines.iter().map(stroke).collect(),
        })
    }
}

impl Drawing {
    /// The frame's size when its longer side is `side`, and the strokes' points within that.
    fn fitted(&self, side: usize) -> ([usize; 2], impl Fn(&[f32; 2]) -> Vec2) {
        let [left, top, width, height] = self.frame;
        let scale = side as f32 / width.max(height);
        let size = [width, height].map(|length| ((length * scale + 0.5) as usize).clamp(1, side));
        (size, move |&[x, y]: &[f32; 2]| Vec2::new(x - left, y - top) * scale)
    }

    /// Pixels, `side` along the longer side.
    pub fn rasterise(&self, side: usize) -> Image {
        let ([width, height], place) = self.fitted(side);
        let mut image = Image { width, height, pixels: vec![BACKGROUND; width * height], complete: true };
        let (weight, mut ink) = ((side as f32 / 400.0).max(1.2), INK);
        for stroke in &self.strokes {
            for at in 0..stroke.points.len().max(2) - 1 {
                let (from, to) = (
                    place(&stroke.points[at]),
                    place(stroke.points.get(at + 1).unwrap_or(&stroke.points[at])),
                );
                ink -= (from.distance(to) + 16.0) * weight * 3.0;
                image.complete = ink > 0.0;
                if image.complete {
                    lines::stroke(&mut image, from, to, weight, stroke.rgba);
                }
            }
        }
        image
    }

    /// An SVG document. It holds no text from the file.
    pub fn svg(&self) -> String {
        let ([width, height], place) = self.fitted(1024);
        let polyline = |stroke: &Stroke| {
            let points: Vec<_> = stroke
                .points
                .iter()
                .map(&place)
                .map(|point| format!("{},{}", decimal(point.x), decimal(point.y)))
                .collect();
            format!("    <polyline stroke=\"{}\" points=\"{}\"/>\n", stroke.colour, points.join(" "))
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n  \
             <rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n  \
             <g fill=\"none\" stroke-width=\"2.5\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}  </g>\n</svg>\n",
            self.background,
            self.strokes.iter().map(polyline).collect::<String>(),
        )
    }
}
