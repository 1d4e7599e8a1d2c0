//! The colour of a gauge's lines: group, colour name, palette index, colour.

use super::{error::Result, files::Files};
use crate::{
    asset::{
        Branch, LinkRole, Search, WantedPart,
        raster::{Palette, Reading},
    },
    base::{limits, path},
    catalog::{Candidate, Edge, FileId, Graph, Link, Miss, Outcome, Target, explain},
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
    files: Files<'a>,
    palette: Option<(FileId, Palette)>,
}

impl<'a> Pens<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self { files, palette: None }
    }

    pub fn of(&mut self, start: Target) -> Result<Pen> {
        let graph = self.files.graph;
        let Some((edge, index)) = palette_edge(graph, start) else {
            return Ok(Pen::stand_in(graph.part(start).index, Vec::new(), "No palette index was found"));
        };
        let index_link = |outcome| {
            let link = Link::new(LinkRole::PaletteIndex, index.to_string(), outcome);
            link.named_at(graph.path(edge.from.file), edge.reference.span)
        };
        let file = match edge.resolution {
            Ok(found) => found.target.file,
            Err(Miss::NoFile) => {
                let reason =
                    format!("No {} is open and no other palette is chosen", edge.reference.file_name());
                return Ok(Pen::stand_in(index, vec![index_link(Outcome::Found)], &reason));
            }
            Err(Miss::NoPart(_)) => {
                let link = index_link(Outcome::Missing).noting(explain::why_broken(graph, edge));
                return Ok(Pen::stand_in(index, vec![link], "The palette has no such colour"));
            }
        };
        let palette = self.palette(file)?;
        let Some(colour) = palette.colour(index) else { return Err(self.files.unreadable(file)) };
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

    fn palette(&mut self, file: FileId) -> Result<&Palette> {
        let palette = match self.palette.take() {
            Some((kept, palette)) if kept == file => palette,
            _ => {
                let opened = self.files.open(file)?;
                let palette = opened.document.palette(&opened.bytes, Reading::Usual);
                palette.ok_or_else(|| self.files.unreadable(file))?
            }
        };
        Ok(&self.palette.insert((file, palette)).1)
    }
}

/// The reference to a palette that a part's chain ends in, with its index.
fn palette_edge(graph: &Graph, start: Target) -> Option<(Edge<'_>, usize)> {
    let last = graph.descent(start, Branch::Aside).last()?;
    let edge = graph.edges_on(last, Branch::Palette).next()?;
    let WantedPart::PaletteEntry(index) = edge.reference.part else { return None };
    Some((edge, index.into()))
}

/// A link whose candidates are the pictures that could give a file's parts their colours.
pub(super) fn palette_choice(graph: &Graph, file: FileId, search: &Search) -> Link {
    let chosen = graph.targets_in(file).find_map(|part| palette_edge(graph, part)?.0.file());
    let files = graph.files().map(|(file, _)| file);
    let mut pictures: Vec<FileId> = files.filter(|&file| (search.admits)(graph.contender(file))).collect();
    let excess = pictures.len().saturating_sub(limits::LISTED_CANDIDATES);
    if excess > 0 {
        let others = pictures.into_iter().filter(|&picture| Some(picture) != chosen);
        pictures = chosen.into_iter().chain(others).take(limits::LISTED_CANDIDATES).collect();
    }
    let candidate = |picture| Candidate { path: graph.path(picture).to_owned(), reason: String::new() };
    Link {
        candidates: pictures.into_iter().map(candidate).collect(),
        more_candidates: excess,
        choice: search.free_choice.unwrap_or_default().to_owned(),
        ..Link::new(LinkRole::Palette, chosen.map_or("", |picture| graph.path(picture)), Outcome::Chosen)
    }
}
