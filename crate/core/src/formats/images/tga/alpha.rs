//! What a TGA's alpha means, and what is done about it.

use super::{Tga, footer::AttributeType, header, treatment::Treatment};
use crate::{
    asset::{Fact, raster::Reading},
    base::{Code, Span},
    image::Rgba,
    prelude::*,
    read::Reader,
};

impl Tga {
    pub(super) fn treatment(&self, file: &[u8], reading: Reading) -> Treatment {
        match reading {
            Reading::StoredAlpha => Treatment::Kept,
            Reading::NoAlpha => Treatment::MadeOpaque,
            _ if self.is_invisible(file) => Treatment::MadeOpaque,
            _ if self.premultiplication().is_some() => Treatment::DividedOut,
            _ => Treatment::Kept,
        }
    }

    /// The byte that says that the colours are premultiplied.
    fn premultiplication(&self) -> Option<Span> {
        let stated = self.attribute_type?;
        (stated.value == AttributeType::Premultiplied).then_some(stated.span)
    }

    /// The byte that says that the stored alpha is none.
    pub(super) fn alpha_denial(&self) -> Option<Span> {
        let stated = self.attribute_type?;
        (!stated.value.is_alpha()).then_some(stated.span)
    }

    /// Whether alpha is zero in every pixel that the file has.
    fn is_invisible(&self, file: &[u8]) -> bool {
        self.header.has_alpha() && *self.is_invisible.get_or_init(|| !self.has_alpha_other_than(file, 0))
    }

    fn has_alpha_other_than(&self, file: &[u8], alpha: u8) -> bool {
        let samples = self.header.samples;
        let Some(map) = &self.header.map else {
            return self
                .stored_values(file)
                .any(|values| samples.has_alpha_other_than(values.of(file), alpha));
        };
        self.find_index(file, |index| map.colour(index).is_some_and(|entry| entry[3] != alpha)).is_some()
    }

    pub(super) fn check_alpha(&self, r: &Reader) {
        if self.is_invisible(r.file) {
            let message =
                "Alpha is zero in every pixel, so the image is shown opaque. The stored alpha can be chosen.";
            r.log.report(Code::Adjusted, header::DESCRIPTOR, message.to_owned());
        } else if let Some(denial) = self.alpha_denial()
            && self.has_alpha_other_than(r.file, 255)
        {
            let message = "The extension area says that there is no alpha, but the alpha bytes make some pixels \
                           transparent. The usual reading uses them, and no-alpha does not.";
            r.log.report(Code::AlphaConflict, denial, message.to_owned());
        }
    }

    /// The step of a trace that does to a pixel what is done to the stored samples.
    pub(super) fn alpha_step(&self, file: &[u8], reading: Reading, mut pixel: Rgba) -> Option<Fact> {
        let treatment = self.treatment(file, reading);
        treatment.apply(core::slice::from_mut(&mut pixel));
        let step = match treatment {
            Treatment::Kept => return None,
            Treatment::DividedOut => Fact::pixel("Premultiplied", pixel)
                .noting("The colour is divided by alpha.")
                .at(self.premultiplication()?),
            Treatment::MadeOpaque if reading == Reading::NoAlpha => Fact::pixel("Made opaque", pixel)
                .noting("The extension area says that there is no alpha.")
                .at(self.alpha_denial()?),
            Treatment::MadeOpaque => {
                Fact::pixel("Made opaque", pixel).noting("Alpha is zero in every pixel.")
            }
        };
        Some(step)
    }
}
