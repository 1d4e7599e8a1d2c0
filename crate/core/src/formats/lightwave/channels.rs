//! The IDs of the ten channels.

use strum::VariantArray;

use crate::{model::Channel, read::iff::Id};

pub fn id_of(channel: Channel) -> &'static str {
    match channel {
        Channel::Colour => "COLR",
        Channel::Diffuse => "DIFF",
        Channel::Luminosity => "LUMI",
        Channel::Specular => "SPEC",
        Channel::Glossiness => "GLOS",
        Channel::Reflection => "REFL",
        Channel::Transparency => "TRAN",
        Channel::Refraction => "RIND",
        Channel::Translucency => "TRNL",
        Channel::Bump => "BUMP",
    }
}

pub fn with_id(id: &Id) -> Option<Channel> {
    Channel::VARIANTS.iter().copied().find(|&channel| id_of(channel).as_bytes() == id)
}
