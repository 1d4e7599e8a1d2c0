//! Finds the items that others name, breaks their loops, and works out which has to be placed before which.

use hashbrown::HashMap;

use super::item::{Item, Relation, Wanted};
use crate::{asset::Kind, base::Code, formats::lightwave::parents::members_of_loops, prelude::*, read::Log};

/// Returns the items' positions, each after those that its place depends on.
pub fn resolve(items: &mut [Item], log: &Log) -> Vec<usize> {
    find_relations(items, log);
    let parents: Vec<_> = items.iter().map(Item::parent).collect();
    for (item, is_in_loop) in items.iter_mut().zip(members_of_loops(&parents)) {
        if is_in_loop {
            let message = format!("\"{}\" is its own ancestor, so it is given no parent.", item.name);
            sever(&mut item.parent, Code::Cycle, message, log);
        }
    }
    placing_order(items, log)
}

fn find_relations(items: &mut [Item], log: &Log) {
    let mut by_id = HashMap::new();
    let mut objects = Vec::new();
    for (position, item) in items.iter().enumerate() {
        by_id.entry(item.id).or_insert(position);
        if matches!(item.kind(), Kind::Object | Kind::Null) {
            objects.push(position);
        }
    }
    for item in items {
        let mut slots = vec![("parent", &mut item.parent), ("target", &mut item.target)];
        slots.extend(item.morph.as_mut().map(|morph| ("morph target", &mut morph.target)));
        for (role, slot) in slots {
            let Some(relation) = slot else { continue };
            relation.found = match relation.wanted {
                Wanted::Id(id) => by_id.get(&id).copied(),
                Wanted::Object(number) => objects.get(number - 1).copied(),
            };
            if relation.found.is_none() {
                let message = format!("The {role} of \"{}\" is not in the scene.", item.name);
                sever(slot, Code::DanglingIndex, message, log);
            }
        }
    }
}

/// An item waits for its parent. If it is aimed, it also waits for its target's parent, which places the target.
fn placing_order(items: &mut [Item], log: &Log) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_placed = vec![false; items.len()];
    let mut waiting_for = vec![Vec::new(); items.len()];
    let mut waiting_to_aim = Vec::new();
    let mut pending: Vec<usize> = (0..items.len()).collect();
    loop {
        while let Some(position) = pending.pop() {
            let item = &items[position];
            let unplaced_parent = |item: &Item| item.parent().filter(|&parent| !is_placed[parent]);
            if let Some(parent) = unplaced_parent(item) {
                waiting_for[parent].push(position);
            } else if let Some(carrier) = item.target().and_then(|target| unplaced_parent(&items[target])) {
                waiting_for[carrier].push(position);
                waiting_to_aim.push(position);
            } else if !is_placed[position] {
                is_placed[position] = true;
                order.push(position);
                pending.append(&mut waiting_for[position]);
            }
        }
        let Some(position) = waiting_to_aim.pop() else { return order };
        if !is_placed[position] {
            let item = &mut items[position];
            let message = format!(
                "The target of \"{}\" moves with a loop of targets, so it is not followed.",
                item.name
            );
            sever(&mut item.target, Code::Cycle, message, log);
            pending.push(position);
        }
    }
}

fn sever(relation: &mut Option<Relation>, code: Code, message: String, log: &Log) {
    if let Some(relation) = relation.take() {
        log.report_line(code, relation.span, Some(relation.line), message);
    }
}
