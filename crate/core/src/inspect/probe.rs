//! Tracing one point of a model, with the very formulas that the GPU is given.

use glam::Vec3;

use super::{
    error::Result,
    files::Files,
    layer_id::LayerId,
    look::Look,
    models,
    open_model::OpenModel,
    scene::Shaders,
    spot::{Located, Spot, polygon_number},
    textures::Textures,
};
use crate::{
    catalog::Address,
    model::{AttributeKind, Bounds, Caveat, Channel, Hit, LevelId, Material, MaterialId, Model, Source},
    prelude::*,
    shade::{Camera, ChannelTrace, LayerTrace, Shader, SurfacePoint},
};

/// Each channel's unlit value at a point, and each layer's part in it.
#[apply(plain_data)]
pub struct Probe {
    /// The surface's name.
    pub surface: String,
    /// The surface's address.
    pub address: Address,
    /// The polygon that gave whatever the spot left open.
    pub polygon: Option<usize>,
    /// The point.
    pub at: [f32; 3],
    /// The normal that was used.
    pub normal: [f32; 3],
    /// The camera and light that were used.
    pub camera: Camera,
    /// By channel ID.
    #[serde(serialize_with = "by_id")]
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, ChannelProbe>"))]
    pub channels: Vec<ChannelProbe>,
}

/// One channel at a point.
#[apply(plain_data)]
pub struct ChannelProbe {
    /// What the format calls it, such as `COLR`.
    pub id: String,
    /// Its name.
    pub label: String,
    /// Its value before any layer: three numbers for the colour, else one.
    pub base: Vec<f32>,
    /// Its value after them all.
    pub value: Vec<f32>,
    /// Bottom first, with those that were left out.
    pub layers: Vec<LayerProbe>,
}

/// One layer at a point.
#[apply(plain_data)]
pub struct LayerProbe {
    /// What a [`Look`] calls it.
    pub id: LayerId,
    /// What the format calls such a layer, such as `IMAP`.
    #[serde(rename = "type")]
    pub kind: String,
    /// What it is.
    pub title: String,
    /// Its blend mode.
    pub blend: String,
    /// False if it is switched off, hidden, or cannot be evaluated; then it has no coordinates or value.
    pub evaluated: bool,
    /// u and v, a point in the pattern, or a gradient's input.
    pub coordinates: Vec<f32>,
    /// The image that it samples.
    pub image: Option<Address>,
    /// The column and row of the nearest pixel in that image.
    pub pixel: Option<[usize; 2]>,
    /// Its own value.
    pub value: Vec<f32>,
    /// Its opacity, times coverage, times falloff.
    pub opacity: f32,
    /// The channel's value after it.
    pub result: Vec<f32>,
    /// How this may differ from the original program's.
    pub caveats: Vec<Caveat>,
}

fn by_id<S: serde::Serializer>(channels: &[ChannelProbe], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(channels.iter().map(|channel| (&channel.id, channel)))
}

pub(super) fn probe(
    files: Files,
    open: &OpenModel,
    look: &Look,
    spot: &Spot,
    camera: &dyn Fn([f32; 3], Bounds) -> Camera,
) -> Result<Probe> {
    let model = &open.model;
    let located = spot.locate(model, LevelId::new(look.level))?;
    let Located { material: id, hit } = located;

    let mut point = surface_point(model, spot, &located);
    let camera = camera(point.normal, open.bounds);
    // Seen from behind, a polygon's normal is turned to face the viewer, as on the GPU.
    if spot.normal.is_none() && hit.is_some_and(|hit| is_seen_from_behind(model, hit, camera)) {
        point.normal = point.normal.map(|component| -component);
    }

    let textures = models::textures(files, open, id);
    let shader = Shaders::new(open, look).get(id, &textures);
    let traces = shader.trace(camera, &textures.at_full_size(), &point);
    let report = Report { id, material: &model[id], shader: &shader, textures: &textures };
    Ok(Probe {
        surface: model[id].name.clone(),
        address: models::material_address(files.graph, open, id),
        polygon: spot.polygon.or_else(|| polygon_number(model, hit?)),
        at: spot.at,
        normal: point.normal,
        camera,
        channels: traces.iter().map(|(channel, trace)| report.channel(channel, trace)).collect(),
    })
}

