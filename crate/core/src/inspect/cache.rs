//! The few files, images and meshes that were used last. Memory follows what is on screen.

use core::cell::{Cell, RefCell};

use super::scene::Stage;
use crate::{
    catalog::FileId,
    formats::{Document, images::Style},
    image::Image,
    prelude::*,
    read::Detail,
};

const SHELF_BYTES: usize = 64 << 20;
const SHELF_ITEMS: usize = 32;

pub(super) struct Opened {
    pub bytes: Vec<u8>,
    pub document: Document,
}

impl Opened {
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        Self { document: Document::read(path, &bytes, Detail::Values), bytes }
    }
}

type Make<'a, T> = &'a dyn Fn() -> Result<T, String>;

/// Most recently used last. The newest item stays, however large.
struct Shelf<Key, Item>(RefCell<Vec<(Key, Rc<Item>, usize)>>);

impl<Key, Item> Default for Shelf<Key, Item> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: PartialEq, Item> Shelf<Key, Item> {
    fn get(&self, key: Key, make: Make<Item>, weigh: fn(&Item) -> usize) -> Result<Rc<Item>, String> {
        let position = self.0.borrow().iter().position(|(own, ..)| *own == key);
        let item = match position {
            Some(position) => self.0.borrow_mut().remove(position).1,
            None => Rc::new(make()?),
        };
        let mut items = self.0.borrow_mut();
        let weight = weigh(&item);
        while !items.is_empty()
            && (items.len() >= SHELF_ITEMS
                || items.iter().map(|item| item.2).sum::<usize>().saturating_add(weight) > SHELF_BYTES)
        {
            items.remove(0);
        }
        items.push((key, item.clone(), weight));
        Ok(item)
    }
}

/// What an [`super::Inspector`] keeps from one question to the next.
#[derive(Default)]
pub struct Cache {
    revision: Cell<u64>,
    files: Shelf<FileId, Opened>,
    images: Shelf<(FileId, Style), Image>,
    stages: Shelf<FileId, Stage>,
}

impl Cache {
    pub(super) fn keep_only(&self, revision: u64) {
        // File numbers are never reused, so only what was built from several files can go stale.
        if self.revision.replace(revision) != revision {
            self.stages.0.take();
        }
    }

    pub(super) fn opened(&self, file: FileId, make: Make<Opened>) -> Result<Rc<Opened>, String> {
        self.files.get(file, make, |opened| opened.bytes.len())
    }

    pub(super) fn image(&self, file: FileId, style: Style, make: Make<Image>) -> Result<Rc<Image>, String> {
        self.images.get((file, style), make, |image| image.bytes().len())
    }

    /// Only one object is on screen at a time.
    pub(super) fn stage(&self, file: FileId, make: Make<Stage>) -> Result<Rc<Stage>, String> {
        self.stages.get(file, make, |_| SHELF_BYTES)
    }
}
