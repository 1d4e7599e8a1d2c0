//! Tracing one point of a mesh, with the very formulas that the GPU is given.

use glam::Vec3;
use serde::ser::SerializeMap;

use super::{Inspector, Look, layers::layer_id, scene::Stage};
use crate::{
    asset::Kind,
    base::{
        limits,
        words::{grouped, listed},
    },
    catalog::Address,
    formats::lightwave::{block::BLENDS, surface::Channel},
    mesh::{MeshPart, search::Place},
    prelude::*,
    shade::{
        camera::{Camera, Viewpoint},
        caveats::Caveat,
        num::Num,
        stack::Point,
    },
};

/// A point to trace. What is not given comes from the nearest place on the polygon or surface.
#[apply(options)]
#[derive(serde::Serialize)]
pub struct Spot {
    /// In the object's own coordinates.
    pub at: [f32; 3],
    /// The surface's name. It may be empty if a polygon is given.
    pub surface: String,
    /// The polygon's number, counted from 0 through the whole file.
    pub polygon: Option<usize>,
    /// The normal.
    pub normal: Option<[f32; 3]>,
    /// The value of every UV map.
    pub uv: Option<[f32; 2]>,
    /// On a Division material's preview: the pixel of its flat picture.
    pub texel: Option<[usize; 2]>,
}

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
    /// `COLR`, `DIFF` and so on.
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
    pub id: usize,
    /// `IMAP`, `PROC` or `GRAD`.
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
    /// How this may differ from LightWave.
    pub caveats: Vec<Caveat>,
}

fn by_id<S: serde::Serializer>(channels: &[ChannelProbe], serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(channels.len()))?;
    channels.iter().try_for_each(|channel| map.serialize_entry(&channel.id, channel))?;
    map.end()
}

impl Stage {
    fn polygon_of(&self, place: Place) -> usize {
        self.object()
            .geometry
            .polygons
            .partition_point(|polygon| polygon.corners().end <= place.triangle[0] as usize)
    }

    /// The position of the spot's surface, and the nearest place on its polygon or surface.
    fn find(&self, spot: &Spot) -> Result<(usize, Option<Place>), String> {
        let (surfaces, polygons) = (&self.object().surfaces, &self.object().geometry.polygons);
        let polygon = spot.polygon.map(|number| {
            polygons.get(number).ok_or_else(|| {
                format!(
                    "There is no polygon {number}: the object has {}, counted from 0.",
                    grouped(polygons.len())
                )
            })
        });
        let polygon = polygon.transpose()?;
        let named = || {
            let caseless =
                || surfaces.iter().position(|surface| surface.name.eq_ignore_ascii_case(&spot.surface));
            surfaces.iter().position(|surface| surface.name == spot.surface).or_else(caseless).ok_or_else(
                || {
                    let shown = surfaces.iter().take(limits::LISTED_NAMES);
                    let mut names = listed(shown.map(|surface| format!("\"{}\"", surface.name)));
                    if surfaces.len() > limits::LISTED_NAMES {
                        names += &format!(" and {} more", grouped(surfaces.len() - limits::LISTED_NAMES));
                    }
                    format!("There is no surface \"{}\". The object has: {names}.", spot.surface)
                },
            )
        };
        let surface = polygon
            .filter(|_| spot.surface.is_empty())
            .map_or_else(named, |polygon| Ok(polygon.surface.into()))?;
        let is_candidate = |part: &MeshPart, triangle: [u32; 3]| {
            polygon.map_or(part.surface == surface, |polygon| {
                polygon.corners().contains(&(triangle[0] as usize))
            })
        };
        Ok((surface, self.mesh.nearest(spot.at.into(), &is_candidate)))
    }
}

