//! An object, and the reading of its outermost chunks.

use hashbrown::HashMap;

use super::{
    clip::Clip, envelope::Envelopes, form::Form, framing::Framing, geometry::Geometry, lwo3, lwob,
    modo::Items, surface::Surface,
};
use crate::{
    base::limits,
    prelude::*,
    read::{Log, Parsed, Reader, iff::Id},
};

#[derive(Default)]
pub struct Object {
    pub form: Form,
    pub geometry: Geometry,
    pub clips: Vec<Clip>,
    /// Those that the file defines, then a plain one for each name that only polygons give.
    pub surfaces: Vec<Surface>,
    /// What an LXOB has in place of surfaces, until it is resolved.
    pub(super) items: Items,
    pub(super) envelopes: Envelopes,
    pub(super) tags: Vec<String>,
    /// Positions in `clips`, by clip index. Of duplicates, the last.
    pub(super) clip_positions: HashMap<u32, usize>,
}

impl Object {
    /// The position of the clip with this index.
    pub fn clip(&self, index: u32) -> Option<usize> {
        self.clip_positions.get(&index).copied()
    }

    pub(super) fn read_chunk(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        let is_old = self.form.is_before_lightwave_6();
        match id {
            b"TAGS" | b"SRFS" => self.read_tags(r)?,
            b"POLS" | b"PCHS" | b"CRVS" if is_old => lwob::read_polygons(&mut self.geometry, id, r)?,
            b"LAYR" if is_old => lwob::read_layer(&mut self.geometry, r)?,
            b"SURF" if is_old => {
                let surface = lwob::read_surface(r, &mut self.clips)?;
                self.add_surface(r.log, surface)?;
            }
            b"FORM" => match lwo3::read_container(r)? {
                lwo3::Container::Surface(surface) => self.add_surface(r.log, *surface)?,
                lwo3::Container::Clip(clip) => self.clips.push(clip),
                lwo3::Container::Other => {}
            },
            b"SURF" if self.form != Form::Lwo3 => self.add_surface(r.log, Surface::read(r)?)?,
            b"CLIP" if self.form != Form::Lwo3 => self.clips.push(Clip::read(r, Framing::SubChunks)?),
            b"ENVL" if self.form == Form::Lwo2 => self.envelopes.read(r)?,
            b"CHNM" if self.form == Form::Lxob => self.items.read_channel_names(r)?,
            b"ITEM" if self.form == Form::Lxob => self.items.read_item(r)?,
            b"DESC" | b"TEXT" | b"AUTH" => {
                r.text("text", r.rest().len())?;
            }
            _ => self.geometry.read_chunk(id, r, self.form)?,
        }
        Ok(())
    }

    fn read_tags(&mut self, r: &mut Reader) -> Parsed<()> {
        while !r.is_done() {
            r.log.count_block(r.rest_span())?;
            self.tags.push(r.string("tag")?.value);
        }
        Ok(())
    }

    fn add_surface(&mut self, log: &Log, surface: Surface) -> Parsed<()> {
        log.within(surface.span, self.surfaces.len() + 1, limits::SURFACES, "surfaces in the object")?;
        self.surfaces.push(surface);
        Ok(())
    }
}
