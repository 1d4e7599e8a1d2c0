//! Files that several inputs hold alike.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use texeltrace::parallel;

use super::Source;

/// Keeps the first of the files that have the same path and the same bytes. Only those whose paths
/// clash are read.
pub fn drop_identical(sources: Vec<Source>) -> Vec<Source> {
    let mut uses_of_path = HashMap::<&[u8], usize>::with_capacity(sources.len());
    for source in &sources {
        *uses_of_path.entry(source.path.bytes()).or_default() += 1;
    }
    if uses_of_path.len() == sources.len() {
        return sources;
    }

    // The hash has a random key, so no file can be made to pass for another.
    let hasher = RandomState::new();
    let fingerprint = |source: &Source| {
        let path = source.path.bytes();
        if uses_of_path[path] == 1 {
            return None;
        }
        let contents = source.read_all().ok()?;
        Some(hasher.hash_one((path, contents.bytes)))
    };
    let fingerprints: Vec<_> = parallel::map(sources.iter().collect(), fingerprint);

    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for (source, fingerprint) in sources.into_iter().zip(fingerprints) {
        if fingerprint.is_none_or(|fingerprint| seen.insert(fingerprint)) {
            kept.push(source);
        }
    }
    kept
}