impl Inspector<'_> {
    /// The spot of [`Self::mesh`] at `u`, `v` of the picture, each from 0 to 1, rightward and upward.
    pub fn pick(
        self,
        address: &Address,
        look: &Look,
        camera: Camera,
        [u, v]: [f32; 2],
    ) -> Result<Option<Spot>, String> {
        let (target, mesh) = (self.locate(address)?, self.mesh(address, look)?);
        let (origin, direction) =
            (Vec3::from(camera.eye), Vec3::from(Viewpoint::from(camera).ray(u, v).value()));
        if let Some(material) = self.material_of(target) {
            let Some(place) = mesh.hit(origin, direction, &|_| [true; 2]) else { return Ok(None) };
            let [u, v, ..] = place.of(&mesh.maps[0]);
            let texel = self.with_skin(material, &|skin| {
                skin.map_or(Some([0; 2]), |skin| skin.texture.nearest([u, v], skin.wrap()))
            })?;
            return Ok(Some(Spot { at: place.of(&mesh.positions), texel, ..Spot::default() }));
        }
        let stage = self.stage(target.file)?;
        let sides = |part: &MeshPart| {
            let is_shown = !look.hidden_layers.contains(&part.layer);
            [
                is_shown,
                is_shown
                    && (look.back_faces || stage.object().surfaces[part.surface].double_sided == Some(true)),
            ]
        };
        let spot = |place: Place| Spot {
            at: place.of(&mesh.positions),
            polygon: Some(stage.polygon_of(place)),
            ..Spot::default()
        };
        Ok(mesh.hit(origin, direction, &sides).map(spot))
    }

    /// Evaluates an object's surface at a spot. `camera` is given the spot's normal and the object's
    /// bounds, for callers that have no camera of their own.
    pub fn probe(
        self,
        path: &str,
        look: &Look,
        spot: &Spot,
        camera: &dyn Fn([f32; 3], crate::mesh::Bounds) -> Camera,
    ) -> Result<Probe, String> {
        let (catalog, file) = (self.catalog, self.locate(&Address::new(path, ""))?.file);
        let stage = self.stage(file)?;
        let ((index, place), mesh) = (stage.find(spot)?, &stage.mesh);
        let given = |values: &[[f32; 3]]| {
            Vec3::from(spot.normal.or(place.map(|place| place.of(values))).unwrap_or_default())
                .normalize_or(Vec3::NEG_Z)
        };
        let (mut normal, facet) = (given(&mesh.normals), given(&mesh.facets));
        let camera = camera(normal.into(), stage.bounds);
        if let Some([a, b, c]) =
            place.filter(|_| spot.normal.is_none()).map(|place| mesh.corners(place.triangle))
        {
            // Seen from behind, a polygon's normal is turned to face the viewer, as on the GPU.
            normal *= (b - a).cross(c - a).dot(Vec3::from(camera.eye) - a).signum();
        }

        let mut dressed = self.dress(&stage, index);
        dressed.apply(index, look);
        let (stack, surface) = (&dressed.stack, dressed.stack.surface);
        let map = |slot: usize| match (
            spot.uv,
            place.filter(|place| place.surface == index),
            mesh.maps.get(slot),
        ) {
            (Some([u, v]), ..) if stack.maps.get(slot).is_some_and(|map| map.is_uv()) => [u, v, 0.0, 1.0],
            (_, Some(place), Some(values)) => place.of(values),
            _ => [0.0; 4],
        };
        let evaluations = stack.evaluate(&Point {
            position: spot.at.into(),
            normal: normal.to_array().into(),
            facet: facet.to_array().into(),
            maps: core::array::from_fn(|slot| map(slot).map(Num::Known)),
            values: Channel::ALL.map(|channel| surface.value(channel).into()),
            viewpoint: camera.into(),
        });

        let mut channels = Vec::new();
        for (channel, evaluation) in Channel::ALL.into_iter().zip(&evaluations) {
            let numbers = |value: crate::shade::num::Triple| value.value()[..channel.width()].to_vec();
            let (mut layers, mut running) = (Vec::new(), evaluation.base);
            for position in surface.layers(channel) {
                let (block, step) = (
                    &surface.stack[position],
                    evaluation.steps.iter().find(|step| step.position == position),
                );
                let coordinates: Vec<_> =
                    step.iter().flat_map(|step| &step.coordinates).map(|number| number.value()).collect();
                let texture = stack
                    .layers
                    .iter()
                    .find(|layer| layer.position == position)
                    .and_then(|layer| layer.texture.as_ref());
                running = step.map_or(running, |step| step.result);
                layers.push(LayerProbe {
                    id: layer_id(index, position),
                    kind: block.type_id().to_owned(),
                    title: block.title(),
                    blend: BLENDS[block.blend as usize].to_owned(),
                    evaluated: step.is_some(),
                    image: texture.map(|texture| dressed.image(catalog, texture)),
                    pixel: texture
                        .zip(block.wrap())
                        .and_then(|(texture, wrap)| texture.nearest(*coordinates.first_chunk()?, wrap)),
                    coordinates,
                    value: step.map(|step| numbers(step.value)).unwrap_or_default(),
                    opacity: step.map_or(0.0, |step| step.opacity.value()),
                    result: numbers(running),
                    caveats: dressed.caveats[position].0.clone(),
                });
            }
            let (id, label) = (channel.id().to_owned(), channel.label().to_owned());
            channels.push(ChannelProbe {
                id,
                label,
                base: numbers(evaluation.base),
                value: numbers(evaluation.value),
                layers,
            });
        }
        let address = catalog
            .parts_of(file, Kind::Surface)
            .nth(index)
            .map(|part| catalog.address(part))
            .unwrap_or_default();
        let polygon = spot.polygon.or(place.map(|place| stage.polygon_of(place)));
        Ok(Probe {
            surface: surface.name.clone(),
            address,
            polygon,
            at: spot.at,
            normal: normal.into(),
            camera,
            channels,
        })
    }
}
