//! Every finding of a catalog. They are gathered as numbers, and put into words only when shown.

use super::{
    Linked, Status, Target,
    resolve::{self, MAP_FORMATS, Miss},
};
use crate::{
    asset::{
        Kind,
        outline::{Reference, Wants},
    },
    base::{Code, Finding, path},
    prelude::*,
};

#[derive(Clone, Copy)]
pub(crate) struct Notice {
    pub code: Code,
    pub target: Target,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A position among the findings of the file's reader.
    Reader(usize),
    /// A position among the file's references.
    Reference(usize),
    /// The file that is preferred to this one.
    Rival(usize),
    Part,
}

/// One flag for each part of each file.
pub(super) struct Marks {
    starts: Vec<usize>,
    flags: Vec<bool>,
}

impl Marks {
    pub fn new(catalog: Linked) -> Self {
        let (mut starts, mut total) = (vec![0; catalog.0.entries.len()], 0);
        for (file, entry) in catalog.files() {
            starts[file] = total;
            total += entry.outline.parts.len();
        }
        Self { starts, flags: vec![false; total] }
    }

    /// Sets a flag, and returns whether it was clear.
    pub fn mark(&mut self, target: Target) -> bool {
        !core::mem::replace(&mut self.flags[self.starts[target.file] + target.part], true)
    }

    pub fn has(&self, target: Target) -> bool {
        self.flags[self.starts[target.file] + target.part]
    }
}

impl<'a> Linked<'a> {
    /// What a file's own content and references give cause for.
    pub(super) fn own_notices(self, file: usize, out: &mut Vec<Notice>) {
        let entry = self.entry(file);
        let from_reader = entry.findings.iter().enumerate();
        out.extend(from_reader.map(|(at, finding)| Notice {
            code: finding.code,
            target: Target::whole(file),
            origin: Origin::Reader(at),
        }));
        for (at, (reference, &resolution)) in entry.outline.references.iter().zip(&entry.resolved).enumerate()
        {
            let code = match (reference.wants, resolution) {
                (Wants::Map(_) | Wants::Picture, Ok(image)) if !self.can_draw(image.file) => {
                    Code::UnreadableTarget
                }
                (_, Ok(_)) => continue,
                (_, Err(miss)) if self.ending_at(reference, miss) == Status::Unreadable => {
                    Code::UnreadableTarget
                }
                (Wants::Record(Kind::Ramp), _) => Code::MissingRamp,
                (Wants::Record(_), Err(Miss::File)) => Code::MissingLibrary,
                (Wants::Record(Kind::Material), _) => Code::MissingMaterial,
                (Wants::Record(Kind::Colour), _) => Code::UndefinedColour,
                (Wants::Record(_), _) => Code::MissingTexture,
                (Wants::Map(_) | Wants::Picture, _) => Code::MissingMap,
                (Wants::Group, Err(Miss::Part(_))) => Code::UndefinedGroup,
                _ => Code::MissingFile,
            };
            out.push(Notice {
                code,
                target: Target { file, part: reference.from },
                origin: Origin::Reference(at),
            });
        }
        for &part in &entry.hidden_parts {
            let parts = &entry.outline.parts;
            let is_duplicate = match parts[part].kind {
                Kind::Layer | Kind::Setting => false,
                // LightWave tells surfaces apart by letter case.
                Kind::Surface => entry
                    .namesakes(Kind::Surface, &parts[part].name)
                    .iter()
                    .any(|&other| other < part && parts[other].name == parts[part].name),
                _ => true,
            };
            out.extend(is_duplicate.then_some(Notice {
                code: Code::DuplicateName,
                target: Target { file, part },
                origin: Origin::Part,
            }));
        }
    }

    /// The file of the same name that references prefer to this one, other things being equal.
    pub(super) fn rival(self, file: usize) -> Option<usize> {
        let entry = self.entry(file);
        if !entry.has_namesakes {
            return None;
        }
        let (stem, name) = (path::stem(&entry.path), path::file_name(&entry.path));
        let best = match entry.format.kind {
            Kind::Library => self.best_for("", Wants::Record(Kind::Material), &format!("{stem}.bmf:")),
            Kind::Image if MAP_FORMATS.contains(&entry.format.name) => {
                self.best_for("", Wants::Map(None), &format!("{stem}.vtx"))
            }
            Kind::Image => self.best_for("", Wants::File, name),
            _ => None,
        };
        best.filter(|&best| best != file)
    }

