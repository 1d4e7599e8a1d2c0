//! An LWOB texture or shader: a chunk that names it, and the settings that follow.

use crate::{
    base::Spanned,
    formats::lightwave::{
        block::{Block, Function, ImageMap, Procedural, Projection, Source},
        chunks::{Chunk, Outcome},
        clip::Clip,
        primitives::names_something,
        procedural::Settings,
        surface::Surface,
    },
    model::{Axis, Blend, Channel, Wrap},
    prelude::*,
    read::{Log, Parsed, Reader, iff::Id},
};

/// The bits of TFLG.
mod flag {
    pub const X_AXIS: u16 = 1;
    pub const Y_AXIS: u16 = 2;
    pub const WORLD: u16 = 8;
    pub const NEGATIVE: u16 = 16;
    pub const PIXEL_BLENDING: u16 = 32;
    pub const ANTIALIASING: u16 = 64;
}

pub fn is_start(id: &Id) -> bool {
    textured_channel(id).is_some() || id == b"SHDR"
}

pub fn is_setting(id: &Id) -> bool {
    id.starts_with(b"T") && id != b"TRAN" || id == b"SDAT"
}

fn textured_channel(id: &Id) -> Option<Channel> {
    match id {
        b"CTEX" => Some(Channel::Colour),
        b"DTEX" => Some(Channel::Diffuse),
        b"STEX" => Some(Channel::Specular),
        b"RTEX" => Some(Channel::Reflection),
        b"TTEX" => Some(Channel::Transparency),
        b"LTEX" => Some(Channel::Luminosity),
        b"BTEX" => Some(Channel::Bump),
        _ => None,
    }
}

pub struct Texture {
    block: Block,
    /// The chunk that started it.
    start: Chunk,
    /// TALP: the clip whose brightness says where it shows.
    mask: Option<Spanned<u32>>,
    /// TAAS, which counts only if a flag says so.
    antialiasing: f32,
}

impl Texture {
    pub fn start(id: &Id, r: &mut Reader) -> Self {
        let mut name = String::new();
        let start = Chunk::read(id, r, &mut |r| {
            name = r.string(if id == b"SHDR" { "name" } else { "texture type" })?.value;
            Ok(())
        });
        let channel = textured_channel(id);
        let block = Block { channel, blend: Blend::Normal, ..Block::new(start.span, source(name, channel)) };
        Self { block, start, mask: None, antialiasing: 1.0 }
    }

    pub fn read_chunk(&mut self, id: &Id, r: &mut Reader, clips: &mut Vec<Clip>) {
        let chunk = Chunk::read(id, r, &mut |r| self.read_setting(id, r, clips));
        self.block.span.end = chunk.span.end;
        self.block.remarks.chunks.push(chunk);
    }

    /// An alpha image becomes an Alpha layer above it.
    pub fn add_to(mut self, surface: &mut Surface, log: &Log) {
        if let Source::Image(image) = &mut self.block.source {
            image.sampler.antialiasing *= self.antialiasing;
        }
        let mask = self.mask_block();
        let whole = Chunk { span: self.block.span, ..self.start };
        for block in [Some(self.block), mask].into_iter().flatten() {
            if surface.add_block(log, block).is_err() {
                return surface.chunks.push(Chunk { outcome: Outcome::Refused, ..whole });
            }
        }
    }

    fn mask_block(&self) -> Option<Block> {
        let clip = self.mask?;
        let image = ImageMap { clip: Some(clip), amplitude: 1.0, ..self.block.image()?.clone() };
        Some(Block {
            channel: self.block.channel,
            blend: Blend::Alpha,
            axis: self.block.axis,
            mapping: self.block.mapping.clone(),
            ..Block::new(clip.span, Source::Image(image))
        })
    }

