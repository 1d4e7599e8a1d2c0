//! Lines up two lists of names, lines or fields, which are known by their positions.

use core::ops::Range;

use crate::{base::sort, prelude::*};

type Items<'a> = &'a [&'a [u8]];

/// Calls `visit` once for each distinct item, with its positions in the left list and in the right.
fn each_distinct(left: Items, right: Items, visit: &mut dyn FnMut(&[usize], &[usize])) {
    let item = |position: usize| left.get(position).unwrap_or_else(|| &right[position - left.len()]);
    let mut positions: Vec<usize> = (0..left.len() + right.len()).collect();
    sort::by(&mut positions, |&one, &other| item(one).cmp(item(other)));
    for equals in positions.chunk_by_mut(|&one, &next| item(one) == item(next)) {
        let (ours, theirs) = equals.split_at_mut(equals.partition_point(|&position| position < left.len()));
        for position in theirs.iter_mut() {
            *position -= left.len();
        }
        visit(ours, theirs);
    }
}

/// Each left item with its equal on the right, and then those that only the right has. Repeats pair up in order.
pub fn pairs(left: Items, right: Items) -> Vec<[Option<usize>; 2]> {
    // Two versions of one list mostly start alike, and that part needs no sorting.
    let alike = left.iter().zip(right).take_while(|(own, twin)| own == twin).count();
    let mut pairs: Vec<_> = (0..left.len()).map(|own| [Some(own), (own < alike).then_some(own)]).collect();
    let mut is_paired = vec![false; right.len()];
    each_distinct(&left[alike..], &right[alike..], &mut |ours, theirs| {
        for (&own, &twin) in ours.iter().zip(theirs) {
            pairs[alike + own][1] = Some(alike + twin);
            is_paired[alike + twin] = true;
        }
    });
    pairs.extend((alike..right.len()).filter(|&twin| !is_paired[twin]).map(|twin| [None, Some(twin)]));
    pairs
}

/// The runs of items that differ, in order. All between them is the same in both lists.
///
/// As in a patience diff, the lists are pinned together at items that each has exactly once.
pub fn differing_runs(left: Items, right: Items) -> Vec<[Range<usize>; 2]> {
    let mut runs = Vec::new();
    let mut starts = [0, 0];
    for ends in anchors(left, right).into_iter().chain([[left.len(), right.len()]]) {
        let mut ours = starts[0]..ends[0];
        let mut theirs = starts[1]..ends[1];
        while !ours.is_empty() && !theirs.is_empty() && left[ours.start] == right[theirs.start] {
            ours.start += 1;
            theirs.start += 1;
        }
        while !ours.is_empty() && !theirs.is_empty() && left[ours.end - 1] == right[theirs.end - 1] {
            ours.end -= 1;
            theirs.end -= 1;
        }
        if !ours.is_empty() || !theirs.is_empty() {
            runs.push([ours, theirs]);
        }
        starts = ends.map(|anchor| anchor + 1);
    }
    runs
}

/// As many as can be kept of the items that each list has once, such that both have them in one order.
fn anchors(left: Items, right: Items) -> Vec<[usize; 2]> {
    let mut twins = vec![None; left.len()];
    each_distinct(left, right, &mut |ours, theirs| {
        if let (&[own], &[twin]) = (ours, theirs) {
            twins[own] = Some(twin);
        }
    });
    // For each length, the rising sequence of that length that ends lowest, by its last anchor.
    let mut ends: Vec<[usize; 2]> = Vec::new();
    let mut before = vec![None; left.len()];
    for (own, twin) in twins.into_iter().enumerate() {
        let Some(twin) = twin else { continue };
        let length = ends.partition_point(|end| end[1] < twin);
        before[own] = ends[..length].last().copied();
        match ends.get_mut(length) {
            Some(end) => *end = [own, twin],
            None => ends.push([own, twin]),
        }
    }
    let mut anchors: Vec<_> = core::iter::successors(ends.last().copied(), |&[own, _]| before[own]).collect();
    anchors.reverse();
    anchors
}
