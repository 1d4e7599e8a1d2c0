//! A gauge's lines in their colours, as pixels or SVG.

use glam::Vec2;

use super::{Inspector, Look, pen::Pens};
use crate::{
    asset::Kind,
    base::{
        Span, limits,
        words::{decimal, grouped},
    },
    catalog::{Address, FileId, Outcome, Target},
    formats::division::gim::{Level, Polyline},
    image::{Image, Rgba, css, lines},
    prelude::*,
};

const BACKGROUND: Rgba = [10, 12, 14, 255];
/// The frame's margin, as a share of its longer side.
const MARGIN: f32 = 0.06;
const SVG_SIDE: usize = 1024;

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

/// A drawing that would take too long to turn into pixels.
#[derive(Debug, thiserror::Error)]
#[error(
    "Its lines are more than {} times as long as the picture's side, which is the limit. An SVG can hold them.",
    grouped(limits::GAUGE_INK)
)]
pub struct TooMuchInk;

/// How the lines of one group are drawn.
struct Group {
    address: Address,
    colour: Rgba,
    is_stand_in: bool,
}

impl Group {
    fn stroke(&self, line: &Polyline) -> Stroke {
        Stroke {
            points: line.points.clone(),
            colour: css(self.colour),
            group: self.address.clone(),
            line: line.line,
            span: line.span,
            rgba: self.colour,
        }
    }
}

impl Inspector<'_> {
    /// The level of a gauge that `look` chooses.
    pub fn drawing(self, address: &Address, look: &Look) -> Result<Drawing, String> {
        self.drawing_of(self.locate(address)?, look)
    }

    pub(super) fn drawing_of(self, target: Target, look: &Look) -> Result<Drawing, String> {
        let opened = self.open(target.file)?;
        let Some(gauge) = opened.document.gauge() else {
            return Err(opened.document.refusal(self.catalog.path(target.file), "a gauge").to_string());
        };
        let groups = self.groups(target.file)?;
        let level = gauge.levels.get(look.level).or(gauge.levels.first());
        let lines = level.map_or(&[][..], |level| &level.lines);
        Ok(Drawing {
            frame: frame_around(&gauge.levels),
            background: css(BACKGROUND),
            has_stand_ins: lines.iter().any(|line| groups[line.group].is_stand_in),
            strokes: lines.iter().map(|line| groups[line.group].stroke(line)).collect(),
        })
    }

    fn groups(self, file: FileId) -> Result<Vec<Group>, String> {
        let mut pens = Pens::new(self);
        let mut groups = Vec::new();
        for part in self.catalog.parts_of(file, Kind::Lines) {
            let pen = pens.of(part)?;
            let is_stand_in = pen.links.iter().any(|link| link.outcome == Outcome::StandIn);
            groups.push(Group { address: self.catalog.address(part), colour: pen.colour, is_stand_in });
        }
        Ok(groups)
    }
}

fn frame_around(levels: &[Level]) -> [f32; 4] {
    let lines = levels.iter().flat_map(|level| &level.lines);
    let points = lines.flat_map(|line| &line.points).copied().map(Vec2::from);
    let low = points.clone().reduce(Vec2::min).unwrap_or_default();
    let high = points.reduce(Vec2::max).unwrap_or_default();
    let size = high - low;
    let usual_margin = size.max_element() * MARGIN;
    let margin = if usual_margin > 1e-9 { usual_margin } else { 1.0 };
    [low.x - margin, low.y - margin, size.x + 2.0 * margin, size.y + 2.0 * margin]
}

/// A frame, scaled to pixels.
struct Viewport {
    width: usize,
    height: usize,
    origin: Vec2,
    scale: f32,
}

impl Viewport {
    /// `side` pixels along the frame's longer side.
    fn new([left, top, width, height]: [f32; 4], side: usize) -> Self {
        let scale = side as f32 / width.max(height);
        let pixels = |length: f32| ((length * scale + 0.5) as usize).clamp(1, side);
        Self { width: pixels(width), height: pixels(height), origin: Vec2::new(left, top), scale }
    }

    fn place(&self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - self.origin) * self.scale
    }
}

impl Stroke {
    /// The ends of each straight piece. A lone point is a dot.
    fn segments(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        let dot = if let [point] = self.points[..] { Some([point; 2]) } else { None };
        self.points.windows(2).map(|ends| [ends[0], ends[1]]).chain(dot)
    }

    fn svg(&self, viewport: &Viewport) -> String {
        let placed = self.points.iter().map(|&point| viewport.place(point));
        let points: Vec<_> =
            placed.map(|point| format!("{},{}", decimal(point.x), decimal(point.y))).collect();
        format!("    <polyline stroke=\"{}\" points=\"{}\"/>\n", self.colour, points.join(" "))
    }
}

impl Drawing {
    /// Pixels, `side` along the longer side.
    pub fn rasterise(&self, side: usize) -> Result<Image, TooMuchInk> {
        if self.ink() > limits::GAUGE_INK as f64 {
            return Err(TooMuchInk);
        }
        let viewport = Viewport::new(self.frame, side);
        let mut image = Image::from_fn(viewport.width, viewport.height, &|_, _| BACKGROUND);
        let weight = (side as f32 / 400.0).max(1.2);
        for stroke in &self.strokes {
            for [from, to] in stroke.segments() {
                lines::stroke(&mut image, viewport.place(from), viewport.place(to), weight, stroke.rgba);
            }
        }
        Ok(image)
    }

    /// The length of all the lines, in lengths of the frame's longer side.
    fn ink(&self) -> f64 {
        let unit = Viewport::new(self.frame, 1);
        let segments = self.strokes.iter().flat_map(Stroke::segments);
        segments.map(|[from, to]| f64::from(unit.place(from).distance(unit.place(to)))).sum()
    }

    /// An SVG document. It holds no text from the file.
    pub fn svg(&self) -> String {
        let viewport = Viewport::new(self.frame, SVG_SIDE);
        let Viewport { width, height, .. } = viewport;
        let background = &self.background;
        let polylines: String = self.strokes.iter().map(|stroke| stroke.svg(&viewport)).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n  \
             <rect width=\"100%\" height=\"100%\" fill=\"{background}\"/>\n  \
             <g fill=\"none\" stroke-width=\"2.5\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{polylines}  </g>\n</svg>\n",
        )
    }
}
