//! The Image node, whose settings are those of an image layer under other IDs.

use strum::VariantArray;

use super::attribute::read_parameter;
use crate::{
    base::{Span, Spanned},
    formats::lightwave::{
        block::{Block, ImageMap, Mapping, Projection, Remarks, Source},
        block_reader::{AXES, FALLOFFS, WRAPS},
        clip::Clip,
        framing::Framing,
        primitives::names_something,
    },
    model::{Axis, Blend, Channel},
    prelude::*,
    read::{Parsed, Reader, iff::Id},
};

pub struct ImageNode {
    pub clip: Option<Clip>,
    /// What shows through an opacity of less than 1.
    pub background: Option<Spanned<[f32; 3]>>,
    pub opacity: f32,
    span: Span,
    map: ImageMap,
    mapping: Mapping,
    axis: Axis,
    is_inverted: bool,
    is_animated: bool,
    /// The name of a setting whose value is not understood.
    unknown: Option<&'static str>,
}

impl ImageNode {
    pub fn read(r: &mut Reader) -> Self {
        let mut node = Self {
            clip: None,
            background: None,
            opacity: 1.0,
            span: r.rest_span(),
            map: ImageMap::new(Projection::Planar),
            mapping: Mapping::default(),
            axis: Axis::Z,
            is_inverted: false,
            is_animated: false,
            unknown: None,
        };
        Framing::Forms.each(r, &mut |id, r| node.read_setting(id, r));
        node
    }

    fn read_setting(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        match id {
            b"IIMG" => Framing::Forms.each(r, &mut |id, r| {
                if id == b"CLIP" {
                    self.clip = Some(Clip::read_unnumbered(r, Framing::Forms));
                }
                Ok(())
            }),
            b"IMOD" => drop(self.pick(r, "blend mode", &[Blend::Normal])?),
            b"IMAP" => self.map.projection = self.pick(r, "projection", Projection::VARIANTS)?,
            b"IAXS" => self.axis = self.pick(r, "axis", AXES)?,
            b"IFOT" => self.mapping.placement.falloff = self.pick(r, "falloff", FALLOFFS)?,
            b"IUTL" => self.map.sampler.wrap[0] = self.pick(r, "wrap across", WRAPS)?,
            b"IVTL" => self.map.sampler.wrap[1] = self.pick(r, "wrap down", WRAPS)?,
            b"IINV" => self.is_inverted = r.read::<u32>("inverted")? != 0,
            b"IPIX" => self.map.sampler.blends_pixels = r.read::<u32>("pixel blending")? != 0,
            b"IMIP" => self.map.sampler.antialiasing = f32::from(r.read::<u32>("mipmaps")? != 0),
            b"IWRL" => self.mapping.in_world = r.read::<u32>("world coordinates")? != 0,
            b"IUVI" => self.map.uv_map = r.string("UV map")?.value,
            b"IREF" => {
                let name = r.string("reference object")?.value;
                self.mapping.reference_object = names_something(&name).then_some(name);
            }
            _ => self.read_numbers(id, r),
        }
        Ok(())
    }

    fn read_numbers(&mut self, id: &Id, r: &mut Reader) {
        let placement = &mut self.mapping.placement;
        let animated = &mut self.is_animated;
        match id {
            b"IBGC" => self.background = read_parameter(r, animated),
            b"IOPC" => read_number(r, animated, &mut self.opacity),
            b"IBMP" => read_number(r, animated, &mut self.map.amplitude),
            b"IUTD" => read_number(r, animated, &mut self.map.repeats[0]),
            b"IVTD" => read_number(r, animated, &mut self.map.repeats[1]),
            b"ISCL" => read_vector(r, animated, &mut placement.size),
            b"IPOS" => read_vector(r, animated, &mut placement.centre),
            b"IROT" => read_vector(r, animated, &mut placement.rotation),
            b"IFAL" => read_vector(r, animated, &mut placement.falloff_rates),
            _ => {}
        }
    }

    /// A number outside `values` leaves the node unevaluated, since any choice would be a guess.
    fn pick<T: Copy>(&mut self, r: &mut Reader, name: &'static str, values: &[T]) -> Parsed<T> {
        let value = values.get(r.read::<u32>(name)? as usize);
        if value.is_none() {
            self.unknown = Some(name);
        }
        Ok(*value.unwrap_or(&values[0]))
    }

    /// The layer that does the same on a channel. `clip` is the index that the node's own clip was given.
    pub fn block(&self, channel: Channel, clip: Option<Spanned<u32>>) -> Block {
        let map = ImageMap { clip, uv_tiles: self.map.repeats, ..self.map.clone() };
        let unsupported = self.unknown.map(|name| format!("The image node's {name} is not known."));
        let remarks = Remarks { animated: self.is_animated, unsupported, ..Remarks::default() };
        Block {
            channel: Some(channel),
            negative: self.is_inverted,
            blend: Blend::Normal,
            opacity: self.opacity,
            axis: self.axis,
            mapping: self.mapping.clone(),
            remarks,
            ..Block::new(self.span, Source::Image(map))
        }
    }
}

fn read_number(r: &mut Reader, animated: &mut bool, setting: &mut f32) {
    if let Some(given) = read_parameter(r, animated) {
        [*setting] = given.value;
    }
}

fn read_vector(r: &mut Reader, animated: &mut bool, setting: &mut [f32; 3]) {
    if let Some(given) = read_parameter(r, animated) {
        *setting = given.value;
    }
}
