//! SURF: ten channels with a value each, and the blocks that texture them.

use super::{
    block::Block,
    block_reader::read_block,
    channels,
    chunks::{self, Chunk},
    envelope::Drivers,
    nodes::{self, Graph, NodeImage, Remainder},
};
use crate::{
    asset::Fact,
    base::{
        Code, Span, Spanned, limits, sort,
        words::{decimal, hex},
    },
    model::{Channel, Channels, Edges, Setting},
    prelude::*,
    read::{
        Log, Parsed, Reader,
        iff::{Id, Width},
    },
};

/// What RFOP and TROP may say.
pub(super) const ENVIRONMENTS: &[&str] = &["backdrop", "traced", "sphere map", "traced and map"];
/// The one of those that only traces rays.
const TRACED: u16 = 1;
/// The first of those that uses an image.
pub(super) const SPHERE_MAP: u16 = 2;
/// The bit of SIDE that shows backs.
const BACK: u16 = 2;
/// How a node graph ends in which nothing is connected. LightWave 9 gives every surface one.
const NO_CONNECTIONS: &[u8] = b"NCON\0\0";

/// VCOL.
#[derive(Clone)]
pub struct VertexColours {
    pub amount: f32,
    pub kind: Id,
    pub name: String,
}

/// The settings that no layer changes.
#[derive(Clone, Copy, Default)]
pub struct Finish {
    pub additive: Option<f32>,
    pub colour_highlights: Option<f32>,
    pub colour_filter: Option<f32>,
    pub sharpness: Option<f32>,
    pub reflection_seam: Option<f32>,
    /// Only LWOB has these.
    pub edges: Option<Edges>,
}

impl Finish {
    /// With another's settings where it has none.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            additive: self.additive.or(other.additive),
            colour_highlights: self.colour_highlights.or(other.colour_highlights),
            colour_filter: self.colour_filter.or(other.colour_filter),
            sharpness: self.sharpness.or(other.sharpness),
            reflection_seam: self.reflection_seam.or(other.reflection_seam),
            edges: self.edges.or(other.edges),
        }
    }
}

#[derive(Default)]
pub struct Surface {
    pub name: String,
    pub span: Span,
    /// False for a name that polygons use but no SURF defines.
    pub is_defined: bool,
    pub(super) source: Spanned<String>,
    /// A single number is given three times.
    pub values: Channels<Option<Spanned<[f32; 3]>>>,
    pub finish: Finish,
    pub double_sided: Option<bool>,
    pub smoothing_angle: Option<f32>,
    pub vertex_colours: Option<VertexColours>,
    /// The name of the vertex map that holds its normals.
    pub normal_map: Option<String>,
    pub(super) reflection_mode: Option<u16>,
    pub reflection_image: Option<Spanned<u32>>,
    pub(super) drivers: Drivers,
    /// Whether an envelope drives any of its nodes' values.
    pub animated: bool,
    pub has_nodes: bool,
    /// Its nodes, until they have been evaluated.
    pub(super) graph: Option<Graph>,
    /// Present if its values and blocks come from nodes.
    pub(super) remainder: Option<Remainder>,
    /// The images that its nodes use, until they have become `node_clips`.
    pub(super) node_images: Vec<NodeImage>,
    /// The indices of the clips that its nodes use, each once.
    pub node_clips: Vec<Spanned<u32>>,
    /// Its own blocks, in one stable sort by ordinal.
    pub blocks: Vec<Rc<Block>>,
    /// Its own blocks and its sources', in the order in which links number them.
    pub stack: Vec<Rc<Block>>,
    /// For each of those, how many lie beneath it.
    pub heights: Vec<usize>,
    /// All that it holds, but for what is in its blocks.
    pub(super) chunks: Vec<Chunk>,
}

