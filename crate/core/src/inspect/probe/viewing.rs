//! All that has a say in how a model is seen.

use crate::{
    inspect::{files::Files, look::Look, open_model::OpenModel},
    prelude::*,
    shade::Camera,
};

/// What a model is drawn on.
#[apply(options)]
#[derive(Copy)]
pub struct Screen {
    /// The picture's width and height in pixels. With them, images are filtered and bumps are lit as they are there.
    pub size: Option<[f32; 2]>,
    /// The colour behind the model, from 0 to 1. A scene has its own.
    pub backdrop: [f32; 3],
}

#[derive(Clone, Copy)]
pub(in crate::inspect) struct Viewing<'a> {
    pub files: Files<'a>,
    pub open: &'a OpenModel,
    pub look: &'a Look,
    pub camera: Camera,
    pub screen: Screen,
}
