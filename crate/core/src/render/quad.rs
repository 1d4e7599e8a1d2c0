//! Tiles of a picture, their quads of 2 × 2 pixels, and the samples in each pixel.

use glam::DVec2;

use super::scan::Window;

/// A tile's side, in pixels. Its samples stay in the cache, and it still fills many batches.
pub const TILE: usize = 64;
/// The quads in a tile.
pub const QUADS: usize = TILE * TILE / QUAD_PIXELS;
/// The pixels in a quad.
pub const QUAD_PIXELS: usize = 4;
/// Where a pixel's samples are: the rotated grid that GPUs use.
pub const SAMPLES: [[f32; 2]; 4] = [[0.625, 0.125], [0.125, 0.375], [0.875, 0.625], [0.375, 0.875]];

/// The pixels of the tile at a column and a row.
pub fn tile(column: usize, row: usize, [width, height]: [usize; 2]) -> Window {
    let stretch = |nth: usize, side: usize| nth * TILE..side.min((nth + 1) * TILE);
    Window { columns: stretch(column, width), rows: stretch(row, height) }
}

/// A quad of a tile, counted row by row. Its pixels are in an evaluator's order: the lower two, then the upper.
#[derive(Clone, Copy, PartialEq)]
pub struct Quad(pub u16);

impl Quad {
    /// The quad that has a pixel of the tile, and which of its pixels that is.
    #[inline]
    pub fn of(x: usize, y: usize) -> (Self, usize) {
        let quad = y / 2 * (TILE / 2) + x / 2;
        (Self(quad as u16), x % 2 + 2 * (1 - y % 2))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Where in the tile one of its pixels is.
    #[inline]
    pub fn pixel(self, pixel: usize) -> [usize; 2] {
        let left = self.index() % (TILE / 2) * 2;
        let top = self.index() / (TILE / 2) * 2;
        [left + pixel % 2, top + 1 - pixel / 2]
    }

    /// Where in the picture a place within one of its pixels is.
    #[inline]
    pub fn place(self, tile: &Window, pixel: usize, [across, down]: [f32; 2]) -> DVec2 {
        let [x, y] = self.pixel(pixel);
        let x = (tile.columns.start + x) as f64;
        let y = (tile.rows.start + y) as f64;
        DVec2::new(x + f64::from(across), y + f64::from(down))
    }
}

/// Some of a quad's samples: four bits for each of its pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Coverage(pub u16);

impl Coverage {
    pub const WHOLE: Self = Self(u16::MAX);

    #[inline]
    pub fn add(&mut self, pixel: usize, sample: usize) {
        self.0 |= 1 << (4 * pixel + sample);
    }

    #[inline]
    pub fn has(self, pixel: usize, sample: usize) -> bool {
        self.0 >> (4 * pixel + sample) & 1 == 1
    }

    /// Those of one pixel.
    #[inline]
    pub fn of_pixel(self, pixel: usize) -> Self {
        Self(self.0 & 0xF << (4 * pixel))
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The mean of where its samples are within their pixels. Shading there keeps a small face from being
    /// evaluated far outside itself.
    #[inline]
    pub fn centroid(self) -> [f32; 2] {
        if self == Self::WHOLE {
            return [0.5; 2];
        }
        let mut sum = [0.0; 2];
        for (sample, [x, y]) in SAMPLES.into_iter().enumerate() {
            let count = (self.0 & 0x1111 << sample).count_ones() as f32;
            sum = [sum[0] + x * count, sum[1] + y * count];
        }
        let count = self.count() as f32;
        [sum[0] / count, sum[1] / count]
    }
}

/// The samples of one quad at which one face is seen.
#[derive(Clone, Copy)]
pub struct Patch {
    pub quad: Quad,
    pub coverage: Coverage,
    /// A position among the picture's faces.
    pub face: u32,
}

impl Patch {
    /// The patch as a number, by which patches sort quad by quad.
    pub fn pack(self) -> u64 {
        u64::from(self.quad.0) << 48 | u64::from(self.face) << 16 | u64::from(self.coverage.0)
    }

    pub fn unpack(packed: u64) -> Self {
        Self {
            quad: Quad((packed >> 48) as u16),
            face: (packed >> 16) as u32,
            coverage: Coverage(packed as u16),
        }
    }
}
