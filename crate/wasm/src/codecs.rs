//! Zips and common pictures. This module runs only in a worker, where a blob can be read at once.

mod blob;
mod recogniser;

use texeltrace::{Image, Name};
use texeltrace_codecs::{Member, Packer, ZipError, list_zip};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use self::{blob::BlobStorage, recogniser::CoreModule};
use crate::{
    member::{MemberInfo, Refusal},
    values::Pixels,
};

/// A zip and those within it, read one member at a time.
#[wasm_bindgen]
pub struct Zip(Vec<Member<BlobStorage>>);

#[wasm_bindgen]
impl Zip {
    /// Lists a file whose `packing` the core has named, with paths inside `folder`.
    /// Returns nothing if it is no zip of loose files.
    pub fn open(blob: Blob, packing: &str, folder: &str, core: &CoreModule) -> Result<Option<Zip>, JsError> {
        let packing = packing.parse().map_err(|_| JsError::new("that is no kind of packing"))?;
        let members = list_zip(BlobStorage::new(blob), packing, &Name::from(folder), core)?;
        Ok(members.map(Self))
    }

    /// Its files. [`Self::read`] knows each by its position here, which is the same at every opening.
    #[wasm_bindgen(unchecked_return_type = "MemberInfo[]")]
    pub fn members(&self) -> Result<JsValue, JsError> {
        let members: Vec<_> = self.0.iter().map(describe).collect();
        Ok(serde_wasm_bindgen::to_value(&members)?)
    }

    /// Up to `most` bytes from the start of a member.
    pub fn read(&self, index: usize, most: f64) -> Result<Vec<u8>, JsError> {
        let member = self.0.get(index).ok_or_else(|| JsError::new("the zip has changed"))?;
        Ok(member.read_start(most as u64)?)
    }
}

fn describe(member: &Member<BlobStorage>) -> MemberInfo {
    let path = &member.path;
    let refusal = member.refusal.as_ref().map(|error| match error {
        ZipError::Encrypted => Refusal::Encrypted,
        ZipError::Limit(limit) => Refusal::OverLimit { most: limit.most, what: limit.what.to_owned() },
        error => Refusal::Unreadable { reason: error.to_string() },
    });
    MemberInfo {
        path: path.to_string(),
        stored_path: (path.bytes() != path.text().as_bytes()).then(|| path.bytes().to_vec()),
        size: member.size as f64,
        is_repeated: member.is_repeated,
        refusal,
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
        Ok(self.0.add(path, bytes)?)
    }

    /// The zip's bytes.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?)
    }
}

/// Decodes a PNG, JPEG, BMP, GIF or TIFF.
#[wasm_bindgen(js_name = decodePicture)]
pub fn decode_picture(file: &[u8]) -> Result<Pixels, JsError> {
    Ok((&texeltrace_codecs::decode(file)?).into())
}

/// A PNG of exactly these pixels.
#[wasm_bindgen(js_name = encodePng, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn encode_png(pixels: Pixels) -> Result<Vec<u8>, JsError> {
    let image = Image::try_from(pixels).map_err(JsError::new)?;
    Ok(texeltrace_codecs::encode_png(image.width, image.height, &image.pixels)?)
}
