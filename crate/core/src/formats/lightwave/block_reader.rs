//! Reads a BLOK's header and attributes.

use core::fmt::Display;

use strum::VariantArray;

use super::{
    block::{Block, Function, Gradient, ImageMap, Key, Mapping, Procedural, Projection, Remarks, Source},
    channels,
    chunks::{Chunk, Place},
    framing::Framing,
    primitives::names_something,
};
use crate::{
    base::{Code, Span, finite_or_zero, limits, words::short_text},
    model::{Axis, Blend, Channel, Falloff, Interpolation, Setting, Wrap},
    prelude::*,
    read::{Parsed, Reader, Stop, iff::Id},
};

// Each enumeration's values, in the order of their numbers.
pub(super) const AXES: &[Axis] = &[Axis::X, Axis::Y, Axis::Z];
const BLENDS: &[Blend] = &[
    Blend::Normal,
    Blend::Subtractive,
    Blend::Difference,
    Blend::Multiply,
    Blend::Divide,
    Blend::Alpha,
    Blend::Displacement,
    Blend::Additive,
];
pub(super) const FALLOFFS: &[Falloff] = &[
    Falloff::Cubic,
    Falloff::Spherical,
    Falloff::Linear(Axis::X),
    Falloff::Linear(Axis::Y),
    Falloff::Linear(Axis::Z),
];
pub(super) const WRAPS: &[Wrap] = &[Wrap::Reset, Wrap::Repeat, Wrap::Mirror, Wrap::Edge];
const INTERPOLATIONS: &[Interpolation] = &[Interpolation::Linear, Interpolation::Spline, Interpolation::Step];

/// An input and four outputs.
const KEY_BYTES: usize = 20;

/// Refuses a block of a type that is not described.
pub fn read_block(r: &mut Reader) -> Parsed<Block> {
    read_framed(r, Framing::SubChunks)
}

/// A texture layer in an LWO3 node's input. Its channel is the colour, until the input gives it its own.
pub fn read_node_block(r: &mut Reader) -> Parsed<Block> {
    read_framed(r, Framing::Forms)
}

fn read_framed(r: &mut Reader, framing: Framing) -> Parsed<Block> {
    let span = r.rest_span();
    let mut block = None;
    let mut is_header = true;
    let chunks = framing.record(r, &mut |id, r| {
        if core::mem::take(&mut is_header) {
            return read_header(block.insert(start(id, span, r)?), r, framing);
        }
        match &mut block {
            Some(block) => read_attribute(block, id, r, framing),
            None => Ok(()),
        }
    });
    let mut block = block.ok_or(Stop)?;
    block.remarks.chunks.extend(chunks);
    Ok(block)
}

/// A block of the type that its header's ID gives.
fn start(id: &Id, span: Span, r: &Reader) -> Parsed<Block> {
    let source = match id {
        b"IMAP" => Source::Image(ImageMap::new(Projection::Planar)),
        b"PROC" => Source::Procedural(Procedural::default()),
        b"GRAD" => Source::Gradient(Gradient::default()),
        b"SHDR" => Source::Shader(Function::default()),
        _ => {
            let message =
                format!("A block of type \"{}\" is not described, so it is left out.", short_text(id));
            return Err(r.log.report(Code::NotEvaluated, r.rest_span(), message));
        }
    };
    Ok(Block::new(span, source))
}

/// Reads an enumeration. A number outside it leaves the layer unevaluated, since any choice would be a guess.
fn pick<T: Copy + Display>(r: &mut Reader, name: &str, values: &[T], remarks: &mut Remarks) -> Parsed<T> {
    let number: u16 = r.read(name)?;
    if let Some(value) = values.get(usize::from(number)) {
        r.log.annotate(|| value.to_string());
        return Ok(*value);
    }
    r.log.annotate(|| "not described".to_owned());
    let message = format!("The {name} is {number}, which is not described, so the layer is left out.");
    remarks.unsupported = Some(message.clone());
    Err(r.log.report(Code::BadValue, r.behind(2), message))
}

fn read_header(block: &mut Block, r: &mut Reader, framing: Framing) -> Parsed<()> {
    let stored = r.bytes("ordinal", r.string_length())?;
    let digits = stored.iter().copied().take_while(|&digit| digit != 0);
    block.ordinal = r.behind(stored.len()).holding(digits.collect());
    for chunk in framing.record(r, &mut |id, r| read_header_attribute(block, id, r)) {
        block.remarks.chunks.push(Chunk { place: Place::Header, ..chunk });
    }

    if let Source::Shader(_) = block.source {
        block.channel = None;
    } else if framing == Framing::Forms {
        block.channel = Some(Channel::Colour);
    } else if block.channel.is_none() {
        let message = "A texture layer names none of the ten channels, so it is left out.";
        r.log.report(Code::BadValue, block.span, message.to_owned());
        block.remarks.unsupported = Some("It names none of the ten channels.".to_owned());
    }
    Ok(())
}

fn read_header_attribute(block: &mut Block, id: &Id, r: &mut Reader) -> Parsed<()> {
    let remarks = &mut block.remarks;
    match id {
        b"CHAN" => block.channel = channels::with_id(&r.id("channel")?),
        b"ENAB" => block.enabled = r.read::<u16>("enabled")? != 0,
        b"NEGA" => block.negative = r.read::<u16>("inverted")? != 0,
        b"AXIS" => block.displacement_axis = pick(r, "displacement axis", AXES, remarks)?,
        b"OPAC" => {
            block.blend = pick(r, "blend mode", BLENDS, remarks)?;
            [block.opacity] = remarks.drivers.read(r, "opacity", Setting::Opacity)?;
        }
        _ => {}
    }
    Ok(())
}

