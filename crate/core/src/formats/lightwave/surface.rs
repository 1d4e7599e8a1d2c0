//! SURF: ten channels with a value each, and the blocks that texture them.

use hashbrown::{HashMap, HashSet};

use super::{
    block::Block,
    nodes::{self, NodeImage},
};
use crate::{
    asset::Fact,
    base::{
        Code, Span, Spanned, limits, order,
        words::{counted, decimal, grouped, hex},
    },
    prelude::*,
    read::{
        Log, Parsed, Reader,
        iff::{self, Width},
    },
};

/// What a texture layer changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    Colour,
    Diffuse,
    Luminosity,
    Specular,
    Glossiness,
    Reflection,
    Transparency,
    Refraction,
    Translucency,
    Bump,
}

impl Channel {
    pub const ALL: [Self; 10] = {
        use Channel::*;
        [
            Colour,
            Diffuse,
            Luminosity,
            Specular,
            Glossiness,
            Reflection,
            Transparency,
            Refraction,
            Translucency,
            Bump,
        ]
    };

    /// Each channel's ID, its name, and its value in a surface that gives none.
    const TABLE: [(&str, &str, f32); 10] = [
        ("COLR", "Colour", 200.0 / 255.0),
        ("DIFF", "Diffuse", 1.0),
        ("LUMI", "Luminosity", 0.0),
        ("SPEC", "Specular", 0.0),
        ("GLOS", "Glossiness", 0.4),
        ("REFL", "Reflection", 0.0),
        ("TRAN", "Transparency", 0.0),
        ("RIND", "Refractive index", 1.0),
        ("TRNL", "Translucency", 0.0),
        ("BUMP", "Bump", 1.0),
    ];

    pub fn of(id: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.id().as_bytes() == id)
    }

    pub fn id(self) -> &'static str {
        Self::TABLE[self as usize].0
    }

    pub fn label(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    /// How many numbers its value has.
    pub fn width(self) -> usize {
        if self == Self::Colour { 3 } else { 1 }
    }
}

#[derive(Clone)]
pub struct VertexColours {
    pub amount: f32,
    pub kind: [u8; 4],
    pub name: String,
}

#[derive(Clone, Default)]
pub struct Surface {
    pub name: String,
    pub span: Span,
    /// False for a name that polygons use but no SURF defines.
    pub is_defined: bool,
    source: Spanned<String>,
    /// By channel. A scalar is repeated three times.
    pub values: [Option<Spanned<[f32; 3]>>; 10],
    pub double_sided: Option<bool>,
    pub smoothing_angle: Option<f32>,
    pub vertex_colours: Option<VertexColours>,
    reflection_mode: Option<u16>,
    pub reflection_image: Option<Spanned<u32>>,
    pub animated: bool,
    pub has_nodes: bool,
    /// The images that its nodes use, until they have become `node_clips`.
    pub(super) node_images: Vec<NodeImage>,
    /// The indices of the clips that its nodes use, each once.
    pub node_clips: Vec<Spanned<u32>>,
    /// Its own blocks, in one stable sort by ordinal.
    pub blocks: Vec<Rc<Block>>,
    /// Its own blocks, and its source's for each channel on which it has none.
    pub stack: Vec<Rc<Block>>,
}

