//! A gauge's lines in their colours: group, colour name, palette index, colour.

use glam::Vec2;

use super::{Inspector, Look};
use crate::{
    Address, Candidate, Image, Kind, Link, Outcome, Place, Reading, Rgba,
    catalog::{PALETTE, Target},
    format::{division::gat::palette_index, raster::Palette},
    path,
    pixels::{css, lines},
    prelude::*,
    words::decimal,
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

/// The colour of some lines, a group or a colour name, with the end of the chain that gives it.
pub(super) struct Pen {
    pub colour: Rgba,
    pub links: Vec<Link>,
}

/// Bright colours that stay apart for neighbouring numbers.
fn stand_in(number: usize) -> Rgba {
    let hue = (number * 157 + 40) % 360;
    let channel =
        |peak: usize| (400 - 3 * ((hue + 540 - peak) % 360).abs_diff(180) as isize).clamp(70, 255) as u8;
    [channel(0), channel(120), channel(240), 255]
}

impl Inspector<'_> {
    pub(super) fn pen(self, start: Target) -> Result<Pen, String> {
        self.pen_from(self.palette(start.file).as_ref(), start)
    }

    /// The colours for the gauge or table in `file`, and the file that has them. Finding them takes a pass over its pixels.
    fn palette(self, file: usize) -> Option<(usize, Palette)> {
        let bitmap = self.catalog.palette_for(file)?;
        let opened = self.open(bitmap).ok()?;
        Some((bitmap, opened.document.raster()?.palette(&opened.bytes, Reading::Usual)?))
    }

    fn pen_from(self, palette: Option<&(usize, Palette)>, start: Target) -> Result<Pen, String> {
        let catalog = self.catalog;
        let last = core::iter::successors(Some(start), |&part| catalog.follow(part, |_| true))
            .last()
            .unwrap_or(start);
        let index = self
            .open(last.file)?
            .document
            .table()
            .and_then(|table| palette_index(table.setting(catalog.part(last))?));
        let fallback = |number: usize, note: &str| {
            let colour = stand_in(number);
            let link = Link {
                colour: Some(css(colour)),
                note: note.to_owned(),
                ..Link::new("colour", "stand-in", Outcome::StandIn)
            };
            Pen { colour, links: vec![link] }
        };
        let Some(index) = index.map(usize::from) else {
            return Ok(fallback(
                catalog.part(start).index,
                "No palette index was found, so the colour is our own.",
            ));
        };
        let named_at = Some(Place { file: catalog.path(last).to_owned(), span: catalog.part(last).span });
        let index_link = Link { named_at, ..Link::new("palette index", &index.to_string(), Outcome::Found) };
        let mut pen =
            fallback(index, "No ADPAL.PCC is open and no other palette is chosen, so the colour is our own.");
        if let Some(&(file, ref palette)) = palette {
            let (colour, path) = (palette.colours[index], &catalog.entry(file).path);
            let named_at = palette.span(index).map(|span| Place { file: path.clone(), span });
            let (note, target) = (format!("From {}.", path::file_name(path)), Some(Address::new(path, "")));
            pen = Pen {
                colour,
                links: vec![Link {
                    colour: Some(css(colour)),
                    named_at,
                    note,
                    target,
                    ..Link::new("colour", &css(colour), Outcome::Found)
                }],
            };
        }
        pen.links.insert(0, index_link);
        Ok(pen)
    }

    /// A link whose candidates are the bitmaps that could colour a gauge or table.
    pub(super) fn palette_choice(self, file: usize) -> Link {
        let chosen = self.catalog.palette_for(file);
        let bitmaps = self.catalog.files().filter(|(_, entry)| entry.format.name == "PCX");
        let listed = bitmaps.enumerate().filter(|(nth, (other, _))| *nth < 1000 || Some(*other) == chosen);
        let candidates = listed
            .map(|(_, (_, entry))| Candidate { path: entry.path.clone(), reason: String::new() })
            .collect();
        let name = chosen.map_or("", |file| &self.catalog.entry(file).path);
        Link { candidates, choice: PALETTE.to_owned(), ..Link::new("palette", name, Outcome::Chosen) }
    }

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
        let stroke = |line: &crate::Polyline| {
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
