//! What holds of any input. Every run tries the same cases.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select, subsequence},
};
use texeltrace::{Finding, Format, bundle::Bundle, describe};
use texeltrace_fixtures::{File, cases, sample, specimens};

use crate::support::{Archive, exercise, seeded};

/// Inspects a damaged specimen where its chains, and those that pass through it, can be followed.
fn exercise_among(all: &[File], damaged: File) {
    exercise::file(&damaged.0, &damaged.1);
    let is_neighbour = |path: &str| {
        ["SKIN.BSL", "GLASS.TGA", "packed.bmf", "GAUGE.GAT"].iter().any(|end| path.ends_with(end))
    };
    let neighbours = all.iter().filter(|(path, _)| *path != damaged.0 && is_neighbour(path));
    let mut files = vec![damaged.clone()];
    files.extend(neighbours.cloned());
    exercise::archive(&files, 1);
}

/// Bytes that lengths, counts and floats are most easily broken by, or any other.
fn awkward_byte() -> impl Strategy<Value = u8> {
    prop_oneof![select(&[0, 1, 0x7F, 0x80, 0xFF][..]), any::<u8>()]
}

#[test]
fn every_whole_fixture_answers_every_question() {
    for files in [specimens(), sample(), cases()] {
        files.iter().for_each(|(path, bytes)| exercise::file(path, bytes));
        exercise::archive(&files, files.len());
    }
}

#[test]
fn every_specimen_survives_a_cut_at_every_length() {
    let all = specimens();
    for (path, bytes) in &all {
        (0..bytes.len()).for_each(|length| exercise_among(&all, (path.clone(), bytes[..length].to_vec())));
    }
}

#[test]
fn every_cut_is_an_error_where_the_format_states_its_length() {
    let states_length = |path: &str| matches!(Format::by_extension(path).unwrap().name, "BSL" | "LWO");
    let mut files = specimens();
    files.retain(|(path, _)| states_length(path));
    assert_eq!(files.len(), 7);
    for (path, bytes) in files {
        for length in 0..bytes.len() {
            assert!(
                describe(&path, &bytes[..length]).findings.iter().any(Finding::is_error),
                "{path}: {length}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_specimen_survives_mutation(which: Index, changes in vec((any::<Index>(), awkward_byte()), 1..6)) {
        let all = specimens();
        let (path, mut bytes) = which.get(&all).clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        exercise_among(&all, (path, bytes));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_order_of_files_changes_nothing(shuffled in Just(specimens()).prop_shuffle()) {
        prop_assert_eq!(Archive::of(shuffled).linked().report(), Archive::of(specimens()).linked().report());
    }

    #[test]
    fn linking_after_each_change_equals_linking_afresh(
        start in subsequence(specimens(), 10..20),
        toggled in vec(select(specimens()), 1..20),
    ) {
        let mut archive = Archive::of(start.clone());
        let mut open = start;
        archive.linked();
        for file in toggled {
            if archive.catalog.remove(&file.0) {
                open.retain(|other| *other != file);
            } else {
                archive.add(&file.0, file.1.clone());
                open.push(file);
            }
            prop_assert_eq!(archive.linked().report(), Archive::of(open.clone()).linked().report());
        }
    }

    #[test]
    fn a_bundle_unpacks_to_what_was_packed(view: String, files: Vec<(String, Vec<u8>)>) {
        let files = files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        let bundle = Bundle { view: &view, files };
        let packed = bundle.pack();
        prop_assert_eq!(Bundle::unpack(&packed), Ok(bundle));
    }
}
