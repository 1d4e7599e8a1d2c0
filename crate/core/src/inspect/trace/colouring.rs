//! From a slice's grey to its colour, and why a ramp gives it none.

use crate::{
    asset::{Branch, Fact, raster::Trace},
    base::words::decimals,
    catalog::{Target, explain},
    image::Shade,
    inspect::{
        error::{Error, Result},
        files::Files,
        picture::FlatPicture,
        source::Source,
    },
    prelude::*,
};

const NOT_APPLIED: &str = "not applied";

pub fn add_steps(trace: &mut Trace, picture: &FlatPicture, source: &Source) -> Result<()> {
    let files = picture.files;
    let material = files.material_of(picture.target);
    if !source.is_coloured() {
        // A ramp that was chosen for one picture is simply ignored by the next, if that cannot take it.
        let takes_ramp = source.reading.is_grey_slice() && !picture.target.is_whole_file();
        if material.is_some() || takes_ramp {
            trace.push_all(idle_ramp(picture, "It colours only a grey slice."));
        }
        return Ok(());
    }
    let level = trace.pixel()[0] >> 4;
    let shade = Shade::of(level, source.ramp.as_ref().map(|ramp| &ramp.colours), source.tint);
    match source.applied_ramp() {
        Some(ramp) => {
            let place = format!("{} at {level}/15", files.graph.title(ramp.part));
            let step = Fact::unrounded("Ramp", shade.ramped, u8::MAX).noting(place);
            trace.push(step.at(ramp.span).in_file(files.graph.path(ramp.part.file)));
        }
        None => {
            trace.push_all(idle_ramp(picture, "Its colours are not understood."));
            let step = Fact::unrounded("Stretched", shade.ramped, u8::MAX);
            trace.push(step.noting("× 255/240, as a slice's white is 240"));
        }
    }
    let Some(material) = material else { return Ok(()) };
    trace.push(match source.tint {
        Some(tint) => {
            let step =
                Fact::unrounded("Tint", shade.tinted, u8::MAX).noting(format!("× {}", decimals(&tint)));
            at_diffuse(step, files, material)?
        }
        None => Fact::new("Tint", NOT_APPLIED).noting("The ramp has its own colour."),
    });
    Ok(())
}

/// The step for a ramp that is asked for and does nothing: for this reason, unless it is missing.
pub fn idle_ramp(picture: &FlatPicture, reason: &str) -> Option<Fact> {
    let graph = picture.files.graph;
    let step = Fact::new("Ramp", NOT_APPLIED);
    let Some(material) = picture.files.material_of(picture.target) else {
        let chosen = picture.look.ramp.as_ref()?;
        return Some(match graph.locate(chosen) {
            Some(_) => step.noting(reason),
            None => step.noting(Error::NotOpen(chosen.clone()).to_string()),
        });
    };
    let edge = graph.edges_on(material, Branch::Aside).next()?;
    let step = step.at(edge.reference.span).in_file(graph.path(material.file));
    Some(match edge.target() {
        Some(_) => step.noting(reason),
        None => step.noting(explain::why_broken(graph, edge)),
    })
}

/// Gives a step the bytes of a material's DIFFUSE, or says that it has none.
pub fn at_diffuse(step: Fact, files: Files, material: Target) -> Result<Fact> {
    Ok(match files.colour_of(material)?.span {
        Some(span) => step.at(span).in_file(files.graph.path(material.file)),
        None => Fact { note: format!("{}, as DIFFUSE is absent", step.note), ..step },
    })
}
