//! LWOB and LWLO, from before LightWave 6, read into the same model as LWO2.

use super::{
    block::{Blend, Block, Function, ImageMap, Procedural, Projection, Source, Wrap, names_something},
    clip::Clip,
    geometry::{Geometry, ObjectLayer, PolygonKind},
    surface::{Channel, Surface},
};
use crate::{
    base::Spanned,
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Width},
    },
};

const LUMINOUS: u16 = 1;
const SMOOTH: u16 = 4;
const DOUBLE_SIDED: u16 = 256;
/// Modeler's default, 89.5 degrees.
const SMOOTHING_ANGLE: f32 = 1.562_07;

pub fn read_layer(geometry: &mut Geometry, r: &mut Reader) -> Parsed<()> {
    let (span, number) = (r.rest_span(), r.read("number")?);
    r.read::<u16>("flags")?;
    geometry.add_layer(
        r.log,
        ObjectLayer { number, name: r.string("name")?.value, span, ..ObjectLayer::default() },
    )
}

pub fn read_polygons(geometry: &mut Geometry, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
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
    })
}

pub fn read_surface(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Surface> {
    let mut surface = Surface::named(r)?;
    let (mut flags, mut texture) = (r.behind(0).holding(0), None::<Block>);
    iff::rest(r, Width::Short, &mut |id, r| {
        if let Some(channel) = textured_channel(id) {
            surface.add_block(r.log, texture.take())?;
            texture = Some(start_texture(channel, r)?);
        } else if id == b"FLAG" {
            flags = r.rest_span().holding(r.read::<u16>("flags")?);
        } else if let Some(block) = texture.as_mut().filter(|_| id[0] == b'T' && id != b"TRAN") {
            block.span.end = r.rest_span().end;
            read_texture_attribute(block, id, r, clips)?;
        } else {
            read_attribute(&mut surface, id, r, clips)?;
        }
        Ok(())
    });
    let _ = surface.add_block(r.log, texture);
    surface.double_sided = Some(flags.value & DOUBLE_SIDED != 0);
    surface.smoothing_angle =
        (flags.value & SMOOTH != 0).then(|| surface.smoothing_angle.unwrap_or(SMOOTHING_ANGLE));
    if flags.value & LUMINOUS != 0 && surface.values[Channel::Luminosity as usize].is_none() {
        surface.set(Channel::Luminosity, flags.span, 1.0);
    }
    Ok(surface)
}

fn colour(r: &mut Reader) -> Parsed<[f32; 3]> {
    let bytes = r.bytes("red, green, blue and a pad", r.rest().len().clamp(3, 4))?;
    Ok([0, 1, 2].map(|channel| f32::from(bytes[channel]) / 255.0))
}

fn fraction(r: &mut Reader) -> Parsed<f32> {
    Ok(f32::from(r.read::<i16>("256ths")?) / 256.0)
}

/// LWOB has no clips, so each path becomes one.
fn read_clip(r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<Option<Spanned<u32>>> {
    let mut path = r.string("path")?;
    if !names_something(&path.value) {
        return Ok(None);
    }
    let index = path.span.holding(clips.len() as u32 + 1);
    let first_frame = path.value.strip_suffix(" (sequence)").map(first_frame_of);
    let moves = first_frame.is_some();
    path.value = first_frame.unwrap_or(path.value);
    let mut clip = Clip::still(index.value, path);
    clip.moves = moves;
    clips.push(clip);
    Ok(Some(index))
}

/// A sequence is named by the prefix of a three-digit frame number, or else by one of its frames.
fn first_frame_of(sequence: &str) -> String {
    let names_a_frame = sequence.rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_extension =
            !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphanumeric());
        is_extension && stem.ends_with(|letter: char| letter.is_ascii_digit())
    });
    if names_a_frame { sequence.to_owned() } else { format!("{sequence}001") }
}