    fn read_setting(&mut self, id: &Id, r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<()> {
        let block = &mut self.block;
        let placement = &mut block.mapping.placement;
        match (id, &mut block.source) {
            (b"SDAT", Source::Shader(function)) => function.data = r.rest().to_vec(),
            (b"TSIZ", _) => placement.size = r.finite("size")?,
            (b"TCTR", _) => placement.centre = r.finite("centre")?,
            (b"TFAL", _) => placement.falloff_rates = r.finite("falloff")?,
            (b"TVEL", _) => block.mapping.velocity = r.finite("velocity")?,
            (b"TOPC", _) => block.opacity = r.number("opacity")?,
            (b"TFLG", _) => apply_flags(block, r.read("flags")?),
            (b"TREF", _) => {
                let name = r.string("reference object")?.value;
                block.mapping.reference_object = names_something(&name).then_some(name);
            }
            (b"TALP", Source::Image(_)) => self.mask = read_clip(r, clips)?,
            (b"TAAS", Source::Image(_)) => self.antialiasing = r.number("antialiasing strength")?,
            (_, Source::Image(image)) => read_image(image, id, r, clips)?,
            (_, Source::Procedural(procedural)) => read_procedural(procedural, block.channel, id, r)?,
            _ => {}
        }
        Ok(())
    }
}

fn source(name: String, channel: Option<Channel>) -> Source {
    let image = |projection| Source::Image(ImageMap::new(projection));
    match &*name {
        _ if channel.is_none() => Source::Shader(Function { name, data: Vec::new() }),
        "Planar Image Map" => image(Projection::Planar),
        "Cylindrical Image Map" => image(Projection::Cylindrical),
        "Spherical Image Map" => image(Projection::Spherical),
        "Cubic Image Map" => image(Projection::Cubic),
        "Front Projection Image Map" => image(Projection::Front),
        _ => {
            // A bump's value is its amplitude.
            let value = [f32::from(channel == Some(Channel::Bump)); 3];
            let settings = Settings::read(&name, &[]);
            Source::Procedural(Procedural { value, settings, function: Function { name, data: Vec::new() } })
        }
    }
}

fn read_image(image: &mut ImageMap, id: &Id, r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<()> {
    match id {
        b"TIMG" => image.clip = read_clip(r, clips)?,
        b"TAMP" => image.amplitude = r.number("amplitude")?,
        b"TFP0" | b"TSP0" => image.repeats[0] = r.number("repeats")?,
        b"TFP1" | b"TSP1" => image.repeats[1] = r.number("repeats")?,
        b"TWRP" => {
            for wrap in &mut image.sampler.wrap {
                *wrap = read_wrap(r)?.unwrap_or(*wrap);
            }
        }
        _ => {}
    }
    Ok(())
}

fn read_procedural(
    procedural: &mut Procedural,
    channel: Option<Channel>,
    id: &Id,
    r: &mut Reader,
) -> Parsed<()> {
    match (id, channel) {
        (b"TCLR", Some(Channel::Colour)) => procedural.value = read_colour(r)?,
        (b"TAMP", Some(Channel::Bump)) => procedural.value = [r.number("amplitude")?; 3],
        (b"TVAL", Some(Channel::Colour | Channel::Bump)) => {}
        (b"TVAL", _) => procedural.value = [read_fraction(r)?; 3],
        _ => {
            if let Some(settings) = &mut procedural.settings {
                read_parameter(settings, id, r)?;
            }
        }
    }
    Ok(())
}

/// TFRQ and TSP0 are the earlier names of TIP0 and TFP0.
fn read_parameter(settings: &mut Settings, id: &Id, r: &mut Reader) -> Parsed<()> {
    if let b"TIP0" | b"TFRQ" = id
        && let Some(position) = settings.count_position()
    {
        settings.set(position, r.read::<i16>("octaves")?.into());
    } else if let &[b'T', b'F' | b'S', b'P', digit @ b'0'..=b'9'] = id
        && let Some(position) = settings.float_position(usize::from(digit - b'0'))
    {
        settings.set(position, r.number("parameter")?);
    }
    Ok(())
}

fn apply_flags(block: &mut Block, flags: u16) {
    let has = |flag: u16| flags & flag != 0;
    block.axis = if has(flag::X_AXIS) {
        Axis::X
    } else if has(flag::Y_AXIS) {
        Axis::Y
    } else {
        Axis::Z
    };
    block.mapping.in_world = has(flag::WORLD);
    block.negative = has(flag::NEGATIVE);
    if let Source::Image(image) = &mut block.source {
        image.sampler.blends_pixels = has(flag::PIXEL_BLENDING);
        image.sampler.antialiasing = f32::from(has(flag::ANTIALIASING));
    }
}

fn read_wrap(r: &mut Reader) -> Parsed<Option<Wrap>> {
    const WRAPS: [Wrap; 4] = [Wrap::Reset, Wrap::Edge, Wrap::Repeat, Wrap::Mirror];
    let mode: u16 = r.choice("wrap", &["black", "clamp", "repeat", "mirror"])?;
    Ok(WRAPS.get(usize::from(mode)).copied())
}

pub fn read_colour(r: &mut Reader) -> Parsed<[f32; 3]> {
    let bytes = r.bytes("red, green, blue and a pad", r.rest().len().clamp(3, 4))?;
    Ok([bytes[0], bytes[1], bytes[2]].map(|level| f32::from(level) / 255.0))
}

pub fn read_fraction(r: &mut Reader) -> Parsed<f32> {
    Ok(f32::from(r.read::<i16>("256ths")?) / 256.0)
}

/// Makes a clip of a path, and returns its index.
pub fn read_clip(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Option<Spanned<u32>>> {
    let Spanned { value: path, span } = r.string("path")?;
    if !names_something(&path) {
        return Ok(None);
    }
    let index = clips.len() as u32 + 1;
    clips.push(Clip::of_old_path(index, span.holding(path)));
    Ok(Some(span.holding(index)))
}
