//! Every entry of a workspace in words, and what has come of it.

use hashbrown::HashMap;

use super::{
    binding, bound,
    format::{Lack, StoredFile, StoredMark, StoredPalette, StoredPick, StoredSubstitute, Workspace},
    paths::Matcher,
};
use crate::{
    base::{
        Finding, Key, Remark,
        words::{counted, grouped},
    },
    catalog::{
        address::Address,
        edge::Edge,
        graph::Graph,
        notice::{Notice, Review},
        target::Target,
    },
    prelude::*,
};

/// The list of a workspace that an entry is in.
#[apply(keyword)]
pub enum DecisionKind {
    /// A mark, with its note.
    Mark,
    /// A substitute for something missing.
    Substitute,
    /// A pick among namesakes.
    Pick,
    /// A palette on an indexed image.
    Palette,
}

/// What has come of an entry.
#[apply(keyword)]
pub enum Standing {
    /// It applies.
    InForce,
    /// The file that it was a substitute for is open, and is used instead.
    Superseded,
    /// An earlier entry decides the same matter.
    Overruled,
    /// What it is about is not open. It is kept for when that is.
    Unmatched,
}

/// One mark or choice.
#[apply(plain_data)]
pub struct Decision {
    /// What sort of entry it is.
    pub kind: DecisionKind,
    /// What has come of it.
    pub standing: Standing,
    /// What is marked, or what is chosen for what.
    pub text: String,
    /// What is marked, the file that is chosen, or the image that takes a palette, if that is open.
    pub address: Option<Address>,
    /// The name that a substitute or a pick is for.
    pub name: String,
    /// What a substitute is for.
    pub missing: Option<Lack>,
    /// The finding that is marked, if it is still there.
    pub finding: Option<Finding>,
    /// A mark, with the notes of all the entries on the same thing.
    pub remark: Option<Remark>,
}

/// A workspace as it bears on the open files.
#[apply(plain_data)]
pub struct Decisions {
    /// How many there are of each kind, and how many of them do nothing.
    pub summary: String,
    /// Marks, substitutes, picks and palettes, each in the workspace's order.
    pub entries: Vec<Decision>,
}

impl Decision {
    fn new(kind: DecisionKind, standing: Standing, text: String, address: Option<Address>) -> Self {
        Self {
            kind,
            standing,
            text,
            address,
            name: String::new(),
            missing: None,
            finding: None,
            remark: None,
        }
    }
}

pub(in crate::catalog) fn decisions(graph: &Graph) -> Decisions {
    let workspace = &graph.workspace;
    let judge = Judge::new(graph);
    let mut entries = Vec::new();
    let mut listed = HashMap::<Key, usize>::new();
    for stored in &workspace.marks {
        let decision = judge.mark(stored);
        let topic = binding::topic(&judge.matcher, stored).filter(|_| decision.standing == Standing::InForce);
        if topic.is_none_or(|topic| listed.insert(topic, entries.len()).is_none()) {
            entries.push(decision);
        }
    }
    entries.extend(workspace.substitutes.iter().map(|stored| judge.substitute(stored)));
    entries.extend(workspace.picks.iter().map(|stored| judge.pick(stored)));
    entries.extend(workspace.palettes.iter().map(|stored| judge.palette(stored)));
    Decisions { summary: summary(&entries), entries }
}

pub(in crate::catalog) fn without_unmatched(graph: &Graph) -> Workspace {
    let judge = Judge::new(graph);
    let is_kept = |decision: Decision| decision.standing != Standing::Unmatched;
    let mut workspace = graph.workspace.clone();
    workspace.marks.retain(|stored| is_kept(judge.mark(stored)));
    workspace.substitutes.retain(|stored| is_kept(judge.substitute(stored)));
    workspace.picks.retain(|stored| is_kept(judge.pick(stored)));
    workspace.palettes.retain(|stored| is_kept(judge.palette(stored)));
    workspace
}

fn summary(entries: &[Decision]) -> String {
    use DecisionKind::*;
    let count = |test: &dyn Fn(&Decision) -> bool| entries.iter().filter(|entry| test(entry)).count();
    let mut kinds = Vec::new();
    for kind in [Mark, Substitute, Pick, Palette] {
        let count = count(&|entry| entry.kind == kind);
        kinds.extend((count > 0).then(|| counted(count, kind.into())));
    }
    if kinds.is_empty() {
        return "No notes or choices.".to_owned();
    }
    let idle = [
        (Standing::Superseded, "gives way to the real file", "give way to the real files"),
        (Standing::Overruled, "gives way to an earlier choice", "give way to earlier choices"),
        (
            Standing::Unmatched,
            "matches nothing that is open, and is kept",
            "match nothing that is open, and are kept",
        ),
    ];
    let mut summary = kinds.join(", ");
    for (standing, one, many) in idle {
        match count(&|entry| entry.standing == standing) {
            0 => {}
            1 => summary += &format!("; 1 {one}"),
            count => summary += &format!("; {} {many}", grouped(count)),
        }
    }
    summary + "."
}

struct Judge<'a> {
    matcher: Matcher<'a>,
    /// The findings that have a mark, and by topic, the position of the first.
    marked: Vec<Notice>,
    marked_positions: HashMap<Key, usize>,
    /// For each name that has a substitute: whether any file still lacks it.
    is_lacked: HashMap<Key, bool>,
}

