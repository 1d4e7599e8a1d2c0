//! The state of an archive in one sentence. Whatever was not read or not understood has a clause in it.

use core::fmt;

use crate::{
    base::words::{counted, grouped},
    prelude::*,
};

/// The state of an archive.
#[apply(worded)]
pub struct Verdict {
    /// Its materials and surfaces, by how their chains end.
    pub materials: MaterialCounts,
    /// How many different images are missing.
    pub missing_maps: usize,
    /// How many of those have a substitute.
    pub substituted_maps: usize,
    /// How many different objects its scenes lack.
    pub missing_objects: usize,
    /// How many of those have a substitute.
    pub substituted_objects: usize,
    /// Its files, by how much of them was read.
    pub files: FileCounts,
}

/// Each material is whole, substituted, waiting or broken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct MaterialCounts {
    /// They have their image, or need none.
    pub whole: usize,
    /// Of the whole ones, those that go through a file that only stands in for another.
    pub with_stand_ins: usize,
    /// They lack only an image, and show a substitute for it.
    pub substituted: usize,
    /// They lack only an image.
    pub waiting: usize,
    /// Their chains break in another way.
    pub broken: usize,
}

/// Each file is in one of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FileCounts {
    /// Read to the end, with no error.
    pub sound: usize,
    /// Read, with an error.
    pub damaged: usize,
    /// In a zip that has a password.
    pub encrypted: usize,
    /// Past a limit, or refused by the system.
    pub unread: usize,
    /// In no format that is read.
    pub not_understood: usize,
}

impl FileCounts {
    fn all(&self) -> usize {
        self.sound + self.damaged + self.encrypted + self.unread + self.not_understood
    }
}

impl Verdict {
    fn on_materials(&self, clauses: &mut Vec<String>) {
        let MaterialCounts { whole, with_stand_ins, substituted, waiting, broken } = self.materials;
        let all = whole + substituted + waiting + broken;
        let awaited_maps = self.missing_maps - self.substituted_maps;
        if all > 0 {
            let verb = agreeing(whole, "resolves", "resolve");
            clauses.push(format!("{} of {} {verb}", grouped(whole), counted(all, "material")));
        }
        if with_stand_ins > 0 {
            let verb = agreeing(with_stand_ins, "uses", "use");
            clauses.push(format!("{} of those {verb} a file that only stands in", grouped(with_stand_ins)));
        }
        if substituted > 0 {
            let verb = agreeing(substituted, "shows", "show");
            let maps = counted(self.substituted_maps, "missing map");
            clauses.push(format!("{} {verb} only a substitute, for {maps}", grouped(substituted)));
        } else if self.substituted_maps > 0 {
            let verb = agreeing(self.substituted_maps, "has", "have");
            clauses.push(format!("{} {verb} a substitute", counted(self.substituted_maps, "missing map")));
        }
        if waiting > 0 {
            let verb = agreeing(waiting, "waits", "wait");
            clauses.push(format!("{} {verb} for {}", grouped(waiting), counted(awaited_maps, "missing map")));
        }
        if broken > 0 {
            clauses.push(format!("{} {} broken", grouped(broken), agreeing(broken, "is", "are")));
        }
        if waiting == 0 && awaited_maps > 0 {
            let verb = agreeing(awaited_maps, "is", "are");
            clauses.push(format!("{} {verb} missing", counted(awaited_maps, "map")));
        }
    }

    fn on_scenes(&self, clauses: &mut Vec<String>) {
        if self.missing_objects > 0 {
            let verb = agreeing(self.missing_objects, "is", "are");
            clauses.push(format!("{} {verb} missing from scenes", counted(self.missing_objects, "object")));
        }
        if self.substituted_objects > 0 {
            let verb = agreeing(self.substituted_objects, "has", "have");
            clauses.push(format!("{} of those {verb} a substitute", grouped(self.substituted_objects)));
        }
    }

    fn on_files(&self, clauses: &mut Vec<String>) {
        let files = &self.files;
        if files.sound == files.all() {
            return clauses.push(match clauses.len() {
                0 => format!("{} opened, with no damage found", counted(files.sound, "file")),
                _ => "no file is damaged".to_owned(),
            });
        }
        let faults = [
            (files.damaged, "is damaged", "are damaged"),
            (files.encrypted, "is encrypted", "are encrypted"),
            (files.unread, "could not be read", "could not be read"),
            (files.not_understood, "was not understood", "were not understood"),
        ];
        for (count, one, many) in faults.into_iter().filter(|&(count, ..)| count > 0) {
            let all = counted(files.all(), "file");
            clauses.push(format!("{} of {all} {}", grouped(count), agreeing(count, one, many)));
        }
        if files.damaged == 0 && files.sound > 0 {
            clauses.push("no damage was found in the rest".to_owned());
        }
    }
}

fn agreeing<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.files.all() == 0 {
            return f.write_str("Nothing was opened: there are no files.");
        }
        if self.files.sound + self.files.damaged == 0 {
            f.write_str("Nothing was opened: ")?;
        }
        let mut clauses = Vec::new();
        self.on_materials(&mut clauses);
        self.on_scenes(&mut clauses);
        self.on_files(&mut clauses);
        write!(f, "{}.", clauses.join("; "))
    }
}
