//! A LightWave object as an asset.

use super::{form::Form, object::Object};
use crate::{
    asset::{
        Appearance, Asset, Content, Fact, Format, Kind, Outline, Part, PlainColour, Show, Support, Value,
    },
    base::{Code, Spanned, words::short_text},
    image::Adjustment,
    model::{Channel, FlatMesh, Model, Shaping},
    prelude::*,
    read::{Parsed, Reader, iff},
};

pub static LWO: Format = Format {
    name: "LWO",
    kind: Kind::Object,
    extensions: &["lwo", "lxo"],
    recognise: |head, _| head.starts_with(b"FORM") && head.get(8..12).and_then(Form::of).is_some(),
    support: Support::Decoded(read),
    meant_for: &[Kind::Scene],
    ..Format::UNKNOWN
};

fn read(r: Reader) -> Parsed<Content> {
    let file = iff::Form::open(r, "a LightWave object")?;
    let id = file.id;
    let Some(form) = Form::of(&id.value) else {
        let message =
            format!("This is an IFF file of type \"{}\", not a LightWave object.", short_text(&id.value));
        return Err(r.log.report(Code::Unrecognised, id.span, message));
    };
    let mut object = Object { form, ..Object::default() };
    file.each("object", &mut |id, chunk| object.read_chunk(id, chunk));
    object.resolve(r.log);
    Ok(Box::new(object))
}

impl Asset for Object {
    fn outline(&self, outline: &mut Outline) {
        self.list_parts(outline);
    }

    fn variety(&self) -> Option<&'static str> {
        Some(self.form.name())
    }

    fn show(&self, part: &Part) -> Show {
        if part.kind == Kind::Clip { Show::Picture } else { Show::Model }
    }

    fn appearance(&self, part: &Part) -> Appearance {
        if part.kind != Kind::Surface {
            return Appearance::None;
        }
        Appearance::Colour(PlainColour { rgb: self.surfaces[part.index].value(Channel::Colour), span: None })
    }

    fn adjustments(&self, part: &Part) -> &[Spanned<Adjustment>] {
        &self.clips[part.index].adjustments
    }

    fn model(&self, file: &[u8], shaping: &Shaping) -> Option<Model> {
        Some(self.to_model(file, shaping))
    }

    fn flat_mesh(&self, file: &[u8], shaping: &Shaping) -> Option<FlatMesh> {
        Some(self.to_flat_mesh(file, shaping))
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Clip => self.clips[part.index].facts(),
            Kind::Surface | Kind::Layer => self.surfaces[part.index].facts(),
            Kind::ObjectLayer => self.geometry.layers[part.index].facts(),
            _ => {
                let mut facts = self.geometry.facts();
                facts.push(Fact::new("Surfaces", Value::Count(self.surfaces.len())));
                facts
            }
        }
    }
}
