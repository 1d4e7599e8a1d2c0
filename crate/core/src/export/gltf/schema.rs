//! As much of glTF 2.0's JSON as we write: <https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html>.
//! Each `usize` that is not a size or a count is a position in one of the root's lists.

use serde::{Serialize, Serializer};

use crate::prelude::*;

/// glTF forbids empty lists and nulls, so a field that has nothing to say is left out.
macro_rules! objects {
    ($($(#[$attribute:meta])* struct $name:ident { $($(#[$own:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Serialize)]
        #[serde(rename_all = "camelCase")]
        $(#[$attribute])*
        pub struct $name {$(
            #[serde(skip_serializing_if = "Omissible::is_omitted")]
            $(#[$own])*
            pub $field: $type,
        )*}
    )*};
}

objects! {
    struct Root {
        asset: Asset,
        extensions_used: Vec<&'static str>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        cameras: Vec<Camera>,
        animations: Vec<Animation>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        samplers: Vec<Sampler>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        extensions: Option<RootExtensions>,
        extras: Option<Extras>,
    }

    struct Asset {
        version: &'static str,
        generator: &'static str,
    }

    /// What we add to the root, a material, a mesh or a primitive.
    #[derive(Clone)]
    struct Extras {
        notes: Vec<String>,
        /// What `TEXCOORD_0`, `TEXCOORD_1` and so on are.
        uv_sets: Vec<String>,
        /// The same for `COLOR_0` and so on.
        colour_sets: Vec<String>,
        /// The same for a mesh's morph targets.
        target_names: Vec<String>,
    }

    struct Scene {
        name: String,
        nodes: Vec<usize>,
    }

    struct Node {
        name: String,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        mesh: Option<usize>,
        camera: Option<usize>,
        children: Vec<usize>,
        extensions: Option<NodeExtensions>,
    }

    struct Mesh {
        name: String,
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
        extras: Option<Extras>,
    }

    #[derive(Clone)]
    struct Primitive {
        attributes: Attributes,
        targets: Vec<Attributes>,
        indices: usize,
        material: usize,
        mode: u32,
        extras: Option<Extras>,
    }

    #[derive(Clone)]
    struct Material {
        name: String,
        pbr_metallic_roughness: MetallicRoughness,
        normal_texture: Option<TextureInfo>,
        emissive_factor: Option<[f32; 3]>,
        emissive_texture: Option<TextureInfo>,
        alpha_mode: &'static str,
        double_sided: bool,
        extensions: Option<MaterialExtensions>,
        extras: Option<Extras>,
    }

    #[derive(Clone)]
    struct MetallicRoughness {
        base_color_factor: [f32; 4],
        base_color_texture: Option<TextureInfo>,
        metallic_factor: f32,
        roughness_factor: f32,
        metallic_roughness_texture: Option<TextureInfo>,
    }

    #[derive(Clone)]
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_specular")]
        specular: Specular,
        #[serde(rename = "KHR_materials_emissive_strength")]
        emissive_strength: Option<EmissiveStrength>,
        #[serde(rename = "KHR_materials_ior")]
        ior: Option<Ior>,
    }

    #[derive(Clone)]
    struct Specular {
        specular_factor: f32,
        specular_texture: Option<TextureInfo>,
        specular_color_factor: Option<[f32; 3]>,
    }

    #[derive(Clone)]
    struct EmissiveStrength {
        emissive_strength: f32,
    }

    #[derive(Clone)]
    struct Ior {
        ior: f32,
    }

    #[derive(Clone, Copy)]
    struct TextureInfo {
        index: usize,
        tex_coord: usize,
        /// For a normal map only.
        scale: Option<f32>,
    }

    #[derive(PartialEq)]
    struct Texture {
        source: usize,
        sampler: usize,
    }

    struct Image {
        name: String,
        mime_type: &'static str,
        buffer_view: usize,
    }

    #[derive(Clone, Copy, PartialEq)]
    struct Sampler {
        mag_filter: u32,
        min_filter: u32,
        wrap_s: u32,
        wrap_t: u32,
    }

    struct Accessor {
        buffer_view: usize,
        byte_offset: usize,
        component_type: u32,
        count: usize,
        r#type: &'static str,
        min: Vec<f32>,
        max: Vec<f32>,
    }

    struct BufferView {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
        target: Option<u32>,
    }

    struct Buffer {
        byte_length: usize,
    }

    struct Camera {
        name: String,
        r#type: &'static str,
        perspective: Perspective,
    }

    struct Perspective {
        yfov: f32,
        aspect_ratio: f32,
        znear: f32,
    }

    struct RootExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        lights: Lights,
    }

    struct Lights {
        lights: Vec<Light>,
    }

    struct Light {
        name: String,
        r#type: &'static str,
        color: Option<[f32; 3]>,
        intensity: f32,
        range: Option<f32>,
        spot: Option<Spot>,
    }

    struct Spot {
        inner_cone_angle: f32,
        outer_cone_angle: f32,
    }

    struct NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        light: LightChoice,
    }

    struct LightChoice {
        light: usize,
    }

    struct Animation {
        name: String,
        channels: Vec<Channel>,
        samplers: Vec<AnimationSampler>,
    }

    struct Channel {
        /// One of its animation's own.
        sampler: usize,
        target: ChannelTarget,
    }

    struct ChannelTarget {
        node: usize,
        path: &'static str,
    }

    struct AnimationSampler {
        input: usize,
        output: usize,
        interpolation: Option<&'static str>,
    }
}