/// What the spot gives, and the rest from the place that it was located at.
fn surface_point(model: &Model, spot: &Spot, located: &Located) -> SurfacePoint {
    let direction = |buffer: &[[f32; 3]]| {
        let of_model = located.hit.map(|hit| hit.interpolate(buffer));
        let vector = Vec3::from(spot.normal.or(of_model).unwrap_or_default());
        vector.normalize_or(Vec3::NEG_Z).to_array()
    };
    SurfacePoint {
        position: spot.at,
        normal: direction(&model.buffers.normals),
        facet: direction(&model.buffers.facets),
        attributes: attribute_values(model, spot, located),
    }
}

fn attribute_values(model: &Model, spot: &Spot, located: &Located) -> Vec<[f32; 4]> {
    // On another material's polygon, the buffers hold that one's attributes.
    let hit = located.hit.filter(|hit| hit.material == located.material);
    let mut values = Vec::new();
    for (attribute, buffer) in model[located.material].attributes.iter().zip(&model.buffers.attributes) {
        values.push(match (spot.uv, hit) {
            (Some([u, v]), _) if attribute.kind == AttributeKind::Uv => [u, v, 0.0, 1.0],
            (_, Some(hit)) => hit.interpolate(buffer),
            (_, None) => [0.0; 4],
        });
    }
    values
}

fn is_seen_from_behind(model: &Model, hit: Hit, camera: Camera) -> bool {
    let [a, b, c] = model.buffers.corners(hit.triangle).map(Vec3::from);
    let front = (b - a).cross(c - a);
    front.dot(Vec3::from(camera.eye) - a) < 0.0
}

/// Puts a material's trace into words.
struct Report<'a> {
    id: MaterialId,
    material: &'a Material,
    shader: &'a Shader<'a>,
    textures: &'a Textures,
}

impl Report<'_> {
    fn channel(&self, channel: Channel, trace: &ChannelTrace) -> ChannelProbe {
        let numbers = |value: [f32; 3]| value[..channel.width()].to_vec();
        let mut layers = Vec::new();
        let mut result = trace.base;
        for (position, _) in self.material.layers_on(Some(channel)) {
            let mut probe = self.unevaluated(position);
            if let Some(step) = trace.layers.iter().find(|step| step.position == position) {
                result = step.result;
                probe.value = numbers(step.value);
                self.add_step(&mut probe, step);
            }
            probe.result = numbers(result);
            layers.push(probe);
        }
        ChannelProbe {
            id: self.material.channels[channel].id.to_owned(),
            label: channel.to_string(),
            base: numbers(trace.base),
            value: numbers(trace.value),
            layers,
        }
    }

    fn unevaluated(&self, position: usize) -> LayerProbe {
        let layer = &self.material.layers[position];
        LayerProbe {
            id: LayerId { material: self.id, position },
            kind: layer.text.kind.to_owned(),
            title: layer.text.title.clone(),
            blend: layer.blend.to_string(),
            evaluated: false,
            coordinates: Vec::new(),
            image: None,
            pixel: None,
            value: Vec::new(),
            opacity: 0.0,
            result: Vec::new(),
            caveats: self.textures.caveats_of_layer(layer),
        }
    }

    fn add_step(&self, probe: &mut LayerProbe, step: &LayerTrace) {
        probe.evaluated = true;
        probe.coordinates.clone_from(&step.coordinates);
        probe.opacity = step.opacity;
        if let Source::Image(source) = &self.material.layers[step.position].source
            && let Some(texture) = self.shader.texture(step.position)
            && let [u, v] = step.coordinates[..]
        {
            probe.image = Some(self.textures.address(texture));
            probe.pixel = texture.nearest([u, v], source.sampler.wrap);
        }
    }
}
