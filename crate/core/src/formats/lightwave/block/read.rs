//! Reads a BLOK's header and attributes.

use super::*;
use crate::{
    base::{Code, limits, words::latin1},
    read::{
        Parsed, Reader,
        iff::{self, Width},
    },
};

impl Block {
    pub(crate) fn read(r: &mut Reader) -> Option<Self> {
        let (span, mut block, mut is_first) = (r.rest_span(), None::<Self>, true);
        iff::rest(r, Width::Short, &mut |id, r| match &mut block {
            Some(block) => block.read_attribute(id, r),
            None if core::mem::take(&mut is_first) => {
                block.insert(Self::new(span, source_for(id, r)?)).read_header(r)
            }
            None => Ok(()),
        });
        block
    }

    fn read_header(&mut self, r: &mut Reader) -> Parsed<()> {
        let ordinal = r.bytes("ordinal", r.string_length())?;
        let digits = ordinal.iter().copied().take_while(|&digit| digit != 0);
        self.ordinal = r.behind(ordinal.len()).holding(digits.collect());
        let is_shader = matches!(self.source, Source::Shader(_));
        iff::rest(r, Width::Short, &mut |id, r| {
            use Blend::*;
            match id {
                b"CHAN" => self.channel = Channel::of(&r.id("channel")?).filter(|_| !is_shader),
                b"ENAB" => self.enabled = r.read::<u16>("enabled")? != 0,
                b"NEGA" => self.negative = r.read::<u16>("inverted")? != 0,
                b"AXIS" => self.displacement_axis = self.pick(r, "displacement axis", AXES, &[0, 1, 2])?,
                b"OPAC" => {
                    let blends =
                        [Normal, Subtractive, Difference, Multiply, Divide, Alpha, Displacement, Additive];
                    self.blend = self.pick(r, "blend mode", BLENDS, &blends)?;
                    [self.opacity] = r.enveloped("opacity", &mut self.animated)?;
                }
                _ => {}
            }
            Ok(())
        });
        if self.channel.is_none() && !is_shader {
            r.log.report(
                Code::BadValue,
                self.span,
                "A texture layer names none of the ten channels, so it is left out.".to_owned(),
            );
            self.unsupported = Some("It names none of the ten channels.".to_owned());
        }
        Ok(())
    }

    /// Reads an enumeration. A number outside it leaves the layer unevaluated, since any choice would be a guess.
    fn pick<T: Copy>(&mut self, r: &mut Reader, name: &str, labels: &[&str], values: &[T]) -> Parsed<T> {
        let number: u16 = r.choice(name, labels)?;
        values.get(usize::from(number)).copied().ok_or_else(|| {
            let message =
                format!("The {name} is {number}, which is not described, so the layer is left out.");
            self.unsupported = Some(message.clone());
            r.log.report(Code::BadValue, r.behind(2), message)
        })
    }

    fn read_attribute(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        match id {
            b"TMAP" => iff::rest(r, Width::Short, &mut |id, r| self.read_mapping(id, r)),
            b"AXIS" => self.axis = self.pick(r, "axis", AXES, &[0, 1, 2])?,
            _ => {
                let mut source = core::mem::replace(&mut self.source, Source::Shader(Function::default()));
                let outcome = match &mut source {
                    Source::Image(image) => self.read_image(image, id, r),
                    Source::Gradient(gradient) => self.read_gradient(gradient, id, r),
                    Source::Procedural(procedural) if id == b"VALU" => {
                        read_value(r).map(|value| procedural.value = value)
                    }
                    Source::Procedural(Procedural { function, .. }) | Source::Shader(function) => {
                        function.read(id, r)
                    }
                };
                self.source = source;
                return outcome;
            }
        }
        Ok(())
    }