/// The name of each of a vertex's attributes, with its accessor.
#[derive(Clone, Default)]
pub struct Attributes(pub Vec<(String, usize)>);

/// OpenGL's numbers, which glTF keeps.
pub mod gl {
    pub const POINTS: u32 = 0;
    pub const LINES: u32 = 1;
    pub const TRIANGLES: u32 = 4;
    pub const UNSIGNED_SHORT: u32 = 5123;
    pub const UNSIGNED_INT: u32 = 5125;
    pub const FLOAT: u32 = 5126;
    pub const NEAREST: u32 = 9728;
    pub const LINEAR: u32 = 9729;
    pub const LINEAR_MIPMAP_LINEAR: u32 = 9987;
    pub const REPEAT: u32 = 10497;
    pub const CLAMP_TO_EDGE: u32 = 33071;
    pub const MIRRORED_REPEAT: u32 = 33648;
    pub const ARRAY_BUFFER: u32 = 34962;
    pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;
}

impl MaterialExtensions {
    /// The names of those that are present.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let strength = self.emissive_strength.as_ref().map(|_| "KHR_materials_emissive_strength");
        let ior = self.ior.as_ref().map(|_| "KHR_materials_ior");
        [Some("KHR_materials_specular"), strength, ior].into_iter().flatten()
    }
}

impl Accessor {
    /// Of `count` values that have `width` numbers each, and start `offset` numbers into the view's stride.
    pub fn floats(buffer_view: usize, offset: usize, width: usize, count: usize) -> Self {
        Self {
            buffer_view,
            byte_offset: offset * size_of::<f32>(),
            component_type: gl::FLOAT,
            count,
            r#type: ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1],
            ..Self::default()
        }
    }
}

impl Extras {
    pub fn of_notes(notes: Vec<String>) -> Option<Self> {
        (!notes.is_empty()).then(|| Self { notes, ..Self::default() })
    }
}

trait Omissible {
    fn is_omitted(&self) -> bool {
        false
    }
}

impl<T> Omissible for Option<T> {
    fn is_omitted(&self) -> bool {
        self.is_none()
    }
}

impl<T> Omissible for Vec<T> {
    fn is_omitted(&self) -> bool {
        self.is_empty()
    }
}

macro_rules! always_written {
    ($($type:ty),*) => {$(impl Omissible for $type {})*};
}

always_written!(bool, u32, usize, f32, [f32; 4], &str, String);
always_written!(
    Asset,
    Attributes,
    MetallicRoughness,
    Specular,
    Perspective,
    Lights,
    LightChoice,
    ChannelTarget
);

impl Serialize for Attributes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, accessor)| (name, accessor)))
    }
}
