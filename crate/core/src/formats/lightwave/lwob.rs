//! LWOB and LWLO, from before LightWave 6, read into the same types as LWO2.

use super::{
    block::{Block, Function, ImageMap, Procedural, Projection, Source},
    channels,
    clip::Clip,
    geometry::{Geometry, ObjectLayer},
    primitives::names_something,
    surface::Surface,
};
use crate::{
    base::Spanned,
    model::{Axis, Blend, Channel, PolygonKind, Wrap},
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

/// The bits of a surface's FLAG.
mod surface_flag {
    pub const LUMINOUS: u16 = 1;
    pub const SMOOTH: u16 = 4;
    pub const DOUBLE_SIDED: u16 = 256;
}

/// The bits of a texture's TFLG.
mod texture_flag {
    pub const X_AXIS: u16 = 1;
    pub const Y_AXIS: u16 = 2;
    pub const WORLD: u16 = 8;
    pub const NEGATIVE: u16 = 16;
    pub const PIXEL_BLENDING: u16 = 32;
    pub const ANTIALIASING: u16 = 64;
}

/// Modeler's default, 89.5 degrees.
const SMOOTHING_ANGLE: f32 = 1.562_07;
/// Early writers gave the smoothing angle in degrees. No angle in radians is beyond this.
const MOST_RADIANS: f32 = 3.2;

pub fn read_layer(geometry: &mut Geometry, r: &mut Reader) -> Parsed<()> {
    let span = r.rest_span();
    let number = r.read("number")?;
    r.read::<u16>("flags")?;
    let name = r.string("name")?.value;
    geometry.add_layer(r.log, ObjectLayer { number, name, span, ..ObjectLayer::default() })
}

pub fn read_polygons(geometry: &mut Geometry, id: &Id, r: &mut Reader) -> Parsed<()> {
    let kind = match id {
        b"PCHS" => PolygonKind::Cage,
        b"CRVS" => PolygonKind::Curve,
        _ => PolygonKind::Face,
    };
    geometry.read_polygon_list(r, kind, |list, corners| {
        for _ in 0..list.next::<u16>()? {
            corners.push(list.next::<u16>()?.into());
        }
        let surface: i16 = list.next()?;
        // A curve's flags, or a count of detail polygons, which then follow like any others.
        if kind == PolygonKind::Curve || surface < 0 {
            list.next::<u16>()?;
        }
        Some(surface.unsigned_abs().wrapping_sub(1))
    });
    Ok(())
}

/// LWOB has no clips, so each path that the surface names is added to `clips`.
pub fn read_surface(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Surface> {
    let surface = Surface::named(r)?;
    let mut reading = SurfaceReader { surface, clips, flags: r.behind(0).holding(0), texture: None };
    iff::rest(r, Width::Short, &mut |id, r| reading.read_chunk(id, r));
    let _ = reading.surface.add_block(r.log, reading.texture);
    Ok(with_flags(reading.surface, reading.flags))
}

fn with_flags(mut surface: Surface, flags: Spanned<u16>) -> Surface {
    let has = |flag: u16| flags.value & flag != 0;
    let angle = surface.smoothing_angle.unwrap_or(SMOOTHING_ANGLE);
    surface.smoothing_angle = has(surface_flag::SMOOTH).then_some(angle);
    surface.double_sided = Some(has(surface_flag::DOUBLE_SIDED));
    if has(surface_flag::LUMINOUS) && surface.values[Channel::Luminosity].is_none() {
        surface.set(Channel::Luminosity, flags.span, 1.0);
    }
    surface
}

struct SurfaceReader<'a> {
    surface: Surface,
    clips: &'a mut Vec<Clip>,
    flags: Spanned<u16>,
    /// The latest texture, whose settings follow it as its siblings.
    texture: Option<Block>,
}

impl SurfaceReader<'_> {
    fn read_chunk(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        let is_texture_setting = id.starts_with(b"T") && id != b"TRAN";
        if let Some(channel) = textured_channel(id) {
            self.surface.add_block(r.log, self.texture.take())?;
            self.texture = Some(start_texture(channel, r)?);
        } else if is_texture_setting && let Some(texture) = &mut self.texture {
            texture.span.end = r.rest_span().end;
            read_texture_setting(texture, id, r, self.clips)?;
        } else {
            self.read_setting(id, r)?;
        }
        Ok(())
    }

    fn read_setting(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        let surface = &mut self.surface;
        let span = r.rest_span();
        match id {
            b"FLAG" => self.flags = span.holding(r.read("flags")?),
            b"COLR" => surface.values[Channel::Colour] = Some(span.holding(read_colour(r)?)),
            b"GLOS" => {
                let exponent = f32::from(r.read::<i16>("exponent")?).max(1.0);
                surface.set(Channel::Glossiness, span, Channel::glossiness_of(exponent));
            }
            b"SMAN" => {
                let angle = r.number("smoothing angle")?;
                surface.smoothing_angle = Some(if angle > MOST_RADIANS { angle.to_radians() } else { angle });
            }
            b"RIMG" => surface.reflection_image = read_clip(r, self.clips)?,
            _ => read_value(surface, id, r)?,
        }
        Ok(())
    }
}

/// Of a channel's two forms, the float is the more precise, whichever comes first.
fn read_value(surface: &mut Surface, id: &Id, r: &mut Reader) -> Parsed<()> {
    let span = r.rest_span();
    if let Some(channel) = float_channel(id) {
        surface.set(channel, span, r.number("value")?);
    } else if let Some(channel) = channels::with_id(id) {
        let value = read_fraction(r)?;
        surface.values[channel].get_or_insert(span.holding([value; 3]));
    }
    Ok(())
}

