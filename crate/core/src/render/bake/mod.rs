//! Textures made by running a program over a model's triangles, laid flat.

mod atlas;
mod charts;
mod layout;
mod normal_map;
mod texels;

pub(crate) use self::{
    atlas::Atlas,
    charts::Charts,
    layout::Layout,
    normal_map::{Relief, normal_map},
    texels::Baker,
};
