//! LWO3's containers. Each is a FORM whose leading fields sit in a chunk named by four spaces.
//! Materials are node graphs, which are listed but not evaluated.

use super::{Object, clip::Clip, surface::Surface};
use crate::{
    base::Spanned,
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Width},
    },
};

const LEADING_FIELDS: &[u8; 4] = b"    ";

pub fn read_form(object: &mut Object, r: &mut Reader) -> Parsed<()> {
    let span = r.rest_span();
    match &r.id("type")? {
        b"SURF" => {
            let mut surface = Surface::default();
            iff::rest(r, Width::Long, &mut |id, r| match id {
                LEADING_FIELDS => {
                    surface = Surface::named(r)?;
                    r.string("source").map(drop)
                }
                b"SMAN" | b"SIDE" => surface.read_attribute(id, r),
                b"FORM" if r.rest().starts_with(b"NODS") => {
                    let mut nodes = *r;
                    nodes.split(4);
                    surface.read_nodes(nodes, Width::Long);
                    list(id, r)
                }
                _ => list(id, r),
            });
            (surface.span, surface.has_nodes) = (span, true);
            object.add_surface(r.log, surface)?;
        }
        b"CLIP" => {
            let mut index = 0;
            let mut path: Option<Spanned<String>> = None;
            iff::rest(r, Width::Long, &mut |id, r| match id {
                LEADING_FIELDS => r.read("index").map(|value| index = value),
                b"FORM" if r.rest().starts_with(b"STIL") => {
                    r.id("type")?;
                    iff::rest(r, Width::Long, &mut |_, r| r.string("path").map(|value| path = Some(value)));
                    Ok(())
                }
                _ => list(id, r),
            });
            match path {
                Some(path) if path.value.is_empty() => {}
                Some(path) => object.clips.push(Clip::still(index, path)),
                None => object.clips.push(Clip::without_image(index, span)),
            }
        }
        _ => iff::rest(r, Width::Long, &mut list),
    }
    Ok(())
}

/// Lists a container's chunks, without reading their meaning. Only the tree of fields needs that.
fn list(id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
    if id == b"FORM" && r.log.wants_fields() {
        r.id("type")?;
        iff::rest(r, Width::Long, &mut list);
    }
    Ok(())
}
