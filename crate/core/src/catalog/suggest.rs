//! Names that are close to one that was not found.

use crate::{base::order, prelude::*};

const MOST: usize = 3;
/// Longer names are compared by their starts.
const LETTERS: usize = 48;

/// The items whose names are nearest to `wanted`, if any is near enough to be a slip.
pub fn nearest<'a, T>(wanted: &str, items: impl Iterator<Item = (&'a str, T)>) -> Vec<T> {
    let near = items.filter_map(|(name, item)| Some((slip(wanted, name)?, item))).collect();
    order::sorted(near, |a, b| a.0.cmp(&b.0)).into_iter().take(MOST).map(|(_, item)| item).collect()
}

fn slip(a: &str, b: &str) -> Option<usize> {
    let [a, b] = [a, b].map(|name| &name.as_bytes()[..name.len().min(LETTERS)]);
    let allowed = 1 + a.len() / 5;
    // DOS cut names to eight letters.
    let shared = a.len().min(b.len());
    if shared >= 8 && a.len() != b.len() && a[..shared].eq_ignore_ascii_case(&b[..shared]) {
        return Some(1);
    }
    (a.len().abs_diff(b.len()) <= allowed)
        .then(|| edit_distance(a, b))
        .filter(|&distance| distance <= allowed)
}

fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut row: [usize; LETTERS + 1] = core::array::from_fn(|length| length);
    for (done, x) in a.iter().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], done + 1);
        for (at, y) in b.iter().enumerate() {
            let cost = (diagonal + usize::from(!x.eq_ignore_ascii_case(y))).min(row[at].min(row[at + 1]) + 1);
            diagonal = core::mem::replace(&mut row[at + 1], cost);
        }
    }
    row[b.len()]
}