impl<'a> Judge<'a> {
    fn new(graph: &'a Graph) -> Self {
        let matcher = Matcher::new(graph);
        let mut judge =
            Self { matcher, marked: Vec::new(), marked_positions: HashMap::new(), is_lacked: HashMap::new() };
        if graph.workspace.marks.iter().any(|stored| stored.finding.is_some()) {
            judge.find_marked(graph);
        }
        if !graph.workspace.substitutes.is_empty() {
            for &file in &graph.in_path_order {
                graph.edges_in(file).for_each(|edge| judge.note_asking(edge));
            }
        }
        judge
    }

    fn find_marked(&mut self, graph: &Graph) {
        let review = Review::new(graph);
        for &file in &graph.in_path_order {
            review.of_file(file, &mut self.marked);
        }
        self.marked.retain(|notice| notice.remark(graph).is_some());
        for (position, notice) in self.marked.iter().enumerate() {
            self.marked_positions.entry(notice.topic(graph)).or_insert(position);
        }
    }

    fn note_asking(&mut self, edge: Edge) {
        if let Some(lack) = edge.could_lack() {
            let is_lacked = self.is_lacked.entry(asking(lack, edge.reference.file_name())).or_insert(false);
            *is_lacked |= edge.lack().is_some();
        }
    }

    /// Its path here if it is open, and else as it was stored.
    fn words_for(&self, file: &StoredFile, part: &str) -> String {
        let path = self.matcher.file(file).map_or(&*file.path, |file| self.matcher.graph.path(file));
        Address::new(path, part).in_words()
    }

    fn mark(&self, stored: &StoredMark) -> Decision {
        let graph = self.matcher.graph;
        let target = self.matcher.part(&stored.file, &stored.part);
        let topic = target.map(|target| bound::topic(target, stored.finding.as_ref()));
        let position = topic.as_ref().and_then(|topic| self.marked_positions.get(topic));
        let finding = position.map(|&position| self.marked[position].finding(graph));
        let is_there = finding.is_some() || stored.finding.is_none();
        let in_force = topic.filter(|_| is_there).and_then(|topic| graph.remarks.get(&topic));

        let place = self.words_for(&stored.file, &stored.part);
        let text = match (&finding, &stored.finding) {
            (Some(finding), _) => finding.to_string(),
            (None, Some(gone)) => format!("{place}: [{}] {}", gone.code, gone.about),
            (None, None) => place,
        };
        let standing = if in_force.is_some() { Standing::InForce } else { Standing::Unmatched };
        let remark =
            in_force.cloned().unwrap_or_else(|| Remark { mark: stored.mark, note: stored.note.clone() });
        let address = target.map(|target| graph.address(target));
        Decision {
            finding,
            remark: Some(remark),
            ..Decision::new(DecisionKind::Mark, standing, text, address)
        }
    }

    fn substitute(&self, stored: &StoredSubstitute) -> Decision {
        let graph = self.matcher.graph;
        let StoredSubstitute { missing, name, .. } = stored;
        let substitute = binding::substitute(&self.matcher, stored);
        let installed = &graph.names.get(&Key::of(name)).substitutes;
        let standing = match (self.is_lacked.get(&asking(*missing, name)), substitute) {
            (Some(false), _) => Standing::Superseded,
            (None, _) | (_, None) => Standing::Unmatched,
            (_, Some(substitute)) if installed.contains(&substitute) => Standing::InForce,
            _ => Standing::Overruled,
        };
        let text = format!("{} for the {missing} {name}", self.words_for(&stored.file, &stored.part));
        let address = substitute.map(|substitute| graph.address(substitute.target));
        let decision = Decision::new(DecisionKind::Substitute, standing, text, address);
        Decision { name: name.clone(), missing: Some(*missing), ..decision }
    }

    fn pick(&self, stored: &StoredPick) -> Decision {
        let graph = self.matcher.graph;
        let file = self.matcher.file(&stored.file);
        let namesakes = graph.names.get(&Key::of(&stored.name));
        let standing = match file.filter(|_| !namesakes.askers.is_empty()) {
            Some(file) if namesakes.picks.contains(&file) => Standing::InForce,
            Some(_) => Standing::Overruled,
            None => Standing::Unmatched,
        };
        let text = format!("{} for the name {}", self.words_for(&stored.file, ""), stored.name);
        let address = file.map(|file| graph.address(Target::whole(file)));
        Decision { name: stored.name.clone(), ..Decision::new(DecisionKind::Pick, standing, text, address) }
    }

    fn palette(&self, stored: &StoredPalette) -> Decision {
        let graph = self.matcher.graph;
        let files = binding::palette(&self.matcher, stored);
        let standing = match files {
            Some((image, lender)) if graph.palette_of(image) == Some(lender) => Standing::InForce,
            Some(_) => Standing::Overruled,
            None => Standing::Unmatched,
        };
        let image = self.words_for(&stored.file, "");
        let text = format!("{image} in the palette of {}", self.words_for(&stored.from, ""));
        let address = files.map(|(image, _)| graph.address(Target::whole(image)));
        Decision::new(DecisionKind::Palette, standing, text, address)
    }
}

fn asking(lack: Lack, name: &str) -> Key {
    Key::of(&format!("{lack} {name}"))
}
