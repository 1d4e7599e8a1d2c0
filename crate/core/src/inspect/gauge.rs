//! A gauge's lines in their colours, as pixels or SVG.

use glam::Vec2;

use super::{
    error::{Error, Result},
    files::Files,
    look::Look,
    pen::Pens,
};
use crate::{
    asset::{Level, Polyline},
    base::{Span, limits, words::decimal},
    catalog::{Address, FileId, Outcome},
    image::{Colour, Image, lines::Segment},
    prelude::*,
};

const BACKGROUND: Colour = Colour([10, 12, 14, 255]);
/// The frame's margin, as a share of its longer side.
const MARGIN: f32 = 0.06;
/// The longer side of its picture and of its SVG, and the most that any flat thumbnail's can be.
pub(super) const FULL_SIDE: usize = 1024;

/// One level of a gauge, seen from above: x to the right and z downward.
#[apply(plain_data)]
pub struct Drawing {
    /// The left, top, width and height of a frame around every level.
    pub frame: [f32; 4],
    /// The pixels of its picture, and so of a trace, to one unit of the frame.
    pub scale: f32,
    /// The colour behind the lines.
    pub background: Colour,
    /// The lines, in file order.
    pub strokes: Vec<Stroke>,
    /// Whether any colour is our own, for want of a GAT or a palette.
    pub has_stand_ins: bool,
    #[serde(skip)]
    path: String,
}

/// Joined points of one colour.
#[apply(plain_data)]
pub struct Stroke {
    /// Two or more. A dot has its point twice, since SVG draws nothing for one alone.
    pub points: Vec<[f32; 2]>,
    /// The colour.
    pub colour: Colour,
    /// The part that starts its chain.
    pub group: Address,
    /// The `linelist`'s line, counted from 1.
    pub line: usize,
    /// That line's bytes.
    pub span: Span,
}

/// One straight piece of a stroke on one pixel.
pub(super) struct Touch<'a> {
    pub stroke: &'a Stroke,
    /// The share of the pixel that it covers.
    pub cover: f32,
}

/// How the lines of one group are drawn.
struct Group {
    address: Address,
    colour: Colour,
    is_stand_in: bool,
}

impl Group {
    fn stroke(&self, line: &Polyline) -> Stroke {
        let copies = if line.points.len() == 1 { 2 } else { 1 };
        Stroke {
            points: line.points.repeat(copies),
            colour: self.colour,
            group: self.address.clone(),
            line: line.line,
            span: line.span,
        }
    }
}

fn groups(files: Files, file: FileId) -> Result<Vec<Group>> {
    let mut pens = Pens::new(files);
    let mut groups = Vec::new();
    for part in files.graph.targets_in(file).filter(|part| !part.is_whole_file()) {
        let pen = pens.of(part)?;
        let is_stand_in = pen.links.iter().any(|link| link.outcome == Outcome::StandIn);
        groups.push(Group { address: files.graph.address(part), colour: Colour(pen.colour), is_stand_in });
    }
    Ok(groups)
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
    line_width: f32,
}

impl Viewport {
    /// `side` pixels along the frame's longer side.
    fn new([left, top, width, height]: [f32; 4], side: usize) -> Self {
        let scale = side as f32 / width.max(height);
        let pixels = |length: f32| ((length * scale + 0.5) as usize).clamp(1, side);
        let line_width = (side as f32 / 400.0).max(1.2);
        Self { width: pixels(width), height: pixels(height), origin: Vec2::new(left, top), scale, line_width }
    }

    fn place(&self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - self.origin) * self.scale
    }

    fn segment(&self, from: [f32; 2], to: [f32; 2]) -> Segment {
        Segment { from: self.place(from), to: self.place(to), width: self.line_width }
    }
}

impl Stroke {
    /// Each straight piece.
    fn segments(&self, viewport: &Viewport) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|ends| viewport.segment(ends[0], ends[1]))
    }

    fn svg(&self, viewport: &Viewport) -> String {
        let placed = self.points.iter().map(|&point| viewport.place(point));
        let points: Vec<_> =
            placed.map(|point| format!("{},{}", decimal(point.x), decimal(point.y))).collect();
        format!("    <polyline stroke=\"{}\" points=\"{}\"/>\n", self.colour, points.join(" "))
    }
}

impl Drawing {
    pub(super) fn of(files: Files, file: FileId, look: &Look) -> Result<Self> {
        let opened = files.open(file)?;
        let levels = opened.document.asset().and_then(|asset| asset.lines());
        let levels = levels.ok_or_else(|| files.refusal(file, &opened, "a gauge"))?;
        let groups = groups(files, file)?;
        let level = levels.get(look.level).or(levels.first());
        let lines = level.map_or(&[][..], |level| &level.lines);
        let frame = frame_around(levels);
        Ok(Self {
            frame,
            scale: Viewport::new(frame, FULL_SIDE).scale,
            background: BACKGROUND,
            has_stand_ins: lines.iter().any(|line| groups[line.group].is_stand_in),
            strokes: lines.iter().map(|line| groups[line.group].stroke(line)).collect(),
            path: files.graph.path(file).to_owned(),
        })
    }

    /// Pixels, `side` along the longer side.
    pub fn rasterise(&self, side: usize) -> Result<Image> {
        if self.ink() > limits::GAUGE_INK as f64 {
            return Err(Error::TooMuchInk(self.path.clone()));
        }
        let viewport = Viewport::new(self.frame, side);
        let mut image = Image::from_fn(viewport.width, viewport.height, &|_, _| self.background.0);
        for stroke in &self.strokes {
            for segment in stroke.segments(&viewport) {
                segment.draw(&mut image, stroke.colour.0);
            }
        }
        Ok(image)
    }

    /// The width and height of its picture at full size.
    pub(super) fn size(&self) -> [usize; 2] {
        let viewport = Viewport::new(self.frame, FULL_SIDE);
        [viewport.width, viewport.height]
    }

    /// What is drawn on one pixel of that picture, in turn.
    pub(super) fn touches(&self, x: usize, y: usize) -> Vec<Touch<'_>> {
        let viewport = Viewport::new(self.frame, FULL_SIDE);
        let mut touches = Vec::new();
        for stroke in &self.strokes {
            for cover in stroke.segments(&viewport).filter_map(|segment| segment.cover(x, y)) {
                touches.push(Touch { stroke, cover });
            }
        }
        touches
    }

    /// The length of all the lines, in lengths of the frame's longer side.
    fn ink(&self) -> f64 {
        let unit = Viewport::new(self.frame, 1);
        let segments = self.strokes.iter().flat_map(|stroke| stroke.segments(&unit));
        segments.map(|segment| f64::from(segment.from.distance(segment.to))).sum()
    }

    /// An SVG document. It holds no text from the file.
    pub fn svg(&self) -> String {
        let viewport = Viewport::new(self.frame, FULL_SIDE);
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
