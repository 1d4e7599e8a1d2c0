//! The inspector module's knowledge of formats, by way of JavaScript.

use texeltrace::zip::Packing;
use texeltrace_codecs::Recogniser;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const RECOGNISER: &str = "
/** The core module's functions of these names. */
export interface Recogniser {
    nameAllowsZip(path: string): boolean;
    packingOf(path: string, head: Uint8Array): string | undefined;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Recogniser")]
    pub type CoreModule;

    #[wasm_bindgen(method, js_name = nameAllowsZip)]
    fn ask_name_allows_zip(this: &CoreModule, path: &str) -> bool;
    #[wasm_bindgen(method, js_name = packingOf)]
    fn ask_packing_of(this: &CoreModule, path: &str, head: &[u8]) -> Option<String>;
}

impl Recogniser for CoreModule {
    fn name_allows_zip(&self, path: &str) -> bool {
        self.ask_name_allows_zip(path)
    }

    fn packing_of(&self, path: &str, head: &[u8]) -> Option<Packing> {
        self.ask_packing_of(path, head)?.parse().ok()
    }
}
