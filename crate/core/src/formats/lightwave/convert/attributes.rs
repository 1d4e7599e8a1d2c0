//! Vertex maps, as values at polygon corners: a corner's VMAD value, else its point's VMAP value, else 0.
//!
//! Work stays in proportion to the file: each map visits only its own records and its users' corners.

use hashbrown::HashMap;

use super::{
    maps::{MapIndex, MapName},
    records::{Record, Records},
};
use crate::{
    base::finite_or_zero,
    formats::lightwave::{
        geometry::{MapChunk, SurfaceRun},
        object::Object,
    },
    model::{Polygon, PolygonMesh},
    prelude::*,
    read::Reader,
};

/// A VMAD record searches a polygon of up to this many corners. Larger ones look their records up.
const FEW_CORNERS: u32 = 16;

type Value = [f32; 4];
/// By a polygon's first corner, and a point.
type ValuesByCorner = HashMap<(u32, usize), Value>;

/// A surface that carries a map, and the buffer that its values go in.
#[derive(Clone, Copy)]
struct User {
    surface: usize,
    buffer: usize,
}

/// `lists` has some maps for each surface. At each corner, buffer `n` holds the `n`th of its surface's.
pub fn gather<'a>(
    object: &'a Object,
    file: Reader<'a>,
    maps: &MapIndex<'a>,
    lists: &[&[MapName<'a>]],
) -> Vec<Vec<Value>> {
    let buffer_count = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    if buffer_count == 0 {
        return Vec::new();
    }
    let mut gatherer = Gatherer::new(object, file, buffer_count);
    for (name, users) in users_by_map(lists) {
        gatherer.apply_vmaps(maps.chunks(name), &users);
        gatherer.apply_vmads(maps.chunks(name), &users);
        if let Some(tiles) = name.tiles() {
            gatherer.tile(tiles, &users);
        }
    }
    gatherer.buffers
}

fn users_by_map<'a>(lists: &[&[MapName<'a>]]) -> HashMap<MapName<'a>, Vec<User>> {
    let mut users: HashMap<_, Vec<_>> = HashMap::new();
    for (surface, list) in lists.iter().enumerate() {
        for (buffer, &name) in list.iter().enumerate() {
            users.entry(name).or_default().push(User { surface, buffer });
        }
    }
    users
}

struct Gatherer<'a> {
    file: Reader<'a>,
    mesh: &'a PolygonMesh,
    /// For each surface.
    runs: Vec<Vec<&'a SurfaceRun>>,
    buffers: Vec<Vec<Value>>,
    /// For each point, its value in the map at hand.
    by_point: Vec<Value>,
    /// For each surface, its buffer for the map at hand.
    buffer_of: Vec<Option<usize>>,
    /// The chunks whose values are in `by_point`.
    loaded: Vec<&'a MapChunk>,
}

impl<'a> Gatherer<'a> {
    fn new(object: &'a Object, file: Reader<'a>, buffer_count: usize) -> Self {
        let mesh = &object.geometry.mesh;
        let mut runs = vec![Vec::new(); object.surfaces.len()];
        for run in &object.geometry.runs {
            runs[run.surface.index()].push(run);
        }
        Self {
            file,
            mesh,
            runs,
            buffers: (0..buffer_count).map(|_| vec![[0.0; 4]; mesh.corners.len()]).collect(),
            by_point: vec![[0.0; 4]; mesh.points.len()],
            buffer_of: vec![None; object.surfaces.len()],
            loaded: Vec::new(),
        }
    }

    fn apply_vmaps(&mut self, chunks: &[&'a MapChunk], users: &[User]) {
        for chunk in core::mem::take(&mut self.loaded) {
            self.load(chunk, |_| [0.0; 4]);
        }
        for &chunk in chunks.iter().filter(|chunk| !chunk.per_polygon) {
            self.load(chunk, |record| record.value());
            self.loaded.push(chunk);
        }
        for user in users {
            let buffer = &mut self.buffers[user.buffer];
            for run in &self.runs[user.surface] {
                let points = &self.mesh.corners[run.corners.clone()];
                for (value, &point) in buffer[run.corners.clone()].iter_mut().zip(points) {
                    *value = self.by_point[point as usize];
                }
            }
        }
    }

    fn tile(&mut self, [across, up]: [f32; 2], users: &[User]) {
        for user in users {
            for run in &self.runs[user.surface] {
                for [u, v, ..] in &mut self.buffers[user.buffer][run.corners.clone()] {
                    *u = finite_or_zero(*u * across);
                    *v = finite_or_zero(*v * up);
                }
            }
        }
    }

    fn load(&mut self, chunk: &'a MapChunk, value_of: impl Fn(&Record) -> Value) {
        for record in Records::of(chunk, self.file) {
            if let Some(value) = self.by_point.get_mut(record.point) {
                *value = value_of(&record);
            }
        }
    }

    fn apply_vmads(&mut self, chunks: &[&'a MapChunk], users: &[User]) {
        for user in users {
            self.buffer_of[user.surface] = Some(user.buffer);
        }
        let mut of_large_polygons = HashMap::new();
        for &chunk in chunks.iter().filter(|chunk| chunk.per_polygon) {
            for record in Records::of(chunk, self.file) {
                let Some(polygon) = self.mesh.polygons.get(record.polygon) else { continue };
                let Some(buffer) = self.buffer_of[polygon.material.index()] else { continue };
                if polygon.corner_count > FEW_CORNERS {
                    of_large_polygons.insert((polygon.first_corner, record.point), record.value());
                } else {
                    let value_at = |point| (point == record.point).then(|| record.value());
                    set_corners(&mut self.buffers[buffer], self.mesh, polygon, value_at);
                }
            }
        }
        for user in users {
            self.buffer_of[user.surface] = None;
            if !of_large_polygons.is_empty() {
                self.apply_to_large_polygons(&of_large_polygons, *user);
            }
        }
    }

    fn apply_to_large_polygons(&mut self, values: &ValuesByCorner, user: User) {
        for run in &self.runs[user.surface] {
            let polygons = &self.mesh.polygons[run.polygons.clone()];
            for polygon in polygons.iter().filter(|polygon| polygon.corner_count > FEW_CORNERS) {
                let value_at = |point| values.get(&(polygon.first_corner, point)).copied();
                set_corners(&mut self.buffers[user.buffer], self.mesh, polygon, value_at);
            }
        }
    }
}

/// Gives each of a polygon's corners the value that its point has, if any.
fn set_corners(
    buffer: &mut [Value],
    mesh: &PolygonMesh,
    polygon: &Polygon,
    value_at: impl Fn(usize) -> Option<Value>,
) {
    for corner in polygon.corners() {
        if let Some(value) = value_at(mesh.corners[corner] as usize) {
            buffer[corner] = value;
        }
    }
}
