//! What links and looks call a texture layer.

use crate::{base::limits, model::MaterialId};

/// A layer's number is its material's position times this, plus its own. Links of format 1 store such numbers, so
/// this can never change.
const NUMBERS_PER_MATERIAL: usize = 128;

const _: () = assert!(limits::LAYERS <= NUMBERS_PER_MATERIAL, "two layers would have one number");

/// A layer of one of a model's materials. In JSON and in links it is one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "number"))]
#[serde(from = "u32", into = "u32")]
pub struct LayerId {
    /// The material that it is on.
    pub material: MaterialId,
    /// Its position among that material's layers.
    pub position: usize,
}

impl From<u32> for LayerId {
    fn from(number: u32) -> Self {
        let material = MaterialId::new(number as usize / NUMBERS_PER_MATERIAL);
        Self { material, position: number as usize % NUMBERS_PER_MATERIAL }
    }
}

impl From<LayerId> for u32 {
    fn from(id: LayerId) -> Self {
        (id.material.index() * NUMBERS_PER_MATERIAL + id.position) as u32
    }
}
