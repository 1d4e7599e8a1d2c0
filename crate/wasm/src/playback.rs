//! A model's frame as typed arrays.

use js_sys::{Array, Float32Array};
use texeltrace::{Playback, model::Morphed};
use wasm_bindgen::prelude::*;

use crate::{file::object, host::to_value};

#[wasm_bindgen(typescript_custom_section)]
const PLAYBACK: &str = "
/** A model at one frame. Its mesh and its shaders stay as they are. */
export interface Playback {
    /** For each node: the first three rows of its matrix, and then its opacity, which is 0 if it is not drawn. */
    instances: Float32Array<ArrayBuffer>;
    /** The shaders' uniform block `Stage`. Only a scene has one. */
    stage: Float32Array<ArrayBuffer>;
    morphed: Morphed[];
    /** The one of a scene's cameras that the look chooses. */
    camera: SceneCamera | undefined;
    /** The paths of the files that its image sequences show. When these change, so does its shading. */
    sequenceFiles: string[];
}

/** Successive vertices of a mesh, as morphs have moved them. */
export interface Morphed {
    firstVertex: number;
    positions: Float32Array<ArrayBuffer>;
    normals: Float32Array<ArrayBuffer>;
}";

pub fn playback_value(playback: &Playback) -> Result<JsValue, JsError> {
    let morphed: Array = playback.morphed.iter().map(morphed_value).collect();
    Ok(object(&[
        ("instances", &Float32Array::new_from_slice(playback.instances.as_flattened())),
        ("stage", &Float32Array::new_from_slice(&playback.stage)),
        ("morphed", &morphed),
        ("camera", &to_value(&playback.camera)?),
        ("sequenceFiles", &to_value(&playback.sequence_files)?),
    ]))
}

fn morphed_value(morphed: &Morphed) -> JsValue {
    object(&[
        ("firstVertex", &morphed.vertices.start.into()),
        ("positions", &Float32Array::new_from_slice(morphed.positions.as_flattened())),
        ("normals", &Float32Array::new_from_slice(morphed.normals.as_flattened())),
    ])
}
