//! The colour of a gauge's lines: group, colour name, palette index, colour.

use super::Inspector;
use crate::{
    asset::{Branch, LinkRole, WantedPart},
    base::{limits, path},
    catalog::{Candidate, Edge, FileId, Link, Miss, Outcome, Target, explain},
    formats::{
        division::searches::{PALETTE, PALETTE_CHOICE},
        images::{Palette, Reading},
    },
    image::{Colour, Rgba},
    prelude::*,
};

/// The colour of some lines, a group or a colour name, with the end of the chain that gives it.
pub(super) struct Pen {
    pub colour: Rgba,
    pub links: Vec<Link>,
}

impl Pen {
    /// Bright colours that stay apart for neighbouring numbers.
    fn stand_in(number: usize, mut links: Vec<Link>, reason: &str) -> Self {
        let hue = (number * 157 + 40) % 360;
        let channel = |peak: usize| {
            let degrees_from_peak = ((hue + 540 - peak) % 360).abs_diff(180) as isize;
            (400 - 3 * degrees_from_peak).clamp(70, 255) as u8
        };
        let colour = [channel(0), channel(120), channel(240), 255];
        let link = Link::new(LinkRole::COLOUR, "stand-in", Outcome::StandIn);
        links.push(link.coloured(colour).noting(format!("{reason}, so the colour is our own.")));
        Self { colour, links }
    }
}

/// Gives out pens. It keeps the last palette, since finding one takes a pass over its file's pixels.
pub(super) struct Pens<'a> {
    inspector: Inspector<'a>,
    palette: Option<(FileId, Palette)>,
}

impl<'a> Pens<'a> {
    pub fn new(inspector: Inspector<'a>) -> Self {
        Self { inspector, palette: None }
    }

    pub fn of(&mut self, start: Target) -> Result<Pen, String> {
        let graph = self.inspector.catalog;
        let Some((edge, index)) = self.inspector.palette_edge(start) else {
            return Ok(Pen::stand_in(graph.part(start).index, Vec::new(), "No palette index was found"));
        };
        let index_link = |outcome| {
            let link = Link::new(LinkRole::PaletteIndex, index.to_string(), outcome);
            link.named_at(graph.path(edge.from.file), edge.reference.span)
        };
        let file = match edge.resolution {
            Ok(found) => found.target.file,
            Err(Miss::NoFile) => {
                let reason = "No ADPAL.PCC is open and no other palette is chosen";
                return Ok(Pen::stand_in(index, vec![index_link(Outcome::Found)], reason));
            }
            Err(Miss::NoPart(_)) => {
                let link = index_link(Outcome::Missing).noting(explain::why_broken(graph, edge));
                return Ok(Pen::stand_in(index, vec![link], "The palette has no such colour"));
            }
        };
        let palette = self.palette(file)?;
        let Some(colour) = palette.colour(index) else { return Err(explain::why_unreadable(graph, file)) };
        let path = graph.path(file);
        let mut link = Link::new(LinkRole::COLOUR, Colour(colour).to_string(), Outcome::Found)
            .coloured(colour)
            .noting(format!("From {}.", path::file_name(path)));
        link.target = Some(graph.address(Target::whole(file)));
        if let Some(span) = palette.span(index) {
            link = link.named_at(path, span);
        }
        Ok(Pen { colour, links: vec![index_link(Outcome::Found), link] })
    }

    fn palette(&mut self, file: FileId) -> Result<&Palette, String> {
        let palette = match self.palette.take() {
            Some((kept, palette)) if kept == file => palette,
            _ => {
                let opened = self.inspector.open(file)?;
                let raster = opened.document.raster();
                let palette = raster.and_then(|raster| raster.palette(&opened.bytes, Reading::Usual));
                palette.ok_or_else(|| explain::why_unreadable(self.inspector.catalog, file))?
            }
        };
        Ok(&self.palette.insert((file, palette)).1)
    }
}

impl<'a> Inspector<'a> {
    /// The reference to a palette that a part's chain ends in, with its index.
    fn palette_edge(self, start: Target) -> Option<(Edge<'a>, usize)> {
        let last = self.catalog.descent(start, Branch::Aside).last()?;
        let edge = self.catalog.edges_on(last, Branch::Palette).next()?;
        let WantedPart::PaletteEntry(index) = edge.reference.part else { return None };
        Some((edge, index.into()))
    }

    /// A link whose candidates are the bitmaps that could colour a gauge or table.
    pub(super) fn palette_choice(self, file: FileId) -> Link {
        let graph = self.catalog;
        let chosen = graph.targets_in(file).find_map(|part| self.palette_edge(part)?.0.file());
        let bitmaps =
            graph.files().map(|(file, _)| file).filter(|&file| (PALETTE.admits)(graph.contender(file)));
        let mut bitmaps: Vec<FileId> = bitmaps.collect();
        let excess = bitmaps.len().saturating_sub(limits::LISTED_CANDIDATES);
        if excess > 0 {
            bitmaps.sort_by_key(|&bitmap| Some(bitmap) != chosen);
            bitmaps.truncate(limits::LISTED_CANDIDATES);
        }
        let candidate = |bitmap| Candidate { path: graph.path(bitmap).to_owned(), reason: String::new() };
        Link {
            candidates: bitmaps.into_iter().map(candidate).collect(),
            more_candidates: excess,
            choice: PALETTE_CHOICE.to_owned(),
            ..Link::new(LinkRole::Palette, chosen.map_or("", |bitmap| graph.path(bitmap)), Outcome::Chosen)
        }
    }
}
