//! LightWave objects: LWO2 in full, LWOB mapped onto the same model, and the geometry of LWO3 and LXOB.

pub mod block;
mod chunks;
pub mod clip;
pub mod geometry;
pub mod links;
mod lwo3;
mod lwob;
mod nodes;
pub mod surface;

use hashbrown::{HashMap, HashSet};

use self::{clip::Clip, geometry::Geometry, nodes::NodeImage, surface::Surface};
use crate::{
    asset::{Fact, Kind, Outline, Part},
    base::{
        Code, Span, limits,
        words::{grouped, latin1},
    },
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Log, Parsed, Reader, iff},
};

pub static LWO: Format = Format {
    name: "LWO",
    kind: Kind::Object,
    extensions: &["lwo", "lxo"],
    recognise: |head, _| head.starts_with(b"FORM") && head.get(8..12).and_then(Form::of).is_some(),
    read: Some(read),
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    Lwob,
    Lwlo,
    #[default]
    Lwo2,
    Lwo3,
    Lxob,
}

impl Form {
    fn of(id: &[u8]) -> Option<Self> {
        [Self::Lwob, Self::Lwlo, Self::Lwo2, Self::Lwo3, Self::Lxob]
            .into_iter()
            .find(|form| form.name().as_bytes() == id)
    }

    pub fn name(self) -> &'static str {
        ["LWOB", "LWLO", "LWO2", "LWO3", "LXOB"][self as usize]
    }

    fn is_before_lightwave_6(self) -> bool {
        matches!(self, Self::Lwob | Self::Lwlo)
    }

    pub fn has_node_materials(self) -> bool {
        matches!(self, Self::Lwo3 | Self::Lxob)
    }
}

#[derive(Default)]
pub struct Object {
    pub form: Form,
    pub geometry: Geometry,
    pub clips: Vec<Clip>,
    /// Those that the file defines, then a plain one for each name that only polygons give.
    pub surfaces: Vec<Surface>,
    tags: Vec<String>,
    /// Positions in `clips`, by clip index. Of duplicates, the last.
    clip_index: HashMap<u32, usize>,
}

fn read(r: Reader) -> Parsed<Content> {
    let file = iff::Form::open(r, "a LightWave object")?;
    let id = file.id;
    let Some(form) = Form::of(id.span.of(r.file)) else {
        let message = format!(
            "This is an IFF file of type \"{}\", not a LightWave object.",
            latin1(id.span.of(r.file))
        );
        return Err(r.log.report(Code::Unrecognised, id.span, message));
    };
    let mut object = Object { form, ..Object::default() };
    file.each("object", &mut |id, chunk| object.read_chunk(id, chunk));
    if form.has_node_materials() {
        let message = format!(
            "{} materials are node graphs, which are not evaluated. The geometry is shown in plain grey.",
            form.name()
        );
        r.log.report(Code::NotEvaluated, id.span, message);
    }
    object.resolve(r.log);
    Ok(Content::Object(Box::new(object)))
}

impl Object {
    fn read_chunk(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        let old = self.form.is_before_lightwave_6();
        match id {
            b"TAGS" | b"SRFS" => {
                while !r.is_done() {
                    r.log.count_block(r.rest_span())?;
                    self.tags.push(r.string("tag")?.value);
                }
            }
            b"POLS" | b"PCHS" | b"CRVS" if old => lwob::read_polygons(&mut self.geometry, id, r)?,
            b"LAYR" if old => lwob::read_layer(&mut self.geometry, r)?,
            b"SURF" if old => {
                let surface = lwob::read_surface(r, &mut self.clips)?;
                self.add_surface(r.log, surface)?;
            }
            b"FORM" => lwo3::read_form(self, r)?,
            b"SURF" if self.form != Form::Lwo3 => self.add_surface(r.log, Surface::read(r)?)?,
            b"CLIP" if self.form != Form::Lwo3 => self.clips.push(Clip::read(r)?),
            b"ENVL" if self.form == Form::Lwo2 => clip::read_envelope(r)?,
            b"DESC" | b"TEXT" | b"AUTH" => drop(r.text("text", r.rest().len())?),
            _ => self.geometry.read_chunk(id, r, self.form)?,
        }
        Ok(())
    }

    fn add_surface(&mut self, log: &Log, surface: Surface) -> Parsed<()> {
        log.within(surface.span, self.surfaces.len() + 1, limits::SURFACES, "surfaces in the object")?;
        self.surfaces.push(surface);
        Ok(())
    }

