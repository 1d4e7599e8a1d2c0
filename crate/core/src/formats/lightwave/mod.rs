//! LightWave objects: LWO2 in full, LWOB mapped onto the same model, and the geometry of LWO3 and LXOB.

pub mod block;
mod block_reader;
mod channels;
mod clip;
mod convert;
mod envelope;
mod form;
mod geometry;
mod inherit;
pub mod links;
mod lwo3;
mod lwob;
mod nodes;
mod object;
mod parents;
mod primitives;
mod resolve;
pub mod surface;

use self::form::Form;
pub use self::object::Object;
use crate::{
    asset::{Fact, Kind, Outline, Part},
    base::{
        Code,
        words::{grouped, latin1},
    },
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Parsed, Reader, iff},
};

pub static LWO: Format = Format {
    name: "LWO",
    kind: Kind::Object,
    extensions: &["lwo", "lxo"],
    recognise: |head, _| head.starts_with(b"FORM") && head.get(8..12).and_then(Form::of).is_some(),
    read: Some(read),
};

fn read(r: Reader) -> Parsed<Content> {
    let file = iff::Form::open(r, "a LightWave object")?;
    let id = file.id;
    let Some(form) = Form::of(&id.value) else {
        let message =
            format!("This is an IFF file of type \"{}\", not a LightWave object.", latin1(&id.value));
        return Err(r.log.report(Code::Unrecognised, id.span, message));
    };
    let mut object = Object { form, ..Object::default() };
    file.each("object", &mut |id, chunk| object.read_chunk(id, chunk));
    if form.has_node_materials() {
        let message = format!(
            "{} materials are node graphs, which are not evaluated. The geometry is shown in plain grey.",
            form.name()
        );
        r.log.report(Code::NotEvaluated, id.span, message);
    }
    object.resolve(r.log);
    Ok(Content::Object(Box::new(object)))
}

impl Outlined for Object {
    fn outline(&self, outline: &mut Outline) {
        self.list_parts(outline);
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Clip => self.clips[part.index].facts(),
            Kind::Surface | Kind::Layer => self.surfaces[part.index].facts(),
            _ => {
                let mut facts = self.geometry.facts();
                facts.push(Fact::new("Surfaces", grouped(self.surfaces.len())));
                facts
            }
        }
    }
}
