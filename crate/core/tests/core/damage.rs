//! Scenes, workspaces and the sample when they are cut anywhere, and models with any one number at an extreme.

use texeltrace::{Workspace, describe};
use texeltrace_fixtures::{File, cases, sample, scenery, scenes, specimens};

use crate::support::exercise;

const WORKSPACE: &[u8] = include_bytes!("stored/workspace-v1.json");
/// Past these, a square, a sum or a reciprocal is no longer finite.
const EXTREMES: [f32; 6] = [0.0, -1.0, 1e-38, 1e20, 3e38, -3e38];

fn among(file: File, others: &[File]) -> Vec<File> {
    let mut files = others.to_vec();
    files.retain(|(path, _)| *path != file.0);
    files.insert(0, file);
    files
}

#[test]
fn every_scene_is_sound_and_survives_a_cut_at_every_length() {
    let scenes = scenes();
    let scenery = scenery();
    assert_eq!(scenes.len(), 7);
    for (path, bytes) in &scenes {
        assert!(!describe(path, bytes).findings.iter().any(texeltrace::Finding::is_error), "{path}");
        for length in 0..bytes.len() {
            let cut = &bytes[..length];
            exercise::file(path, cut);
            // A line that is cut is damaged or has another number, and those have their own tests.
            if cut.ends_with(b"\n") {
                exercise::archive(&among((path.clone(), cut.to_vec()), &scenery), 1);
            }
        }
    }
}

#[test]
fn every_model_of_the_sample_survives_a_cut_at_every_length() {
    let is_model = |path: &str| [".lws", ".lwo", ".BGF"].iter().any(|extension| path.ends_with(extension));
    let mut ball = cases();
    ball.retain(|(path, _)| path.ends_with("projection-planar.lwo"));
    let mut models = [sample(), scenery(), ball].concat();
    models.retain(|(path, _)| is_model(path));
    assert_eq!(models.len(), 6);
    for (path, bytes) in &models {
        for length in 0..bytes.len() {
            let findings = describe(path, &bytes[..length]).findings;
            assert!(
                findings.iter().all(|finding| finding.offset + finding.length <= length),
                "{path}: {length}"
            );
        }
    }
}

#[test]
fn a_workspace_that_is_cut_at_any_length_is_refused() {
    let whole = WORKSPACE.trim_ascii_end();
    assert!(Workspace::read(whole).is_ok());
    let refused = (0..whole.len()).filter(|&length| Workspace::read(&whole[..length]).is_err());
    assert_eq!(refused.count(), whole.len());
}

#[test]
fn a_scene_is_exported_soundly_with_any_one_number_at_an_extreme() {
    let scenery = scenery();
    let mut written = 0;
    for (path, bytes) in scenes().into_iter().filter(|(path, _)| !path.starts_with("version")) {
        let text = String::from_utf8(bytes).unwrap();
        let words: Vec<_> = text.split_inclusive([' ', '\n']).collect();
        for (position, word) in words.iter().enumerate() {
            if word.trim().parse::<f32>().is_err() {
                continue;
            }
            for extreme in EXTREMES {
                let changed = word.replace(word.trim(), &format!("{extreme:e}"));
                let text = [&words[..position], &[&changed], &words[position + 1..]].concat().concat();
                let is_written = exercise::exports(&among((path.clone(), text.into_bytes()), &scenery));
                written += usize::from(is_written);
            }
        }
    }
    assert!(written > 1000, "{written}");
}

#[test]
fn an_object_is_exported_soundly_with_any_one_number_at_an_extreme() {
    let mut images = specimens();
    images.retain(|(path, _)| path.ends_with("GLASS.TGA"));
    let mut written = 0;
    for (path, bytes) in specimens().into_iter().filter(|(path, _)| path.ends_with(".lwo")) {
        // IFF keeps every number at an even offset.
        for offset in (12..bytes.len() - 3).step_by(2) {
            for extreme in EXTREMES {
                let mut changed = bytes.clone();
                changed[offset..offset + 4].copy_from_slice(&extreme.to_be_bytes());
                let is_written = exercise::exports(&among((path.clone(), changed), &images));
                written += usize::from(is_written);
            }
        }
    }
    assert!(written > 10_000, "{written}");
}
