//! What leaves the inspector as a new file or a link.

pub mod bundle;
pub(crate) mod gltf;
mod names;

pub use self::{
    gltf::Glb,
    names::{Export, ExportFormat},
};
