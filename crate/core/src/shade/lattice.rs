//! The random table that all noise is made from, drawn as LightWave's SDK draws it.

use glam::Vec3;

use crate::prelude::*;

const ROWS: usize = 256;
const SEED: u32 = 665;

/// The column that holds a shuffle of the rows' numbers. The three before it are a direction of length 1.
pub const SHUFFLE: usize = 3;

/// It is made when it is needed, which takes a few microseconds and saves 4 KB of download.
#[derive(Debug, Clone, PartialEq)]
pub struct Lattice(Vec<[f32; 4]>);

impl Lattice {
    pub const EMPTY: Self = Self(Vec::new());

    pub fn new() -> Self {
        let mut random = Twister::new(SEED);
        let mut rows = Vec::with_capacity(ROWS);
        for row in 0..ROWS {
            // The first three go to noise of one and two dimensions.
            let [_, _, _, x, y, z] = core::array::from_fn(|_| random.signed_fraction());
            rows.push(Vec3::new(x, y, z).normalize().extend(row as f32).to_array());
        }
        for row in (1..ROWS).rev() {
            let other = random.next() as usize % ROWS;
            let displaced = rows[other][SHUFFLE];
            rows[other][SHUFFLE] = rows[row][SHUFFLE];
            rows[row][SHUFFLE] = displaced;
        }
        Self(rows)
    }

    /// One column's number in each of `rows`, which are whole and wrap around.
    pub fn look_up(&self, column: usize, rows: &[f32], out: &mut [f32]) {
        // Adding this leaves a whole number in the low bits, for far less than a checked cast costs.
        const TO_LOW_BITS: f32 = (3 << 22) as f32;
        let table = &self.0[..ROWS];
        for (out, row) in out.iter_mut().zip(rows) {
            *out = table[(row + TO_LOW_BITS).to_bits() as usize % ROWS][column];
        }
    }

    /// Row by row.
    pub fn into_numbers(self) -> Vec<f32> {
        self.0.into_flattened()
    }
}

/// MT19937 with the seeding of 1999, which no crate offers.
struct Twister {
    state: [u32; Self::WORDS],
    position: usize,
}

impl Twister {
    const WORDS: usize = 624;

    fn new(mut seed: u32) -> Self {
        let mut half = || {
            let high = seed >> 16;
            seed = seed.wrapping_mul(69069).wrapping_add(1);
            high
        };
        Self { state: core::array::from_fn(|_| half() << 16 | half()), position: 0 }
    }

    fn next(&mut self) -> u32 {
        let ahead = |steps: usize| self.state[(self.position + steps) % Self::WORDS];
        let joined = ahead(0) & 0x8000_0000 | ahead(1) & 0x7FFF_FFFF;
        let mut word = ahead(397) ^ (joined >> 1) ^ ((joined & 1) * 0x9908_B0DF);
        self.state[self.position] = word;
        self.position = (self.position + 1) % Self::WORDS;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9D2C_5680;
        word ^= (word << 15) & 0xEFC6_0000;
        word ^ (word >> 18)
    }

    /// From -1 to 1.
    fn signed_fraction(&mut self) -> f32 {
        const MASK: u32 = 0x7FFF_FFFF;
        1.0 - 2.0 * (self.next() & MASK) as f32 / MASK as f32
    }
}
