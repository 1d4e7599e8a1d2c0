//! Values that both modules hand to JavaScript. Each is a copy that its receiver owns.

use js_sys::{Object, Uint8Array, Uint8ClampedArray};
use texeltrace::{Image, Rgba};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PIXELS: &str = "
/** RGBA with straight alpha, top row first. */
export interface Pixels {
    width: number;
    height: number;
    data: Uint8ClampedArray<ArrayBuffer>;
    /** False if the file is cut short. The pixels that it lacks are transparent black. */
    complete: boolean;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Pixels")]
    pub type Pixels;

    #[wasm_bindgen(method, getter)]
    pub fn width(this: &Pixels) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn height(this: &Pixels) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn data(this: &Pixels) -> Uint8ClampedArray;
    #[wasm_bindgen(method, getter)]
    fn complete(this: &Pixels) -> Option<bool>;

    #[wasm_bindgen(method, setter)]
    fn set_width(this: &Pixels, width: usize);
    #[wasm_bindgen(method, setter)]
    fn set_height(this: &Pixels, height: usize);
    #[wasm_bindgen(method, setter)]
    fn set_data(this: &Pixels, data: Uint8ClampedArray);
    #[wasm_bindgen(method, setter)]
    fn set_complete(this: &Pixels, complete: bool);
}

/// V8 copies with `memcpy` only between arrays of one type, so the bytes are copied first and clamped after.
pub fn clamped(image: &Image) -> Uint8ClampedArray {
    Uint8ClampedArray::new(&Uint8Array::new_from_slice(image.bytes()).buffer())
}

impl From<&Image> for Pixels {
    fn from(image: &Image) -> Self {
        let pixels: Self = Object::new().unchecked_into();
        pixels.set_width(image.width);
        pixels.set_height(image.height);
        pixels.set_data(clamped(image));
        pixels.set_complete(image.complete);
        pixels
    }
}

impl TryFrom<Pixels> for Image {
    type Error = &'static str;

    /// They may come from a program's own decoder.
    fn try_from(pixels: Pixels) -> Result<Self, Self::Error> {
        let width = pixels.width();
        let height = pixels.height();
        let data = pixels.data();
        let count = width.saturating_mul(height);
        if count == 0 || count.saturating_mul(size_of::<Rgba>()) != data.length() as usize {
            return Err("its `data` does not have four bytes for each of `width` × `height` pixels");
        }
        let mut rgba = vec![[0; 4]; count];
        data.copy_to(rgba.as_flattened_mut());
        Ok(Self { width, height, pixels: rgba, complete: pixels.complete().unwrap_or(true) })
    }
}