fn read_attribute(surface: &mut Surface, id: &[u8; 4], r: &mut Reader, clips: &mut Vec<Clip>) -> Parsed<()> {
    let span = r.rest_span();
    let as_float = match id {
        b"VDIF" => Some(Channel::Diffuse),
        b"VLUM" => Some(Channel::Luminosity),
        b"VSPC" => Some(Channel::Specular),
        b"VRFL" => Some(Channel::Reflection),
        b"VTRN" => Some(Channel::Transparency),
        b"RIND" => Some(Channel::Refraction),
        _ => None,
    };
    match (id, as_float, Channel::of(id)) {
        (_, Some(channel), _) => surface.set(channel, span, r.number("value")?),
        (b"COLR", ..) => surface.values[0] = Some(span.holding(colour(r)?)),
        (b"GLOS", ..) => {
            let exponent = f32::from(r.read::<i16>("exponent")?).max(1.0);
            surface.set(Channel::Glossiness, span, (libm::log2f(exponent) - 2.0) / 10.0);
        }
        (_, _, Some(channel)) => {
            let value = fraction(r)?;
            // The float form is the more precise, whichever comes first.
            surface.values[channel as usize].get_or_insert(span.holding([value; 3]));
        }
        (b"SMAN", ..) => {
            // Early writers used degrees.
            let angle = r.number("smoothing angle")?;
            surface.smoothing_angle = Some(if angle > 3.2 { angle.to_radians() } else { angle });
        }
        (b"RIMG", ..) => surface.reflection_image = read_clip(r, clips)?,
        _ => {}
    }
    Ok(())
}

fn textured_channel(id: &[u8; 4]) -> Option<Channel> {
    use Channel::*;
    let position = b"CDSRTLB".iter().position(|&letter| *id == [letter, b'T', b'E', b'X'])?;
    Some([Colour, Diffuse, Specular, Reflection, Transparency, Luminosity, Bump][position])
}

fn start_texture(channel: Channel, r: &mut Reader) -> Parsed<Block> {
    let Spanned { value: name, span } = r.string("texture type")?;
    let image = |projection| Source::Image(ImageMap::new(projection));
    let source = match name.strip_suffix(" Image Map") {
        Some("Planar") => image(Projection::Planar),
        Some("Cylindrical") => image(Projection::Cylindrical),
        Some("Spherical") => image(Projection::Spherical),
        Some("Cubic") => image(Projection::Cubic),
        Some("Front Projection") => image(Projection::Front),
        _ => Source::Procedural(Procedural {
            function: Function { name, ..Function::default() },
            ..Procedural::default()
        }),
    };
    Ok(Block { channel: Some(channel), blend: Blend::Normal, ..Block::new(span, source) })
}

fn read_texture_attribute(
    block: &mut Block,
    id: &[u8; 4],
    r: &mut Reader,
    clips: &mut Vec<Clip>,
) -> Parsed<()> {
    match (id, &mut block.source) {
        (b"TSIZ", _) => block.mapping.size = r.finite("size")?,
        (b"TCTR", _) => block.mapping.centre = r.finite("centre")?,
        (b"TFAL", _) => block.mapping.falloff_rates = r.finite("falloff")?,
        (b"TVEL", _) => block.animated |= r.finite("velocity")? != [0.0; 3],
        (b"TOPC", _) => block.opacity = r.number("opacity")?,
        (b"TFLG", source) => {
            let flags: u16 = r.read("flags")?;
            block.axis = (flags.trailing_zeros() as usize).min(2);
            (block.mapping.in_world, block.negative) = (flags & 8 != 0, flags & 16 != 0);
            if let Source::Image(image) = source {
                (image.blends_pixels, image.antialiasing) = (flags & 32 != 0, f32::from(flags & 64 != 0));
            }
        }
        (b"TIMG", Source::Image(image)) => image.clip = read_clip(r, clips)?,
        (b"TAMP", Source::Image(image)) => image.amplitude = r.number("amplitude")?,
        (b"TFP0" | b"TFP1", Source::Image(image)) => {
            image.repeats[usize::from(id == b"TFP1")] = r.number("repeats")?;
        }
        (b"TWRP", Source::Image(image)) => {
            for wrap in &mut image.wrap {
                let mode = r.choice::<u16>("wrap", &["black", "clamp", "repeat", "mirror"])?;
                *wrap = [Wrap::Reset, Wrap::Edge, Wrap::Repeat, Wrap::Mirror]
                    .get(usize::from(mode))
                    .copied()
                    .unwrap_or(*wrap);
            }
        }
        (b"TCLR", Source::Procedural(procedural)) if block.channel == Some(Channel::Colour) => {
            procedural.value = colour(r)?;
        }
        (b"TVAL", Source::Procedural(procedural)) if block.channel != Some(Channel::Colour) => {
            procedural.value = [fraction(r)?; 3];
        }
        _ => {}
    }
    Ok(())
}