    fn read_mapping(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        use Falloff::*;
        match id {
            b"CNTR" => self.mapping.centre = r.enveloped("centre", &mut self.animated)?,
            b"SIZE" => self.mapping.size = r.enveloped("size", &mut self.animated)?,
            b"ROTA" => self.mapping.rotation = r.enveloped("heading, pitch and bank", &mut self.animated)?,
            b"CSYS" => self.mapping.in_world = r.choice::<u16>("coordinates", &["object", "world"])? == 1,
            b"OREF" => {
                self.mapping.reference_object =
                    Some(r.string("reference object")?.value).filter(|name| names_something(name));
            }
            b"FALL" => {
                self.mapping.falloff =
                    self.pick(r, "falloff", FALLOFFS, &[Cubic, Spherical, Linear(0), Linear(1), Linear(2)])?;
                self.mapping.falloff_rates = r.enveloped("rates", &mut self.animated)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_image(&mut self, image: &mut ImageMap, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        use Projection::*;
        use Wrap::*;
        match id {
            b"PROJ" => {
                image.projection = self.pick(
                    r,
                    "projection",
                    PROJECTIONS,
                    &[Planar, Cylindrical, Spherical, Cubic, Front, Uv],
                )?;
            }
            b"IMAG" => image.clip = Some(r.index("clip")?),
            b"WRAP" => {
                for (wrap, name) in image.wrap.iter_mut().zip(["wrap across", "wrap down"]) {
                    *wrap = self.pick(r, name, WRAPS, &[Reset, Repeat, Mirror, Edge])?;
                }
            }
            b"WRPW" | b"WRPH" => {
                [image.repeats[usize::from(id == b"WRPH")]] = r.enveloped("repeats", &mut self.animated)?;
            }
            b"VMAP" => image.uv_map = r.string("UV map")?.value,
            b"AAST" => image.antialiasing = f32::from(r.flag("antialiasing")?) * r.number("strength")?,
            b"PIXB" => image.blends_pixels = r.flag("pixel blending")?,
            b"STCK" => {
                // Writers disagree on the layout, but in both the first two bytes are zero when it is off.
                image.sticky = r.read::<u16>("sticky")? != 0;
                r.read::<f32>("time")?;
            }
            b"TAMP" => [image.amplitude] = r.enveloped("amplitude", &mut self.animated)?,
            _ => {}
        }
        Ok(())
    }

    fn read_gradient(&mut self, gradient: &mut Gradient, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        use Interpolation::*;
        match id {
            b"PNAM" => gradient.input = r.string("input")?.value,
            b"INAM" => gradient.item = r.string("item")?.value,
            b"GRST" | b"GREN" => gradient.range[usize::from(id == b"GREN")] = r.number("end of range")?,
            b"GRPT" => drop(r.read::<u16>("repeat mode")?),
            b"FKEY" => {
                let count = r.rest().len() / 20;
                if let Err(stop) =
                    r.log.within(r.rest_span(), count, limits::GRADIENT_KEYS, "keys in one gradient")
                {
                    self.unsupported = Some("It has more keys than the limit.".to_owned());
                    return Err(stop);
                }
                gradient.keys.clear();
                for _ in 0..count {
                    let input = r.number("key input")?;
                    // On a scalar channel, green and blue hold junk.
                    let output =
                        r.floats("key output")?.map(|value| if value.is_finite() { value } else { 0.0 });
                    gradient.keys.push(Key { input, output });
                }
            }
            b"IKEY" => {
                let spans = 0..r.rest().len() / 2;
                let span =
                    |_| self.pick(r, "interpolation", &["linear", "spline", "step"], &[Linear, Spline, Step]);
                gradient.spans = spans.map(span).collect::<Parsed<_>>()?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn source_for(id: &[u8; 4], r: &Reader) -> Parsed<Source> {
    Ok(match id {
        b"IMAP" => Source::Image(ImageMap::new(Projection::Planar)),
        b"PROC" => Source::Procedural(Procedural::default()),
        b"GRAD" => Source::Gradient(Gradient::default()),
        b"SHDR" => Source::Shader(Function::default()),
        _ => {
            let message = format!("A block of type \"{}\" is not described, so it is left out.", latin1(id));
            return Err(r.log.report(Code::NotEvaluated, r.rest_span(), message));
        }
    })
}

fn read_value(r: &mut Reader) -> Parsed<[f32; 3]> {
    if r.rest().len() >= 12 { r.finite("value") } else { Ok([r.number("value")?; 3]) }
}

impl Function {
    fn read(&mut self, id: &[u8; 4], r: &mut Reader) -> Parsed<()> {
        if id == b"FUNC" {
            self.name = r.string("name")?.value;
            self.data = r.rest_span().holding(r.rest().to_vec());
        }
        Ok(())
    }
}
