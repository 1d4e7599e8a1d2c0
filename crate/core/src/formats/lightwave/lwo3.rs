//! LWO3's containers. Each is a FORM whose leading fields sit in a chunk named by four spaces.
//! Materials are node graphs, which are listed but not evaluated.

use super::{chunks, clip::Clip, surface::Surface};
use crate::{
    base::{Span, Spanned},
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

const LEADING_FIELDS: &Id = b"    ";

/// What a FORM within an object holds.
pub enum Container {
    Surface(Box<Surface>),
    Clip(Clip),
    Other,
}

pub fn read_container(r: &mut Reader) -> Parsed<Container> {
    let span = r.rest_span();
    Ok(match &r.id("type")? {
        b"SURF" => Container::Surface(Box::new(read_surface(r, span))),
        b"CLIP" => read_clip(r, span).map_or(Container::Other, Container::Clip),
        _ => {
            iff::rest(r, Width::Long, &mut list);
            Container::Other
        }
    })
}

fn read_surface(r: &mut Reader, span: Span) -> Surface {
    let mut surface = Surface::default();
    let chunks = chunks::rest(r, Width::Long, &mut |id, r| match id {
        LEADING_FIELDS => {
            surface = Surface::named(r)?;
            r.string("source").map(drop)
        }
        b"SMAN" | b"SIDE" => surface.read_attribute(id, r),
        // The surface shader's attributes hold the reflection and refraction maps, as clips like an image node's.
        b"FORM" if r.rest().starts_with(b"NODS") || r.rest().starts_with(b"SSHA") => {
            let mut nodes = *r;
            nodes.split(size_of::<Id>());
            surface.read_nodes(nodes, Width::Long);
            list(id, r)
        }
        _ => list(id, r),
    });
    Surface { span, has_nodes: true, chunks, ..surface }
}

/// Nothing for a clip whose path was left blank.
fn read_clip(r: &mut Reader, span: Span) -> Option<Clip> {
    let mut index = 0;
    let mut path = None;
    iff::rest(r, Width::Long, &mut |id, r| {
        match id {
            LEADING_FIELDS => index = r.read("index")?,
            b"FORM" if r.rest().starts_with(b"STIL") => path = read_still(r)?,
            _ => list(id, r)?,
        }
        Ok(())
    });
    match path {
        Some(path) if path.value.is_empty() => None,
        Some(path) => Some(Clip::still(index, path)),
        None => Some(Clip::without_image(index, span)),
    }
}

fn read_still(r: &mut Reader) -> Parsed<Option<Spanned<String>>> {
    r.id("type")?;
    let mut path = None;
    iff::rest(r, Width::Long, &mut |_, r| {
        path = Some(r.string("path")?);
        Ok(())
    });
    Ok(path)
}

/// Lists a container's chunks, without reading their meaning. Only the tree of fields needs that.
fn list(id: &Id, r: &mut Reader) -> Parsed<()> {
    if id == b"FORM" && r.log.wants_fields() {
        r.id("type")?;
        iff::rest(r, Width::Long, &mut list);
    }
    Ok(())
}
