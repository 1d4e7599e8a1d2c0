//! Two sessions, compared. Neither sees the other's files.

use js_sys::Array;
use texeltrace::{
    Address, Both, Compared, Comparison, Diff, Difference, Endings, Inventory, Likeness, Look, Store,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{
    catalog::Session,
    file::difference_value,
    host::{Host, from_js, to_js},
};

/// The files of two sessions, paired by their paths.
#[wasm_bindgen]
pub struct Pairing(texeltrace::Pairing);

#[wasm_bindgen]
impl Pairing {
    /// Pairs the files that they have now.
    #[wasm_bindgen(constructor)]
    pub fn new(older: &mut Session, newer: &mut Session) -> Self {
        let catalogs = Both { old: older.linked(), new: newer.linked() };
        Self(texeltrace::Pairing::of(catalogs.map(Inventory::of)))
    }

    /// The files that both have, by their paths in each session.
    #[wasm_bindgen(unchecked_return_type = "[older: string, newer: string][]")]
    pub fn pairs(&self) -> Array {
        let roots = self.0.roots();
        let in_session = |root: &str, path: &str| JsValue::from([root, path].concat());
        let paths = self.0.pairs().iter().map(|&pair| self.0.paths_of(pair));
        paths
            .map(|paths| Array::of2(&in_session(roots.old, paths.old), &in_session(roots.new, paths.new)))
            .collect()
    }

    /// `likenesses` says for each pair whether its bytes are the same, or in a sentence why that is not known.
    pub fn diff(
        &self,
        older: &mut Session,
        newer: &mut Session,
        #[wasm_bindgen(unchecked_param_type = "(boolean | string)[]")] likenesses: &Array,
    ) -> Result<Ts<Diff>, JsError> {
        let likenesses: Vec<Likeness> = likenesses.iter().map(likeness).collect();
        let roots = self.0.roots();
        let mut endings = || Both {
            old: Endings::of(older.linked(), roots.old),
            new: Endings::of(newer.linked(), roots.new),
        };
        to_js(&Diff::of(&self.0, &likenesses, &mut endings))
    }
}

fn likeness(value: JsValue) -> Likeness {
    match value.as_bool() {
        Some(true) => Likeness::Same,
        Some(false) => Likeness::Changed,
        None => Likeness::Unknown(value.as_string().unwrap_or_default()),
    }
}

/// How any two files differ. Of `host`, only the decoder is used.
#[wasm_bindgen(js_name = compareFiles)]
pub fn compare_files(
    old_path: &str,
    old_bytes: &[u8],
    new_path: &str,
    new_bytes: &[u8],
    host: &Host,
) -> Result<Ts<Comparison>, JsError> {
    let old = Compared { path: old_path, bytes: old_bytes };
    let new = Compared { path: new_path, bytes: new_bytes };
    to_js(&texeltrace::compare(old, new, &|file| host.decode(file).ok()))
}

/// How a picture of one session differs from one of another.
#[wasm_bindgen(
    js_name = differenceAcross,
    unchecked_return_type = "{ pixels: Pixels, changed: number, greatest: number }"
)]
pub fn difference_across(
    older: &mut Session,
    old_address: Ts<Address>,
    newer: &mut Session,
    new_address: Ts<Address>,
) -> Result<JsValue, JsError> {
    let old = older.inspector().picture(&from_js(&old_address)?, &Look::default())?;
    let new = newer.inspector().picture(&from_js(&new_address)?, &Look::default())?;
    Ok(difference_value(&Difference::of(&old, &new)?))
}
