//! Questions about one file, and the bundles that links carry.

use std::cell::RefCell;

use js_sys::{Array, Float32Array, Object, Reflect, Uint8Array, Uint32Array};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use texeltrace::{
    Difference, Format, Image, Mesh, MeshLayer, MeshPart, MeshSurface, Reading, Shaping, bundle::Bundle,
    limits, zip,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{
    host::{from_js, to_json, to_value},
    values::Pixels,
};

/// The largest picture whose memory is kept for the next.
const KEPT_PIXELS: usize = 4096 * 4096;

#[wasm_bindgen(typescript_custom_section)]
const MESH: &str = "
/** A drawable object in LightWave's left-handed coordinates. Each polygon corner is a vertex. */
export interface Mesh {
    positions: Float32Array<ArrayBuffer>;
    normals: Float32Array<ArrayBuffer>;
    /** Each vertex's polygon's normal; empty unless a cubic projection needs it. */
    facets: Float32Array<ArrayBuffer>;
    /** Four numbers a vertex, for each of its surface's `maps`: UV, weight or colour. */
    maps: Float32Array<ArrayBuffer>[];
    indices: Uint32Array<ArrayBuffer>;
    parts: MeshPart[];
    layers: MeshLayer[];
    surfaces: MeshSurface[];
}";

pub fn object(fields: &[(&str, &JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object.into()
}

/// A `Mesh`. Unlike [`object`], a derived serialiser makes each key's string only once.
#[derive(Serialize)]
struct MeshValue<'a> {
    #[serde(with = "preserve")]
    positions: Float32Array,
    #[serde(with = "preserve")]
    normals: Float32Array,
    #[serde(with = "preserve")]
    facets: Float32Array,
    #[serde(with = "preserve")]
    maps: Array,
    #[serde(with = "preserve")]
    indices: Uint32Array,
    parts: &'a [MeshPart],
    layers: &'a [MeshLayer],
    surfaces: &'a [MeshSurface],
}

pub fn mesh_value(mesh: &Mesh) -> Result<JsValue, JsError> {
    to_value(&MeshValue {
        positions: Float32Array::new_from_slice(mesh.positions.as_flattened()),
        normals: Float32Array::new_from_slice(mesh.normals.as_flattened()),
        facets: Float32Array::new_from_slice(mesh.facets.as_flattened()),
        maps: mesh.maps.iter().map(|map| Float32Array::new_from_slice(map.as_flattened())).collect(),
        indices: Uint32Array::new_from_slice(&mesh.indices),
        parts: &mesh.parts,
        layers: &mesh.layers,
        surfaces: &mesh.surfaces,
    })
}

pub fn difference_value(difference: &Difference) -> JsValue {
    object(&[
        ("pixels", &Pixels::from(&difference.image)),
        ("changed", &difference.changed.into()),
        ("greatest", &difference.greatest.into()),
    ])
}

/// A `Description`, as JSON.
#[wasm_bindgen(js_name = describeJson)]
pub fn describe_json(file: &[u8], name: &str, frame: Option<i32>) -> Result<String, JsError> {
    to_json(&texeltrace::describe_at(name, file, frame))
}

/// Decodes a BSL, VTX, PCX, TGA, SGI or ILBM file.
#[wasm_bindgen]
pub fn decode(file: &[u8], name: &str, reading: &str) -> Result<Pixels, JsError> {
    thread_local!(static SCRATCH: RefCell<Image> = RefCell::default());
    let reading: Reading = reading.parse()?;
    SCRATCH.with_borrow_mut(|image| {
        texeltrace::decode_into(name, file, reading, image)?;
        let pixels = Pixels::from(&*image);
        if image.pixels.len() > KEPT_PIXELS {
            *image = Image::default();
        }
        Ok(pixels)
    })
}

/// Reads a LightWave object and triangulates it.
#[wasm_bindgen(unchecked_return_type = "Mesh")]
pub fn mesh(file: &[u8], name: &str, shaping: Ts<Shaping>, level: usize) -> Result<JsValue, JsError> {
    mesh_value(&texeltrace::mesh_at_level(name, file, &from_js(&shaping)?, level)?)
}

/// The name of a file's format, whether the core needs all of it or only its start, and whether it is a picture
/// that only the host can decode.
/// Without `head`, it is what the extension claims.
#[wasm_bindgen(unchecked_return_type = "[format: string, needsWholeFile: boolean, isForeignImage: boolean]")]
pub fn identify(path: &str, head: &[u8]) -> Array {
    let format = Format::of(path, head);
    Array::of3(
        &format.name.into(),
        &format.needs_whole_file().into(),
        &(format.kind == texeltrace::Kind::Image && !format.is_decoded()).into(),
    )
}

/// How a file that starts with `head` shows that it may hold a zip, if it does.
#[wasm_bindgen(js_name = packingOf)]
pub fn packing_of(path: &str, head: &[u8]) -> Option<String> {
    let name: &str = zip::Packing::of(path, head)?.into();
    Some(name.to_owned())
}

/// Whether a file in a folder or a zip needs a look for a zip in it.
#[wasm_bindgen(js_name = nameAllowsZip)]
pub fn name_allows_zip(path: &str) -> bool {
    zip::name_allows_zip(path)
}

/// Whether a file is one that macOS adds beside another, to keep its attributes.
#[wasm_bindgen(js_name = isMacLitter)]
pub fn is_mac_litter(path: &str) -> bool {
    zip::is_mac_litter(path)
}

/// The limits that the host has to apply itself.
#[wasm_bindgen(
    unchecked_return_type = "{ headBytes: number, fileBytes: number, files: number, bundleBytes: number }"
)]
pub fn limits() -> JsValue {
    object(&[
        ("headBytes", &texeltrace::HEAD_BYTES.into()),
        ("fileBytes", &(limits::FILE_BYTES as f64).into()),
        ("files", &limits::FILES.into()),
        ("bundleBytes", &limits::BUNDLE_BYTES.into()),
    ])
}

/// A name that is safe to save a file under.
#[wasm_bindgen(js_name = safeName)]
pub fn safe_name(name: &str) -> String {
    texeltrace::path::safe_segment(name)
}

/// Packs a view and files for a link or a saved page.
#[wasm_bindgen(js_name = packBundle, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn pack_bundle(view: &str, paths: Vec<String>, files: Vec<Uint8Array>) -> Vec<u8> {
    let files: Vec<_> = files.iter().map(Uint8Array::to_vec).collect();
    Bundle { view, files: paths.iter().zip(&files).map(|(path, file)| (&**path, &**file)).collect() }.pack()
}

/// The view and the files of a bundle.
#[wasm_bindgen(js_name = unpackBundle, unchecked_return_type = "[view: string, files: [string, Uint8Array<ArrayBuffer>][]]")]
pub fn unpack_bundle(packed: &[u8]) -> Result<Array, JsError> {
    let Bundle { view, files } = Bundle::unpack(packed)?;
    let files: Array = files
        .into_iter()
        .map(|(path, file)| Array::of2(&path.into(), &Uint8Array::new_from_slice(file)))
        .collect();
    Ok(Array::of2(&view.into(), &files))
}
