//! The state of a whole archive: counts, missing maps, and findings folded by cause.

use hashbrown::HashMap;

use super::{Linked, Status, Target, resolve};
use crate::{
    asset::{
        Kind,
        outline::{Reference, Wants},
    },
    base::{
        Code, Finding, Severity, order, path,
        words::{counted, grouped},
    },
    prelude::*,
};

/// How many there are of something.
#[apply(plain_data)]
pub struct Count {
    /// A [`Kind::name`] or a [`Status::name`].
    pub name: String,
    /// How many.
    pub count: usize,
}

/// A file to go and ask for.
#[apply(plain_data)]
pub struct MissingMap {
    /// A map's name, or a LightWave image's file name, in lower case.
    pub name: String,
    /// The distinct materials and surfaces that it would mend.
    pub materials: usize,
    /// The distinct model and object files that it would mend.
    pub models: usize,
    /// The first of those materials.
    pub example: String,
}

/// Findings with one cause.
#[apply(plain_data)]
pub struct Cause {
    /// Their code.
    pub code: Code,
    /// How much they matter.
    pub severity: Severity,
    /// The code's heading.
    pub title: String,
    /// What sets them apart from others of the code, such as a library's name; often empty.
    pub subject: String,
    /// How many findings.
    pub count: usize,
    /// In how many files.
    pub files: usize,
    /// The first of them.
    pub example: Finding,
}

/// What works, what is broken and what is missing.
#[apply(plain_data)]
pub struct Overview {
    /// How many files, not counting folders or the zip.
    pub files: usize,
    /// How many of them are in a format that is read.
    pub understood: usize,
    /// The state of things in a sentence or two.
    pub verdict: String,
    /// Files by kind.
    pub kinds: Vec<Count>,
    /// Materials and LightWave surfaces by how their chains end.
    pub statuses: Vec<Count>,
    /// Most useful first.
    pub missing_maps: Vec<MissingMap>,
    /// Gravest first.
    pub causes: Vec<Cause>,
}

/// The name that a missing map is listed under.
pub(super) fn missing_name(reference: &Reference) -> alloc::borrow::Cow<'_, str> {
    match reference.wants {
        Wants::Picture => path::folded(path::file_name(&reference.name)),
        _ => resolve::asked_name(reference).unwrap_or_default(),
    }
}

