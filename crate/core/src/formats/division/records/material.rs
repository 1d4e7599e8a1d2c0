use super::fields::{self, Floats, Record, rgb};
use crate::{
    asset::{Fact, Value},
    base::{Code, Name, Span, Spanned},
    formats::division::tags::Tag,
    image::from_unit,
    prelude::*,
    read::{Parsed, Reader},
};

/// The types of MATERIAL_TEXTURE that are described.
const NO_TEXTURE: u8 = 0;
const NAMED_TEXTURE: u8 = 2;

/// A MATERIAL record.
#[apply(plain_data)]
#[derive(Default)]
pub struct Material {
    /// Its name within the library.
    pub name: Name,
    /// The whole record.
    pub span: Span,
    /// Whether some of the record is lost.
    pub damaged: bool,
    /// The name of its texture.
    pub texture: Option<Spanned<Name>>,
    /// The name of the ramp that colours a grey slice.
    pub ramp: Option<Spanned<Name>>,
    /// Red, green and blue.
    pub ambient: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue.
    pub diffuse: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue; a fourth number is guessed to be the exponent.
    pub specular: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue.
    pub emissive: Option<Spanned<Vec<f32>>>,
    /// One number, or one for each of red, green and blue.
    pub opacity: Option<Spanned<Vec<f32>>>,
}

impl Material {
    /// DIFFUSE, which is white where absent.
    pub(crate) fn colour(&self) -> [f32; 3] {
        rgb(&self.diffuse).unwrap_or([1.0; 3])
    }

    fn read_texture(&mut self, r: &mut Reader) -> Parsed<()> {
        match r.read("texture type")? {
            NO_TEXTURE => {}
            NAMED_TEXTURE => self.texture = fields::reference(r)?,
            other => {
                let name = &self.name;
                let message = format!(
                    "Texture type {other} is not described, so \"{name}\" is shown without a texture."
                );
                r.log.report(Code::NotDescribed, r.behind(1), message);
            }
        }
        Ok(())
    }
}

impl Record for Material {
    fn new(span: Span, damaged: bool) -> Self {
        Self { span, damaged, ..Self::default() }
    }

    fn read_field(&mut self, tag: Tag, r: &mut Reader) -> Parsed<()> {
        match tag {
            Tag::Name => self.name = fields::name(r)?.value,
            Tag::MaterialTexture => self.read_texture(r)?,
            Tag::Ambient => self.ambient = fields::floats(r, 3)?,
            Tag::Diffuse => self.diffuse = fields::floats(r, 3)?,
            Tag::Specular => self.specular = fields::floats(r, 3)?,
            Tag::Emissive => self.emissive = fields::floats(r, 3)?,
            Tag::Opacity => self.opacity = fields::floats(r, 1)?,
            Tag::MaterialRamp => self.ramp = fields::reference(r)?,
            _ => {}
        }
        Ok(())
    }

    fn facts(&self) -> Vec<Fact> {
        let facts = [
            fields::reference_fact("Texture", &self.texture),
            fields::reference_fact("Ramp", &self.ramp),
            colour_fact("Diffuse", &self.diffuse),
            colour_fact("Ambient", &self.ambient),
            colour_fact("Specular", &self.specular),
            colour_fact("Emissive", &self.emissive),
            colour_fact("Opacity", &self.opacity),
        ];
        facts.into_iter().flatten().collect()
    }
}

fn colour_fact(label: &str, field: &Floats) -> Option<Fact> {
    let Spanned { value, span } = field.as_ref()?;
    let fact = Fact::new(label, Value::Decimals(value.clone())).at(*span);
    Some(match rgb(field) {
        Some(colour) => fact.coloured(from_unit(colour)),
        None => fact,
    })
}
