//! Pictures, views and traces of what a catalog holds. Files are read again, and pixels decoded,
//! only when something shows them.
//!
//! Each module answers one question, from the `Files` that it is given. [`Inspector`] is their public face.

mod body;
mod cache;
mod chains;
mod clips;
mod compare;
mod drawn;
mod error;
mod files;
mod gauge;
mod glb;
mod inspector;
mod layer_id;
mod layers;
mod lone_file;
mod look;
mod mentioned;
mod models;
mod notes;
mod open_model;
mod pen;
mod picture;
mod portrait;
mod probe;
mod scene;
mod sheet;
mod source;
mod spot;
mod store;
mod textures;
mod trace;
mod usage;
mod view;

pub use self::{
    body::{Body, Choice, Swatch},
    cache::Cache,
    compare::{Change, Comparison, Difference},
    error::Error,
    gauge::{Drawing, Stroke},
    inspector::Inspector,
    layer_id::LayerId,
    layers::{ChannelView, LayerView, ObjectLayerView, SurfaceView},
    lone_file::{decode, decode_into, mesh, shaped_mesh, structure},
    look::{Look, ShownChannel},
    probe::{ChannelProbe, LayerProbe, Probe},
    scene::{MaterialShading, Shading},
    sheet::Section,
    spot::Spot,
    store::{Store, StoreError},
    usage::Usage,
    view::View,
};
