//! Pictures, views and traces of what a catalog holds. Files are read again, and pixels decoded,
//! only when something shows them.
//!
//! Each module answers one question, from the `Files` that it is given. [`Inspector`] is their public face.

mod assembly;
mod body;
mod cache;
mod chains;
mod choice;
mod clips;
mod companions;
mod compare;
mod definition;
mod diff;
mod drawn;
mod error;
mod files;
mod gauge;
mod glb;
mod inspector;
mod items;
mod layer_id;
mod layers;
mod lone_file;
mod look;
mod markings;
mod mentioned;
mod models;
mod notes;
mod open_model;
mod origins;
mod parts;
mod pen;
mod picture;
mod playback;
mod portrait;
mod probe;
mod shading;
mod sheet;
mod source;
mod spot;
mod store;
mod textures;
mod top_view;
mod trace;
mod usage;
mod view;
mod wearers;

pub use self::{
    body::{Body, Swatch},
    cache::Cache,
    choice::Choice,
    compare::{Change, ChangedPicture, Compared, Comparison, Decoder, Difference, compare},
    diff::{
        Both, ChangedChain, ChangedFile, Diff, Endings, Inventory, Likeness, ListedFile, Pairing, Shift,
        Uncompared,
    },
    error::Error,
    gauge::{Drawing, Stroke},
    inspector::Inspector,
    items::{ItemView, SceneView},
    layer_id::LayerId,
    layers::{ChannelView, LayerView, SurfaceView},
    lone_file::{decode, decode_into, mesh, mesh_at_level, shaped_mesh, structure},
    look::{Look, ShownChannel},
    parts::{Nouns, ObjectLayerView},
    playback::{Playback, SceneCamera},
    probe::{ChannelProbe, ItemProbe, LayerProbe, LightingProbe, Probe, Screen, Sight},
    shading::{MaterialShading, Shading},
    sheet::Section,
    spot::Spot,
    store::{Store, StoreError},
    top_view::TopView,
    usage::Usage,
    view::View,
    wearers::{UvLayout, Wearer},
};
