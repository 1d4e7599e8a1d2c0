//! The colour of a gauge's lines: group, colour name, palette index, colour.

use super::Inspector;
use crate::{
    base::path,
    catalog::{Address, Candidate, Link, Outcome, PALETTE, Place, Target},
    formats::{
        division::gat::palette_index,
        images::{Palette, Reading},
    },
    image::{Rgba, css},
    prelude::*,
};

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
    pub(super) fn palette(self, file: usize) -> Option<(usize, Palette)> {
        let bitmap = self.catalog.palette_for(file)?;
        let opened = self.open(bitmap).ok()?;
        Some((bitmap, opened.document.raster()?.palette(&opened.bytes, Reading::Usual)?))
    }

    pub(super) fn pen_from(self, palette: Option<&(usize, Palette)>, start: Target) -> Result<Pen, String> {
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
        let lack = match palette {
            Some(_) => "The palette's file has no colour at this index, so the colour is our own.",
            None => "No ADPAL.PCC is open and no other palette is chosen, so the colour is our own.",
        };
        let mut pen = fallback(index, lack);
        if let Some(&(file, ref palette)) = palette
            && let Some(colour) = palette.colour(index)
        {
            let path = &catalog.entry(file).path;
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
}