/// Reading.
impl Surface {
    pub(super) fn plain(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Reads the name that every form's surface starts with.
    pub(super) fn named(r: &mut Reader) -> Parsed<Self> {
        let span = r.rest_span();
        let name = r.string("name")?.value;
        Ok(Self { span, name, is_defined: true, ..Self::default() })
    }

    pub(super) fn read(r: &mut Reader) -> Parsed<Self> {
        let mut surface = Self::named(r)?;
        surface.source = r.string("source")?;
        surface.chunks = chunks::rest(r, Width::Short, &mut |id, r| surface.read_attribute(id, r));
        sort_by_ordinal(&mut surface.blocks);
        surface.check_ordinals(r.log);
        Ok(surface)
    }

    pub(super) fn read_attribute(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        if let Some(channel) = channels::with_id(id) {
            return self.read_value(channel, r);
        }
        match id {
            b"BLOK" => self.add_block(r.log, read_block(r)?)?,
            b"SIDE" => self.double_sided = Some(r.read::<u16>("sides")? & BACK != 0),
            b"SMAN" => self.smoothing_angle = Some(r.number("smoothing angle")?),
            b"RFOP" => self.reflection_mode = Some(r.choice("mode", ENVIRONMENTS)?),
            b"RIMG" => self.reflection_image = Some(r.index("clip")?),
            b"NORM" => self.normal_map = Some(r.string("normal map")?.value),
            b"VCOL" => self.read_vertex_colours(r)?,
            b"ADTR" => self.finish.additive = Some(self.read_number(r, Setting::Additive)?),
            b"CLRH" => self.finish.colour_highlights = Some(self.read_number(r, Setting::ColourHighlights)?),
            b"CLRF" => self.finish.colour_filter = Some(self.read_number(r, Setting::ColourFilter)?),
            b"SHRP" => self.finish.sharpness = Some(self.read_number(r, Setting::Sharpness)?),
            b"RSAN" => self.finish.reflection_seam = Some(self.read_number(r, Setting::ReflectionSeam)?),
            b"NODS" => {
                self.read_nodes(*r, Width::Short);
                self.has_nodes = !r.rest().ends_with(NO_CONNECTIONS);
            }
            _ => list_attribute(id, r)?,
        }
        Ok(())
    }

    fn read_value(&mut self, channel: Channel, r: &mut Reader) -> Parsed<()> {
        let span = r.rest_span();
        if channel == Channel::Colour {
            let colour = self.drivers.read(r, "colour", Setting::Channel(channel))?;
            self.values[channel] = Some(span.holding(colour));
        } else {
            let value = self.read_number(r, Setting::Channel(channel))?;
            self.set(channel, span, value);
        }
        Ok(())
    }

    fn read_number(&mut self, r: &mut Reader, setting: Setting) -> Parsed<f32> {
        let [number] = self.drivers.read(r, "value", setting)?;
        Ok(number)
    }

    fn read_vertex_colours(&mut self, r: &mut Reader) -> Parsed<()> {
        let [amount] = self.drivers.read(r, "amount", Setting::VertexColours)?;
        let kind = r.id("map type")?;
        let name = r.string("map name")?.value;
        self.vertex_colours = Some(VertexColours { amount, kind, name });
        Ok(())
    }

    pub(super) fn read_nodes(&mut self, r: Reader, width: Width) {
        self.has_nodes = true;
        self.node_images.extend(nodes::images(r, width));
    }

    pub(super) fn set(&mut self, channel: Channel, span: Span, value: f32) {
        self.values[channel] = Some(span.holding([value; 3]));
    }

    pub(super) fn add_block(&mut self, log: &Log, block: Block) -> Parsed<()> {
        log.within(block.span, self.blocks.len() + 1, limits::LAYERS, "layers on one surface")?;
        self.blocks.push(Rc::new(block));
        Ok(())
    }

    /// The blocks must be in order of ordinal.
    fn check_ordinals(&self, log: &Log) {
        for (position, block) in self.blocks.iter().enumerate() {
            let Spanned { value: ordinal, span } = &block.ordinal;
            let place = || format!("{} of \"{}\"", block.channel_id().unwrap_or("the shaders"), self.name);
            if ordinal.last() == Some(&1) {
                let digits = hex(ordinal);
                let message = format!(
                    "Ordinal {digits} on {} ends in 1, which leaves no room for a layer before it.",
                    place()
                );
                log.report(Code::BadOrdinal, *span, message);
            }
            let earlier = self.blocks[..position].iter().rev();
            let mut of_same_ordinal = earlier.take_while(|other| other.ordinal.value == *ordinal);
            if of_same_ordinal.any(|other| other.channel == block.channel) {
                let message =
                    format!("Ordinal {} is repeated on {}, so file order decides.", hex(ordinal), place());
                log.report(Code::RepeatedOrdinal, *span, message);
            }
        }
    }
}

/// Blocks with the same ordinal keep their order.
pub(super) fn sort_by_ordinal(blocks: &mut [Rc<Block>]) {
    sort::by(blocks, |a, b| a.ordinal.value.cmp(&b.ordinal.value));
}

/// Reads a setting that is listed among the file's fields, but not drawn with.
fn list_attribute(id: &Id, r: &mut Reader) -> Parsed<()> {
    match id {
        b"TROP" => {
            r.choice::<u16>("mode", ENVIRONMENTS)?;
        }
        b"TIMG" => {
            r.index("clip")?;
        }
        b"RBLR" | b"TBLR" | b"GVAL" => {
            r.enveloped::<1>("value", &mut false)?;
        }
        b"ALPH" => {
            r.read::<u16>("mode")?;
            // Real files leave the value out where the mode has no use for one.
            if !r.is_done() {
                r.read::<f32>("value")?;
            }
        }
        b"VERS" => {
            r.read::<u32>("version")?;
        }
        b"CMNT" => {
            r.string("text")?;
        }
        _ => {}
    }
    Ok(())
}

/// Questions.
impl Surface {
    /// A channel's value before any layer. A single number is given three times.
    pub fn value(&self, channel: Channel) -> [f32; 3] {
        self.values[channel].map_or([channel.usual_value(); 3], |given| given.value)
    }

