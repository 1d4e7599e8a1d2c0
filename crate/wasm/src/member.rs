//! What the codecs module tells the inspector module of a file in a zip, by way of JavaScript.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A file in a zip.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MemberInfo {
    /// Its path, as text.
    pub path: String,
    /// The path's bytes, where they are not that text's UTF-8.
    pub stored_path: Option<Vec<u8>>,
    /// The size that the zip claims for it.
    pub size: f64,
    /// Whether it hides earlier entries of the same name.
    pub is_repeated: bool,
    /// Why it cannot be read, where that is known already.
    pub refusal: Option<Refusal>,
}

/// Why a file in a zip cannot be read.
#[derive(Serialize, Deserialize, Tsify)]
pub enum Refusal {
    /// It has a password.
    Encrypted,
    /// There are more than `most` of `what`.
    OverLimit { most: u64, what: String },
    /// Any other reason, as a clause.
    Unreadable { reason: String },
}

#[cfg(feature = "inspector")]
impl MemberInfo {
    /// Its entry in a catalog. `head` is as much of it as the core needs.
    pub fn into_entry(self, head: &[u8], catalog: &texeltrace::Catalog) -> texeltrace::Entry {
        use texeltrace::{Entry, Name};

        let path = match self.stored_path {
            Some(bytes) => Name::with_text(&bytes, self.path),
            None => Name::from(self.path),
        };
        let size = self.size as u64;
        let entry = match self.refusal {
            None => catalog.read(path, head, size),
            Some(Refusal::Encrypted) => Entry::encrypted(path, size),
            Some(Refusal::OverLimit { most, what }) => Entry::over_limit(path, size, most, &what),
            Some(Refusal::Unreadable { reason }) => Entry::unreadable(path, size, &reason),
        };
        if self.is_repeated { entry.repeated_in_zip() } else { entry }
    }
}
