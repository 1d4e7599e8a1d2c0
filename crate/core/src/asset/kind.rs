//! The kinds of file and of part, and what follows from being one.

use crate::{base::Code, prelude::*};

/// What a file, or a part of one, is. Addresses store these words.
#[apply(keyword)]
#[derive(Default)]
pub enum Kind {
    /// A BGF file.
    Model,
    /// A LightWave object.
    Object,
    /// A LightWave scene.
    Scene,
    /// A BMF file.
    Library,
    /// A file of pixels.
    Image,
    /// A GIM file.
    Gauge,
    /// A GAT file.
    Table,
    /// A MOD file.
    Settings,
    /// A file that is none of ours.
    #[default]
    Other,
    /// A model's mention of a material.
    Reference,
    /// A MATERIAL record.
    Material,
    /// A TEXTURE record.
    Texture,
    /// A RAMP record.
    Ramp,
    /// One picture within a BSL.
    Slice,
    /// A LightWave surface.
    Surface,
    /// An image layer of a surface.
    Layer,
    /// A LightWave clip.
    Clip,
    /// A gauge's lines of one group.
    Lines,
    /// A colour group in a GAT.
    Group,
    /// A named colour in a GAT.
    Colour,
    /// A line of a MOD that names a file.
    Setting,
    /// An object as a scene places it.
    Item,
    /// A place in a scene, with nothing to draw.
    Null,
    /// A bone in a scene.
    Bone,
    /// A light in a scene.
    Light,
    /// A camera in a scene.
    Camera,
    /// A layer of a LightWave object's geometry, which is what a scene loads.
    #[serde(rename = "object layer")]
    #[strum(serialize = "object layer")]
    ObjectLayer,
}

/// A kind's place on the way from a model to its pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A file that wears materials, or that places such files.
    Model,
    /// A model's mention of a material that is defined elsewhere.
    Mention,
    /// A material that any model may wear. Those of one qualified name count as one.
    SharedMaterial,
    /// A material that belongs to its model, with a chain for each of its images.
    OwnMaterial,
    /// A step between a material and an image.
    Step,
    /// The end of the way.
    Pixels,
    /// It is not on the way.
    Aside,
}

/// What it means for two parts of one file to share their kind and name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// Nothing is wrong.
    AreOrdinary,
    FirstCounts,
    /// As `FirstCounts`, but names that differ in letter case are not the same.
    FirstSpellingCounts,
    LastCounts,
}

impl Kind {
    /// The kind as addresses and reports write it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn role(self) -> Role {
        match self {
            Self::Model | Self::Object | Self::Scene => Role::Model,
            Self::Reference => Role::Mention,
            Self::Material => Role::SharedMaterial,
            Self::Surface => Role::OwnMaterial,
            Self::Texture | Self::Layer | Self::Clip => Role::Step,
            Self::Image | Self::Slice => Role::Pixels,
            _ => Role::Aside,
        }
    }

    pub(crate) fn repeats(self) -> Repeats {
        match self {
            Self::Layer | Self::ObjectLayer | Self::Setting => Repeats::AreOrdinary,
            Self::Item | Self::Null | Self::Bone | Self::Light | Self::Camera => Repeats::AreOrdinary,
            Self::Surface => Repeats::FirstSpellingCounts,
            Self::Clip => Repeats::LastCounts,
            _ => Repeats::FirstCounts,
        }
    }

    /// Whether a file shows the chains that start at its parts of this kind.
    pub(crate) fn starts_chains(self) -> bool {
        matches!(self, Self::Reference | Self::Surface | Self::Lines | Self::Setting | Self::Item)
    }

    /// Whether it is only a name for something else, and so is no link of a chain itself.
    pub(crate) fn is_only_a_name(self) -> bool {
        matches!(self, Self::Reference | Self::Setting)
    }

    /// Whether it only passes on what it holds to what names it, and so is not listed as a user of that.
    pub(crate) fn is_only_a_holder(self) -> bool {
        self == Self::ObjectLayer
    }

    /// Whether its name is a number, which means nothing without the kind.
    pub(crate) fn is_numbered(self) -> bool {
        matches!(self, Self::Slice | Self::Clip | Self::ObjectLayer)
    }

    /// Whether a search finds parts of this kind by their own names. The others repeat what they refer to.
    pub(crate) fn is_searched(self) -> bool {
        !matches!(self, Self::Reference | Self::Setting | Self::Layer | Self::Lines)
    }

    /// Whether it has a tile on the contact sheet.
    pub(crate) fn has_tile(self) -> bool {
        matches!(self, Self::Image | Self::Slice | Self::Material | Self::Gauge) || self.role() == Role::Model
    }

    /// The kind that the contact sheet files it under.
    pub(crate) fn of_tile(self) -> Self {
        if self.role() == Role::Model { Self::Model } else { self }
    }

    /// Whether a file of this kind is drawn whole, whichever of its parts is selected.
    pub(crate) fn is_drawn_whole(self) -> bool {
        matches!(self, Self::Object | Self::Gauge | Self::Scene)
    }

    /// Whether what names a file of this kind uses all that the file uses.
    pub(crate) fn is_used_whole(self) -> bool {
        self == Self::Object
    }

    /// What a model of this kind calls each of its nodes.
    pub(crate) fn node_noun(self) -> &'static str {
        match self {
            Self::Model => "Group",
            Self::Scene => "Item",
            _ => "Layer",
        }
    }

    /// What it calls each of its materials.
    pub(crate) fn material_noun(self) -> &'static str {
        if self == Self::Model { "Material" } else { "Surface" }
    }

    /// Whether its chain ends in a colour of a palette.
    pub(crate) fn has_pen(self) -> bool {
        matches!(self, Self::Lines | Self::Group | Self::Colour)
    }

    /// The kinds that can use something, nearest to the pixels first, each with what one is counted as.
    pub(crate) const USERS: [(Self, &str); 9] = [
        (Self::Texture, "texture"),
        (Self::Material, "material"),
        (Self::Reference, "model"),
        (Self::Clip, "clip"),
        (Self::Surface, "surface"),
        (Self::Group, "group"),
        (Self::Lines, "gauge"),
        (Self::Setting, "MOD"),
        (Self::Item, "scene"),
    ];

    /// Whether all those in one file count as one user.
    pub(crate) fn uses_for_its_file(self) -> bool {
        matches!(self, Self::Reference | Self::Lines | Self::Setting | Self::Item)
    }

    /// Among files that are opened together, the one with the lowest rank is the one that the others serve.
    pub(crate) fn rank_when_opened(self) -> usize {
        use Kind::*;
        const FOREMOST_FIRST: [Kind; 8] = [Scene, Settings, Model, Object, Library, Gauge, Table, Image];
        FOREMOST_FIRST.iter().position(|&kind| kind == self).unwrap_or(usize::MAX)
    }

    /// The finding for one that nothing names, given its title.
    pub(crate) fn when_unused(self) -> (Code, fn(&str) -> String) {
        match self {
            Self::Material => {
                (Code::UnusedMaterial, |title| format!("No model uses the material \"{title}\"."))
            }
            Self::Slice => {
                (Code::UnusedSlice, |title| format!("No texture selects {title}, which the directory lists."))
            }
            Self::Object => (Code::UnusedObject, |_| "No scene loads this object.".to_owned()),
            _ => (Code::UnusedImage, |_| "No texture or clip names this image.".to_owned()),
        }
    }
}
