//! A pixel of a gauge: the lines that cover it, and their colours.

use crate::{
    asset::{Fact, LinkRole, Value, raster::Trace},
    base::{
        limits,
        words::{decimal, grouped},
    },
    catalog::{Link, Outcome},
    image::lines::blended,
    inspect::{
        error::Result,
        files::Files,
        gauge::{Drawing, Stroke},
        pen::{Pen, Pens},
    },
    prelude::*,
};

pub fn add_steps(trace: &mut Trace, files: Files, drawing: &Drawing, x: usize, y: usize) -> Result<()> {
    let touches = drawing.touches(x, y);
    let (earlier, listed) = touches.split_at(touches.len().saturating_sub(limits::TRACED_LINES));
    let mut pixel = drawing.background.0;
    trace.push(Fact::pixel("Background", pixel));
    if !earlier.is_empty() {
        pixel = earlier.iter().fold(pixel, |under, touch| blended(under, touch.stroke.colour.0, touch.cover));
        let count = grouped(earlier.len());
        trace.push(Fact::pixel("Earlier lines", pixel).noting(format!("after {count} that are not listed")));
    }
    let mut pens = Pens::new(files);
    // Where two pieces of one line meet, each covers the pixel in turn.
    for pieces in listed.chunk_by(|one, next| core::ptr::eq(one.stroke, next.stroke)) {
        let stroke = pieces[0].stroke;
        add_stroke(trace, files, &mut pens, stroke)?;
        for piece in pieces {
            let drawn = blended(trace.pixel(), stroke.colour.0, piece.cover);
            let note = format!(
                "The line covers {}% of the pixel.",
                decimal(libm::roundf(piece.cover * 1e4) / 100.0)
            );
            trace.push(Fact::pixel("Drawn", drawn).noting(note));
        }
    }
    Ok(())
}

fn add_stroke(trace: &mut Trace, files: Files, pens: &mut Pens, stroke: &Stroke) -> Result<()> {
    let group = files.locate(&stroke.group)?;
    let line = Fact::number("Line", stroke.line as u64).noting(format!("group {}", files.graph.title(group)));
    trace.push(line.at(stroke.span).in_file(&stroke.group.path));
    trace.push_all(pen_steps(&pens.of(group)?));
    Ok(())
}

/// From a palette's index to its colour. They say what is drawn with, and leave the pixel as it is.
pub fn pen_steps(pen: &Pen) -> Vec<Fact> {
    pen.links.iter().map(|link| pen_step(pen, link)).collect()
}

fn pen_step(pen: &Pen, link: &Link) -> Fact {
    let step = match (link.role, link.outcome) {
        (LinkRole::PaletteIndex, _) => Fact::new("Palette index", &*link.name).noting(&link.note),
        (_, Outcome::StandIn) => Fact::new("Stand-in", Value::Pixel(pen.colour)).noting(&link.note),
        _ => Fact::new("Palette entry", Value::Pixel(pen.colour)),
    };
    match &link.named_at {
        Some(place) => step.at(place.span).in_file(&place.file),
        None => step,
    }
}
