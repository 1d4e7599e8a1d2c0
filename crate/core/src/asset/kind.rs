use crate::prelude::*;

/// What a file, or a part of one, is.
#[apply(keyword)]
pub enum Kind {
    /// A BGF file.
    Model,
    /// A LightWave object.
    Object,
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
}

impl Kind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Kind; 20] = {
        use Kind::*;
        [
            Model, Object, Library, Image, Gauge, Table, Settings, Other, Reference, Material, Texture, Ramp,
            Slice, Surface, Layer, Clip, Lines, Group, Colour, Setting,
        ]
    };

    /// The kind as addresses and reports write it.
    pub const fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; Kind::ALL.len()] = [
            "model", "object", "library", "image", "gauge", "table", "settings", "other", "reference", "material",
            "texture", "ramp", "slice", "surface", "layer", "clip", "lines", "group", "colour", "setting",
        ];
        NAMES[self as usize]
    }
}
