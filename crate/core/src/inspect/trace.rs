//! How one pixel of a flat picture came to be, from the file's bytes to the result.

use super::{
    error::{Error, Result},
    files::Files,
    picture::FlatPicture,
    source::{Ramp, Source},
};
use crate::{
    asset::{Fact, Value},
    catalog::{Graph, Target},
    image::{CLEAR, Rgba, from_unit},
    prelude::*,
};

/// What an image file says of one of its pixels.
enum Stored {
    Steps(Vec<Fact>),
    /// Why the file does not give it.
    Lost(&'static str),
}

pub(super) fn trace(picture: &FlatPicture, x: usize, y: usize) -> Result<Vec<Fact>> {
    let files = picture.files;
    let result = picture.image(1)?.get(x, y).ok_or(Error::OutsidePicture)?;
    let material = files.material_of(picture.target);
    let mut steps = Vec::new();
    match (&picture.source, material) {
        (Some(source), _) => {
            let unadjusted = files.decoded(source.file, source.style())?.get(x, y).unwrap_or(result);
            match stored(files, source, [x, y], unadjusted)? {
                Stored::Steps(stored) => steps = stored,
                Stored::Lost(why) => return Ok(vec![Fact::new("Lost", why)]),
            }
            steps.extend(colouring_steps(files, source, material, [x, y])?);
            if let Some(adjustments) = &source.adjustments {
                steps.extend(adjustments.steps(files.graph, unadjusted));
            }
        }
        (None, Some(material)) => steps.push(colour_step("Diffuse", files, material)?),
        (None, None) => {}
    }
    steps.push(Fact::pixel("Result", result));
    Ok(steps)
}

fn stored(files: Files, source: &Source, [x, y]: [usize; 2], result: Rgba) -> Result<Stored> {
    let opened = files.open(source.file)?;
    let entry = files.graph.entry(source.file);
    let Some(raster) = opened.document.raster() else {
        if result == CLEAR && !entry.is_sound() {
            return Ok(Stored::Lost("The file is damaged, and gives this pixel no colour."));
        }
        return Ok(Stored::Steps(vec![Fact::new(
            "Compressed",
            "No one byte of this format stands for a pixel.",
        )]));
    };
    Ok(match raster.trace(&opened.bytes, source.reading, x, y) {
        Some(steps) => Stored::Steps(steps.into_iter().map(|step| step.in_file(&entry.path)).collect()),
        None => Stored::Lost("The file ends before this pixel."),
    })
}

/// From a grey level to its colour.
fn colouring_steps(
    files: Files,
    source: &Source,
    material: Option<Target>,
    [x, y]: [usize; 2],
) -> Result<Vec<Fact>> {
    let mut steps = Vec::new();
    if let Some(ramp) = &source.ramp {
        let greys = files.decoded(source.file, source.reading.into())?;
        let level = greys.get(x, y).map_or(0, |[grey, ..]| grey >> 4);
        steps.push(ramp_step(files.graph, ramp, level));
    }
    match material {
        Some(material) if source.tint.is_some() => steps.push(colour_step("Tint", files, material)?),
        Some(_) if source.is_coloured() => steps.push(Fact::new("Tint", "none: the ramp has its own colour")),
        _ => {}
    }
    Ok(steps)
}

fn ramp_step(graph: &Graph, ramp: &Ramp, level: u8) -> Fact {
    let part = graph.part(ramp.part);
    let name = &part.name;
    let step = match ramp.colours.at_level(level).map(from_unit) {
        Some(colour) => {
            let text = format!("{} ({name} at {level}/15)", Value::Pixel(colour));
            Fact::new("Ramp", text).coloured(colour).at(ramp.span)
        }
        None => Fact::new("Ramp", format!("none: {name} is not understood")).at(part.span),
    };
    step.in_file(graph.path(ramp.part.file))
}

fn colour_step(label: &str, files: Files, material: Target) -> Result<Fact> {
    let colour = files.colour_of(material)?;
    let span = colour.span.unwrap_or(files.graph.part(material).span);
    let step = Fact::new(label, Value::Decimals(colour.rgb.to_vec())).coloured(from_unit(colour.rgb));
    Ok(step.at(span).in_file(files.graph.path(material.file)))
}
