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
    image::{Colour, Image, lines},
    prelude::*,
};

const BACKGROUND: Colour = Colour([10, 12, 14, 255]);
/// The frame's margin, as a share of its longer side.
const MARGIN: f32 = 0.06;
const SVG_SIDE: usize = 1024;

/// One level of a gauge, seen from above: x to the right and z downward.
#[apply(plain_data)]
pub struct Drawing {
    /// The left, top, width and height of a frame around every level.
    pub frame: [f32; 4],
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
    /// The points.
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

/// How the lines of one group are drawn.
struct Group {
    address: Address,
    colour: Colour,
    is_stand_in: bool,
}

impl Group {
    fn stroke(&self, line: &Polyline) -> Stroke {
        Stroke {
            points: line.points.clone(),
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
    pub(super) fn of(files: Files, file: FileId, look: &Look) -> Result<Self> {
        let opened = files.open(file)?;
        let levels = opened.document.asset().and_then(|asset| asset.lines());
        let levels = levels.ok_or_else(|| files.refusal(file, &opened, "a gauge"))?;
        let groups = groups(files, file)?;
        let level = levels.get(look.level).or(levels.first());
        let lines = level.map_or(&[][..], |level| &level.lines);
        Ok(Self {
            frame: frame_around(levels),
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
        let weight = (side as f32 / 400.0).max(1.2);
        for stroke in &self.strokes {
            for [from, to] in stroke.segments() {
                lines::stroke(&mut image, viewport.place(from), viewport.place(to), weight, stroke.colour.0);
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