    /// Joins up what refers to what, once every chunk is known.
    fn resolve(&mut self, log: &Log) {
        self.gather_node_clips();
        if let Some(excess) = self.clips.get(limits::SURFACES) {
            let _ = log.within(excess.span, self.clips.len(), limits::SURFACES, "clips in the object");
            self.clips.truncate(limits::SURFACES);
        }
        self.clip_index =
            self.clips.iter().enumerate().map(|(position, clip)| (clip.index, position)).collect();
        clip::follow_references(&mut self.clips, &self.clip_index, log);
        let mut by_name: HashMap<String, usize> = HashMap::new();
        for (position, surface) in self.surfaces.iter().enumerate() {
            by_name.entry(surface.name.clone()).or_insert(position);
        }
        surface::inherit(&mut self.surfaces, &by_name, log);
        for surface in &self.surfaces {
            let of_blocks = surface.blocks.iter().filter_map(|block| block.clip());
            for index in of_blocks.chain(surface.node_clips.iter().copied()) {
                if index.value != 0 && self.clip(index.value).is_none() {
                    let message = format!(
                        "A layer of \"{}\" uses clip {}, which the object does not define.",
                        surface.name, index.value
                    );
                    log.report(Code::DanglingIndex, index.span, message);
                }
            }
        }
        self.assign_surfaces(by_name, log);
        self.geometry.resolve_parents(log);
        self.geometry.index_maps();
    }

    /// Gives each surface the clips that its nodes use. A node's own clip joins the object's, unless one of those
    /// has its path.
    fn gather_node_clips(&mut self) {
        let path_of = |clip: &Clip| Some((clip.path.as_ref()?.value.clone(), clip.index));
        let mut by_path: HashMap<String, u32> = self.clips.iter().filter_map(path_of).collect();
        let mut spare_index = self.highest_clip_index();
        for surface in &mut self.surfaces {
            let mut seen = HashSet::new();
            for image in core::mem::take(&mut surface.node_images) {
                let index = match image {
                    NodeImage::Clip(index) => index,
                    NodeImage::Path(path) => {
                        let index = by_path.entry_ref(&path.value).or_insert_with(|| {
                            spare_index = spare_index.saturating_add(1);
                            self.clips.push(Clip::still(spare_index, path.clone()));
                            spare_index
                        });
                        path.span.holding(*index)
                    }
                };
                if seen.insert(index.value) {
                    surface.node_clips.push(index);
                }
            }
        }
    }

    /// Of those that are defined or used, so that no dangling index comes to mean a node's own clip.
    fn highest_clip_index(&self) -> u32 {
        let mut highest = self.clips.iter().map(|clip| clip.index).max().unwrap_or(0);
        for surface in &self.surfaces {
            let of_blocks = surface.blocks.iter().filter_map(|block| block.clip());
            let of_nodes = surface.node_images.iter().filter_map(NodeImage::clip);
            let used = of_blocks.chain(of_nodes).chain(surface.reflection_image);
            highest = used.map(|index| index.value).fold(highest, u32::max);
        }
        highest
    }

    /// Turns each polygon's tag into a position in `surfaces`.
    fn assign_surfaces(&mut self, mut by_name: HashMap<String, usize>, log: &Log) {
        let mut by_tag = vec![None; self.tags.len().min(usize::from(u16::MAX)) + 1];
        let untagged = by_tag.len() - 1;
        for polygon in &mut self.geometry.polygons {
            let tag = usize::from(polygon.surface).min(untagged);
            polygon.surface = *by_tag[tag].get_or_insert_with(|| {
                let name = if tag == untagged { "(no surface)" } else { &self.tags[tag] };
                *by_name.entry_ref(name).or_insert_with(|| add_plain_surface(&mut self.surfaces, name, log))
                    as u16
            });
        }
    }

    /// The position of the clip with this index.
    pub fn clip(&self, index: u32) -> Option<usize> {
        self.clip_index.get(&index).copied()
    }
}

/// The position of a new surface for a name that only polygons give. Past the limit, all share one more.
fn add_plain_surface(surfaces: &mut Vec<Surface>, name: &str, log: &Log) -> usize {
    const OVER_THE_LIMIT: &str = "(over the limit)";
    if surfaces.len() < limits::SURFACES {
        surfaces.push(Surface::plain(name));
    } else {
        let message = format!(
            "There are more than {} surfaces in the object, which is the limit. The polygons of \"{name}\" are shown as \"{OVER_THE_LIMIT}\".",
            grouped(limits::SURFACES)
        );
        log.report(Code::Limit, Span::default(), message);
        surfaces.resize_with(limits::SURFACES + 1, || Surface::plain(OVER_THE_LIMIT));
    }
    surfaces.len() - 1
}

impl Outlined for Object {
    fn outline(&self, outline: &mut Outline) {
        self.list_parts(outline);
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Clip => self.clips[part.index].facts(),
            Kind::Surface | Kind::Layer => self.surfaces[part.index].facts(),
            _ => {
                let mut facts = self.geometry.facts();
                facts.push(Fact::new("Surfaces", grouped(self.surfaces.len())));
                facts
            }
        }
    }
}
