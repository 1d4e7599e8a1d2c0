//! How a file's own numbers differ from a model's.

/// What was turned over to make a model, so that a trace can give the numbers that its file holds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Convention {
    /// The file's z points the other way.
    pub is_right_handed: bool,
    /// The file's v is 0 at the top of a picture.
    pub has_v_downward: bool,
}

impl Convention {
    /// A point or a direction, as the file has it.
    pub fn vector(self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        [x, y, if self.is_right_handed { 0.0 - z } else { z }]
    }

    /// A place on a picture, as the file has it.
    pub fn uv(self, [u, v]: [f32; 2]) -> [f32; 2] {
        [u, if self.has_v_downward { 1.0 - v } else { v }]
    }
}
