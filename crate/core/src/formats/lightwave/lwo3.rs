//! LWO3's containers. Each is a FORM whose leading fields sit in a chunk named by four spaces.
//! Materials are node graphs, which are listed but not evaluated.

use super::{
    chunks,
    clip::Clip,
    framing::{self, Framing},
    surface::Surface,
};
use crate::{
    base::Span,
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
    if r.rest().starts_with(b"CLIP") {
        framing::open_form(r)?;
        let clip = Clip::read(r, Framing::Forms)?;
        return Ok(if clip.is_blank() { Container::Other } else { Container::Clip(clip) });
    }
    Ok(match &r.id("type")? {
        b"SURF" => Container::Surface(Box::new(read_surface(r, span))),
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

/// Lists a container's chunks, without reading their meaning. Only the tree of fields needs that.
fn list(id: &Id, r: &mut Reader) -> Parsed<()> {
    if id == b"FORM" && r.log.wants_fields() {
        r.id("type")?;
        iff::rest(r, Width::Long, &mut list);
    }
    Ok(())
}
