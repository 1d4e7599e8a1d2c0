//! Values that both modules hand to JavaScript. Each is a copy that its receiver owns.

use js_sys::{Object, Uint8Array, Uint8ClampedArray};
use texeltrace::Image;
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

impl From<Pixels> for Image {
    fn from(pixels: Pixels) -> Self {
        let width = pixels.width();
        let height = pixels.height();
        let mut rgba = vec![[0; 4]; width * height];
        pixels.data().copy_to(rgba.as_flattened_mut());
        Self { width, height, pixels: rgba, complete: true }
    }
}