fn read_attribute(block: &mut Block, id: &Id, r: &mut Reader, framing: Framing) -> Parsed<()> {
    let remarks = &mut block.remarks;
    match (id, &mut block.source) {
        (b"TMAP", _) => {
            let mapping = &mut block.mapping;
            let chunks = framing.record(r, &mut |id, r| read_mapping(mapping, id, r, remarks));
            remarks.chunks.extend(chunks);
        }
        (b"AXIS", _) => block.axis = pick(r, "axis", AXES, remarks)?,
        (_, Source::Image(image)) => read_image(image, id, r, remarks)?,
        (_, Source::Gradient(gradient)) => read_gradient(gradient, id, r, remarks)?,
        (b"VALU", Source::Procedural(procedural)) => procedural.value = read_value(r)?,
        (b"FUNC", Source::Procedural(procedural)) => procedural.set_function(read_function(r)?),
        (b"FUNC", Source::Shader(function)) => *function = read_function(r)?,
        _ => {}
    }
    Ok(())
}

fn read_function(r: &mut Reader) -> Parsed<Function> {
    let name = r.string("name")?.value;
    Ok(Function { name, data: r.rest().to_vec() })
}

fn read_mapping(mapping: &mut Mapping, id: &Id, r: &mut Reader, remarks: &mut Remarks) -> Parsed<()> {
    let placement = &mut mapping.placement;
    match id {
        b"CNTR" => placement.centre = remarks.drivers.read(r, "centre", Setting::Centre)?,
        b"SIZE" => placement.size = remarks.drivers.read(r, "size", Setting::Size)?,
        b"ROTA" => {
            placement.rotation = remarks.drivers.read(r, "heading, pitch and bank", Setting::Rotation)?;
        }
        b"FALL" => {
            placement.falloff = pick(r, "falloff", FALLOFFS, remarks)?;
            placement.falloff_rates = remarks.drivers.read(r, "rates", Setting::Falloff)?;
        }
        b"CSYS" => mapping.in_world = r.choice::<u16>("coordinates", &["object", "world"])? == 1,
        b"OREF" => {
            let name = r.string("reference object")?.value;
            mapping.reference_object = names_something(&name).then_some(name);
        }
        _ => {}
    }
    Ok(())
}

fn read_image(image: &mut ImageMap, id: &Id, r: &mut Reader, remarks: &mut Remarks) -> Parsed<()> {
    match id {
        b"PROJ" => image.projection = pick(r, "projection", Projection::VARIANTS, remarks)?,
        b"IMAG" => image.clip = Some(r.index("clip")?),
        b"WRAP" => {
            image.sampler.wrap[0] = pick(r, "wrap across", WRAPS, remarks)?;
            image.sampler.wrap[1] = pick(r, "wrap down", WRAPS, remarks)?;
        }
        b"WRPW" => [image.repeats[0]] = remarks.drivers.read(r, "repeats", Setting::RepeatsAround)?,
        b"WRPH" => [image.repeats[1]] = remarks.drivers.read(r, "repeats", Setting::RepeatsUp)?,
        b"VMAP" => image.uv_map = r.string("UV map")?.value,
        b"AAST" => {
            let is_on = r.flag("antialiasing")?;
            let strength = r.number("strength")?;
            image.sampler.antialiasing = if is_on { strength } else { 0.0 };
        }
        b"PIXB" => image.sampler.blends_pixels = r.flag("pixel blending")?,
        b"STCK" => {
            // Writers disagree on the layout, but in both the first two bytes are zero when it is off.
            let is_sticky = r.read::<u16>("sticky")? != 0;
            image.fixed_at = is_sticky.then_some(finite_or_zero(r.read("time")?));
        }
        b"TAMP" => [image.amplitude] = remarks.drivers.read(r, "amplitude", Setting::Gain)?,
        _ => {}
    }
    Ok(())
}

fn read_gradient(gradient: &mut Gradient, id: &Id, r: &mut Reader, remarks: &mut Remarks) -> Parsed<()> {
    match id {
        b"PNAM" => gradient.input_name = r.string("input")?.value,
        b"INAM" => gradient.item = r.string("item")?.value,
        b"GRST" => gradient.range[0] = r.number("start of range")?,
        b"GREN" => gradient.range[1] = r.number("end of range")?,
        b"GRPT" => {
            r.read::<u16>("repeat mode")?;
        }
        b"FKEY" => gradient.keys = read_keys(r, remarks)?,
        b"IKEY" => gradient.spans = read_spans(r, remarks)?,
        _ => {}
    }
    Ok(())
}

fn read_keys(r: &mut Reader, remarks: &mut Remarks) -> Parsed<Vec<Key>> {
    let count = r.rest().len() / KEY_BYTES;
    if let Err(stop) = r.log.within(r.rest_span(), count, limits::GRADIENT_KEYS, "keys in one gradient") {
        remarks.unsupported = Some("It has more keys than the limit.".to_owned());
        return Err(stop);
    }
    let mut keys = Vec::with_capacity(count);
    for _ in 0..count {
        let input = r.number("key input")?;
        // On a channel of single numbers, green and blue hold junk.
        let output = r.floats("key output")?.map(finite_or_zero);
        keys.push(Key { input, output });
    }
    Ok(keys)
}

fn read_spans(r: &mut Reader, remarks: &mut Remarks) -> Parsed<Vec<Interpolation>> {
    let mut spans = Vec::new();
    while r.rest().len() >= 2 {
        spans.push(pick(r, "interpolation", INTERPOLATIONS, remarks)?);
    }
    Ok(spans)
}

/// VALU: one number or three.
fn read_value(r: &mut Reader) -> Parsed<[f32; 3]> {
    if r.rest().len() >= 12 { r.finite("value") } else { Ok([r.number("value")?; 3]) }
}
