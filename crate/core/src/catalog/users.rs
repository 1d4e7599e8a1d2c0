//! Walking chains upward.

use hashbrown::HashSet;

use super::{
    graph::Graph,
    marks::Marks,
    target::{FileId, Target},
};
use crate::{
    base::{Key, sort},
    prelude::*,
};

/// The parts with a reference to something in one of these files that passes `test`, in path order.
pub(crate) fn direct_users(graph: &Graph, files: &[FileId], test: &dyn Fn(Target) -> bool) -> Vec<Target> {
    // Only the file itself, or one that asks for its name, can refer to it, unless it is a substitute.
    let keys: HashSet<&Key> = files.iter().flat_map(|&file| &graph.entry(file).keys).collect();
    let is_substitute =
        graph.choices.substitutes.iter().any(|(_, chosen)| files.contains(&chosen.target.file));
    let mut may_refer = vec![is_substitute; graph.nodes.len()];
    let askers = keys.iter().flat_map(|key| &graph.names.get(key).askers);
    for file in askers.map(|asker| asker.file).chain(files.iter().copied()) {
        may_refer[file.position()] = true;
    }

    let referrers = graph.in_path_order.iter().filter(|file| may_refer[file.position()]);
    let edges = referrers.flat_map(|&file| graph.edges_in(file));
    edges.filter(|edge| edge.target().is_some_and(test)).map(|edge| edge.from).collect()
}

/// Every part whose chain passes through `target`, or through any part of it if it is a file. Nearest first.
pub(crate) fn users(graph: &Graph, target: Target) -> Vec<Target> {
    let mut reached = Marks::none(graph);
    for own in graph.targets_in(target.file).filter(|&own| own == target || target.is_whole_file()) {
        reached.mark(own);
    }
    let mut users = Vec::new();
    let mut files = vec![target.file];
    while !files.is_empty() {
        let mut step = direct_users(graph, &files, &|next| reached.has(next));
        step.retain(|&user| reached.mark(user));
        files = step.iter().map(|user| user.file).collect();
        files.dedup();
        sort::by_key(&mut step, |&user| graph.kind(user));
        users.append(&mut step);
    }
    let mut outermost = users_of_holders(graph, target, &users);
    outermost.retain(|&user| reached.mark(user));
    users.append(&mut outermost);
    users.retain(|&user| !graph.kind(user).is_only_a_holder());
    users
}

/// What uses these parts by naming the whole of a file that holds one, as an old scene names an object.
fn users_of_holders(graph: &Graph, target: Target, users: &[Target]) -> Vec<Target> {
    let files = users.iter().chain([&target]).map(|part| part.file);
    let mut holders: Vec<FileId> = files.filter(|&file| graph.entry(file).kind().is_used_whole()).collect();
    if holders.is_empty() {
        return Vec::new();
    }
    let mut marked = Marks::none(graph);
    holders.retain(|&file| marked.mark(Target::whole(file)));
    direct_users(graph, &holders, &|next| marked.has(next))
}
