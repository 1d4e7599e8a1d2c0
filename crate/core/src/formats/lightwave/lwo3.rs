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
                _ => list(id, r),
            });
            (surface.span, surface.has_nodes) = (span, true);
            object.add_surface(r.log, surface)?;
        }
        b"CLIP" => {
            let (mut index, mut path) = (0, None);
            iff::rest(r, Width::Long, &mut |id, r| match id {
                LEADING_FIELDS => r.read("index").map(|value| index = value),
                b"FORM" if r.rest().starts_with(b"STIL") => {
                    r.id("type")?;
                    iff::rest(r, Width::Long, &mut |_, r| r.string("path").map(|value| path = Some(value)));
                    Ok(())
                }
                _ => list(id, r),
            });
            object.clips.extend(
                path.filter(|path: &Spanned<String>| !path.value.is_empty())
                    .map(|path| Clip::still(index, path)),
            );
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
