//! Zips, which the codecs read outside the core.

use std::io::{self, Cursor, Read, Seek};

use texeltrace::{Name, zip::Packing};
use texeltrace_codecs::{LinkedCore, Storage, list_zip};

/// Of a larger member only the start is read, since a few bytes may rightly inflate to very many.
const MOST_MEMBER_BYTES: u64 = 1 << 16;

struct Memory(Vec<u8>);

impl Storage for Memory {
    fn reader(&self) -> io::Result<impl Read + Seek> {
        Ok(Cursor::new(&self.0))
    }

    fn keep(bytes: Vec<u8>) -> io::Result<Self> {
        Ok(Self(bytes))
    }
}

/// Lists the input as a zip. A member that can be read must have the size that was listed.
pub fn zip(input: &[u8]) {
    let packing = Packing::of("input", input).unwrap_or(Packing::Named);
    let listing = list_zip(Memory(input.to_vec()), packing, &Name::default(), &LinkedCore);
    let Ok(Some(members)) = listing else { return };
    for member in members {
        if let Ok(bytes) = member.read_start(MOST_MEMBER_BYTES) {
            assert_eq!(bytes.len() as u64, member.size.min(MOST_MEMBER_BYTES));
        }
    }
}
