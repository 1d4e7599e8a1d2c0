//! The two sides of a diff.

use crate::prelude::*;

/// One thing of the old archive, and its like of the new.
#[apply(plain_data)]
#[derive(Copy, Default)]
pub struct Both<T> {
    /// The old archive's.
    pub old: T,
    /// The new archive's.
    pub new: T,
}

impl<T> Both<T> {
    /// Does the same to each.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Both<U> {
        Both { old: change(self.old), new: change(self.new) }
    }

    /// Borrows each.
    pub fn as_ref(&self) -> Both<&T> {
        Both { old: &self.old, new: &self.new }
    }
}
