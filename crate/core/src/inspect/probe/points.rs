//! What a model gives a surface's formulas at a spot, and at the pixels beside it.

use glam::Vec3;

use super::setting::Setting;
use crate::{
    inspect::spot::{Located, Spot},
    model::{AttributeKind, Hit, Model},
    prelude::*,
    shade::SurfacePoint,
};

/// The point as the camera sees it. On a screen, the other three pixels of its quad follow.
pub fn seen(setting: Setting, spot: &Spot, located: Located) -> Vec<SurfacePoint> {
    let model = &setting.open.model;
    let mut points = vec![point_at(model, spot, located)];
    let Some(hit) = located.hit else { return points };
    for beside in neighbours(setting, hit) {
        let at = beside.interpolate(&model.buffers.positions);
        points.push(point_at(model, &Spot::at(at), Located { hit: Some(beside), ..located }));
    }
    // Seen from behind, a polygon's normal is turned to face the viewer, as on the GPU.
    if spot.normal.is_none() && model.is_seen_from_behind(hit, setting.camera.eye) {
        for point in &mut points {
            point.normal = point.normal.map(|component| -component);
        }
    }
    points
}

/// A GPU shades pixels in squares of four, and measures slopes between those of one square.
fn neighbours(Setting { open, camera, screen, .. }: Setting, hit: Hit) -> Vec<Hit> {
    let Some([width, height]) = screen.size else { return Vec::new() };
    let [u, v] = camera.place_of(hit.interpolate(&open.model.buffers.positions));
    let other_column = u + step_within_pair(u * width) / width;
    let other_row = v + step_within_pair(v * height) / height;
    let places = [[other_column, v], [u, other_row], [other_column, other_row]];
    places.into_iter().map(|place| open.model.beside(hit, camera.eye, camera.ray(place))).collect()
}

fn step_within_pair(pixel: f32) -> f32 {
    if pixel as i32 % 2 == 0 { 1.0 } else { -1.0 }
}

/// What the spot gives, and the rest from the place that it was located at.
pub fn point_at(model: &Model, spot: &Spot, located: Located) -> SurfacePoint {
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
        in_world: None,
    }
}

fn attribute_values(model: &Model, spot: &Spot, located: Located) -> Vec<[f32; 4]> {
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
