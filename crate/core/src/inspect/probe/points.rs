//! What a model gives a surface's formulas at a spot, and at the pixels beside it.

use glam::Vec3;

use super::viewing::Viewing;
use crate::{
    inspect::{
        open_model::OpenModel,
        spot::{Located, Spot},
    },
    model::{AttributeKind, Hit, Model, NodeId, World},
    prelude::*,
    shade::{InWorld, SurfacePoint},
};

/// The point as the camera sees it. On a screen, the other three pixels of its quad follow.
pub fn seen(viewing: Viewing, spot: &Spot, located: Located) -> Vec<SurfacePoint> {
    let open = viewing.open;
    let mut points = vec![point_at(open, spot, located)];
    let Some(hit) = located.hit else { return points };
    for beside in neighbours(viewing, hit) {
        let at = beside.interpolate(&open.model.buffers.positions);
        points.push(point_at(open, &Spot::at(at), Located { hit: Some(beside), ..located }));
    }
    // Seen from behind, a polygon's normal is turned to face the viewer, as on the GPU.
    if spot.normal.is_none() && open.world().is_seen_from_behind(hit, viewing.camera.eye) {
        for point in &mut points {
            turn_over(&mut point.normal);
            point.in_world.iter_mut().for_each(|placed| turn_over(&mut placed.normal));
        }
    }
    points
}

fn turn_over(normal: &mut [f32; 3]) {
    *normal = normal.map(|component| -component);
}

/// A GPU shades pixels in squares of four, and measures slopes between those of one square.
fn neighbours(Viewing { open, camera, screen, .. }: Viewing, hit: Hit) -> Vec<Hit> {
    let Some([width, height]) = screen.size else { return Vec::new() };
    let [u, v] = camera.place_of(open.world().place_of(hit).into());
    let other_column = u + step_within_pair(u * width) / width;
    let other_row = v + step_within_pair(v * height) / height;
    let places = [[other_column, v], [u, other_row], [other_column, other_row]];
    places.into_iter().map(|place| open.world().beside(hit, camera.eye, camera.ray(place))).collect()
}

fn step_within_pair(pixel: f32) -> f32 {
    if pixel as i32 % 2 == 0 { 1.0 } else { -1.0 }
}

/// What the spot gives, and the rest from the place that it was located at.
pub fn point_at(open: &OpenModel, spot: &Spot, located: Located) -> SurfacePoint {
    let model = &open.model;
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
        in_world: located.hit.filter(|_| model.scene.is_some()).map(|hit| in_world(open, spot, hit)),
    }
}

fn in_world(open: &OpenModel, spot: &Spot, hit: Hit) -> InWorld {
    let world = open.world();
    let off_surface = Vec3::from(spot.at) - Vec3::from(hit.interpolate(&world.stored.positions));
    let position = world.place_of(hit) + open.pose()[hit.node].world.transform_vector3(off_surface);
    let direction = |of_vertex: fn(&World, NodeId, u32) -> Vec3| {
        let given = spot.normal.map(|normal| world.turned(hit.node, normal.into()));
        let vector = given.unwrap_or_else(|| hit.mix(|vertex| of_vertex(world, hit.node, vertex)));
        vector.normalize_or(Vec3::NEG_Z).to_array()
    };
    InWorld {
        position: position.into(),
        normal: direction(World::normal),
        facet: direction(World::facet),
        opacity: world.opacity(hit.node),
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
