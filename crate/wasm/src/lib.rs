//! The boundary with JavaScript: conversions only.
//!
//! It is built twice. `inspector` is the module that every visit needs; `codecs` is fetched when a
//! zip, a JPEG or an export first calls for it.

#[cfg(feature = "inspector")]
mod catalog;
#[cfg(feature = "codecs")]
mod codecs;
#[cfg(feature = "inspector")]
mod diff;
#[cfg(feature = "inspector")]
mod file;
#[cfg(feature = "inspector")]
mod host;
#[cfg(any(feature = "inspector", feature = "codecs"))]
mod member;
#[cfg(feature = "inspector")]
mod playback;
#[cfg(any(feature = "inspector", feature = "codecs"))]
mod values;
#[cfg(feature = "inspector")]
mod workspace;

use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
