//! An object that takes on another's shape, which may itself be on the way to a third.

use super::item::Item;
use crate::{base::limits, prelude::*};

/// The positions of an item's target, that one's target, and so on. A loop goes round until the limit.
pub fn chain<'a>(items: &'a [Item], item: &Item) -> impl Iterator<Item = usize> + use<'a> {
    let target_of = |item: &Item| item.morph.as_ref()?.target?.found;
    core::iter::successors(target_of(item), move |&target| target_of(&items[target]))
        .take(limits::MORPH_TARGETS)
}

/// The share that each shape of an item's chain has in it.
pub fn weights(items: &[Item], item: &Item, seconds: f32) -> Vec<f32> {
    let Some(morph) = &item.morph else { return Vec::new() };
    let amount = morph.amount.value.at(seconds);
    if morph.is_one_envelope.value {
        return along_one_envelope(chain(items, item).count(), amount);
    }
    let mut weights: Vec<f32> = Vec::new();
    let mut share = amount;
    for target in chain(items, item) {
        // What the next target takes, it takes from this one.
        if let Some(previous) = weights.last_mut() {
            *previous -= share;
        }
        weights.push(share);
        share *= items[target].morph.as_ref().map_or(0.0, |own| own.amount.value.at(seconds));
    }
    weights
}

fn along_one_envelope(count: usize, amount: f32) -> Vec<f32> {
    let amount = amount.min(count as f32);
    (1..=count).map(|nth| (1.0 - (amount - nth as f32).abs()).max(0.0)).collect()
}
