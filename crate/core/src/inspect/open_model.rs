//! A model that is being looked at, with the pictures that its materials have asked for so far.

use alloc::sync::Arc;
use core::cell::{Cell, OnceCell, RefCell};

use hashbrown::HashMap;

use super::error::{Error, Result};
use crate::{
    base::limits,
    catalog::{Address, FileId},
    image::Image,
    model::{Bounds, ImageId, LevelId, Model},
    prelude::*,
};

/// An image's pixels, and where a shell can ask for them.
pub(super) struct Picture {
    pub address: Address,
    pub image: Rc<Image>,
    /// Finding this out reads every pixel, and thousands of surfaces may ask.
    pub has_alpha: bool,
    /// Its smaller copies, once a trace has needed them. A trace is made again for each turn of the camera.
    pub reduced: OnceCell<Arc<Vec<Image>>>,
}

impl Picture {
    pub fn new(address: Address, image: Rc<Image>) -> Self {
        Self { address, has_alpha: image.has_alpha(), image, reduced: OnceCell::new() }
    }
}

/// A picture, or why there is none.
pub(super) type Loaded = Result<Rc<Picture>>;

pub(super) struct OpenModel {
    /// The file that the model's handles are parts of.
    pub file: FileId,
    pub model: Rc<Model>,
    pub bounds: Bounds,
    /// Whether it is only a shape that shows a material.
    pub is_preview: bool,
    /// The frame that its image sequences show, if not their first.
    pub frame: Option<i32>,
    /// For each of the model's images.
    pictures: Vec<OnceCell<Loaded>>,
    /// Several images may lead to one file, which is decoded and counted once.
    by_file: RefCell<HashMap<FileId, Loaded>>,
    pixels: Cell<usize>,
}

impl OpenModel {
    pub fn new(file: FileId, model: Model) -> Self {
        Self {
            file,
            bounds: model.flatten(LevelId::default()).bounds(),
            is_preview: false,
            frame: None,
            pictures: vec![OnceCell::new(); model.images.len()],
            by_file: RefCell::default(),
            pixels: Cell::new(0),
            model: Rc::new(model),
        }
    }

    /// A shape that shows a material, whose one image, if it has any, is this picture.
    pub fn preview(file: FileId, model: Model, picture: Option<Picture>) -> Self {
        let loaded = |picture| OnceCell::from(Ok(Rc::new(picture)));
        Self { is_preview: true, pictures: Vec::from_iter(picture.map(loaded)), ..Self::new(file, model) }
    }

    /// An image's picture, which `load` is asked for only the first time.
    pub fn picture(&self, image: ImageId, load: impl FnOnce() -> Loaded) -> Loaded {
        self.pictures[image.index()].get_or_init(load).clone()
    }

    /// An image file's picture, which `decode` is asked for only the first time, and only within the limit.
    pub fn picture_of_file(&self, file: FileId, decode: impl FnOnce() -> Result<Picture>) -> Loaded {
        self.by_file.borrow_mut().entry(file).or_insert_with(|| self.admit(decode)).clone()
    }

    /// A picture that `decode` is asked for only within the limit.
    pub fn admit(&self, decode: impl FnOnce() -> Result<Picture>) -> Loaded {
        if self.pixels.get() > limits::OBJECT_PIXELS {
            return Err(Error::TooManyPixels);
        }
        let picture = decode()?;
        self.pixels.set(self.pixels.get() + picture.image.pixels.len());
        Ok(Rc::new(picture))
    }
}
