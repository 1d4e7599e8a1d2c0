//! The few files, images and models that were used last. Memory follows what is on screen.

use core::cell::{Cell, RefCell};

use super::{error::Result, open_model::OpenModel};
use crate::{
    asset::raster::Style,
    catalog::FileId,
    formats::Document,
    image::{Adjustment, Image},
    model::Shaping,
    prelude::*,
    read::Detail,
};

/// How much is kept of each kind of item.
const KEPT_BYTES: usize = 64 << 20;
const KEPT_ITEMS: usize = 32;

pub(super) struct Opened {
    pub bytes: Vec<u8>,
    pub document: Document,
}

impl Opened {
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        Self { document: Document::read(path, &bytes, Detail::Values), bytes }
    }
}

type Make<'a, T> = &'a dyn Fn() -> Result<T>;

/// What an [`super::Inspector`] keeps from one question to the next.
#[derive(Default)]
pub struct Cache {
    revision: Cell<u64>,
    files: RecentlyUsed<FileId, Opened>,
    images: RecentlyUsed<(FileId, Style, Vec<Adjustment>), Image>,
    models: RecentlyUsed<(FileId, Shaping), OpenModel>,
}

impl Cache {
    pub(super) fn keep_only(&self, revision: u64) {
        // File numbers are never reused, so only what was built from several files can go stale.
        if self.revision.replace(revision) != revision {
            self.models.clear();
        }
    }

    pub(super) fn opened(&self, file: FileId, make: Make<Opened>) -> Result<Rc<Opened>> {
        self.files.get(file, make, |opened| opened.bytes.len())
    }

    pub(super) fn has_file(&self, file: FileId) -> bool {
        self.files.has(&file)
    }

    pub(super) fn image(
        &self,
        file: FileId,
        style: Style,
        adjustments: &[Adjustment],
        make: Make<Image>,
    ) -> Result<Rc<Image>> {
        self.images.get((file, style, adjustments.to_vec()), make, |image| image.bytes().len())
    }

    pub(super) fn has_model(&self, file: FileId, shaping: &Shaping) -> bool {
        self.models.has(&(file, shaping.clone()))
    }

    /// Only one model is on screen at a time, so each counts as all that is kept.
    pub(super) fn model(
        &self,
        file: FileId,
        shaping: &Shaping,
        make: Make<OpenModel>,
    ) -> Result<Rc<OpenModel>> {
        self.models.get((file, shaping.clone()), make, |_| KEPT_BYTES)
    }
}

/// The most recently used is last. The newest item stays, however large.
struct RecentlyUsed<Key, Item>(RefCell<Vec<Kept<Key, Item>>>);

struct Kept<Key, Item> {
    key: Key,
    item: Rc<Item>,
    bytes: usize,
}

impl<Key, Item> Default for RecentlyUsed<Key, Item> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: PartialEq, Item> RecentlyUsed<Key, Item> {
    fn get(&self, key: Key, make: Make<Item>, size_of: fn(&Item) -> usize) -> Result<Rc<Item>> {
        let item = match self.take(&key) {
            Some(item) => item,
            None => Rc::new(make()?),
        };
        self.keep(Kept { key, item: item.clone(), bytes: size_of(&item) });
        Ok(item)
    }

    fn has(&self, key: &Key) -> bool {
        self.0.borrow().iter().any(|kept| kept.key == *key)
    }

    fn take(&self, key: &Key) -> Option<Rc<Item>> {
        let mut all = self.0.borrow_mut();
        let position = all.iter().position(|kept| kept.key == *key)?;
        Some(all.remove(position).item)
    }

    fn keep(&self, newest: Kept<Key, Item>) {
        let mut all = self.0.borrow_mut();
        all.push(newest);
        let mut bytes: usize = all.iter().map(|kept| kept.bytes).sum();
        while all.len() > KEPT_ITEMS || (all.len() > 1 && bytes > KEPT_BYTES) {
            bytes -= all.remove(0).bytes;
        }
    }

    fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}
