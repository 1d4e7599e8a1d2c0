//! Chains, spelled out link by link for people.

use super::{
    Address, Linked, Status, Target,
    resolve::{self, DEMERITS, Miss, Resolution},
    suggest,
};
use crate::{
    asset::{
        Kind,
        outline::{Reference, Wants},
    },
    base::{Span, path},
    prelude::*,
};

/// Chains shown at once for a file that starts many.
const MOST_CHAINS: usize = 24;

/// What came of looking for a name.
#[apply(keyword)]
pub enum Outcome {
    /// One thing has the name.
    Found,
    /// Several files have it, and one was preferred.
    Chosen,
    /// Nothing has it.
    Missing,
    /// What has it cannot be read.
    Unreadable,
    /// This takes the place of something missing.
    StandIn,
}

/// Bytes in a file.
#[apply(plain_data)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The bytes.
    pub span: Span,
}

/// Something whose name is near to a missing one.
#[apply(plain_data)]
pub struct Suggestion {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub address: Address,
}

/// One of several files with the same name.
#[apply(plain_data)]
pub struct Candidate {
    /// Its path.
    pub path: String,
    /// Why it was passed over; empty for the one in use.
    pub reason: String,
}

/// One step of a chain.
#[apply(plain_data)]
pub struct Link {
    /// What it is: `library`, `material`, `map`, `tint` and so on.
    pub role: String,
    /// Its name, or the name that was looked for.
    pub name: String,
    /// What came of looking.
    pub outcome: Outcome,
    /// What was found.
    pub target: Option<Address>,
    /// The bytes that name it.
    pub named_at: Option<Place>,
    /// What was searched for, or anything else worth saying.
    pub note: String,
    /// A CSS colour, where the link is one.
    pub colour: Option<String>,
    /// Near names, where it is missing.
    pub suggestions: Vec<Suggestion>,
    /// Every file of that name, where there are several.
    pub candidates: Vec<Candidate>,
    /// The name under which another candidate can be picked.
    pub choice: String,
}

/// The way from one part to the pixels or colour that it shows.
#[apply(plain_data)]
pub struct Chain {
    /// How it ends, if it is on the way from a model to an image.
    pub status: Option<Status>,
    /// Its steps.
    pub links: Vec<Link>,
}

impl Link {
    pub(crate) fn new(role: &str, name: &str, outcome: Outcome) -> Self {
        let (role, name) = (role.to_owned(), name.to_owned());
        let (target, named_at, note, colour, suggestions, candidates, choice) = Default::default();
        Self { role, name, outcome, target, named_at, note, colour, suggestions, candidates, choice }
    }
}

