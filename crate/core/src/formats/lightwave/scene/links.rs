//! What a scene defines, and how the objects that it names are found.

use super::contents::Scene;
use crate::{
    asset::{Absence, Branch, Kind, LinkRole, Outline, Reference, Rule, Search, WantedFile, WantedPart},
    base::{Code, Span, path},
    formats::lightwave::links::IMAGE,
    prelude::*,
};

/// A scene does not store its content directory, so an object is found as an image is: by its name, and among
/// namesakes by the folders in the path.
static OBJECT: Search = Search { admits: |file| file.kind == Kind::Object, ..IMAGE };

fn object(written: &str, layer: Option<u32>, span: Span) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Aside,
        no_file: Some(Absence::new(Code::MissingObject, LinkRole::Is(Kind::Object), |reference, _| {
            let name = reference.file_name();
            format!("No object is named {name}, in any folder. The path is \"{}\".", reference.name)
        })),
        no_part: Some(Absence::new(
            Code::MissingLayer,
            LinkRole::Is(Kind::ObjectLayer),
            |reference, path| format!("{path} has no layer {}.", reference.part_name()),
        )),
        is_listed: true,
    };
    let file = Some(WantedFile::at(&OBJECT, written, path::without_extension));
    let part = match layer {
        Some(number) => WantedPart::Named(Kind::ObjectLayer, number.to_string().into()),
        None => WantedPart::WHOLE_FILE,
    };
    Reference { name: written.into(), span, rule: &RULE, file, part }
}

pub fn list_parts(scene: &Scene, outline: &mut Outline) {
    for (position, item) in scene.items.iter().enumerate() {
        // `Kind::Object` is the file that such an item names.
        let kind = if item.file().is_some() { Kind::Item } else { item.kind() };
        let part = outline.define(kind, position, &item.name, item.span);
        part.line = Some(item.line);
        match item.file() {
            Some("") => part.is_damaged = true,
            Some(file) => outline.refer(object(file, item.layer(), item.span)),
            None => {}
        }
    }
}
