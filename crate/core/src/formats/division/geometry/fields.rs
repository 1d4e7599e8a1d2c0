//! What was proved, as fields of the file's tree.

use super::{
    faces::{FaceList, indices},
    layout::{Layout, floats},
    meaning::Meaning,
    proved::Geometry,
};
use crate::{
    base::words::{decimals, listed},
    formats::division::blocks::Block,
    prelude::*,
    read::Reader,
};

impl Geometry {
    pub fn meaning_of(&self, block: &Block) -> Option<Meaning> {
        let position = self.accounts.binary_search_by_key(&block.start, |account| account.span.start);
        Some(self.accounts[position.ok()?].meaning)
    }
}

impl Meaning {
    /// What the tree calls such a block.
    pub fn title(self, tag: u16) -> String {
        match self {
            Self::LeftOut(doubt) => format!("block 0x{tag:04X} (left out: {doubt})"),
            _ => format!("{self} (inferred)"),
        }
    }

    /// Records the body of a block that has no children.
    pub fn record(self, mut body: Reader) {
        match self {
            Self::Distances => drop(body.floats::<2>("distances")),
            Self::Name => drop(body.text("name", body.rest().len())),
            Self::Vertices(layout) => record_vertices(body, layout),
            Self::Faces(list) => record_faces(body, list),
            _ => body.unknown("data"),
        }
    }
}

fn record_vertices(mut body: Reader, layout: Layout) {
    let mut number = 0;
    while !body.is_done() && body.log.wants_fields() {
        let vertex = body.split(layout.bytes());
        let values: Vec<_> = floats(vertex.rest()).collect();
        body.log.field(&format!("vertex {number}"), vertex.rest_span(), || decimals(&values));
        number += 1;
    }
}

fn record_faces(mut body: Reader, list: FaceList) {
    if list.has_count {
        let _ = body.read::<u8>("corners");
    }
    for (number, face) in list.faces().enumerate().take_while(|_| body.log.wants_fields()) {
        let corners = || listed(indices(face.of(body.file)).map(|index| index.to_string()));
        body.log.field(&format!("face {number}"), face, corners);
    }
}
