//! What a model is made of, as its view lists it: levels of detail, layers or groups, and surfaces.

use super::{choice::Choice, open_model::OpenModel};
use crate::{
    asset::Kind,
    base::words::decimal,
    catalog::{Graph, Row, Target},
    model::{Level, Material, Model, Node},
    prelude::*,
};

/// One of a model's nodes: an object's layer of geometry, or a group.
#[apply(plain_data)]
pub struct ObjectLayerView {
    /// What a list calls it.
    pub name: String,
    /// Whether the file marks it as hidden.
    pub marked_hidden: bool,
    /// The one level of detail that it belongs to, unless it belongs to all.
    pub level: Option<usize>,
    /// The positions of the surfaces that it draws with.
    pub surfaces: Vec<usize>,
}

/// What a kind of model calls its parts, each in the singular.
#[apply(plain_data)]
pub struct Nouns {
    /// A node.
    pub layer: String,
    /// A material.
    pub surface: String,
}

impl ObjectLayerView {
    pub(super) fn of(model: &Model, node: &Node) -> Self {
        let primitives = model.primitives_of(node);
        Self {
            name: node.title.clone(),
            marked_hidden: node.marked_hidden,
            level: node.level.map(|level| level.index()),
            surfaces: primitives.iter().map(|primitive| primitive.material.index()).collect(),
        }
    }
}

impl Nouns {
    pub(super) fn of(kind: Kind) -> Self {
        Self { layer: kind.node_noun().to_owned(), surface: kind.material_noun().to_owned() }
    }
}

/// One for each material, in the model's order.
pub(super) fn surfaces(graph: &Graph, open: &OpenModel) -> Vec<Row> {
    let row = |(part, material): (Target, &Material)| {
        let row = Row::of(graph, part);
        // A material that no part names is not to blame for the rest of the file.
        if part.is_whole_file() {
            Row { name: material.name.clone(), status: None, severity: None, ..row }
        } else {
            row
        }
    };
    open.origins.surfaces.iter().map(|origin| origin.part).zip(&open.model.materials).map(row).collect()
}

pub(super) fn levels(model: &Model) -> Vec<Choice<String>> {
    let choice = |(position, level): (usize, &Level)| {
        let [near, far] = level.distances.map(decimal);
        Choice { id: position.to_string(), label: format!("{position}: {near} to {far}") }
    };
    model.levels.iter().enumerate().map(choice).collect()
}

pub(super) fn note(open: &OpenModel) -> String {
    let mut sentences = Vec::new();
    if open.model.buffers.indices.is_empty() {
        sentences.push("It has no polygons to draw.".to_owned());
    }
    sentences.extend(open.notes());
    sentences.join(" ")
}
