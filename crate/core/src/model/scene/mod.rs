//! A model that is put together from other files' models, and that moves.

mod contents;
mod pose;

pub(crate) use self::contents::Animation;
pub use self::{
    contents::{MeshOrigin, Origins, Scene},
    pose::{
        Backdrop, Fog, FogCurve, LightFalloff, LightKind, Pose, PosedCamera, PosedLight, PosedNode, Transform,
    },
};
