//! Where one of a model's materials is defined, and the way there.

use super::{chains, files::Files, open_model::OpenModel};
use crate::{
    asset::{Branch, Fact, Kind, LinkRole, Role},
    catalog::{Link, Outcome, Target, starts},
    model::MaterialId,
    prelude::*,
};

pub(super) struct Definition<'a> {
    /// The part of the model that is it or names it, or else the whole model.
    part: Target,
    /// The file that its own values are in.
    pub material_file: &'a str,
    /// The file that its layers are in.
    pub layer_file: &'a str,
}

impl<'a> Definition<'a> {
    pub fn of(files: Files<'a>, open: &OpenModel, id: MaterialId) -> Self {
        let graph = files.graph;
        let part = open.origin(id).part;
        let material = files.material_of(part);
        let texture = material.and_then(|material| graph.follow(material, Branch::TowardPixels));
        let path_of = |other: Option<Target>| graph.path(other.unwrap_or(part).file);
        Self { part, material_file: path_of(material), layer_file: path_of(texture) }
    }

    /// Each link from the model to the image. A material that the model holds itself is the only link.
    pub fn chain(&self, files: Files) -> Vec<Fact> {
        let graph = files.graph;
        if self.part.is_whole_file() {
            return Vec::new();
        }
        if graph.role(self.part) == Role::OwnMaterial {
            let fact = Fact::new(&capitalised(graph.kind(self.part).name()), graph.title(self.part));
            return vec![fact.at(graph.part(self.part).span).in_file(self.material_file)];
        }
        let chains = chains::spell(files, &starts::of(graph, self.part));
        // The first link is the model itself.
        let links = chains.iter().flat_map(|chain| &chain.links).skip(1);
        links.filter(|link| !is_in_texel_trace(link)).map(link_fact).collect()
    }
}

/// A texel's own trace gives these, with their colours at that texel.
fn is_in_texel_trace(link: &Link) -> bool {
    matches!(link.role, LinkRole::Is(Kind::Ramp) | LinkRole::Tint) && link.outcome == Outcome::Found
}

fn link_fact(link: &Link) -> Fact {
    let name = match link.role {
        // The label already says what it is the number of.
        LinkRole::Is(kind) if kind.is_numbered() => link.name.trim_start_matches(kind.name()).trim_start(),
        _ => &link.name,
    };
    let text = match link.outcome {
        Outcome::Found | Outcome::Chosen => name.to_owned(),
        Outcome::Missing | Outcome::Unreadable | Outcome::StandIn | Outcome::Substituted => {
            format!("{name} ({})", link.outcome)
        }
    };
    let fact = Fact { colour: link.colour, ..Fact::new(&capitalised(link.role.name()), text) };
    match &link.named_at {
        Some(place) => fact.at(place.span).in_file(&place.file),
        None => fact,
    }
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(1);
    first.to_ascii_uppercase() + rest
}
