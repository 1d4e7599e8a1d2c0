//! The way of a point from its object, through the item that places it and that item's parents, into the world.

use core::iter::successors;

use glam::Vec3;

use super::viewing::Viewing;
use crate::{
    asset::{Fact, Value},
    base::{limits, words::counted},
    catalog::{Address, Target},
    inspect::models,
    model::{Hit, NodeId},
    prelude::*,
};

/// The item of a scene that a point is on.
#[apply(plain_data)]
pub struct ItemProbe {
    /// Its position among the scene's items.
    pub position: usize,
    /// Its name.
    pub name: String,
    /// Its address.
    pub address: Address,
    /// The frame that it is placed at.
    pub frame: i32,
    /// Each item that moves the point, from this one outward: its values with their lines, and where it puts the point.
    pub steps: Vec<Fact>,
    /// The point in the world.
    pub at: [f32; 3],
}

impl ItemProbe {
    /// Nothing, unless the model is a scene. `at` is the hit's place as its object stores it.
    pub(super) fn of(viewing: Viewing, hit: Hit, at: [f32; 3]) -> Option<Self> {
        let Viewing { files, open, .. } = viewing;
        let item = open.model.item_of(hit.node)?;
        let stored = Vec3::from(hit.interpolate(&open.model.buffers.positions));
        let moved = hit.mix(|vertex| open.world().morphed(vertex)) - stored;
        let morphed = Vec3::from(at) + moved;

        let mut steps = vec![point_fact("In its object", at.into())];
        if moved.length() > stored.length() * ROUNDING {
            steps.push(point_fact("Morphed", morphed));
        }
        steps.extend(outward(viewing, item, morphed));
        Some(Self {
            position: item.index(),
            name: open.model[item].name.clone(),
            address: files.graph.address(models::part_of_item(open, item)),
            frame: open.pose().frame,
            steps,
            at: open.pose()[item].world.transform_point3(morphed).into(),
        })
    }
}

/// Places that differ by less than this share of their size differ only by rounding.
const ROUNDING: f32 = 1e-6;

fn outward(viewing: Viewing, item: NodeId, own: Vec3) -> Vec<Fact> {
    let open = viewing.open;
    let mut movers = successors(Some(item), |&node| open.model[node].parent);
    let mut steps = Vec::new();
    let mut point = own;
    for node in movers.by_ref().take(limits::NESTING) {
        steps.extend(item_facts(viewing, models::part_of_item(open, node)));
        steps.extend(layer_pivot(viewing, node));
        point = open.pose()[node].local.matrix().transform_point3(point);
        if open.model[node].parent.is_some() {
            steps.push(point_fact("In its parent", point));
        }
    }
    let unlisted = movers.count();
    if unlisted > 0 {
        steps.push(Fact::new("Not listed", counted(unlisted, "more parent")));
    }
    steps.push(point_fact("In the world", open.pose()[item].world.transform_point3(own)));
    steps
}

fn item_facts(Viewing { files, open, .. }: Viewing, item: Target) -> Vec<Fact> {
    let graph = files.graph;
    let mut facts = vec![Fact::new("Item", graph.title(item)).at(graph.part(item).span)];
    // The model was made from this file, so only a file that has since changed gives none.
    let own = files.ask(item, |asset, part| asset.placing(part, open.pose().frame));
    facts.extend(own.into_iter().flatten().flatten());
    facts.into_iter().map(|fact| fact.in_file(graph.path(item.file))).collect()
}

/// The scene does not say this one, since it is in the object's file.
fn layer_pivot(Viewing { files, open, .. }: Viewing, item: NodeId) -> Option<Fact> {
    let node = &open.model[item];
    let pivot = open.pose()[item].local.pivot;
    let mesh = node.mesh.filter(|_| pivot != Vec3::ZERO && pivot == node.pivot.into())?;
    let file = files.graph.path(open.origins.meshes[mesh.index()]);
    Some(point_fact("Layer's pivot", pivot).at(open.model.origin_of(mesh)?.span).in_file(file))
}

fn point_fact(label: &str, point: Vec3) -> Fact {
    Fact::new(label, Value::Decimals(point.to_array().to_vec()))
}
