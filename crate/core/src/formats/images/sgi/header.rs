//! An SGI image's first 512 bytes.

use strum::VariantNames;

use crate::{
    asset::raster::Size,
    base::Span,
    prelude::*,
    read::{Parsed, Reader},
};

pub const BYTES: usize = 512;
pub const SIZE: Span = Span::at(6, 4);
pub const CHANNELS: Span = Span::at(10, 2);
pub const GREATEST: Span = Span::at(16, 4);
pub const MAP_MODE: Span = Span::at(104, 4);

/// What the samples mean. All but the first are obsolete.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::FromRepr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
pub enum MapMode {
    Normal,
    /// One byte holds red in bits 0 to 2, green in 3 to 5 and blue in 6 and 7.
    Dithered,
    /// Indices into the colour map of the screen that showed the image.
    Screen,
    /// No picture, but such a colour map.
    #[strum(to_string = "colour map")]
    ColourMap,
}

pub struct Header {
    pub size: Size,
    pub is_packed: bool,
    /// Bytes in a sample.
    pub unit: usize,
    pub stored_channels: usize,
    /// The greatest sample, as the writer claims.
    pub greatest: u32,
    /// Absent if it is none that is described.
    pub map_mode: Option<MapMode>,
}

impl Header {
    pub fn read(r: &mut Reader) -> Parsed<Self> {
        let _header = r.group("header", BYTES);
        r.signature("an SGI image", &[0x01, 0xDA])?;
        let storage: u8 = r.choice("storage", &["raw", "run-length"])?;
        let unit = usize::from(r.read::<u8>("bytes per sample")?);
        if storage > 1 || !matches!(unit, 1 | 2) {
            let message = format!("No SGI variant has storage {storage} and {unit} bytes a sample.");
            return Err(r.malformed(2, message));
        }
        let dimension: u16 = r.read("dimension")?;
        let width: u16 = r.read("width")?;
        let stated_height: u16 = r.read("height")?;
        let channels = usize::from(r.read::<u16>("channels")?);
        if channels == 0 && dimension > 2 {
            return Err(r.malformed(2, "The image has no channels.".to_owned()));
        }
        r.read::<u32>("least sample")?;
        let greatest = r.read("greatest sample")?;
        r.bytes("unused", 4)?;
        r.text("image name", 80)?;
        let map_mode = MapMode::from_repr(r.choice("map mode", MapMode::VARIANTS)?);
        r.bytes("unused", 404)?;

        let is_packed = storage == 1;
        let height = if dimension == 1 { 1 } else { stated_height };
        // Packed rows can be shared, so each needs no more than its eight bytes in the tables.
        let pixels_a_byte = if is_packed { usize::from(width) / 8 + 1 } else { 1 };
        let most = r.rest().len().saturating_mul(pixels_a_byte);
        let size = Size::checked(r, SIZE, [width.into(), height.into()], most)?;
        Ok(Self { size, is_packed, unit, stored_channels: channels.max(1), greatest, map_mode })
    }

    /// The channels that are drawn.
    pub fn channels(&self) -> usize {
        self.stored_channels.min(4)
    }

    pub fn channel_names(&self) -> &'static [&'static str] {
        let names: &[_] =
            if self.channels() < 3 { &["Grey", "Alpha"] } else { &["Red", "Green", "Blue", "Alpha"] };
        match self.map_mode {
            Some(MapMode::Screen) if self.channels() == 1 => &["Index"],
            _ if self.is_dithered() => &["BBGGGRRR"],
            _ => &names[..self.channels()],
        }
    }

    /// Whether it is dithered, and has the one byte a pixel that the mode calls for.
    pub fn is_dithered(&self) -> bool {
        self.map_mode == Some(MapMode::Dithered) && self.stored_channels == 1 && self.unit == 1
    }

    /// Whether the samples claim to have fewer bits than they take.
    pub fn claims_fewer_bits(&self) -> bool {
        let full_range = (1 << (8 * self.unit)) - 1;
        (1..full_range).contains(&self.greatest) && (self.greatest + 1).is_power_of_two()
    }

    pub fn row_bytes(&self) -> usize {
        self.size.width * self.unit
    }

    /// A row's number in the file, where rows are numbered upward and through all the planes.
    pub fn stored_row(&self, channel: usize, y: usize) -> usize {
        (channel + 1) * self.size.height - 1 - y
    }

    /// Where a stored row starts, or else the end of the file.
    pub fn row_start(&self, file: &[u8], row: usize) -> usize {
        let start = if self.is_packed {
            let entry = Span::at(BYTES + row * 4, 4).of(file).first_chunk();
            entry.map_or(usize::MAX, |&entry| u32::from_be_bytes(entry) as usize)
        } else {
            BYTES + row * self.row_bytes()
        };
        start.min(file.len())
    }

    pub fn samples<'a>(&self, bytes: &'a [u8]) -> impl Iterator<Item = u32> + use<'a> {
        bytes.chunks_exact(self.unit).map(|sample| match *sample {
            [high, low] => u16::from_be_bytes([high, low]).into(),
            _ => sample[0].into(),
        })
    }
}
