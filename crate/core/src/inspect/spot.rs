//! Naming a place on a model: by a point, and a polygon or a surface; in a scene, by an item too.

use super::error::{Error, Result};
use crate::{
    model::{Hit, LevelId, MaterialId, Model, NodeId, Polygon, Primitive},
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
    /// The polygon's number, counted from 0 through the whole of its object's file.
    pub polygon: Option<usize>,
    /// In a scene: the position of the item that it is on. The default is the first that has the surface or polygon.
    pub item: Option<usize>,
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
        let mut primitives = model.primitives(level);
        if let Some(item) = self.item {
            primitives.retain(|&(node, _)| model.item_of(node).is_some_and(|own| own.index() == item));
            if primitives.is_empty() {
                return Err(Error::NoItem(item));
            }
        }
        let polygon = self.polygon.map(|number| polygon_numbered(model, &primitives, number)).transpose()?;
        let material = match polygon {
            Some(polygon) if self.surface.is_empty() => polygon.material,
            _ => material_named(model, &primitives, &self.surface)?,
        };
        let worn = polygon.map_or(material, |polygon| polygon.material);
        primitives.retain(|(_, primitive)| primitive.material == worn);
        keep_first_item(model, &mut primitives);
        let is_candidate =
            |vertex: u32| polygon.is_none_or(|polygon| polygon.corners().contains(&(vertex as usize)));
        Ok(Located {
            material,
            hit: model.nearest(&primitives, self.at, &|[vertex, ..]| is_candidate(vertex)),
        })
    }
}

/// A point is given in its object's coordinates, so it is as near to one instance as to any other.
fn keep_first_item(model: &Model, primitives: &mut Vec<(NodeId, &Primitive)>) {
    let first = primitives.first().and_then(|&(node, _)| model.item_of(node));
    primitives.retain(|&(node, _)| model.item_of(node) == first);
}

fn polygon_numbered<'a>(
    model: &'a Model,
    among: &[(NodeId, &Primitive)],
    number: usize,
) -> Result<&'a Polygon> {
    if model.scene.is_none() {
        return model.polygons.get(number).ok_or(Error::NoPolygon { number, count: model.polygons.len() });
    }
    let mut origins = among.iter().filter_map(|&(node, _)| model.origin_of(model[node].mesh?));
    let polygon = origins.find_map(|origin| {
        model.polygons[origin.polygons.clone()].get(number.checked_sub(origin.first_polygon)?)
    });
    polygon.ok_or(Error::NoPlacedPolygon(number))
}

/// In a scene, several objects may each have a surface of one name.
fn material_named(model: &Model, among: &[(NodeId, &Primitive)], name: &str) -> Result<MaterialId> {
    let mut ids: Vec<_> = match model.scene {
        Some(_) => among.iter().map(|(_, primitive)| primitive.material).collect(),
        None => model.material_ids().collect(),
    };
    let mut is_listed = vec![false; model.materials.len()];
    ids.retain(|id| !core::mem::replace(&mut is_listed[id.index()], true));
    let exact = ids.iter().find(|&&id| model[id].name == name);
    let caseless = || ids.iter().find(|&&id| model[id].name.eq_ignore_ascii_case(name));
    exact.or_else(caseless).copied().ok_or_else(|| {
        let surfaces = ids.iter().map(|&id| model[id].name.clone()).collect();
        Error::NoSurface { name: name.to_owned(), surfaces }
    })
}

/// The number that its object gives the polygon which a hit is on.
pub(super) fn polygon_number(model: &Model, hit: Hit) -> Option<usize> {
    let polygon = model.polygon_of(hit.triangle[0])?;
    Some(match model.origin_of(model[polygon].mesh) {
        Some(origin) => origin.first_polygon + polygon.index() - origin.polygons.start,
        None => polygon.index(),
    })
}
