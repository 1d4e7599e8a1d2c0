//! How two files, or two parts, differ: first by what their readers describe, then by every other byte.

use alloc::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::bytes::{Coverage, Layout, Stretch, differing, mismatches};
use crate::{
    asset::{Fact, Kind, Role},
    base::{Span, limits},
    catalog::{Address, Graph, Target},
    inspect::{cache::Opened, error::Result, files::Files, lone_file::structure},
    prelude::*,
};

/// All that differs between two files or parts.
#[apply(plain_data)]
#[derive(Default)]
pub struct Comparison {
    /// The first [`limits::CHANGES`], with those that readers describe before bare bytes.
    /// It is empty only if no byte differs.
    pub changes: Vec<Change>,
    /// How many more there are.
    pub unlisted: usize,
}

/// One field that differs between two files, or a part that only one has.
#[apply(plain_data)]
pub struct Change {
    /// The part's kind.
    pub kind: Kind,
    /// The part's name.
    pub name: String,
    /// The field; empty where the whole part is absent from one side.
    pub field: String,
    /// The first file's side.
    pub left: Option<Fact>,
    /// The second file's side.
    pub right: Option<Fact>,
}

impl Comparison {
    pub(in crate::inspect) fn of(files: Files, left: Target, right: Target) -> Result<Self> {
        let left = Side::of(files, left)?;
        let right = Side::of(files, right)?;
        let mut comparer = Comparer::new(files.graph, &left, &right);
        if left.is_file() && right.is_file() {
            comparer.compare_parts();
        } else {
            comparer.compare_facts(left.target, right.target);
        }
        comparer.compare_bytes();
        comparer.compare_surroundings();
        Ok(comparer.comparison)
    }
}

/// One of the two things compared.
struct Side {
    target: Target,
    path: String,
    opened: Rc<Opened>,
    /// The bytes that define it.
    span: Span,
}

impl Side {
    fn of(files: Files, named: Target) -> Result<Self> {
        let target = files.material_of(named).unwrap_or(named);
        let opened = files.open(target.file)?;
        // A slice's bits lie all through its file.
        let is_spread = target.is_whole_file() || files.graph.role(target) == Role::Pixels;
        let span = if is_spread { Span::at(0, opened.bytes.len()) } else { files.graph.part(target).span };
        Ok(Self { target, path: files.graph.path(target.file).to_owned(), opened, span })
    }

    fn is_file(&self) -> bool {
        self.target.is_whole_file()
    }

    fn stretch(&self, span: Span) -> Stretch<'_> {
        Stretch::new(&self.opened.bytes, span)
    }
}

struct Comparer<'a> {
    graph: &'a Graph,
    left: &'a Side,
    right: &'a Side,
    comparison: Comparison,
    /// The bytes of the changes so far, in the left file and in the right.
    reported: [Vec<Span>; 2],
}

impl<'a> Comparer<'a> {
    fn new(graph: &'a Graph, left: &'a Side, right: &'a Side) -> Self {
        Self { graph, left, right, comparison: Comparison::default(), reported: Default::default() }
    }

    fn add(&mut self, part: Target, field: &str, facts: [Option<Fact>; 2]) {
        for (spans, fact) in self.reported.iter_mut().zip(&facts) {
            spans.extend(fact.as_ref().and_then(|fact| fact.span));
        }
        if self.comparison.changes.len() == limits::CHANGES {
            self.comparison.unlisted += 1;
            return;
        }
        let [left, right] = facts;
        self.comparison.changes.push(Change {
            kind: self.graph.part(part).kind,
            name: self.graph.title(part),
            field: field.to_owned(),
            left: left.map(|fact| fact.in_file(&self.left.path)),
            right: right.map(|fact| fact.in_file(&self.right.path)),
        });
    }

