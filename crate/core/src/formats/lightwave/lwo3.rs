//! LWO3's containers: surfaces, whose materials are node graphs, and clips.

use super::{
    chunks,
    clip::Clip,
    framing::{self, Framing, LEADING_FIELDS},
    nodes::Graph,
    surface::Surface,
};
use crate::{
    base::Span,
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{Id, Width},
    },
};

/// What a FORM within an object holds.
pub enum Container {
    Surface(Box<Surface>),
    Clip(Clip),
    Other,
}

pub fn read_container(r: &mut Reader) -> Parsed<Container> {
    let span = r.rest_span();
    if r.rest().starts_with(b"SURF") {
        r.id("type")?;
        return Ok(Container::Surface(Box::new(read_surface(r, span))));
    }
    if r.rest().starts_with(b"CLIP") {
        framing::open_form(r)?;
        let clip = Clip::read(r, Framing::Forms)?;
        return Ok(if clip.is_blank() { Container::Other } else { Container::Clip(clip) });
    }
    framing::list_form(r)?;
    Ok(Container::Other)
}

fn read_surface(r: &mut Reader, span: Span) -> Surface {
    let mut surface = Surface::default();
    let mut graph = Graph::default();
    let chunks = chunks::rest(r, Width::Long, &mut |id, r| match id {
        LEADING_FIELDS => {
            surface = Surface::named(r)?;
            r.string("source").map(drop)
        }
        b"SMAN" | b"SIDE" | b"NORM" => surface.read_attribute(id, r),
        b"FORM" if r.rest().starts_with(b"NODS") || r.rest().starts_with(b"SSHA") => {
            let id: Id = r.id("type")?;
            surface.read_nodes(*r, Width::Long);
            if &id == b"NODS" {
                graph.read_nodes(r);
            } else {
                graph.read_shader(r);
            }
            Ok(())
        }
        b"FORM" => framing::list_form(r),
        _ => Ok(()),
    });
    Surface { span, graph: Some(graph), chunks, ..surface }
}
