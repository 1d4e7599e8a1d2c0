//! What takes Unicode's large tables. A JavaScript engine has its own, which spare the page a download.

use crate::prelude::*;

/// As [`str::to_lowercase`].
pub fn lowercase(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { tables::lowercase(text) }
}

/// Normalisation form D.
pub fn decomposed(text: &str) -> String {
    tables::decomposed(text)
}

#[cfg(not(all(feature = "js", target_family = "wasm")))]
mod tables {
    use icu_normalizer::DecomposingNormalizerBorrowed;

    use crate::prelude::*;

    pub fn lowercase(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn decomposed(text: &str) -> String {
        DecomposingNormalizerBorrowed::new_nfd().normalize_iter(text.chars()).collect()
    }
}

#[cfg(all(feature = "js", target_family = "wasm"))]
mod tables {
    use js_sys::JsString;

    use crate::prelude::*;

    pub fn lowercase(text: &str) -> String {
        JsString::from(text).to_lower_case().into()
    }

    pub fn decomposed(text: &str) -> String {
        JsString::from(text).normalize("NFD").into()
    }
}
