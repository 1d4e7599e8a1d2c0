//! A GLB file while it is written: its JSON, and the one buffer that holds all its bytes.

use core::ptr;

use super::{
    error::{GlbError, Result},
    schema::{Accessor, Asset, Buffer, BufferView, Image as ImageEntry, Root, Sampler, Texture, gl},
};
use crate::{base::limits, image::Image, prelude::*};

/// Makes a PNG, which takes a library that the core does without.
pub type EncodePng<'a> = &'a dyn Fn(&Image) -> Result<Vec<u8>>;

/// Every chunk and view starts at a multiple of this.
const ALIGNMENT: usize = 4;
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub struct Writer<'a> {
    pub root: Root,
    binary: Vec<u8>,
    /// Bytes of JSON that count toward the limit.
    set_aside: usize,
    encode_png: EncodePng<'a>,
    /// The images that went in as they were, each with its position among the file's.
    originals: Vec<(&'a Image, usize)>,
}

impl<'a> Writer<'a> {
    pub fn new(encode_png: EncodePng<'a>) -> Self {
        let asset = Asset { version: "2.0", generator: "Texeltrace" };
        Self {
            root: Root { asset, ..Root::default() },
            binary: Vec::new(),
            set_aside: 0,
            encode_png,
            originals: Vec::new(),
        }
    }

    /// How many more bytes the limit allows.
    pub fn room(&self) -> usize {
        limits::GLB_BYTES.saturating_sub(self.binary.len() + self.set_aside)
    }

    /// Takes room for JSON that may grow faster than the bytes which it describes.
    pub fn set_aside(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.room() {
            return Err(GlbError::TooLarge);
        }
        self.set_aside += bytes;
        Ok(())
    }

    /// Adds an animation's times or values, of `width` numbers each, and returns their accessor.
    pub fn keys(&mut self, numbers: &[f32], width: usize) -> Result<usize> {
        let view = self.words(BufferView::default(), numbers, f32::to_le_bytes)?;
        Ok(self.accessor(Accessor::floats(view, 0, width, numbers.len() / width)))
    }

    /// Adds vertices of `width` numbers each, and returns their view.
    pub fn vertices(&mut self, numbers: &[f32], width: usize) -> Result<usize> {
        let view = BufferView {
            byte_stride: Some(width * size_of::<f32>()),
            target: Some(gl::ARRAY_BUFFER),
            ..BufferView::default()
        };
        self.words(view, numbers, f32::to_le_bytes)
    }

    /// Adds indices of as few bytes as serve, and returns their accessor.
    pub fn indices(&mut self, indices: &[u32], vertex_count: usize) -> Result<usize> {
        let view = BufferView { target: Some(gl::ELEMENT_ARRAY_BUFFER), ..BufferView::default() };
        // The greatest value of either type is reserved.
        let (component_type, buffer_view) = if vertex_count <= u16::MAX.into() {
            (gl::UNSIGNED_SHORT, self.words(view, indices, |index| (index as u16).to_le_bytes())?)
        } else {
            (gl::UNSIGNED_INT, self.words(view, indices, u32::to_le_bytes)?)
        };
        let count = indices.len();
        Ok(self.accessor(Accessor {
            buffer_view,
            component_type,
            count,
            r#type: "SCALAR",
            ..Accessor::default()
        }))
    }

    pub fn accessor(&mut self, accessor: Accessor) -> usize {
        pushed(&mut self.root.accessors, accessor)
    }

    /// Adds an image that other materials may wear too, and which is encoded only once.
    pub fn original_image(&mut self, image: &'a Image, name: &str) -> Result<usize> {
        if let Some(&(_, position)) = self.originals.iter().find(|(own, _)| ptr::eq(*own, image)) {
            return Ok(position);
        }
        let position = self.image(image, name)?;
        self.originals.push((image, position));
        Ok(position)
    }

    /// Adds an image, unless the file has its very bytes already.
    pub fn image(&mut self, image: &Image, name: &str) -> Result<usize> {
        let png = (self.encode_png)(image)?;
        if let Some(position) = self.root.images.iter().position(|own| self.bytes(own.buffer_view) == png) {
            return Ok(position);
        }
        let buffer_view = self.words(BufferView::default(), &png, |byte| [byte])?;
        let entry = ImageEntry { name: name.to_owned(), mime_type: "image/png", buffer_view };
        Ok(pushed(&mut self.root.images, entry))
    }

    pub fn texture(&mut self, source: usize, sampler: Sampler) -> usize {
        let sampler = pushed_once(&mut self.root.samplers, sampler);
        pushed_once(&mut self.root.textures, Texture { source, sampler })
    }

    /// glTF allows no empty buffer, so a scene of still cameras and lights has only its JSON.
    pub fn finish(mut self) -> Vec<u8> {
        let has_binary = !self.binary.is_empty();
        self.root.buffers.extend(has_binary.then_some(Buffer { byte_length: self.binary.len() }));
        let mut json = serde_json::to_vec(&self.root).expect("the schema has only names for keys");
        json.resize(json.len().next_multiple_of(ALIGNMENT), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let json_header = [word(json.len()), *b"JSON"];
        let binary_header = [word(self.binary.len()), *b"BIN\0"];
        let binary_header = if has_binary { binary_header.as_flattened() } else { &[] };
        let length = HEADER_BYTES + CHUNK_HEADER_BYTES + json.len() + binary_header.len() + self.binary.len();
        let header = [*b"glTF", word(2), word(length)];
        [header.as_flattened(), json_header.as_flattened(), &json, binary_header, &self.binary].concat()
    }

    fn bytes(&self, view: usize) -> &[u8] {
        let view = &self.root.buffer_views[view];
        &self.binary[view.byte_offset..][..view.byte_length]
    }

    fn words<T: Copy, const N: usize>(
        &mut self,
        view: BufferView,
        values: &[T],
        to_bytes: impl Fn(T) -> [u8; N],
    ) -> Result<usize> {
        let byte_offset = self.binary.len();
        let byte_length = values.len() * N;
        if byte_length > self.room() {
            return Err(GlbError::TooLarge);
        }
        self.binary.resize((byte_offset + byte_length).next_multiple_of(ALIGNMENT), 0);
        for (word, &value) in self.binary[byte_offset..].as_chunks_mut().0.iter_mut().zip(values) {
            *word = to_bytes(value);
        }
        Ok(pushed(&mut self.root.buffer_views, BufferView { byte_offset, byte_length, ..view }))
    }
}

/// Adds to a list, and returns the position.
pub fn pushed<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

/// The same, unless the list has its like.
pub fn pushed_once<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|own| *own == item).unwrap_or_else(|| pushed(list, item))
}
