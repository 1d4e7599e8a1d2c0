//! Why a model cannot be written.

use crate::{
    base::{limits, words::grouped},
    prelude::*,
};

pub type Result<T> = core::result::Result<T, GlbError>;

/// Its text is a clause that can follow a colon.
#[derive(Debug, thiserror::Error)]
pub enum GlbError {
    #[error("it would take more than {} bytes, which is the limit", grouped(limits::GLB_BYTES))]
    TooLarge,
    #[error("{0}")]
    Encoding(Box<dyn core::error::Error + Send + Sync>),
}
