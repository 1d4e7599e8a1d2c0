//! The smaller copies of images, made when a program first needs them and shared from then on.

use core::ptr;

use crate::{
    prelude::*,
    shade::{Mipmap, Program},
};

#[derive(Default)]
pub struct Mipmaps<'a>(Vec<Mipmap<'a>>);

impl<'a> Mipmaps<'a> {
    /// Gives their smaller copies to those of a program's images that it may shrink.
    pub fn complete(&mut self, program: &Program, images: &mut [Mipmap<'a>]) {
        for (unit, image) in images.iter_mut().enumerate() {
            if program.shrinks(unit) {
                *image = self.with_copies(image);
            }
        }
    }

    fn with_copies(&mut self, image: &Mipmap<'a>) -> Mipmap<'a> {
        if let Some(known) = self.0.iter().find(|known| ptr::eq(known.full(), image.full())) {
            return known.clone();
        }
        let mipmap = Mipmap::new(image.full());
        self.0.push(mipmap.clone());
        mipmap
    }
}
