//! What a scene has beyond an object: instances, cameras, lights and motion.
//!
//! The scene is played once, as a `Recording`. Its nodes rest in one pose, and each track that leaves that is a channel.

mod animation;
mod cameras;
mod lights;
mod losses;
mod meshes;
mod nodes;
mod reach;
mod recording;

pub use self::{losses::losses, recording::Recording};
use self::{meshes::Meshes, reach::Reach};
use super::{error::Result, surface::NodePrimitives, writer::Writer};
use crate::prelude::*;

/// Node `n` of the file is node `n` of the model. `primitives` has those of each.
pub fn write(
    writer: &mut Writer,
    name: &str,
    recording: &Recording,
    primitives: Vec<NodePrimitives>,
) -> Result<()> {
    nodes::write(&mut writer.root, name, recording);
    let holders = Meshes::new(recording, primitives).write(writer)?;
    let reach = Reach::new(recording.model, recording.rest);
    cameras::write(&mut writer.root, recording.rest, &reach);
    lights::write(&mut writer.root, recording.rest, &reach);
    animation::write(writer, name, recording, &holders)
}
