//! Applying a workspace to the open files. It is done again whenever either changes.

use hashbrown::HashSet;

use super::{
    bound::{self, Choices, Remarks, Substitute},
    format::{Lack, StoredMark, StoredPalette, StoredSubstitute, Workspace},
    paths::Matcher,
};
use crate::{
    asset::{Kind, Role},
    base::{Key, Remark},
    catalog::{
        graph::Graph,
        target::{FileId, Target},
    },
    prelude::*,
};

/// Returns whether that changes any choice, and so what names resolve to.
pub(in crate::catalog) fn bind(graph: &mut Graph) -> bool {
    let matcher = Matcher::new(graph);
    let remarks = remarks(&matcher, &graph.workspace.marks);
    let choices = choices(&matcher, &graph.workspace);
    let has_changed = choices != graph.choices;
    graph.remarks = remarks;
    withdraw_choices(graph);
    install(graph, &choices);
    graph.choices = choices;
    has_changed
}

pub(super) fn topic(matcher: &Matcher, mark: &StoredMark) -> Option<Key> {
    Some(bound::topic(matcher.part(&mark.file, &mark.part)?, mark.finding.as_ref()))
}

/// Of several entries on one thing, the first gives the mark, and each adds the lines that are new to the note.
fn remarks(matcher: &Matcher, marks: &[StoredMark]) -> Remarks {
    let mut remarks = Remarks::default();
    let mut said = HashSet::new();
    for stored in marks {
        let Some(topic) = topic(matcher, stored) else { continue };
        let mut is_new = |line: &str| said.insert(format!("{}\n{line}", &*topic));
        let mut new_lines: Vec<&str> = stored.note.lines().filter(|line| is_new(line)).collect();
        let Some(remark) = remarks.get_mut(&topic) else {
            remarks.insert(topic, Remark { mark: stored.mark, note: stored.note.clone() });
            continue;
        };
        let dissent = format!("Also marked: {}.", stored.mark.words());
        if stored.mark != remark.mark && is_new(&dissent) {
            new_lines.insert(0, &dissent);
        }
        for line in new_lines {
            if !remark.note.is_empty() {
                remark.note.push('\n');
            }
            remark.note += line;
        }
    }
    remarks
}

fn choices(matcher: &Matcher, workspace: &Workspace) -> Choices {
    let mut choices = Choices::default();
    for pick in &workspace.picks {
        choices.picks.extend(matcher.file(&pick.file).map(|file| (Key::of(&pick.name), file)));
    }
    for stored in &workspace.substitutes {
        choices.substitutes.extend(substitute(matcher, stored).map(|found| (Key::of(&stored.name), found)));
    }
    for stored in &workspace.palettes {
        choices.palettes.extend(palette(matcher, stored));
    }
    choices
}

pub(super) fn substitute(matcher: &Matcher, stored: &StoredSubstitute) -> Option<Substitute> {
    let target = matcher.part(&stored.file, &stored.part)?;
    can_substitute(matcher.graph, stored.missing, target)
        .then_some(Substitute { lack: stored.missing, target })
}

pub(in crate::catalog) fn can_substitute(graph: &Graph, lack: Lack, target: Target) -> bool {
    match lack {
        Lack::Map => graph.role(target) == Role::Pixels && graph.can_draw(target.file),
        Lack::Object => graph.kind(target) == Kind::Object && graph.entry(target.file).has_content(),
    }
}

pub(super) fn palette(matcher: &Matcher, stored: &StoredPalette) -> Option<(FileId, FileId)> {
    let graph = matcher.graph;
    let image = matcher.file(&stored.file).filter(|&image| graph.entry(image).outline.is_indexed)?;
    let lender = matcher.file(&stored.from).filter(|&lender| graph.entry(lender).outline.palette_len > 0)?;
    (image != lender).then_some((image, lender))
}

fn withdraw_choices(graph: &mut Graph) {
    for (name, _) in &graph.choices.picks {
        graph.names.get_mut(name).picks.clear();
    }
    for (name, _) in &graph.choices.substitutes {
        graph.names.get_mut(name).substitutes.clear();
    }
    for (image, _) in &graph.choices.palettes {
        if let Some(node) = &mut graph.nodes[image.position()] {
            node.palette = None;
        }
    }
}

/// Of several choices on one matter within one scope, the first counts.
fn install(graph: &mut Graph, choices: &Choices) {
    let share_scope = |graph: &Graph, one, other| graph.node(one).scope == graph.node(other).scope;
    for &(ref name, file) in &choices.picks {
        if !graph.names.get(name).picks.iter().any(|&earlier| share_scope(graph, earlier, file)) {
            graph.names.get_mut(name).picks.push(file);
        }
    }
    for &(ref name, substitute) in &choices.substitutes {
        let is_rival = |earlier: &Substitute| {
            earlier.lack == substitute.lack && share_scope(graph, earlier.target.file, substitute.target.file)
        };
        if !graph.names.get(name).substitutes.iter().any(is_rival) {
            graph.names.get_mut(name).substitutes.push(substitute);
        }
    }
    for &(image, lender) in &choices.palettes {
        graph.node_mut(image).palette.get_or_insert(lender);
    }
}
