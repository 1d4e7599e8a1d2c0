//! The tree that an object's layers make.

use hashbrown::HashMap;

use super::geometry::ObjectLayer;
use crate::{base::Code, model::NodeId, prelude::*, read::Log};

/// Finds each layer's parent. A loop of them is reported, and its layers are left without any.
pub fn resolve(layers: &mut [ObjectLayer], log: &Log) {
    let mut positions = HashMap::new();
    for (position, layer) in layers.iter().enumerate() {
        positions.insert(layer.number, position);
    }
    let parent_of = |layer: &ObjectLayer| positions.get(&layer.parent_number?).copied();
    let parents: Vec<_> = layers.iter().map(parent_of).collect();
    let is_in_loop = members_of_loops(&parents);
    for (position, layer) in layers.iter_mut().enumerate() {
        if is_in_loop[position] {
            log.report(Code::Cycle, layer.span, format!("Layer {} is its own ancestor.", layer.number));
        } else {
            layer.parent = parents[position].map(NodeId::new);
        }
    }
}

/// Whether each item is its own ancestor. Each is visited once, by the first walk that reaches it.
pub fn members_of_loops(parents: &[Option<usize>]) -> Vec<bool> {
    let mut first_walk = vec![None; parents.len()];
    let mut is_in_loop = vec![false; parents.len()];
    for walk in 0..parents.len() {
        let mut next = Some(walk);
        while let Some(item) = next
            && first_walk[item].is_none()
        {
            first_walk[item] = Some(walk);
            next = parents[item];
        }
        // A walk that meets its own trail has closed a loop.
        while let Some(item) = next
            && first_walk[item] == Some(walk)
            && !is_in_loop[item]
        {
            is_in_loop[item] = true;
            next = parents[item];
        }
    }
    is_in_loop
}