impl Linked<'_> {
    /// The chains that start at a part, or at each of a file's parts that starts one, each with its start.
    pub(crate) fn chains(self, target: Target) -> Vec<(Target, Chain)> {
        let starts: Vec<_> = match self.part(target).kind {
            Kind::Model => self.parts_of(target.file, Kind::Reference).collect(),
            Kind::Gauge => self.parts_of(target.file, Kind::Lines).collect(),
            Kind::Settings => self.parts_of(target.file, Kind::Setting).collect(),
            Kind::Object => self
                .parts_of(target.file, Kind::Surface)
                .filter(|&part| self.references(part).next().is_some())
                .collect(),
            _ => Vec::from_iter((target.part > 0).then_some(target)),
        };
        let mut chains = Vec::new();
        for start in starts.into_iter().take(MOST_CHAINS) {
            let mut links = vec![self.found(Target::whole(start.file))];
            if !matches!(self.part(start).kind, Kind::Reference | Kind::Setting) {
                links.push(self.found(start));
            }
            // Only a surface branches: each of its image layers has a chain of its own.
            let branches: Vec<_> = match self.part(start).kind {
                Kind::Surface => self.references(start).map(|(_, next)| next.ok()).collect(),
                _ => Vec::new(),
            };
            let branches = if branches.is_empty() { &[None][..] } else { &branches };
            for branch in branches.iter().take(MOST_CHAINS - chains.len()) {
                let mut links = links.clone();
                links.extend(branch.map(|next| self.found(next)));
                self.descend(branch.unwrap_or(start), &mut links);
                chains.push((start, Chain { status: self.status(branch.unwrap_or(start)), links }));
            }
        }

        chains
    }

    fn found(self, target: Target) -> Link {
        let (entry, part) = (self.entry(target.file), self.part(target));
        let mut link = Link {
            target: Some(self.address(target)),
            ..Link::new(part.kind.name(), &self.title(target), Outcome::Found)
        };
        link.named_at = (target.part > 0).then(|| Place { file: entry.path.clone(), span: part.span });
        if part.damaged {
            (link.outcome, link.note) =
                (Outcome::Unreadable, "Its definition is damaged or not understood.".to_owned());
        }
        link
    }

    fn descend(self, from: Target, links: &mut Vec<Link>) {
        for (reference, resolution) in self.references(from) {
            let named_at = Some(Place { file: self.path(from).to_owned(), span: reference.span });
            let file = resolution.map_or_else(
                |miss| if let Miss::Part(file) = miss { Some(file) } else { None },
                |found| Some(found.file),
            );
            if let Some(file) = file.filter(|&file| file != from.file) {
                links.push(Link { named_at: named_at.clone(), ..self.file_link(from, reference, file) });
            }
            match resolution {
                Ok(next) if next.part == 0 => {}
                Ok(next) => {
                    let link = self.found(next);
                    links.push(if self.part(next).kind == Kind::Slice {
                        link
                    } else {
                        Link { named_at, ..link }
                    });
                    self.descend(next, links);
                }
                Err(miss) => links.push(Link { named_at, ..self.missing(reference, miss) }),
            }
        }
    }

    fn file_link(self, from: Target, reference: &Reference, file: usize) -> Link {
        let mut link = self.found(Target::whole(file));
        let files = self.candidates(self.path(from), reference);
        if files.len() > 1 {
            let best = self.demerits(self.path(from), reference, file);
            let candidate = |&other: &usize| {
                let demerits = self.demerits(self.path(from), reference, other);
                let reason = match (0..DEMERITS.len()).find(|&at| demerits[at] != best[at]) {
                    _ if other == file => "",
                    Some(at) if demerits[at] < best[at] => "it lacks the name",
                    Some(at) => DEMERITS[at],
                    None => "its path sorts later",
                };
                Candidate { path: self.entry(other).path.clone(), reason: reason.to_owned() }
            };
            link.candidates = files.iter().map(candidate).collect();
            (link.outcome, link.choice) =
                (Outcome::Chosen, resolve::asked_name(reference).unwrap_or_default().into_owned());
        }
        if matches!(reference.wants, Wants::Map(_) | Wants::Picture) {
            link.note = format!("Named as \"{}\".", reference.name);
            if !self.can_draw(file) {
                (link.outcome, link.note) = (Outcome::Unreadable, self.why_unreadable(file));
            }
        }
        link
    }

    fn missing(self, reference: &Reference, miss: Miss) -> Link {
        let qualified = resolve::qualified(reference);
        let slice;
        let (role, name) = match (reference.wants, miss) {
            (Wants::Record(_), Miss::File) => ("library", qualified.map_or("", |(library, _)| library)),
            (Wants::Record(kind), _) => (kind.name(), qualified.map_or(&*reference.name, |(_, name)| name)),
            (Wants::Map(selected), Miss::Part(_)) => {
                slice = format!("slice {}", selected.unwrap_or(0));
                ("slice", &*slice)
            }
            (Wants::Map(_), _) => ("map", &*reference.name),
            (Wants::Picture, _) => ("image", path::file_name(&reference.name)),
            (Wants::Group, _) => ("group", &*reference.name),
            _ => ("file", &*reference.name),
        };
        let outcome = if self.ending_at(reference, miss) == Status::Unreadable {
            Outcome::Unreadable
        } else {
            Outcome::Missing
        };
        Link {
            note: self.explain(reference, Err(miss)),
            suggestions: self.suggestions(reference, miss, name),
            ..Link::new(role, name, outcome)
        }
    }

    fn suggestions(self, reference: &Reference, miss: Miss, name: &str) -> Vec<Suggestion> {
        let targets = match (reference.wants, miss) {
            (Wants::Map(_), Miss::Part(_)) | (Wants::Group, Miss::File) => Vec::new(),
            (wants, Miss::Part(file)) => {
                let kind = if let Wants::Record(kind) = wants { kind } else { Kind::Group };
                suggest::nearest(name, self.parts_of(file, kind).map(|part| (&*self.part(part).name, part)))
            }
            (wants, Miss::File) => {
                let kind = match wants {
                    Wants::Record(_) => Kind::Library,
                    Wants::File => {
                        crate::formats::Format::by_extension(name).map_or(Kind::Other, |format| format.kind)
                    }
                    _ => Kind::Image,
                };
                let files = self.files().filter(|(_, entry)| entry.format.kind == kind);
                let wanted = resolve::asked_name(reference).unwrap_or_default();
                suggest::nearest(
                    &wanted,
                    files.map(|(file, entry)| (path::stem(&entry.path), Target::whole(file))),
                )
            }
        };
        targets
            .into_iter()
            .map(|target| Suggestion { name: self.title(target), address: self.address(target) })
            .collect()
    }

    pub(crate) fn why_unreadable(self, file: usize) -> String {
        let entry = self.entry(file);
        match entry.findings.iter().find(|finding| finding.is_error()) {
            Some(finding) => format!("{} is present but damaged. {}", entry.path, finding.message),
            None => format!(
                "{} is present, but its format ({}) cannot be read here.",
                entry.path, entry.format_name
            ),
        }
    }

    /// A sentence on why a reference gives nothing to draw: what was searched for, and where.
    pub(crate) fn explain(self, reference: &Reference, resolution: Resolution) -> String {
        let (name, asked) = (&reference.name, resolve::asked_name(reference).unwrap_or_default());
        match (reference.wants, resolution) {
            (_, Ok(found)) => self.why_unreadable(found.file),
            (Wants::Map(slice), Err(Miss::Part(_))) => {
                crate::formats::division::bsl::undescribed(slice.unwrap_or(0).into())
            }
            (_, Err(Miss::Part(file))) if self.entry(file).is_damaged => {
                format!("\"{name}\" was not found. {}", self.why_unreadable(file))
            }
            (Wants::Record(kind), Err(Miss::Part(file))) => {
                let name = resolve::qualified(reference).map_or(&**name, |(_, name)| name);
                format!("{} defines no {} \"{name}\".", self.entry(file).path, kind.name())
            }
            (Wants::Record(_), _) => {
                format!("No file is named {asked}.bmf, so \"{name}\" cannot be looked up.")
            }
            (Wants::Map(_), _) => {
                format!("No file is named {asked}.vtx, .tga, .sgi or .bsl, in any folder or letter case.")
            }
            (Wants::Picture, _) => format!(
                "No image is named {asked} with any extension, in any folder. The path is \"{name}\"."
            ),
            (Wants::Group, Err(Miss::File)) => format!("No GAT is open to give group \"{name}\" a colour."),
            (Wants::Group, _) => format!("No GAT defines group \"{name}\"."),
            _ => format!("No file is named {}, in any folder or letter case.", path::file_name(name)),
        }
    }
}
