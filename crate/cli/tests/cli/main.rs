//! The command as users and scripts meet it. One binary, so that it is linked once.

#[cfg(unix)]
mod caps;
mod check;
mod diff;
mod export;
mod export_models;
mod export_safety;
mod export_scenes;
#[cfg(unix)]
mod image_limits;
mod inspect;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod model_limits;
#[cfg(unix)]
mod object_limits;
mod palettes;
mod probe;
mod report;
mod sandbox;
mod scenes;
mod usage;
mod workspace;
#[cfg(unix)]
mod zip_limits;
mod zips;