    /// The parts of a side's file, each with its namesake in the other's.
    fn twins(
        &self,
        side: &'a Side,
        other: &'a Side,
    ) -> impl Iterator<Item = (Target, Option<Target>)> + use<'a> {
        let graph = self.graph;
        graph
            .targets_in(side.target.file)
            .map(move |own| (own, graph.locate(&Address { path: other.path.clone(), ..graph.address(own) })))
    }

    fn compare_parts(&mut self) {
        let graph = self.graph;
        let defined = |part: Target| Some(Fact::new("", "defined").at(graph.part(part).span));
        for (own, twin) in self.twins(self.left, self.right) {
            match twin {
                Some(twin) => self.compare_facts(own, twin),
                None => self.add(own, "", [defined(own), None]),
            }
        }
        for (own, twin) in self.twins(self.right, self.left) {
            if twin.is_none() {
                self.add(own, "", [None, defined(own)]);
            }
        }
    }

    /// Facts pair up by their labels, and where a label repeats, in order.
    fn compare_facts(&mut self, own: Target, twin: Target) {
        let ours = self.left.opened.document.facts(self.graph.part(own));
        let theirs = self.right.opened.document.facts(self.graph.part(twin));
        let mut unpaired = HashMap::<&str, VecDeque<usize>>::new();
        for (position, fact) in theirs.iter().enumerate() {
            unpaired.entry(&fact.label).or_default().push_back(position);
        }
        for fact in &ours {
            match unpaired.get_mut(&*fact.label).and_then(VecDeque::pop_front) {
                Some(position) => self.compare_fact(own, fact, &theirs[position]),
                None => self.add(own, &fact.label, [Some(fact.clone()), None]),
            }
        }
        let only_theirs: HashSet<usize> = unpaired.into_values().flatten().collect();
        for (_, fact) in theirs.iter().enumerate().filter(|(position, _)| only_theirs.contains(position)) {
            self.add(own, &fact.label, [None, Some(fact.clone())]);
        }
    }

    fn compare_fact(&mut self, part: Target, ours: &Fact, theirs: &Fact) {
        if ours.value.to_string() != theirs.value.to_string() {
            return self.add(part, &ours.label, [Some(ours.clone()), Some(theirs.clone())]);
        }
        // A value is rounded or shortened for people, so only its bytes can show it equal.
        let (Some(our_span), Some(their_span)) = (ours.span, theirs.span) else { return };
        let Some(stretches) = differing([self.left.stretch(our_span), self.right.stretch(their_span)]) else {
            return;
        };
        let with_bytes = |stretch: Stretch| {
            let value = format!("{} ({})", ours.value, stretch.words());
            Some(Fact { value: value.into(), span: Some(stretch.span), ..ours.clone() })
        };
        self.add(part, &ours.label, stretches.map(with_bytes));
    }

    /// Adds whatever differs outside the changes so far.
    fn compare_bytes(&mut self) {
        let sides = [self.left, self.right].map(|side| side.stretch(side.span));
        if sides[0].bytes() == sides[1].bytes() {
            return;
        }
        let layout = Layout::new(structure(&self.left.path, &self.left.opened.bytes));
        let [ours, theirs] = core::mem::take(&mut self.reported).map(Coverage::new);
        for mismatch in mismatches(sides, &layout) {
            let [left, right] = mismatch.sides;
            let is_reported = |coverage: &Coverage, span: Span| span.is_empty() || coverage.contains(span);
            if !is_reported(&ours, left.span) || !is_reported(&theirs, right.span) {
                self.add(self.left.target, &mismatch.field, [Some(left.fact()), Some(right.fact())]);
            }
        }
    }

    /// Two equal parts must not pass for two equal files.
    fn compare_surroundings(&mut self) {
        let files = [self.left, self.right].map(|side| side.stretch(Span::at(0, usize::MAX)));
        if self.comparison.changes.is_empty()
            && let Some(stretches) = differing(files)
        {
            let facts = stretches.map(|stretch| Some(stretch.fact()));
            self.add(Target::whole(self.left.target.file), "elsewhere in the file", facts);
        }
    }
}
