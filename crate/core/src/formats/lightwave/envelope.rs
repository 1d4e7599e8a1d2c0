//! ENVL, which a still view only lists.

use crate::read::{
    Parsed, Reader,
    iff::{self, Id, Width},
};

const BEHAVIOURS: &[&str] = &["zero", "hold", "repeat", "oscillate", "offset repeat", "linear"];

pub fn read(r: &mut Reader) -> Parsed<()> {
    r.index("index")?;
    iff::rest(r, Width::Short, &mut read_attribute);
    Ok(())
}

fn read_attribute(id: &Id, r: &mut Reader) -> Parsed<()> {
    match id {
        b"TYPE" => r.read::<u16>("format and type").map(drop),
        b"NAME" => r.string("name").map(drop),
        b"PRE " | b"POST" => r.choice::<u16>("behaviour", BEHAVIOURS).map(drop),
        b"KEY " => r.floats::<2>("seconds and value").map(drop),
        b"SPAN" => read_span(r),
        _ => Ok(()),
    }
}

fn read_span(r: &mut Reader) -> Parsed<()> {
    r.id("curve")?;
    while r.rest().len() >= 4 {
        r.read::<f32>("parameter")?;
    }
    Ok(())
}