impl Surface {
    pub(super) fn plain(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Reads the name that every form's surface starts with.
    pub(super) fn named(r: &mut Reader) -> Parsed<Self> {
        Ok(Self { span: r.rest_span(), name: r.string("name")?.value, is_defined: true, ..Self::default() })
    }

    pub(super) fn read(r: &mut Reader) -> Parsed<Self> {
        let mut surface = Self::named(r)?;
        surface.source = r.string("source")?;
        iff::rest(r, Width::Short, &mut |id, r| surface.read_attribute(id, r));
        surface.blocks = order::sorted(surface.blocks, |a, b| a.ordinal.value.cmp(&b.ordinal.value));
        surface.check_ordinals(r.log);
        Ok(surface)
    }

    pub(super) fn read_attribute(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        const MODES: &[&str] = &["backdrop", "traced", "sphere map", "traced and map"];
        let span = r.rest_span();
        match (id, Channel::of(id)) {
            (b"COLR", _) => self.values[0] = Some(span.holding(r.enveloped("colour", &mut self.animated)?)),
            (_, Some(channel)) => {
                let [value] = r.enveloped("value", &mut self.animated)?;
                self.set(channel, span, value);
            }
            (b"BLOK", _) => self.add_block(r.log, Block::read(r))?,
            (b"SIDE", _) => self.double_sided = Some(r.read::<u16>("sides")? & 2 != 0),
            (b"SMAN", _) => self.smoothing_angle = Some(r.number("smoothing angle")?),
            (b"RFOP", _) => self.reflection_mode = Some(r.choice("mode", MODES)?),
            (b"RIMG", _) => self.reflection_image = Some(r.index("clip")?),
            (b"VCOL", _) => {
                let [amount] = r.enveloped("amount", &mut self.animated)?;
                self.vertex_colours = Some(VertexColours {
                    amount,
                    kind: r.id("map type")?,
                    name: r.string("map name")?.value,
                });
            }
            (b"NODS", _) => self.read_nodes(*r, Width::Short),
            (b"TROP", _) => drop(r.choice::<u16>("mode", MODES)?),
            (b"TIMG", _) => drop(r.index("clip")?),
            (b"SHRP" | b"CLRH" | b"CLRF" | b"ADTR" | b"RSAN" | b"RBLR" | b"TBLR" | b"GVAL", _) => {
                r.enveloped::<1>("value", &mut false)?;
            }
            (b"ALPH", _) => {
                r.read::<u16>("mode")?;
                // Real files leave the value out where the mode has no use for one.
                if !r.is_done() {
                    r.read::<f32>("value")?;
                }
            }
            (b"VERS", _) => drop(r.read::<u32>("version")?),
            (b"CMNT" | b"NORM", _) => drop(r.string("text")?),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn read_nodes(&mut self, r: Reader, width: Width) {
        self.has_nodes = true;
        self.node_images.extend(nodes::images(r, width));
    }

    pub(super) fn set(&mut self, channel: Channel, span: Span, value: f32) {
        self.values[channel as usize] = Some(span.holding([value; 3]));
    }

    pub(super) fn add_block(&mut self, log: &Log, block: Option<Block>) -> Parsed<()> {
        if let Some(block) = block {
            log.within(block.span, self.blocks.len() + 1, limits::LAYERS, "layers on one surface")?;
            self.blocks.push(Rc::new(block));
        }
        Ok(())
    }

    fn check_ordinals(&self, log: &Log) {
        let mut seen = HashSet::new();
        for block in &self.blocks {
            let Spanned { value: ordinal, span } = &block.ordinal;
            let place =
                || format!("{} of \"{}\"", block.channel.map_or("the shaders", Channel::id), self.name);
            if ordinal.last() == Some(&1) {
                let message = format!(
                    "Ordinal {} on {} ends in 1, which leaves no room for a layer before it.",
                    hex(ordinal),
                    place()
                );
                log.report(Code::BadOrdinal, *span, message);
            }
            if !seen.insert((block.channel.map(Channel::id), ordinal)) {
                let message =
                    format!("Ordinal {} is repeated on {}, so file order decides.", hex(ordinal), place());
                log.report(Code::RepeatedOrdinal, *span, message);
            }
        }
    }

    pub fn value(&self, channel: Channel) -> [f32; 3] {
        self.values[channel as usize].map_or([Channel::TABLE[channel as usize].2; 3], |given| given.value)
    }

    /// The positions in `stack` of a channel's layers, bottom first.
    pub fn layers(&self, channel: Channel) -> impl Iterator<Item = usize> {
        (0..self.stack.len()).filter(move |&position| self.stack[position].channel == Some(channel))
    }

    /// The clip that it reflects, if it is set to use one.
    pub fn reflection_map(&self) -> Option<Spanned<u32>> {
        self.reflection_image.filter(|_| self.reflection_mode.is_none_or(|mode| mode >= 2))
    }

    fn inherit_from(&mut self, source: &Self) {
        for (own, inherited) in self.values.iter_mut().zip(source.values) {
            *own = own.or(inherited);
        }
        self.double_sided = self.double_sided.or(source.double_sided);
        self.smoothing_angle = self.smoothing_angle.or(source.smoothing_angle);
        self.reflection_mode = self.reflection_mode.or(source.reflection_mode);
        self.reflection_image = self.reflection_image.or(source.reflection_image);
        self.vertex_colours = self.vertex_colours.take().or_else(|| source.vertex_colours.clone());
        let bit =
            |block: &Block| 1u16 << block.channel.map_or(Channel::ALL.len(), |channel| channel as usize);
        let textured = self.stack.iter().fold(0, |channels, block| channels | bit(block));
        self.stack.extend(source.blocks.iter().filter(|block| textured & bit(block) == 0).cloned());
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let angle = self.smoothing_angle.filter(|&angle| angle > 0.0);
        let mut facts = vec![
            Fact::new("Sides", if self.double_sided == Some(true) { "both" } else { "front" }),
            Fact::new(
                "Smoothing",
                angle.map_or("flat".to_owned(), |angle| {
                    format!("to {}°", decimal(libm::roundf(angle.to_degrees() * 10.0) / 10.0))
                }),
            ),
        ];
        if !self.source.value.is_empty() && self.source.value != self.name {
            facts.push(Fact::new("Inherits from", &*self.source.value).at(self.source.span));
        }
        facts
    }
}

/// Fills in each surface from the chain of its sources.
pub(super) fn inherit(surfaces: &mut [Surface], by_name: &HashMap<String, usize>, log: &Log) {
    let mut budget = Budget::default();
    for position in 0..surfaces.len() {
        let mut surface = Surface { stack: surfaces[position].blocks.clone(), ..surfaces[position].clone() };
        let (mut visited, span) = (vec![position], surface.source.span);
        let mut current = &surfaces[position];
        // A surface that names itself is common, and means nothing.
        while !current.source.value.is_empty() && current.source.value != current.name {
            let Some(&source) = by_name.get(&current.source.value) else {
                let message = format!(
                    "\"{}\" inherits from \"{}\", which the object does not define.",
                    current.name, current.source.value
                );
                log.report(Code::DanglingIndex, current.source.span, message);
                break;
            };
            if visited.contains(&source) || visited.len() > limits::NESTING {
                let message = format!(
                    "The sources of \"{}\" loop, or run deeper than {}.",
                    surface.name,
                    limits::NESTING
                );
                log.report(Code::Cycle, span, message);
                break;
            }
            visited.push(source);
            current = &surfaces[source];
            surface.inherit_from(current);
        }
        budget.admit(&mut surface, log);
        surfaces[position] = surface;
    }
}

/// What the surfaces so far will cost to draw. Inheritance lets a small file ask for a great deal.
#[derive(Default)]
struct Budget {
    layers: usize,
    terms: usize,
}

impl Budget {
    /// Leaves out the layers of a surface that the limits have no room for.
    fn admit(&mut self, surface: &mut Surface, log: &Log) {
        surface.keep_layers(
            limits::LAYERS,
            log,
            limits::LAYERS,
            "layers on one surface, with those inherited",
        );
        self.layers += surface.stack.len();
        self.terms += surface.stack.iter().map(|block| block.term_count()).sum::<usize>();
        if self.layers > limits::OBJECT_LAYERS {
            surface.keep_layers(0, log, limits::OBJECT_LAYERS, "texture layers in the object");
        }
        if self.terms > limits::OBJECT_TERMS {
            surface.keep_layers(
                0,
                log,
                limits::OBJECT_TERMS,
                "gradient keys and octaves of noise in the object",
            );
        }
    }
}

impl Surface {
    fn keep_layers(&mut self, kept: usize, log: &Log, limit: usize, what: &str) {
        if self.stack.len() <= kept {
            return;
        }
        let lost = counted(self.stack.len() - kept, "layer");
        let message = format!(
            "There are more than {} {what}, which is the limit. \"{}\" is shown without {lost}.",
            grouped(limit),
            self.name
        );
        log.report(Code::Limit, self.span, message);
        self.stack.truncate(kept);
    }
}
