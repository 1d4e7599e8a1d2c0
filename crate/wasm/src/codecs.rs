//! Zips and common pictures. This module runs only in a worker, where a blob can be read at once.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{Array, Uint8Array};
use texeltrace::Image;
use texeltrace_codecs::{Archive, Packer};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::values::{Pixels, error};

/// Each read of a blob is a round trip to the browser, so small members come many at a time.
const WINDOW_BYTES: u64 = 1 << 20;

/// A blob of any size, of which only a window is in memory.
struct BlobReader {
    blob: Blob,
    position: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl Read for BlobReader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !(self.window_start..self.window_start + self.window.len() as u64).contains(&self.position) {
            let slice = self.blob.slice_with_f64_and_f64(
                self.position as f64,
                self.position.saturating_add(WINDOW_BYTES) as f64,
            );
            let buffer = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
            self.window = Uint8Array::new(
                &buffer.map_err(|_| io::Error::other("the file has moved or changed"))?.into(),
            )
            .to_vec();
            self.window_start = self.position;
        }
        let count = (&self.window[(self.position - self.window_start) as usize..]).read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A zip, read one member at a time.
#[wasm_bindgen]
pub struct Zip(Archive<BlobReader>);

#[wasm_bindgen]
impl Zip {
    /// Reads the directory.
    #[wasm_bindgen(constructor)]
    pub fn new(blob: Blob) -> Result<Self, JsError> {
        Archive::open(BlobReader { blob, position: 0, window: Vec::new(), window_start: 0 })
            .map(Self)
            .map_err(error)
    }

    /// Each file's index, path and size.
    #[wasm_bindgen(unchecked_return_type = "[number, string, number][]")]
    pub fn members(&self) -> Result<Array, JsError> {
        let members = self.0.members().map_err(error)?.into_iter();
        Ok(members
            .map(|member| Array::of3(&member.index.into(), &member.path.into(), &(member.size as f64).into()))
            .collect())
    }

    /// Up to `most` bytes from the start of a member.
    pub fn read(&mut self, index: usize, most: f64) -> Result<Vec<u8>, JsError> {
        self.0.read(index, most as u64).map_err(error)
    }
}

/// A zip being built.
#[wasm_bindgen]
#[derive(Default)]
pub struct ZipPacker(Packer);

#[wasm_bindgen]
impl ZipPacker {
    /// An empty zip.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        self.0.add(path, bytes).map_err(error)
    }

    /// The zip's bytes.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        self.0.finish().map_err(error)
    }
}

/// Decodes a PNG, JPEG or BMP.
#[wasm_bindgen(js_name = decodePicture)]
pub fn decode_picture(file: &[u8]) -> Result<Pixels, JsError> {
    Ok((&texeltrace_codecs::decode(file).map_err(error)?).into())
}

/// A PNG of exactly these pixels.
#[wasm_bindgen(js_name = encodePng, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn encode_png(pixels: Pixels) -> Result<Vec<u8>, JsError> {
    let image = Image::from(pixels);
    texeltrace_codecs::encode_png(image.width, image.height, &image.pixels).map_err(error)
}
