//! Where Division's files are looked for, and which of several wins. The order of preference is a guess.

use crate::{
    asset::{Contender, Kind, Preference, Search, Test},
    base::path,
};

/// The formats that a map is looked for in, most preferred first. Their names are their extensions too.
const MAP_FORMATS: [&str; 4] = ["VTX", "TGA", "SGI", "BSL"];
const MAP_EXTENSIONS: [&str; 9] = ["vtx", "tga", "sgi", "bsl", "rgb", "rgba", "bw", "int", "inta"];
/// A library's, and those of the pictures that a map may have been made from.
const OTHER_EXTENSIONS: [&str; 9] = ["bmf", "bmp", "gif", "iff", "jpg", "pcc", "pcx", "png", "tif"];
const USUAL_TABLE: &str = "gauge";

const fn search(admits: fn(Contender) -> bool, preferences: &'static [Preference]) -> Search {
    Search { admits, takes_any_content: false, preferences, free_choice: None, extensions: &[] }
}

pub static LIBRARY: Search = Search {
    extensions: &["bmf"],
    ..search(
        |file| file.kind == Kind::Library,
        &[
            Preference::SOUND,
            Preference::essential(
                Test::Holds(|file| path::has_extension(file.path, &["bmf"])),
                "it is not named .bmf",
            ),
            Preference::NOT_STAGED,
            Preference::NEAREST,
            Preference::SHALLOWEST,
        ],
    )
};

const NAMED_AS_A_MAP: Preference = Preference::essential(
    Test::Holds(|file| path::has_extension(file.path, &MAP_EXTENSIONS)),
    "its extension is not a map's",
);
const EARLIEST_EXTENSION: Preference =
    Preference::new(Test::Lowest(extension_rank), "its extension comes later");

pub static MAP: Search = Search {
    extensions: &["vtx", "tga", "sgi", "bsl"],
    ..search(
        is_map,
        &[
            Preference::SOUND,
            NAMED_AS_A_MAP,
            Preference::NOT_STAGED,
            Preference::NEAREST,
            Preference::SHALLOWEST,
            EARLIEST_EXTENSION,
        ],
    )
};

/// For a texture that has a BITSLICE.
pub static SLICED_MAP: Search = Search {
    extensions: &["bsl"],
    ..search(
        is_map,
        &[
            Preference::SOUND,
            NAMED_AS_A_MAP,
            Preference::NOT_STAGED,
            Preference::essential(Test::Holds(|file| file.format == "BSL"), "BITSLICE asks for a BSL"),
            Preference::NEAREST,
            Preference::SHALLOWEST,
            EARLIEST_EXTENSION,
        ],
    )
};

/// The name that every GAT answers to.
pub const ANY_TABLE: &str = "*.gat";

pub static TABLE: Search = search(
    |file| file.kind == Kind::Table,
    &[
        Preference::new(
            Test::Holds(|file| path::stem(file.path).eq_ignore_ascii_case(USUAL_TABLE)),
            "it is not GAUGE.GAT",
        ),
        Preference::NOT_STAGED,
        Preference::NEAREST,
        Preference::SHALLOWEST,
    ],
);

/// For a name that includes its extension.
const BY_FILE_NAME: &[Preference] = &[
    Preference::SOUND,
    Preference::essential(Test::SameExtension, "its extension is another"),
    Preference::NOT_STAGED,
    Preference::NEAREST,
    Preference::SHALLOWEST,
];

pub static MODEL: Search =
    Search { takes_any_content: true, ..search(|file| file.kind == Kind::Model, BY_FILE_NAME) };
pub static GAUGE: Search =
    Search { takes_any_content: true, ..search(|file| file.kind == Kind::Gauge, BY_FILE_NAME) };
pub static UNDESCRIBED: Search = Search { takes_any_content: true, ..search(|_| false, BY_FILE_NAME) };

/// The name under which the user picks the picture that colours gauges.
const PALETTE_CHOICE: &str = "*.pcc";

pub static PALETTE: Search = Search {
    free_choice: Some(PALETTE_CHOICE),
    ..search(
        |file| file.format == "PCX",
        &[Preference::SOUND, Preference::NOT_STAGED, Preference::NEAREST, Preference::SHALLOWEST],
    )
};

fn is_map(file: Contender) -> bool {
    MAP_FORMATS.contains(&file.format)
        || (file.kind == Kind::Image && path::has_extension(file.path, &MAP_EXTENSIONS))
}

fn extension_rank(file: Contender) -> usize {
    let by_extension = MAP_FORMATS.iter().position(|&format| path::has_extension(file.path, &[format]));
    let by_content = MAP_FORMATS.iter().position(|&format| format == file.format);
    by_extension.or(by_content).unwrap_or(MAP_FORMATS.len())
}

/// A file name, less any extension that is known not to be part of the name.
pub fn without_extension(name: &str) -> &str {
    let (stem, extension) = path::split_extension(name);
    let mut known = MAP_EXTENSIONS.iter().chain(&OTHER_EXTENSIONS);
    let is_known = !extension.is_empty() && known.any(|known| known.eq_ignore_ascii_case(extension));
    if is_known { stem } else { name }
}
