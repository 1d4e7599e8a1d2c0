//! What the GPU needs to draw a model or a material's preview: a mesh, shaders and images.

use hashbrown::{HashMap, HashSet};

use super::{
    files::Files,
    layer_id::LayerId,
    look::{Look, ShownChannel},
    markings, models,
    open_model::OpenModel,
    textures::Textures,
};
use crate::{
    catalog::Address,
    model::MaterialId,
    prelude::*,
    shade::{BackdropShaders, Lattice, Marking, Shader, Stage, vertex_shader},
};

/// Shaders for a mesh's surfaces.
#[apply(plain_data)]
pub struct Shading {
    /// GLSL ES 3.00, shared by all. A scene's also takes morphed positions, and each instance's matrix and opacity.
    pub vertex_shader: String,
    /// The distinct fragment shaders. A scene's have the uniform block `Stage`, for [`Stage::numbers`].
    pub fragment_shaders: Vec<String>,
    /// One for each surface.
    pub materials: Vec<MaterialShading>,
    /// The uniform block `Lattice`, of the shaders that have noise; empty if none has.
    pub lattice: Vec<f32>,
    /// Present for a scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub backdrop: Option<BackdropShaders>,
}

/// How to draw one surface.
#[apply(plain_data)]
pub struct MaterialShading {
    /// A position among the fragment shaders.
    pub shader: usize,
    /// The uniform `u_values`: three numbers for each channel.
    pub values: Vec<f32>,
    /// For each sampler `u_image0`, `u_image1`, …, what to take the picture of.
    pub images: Vec<Address>,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether it may let what is behind show through, and so is drawn last.
    pub blended: bool,
    /// Whether it may tint what is behind, and so is drawn once for each of red, green and blue.
    pub filters: bool,
    /// Whether it hides nothing. Among themselves, such surfaces may be drawn in any order.
    pub only_adds: bool,
}

/// A model's materials, as a look shows them.
pub(super) struct Shaders<'a> {
    open: &'a OpenModel,
    look: &'a Look,
    muted: HashSet<LayerId>,
    markings: Vec<Option<Marking>>,
    /// Present for a scene.
    pub stage: Option<Stage>,
}

impl<'a> Shaders<'a> {
    pub fn new(files: Files, open: &'a OpenModel, look: &'a Look) -> Self {
        let markings = markings::of(files, open, look);
        let stage = open.stage(look);
        Self { open, look, muted: look.muted.iter().copied().collect(), markings, stage }
    }

    pub fn get(&self, id: MaterialId, textures: &'a Textures) -> Shader<'a> {
        let material = &self.open.model[id];
        let mut shader = Shader::new(material, self.open.origin(id).bounds, &|image| textures.get(image));
        if self.open.is_preview {
            return shader;
        }
        shader.stage.clone_from(&self.stage);
        shader.marking = self.markings.get(id.index()).copied().flatten();
        shader.mute(|position| self.muted.contains(&LayerId { material: id, position }));
        if let ShownChannel::OfMaterial(id) = &self.look.channel
            && let Some(channel) = material.channel_with_id(id)
        {
            shader.show_channel(channel);
        }
        if let Some(solo) = self.look.solo.filter(|solo| solo.material == id) {
            shader.solo(solo.position);
        }
        shader
    }
}

impl Shading {
    pub(super) fn of(files: Files, open: &OpenModel, look: &Look) -> Self {
        let mut sources = DistinctTexts::default();
        let mut materials = Vec::new();
        let mut has_noise = false;
        let shaders = Shaders::new(files, open, look);
        for id in open.model.material_ids() {
            let material = &open.model[id];
            let textures = models::textures(files, open, id);
            let shader = shaders.get(id, &textures);
            has_noise |= shader.has_noise();
            materials.push(MaterialShading {
                shader: sources.position_of(shader.glsl()),
                values: material.channels.iter().flat_map(|(_, channel)| channel.value).collect(),
                images: textures.addresses(),
                double_sided: look.back_faces || material.double_sided,
                blended: shader.is_translucent(),
                filters: shader.is_filter(),
                only_adds: shader.only_adds(),
            });
        }
        let lattice = if has_noise { Lattice::new().into_numbers() } else { Vec::new() };
        Self {
            vertex_shader: vertex_shader(shaders.stage.is_some()),
            fragment_shaders: sources.into_list(),
            materials,
            lattice,
            backdrop: shaders.stage.as_ref().map(BackdropShaders::of),
        }
    }
}

/// Texts with their positions, in the order in which they were first met.
#[derive(Default)]
struct DistinctTexts(HashMap<String, usize>);

impl DistinctTexts {
    fn position_of(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    fn into_list(self) -> Vec<String> {
        let mut list = vec![String::new(); self.0.len()];
        for (text, position) in self.0 {
            list[position] = text;
        }
        list
    }
}
