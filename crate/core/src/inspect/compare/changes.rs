//! How two files, or two parts, differ: first by what their readers describe, then by every other byte.

use super::{
    align, fields,
    lines::Lines,
    pixels::{ChangedPicture, Decoder},
    side::Side,
    stretch::{Coverage, Mismatch, Stretch, differing},
};
use crate::{
    asset::{Fact, Kind},
    base::{Span, limits},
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
    /// Of two files of pixels, the pictures that differ.
    pub pictures: Vec<ChangedPicture>,
}

/// One field that differs between two files, or a part that only one has.
#[apply(plain_data)]
pub struct Change {
    /// The part's kind.
    pub kind: Kind,
    /// The part's name.
    pub name: String,
    /// The field, or a text's line; empty where the whole part is absent from one side.
    pub field: String,
    /// The first file's side.
    pub left: Option<Fact>,
    /// The second file's side.
    pub right: Option<Fact>,
}

impl Comparison {
    pub(super) fn of(left: Side, right: Side, decode: Decoder) -> Self {
        let mut comparer =
            Comparer { left, right, comparison: Self::default(), reported: Default::default() };
        comparer.compare_formats();
        if !left.is_file() || !right.is_file() {
            comparer.compare_facts(left, right);
        } else if left.definition().kind == right.definition().kind && left.file.bytes != right.file.bytes {
            comparer.compare_parts(decode);
        }
        comparer.compare_bytes();
        comparer.compare_surroundings();
        comparer.comparison
    }
}

struct Comparer<'a> {
    left: Side<'a>,
    right: Side<'a>,
    comparison: Comparison,
    /// The bytes of the changes so far, in the left file and in the right.
    reported: [Vec<Span>; 2],
}

impl Comparer<'_> {
    fn add(&mut self, part: Side, field: &str, [left, right]: [Option<Fact>; 2]) {
        if self.comparison.changes.len() == limits::CHANGES {
            self.comparison.unlisted += 1;
            return;
        }
        self.comparison.changes.push(Change {
            kind: part.definition().kind,
            name: part.title(),
            field: field.to_owned(),
            left: left.map(|fact| fact.in_file(self.left.file.path)),
            right: right.map(|fact| fact.in_file(self.right.file.path)),
        });
    }

    /// Adds a change that accounts for its bytes.
    fn add_described(&mut self, part: Side, field: &str, facts: [Option<Fact>; 2]) {
        for (spans, fact) in self.reported.iter_mut().zip(&facts) {
            spans.extend(fact.as_ref().and_then(|fact| fact.span));
        }
        self.add(part, field, facts);
    }

    fn formats(&self) -> [&'static str; 2] {
        [self.left, self.right].map(|side| side.document.format_name())
    }

    /// Equal bytes are equal files, whatever their extensions make of them.
    fn compare_formats(&mut self) {
        let formats = self.formats();
        if formats[0] != formats[1] && self.left.file.bytes != self.right.file.bytes {
            self.add(self.left.whole(), "Format", formats.map(|format| Some(Fact::new("", format))));
        }
    }

    fn compare_parts(&mut self, decode: Decoder) {
        for twins in self.left.twins(self.right) {
            match twins {
                [Some(own), Some(twin)] => {
                    self.compare_facts(own, twin);
                    self.comparison.pictures.extend(ChangedPicture::of(own, twin, decode));
                }
                [Some(part), None] | [None, Some(part)] => {
                    let defined = Fact::new("", "defined").at(part.definition().span);
                    self.add_described(part, "", twins.map(|side| side.map(|_| defined.clone())));
                }
                [None, None] => {}
            }
        }
    }

    /// Facts pair up by their labels, and where a label repeats, in order.
    fn compare_facts(&mut self, own: Side, twin: Side) {
        let [ours, theirs] = [own, twin].map(|side| side.document.facts(side.definition()));
        let labels =
            [&ours, &theirs].map(|facts| facts.iter().map(|fact| fact.label.as_bytes()).collect::<Vec<_>>());
        for [left, right] in align::pairs(&labels[0], &labels[1]) {
            let facts = [left.map(|at| &ours[at]), right.map(|at| &theirs[at])];
            match facts {
                [Some(left), Some(right)] if left.value.to_string() == right.value.to_string() => {
                    self.compare_bytes_of_fact(own, left, right);
                }
                [Some(fact), _] | [_, Some(fact)] => {
                    self.add_described(own, &fact.label, facts.map(Option::<&Fact>::cloned));
                }
                [None, None] => {}
            }
        }
    }

    /// A value is rounded or shortened for people, so only its bytes can show it equal.
    fn compare_bytes_of_fact(&mut self, part: Side, ours: &Fact, theirs: &Fact) {
        let (Some(our_span), Some(their_span)) = (ours.span, theirs.span) else { return };
        let Some(stretches) = differing([self.left.stretch(our_span), self.right.stretch(their_span)]) else {
            return;
        };
        let with_bytes = |stretch: Stretch| Some(ours.clone().noting(stretch.words()).at(stretch.span));
        self.add_described(part, &ours.label, stretches.map(with_bytes));
    }

    /// Adds whatever differs outside the changes so far.
    fn compare_bytes(&mut self) {
        let Self { left, right, .. } = *self;
        let Some(differences) = differing([left.own_bytes(), right.own_bytes()]) else { return };
        let is_one_format = left.document.format == right.document.format;
        let texts = [left, right].map(|side| side.is_file().then_some(side.file.bytes).and_then(Lines::of));
        let reported = core::mem::take(&mut self.reported).map(Coverage::new);
        let mut add_if_new = |Mismatch { field, facts, spans }| {
            let is_reported = |nth: usize| spans[nth].is_empty() || reported[nth].contains(spans[nth]);
            if !is_reported(0) || !is_reported(1) {
                self.add(left, &field, facts);
            }
        };
        match texts {
            [Some(ours), Some(theirs)] => ours.each_mismatch(&theirs, &mut add_if_new),
            _ if is_one_format => fields::each_mismatch(left, right, &mut add_if_new),
            _ => add_if_new(Mismatch::of_bytes("bytes".to_owned(), differences)),
        }
    }

    /// Two equal parts must not pass for two equal files.
    fn compare_surroundings(&mut self) {
        let files = [self.left, self.right].map(|side| side.whole().own_bytes());
        if self.comparison.changes.is_empty()
            && let Some(stretches) = differing(files)
        {
            let facts = stretches.map(|stretch| Some(stretch.fact()));
            self.add(self.left.whole(), "elsewhere in the file", facts);
        }
    }
}