    /// Every notice of the files that pass `test`, in path order.
    pub(super) fn notices(self, test: &dyn Fn(usize) -> bool) -> Vec<Notice> {
        let (mut used, mut present) = (Marks::new(self), [false; Kind::ALL.len()]);
        for (_, entry) in self.files() {
            present[entry.format.kind as usize] = true;
            for &target in entry.resolved.iter().flatten() {
                used.mark(target);
                used.mark(Target::whole(target.file));
            }
        }
        // Without a model, every material is unused, and saying so would help nobody.
        let [has_models, has_libraries, has_objects] =
            [Kind::Model, Kind::Library, Kind::Object].map(|kind| present[kind as usize]);
        let mut notices = Vec::new();
        for (file, entry) in self.files().filter(|(file, _)| test(*file)) {
            self.own_notices(file, &mut notices);
            let is_used = used.has(Target::whole(file));
            if let Some(rival) = self.rival(file) {
                notices.push(Notice {
                    code: Code::Shadowed,
                    target: Target::whole(file),
                    origin: Origin::Rival(rival),
                });
                if !is_used {
                    continue;
                }
            }
            for (position, part) in entry.outline.parts.iter().enumerate() {
                let code = match part.kind {
                    // No chain names a HUD bitmap.
                    Kind::Image if entry.format.name == "PCX" || entry.is_blank => continue,
                    Kind::Image
                        if has_objects || (has_libraries && MAP_FORMATS.contains(&entry.format.name)) =>
                    {
                        Code::UnusedImage
                    }
                    Kind::Slice if part.listed && is_used => Code::UnusedSlice,
                    Kind::Material if has_models => Code::UnusedMaterial,
                    _ => continue,
                };
                let target = Target { file, part: position };
                notices.extend((!used.has(target)).then_some(Notice { code, target, origin: Origin::Part }));
            }
        }
        notices
    }

    fn reference_of(self, notice: Notice) -> Option<(&'a Reference, resolve::Resolution)> {
        let (Origin::Reference(at), entry) = (notice.origin, self.entry(notice.target.file)) else {
            return None;
        };
        Some((&entry.outline.references[at], entry.resolved[at]))
    }

    /// What findings of one code are told apart by, where one cause explains many of them.
    pub(super) fn subject(self, notice: Notice) -> String {
        let Some((reference, resolution)) = self.reference_of(notice) else { return String::new() };
        match (notice.code, resolution) {
            (Code::MissingLibrary, _) => {
                format!("{}.bmf", resolve::asked_name(reference).unwrap_or_default())
            }
            (Code::UndefinedGroup, _) => path::folded(&reference.name).into_owned(),
            (Code::MissingFile, _) if reference.wants == Wants::Group => "a GAT".to_owned(),
            (Code::UnreadableTarget, Ok(Target { file, .. }) | Err(Miss::Part(file))) => {
                self.entry(file).path.clone()
            }
            _ => String::new(),
        }
    }

    pub(super) fn finding(self, notice: Notice) -> Finding {
        let (entry, part) = (self.entry(notice.target.file), self.part(notice.target));
        let (kind, title) = (part.kind.name(), || self.title(notice.target));
        let (span, message) = match (notice.origin, self.reference_of(notice)) {
            (Origin::Reader(at), _) => return entry.findings[at].clone(),
            (_, Some((reference, resolution))) => (reference.span, self.explain(reference, resolution)),
            (Origin::Rival(rival), _) => (
                part.span,
                format!(
                    "{} has the same name and comes first, unless this one is nearer.",
                    self.entry(rival).path
                ),
            ),
            _ => (
                part.span,
                match notice.code {
                    Code::DuplicateName if part.kind == Kind::Clip => {
                        format!("Clip {} is defined again; the last is used.", part.name)
                    }
                    Code::DuplicateName => {
                        format!("The {kind} \"{}\" is defined again; the first is used.", title())
                    }
                    Code::UnusedMaterial => format!("No model uses the material \"{}\".", title()),
                    Code::UnusedSlice => {
                        format!("No texture selects {}, which the directory lists.", title())
                    }
                    _ => "No texture or clip names this image.".to_owned(),
                },
            ),
        };
        Finding::new(notice.code, &entry.path, span, part.line, message)
    }

    /// The findings of a file, or of one part and the file that holds it.
    pub(crate) fn findings_of(self, target: Target, most: usize) -> Vec<Finding> {
        let notices = self.notices(&|file| file == target.file).into_iter();
        let own =
            notices.filter(|notice| target.part == 0 || notice.target.part == 0 || notice.target == target);
        let gravest_first = crate::base::order::sorted(own.collect(), |a, b| a.code.cmp(&b.code));
        gravest_first.into_iter().take(most).map(|notice| self.finding(notice)).collect()
    }
}