    /// The surface that it inherits from. One that names itself is common, and means nothing.
    pub(super) fn source_name(&self) -> Option<&str> {
        let name = &self.source.value;
        (!name.is_empty() && *name != self.name).then_some(name)
    }

    /// The clips that its own blocks use.
    pub(super) fn block_clips(&self) -> impl Iterator<Item = Spanned<u32>> {
        self.blocks.iter().filter_map(|block| block.clip())
    }

    /// Whether a channel has a layer that is switched on.
    pub fn is_textured(&self, channel: Channel) -> bool {
        self.stack.iter().any(|block| block.enabled && block.channel == Some(channel))
    }

    /// Whether a channel may be other than 0 anywhere.
    pub fn has(&self, channel: Channel) -> bool {
        self.is_textured(channel) || self.value(channel)[0] != 0.0
    }

    /// Whether it is wholly transparent all over.
    pub fn is_clear(&self) -> bool {
        let has_opaque_edges = self.finish.edges.is_some_and(|edges| edges.transparency < 1.0);
        let is_even = !self.is_textured(Channel::Transparency) && !has_opaque_edges;
        is_even && self.value(Channel::Transparency)[0] >= 1.0
    }

    /// Whether it has a picture that its transparency would hide. Game engines took that to mean additive.
    pub fn is_clear_card(&self) -> bool {
        let fades_in = self.drivers.has(Setting::Channel(Channel::Transparency));
        self.is_clear() && self.is_textured(Channel::Colour) && !fades_in
    }

    pub fn traces_reflections(&self) -> bool {
        self.reflection_mode == Some(TRACED)
    }

    /// The clip that it reflects, if it is set to use one.
    pub fn reflection_map(&self) -> Option<Spanned<u32>> {
        let uses_image = self.reflection_mode.is_some_and(|mode| mode >= SPHERE_MAP);
        self.reflection_image.filter(|_| uses_image)
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let sides = if self.double_sided == Some(true) { "both" } else { "front" };
        let smoothing = match self.smoothing_angle {
            Some(angle) if angle > 0.0 => {
                format!("to {}°", decimal(libm::roundf(angle.to_degrees() * 10.0) / 10.0))
            }
            _ => "flat".to_owned(),
        };
        let mut facts = vec![Fact::new("Sides", sides), Fact::new("Smoothing", smoothing)];
        if let Some(name) = self.source_name() {
            facts.push(Fact::new("Inherits from", name).at(self.source.span));
        }
        facts
    }
}
