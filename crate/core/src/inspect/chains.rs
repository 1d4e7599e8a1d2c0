//! Chains to their very end: the catalog's links, and then those that only the files' values can give.

use super::{error::Result, files::Files, look::Look, pen::Pens, source::Source};
use crate::{
    asset::{Kind, LinkRole},
    catalog::{Chain, Link, Outcome, Status, Target, chain::Speller, starts::Start},
    image::{Colour, from_unit},
    prelude::*,
};

pub(super) fn spell(files: Files, starts: &[Start]) -> Vec<Chain> {
    let mut speller = Speller::new(files.graph);
    let mut pens = Pens::new(files);
    let mut chains = Vec::new();
    for &start in starts {
        let mut chain = speller.chain(start);
        // A file that cannot be read again leaves the chain as the catalog knows it.
        if files.graph.kind(start.part).has_pen() {
            chain.links.extend(pens.of(start.part).map(|pen| pen.links).unwrap_or_default());
        } else if let Some(material) = files.material_of(start.part) {
            let _ = add_colouring(files, material, &mut chain);
        }
        chains.push(chain);
    }
    chains
}

fn add_colouring(files: Files, material: Target, chain: &mut Chain) -> Result<()> {
    let source = Source::of(files, material, &Look::default())?;
    if source.as_ref().and_then(Source::applied_ramp).is_none() {
        let is_found_ramp =
            |link: &&mut Link| link.role == LinkRole::Is(Kind::Ramp) && link.outcome == Outcome::Found;
        for link in chain.links.iter_mut().filter(is_found_ramp) {
            link.is_idle = true;
            link.note = "A ramp colours only a grey slice, and needs two or more stops.".to_owned();
        }
    }
    chain.links.extend(colour_link(files, material, source.as_ref(), chain.status)?);
    Ok(())
}

/// A material's own colour, where it tints the image or is shown in place of one.
fn colour_link(
    files: Files,
    material: Target,
    source: Option<&Source>,
    status: Option<Status>,
) -> Result<Option<Link>> {
    let (role, outcome, note) = match source {
        Some(Source { tint: Some(_), .. }) => {
            (LinkRole::Tint, Outcome::Found, "The ramp is neutral or absent, so DIFFUSE tints the slice.")
        }
        Some(_) => return Ok(None),
        None if status == Some(Status::Untextured) => {
            (LinkRole::Diffuse, Outcome::Found, "The material names no image.")
        }
        None => (LinkRole::Diffuse, Outcome::StandIn, "DIFFUSE stands in for the image."),
    };
    let colour = files.colour_of(material)?;
    let pixel = from_unit(colour.rgb);
    let link = Link::new(role, Colour(pixel).to_string(), outcome).coloured(pixel).noting(note);
    Ok(Some(match colour.span {
        Some(span) => link.named_at(files.graph.path(material.file), span),
        None => link,
    }))
}
