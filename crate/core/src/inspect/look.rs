//! The user's choices on how to show something.

use hashbrown::HashSet;

use super::layer_id::LayerId;
use crate::{
    asset::raster::Reading,
    catalog::Address,
    model::{MaterialId, NodeId, Pose, PosedCamera, Shape, Shaping},
    prelude::*,
};

/// How to show something. Whatever does not apply to it is ignored.
#[apply(options)]
pub struct Look {
    /// How to read a file of pixels.
    pub reading: Reading,
    /// A ramp through which to preview a grey slice.
    pub ramp: Option<Address>,
    /// A channel to show alone.
    pub channel: ShownChannel,
    /// The position of a gauge's or a model's level of detail.
    pub level: usize,
    /// What a material is previewed on.
    pub shape: Shape,
    /// Whether the preview reaches beyond one copy of the texture, to show its wrap modes.
    pub tiled: bool,
    /// How to make a model: its subdivision, morphs and frame.
    pub shaping: Shaping,
    /// The position of the camera that a scene is seen through, in place of its current one.
    pub camera: Option<usize>,
    /// The position of the selected one among a scene's surfaces, which are parts of other files.
    pub surface: Option<usize>,
    /// The positions of a model's nodes to hide: an object's layers, a model's groups or a scene's items.
    /// A hidden light is switched off.
    pub hidden_layers: Vec<usize>,
    /// The positions of a model's materials to hide, with all that wears them.
    pub hidden_surfaces: Vec<usize>,
    /// Whether surfaces whose chains are broken are drawn in stripes.
    pub marks_missing: bool,
    /// A material, an image or another link of a chain. Surfaces that do not wear it are faded.
    pub picked_out: Option<Address>,
    /// Whether a model's mention of a material is shown on that model, and not by itself.
    pub on_model: bool,
    /// The model that goes with something else: its UVs over a picture, its top view under a gauge, or the one
    /// that is shown of those that a file names.
    pub model: Option<Address>,
    /// Texture layers to leave out.
    pub muted: Vec<LayerId>,
    /// A texture layer to show alone.
    pub solo: Option<LayerId>,
    /// Whether one-sided polygons are also drawn from behind.
    pub back_faces: bool,
    /// The side of a model's picture, which is 1,024 by default, or the longest side of a baked texture.
    pub size: Option<usize>,
}

impl Look {
    pub(super) fn hidden(&self) -> Hidden {
        Hidden {
            nodes: self.hidden_layers.iter().copied().collect(),
            materials: self.hidden_surfaces.iter().copied().collect(),
        }
    }

    /// The camera that a scene is seen through, if it has any.
    pub fn camera_in<'a>(&self, pose: &'a Pose) -> Option<&'a PosedCamera> {
        self.camera.and_then(|position| pose.cameras.get(position)).or(pose.camera())
    }
}

/// What a look hides, as sets: to show one of a scene's items alone hides thousands.
pub(super) struct Hidden {
    nodes: HashSet<usize>,
    materials: HashSet<usize>,
}

impl Hidden {
    /// Whether it has what a node draws with a material.
    pub fn has(&self, node: NodeId, material: MaterialId) -> bool {
        self.nodes.contains(&node.index()) || self.materials.contains(&material.index())
    }
}

/// Which channels to show. In JSON it is empty for all, `r`, `g`, `b` or `a`, or the ID of a material's channel.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(from = "String")]
pub enum ShownChannel {
    /// All of them together.
    #[default]
    All,
    /// One of a picture's red, green, blue and alpha, counted from 0.
    OfPicture(usize),
    /// The one of a material that has this [`crate::ChannelView::id`].
    OfMaterial(String),
}

impl From<String> for ShownChannel {
    fn from(word: String) -> Self {
        match ["r", "g", "b", "a"].iter().position(|&letter| letter == word) {
            Some(component) => Self::OfPicture(component),
            None if word.is_empty() => Self::All,
            None => Self::OfMaterial(word),
        }
    }
}
