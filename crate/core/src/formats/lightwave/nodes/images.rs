//! The images that a graph names, whether or not their nodes are evaluated.

use crate::{
    base::{Span, Spanned, limits, words::short_text},
    prelude::*,
    read::{
        Reader,
        iff::{Id, Width},
    },
};

/// The sub-chunks that lead from NODS to an image. Before LWO3, nothing marks a sub-chunk as a container.
const SHORT_CONTAINERS: [&Id; 7] = [b"NNDS", b"NTAG", b"NDTA", b"IIMG", b"CLIP", b"TXTR", b"BLOK"];

/// An image that a node uses.
#[derive(Clone)]
pub enum NodeImage {
    /// A texture layer names one of the object's clips.
    Clip(Spanned<u32>),
    /// An image node holds a clip of its own.
    Path(Spanned<String>),
}

impl NodeImage {
    pub fn clip(&self) -> Option<Spanned<u32>> {
        if let Self::Clip(index) = self { Some(*index) } else { None }
    }
}

/// The images anywhere in a NODS. Most of its bytes belong to plug-ins, so nothing here is checked or recorded.
pub fn images(nodes: Reader, width: Width) -> Vec<NodeImage> {
    let mut found = Vec::new();
    search(nodes, width, 0, &mut found);
    found
}

fn search(mut r: Reader, width: Width, depth: usize, found: &mut Vec<NodeImage>) {
    if r.log.within(r.rest_span(), depth, limits::NESTING, "levels of nested chunks").is_err() {
        return;
    }
    while let Some((id, mut body)) = next_chunk(&mut r, width) {
        match &id {
            b"FORM" => match body.next::<u32>().map(u32::to_be_bytes) {
                Some([b'S', b'T', b'I', b'L']) => {
                    found.extend(next_chunk(&mut body, width).and_then(|(_, fields)| path(fields)));
                }
                _ => search(body, width, depth + 1, found),
            },
            b"STIL" => found.extend(path(body)),
            b"IMAG" => found.extend(clip(body)),
            id if width == Width::Short && SHORT_CONTAINERS.contains(&id) => {
                search(body, width, depth + 1, found);
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn next_chunk<'a>(r: &mut Reader<'a>, width: Width) -> Option<(Id, Reader<'a>)> {
    let id = r.next::<u32>()?.to_be_bytes();
    let length = match width {
        Width::Short => r.next::<u16>()?.into(),
        Width::Long => r.next::<u32>()? as usize,
    };
    let body = r.split(length);
    r.split(length % 2);
    Some((id, body))
}

fn path(r: Reader) -> Option<NodeImage> {
    let path = short_text(r.rest());
    (!path.is_empty()).then(|| NodeImage::Path(r.rest_span().holding(path)))
}

fn clip(mut r: Reader) -> Option<NodeImage> {
    let start = r.offset();
    let index = r.next_index()?;
    Some(NodeImage::Clip(Span::from(start..r.offset()).holding(index)))
}
