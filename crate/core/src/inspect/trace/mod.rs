//! How one pixel of a flat picture came to be, from the file's bytes to the result.
//!
//! No picture is consulted: each step works its colour out with the function that drawing uses for it.

mod colouring;
mod lines;

use super::{
    clips::Adjustments,
    error::{Error, Result},
    files::Files,
    look::ShownChannel,
    pen::Pens,
    picture::{FlatPicture, Plain, bar_position},
    source::Source,
};
use crate::{
    asset::{
        Fact,
        raster::{Origin, Palette, Style, Trace},
    },
    base::{
        Spanned,
        words::{decimal, decimals},
    },
    catalog::{Graph, Target, explain},
    image::{CLEAR, channel_alone, to_unit},
    prelude::*,
};

const CHANNELS_ALONE: [&str; 4] = ["Red alone", "Green alone", "Blue alone", "Alpha alone"];

pub(super) fn trace(picture: &FlatPicture, x: usize, y: usize) -> Result<Vec<Fact>> {
    let mut trace = match &picture.source {
        Some(source) => of_source(picture, source, x, y)?,
        None => of_plain(picture, x, y)?,
    };
    if let ShownChannel::OfPicture(channel) = picture.look.channel {
        let step = Fact::pixel(CHANNELS_ALONE[channel % 4], channel_alone(trace.pixel(), channel));
        trace.push(step.noting("shown as a grey"));
    }
    let mut steps = Vec::from_iter(substitution(picture.files.graph, picture.target));
    steps.extend(trace.finish());
    Ok(steps)
}

fn of_source(picture: &FlatPicture, source: &Source, x: usize, y: usize) -> Result<Trace> {
    let files = picture.files;
    let mut trace = Trace::default();
    match stored(files, source, x, y)? {
        Stored::Given(steps) => {
            trace = steps.in_file(files.graph.path(source.file));
            colouring::add_steps(&mut trace, picture, source)?;
        }
        Stored::Lost(why) => trace.push(Fact::new("Lost", why)),
    }
    if let Some(adjustments) = &source.adjustments {
        add_adjustments(&mut trace, files.graph, adjustments);
    }
    Ok(trace)
}

/// The step that says so, if a part's image is only the user's substitute.
fn substitution(graph: &Graph, from: Target) -> Option<Fact> {
    let edge = graph.way_to_pixels(from).find(|edge| edge.is_substituted())?;
    Some(Fact::new("Substitute", explain::why_doubtful(graph, edge)?))
}

/// What an image file says of one of its pixels.
enum Stored {
    Given(Trace),
    /// Why the file does not give it.
    Lost(&'static str),
}

fn stored(files: Files, source: &Source, x: usize, y: usize) -> Result<Stored> {
    let opened = files.open(source.file)?;
    let Some(raster) = opened.document.raster().filter(|raster| raster.offers(source.reading)) else {
        return decoded_by_host(files, source, x, y);
    };
    let size = raster.size();
    ensure_inside([size.width, size.height], x, y)?;
    let trace = raster.trace(&opened.bytes, &source.style(), x, y);
    Ok(trace.map_or(Stored::Lost("The file ends before this pixel."), Stored::Given))
}

fn decoded_by_host(files: Files, source: &Source, x: usize, y: usize) -> Result<Stored> {
    let pixel_in = |style| files.decoded(source.file, style)?.get(x, y).ok_or(Error::OutsidePicture);
    let pixel = pixel_in(source.style())?;
    if pixel == CLEAR && !files.graph.entry(source.file).is_sound() {
        return Ok(Stored::Lost("The file is damaged, and gives this pixel no colour."));
    }
    let mut trace = Trace::default();
    if let Some(palette) = &source.palette {
        let greys = Rc::new(Palette::greys(Origin::StandIn, 256));
        let [index, _, _, alpha] = pixel_in(Style { palette: Some(greys), ..Style::default() })?;
        trace.push_all(palette.trace(index));
        if alpha < u8::MAX {
            trace.push(Fact::pixel("With its own alpha", pixel));
        }
        return Ok(Stored::Given(trace));
    }
    trace.push(Fact::pixel("Decoded", pixel).noting("No one byte of this format stands for a pixel."));
    Ok(Stored::Given(trace))
}

fn add_adjustments(trace: &mut Trace, graph: &Graph, adjustments: &Adjustments) {
    let [.., alpha] = trace.pixel();
    let mut colour = to_unit(trace.pixel());
    for &Spanned { value: adjustment, span } in &adjustments.list {
        colour = adjustment.apply(colour);
        let amount = adjustment.amount().map(|amount| format!("by {}", decimal(amount)));
        let step =
            Fact::unrounded(adjustment.name(), colour.into(), alpha).noting(amount.unwrap_or_default());
        trace.push(step.at(span).in_file(graph.path(adjustments.part.file)));
    }
}

fn of_plain(picture: &FlatPicture, x: usize, y: usize) -> Result<Trace> {
    let FlatPicture { files, target, .. } = *picture;
    let plain = picture.plain()?;
    ensure_inside(plain.size(), x, y)?;
    let mut trace = Trace::default();
    match plain {
        Plain::Diffuse { material, rgb } => {
            trace.push(Fact::new("Image", "none").noting(why_no_image(files.graph, material)));
            trace.push_all(colouring::idle_ramp(picture, "There is no slice for it to colour."));
            let step = Fact::unrounded("Diffuse", rgb, u8::MAX).noting(format!("255 × {}", decimals(&rgb)));
            trace.push(colouring::at_diffuse(step, files, material)?);
        }
        Plain::Pen => {
            let pen = Pens::new(files).of(target)?;
            trace.push_all(lines::pen_steps(&pen));
            trace.spell(pen.colour);
        }
        Plain::Lines(drawing) => lines::add_steps(&mut trace, files, &drawing, x, y)?,
        Plain::Ramp(ramp) => {
            let colour = ramp.value.at(bar_position(x)).unwrap_or_default();
            let place = format!("{} at {x}/255", files.graph.title(target));
            let step = Fact::unrounded("Ramp", colour, u8::MAX).noting(place);
            trace.push(step.at(ramp.span).in_file(files.graph.path(target.file)));
        }
    }
    Ok(trace)
}

fn why_no_image(graph: &Graph, material: Target) -> String {
    match graph.way_to_pixels(material).last() {
        Some(edge) if edge.target().is_none() || graph.pixels_of(material).is_some() => {
            explain::why_broken(graph, edge)
        }
        _ => "The material names no image.".to_owned(),
    }
}

fn ensure_inside([width, height]: [usize; 2], x: usize, y: usize) -> Result<()> {
    if x < width && y < height { Ok(()) } else { Err(Error::OutsidePicture) }
}
