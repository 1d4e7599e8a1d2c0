//! A model that is being looked at, with the pictures that its materials have asked for so far.

use alloc::sync::Arc;
use core::cell::{Cell, OnceCell, RefCell};

use hashbrown::HashMap;

use super::{
    error::{Error, Result},
    look::Look,
    origins::{Assembly, Origins, SurfaceOrigin},
};
use crate::{
    base::limits,
    catalog::{Address, FileId, Target},
    image::Image,
    model::{Bounds, MaterialId, Model, Pose, World},
    prelude::*,
    shade::Stage,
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

/// A model at one frame.
pub(super) struct OpenModel {
    pub file: FileId,
    pub model: Rc<Model>,
    pub bounds: Bounds,
    pub origins: Rc<Origins>,
    /// Whether it is only a shape that shows a material.
    pub is_preview: bool,
    /// The frame that it is shown at. A scene always has one; without, each image sequence shows its first.
    pub frame: Option<i32>,
    /// Those that are the same at every frame.
    pub stills: Rc<Pictures>,
    /// Those of its image sequences.
    pub of_frame: Pictures,
    pose: OnceCell<Pose>,
    world: OnceCell<World>,
    last_frame: Cell<Option<Rc<Self>>>,
}

impl OpenModel {
    pub fn new(file: FileId, Assembly { model, bounds, origins }: Assembly) -> Self {
        Self {
            file,
            frame: model.scene.as_ref().map(|scene| scene.frames.first),
            model: Rc::new(model),
            bounds,
            origins: Rc::new(origins),
            is_preview: false,
            stills: Rc::default(),
            of_frame: Pictures::default(),
            pose: OnceCell::new(),
            world: OnceCell::new(),
            last_frame: Cell::default(),
        }
    }

    /// The last frame is kept, since a picture, a pick and a trace of it follow one another.
    pub fn at_frame(&self, frame: i32) -> Rc<Self> {
        let kept = self.last_frame.take().filter(|last| last.frame == Some(frame));
        let open = kept.unwrap_or_else(|| Rc::new(self.moved_to(frame)));
        self.last_frame.set(Some(open.clone()));
        open
    }

    /// It shares all that does not change with time.
    fn moved_to(&self, frame: i32) -> Self {
        Self {
            model: self.model.clone(),
            origins: self.origins.clone(),
            frame: Some(frame),
            stills: self.stills.clone(),
            of_frame: Pictures::default(),
            pose: OnceCell::new(),
            world: OnceCell::new(),
            last_frame: Cell::default(),
            ..*self
        }
    }

    pub fn pose(&self) -> &Pose {
        self.pose.get_or_init(|| self.model.pose(self.frame))
    }

    /// What is guessed or left out in shaping it, and in posing it.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.model.notes.clone();
        notes.extend(self.model.note_on(self.pose()));
        notes
    }

    /// Present for a scene. A light that the look hides does not shine.
    pub fn stage(&self, look: &Look) -> Option<Stage> {
        Stage::without_lights(&self.model, self.pose(), &look.hidden_layers)
    }

    pub fn world(&self) -> &World {
        self.world.get_or_init(|| self.model.world(self.pose()))
    }

    pub fn origin(&self, material: MaterialId) -> SurfaceOrigin {
        self.origins.surfaces[material.index()]
    }
}

/// Pictures by the part that they are of. Several images may lead to one, which is decoded and counted once.
#[derive(Default)]
pub(super) struct Pictures {
    by_part: RefCell<HashMap<Target, Loaded>>,
    pixels: Cell<usize>,
}

impl Pictures {
    /// `decode` is asked only the first time, and only within the limit.
    pub fn of(&self, part: Target, decode: &dyn Fn() -> Result<Picture>) -> Loaded {
        self.by_part.borrow_mut().entry(part).or_insert_with(|| self.admit(decode)).clone()
    }

    fn admit(&self, decode: &dyn Fn() -> Result<Picture>) -> Loaded {
        if self.pixels.get() > limits::OBJECT_PIXELS {
            return Err(Error::TooManyPixels);
        }
        let picture = decode()?;
        self.pixels.set(self.pixels.get() + picture.image.pixels.len());
        Ok(Rc::new(picture))
    }
}
