//! What a vertex is made of: xyz, then perhaps a normal and a colour, then perhaps uv.

use core::fmt;

use glam::Vec3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub has_normal: bool,
    pub colour: Colour,
    pub has_uv: bool,
}

/// As a number, it is how many floats the colour has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    None = 0,
    Rgb = 3,
    Rgba = 4,
}

/// One vertex, as the file has it.
pub struct Vertex {
    pub position: Vec3,
    pub normal: Option<Vec3>,
    pub colour: Option<[f32; 4]>,
    pub uv: Option<[f32; 2]>,
}

impl Layout {
    /// Those with a normal come first: three numbers of length 1 are seldom a colour.
    pub const ALL: [Self; 10] = [
        Self { has_normal: true, colour: Colour::Rgba, has_uv: true },
        Self { has_normal: true, colour: Colour::Rgba, has_uv: false },
        Self { has_normal: true, colour: Colour::None, has_uv: true },
        Self { has_normal: true, colour: Colour::None, has_uv: false },
        Self { has_normal: false, colour: Colour::Rgba, has_uv: true },
        Self { has_normal: false, colour: Colour::Rgba, has_uv: false },
        Self { has_normal: false, colour: Colour::Rgb, has_uv: true },
        Self { has_normal: false, colour: Colour::Rgb, has_uv: false },
        Self { has_normal: false, colour: Colour::None, has_uv: true },
        Self { has_normal: false, colour: Colour::None, has_uv: false },
    ];

    pub fn has_colour(self) -> bool {
        self.colour != Colour::None
    }

    /// The size of one vertex.
    pub fn bytes(self) -> usize {
        let floats =
            3 + 3 * usize::from(self.has_normal) + self.colour as usize + 2 * usize::from(self.has_uv);
        floats * size_of::<f32>()
    }

    /// The vertex at the start of `bytes`.
    pub fn vertex(self, bytes: &[u8]) -> Vertex {
        let mut floats = floats(bytes);
        let mut next = || floats.next().unwrap_or_default();
        Vertex {
            position: Vec3::new(next(), next(), next()),
            normal: self.has_normal.then(|| Vec3::new(next(), next(), next())),
            colour: match self.colour {
                Colour::None => None,
                Colour::Rgb => Some([next(), next(), next(), 1.0]),
                Colour::Rgba => Some([next(), next(), next(), next()]),
            },
            uv: self.has_uv.then(|| [next(), next()]),
        }
    }

    pub fn vertices(self, bytes: &[u8]) -> impl Iterator<Item = Vertex> {
        bytes.chunks_exact(self.bytes()).map(move |bytes| self.vertex(bytes))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let normal = if self.has_normal { ", normal" } else { "" };
        let colour = match self.colour {
            Colour::None => "",
            Colour::Rgb => ", RGB",
            Colour::Rgba => ", RGBA",
        };
        let uv = if self.has_uv { ", uv" } else { "" };
        write!(f, "xyz{normal}{colour}{uv}")
    }
}

pub fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes))
}
