//! The tags that geometry is likely to have. No source confirms any of them.

use super::layout::{Colour, Layout};

pub const FRONT_MATERIAL: u16 = 0x2030;
pub const BACK_MATERIAL: u16 = 0x2031;
pub const DISTANCES: u16 = 0x2046;
pub const POLYGON: u16 = 0x43;
pub const STRIP: u16 = 0x44;
pub const POLYSTRIP: u16 = 0x45;
pub const MESH: u16 = 0x46;

const VERTICES: u16 = 0x80;
const WITH_NORMAL: u16 = 1;
const WITH_RGBA: u16 = 2;
const WITH_UV: u16 = 8;

/// The vertices that a tag is likely to hold.
pub fn layout(tag: u16) -> Option<Layout> {
    let is_vertices = tag & !(WITH_NORMAL | WITH_RGBA | WITH_UV) == VERTICES;
    is_vertices.then_some(Layout {
        has_normal: tag & WITH_NORMAL != 0,
        colour: if tag & WITH_RGBA != 0 { Colour::Rgba } else { Colour::None },
        has_uv: tag & WITH_UV != 0,
    })
}
