//! The workspace file. `docs/workspace.md` describes it, and version 1 must always open.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Mark, inert, limits, words::grouped},
    prelude::*,
};

const VERSION: u32 = 1;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A field that is not known is refused, since saving the file again would lose it.
macro_rules! stored {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $item
    };
}

/// Marks, notes and choices, as plain data that names files but needs none of them to be open.
///
/// ```
/// use texeltrace::{Mark, Workspace};
///
/// let file = br#"{ "texeltraceWorkspace": 1, "marks": [{ "file": { "path": "A.BMF" }, "mark": "ask" }] }"#;
/// let workspace = Workspace::read(file)?;
/// assert_eq!(workspace.marks[0].mark, Mark::Ask);
/// assert_eq!(Workspace::read(workspace.to_json().as_bytes())?, workspace);
/// # Ok::<(), texeltrace::WorkspaceError>(())
/// ```
#[apply(stored)]
pub struct Workspace {
    /// The version of the format.
    texeltrace_workspace: u32,
    /// On files, parts and findings.
    #[serde(default)]
    pub marks: Vec<StoredMark>,
    /// For missing maps and objects.
    #[serde(default)]
    pub substitutes: Vec<StoredSubstitute>,
    /// Among files of one name.
    #[serde(default)]
    pub picks: Vec<StoredPick>,
    /// For indexed images.
    #[serde(default)]
    pub palettes: Vec<StoredPalette>,
}

/// A file as its user had it.
#[apply(stored)]
pub struct StoredFile {
    /// Its path among their open files.
    pub path: String,
    /// Its size in bytes, which helps to know it in another folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
}

/// A finding, by what it says and not by where.
#[apply(stored)]
pub struct StoredFinding {
    /// Its code. A word that is not known matches nothing, and is kept.
    pub code: String,
    /// The name that it is about, or for damage within a file, its message.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
}

/// A mark on a file, on a part of it, or on a finding of either.
#[apply(stored)]
pub struct StoredMark {
    /// The file.
    pub file: StoredFile,
    /// As in an [`crate::Address`].
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// Present if the mark is on a finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finding: Option<StoredFinding>,
    /// The mark.
    pub mark: Mark,
    /// The user's own text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// What can be given a substitute when it is missing.
#[apply(keyword)]
pub enum Lack {
    /// A texture's or a clip's image.
    Map,
    /// An object that a scene places.
    Object,
}

/// What takes the place of something missing, wherever that is named.
#[apply(stored)]
pub struct StoredSubstitute {
    /// What sort of thing is missing.
    pub missing: Lack,
    /// Its name, as the list of what to ask for has it.
    pub name: String,
    /// The file to use.
    pub file: StoredFile,
    /// A slice of that file, as in an [`crate::Address`].
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
}

/// The file to prefer among those that answer to a name.
#[apply(stored)]
pub struct StoredPick {
    /// A [`crate::Link::choice`].
    pub name: String,
    /// The file.
    pub file: StoredFile,
}

/// An indexed image that is shown in another's colours.
#[apply(stored)]
pub struct StoredPalette {
    /// The image.
    pub file: StoredFile,
    /// The image whose palette it takes.
    pub from: StoredFile,
}

/// Why a file is not a workspace that can be used. It reads on from the file's name and a colon.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WorkspaceError {
    /// It is past [`limits::WORKSPACE_BYTES`].
    #[error("a workspace may hold {} bytes, and this is more", grouped(limits::WORKSPACE_BYTES))]
    TooLarge,
    /// The byte at this offset is not UTF-8.
    #[error("byte {0} is not UTF-8; save the file in that encoding")]
    Encoding(usize),
    /// It is some other JSON.
    #[error("this is not a workspace, since it has no \"texeltraceWorkspace\" of 1 or more")]
    Foreign,
    /// A later release wrote it.
    #[error(
        "its \"texeltraceWorkspace\" is version {0}, and this release reads up to {VERSION}; update Texeltrace"
    )]
    Later(u32),
    /// The cause, with its line and column.
    #[error("the workspace is damaged: {0}")]
    Damaged(String),
}

impl From<serde_json::Error> for WorkspaceError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// All that every version has in common.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a workspace")]
struct Heading {
    #[serde(default)]
    texeltrace_workspace: u32,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            texeltrace_workspace: VERSION,
            marks: Vec::new(),
            substitutes: Vec::new(),
            picks: Vec::new(),
            palettes: Vec::new(),
        }
    }
}

impl Workspace {
    /// Reads the whole of a file, or none of it.
    pub fn read(file: &[u8]) -> Result<Self, WorkspaceError> {
        if file.len() > limits::WORKSPACE_BYTES {
            return Err(WorkspaceError::TooLarge);
        }
        // The zeros of UTF-16 would pass for UTF-8, and then be called damage.
        if let Some(offset) = file.iter().take(2).position(|&byte| byte == 0) {
            return Err(WorkspaceError::Encoding(offset));
        }
        let body = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
        let skipped = file.len() - body.len();
        let text =
            str::from_utf8(body).map_err(|error| WorkspaceError::Encoding(skipped + error.valid_up_to()))?;
        match serde_json::from_str::<Heading>(text)?.texeltrace_workspace {
            0 => Err(WorkspaceError::Foreign),
            VERSION => Ok(serde_json::from_str(text)?),
            later => Err(WorkspaceError::Later(later)),
        }
    }

    /// The file, with a line for each entry.
    pub fn to_json(&self) -> String {
        let mut json = format!("{{\n  \"texeltraceWorkspace\": {VERSION}");
        write_list(&mut json, "marks", &lines(&self.marks));
        write_list(&mut json, "substitutes", &lines(&self.substitutes));
        write_list(&mut json, "picks", &lines(&self.picks));
        write_list(&mut json, "palettes", &lines(&self.palettes));
        inert::json(json + "\n}\n")
    }

    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.marks.len() + self.substitutes.len() + self.picks.len() + self.palettes.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds the entries that it lacks. They come after its own, which therefore prevail.
    pub fn merge(&mut self, other: Self) {
        append_new(&mut self.marks, other.marks);
        append_new(&mut self.substitutes, other.substitutes);
        append_new(&mut self.picks, other.picks);
        append_new(&mut self.palettes, other.palettes);
    }

    /// Refuses one that could be saved but not read again.
    pub fn within_limit(self) -> Result<Self, WorkspaceError> {
        if self.to_json().len() > limits::WORKSPACE_BYTES { Err(WorkspaceError::TooLarge) } else { Ok(self) }
    }
}

fn line(entry: &impl Serialize) -> String {
    serde_json::to_string(entry).expect("an entry has only names for keys")
}

fn lines(entries: &[impl Serialize]) -> Vec<String> {
    entries.iter().map(line).collect()
}

fn write_list(json: &mut String, name: &str, lines: &[String]) {
    *json += &format!(",\n  \"{name}\": [");
    if !lines.is_empty() {
        *json += &format!("\n    {}\n  ", lines.join(",\n    "));
    }
    json.push(']');
}

fn append_new<Entry: Serialize>(own: &mut Vec<Entry>, others: Vec<Entry>) {
    let mut known: HashSet<String> = lines(own).into_iter().collect();
    for entry in others {
        if known.insert(line(&entry)) {
            own.push(entry);
        }
    }
}