impl Linked<'_> {
    /// Where each counted chain starts: one part for each distinct `library:material`, and every surface.
    pub(super) fn chain_starts(self) -> Vec<Target> {
        let (mut starts, mut unresolved, mut shadowed) = (Vec::new(), Vec::new(), Vec::new());
        for (file, entry) in self.files() {
            match entry.format.kind {
                Kind::Object => starts.extend(self.parts_of(file, Kind::Surface)),
                Kind::Library if self.rival(file).is_some() => {
                    shadowed.extend(self.parts_of(file, Kind::Material));
                }
                Kind::Library if entry.hidden_parts.is_empty() => {
                    starts.extend(self.parts_of(file, Kind::Material));
                }
                Kind::Library => {
                    let is_first = |part: &Target| {
                        entry.namesakes(Kind::Material, &self.part(*part).name)[0] == part.part
                    };
                    starts.extend(self.parts_of(file, Kind::Material).filter(is_first));
                }
                Kind::Model => unresolved.extend(
                    self.parts_of(file, Kind::Reference)
                        .filter(|&part| self.follow(part, |_| true).is_none()),
                ),
                _ => {}
            }
        }
        // These few may repeat one another, or a material of the library that wins.
        let mut seen = HashMap::<String, usize>::new();
        for start in unresolved.into_iter().chain(shadowed) {
            let reference = self.reference_name(start);
            if self.material(&reference).is_none()
                && seen.insert(path::folded(&reference).into_owned(), 0).is_none()
            {
                starts.push(start);
            }
        }
        starts
    }

    pub(super) fn reference_name(self, start: Target) -> String {
        let part = self.part(start);
        match part.kind {
            Kind::Material => format!("{}:{}", path::folded(path::stem(self.path(start))), part.name),
            Kind::Reference => part.name.clone(),
            _ => format!("{}:{}", self.path(start), part.name),
        }
    }

    fn missing_maps(self, starts: &[Target]) -> Vec<MissingMap> {
        // Each map with the last material and the last model counted for it, so that neither counts twice.
        let (mut index, mut maps) =
            (HashMap::<String, usize>::new(), Vec::<(MissingMap, [Option<Target>; 2])>::new());
        let mut tally = |from: Target, counted: Target| {
            self.missing_maps_of(from, &mut |reference| {
                let name = missing_name(reference);
                let at = *index.entry_ref(&*name).or_insert_with(|| {
                    let example = self.reference_name(from);
                    maps.push((
                        MissingMap { name: name.to_string(), materials: 0, models: 0, example },
                        [None; 2],
                    ));
                    maps.len() - 1
                });
                let ((map, last), is_model) = (&mut maps[at], counted.part == 0);
                if last[usize::from(is_model)].replace(counted) != Some(counted) {
                    *if is_model { &mut map.models } else { &mut map.materials } += 1;
                }
            });
        };
        starts.iter().for_each(|&start| tally(start, start));
        for (file, entry) in
            self.files().filter(|(_, entry)| matches!(entry.format.kind, Kind::Model | Kind::Object))
        {
            let kind = if entry.format.kind == Kind::Model { Kind::Reference } else { Kind::Clip };
            self.parts_of(file, kind).for_each(|part| tally(part, Target::whole(file)));
        }
        let maps = maps.into_iter().map(|(map, _)| map).collect();
        order::sorted(maps, |a: &MissingMap, b| {
            (b.models, b.materials, &a.name).cmp(&(a.models, a.materials, &b.name))
        })
    }

    fn causes(self) -> Vec<Cause> {
        let mut index: [HashMap<String, usize>; Code::ALL.len()] = core::array::from_fn(|_| HashMap::new());
        let mut causes = Vec::<(Cause, Option<usize>)>::new();
        for notice in self.notices(&|_| true) {
            let (code, subject) = (notice.code, self.subject(notice));
            let at = *index[code as usize].entry_ref(&subject).or_insert_with(|| {
                let (severity, title, example) =
                    (code.severity(), code.title().to_owned(), self.finding(notice));
                causes.push((
                    Cause { code, severity, title, subject: subject.clone(), count: 0, files: 0, example },
                    None,
                ));
                causes.len() - 1
            });
            let (cause, last_file) = &mut causes[at];
            cause.count += 1;
            cause.files += usize::from(last_file.replace(notice.target.file) != Some(notice.target.file));
        }
        let causes = causes.into_iter().map(|(cause, _)| cause).collect();
        order::sorted(causes, |a: &Cause, b| (a.code, b.count).cmp(&(b.code, a.count)))
    }

    /// What works, what is broken and what is missing.
    pub fn overview(self) -> Overview {
        self.overview_from(&self.chain_starts(), self.causes())
    }

    pub(super) fn overview_from(self, starts: &[Target], causes: Vec<Cause>) -> Overview {
        let (mut kinds, mut statuses, mut damaged) = ([0; Kind::ALL.len()], [0; Status::ALL.len()], 0);
        for (_, entry) in self.files() {
            kinds[entry.format.kind as usize] += 1;
            damaged += usize::from(entry.is_damaged);
        }
        starts.iter().for_each(|&start| statuses[self.ending(start) as usize] += 1);
        let count = |name: &str, count: usize| (count > 0).then(|| Count { name: name.to_owned(), count });
        let missing_maps = self.missing_maps(starts);
        Overview {
            files: self.0.len(),
            understood: self
                .files()
                .filter(|(file, entry)| entry.format.is_decoded() || self.can_decode(*file))
                .count(),
            verdict: verdict(self.0.len(), damaged, &statuses, missing_maps.len()),
            kinds: Kind::ALL.iter().filter_map(|&kind| count(kind.name(), kinds[kind as usize])).collect(),
            statuses: Status::ALL
                .iter()
                .filter_map(|&status| count(status.name(), statuses[status as usize]))
                .collect(),
            missing_maps,
            causes,
        }
    }
}

fn verdict(files: usize, damaged: usize, statuses: &[usize], missing_maps: usize) -> String {
    let (all, waiting) = (statuses.iter().sum::<usize>(), statuses[Status::MissingMap as usize]);
    let working = statuses[Status::Textured as usize] + statuses[Status::Untextured as usize];
    let agreeing = |count: usize, one: &str, many: &str| {
        format!("{} {}", grouped(count), if count == 1 { one } else { many })
    };
    let mut clauses = Vec::new();
    if all > 0 {
        clauses.push(format!(
            "{} of {} {}",
            grouped(working),
            counted(all, "material"),
            if working == 1 { "resolves" } else { "resolve" }
        ));
    }
    if waiting > 0 {
        clauses.push(format!(
            "{} for {}",
            agreeing(waiting, "waits", "wait"),
            counted(missing_maps, "missing map")
        ));
    }
    if all > working + waiting {
        clauses.push(agreeing(all - working - waiting, "is broken", "are broken"));
    }
    clauses.push(match damaged {
        0 if all == 0 => format!("{} opened, with no damage found", counted(files, "file")),
        0 => "no file is damaged".to_owned(),
        _ => format!(
            "{} of {} {} damaged",
            grouped(damaged),
            counted(files, "file"),
            if damaged == 1 { "is" } else { "are" }
        ),
    });
    clauses.join("; ") + "."
}
