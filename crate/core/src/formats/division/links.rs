//! What each of Division's names stands for, and what to say when it stands for nothing.

use super::searches::{self, ANY_TABLE, without_extension};
use crate::{
    asset::{Absence, Branch, Kind, LinkRole, Reference, Rule, WantedFile, WantedPart, raster::Reading},
    base::{Code, Key, Name, Span, Spanned, path, sort, unicode::lowercase},
    prelude::*,
};

const USUAL_PALETTE: &str = "ADPAL.PCC";
/// BILINEAR.
const UNDESCRIBED_SLICE: i64 = 6;

const NO_LIBRARY: Absence =
    Absence::new(Code::MissingLibrary, LinkRole::Is(Kind::Library), |reference, _| {
        format!(
            "No file is named {}, so \"{}\" cannot be looked up.",
            library_file(reference),
            reference.name
        )
    })
    .about(library_file);

fn library_file(reference: &Reference) -> String {
    format!("{}.bmf", lowercase(reference.file_name()))
}

const fn undefined(code: Code, kind: Kind) -> Option<Absence> {
    Some(Absence::new(code, LinkRole::Is(kind), |reference, searched| {
        let WantedPart::Named(kind, name) = &reference.part else { return String::new() };
        format!("{searched} defines no {kind} \"{name}\".")
    }))
}

pub fn material(name: &Spanned<Name>) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::TowardPixels,
        no_file: Some(NO_LIBRARY),
        no_part: undefined(Code::MissingMaterial, Kind::Material),
        is_listed: false,
    };
    record(&RULE, Kind::Material, name)
}

pub fn texture(name: &Spanned<Name>) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::TowardPixels,
        no_file: Some(NO_LIBRARY),
        no_part: undefined(Code::MissingTexture, Kind::Texture),
        is_listed: false,
    };
    record(&RULE, Kind::Texture, name)
}

/// A missing ramp leaves a material textured.
pub fn ramp(name: &Spanned<Name>) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Aside,
        no_file: Some(Absence::new(Code::MissingRamp, NO_LIBRARY.role, NO_LIBRARY.explain)),
        no_part: undefined(Code::MissingRamp, Kind::Ramp),
        is_listed: false,
    };
    record(&RULE, Kind::Ramp, name)
}

/// A record of the same file, or of the library that qualifies its name.
fn record(rule: &'static Rule, kind: Kind, name: &Spanned<Name>) -> Reference {
    let qualified = name.value.split_once(':');
    let file =
        qualified.map(|(library, _)| WantedFile::by_stem(&searches::LIBRARY, library, without_extension));
    let record = qualified.map_or_else(|| name.value.clone(), |(_, record)| record.into());
    Reference { name: name.value.clone(), span: name.span, rule, file, part: WantedPart::Named(kind, record) }
}

/// `bitslice` selects from a BSL, and is 0 where absent.
pub fn map(name: &Spanned<Name>, bitslice: Option<u32>) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::TowardPixels,
        no_file: Some(Absence::new(Code::MissingMap, LinkRole::Map, |reference, _| {
            let stem = lowercase(reference.file_name());
            format!("No file is named {stem}.vtx, .tga, .sgi or .bsl, in any folder or letter case.")
        })),
        no_part: Some(Absence::new(Code::UnreadableTarget, LinkRole::Is(Kind::Slice), |reference, _| {
            undescribed_slice(reference.part_name().parse().unwrap_or_default())
        })),
        is_listed: false,
    };
    let search = if bitslice.is_some() { &searches::SLICED_MAP } else { &searches::MAP };
    Reference {
        name: name.value.clone(),
        span: name.span,
        rule: &RULE,
        file: Some(WantedFile::by_stem(search, &name.value, without_extension)),
        part: WantedPart::IfDivided(Kind::Slice, slice_name(bitslice.unwrap_or(0))),
    }
}

fn slice_name(slice_type: u32) -> Name {
    match slice_type {
        7 | 8 => Reading::Slice(slice_type as u8).name().into(),
        _ => slice_type.to_string().into(),
    }
}

pub fn undescribed_slice(slice_type: i64) -> String {
    let alias = if slice_type == UNDESCRIBED_SLICE { " (BILINEAR)" } else { "" };
    format!("Slice type {slice_type}{alias} is not described, so it cannot be drawn.")
}

/// The names that a GAT with these groups answers to. Each group has one, so that finding it takes no search.
pub fn table_aliases<'a>(groups: impl Iterator<Item = &'a str>) -> Vec<Key> {
    let mut aliases: Vec<Key> = groups.map(table_with).collect();
    sort::by(&mut aliases, Ord::cmp);
    aliases.dedup();
    aliases
}

fn table_with(group: &str) -> Key {
    Key::of(&format!("{ANY_TABLE}/{group}"))
}

/// A colour group in any GAT.
pub fn group(name: &str, span: Span) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Aside,
        no_file: Some(
            Absence::new(Code::MissingFile, LinkRole::Is(Kind::Group), |reference, _| {
                format!("No GAT is open to give group \"{}\" a colour.", reference.name)
            })
            .about(|_| "a GAT".to_owned()),
        ),
        no_part: Some(
            Absence::new(Code::UndefinedGroup, LinkRole::Is(Kind::Group), |reference, _| {
                format!("No GAT defines group \"{}\".", reference.name)
            })
            .about(|reference| lowercase(&reference.name)),
        ),
        is_listed: true,
    };
    let keys = vec![table_with(name), Key::of(ANY_TABLE)];
    let file =
        WantedFile { search: &searches::TABLE, name: name.to_owned(), keys, dos_key: None, sequence: None };
    Reference {
        name: name.into(),
        span,
        rule: &RULE,
        file: Some(file),
        part: WantedPart::Named(Kind::Group, name.into()),
    }
}

/// A named colour of the same GAT.
pub fn colour(name: &str, span: Span) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Aside,
        no_file: None,
        no_part: undefined(Code::UndefinedColour, Kind::Colour),
        is_listed: false,
    };
    Reference {
        name: name.into(),
        span,
        rule: &RULE,
        file: None,
        part: WantedPart::Named(Kind::Colour, name.into()),
    }
}

/// A colour of the palette that gauges are drawn with. Having no palette is no fault.
pub fn palette_entry(index: u8, span: Span) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Palette,
        no_file: None,
        no_part: Some(Absence::new(Code::PastPalette, LinkRole::PaletteIndex, |reference, searched| {
            format!("{searched} has no colour of its own at index {}.", reference.name)
        })),
        is_listed: false,
    };
    let file = Some(WantedFile::at(&searches::PALETTE, USUAL_PALETTE, path::without_extension));
    Reference {
        name: index.to_string().into(),
        span,
        rule: &RULE,
        file,
        part: WantedPart::PaletteEntry(index),
    }
}

/// A file that a MOD names.
pub fn file(name: &str, span: Span) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::Aside,
        no_file: Some(Absence::new(Code::MissingFile, LinkRole::File, |reference, _| {
            format!("No file is named {}, in any folder or letter case.", reference.file_name())
        })),
        no_part: None,
        is_listed: true,
    };
    let search = match &*path::extension(name).to_ascii_lowercase() {
        "bgf" | "b2z" => &searches::MODEL,
        "gim" => &searches::GAUGE,
        _ => &searches::UNDESCRIBED,
    };
    let file = Some(WantedFile::at(search, name, path::without_extension));
    Reference { name: name.into(), span, rule: &RULE, file, part: WantedPart::WHOLE_FILE }
}
