//! What JavaScript supplies to a catalog, and how typed values cross in both directions.

use js_sys::{JSON, JsString};
use serde::{Serialize, de::DeserializeOwned};
use texeltrace::{Image, Store, StoreError, inert};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::values::Pixels;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "
/** Where a catalog gets bytes. It keeps none itself. */
export interface Host {
    read(path: string): Uint8Array;
    /** Hears that what `read` gave is not what was added. */
    noteChange?(path: string): void;
    /** Decodes a PNG, JPEG or BMP. Without it, chains report such images as unreadable. */
    decode?(file: Uint8Array): Pixels;
    /** Whether `decode` also reads GIF and TIFF. */
    decodesGifAndTiff?: boolean;
    /** Makes a PNG. Only a glTF file with textures, and the pictures of a report, need it. */
    encodePng?(pixels: Pixels): Uint8Array;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_file(this: &Host, path: &str) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method, catch, js_name = noteChange)]
    fn tell_of_change(this: &Host, path: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch, js_name = decode)]
    fn decode_file(this: &Host, file: &[u8]) -> Result<Pixels, js_sys::Error>;
    #[wasm_bindgen(method, catch, js_name = encodePng)]
    fn encode_pixels(this: &Host, pixels: Pixels) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method, getter, js_name = decode)]
    fn decoder(this: &Host) -> Option<js_sys::Function>;
    #[wasm_bindgen(method, getter, js_name = decodesGifAndTiff)]
    fn decodes_gif_and_tiff(this: &Host) -> Option<bool>;

    /// As [`JSON::parse`], of a text that need not be copied into wasm and out again.
    #[wasm_bindgen(catch, js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &JsString) -> Result<JsValue, JsValue>;
}

impl Host {
    /// The formats that it decodes.
    pub fn formats(&self) -> &'static [&'static str] {
        match self.decoder() {
            Some(_) if self.decodes_gif_and_tiff() == Some(true) => &["PNG", "JPEG", "BMP", "GIF", "TIFF"],
            Some(_) => &["PNG", "JPEG", "BMP"],
            None => &[],
        }
    }
}

fn reason(thrown: js_sys::Error) -> StoreError {
    let message = thrown.message().as_string().unwrap_or_default();
    message.trim_end_matches('.').into()
}

impl Store for Host {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        self.read_file(path).map_err(reason)
    }

    fn note_change(&self, path: &str) {
        // A host need not listen.
        self.tell_of_change(path).ok();
    }

    fn decode(&self, file: &[u8]) -> Result<Image, StoreError> {
        let pixels = self.decode_file(file).map_err(reason)?;
        Ok(Image::try_from(pixels)?)
    }

    fn encode_png(&self, image: &Image) -> Result<Vec<u8>, StoreError> {
        self.encode_pixels(image.into()).map_err(reason)
    }
}

/// Maps become plain objects, as in JSON.
const SERIALIZER: serde_wasm_bindgen::Serializer =
    serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);

pub fn to_value(value: &impl Serialize) -> Result<JsValue, JsError> {
    value.serialize(&SERIALIZER).map_err(|_| JsError::new("A value could not be converted."))
}

pub fn to_js<T: Tsify + Serialize>(answer: &T) -> Result<Ts<T>, JsError> {
    to_value(answer).map(Ts::new_unchecked)
}

pub fn from_js<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Result<T, JsError> {
    let plain = without_undefined(&value.js_value()).unwrap_or_default();
    serde_wasm_bindgen::from_value(plain)
        .map_err(|cause| JsError::new(&format!("An argument does not have the declared type. {cause}.")))
}

/// A trip through JSON drops fields that are `undefined`, which to JavaScript means absent.
fn without_undefined(value: &JsValue) -> Option<JsValue> {
    parse_json(&JSON::stringify(value).ok()?).ok()
}

/// The same values that the command line prints.
pub fn to_json<T: Serialize>(value: &T) -> Result<String, JsError> {
    Ok(inert::json(serde_json::to_string(value)?))
}
