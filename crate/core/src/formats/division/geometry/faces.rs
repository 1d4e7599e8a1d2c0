//! Blocks of indices into a pool of vertices.

use crate::{base::Span, formats::division::blocks::Block};

const INDEX_BYTES: usize = size_of::<u32>();
const TRIANGLE: usize = 3;

/// Faces that all have the same number of corners.
#[derive(Clone, Copy)]
pub struct FaceList {
    pub corners: usize,
    /// Whether a byte before the indices says how many corners. Without one, the faces are triangles.
    pub has_count: bool,
    indices: Span,
}

impl FaceList {
    /// Nothing, unless the block is whole faces of indices below `capacity`, most of which have distinct corners.
    pub fn of(file: &[u8], block: &Block, capacity: usize) -> Option<Self> {
        let list = Self::by_length(file, block)?;
        if !list.indices(file).all(|index| index < capacity) {
            return None;
        }
        let collapsed = list.faces().filter(|face| is_collapsed(face.of(file))).count();
        (2 * collapsed < list.face_count()).then_some(list)
    }

    fn by_length(file: &[u8], block: &Block) -> Option<Self> {
        let body = block.body;
        let has_count = body.len() % INDEX_BYTES == 1;
        let corners = if has_count { body.of(file)[0].into() } else { TRIANGLE };
        let indices = Span::from(body.start + usize::from(has_count)..body.end);
        let is_whole_faces = corners > 1 && indices.len().is_multiple_of(corners * INDEX_BYTES);
        (block.is_whole() && is_whole_faces).then_some(Self { corners, has_count, indices })
    }

    pub fn index_count(&self) -> usize {
        self.indices.len() / INDEX_BYTES
    }

    pub fn face_count(&self) -> usize {
        self.index_count() / self.corners
    }

    pub fn triangle_count(&self) -> usize {
        self.face_count() * (self.corners - 2)
    }

    /// The bytes of each face.
    pub fn faces(&self) -> impl Iterator<Item = Span> + use<> {
        let length = self.corners * INDEX_BYTES;
        (self.indices.start..self.indices.end).step_by(length).map(move |start| Span::at(start, length))
    }

    pub fn indices<'a>(&self, file: &'a [u8]) -> impl Iterator<Item = usize> + use<'a> {
        indices(self.indices.of(file))
    }
}

pub fn indices(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize)
}

/// Whether a face's first corners are not all different.
fn is_collapsed(face: &[u8]) -> bool {
    match face.as_chunks::<INDEX_BYTES>().0 {
        [a, b, c, ..] => a == b || b == c || a == c,
        [a, b] => a == b,
        _ => true,
    }
}