fn float_channel(id: &Id) -> Option<Channel> {
    match id {
        b"VDIF" => Some(Channel::Diffuse),
        b"VLUM" => Some(Channel::Luminosity),
        b"VSPC" => Some(Channel::Specular),
        b"VRFL" => Some(Channel::Reflection),
        b"VTRN" => Some(Channel::Transparency),
        b"RIND" => Some(Channel::Refraction),
        _ => None,
    }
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

fn read_colour(r: &mut Reader) -> Parsed<[f32; 3]> {
    let bytes = r.bytes("red, green, blue and a pad", r.rest().len().clamp(3, 4))?;
    Ok([bytes[0], bytes[1], bytes[2]].map(|level| f32::from(level) / 255.0))
}

fn read_fraction(r: &mut Reader) -> Parsed<f32> {
    Ok(f32::from(r.read::<i16>("256ths")?) / 256.0)
}

/// Makes a clip of a path, and returns its index.
fn read_clip(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Option<Spanned<u32>>> {
    let Spanned { value: path, span } = r.string("path")?;
    if !names_something(&path) {
        return Ok(None);
    }
    let index = clips.len() as u32 + 1;
    let first_frame = path.strip_suffix(" (sequence)").map(first_frame_of);
    let moves = first_frame.is_some();
    let mut clip = Clip::still(index, span.holding(first_frame.unwrap_or(path)));
    clip.moves = moves;
    clips.push(clip);
    Ok(Some(span.holding(index)))
}

/// A sequence is named by the prefix of a three-digit frame number, or else by one of its frames.
fn first_frame_of(sequence: &str) -> String {
    let (stem, extension) = sequence.rsplit_once('.').unwrap_or_default();
    let has_extension =
        !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphanumeric());
    let has_number = stem.ends_with(|letter: char| letter.is_ascii_digit());
    if has_number && has_extension { sequence.to_owned() } else { format!("{sequence}001") }
}

fn start_texture(channel: Channel, r: &mut Reader) -> Parsed<Block> {
    let Spanned { value: name, span } = r.string("texture type")?;
    let image = |projection| Source::Image(ImageMap::new(projection));
    let source = match &*name {
        "Planar Image Map" => image(Projection::Planar),
        "Cylindrical Image Map" => image(Projection::Cylindrical),
        "Spherical Image Map" => image(Projection::Spherical),
        "Cubic Image Map" => image(Projection::Cubic),
        "Front Projection Image Map" => image(Projection::Front),
        _ => {
            Source::Procedural(Procedural { value: [0.0; 3], function: Function { name, data: Vec::new() } })
        }
    };
    Ok(Block { channel: Some(channel), blend: Blend::Normal, ..Block::new(span, source) })
}

fn read_texture_setting(block: &mut Block, id: &Id, r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<()> {
    let placement = &mut block.mapping.placement;
    let is_colour = block.channel == Some(Channel::Colour);
    match (id, &mut block.source) {
        (b"TSIZ", _) => placement.size = r.finite("size")?,
        (b"TCTR", _) => placement.centre = r.finite("centre")?,
        (b"TFAL", _) => placement.falloff_rates = r.finite("falloff")?,
        (b"TVEL", _) => block.remarks.animated |= r.finite("velocity")? != [0.0; 3],
        (b"TOPC", _) => block.opacity = r.number("opacity")?,
        (b"TFLG", _) => apply_texture_flags(block, r.read("flags")?),
        (b"TIMG", Source::Image(image)) => image.clip = read_clip(r, clips)?,
        (b"TAMP", Source::Image(image)) => image.amplitude = r.number("amplitude")?,
        (b"TFP0", Source::Image(image)) => image.repeats[0] = r.number("repeats")?,
        (b"TFP1", Source::Image(image)) => image.repeats[1] = r.number("repeats")?,
        (b"TWRP", Source::Image(image)) => {
            for wrap in &mut image.sampler.wrap {
                *wrap = read_wrap(r)?.unwrap_or(*wrap);
            }
        }
        (b"TCLR", Source::Procedural(procedural)) if is_colour => procedural.value = read_colour(r)?,
        (b"TVAL", Source::Procedural(procedural)) if !is_colour => procedural.value = [read_fraction(r)?; 3],
        _ => {}
    }
    Ok(())
}

fn apply_texture_flags(block: &mut Block, flags: u16) {
    let has = |flag: u16| flags & flag != 0;
    block.axis = if has(texture_flag::X_AXIS) {
        Axis::X
    } else if has(texture_flag::Y_AXIS) {
        Axis::Y
    } else {
        Axis::Z
    };
    block.mapping.in_world = has(texture_flag::WORLD);
    block.negative = has(texture_flag::NEGATIVE);
    if let Source::Image(image) = &mut block.source {
        image.sampler.blends_pixels = has(texture_flag::PIXEL_BLENDING);
        image.sampler.antialiasing = f32::from(has(texture_flag::ANTIALIASING));
    }
}

fn read_wrap(r: &mut Reader) -> Parsed<Option<Wrap>> {
    const WRAPS: [Wrap; 4] = [Wrap::Reset, Wrap::Edge, Wrap::Repeat, Wrap::Mirror];
    let mode: u16 = r.choice("wrap", &["black", "clamp", "repeat", "mirror"])?;
    Ok(WRAPS.get(usize::from(mode)).copied())
}
