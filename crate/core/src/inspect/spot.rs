//! Naming a place on a model: by a point, and a polygon or a surface.

use super::error::{Error, Result};
use crate::{
    model::{Hit, LevelId, MaterialId, Model, Polygon, PolygonId, Primitive},
    prelude::*,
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
    /// Of a spot that was picked: its surface's position among the model's.
    pub material: Option<usize>,
    /// On a material's preview: the pixel of its flat picture.
    pub texel: Option<[usize; 2]>,
}

/// Where a spot is on a model.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub material: MaterialId,
    /// The nearest place on the spot's polygon, or else on its material.
    pub hit: Option<Hit>,
}

impl Spot {
    pub(super) fn at(at: [f32; 3]) -> Self {
        Self { at, ..Self::default() }
    }

    pub(super) fn locate(&self, model: &Model, level: LevelId) -> Result<Located> {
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

fn polygon_numbered(model: &Model, number: usize) -> Result<&Polygon> {
    model.polygons.get(number).ok_or(Error::NoPolygon { number, count: model.polygons.len() })
}

fn material_named(model: &Model, name: &str) -> Result<MaterialId> {
    let names = || model.materials.iter().map(|material| &material.name);
    let exact = names().position(|own| own == name);
    let caseless = || names().position(|own| own.eq_ignore_ascii_case(name));
    match exact.or_else(caseless) {
        Some(position) => Ok(MaterialId::new(position)),
        None => Err(Error::NoSurface { name: name.to_owned(), surfaces: names().cloned().collect() }),
    }
}

/// The number of the polygon that a hit is on.
pub(super) fn polygon_number(model: &Model, hit: Hit) -> Option<usize> {
    model.polygon_of(hit.triangle[0]).map(PolygonId::index)
}
