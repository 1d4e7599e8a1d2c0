//! Triangles, lines or points with all that their vertices carry, as one of glTF's primitives.

use glam::{Vec2, Vec3};

use super::{
    columns::{Column, Columns, Named, Target},
    drawing::{Drawing, Wearing},
    error::{GlbError, Result},
    schema::{Accessor, Attributes, Primitive, gl},
    tangents::{Vertex, tangents},
    weld::Welder,
    writer::Writer,
};
use crate::{model::Buffers, prelude::*};

/// A smooth mesh has about one vertex for each six corners of its triangles.
const CORNERS_PER_VERTEX: usize = 4;
/// Up to so many corners, room for all of them costs less than growing would.
const FEW_CORNERS: usize = 1 << 14;
/// The triangles of a polygon follow one another, so a vertex that comes again is mostly among so many corners.
const RECENT_CORNERS: usize = 4;

pub fn write(
    writer: &mut Writer,
    buffers: &Buffers,
    drawing: Drawing,
    wearing: &Wearing,
) -> Result<Primitive> {
    let Columns { all: own, names } = Columns::of(buffers, drawing, wearing);
    let targets: Vec<_> = drawing.targets.iter().map(|target| Target::new(target, drawing)).collect();
    let of_targets: Vec<_> = targets.iter().map(Target::columns).collect();
    // Vertices that are alike at rest stay apart if they morph apart.
    let columns: Vec<_> = own.iter().chain(of_targets.iter().flatten()).map(|&(_, column)| column).collect();
    let (vertices, mut indices) = weld(&columns, drawing.corners, writer.room())?;
    if drawing.mode == gl::TRIANGLES {
        // Mirroring leaves fronts clockwise, and glTF's are counter-clockwise.
        indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    let mut unwritten = Unwritten { vertices: &vertices, first: 0 };
    let mut primitive = Primitive {
        attributes: unwritten.write(writer, own)?,
        material: wearing.position,
        mode: drawing.mode,
        extras: (!names.uv_sets.is_empty() || !names.colour_sets.is_empty()).then_some(names),
        ..Primitive::default()
    };
    for columns in of_targets {
        primitive.targets.push(unwritten.write(writer, columns)?);
    }
    if let Some(set) = wearing.normal_map_set {
        let tangents = write_tangents(writer, &vertices, &indices, set)?;
        primitive.attributes.0.push(("TANGENT".to_owned(), tangents));
    }
    primitive.indices = writer.indices(&indices, vertices.count())?;
    Ok(primitive)
}

/// The distinct vertices, and the position of each corner's among them.
fn weld(columns: &[Column], corners: &[u32], most_bytes: usize) -> Result<(Welder, Vec<u32>)> {
    let width = columns.iter().map(|column| column.width()).sum();
    let likely_count = corners.len().min(FEW_CORNERS).max(corners.len() / CORNERS_PER_VERTEX);
    let mut welder = Welder::new(width, likely_count);
    let mut indices: Vec<u32> = Vec::with_capacity(corners.len());
    let recent = if columns.iter().any(|column| column.is_by_corner()) { 0 } else { RECENT_CORNERS };
    let mut numbers = Vec::with_capacity(width);
    for (corner, &vertex) in corners.iter().enumerate() {
        let mut just_before = corner.saturating_sub(recent)..corner;
        if let Some(same) = just_before.find(|&earlier| corners[earlier] == vertex) {
            indices.push(indices[same]);
            continue;
        }
        numbers.clear();
        for column in columns {
            column.append(corner, vertex as usize, &mut numbers);
        }
        indices.push(welder.position_of(&numbers));
        if size_of_val(&welder.numbers[..]) > most_bytes {
            return Err(GlbError::TooLarge);
        }
    }
    Ok((welder, indices))
}

/// The numbers of each vertex from `first` on. glTF bounds a view's stride, so each target has a view of its own.
struct Unwritten<'a> {
    vertices: &'a Welder,
    first: usize,
}

impl Unwritten<'_> {
    /// Writes the next columns as one view.
    fn write(&mut self, writer: &mut Writer, columns: Vec<Named>) -> Result<Attributes> {
        let width = columns.iter().map(|(_, column)| column.width()).sum();
        let numbers = self.vertices.columns(self.first..self.first + width);
        self.first += width;
        let view = writer.vertices(&numbers, width)?;
        let mut attributes = Attributes::default();
        let mut offset = 0;
        for (name, column) in columns {
            let mut accessor = Accessor::floats(view, offset, column.width(), self.vertices.count());
            if let Column::Position(..) | Column::MovedPosition(_) = column {
                [accessor.min, accessor.max] = extent(&numbers, width).map(|corner| corner.to_array().into());
            }
            attributes.0.push((name, writer.accessor(accessor)));
            offset += column.width();
        }
        Ok(attributes)
    }
}

/// Of the positions that vertices start with.
fn extent(numbers: &[f32], width: usize) -> [Vec3; 2] {
    let mut low = Vec3::INFINITY;
    let mut high = Vec3::NEG_INFINITY;
    for position in numbers.chunks_exact(width).map(Vec3::from_slice) {
        low = low.min(position);
        high = high.max(position);
    }
    [low, high]
}

/// The vertices of triangles start with a position, a normal and the UV sets in their order.
fn write_tangents(writer: &mut Writer, vertices: &Welder, indices: &[u32], uv_set: usize) -> Result<usize> {
    let vertex = |numbers: &[f32]| Vertex {
        position: Vec3::from_slice(numbers),
        normal: Vec3::from_slice(&numbers[3..]),
        uv: Vec2::from_slice(&numbers[6 + 2 * uv_set..]),
    };
    let all: Vec<_> = vertices.numbers.chunks_exact(vertices.width).map(vertex).collect();
    let view = writer.vertices(tangents(&all, indices.as_chunks().0).as_flattened(), 4)?;
    Ok(writer.accessor(Accessor::floats(view, 0, 4, all.len())))
}
