//! An entry of a menu.

use crate::prelude::*;

/// One of several ways to show something.
#[apply(plain_data)]
pub struct Choice<Id> {
    /// What a [`crate::Look`] calls it.
    pub id: Id,
    /// What people call it.
    pub label: String,
}
