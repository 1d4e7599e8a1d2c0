//! One point of one surface.

use super::{
    channels::{self, ChannelProbe},
    geometry,
    item::ItemProbe,
    points,
    viewing::{Screen, Viewing},
};
use crate::{
    asset::Fact,
    catalog::Address,
    inspect::{
        definition::Definition,
        error::Result,
        files::Files,
        look::Look,
        models,
        open_model::OpenModel,
        shading::Shaders,
        spot::{Located, Spot, polygon_number},
        textures::Textures,
    },
    model::{Bounds, Caveat, LevelId},
    prelude::*,
    shade::{Camera, Marking, Mipmap, Terms},
};

/// One point of one surface: where it comes from, each channel and layer there, and how it is lit.
#[apply(plain_data)]
pub struct Probe {
    /// The surface's name.
    pub surface: String,
    /// Its position among the model's, by which a [`Look`] hides it.
    pub position: usize,
    /// Its address.
    pub address: Address,
    /// The polygon that gave whatever the spot left open.
    pub polygon: Option<usize>,
    /// In a scene: the item that it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub item: Option<ItemProbe>,
    /// The point, in its object's coordinates.
    pub at: [f32; 3],
    /// The normal that was used.
    pub normal: [f32; 3],
    /// The camera and light that were used.
    pub camera: Camera,
    /// Its layer or group, its polygon and vertices, and their values at the point, as its file has them.
    pub geometry: Vec<Fact>,
    /// The surface with its bytes; or for a material that is defined elsewhere, each link to it and on to its image.
    pub chain: Vec<Fact>,
    /// By channel ID, unlit.
    #[serde(serialize_with = "by_id")]
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, ChannelProbe>"))]
    pub channels: Vec<ChannelProbe>,
    /// What `added` is the sum of. Absent where the look shows a channel unlit, or a marking.
    pub lighting: Option<LightingProbe>,
    /// What the look draws in its stead.
    pub marking: Option<Marking>,
    /// The light that it adds to a pixel, as far as a screen can show it.
    pub added: [f32; 3],
    /// The share of what is behind it that shows through.
    pub passed: [f32; 3],
    /// What is not applied of the surface, or is approximate, apart from its layers' own caveats.
    pub caveats: Vec<Caveat>,
}

/// The light that a surface adds, term by term. Its transparency has already taken its share of each.
#[apply(plain_data)]
pub struct LightingProbe {
    /// Its colour in the light that comes from all around.
    pub ambient: [f32; 3],
    /// Its colour in the direct light.
    pub diffuse: [f32; 3],
    /// What it gives off in no light at all.
    pub glow: [f32; 3],
    /// The shine of the direct light.
    pub highlight: [f32; 3],
    /// What it mirrors.
    pub reflection: [f32; 3],
    /// The colour of a scene's fog in front of it, which has dimmed the others too. Absent where it adds nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub fog: Option<[f32; 3]>,
}

impl From<Terms> for LightingProbe {
    fn from(Terms { ambient, diffuse, glow, highlight, reflection, fog, .. }: Terms) -> Self {
        Self { ambient, diffuse, glow, highlight, reflection, fog: (fog != [0.0; 3]).then_some(fog) }
    }
}

fn by_id<S: serde::Serializer>(channels: &[ChannelProbe], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(channels.iter().map(|channel| (&channel.id, channel)))
}

/// The point alone, as no screen shows it: with sharp images, and without the slope of a bump.
pub(in crate::inspect) fn probe(
    files: Files,
    open: &OpenModel,
    look: &Look,
    spot: &Spot,
    camera: &dyn Fn([f32; 3], Bounds) -> Camera,
) -> Result<Probe> {
    let located = spot.locate(&open.model, LevelId::new(look.level))?;
    let normal = points::point_at(open, spot, located).normal;
    let camera = camera(normal, open.bounds);
    Ok(Viewing { files, open, look, camera, screen: Screen::default() }.probe(spot, located))
}

impl Viewing<'_> {
    pub(super) fn probe(self, spot: &Spot, located: Located) -> Probe {
        let Self { files, open, look, camera, .. } = self;
        let Located { material: id, hit } = located;
        let material = &open.model[id];
        let points = points::seen(self, spot, located);
        let textures = models::textures(files, open, id);
        let shader = Shaders::new(files, open, look).get(id, &textures);
        let trace = shader.trace(camera, &self.images(&textures), &points);
        let definition = Definition::of(files, open, id);
        let report = channels::Report {
            files,
            id,
            material,
            convention: open.model.convention,
            frame: open.frame,
            definition: &definition,
            shader: &shader,
            textures: &textures,
        };
        Probe {
            surface: material.name.clone(),
            position: id.index(),
            address: models::material_address(files.graph, open, id),
            polygon: spot.polygon.or_else(|| polygon_number(&open.model, hit?)),
            item: hit.and_then(|hit| ItemProbe::of(self, hit, spot.at)),
            at: spot.at,
            normal: points[0].normal,
            camera,
            geometry: geometry::facts(self, located, &points[0]),
            chain: definition.chain(files),
            channels: report.channels(&trace.channels),
            lighting: shader.is_lit().then(|| trace.terms.into()),
            marking: shader.marking,
            added: trace.added,
            passed: trace.terms.passed,
            caveats: textures.caveats_of_material(material),
        }
    }

    /// Only a point with neighbours reads an image's smaller copies.
    fn images(self, textures: &Textures) -> Vec<Mipmap<'_>> {
        if self.screen.size.is_some() { textures.mipmaps() } else { textures.at_full_size() }
    }
}
