//! An LWOB surface: values in 256ths, flags for what later became numbers, and textures as runs of chunks.

use core::f32::consts::TAU;

use super::texture::{self, Texture, read_clip, read_colour, read_fraction};
use crate::{
    base::Spanned,
    formats::lightwave::{
        channels,
        chunks::Chunk,
        clip::Clip,
        surface::{ENVIRONMENTS, Finish, SPHERE_MAP, Surface},
    },
    model::{Channel, Edges},
    prelude::*,
    read::{
        Log, Parsed, Reader,
        iff::{self, Id, Width},
    },
};

/// The bits of FLAG.
mod flag {
    pub const LUMINOUS: u16 = 1;
    pub const SMOOTH: u16 = 4;
    pub const COLOUR_HIGHLIGHTS: u16 = 8;
    pub const COLOUR_FILTER: u16 = 16;
    pub const OPAQUE_EDGE: u16 = 32;
    pub const TRANSPARENT_EDGE: u16 = 64;
    pub const SHARP_TERMINATOR: u16 = 128;
    pub const DOUBLE_SIDED: u16 = 256;
    pub const ADDITIVE: u16 = 512;
}

/// Modeler's default, 89.5 degrees.
const SMOOTHING_ANGLE: f32 = 1.562_07;
/// Early writers gave the smoothing angle in degrees. No angle in radians is beyond this.
const MOST_RADIANS: f32 = 3.2;
/// What a sharp terminator is in LWO2.
const SHARPNESS: f32 = 0.5;
/// Where there is no EDGE.
const EDGE_WIDTH: f32 = 0.5;

/// LWOB has no clips, so each path that the surface names is added to `clips`.
pub fn read_surface(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Surface> {
    let surface = Surface::named(r)?;
    let flags = r.behind(0).holding(0);
    let mut reading = SurfaceReader { surface, clips, flags, edge_width: EDGE_WIDTH, texture: None };
    iff::rest(r, Width::Short, &mut |id, r| {
        reading.read_chunk(id, r);
        Ok(())
    });
    reading.end_texture(r.log);
    Ok(reading.finish())
}

struct SurfaceReader<'a> {
    surface: Surface,
    clips: &'a mut Vec<Clip>,
    flags: Spanned<u16>,
    edge_width: f32,
    /// The latest texture or shader, whose settings follow it as its siblings.
    texture: Option<Texture>,
}

impl SurfaceReader<'_> {
    fn read_chunk(&mut self, id: &Id, r: &mut Reader) {
        if texture::is_start(id) {
            self.end_texture(r.log);
            self.texture = Some(Texture::start(id, r));
        } else if let Some(texture) = self.texture.as_mut().filter(|_| texture::is_setting(id)) {
            texture.read_chunk(id, r, self.clips);
        } else {
            let chunk = Chunk::read(id, r, &mut |r| self.read_setting(id, r));
            self.surface.chunks.push(chunk);
        }
    }

    fn end_texture(&mut self, log: &Log) {
        if let Some(texture) = self.texture.take() {
            texture.add_to(&mut self.surface, log);
        }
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
            b"RFLT" => surface.reflection_mode = Some(r.choice("mode", ENVIRONMENTS)?),
            b"RSAN" => {
                let angle = r.number("seam angle")?;
                surface.finish.reflection_seam =
                    Some(if angle.abs() > TAU { angle.to_radians() } else { angle });
            }
            b"EDGE" => self.edge_width = r.number("edge threshold")?,
            _ => read_value(surface, id, r)?,
        }
        Ok(())
    }

    fn finish(self) -> Surface {
        let Self { mut surface, flags, edge_width, .. } = self;
        let has = |flag: u16| flags.value & flag != 0;
        let angle = surface.smoothing_angle.unwrap_or(SMOOTHING_ANGLE);
        surface.smoothing_angle = has(flag::SMOOTH).then_some(angle);
        surface.double_sided = Some(has(flag::DOUBLE_SIDED));
        if has(flag::LUMINOUS) && surface.values[Channel::Luminosity].is_none() {
            surface.set(Channel::Luminosity, flags.span, 1.0);
        }
        // Before there was an RFLT, an image was always reflected.
        surface.reflection_mode.get_or_insert(SPHERE_MAP);

        let edges = Edges { transparency: has(flag::TRANSPARENT_EDGE).into(), width: edge_width };
        surface.finish = Finish {
            additive: has(flag::ADDITIVE).then_some(1.0),
            colour_highlights: has(flag::COLOUR_HIGHLIGHTS).then_some(1.0),
            colour_filter: has(flag::COLOUR_FILTER).then_some(1.0),
            sharpness: has(flag::SHARP_TERMINATOR).then_some(SHARPNESS),
            edges: has(flag::OPAQUE_EDGE | flag::TRANSPARENT_EDGE).then_some(edges),
            ..surface.finish
        };
        surface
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
