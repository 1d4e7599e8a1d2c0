//! Naming a place on a model: by a click on its picture, or by a point and a surface.

use super::{Inspector, Look, open_model::OpenModel};
use crate::{
    base::{
        limits,
        words::{grouped, listed},
    },
    catalog::Address,
    model::{
        Hit, LevelId, Material, MaterialId, Model, NodeId, Polygon, PolygonId, Primitive, Sides, Source,
    },
    prelude::*,
    shade::Camera,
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
    /// On a material's preview: the pixel of its flat picture.
    pub texel: Option<[usize; 2]>,
}

/// Where a spot is on a model.
pub(super) struct Located {
    pub material: MaterialId,
    /// The nearest place on the spot's polygon, or else on its material.
    pub hit: Option<Hit>,
}

impl Spot {
    pub(super) fn locate(&self, model: &Model, level: LevelId) -> Result<Located, String> {
        let polygon = self.polygon.map(|number| polygon_numbered(model, number)).transpose()?;
        let material = match polygon {
            Some(polygon) if self.surface.is_empty() => polygon.material,
            _ => material_named(model, &self.surface)?,
        };
        let is_candidate = |primitive: &Primitive, [vertex, ..]: [u32; 3]| match polygon {
            Some(polygon) => polygon.corners().contains(&(vertex as usize)),
            None => primitive.material == material,
        };
        Ok(Located { material, hit: model.nearest(level, self.at, is_candidate) })
    }
}

fn polygon_numbered(model: &Model, number: usize) -> Result<&Polygon, String> {
    model.polygons.get(number).ok_or_else(|| {
        let count = grouped(model.polygons.len());
        format!("There is no polygon {number}: the object has {count}, counted from 0.")
    })
}

fn material_named(model: &Model, name: &str) -> Result<MaterialId, String> {
    let names = || model.materials.iter().map(|material| &material.name);
    let exact = names().position(|own| own == name);
    let caseless = || names().position(|own| own.eq_ignore_ascii_case(name));
    match exact.or_else(caseless) {
        Some(position) => Ok(MaterialId::new(position)),
        None => {
            Err(format!("There is no surface \"{name}\". The object has: {}.", names_of(&model.materials)))
        }
    }
}

fn names_of(materials: &[Material]) -> String {
    let shown = materials.iter().take(limits::LISTED_NAMES);
    let names = listed(shown.map(|material| format!("\"{}\"", material.name)));
    match materials.len().saturating_sub(limits::LISTED_NAMES) {
        0 => names,
        others => format!("{names} and {} more", grouped(others)),
    }
}

/// The number of the polygon that a hit is on.
pub(super) fn polygon_number(model: &Model, hit: Hit) -> Option<usize> {
    model.polygon_of(hit.triangle[0]).map(PolygonId::index)
}

impl Inspector<'_> {
    /// The spot of [`Self::mesh`] at `u`, `v` of the picture, each from 0 to 1, rightward and upward.
    pub fn pick(
        self,
        address: &Address,
        look: &Look,
        camera: Camera,
        uv: [f32; 2],
    ) -> Result<Option<Spot>, String> {
        let open = self.open_model(address, look)?;
        let model = &open.model;
        let sides = |node: NodeId, primitive: &Primitive| {
            if !open.is_preview && look.hidden_layers.contains(&node.index()) {
                Sides::Neither
            } else if look.back_faces || model[primitive.material].double_sided {
                Sides::Both
            } else {
                Sides::Front
            }
        };
        let Some(hit) = model.cast_ray(LevelId::new(look.level), camera.eye, camera.ray(uv), sides) else {
            return Ok(None);
        };
        Ok(Some(Spot {
            at: hit.interpolate(&model.buffers.positions),
            polygon: polygon_number(model, hit),
            texel: if open.is_preview { self.texel(&open, hit) } else { None },
            ..Spot::default()
        }))
    }

    /// The pixel of a previewed material's flat picture. Without an image that is all one colour.
    fn texel(self, open: &OpenModel, hit: Hit) -> Option<[usize; 2]> {
        let source = open.model[hit.material].layers.first().map(|layer| &layer.source);
        let Some(Source::Image(source)) = source else { return Some([0, 0]) };
        let [u, v, ..] = hit.interpolate(&open.model.buffers.attributes[0]);
        let textures = self.textures(open, hit.material);
        textures.get(source.image?)?.nearest([u, v], source.sampler.wrap)
    }
}
