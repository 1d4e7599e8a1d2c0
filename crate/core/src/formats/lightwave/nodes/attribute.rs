//! The named settings of a node or a surface shader: an ENTR each, within META and ADAT.

use crate::{
    base::{Span, Spanned, finite_or_zero, words::decimal},
    formats::lightwave::{block::Block, block_reader::read_node_block, clip::Clip, framing::Framing},
    prelude::*,
    read::{Parsed, Reader, iff::Id},
};

const FORMS: Framing = Framing::Forms;

#[derive(Default)]
pub struct Attribute {
    pub name: String,
    pub span: Span,
    /// A single number is given three times.
    pub value: Option<Spanned<[f32; 3]>>,
    pub is_animated: bool,
    /// Its texture layers, which do not know their channel yet.
    pub blocks: Vec<Block>,
    pub clip: Option<Box<Clip>>,
}

/// Adds those in a container, at whatever depth they are.
pub fn read_all(r: &mut Reader, all: &mut Vec<Attribute>) {
    FORMS.each(r, &mut |id, r| {
        match id {
            b"ENTR" => all.push(Attribute::read(r)),
            b"SSHD" | b"ATTR" | b"META" | b"ADAT" => read_all(r, all),
            _ => {}
        }
        Ok(())
    });
}

impl Attribute {
    fn read(r: &mut Reader) -> Self {
        let mut attribute = Self { span: r.rest_span(), ..Self::default() };
        FORMS.each(r, &mut |id, r| match id {
            b"NAME" => r.string("name").map(|name| attribute.name = name.value),
            b"VALU" => attribute.read_typed_value(r),
            _ => Ok(()),
        });
        attribute
    }

    fn read_typed_value(&mut self, r: &mut Reader) -> Parsed<()> {
        match &*r.string("type")?.value {
            "int" => {
                let number = r.read::<i32>("value")? as f32;
                self.value = Some(r.behind(4).holding([number; 3]));
            }
            "double" => self.value = Some(read_doubles(r, 1)?),
            "vparam" | "vparam3" | "ClipID" => FORMS.each(r, &mut |id, r| self.read_part(id, r)),
            _ => {}
        }
        Ok(())
    }

    fn read_part(&mut self, id: &Id, r: &mut Reader) -> Parsed<()> {
        match id {
            b"VALU" => {
                let count: u32 = r.read("count")?;
                self.value = Some(read_doubles(r, count)?);
            }
            b"TXTR" => FORMS.each(r, &mut |id, r| {
                if id == b"BLOK" {
                    self.blocks.push(read_node_block(r)?);
                }
                Ok(())
            }),
            b"CLIP" => self.clip = Some(Box::new(Clip::read_unnumbered(r, FORMS))),
            id => self.is_animated |= id.starts_with(b"ENV"),
        }
        Ok(())
    }

    /// The first of its numbers.
    pub fn number(&self) -> Option<f32> {
        Some(self.value?.value[0])
    }
}

fn read_doubles(r: &mut Reader, count: u32) -> Parsed<Spanned<[f32; 3]>> {
    let start = r.offset();
    let first = read_double(r)?;
    let numbers = if count >= 3 { [first, read_double(r)?, read_double(r)?] } else { [first; 3] };
    Ok(Span::from(start..r.offset()).holding(numbers))
}

fn read_double(r: &mut Reader) -> Parsed<f32> {
    let field = r.take("value", 8)?;
    let number = f64::from_be_bytes(field.rest().try_into().unwrap_or_default()) as f32;
    r.log.field("value", field.rest_span(), || decimal(number));
    if !number.is_finite() {
        r.report_not_finite("value", 8);
    }
    Ok(finite_or_zero(number))
}

/// The numbers in the VPVL of a VPRM, which is how older nodes keep a setting.
pub fn read_parameter<const N: usize>(r: &mut Reader, animated: &mut bool) -> Option<Spanned<[f32; N]>> {
    let mut numbers = None;
    FORMS.each(r, &mut |id, r| {
        if id == b"VPRM" {
            r.read::<u32>("dimensions")?;
            r.read::<u32>("type")?;
            FORMS.each(r, &mut |id, r| {
                if id == b"VPVL" {
                    numbers = Some(r.rest_span().holding(r.enveloped("value", animated)?));
                }
                Ok(())
            });
        }
        Ok(())
    });
    numbers
}
