//! Stable sorts that share one copy of `core`'s. Each direct call of a slice's own would add 2 KB to the download.

use core::cmp::Ordering;

use crate::prelude::*;

/// As [`slice::sort_by`].
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let order = sorted_positions(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

/// As [`slice::sort_by_cached_key`].
pub fn by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    if items.len() < 2 {
        return;
    }
    let keys: Vec<Key> = items.iter().map(key).collect();
    let order = sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    rearrange(order, &mut |a, b| items.swap(a, b));
}

#[inline(never)]
fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Brings the item at `order[position]` to each position, one cycle of the permutation at a time.
#[inline(never)]
fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut position = start;
        while order[position] != start {
            let source = order[position];
            swap(position, source);
            order[position] = position;
            position = source;
        }
        order[position] = position;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_in_core_with_ties_in_their_order() {
        for length in 0..=5 {
            for digits in 0..5_usize.pow(length) {
                let items: Vec<_> = (0..length).map(|at| (digits / 5_usize.pow(at) % 5, at)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);

                let mut compared = items.clone();
                by(&mut compared, |a, b| a.0.cmp(&b.0));
                assert_eq!(compared, expected);

                let mut keyed = items;
                by_key(&mut keyed, |item| item.0);
                assert_eq!(keyed, expected);
            }
        }
    }
}
