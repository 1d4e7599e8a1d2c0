//! Triangles, lines or points with all that their vertices carry, as one of glTF's primitives.

use glam::{Vec2, Vec3};

use super::{
    error::{GlbError, Result},
    schema::{Accessor, Extras, Primitive, gl},
    space::{downward, linear_rgba, mirrored},
    tangents::{Vertex, tangents},
    weld::Welder,
    writer::Writer,
};
use crate::{
    base::finite_or_zero,
    model::{AttributeId, AttributeKind, Buffers, Material},
    prelude::*,
};

/// A smooth mesh has about one vertex for each six corners of its triangles.
const CORNERS_PER_VERTEX: usize = 4;

/// UVs that a texture is laid by.
#[derive(PartialEq)]
pub enum UvSet {
    /// One of the file's own.
    Stored(AttributeId),
    /// One for each corner of a region's triangles, as glTF has them.
    Made { name: &'static str, uvs: Vec<Vec2> },
}

/// What a primitive draws.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub mode: u32,
    /// Vertex numbers, in threes, pairs or alone.
    pub corners: &'a [u32],
    /// How many corners of the region's triangles come before these.
    pub first_corner: usize,
    pub pivot: Vec3,
    /// The base colour at each corner as sRGB, where it is not in a texture.
    pub colours: Option<&'a [[f32; 4]]>,
}

/// How a region's vertices serve its material.
pub struct Wearing<'a> {
    pub material: &'a Material,
    /// Its position among the file's.
    pub position: usize,
    /// Those that its textures read, which come first since many programs take only the first two.
    pub uv_sets: &'a [UvSet],
    /// Which of them a normal map reads.
    pub normal_map_set: Option<usize>,
    /// The colour attribute that the corners' colours are made of.
    pub coloured_by: Option<AttributeId>,
}

/// One attribute of the vertices, and where its values come from.
#[derive(Clone, Copy)]
enum Column<'a> {
    Position(&'a [[f32; 3]], Vec3),
    Normal(&'a [[f32; 3]]),
    StoredUv(&'a [[f32; 4]]),
    MadeUv(&'a [Vec2]),
    StoredColour(&'a [[f32; 4]]),
    MadeColour(&'a [[f32; 4]]),
    /// glTF multiplies by the first colour, so one that is only carried along must come second.
    White,
}

impl Column<'_> {
    fn width(self) -> usize {
        match self {
            Self::StoredUv(_) | Self::MadeUv(_) => 2,
            Self::Position(..) | Self::Normal(_) => 3,
            Self::StoredColour(_) | Self::MadeColour(_) | Self::White => 4,
        }
    }

    #[inline]
    fn append(self, corner: usize, vertex: usize, numbers: &mut Vec<f32>) {
        match self {
            Self::Position(all, pivot) => {
                numbers.extend(mirrored(Vec3::from(all[vertex]) - pivot).to_array().map(finite_or_zero));
            }
            Self::Normal(all) => numbers.extend(mirrored(unit_normal(all[vertex].into())).to_array()),
            Self::StoredUv(all) => {
                numbers.extend(downward(all[vertex][0], all[vertex][1]).to_array().map(finite_or_zero));
            }
            Self::MadeUv(own) => numbers.extend(own[corner].to_array().map(finite_or_zero)),
            Self::StoredColour(all) => numbers.extend(linear_rgba(all[vertex])),
            Self::MadeColour(own) => numbers.extend(linear_rgba(own[corner])),
            Self::White => numbers.extend([1.0; 4]),
        }
    }
}

/// glTF allows no other length, even where a face has no area to give a direction.
#[inline]
fn unit_normal(normal: Vec3) -> Vec3 {
    if normal.is_normalized() { normal } else { normal.normalize_or(Vec3::Y) }
}

/// A primitive's attributes.
#[derive(Default)]
struct Columns<'a> {
    all: Vec<(String, Column<'a>)>,
    names: Extras,
}

impl<'a> Columns<'a> {
    fn of(buffers: &'a Buffers, drawing: Drawing<'a>, wearing: &Wearing<'a>) -> Self {
        let mut columns = Self::default();
        columns.all.push(("POSITION".to_owned(), Column::Position(&buffers.positions, drawing.pivot)));
        if drawing.mode == gl::TRIANGLES {
            columns.all.push(("NORMAL".to_owned(), Column::Normal(&buffers.normals)));
        }
        let stored = |id: AttributeId| &buffers.attributes[id.index()][..];
        let name_of = |id: AttributeId| &wearing.material.attributes[id.index()].name;
        for set in wearing.uv_sets {
            match *set {
                UvSet::Stored(id) => columns.add_uv(name_of(id), Column::StoredUv(stored(id))),
                UvSet::Made { name, ref uvs } => {
                    columns.add_uv(name, Column::MadeUv(&uvs[drawing.first_corner..]));
                }
            }
        }
        if let Some(colours) = drawing.colours {
            let name = wearing.coloured_by.map_or("baked", |id| name_of(id));
            columns.add_colour(name, Column::MadeColour(colours));
        }
        for (position, attribute) in
            wearing.material.attributes.iter().enumerate().take(buffers.attributes.len())
        {
            let id = AttributeId::new(position);
            if attribute.kind == AttributeKind::Uv && !wearing.uv_sets.contains(&UvSet::Stored(id)) {
                columns.add_uv(&attribute.name, Column::StoredUv(stored(id)));
            } else if attribute.kind == AttributeKind::Colour && wearing.coloured_by != Some(id) {
                columns.carry_colour(&attribute.name, Column::StoredColour(stored(id)));
            }
        }
        columns
    }

    fn add_uv(&mut self, name: &str, column: Column<'a>) {
        self.all.push((format!("TEXCOORD_{}", self.names.uv_sets.len()), column));
        self.names.uv_sets.push(name.to_owned());
    }

    fn add_colour(&mut self, name: &str, column: Column<'a>) {
        self.all.push((format!("COLOR_{}", self.names.colour_sets.len()), column));
        self.names.colour_sets.push(name.to_owned());
    }

    fn carry_colour(&mut self, name: &str, column: Column<'a>) {
        if self.names.colour_sets.is_empty() {
            self.add_colour("white", Column::White);
        }
        self.add_colour(name, column);
    }

    /// The distinct vertices, and the position of each corner's among them.
    fn weld(&self, corners: &[u32], most_bytes: usize) -> Result<(Welder, Vec<u32>)> {
        let width = self.all.iter().map(|(_, column)| column.width()).sum();
        let mut welder = Welder::new(width, corners.len() / CORNERS_PER_VERTEX);
        let mut indices = Vec::with_capacity(corners.len());
        let mut numbers = Vec::with_capacity(width);
        for (corner, &vertex) in corners.iter().enumerate() {
            numbers.clear();
            for (_, column) in &self.all {
                column.append(corner, vertex as usize, &mut numbers);
            }
            indices.push(welder.position_of(&numbers));
            if size_of_val(&welder.numbers[..]) > most_bytes {
                return Err(GlbError::TooLarge);
            }
        }
        Ok((welder, indices))
    }
}

pub fn write(
    writer: &mut Writer,
    buffers: &Buffers,
    drawing: Drawing,
    wearing: &Wearing,
) -> Result<Primitive> {
    let columns = Columns::of(buffers, drawing, wearing);
    let (vertices, mut indices) = columns.weld(drawing.corners, writer.room())?;
    if drawing.mode == gl::TRIANGLES {
        // Mirroring leaves fronts clockwise, and glTF's are counter-clockwise.
        indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    let view = writer.vertices(&vertices.numbers, vertices.width)?;
    let mut attributes = Vec::new();
    let mut offset = 0;
    for (name, column) in columns.all {
        let mut accessor = floats(view, offset, column.width(), vertices.count());
        if let Column::Position(..) = column {
            [accessor.min, accessor.max] = extent(&vertices).map(Some);
        }
        attributes.push((name, writer.accessor(accessor)));
        offset += column.width();
    }
    if let Some(set) = wearing.normal_map_set {
        attributes.push(("TANGENT".to_owned(), write_tangents(writer, &vertices, &indices, set)?));
    }

    let has_names = !columns.names.uv_sets.is_empty() || !columns.names.colour_sets.is_empty();
    Ok(Primitive {
        attributes,
        indices: writer.indices(&indices, vertices.count())?,
        material: wearing.position,
        mode: drawing.mode,
        extras: has_names.then_some(columns.names),
    })
}

/// `offset` is in numbers from the start of a vertex.
fn floats(buffer_view: usize, offset: usize, width: usize, count: usize) -> Accessor {
    Accessor {
        buffer_view,
        byte_offset: offset * size_of::<f32>(),
        component_type: gl::FLOAT,
        count,
        r#type: ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1],
        ..Accessor::default()
    }
}

fn extent(vertices: &Welder) -> [[f32; 3]; 2] {
    let mut low = Vec3::INFINITY;
    let mut high = Vec3::NEG_INFINITY;
    for position in vertices.numbers.chunks_exact(vertices.width).map(Vec3::from_slice) {
        low = low.min(position);
        high = high.max(position);
    }
    [low.into(), high.into()]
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
    Ok(writer.accessor(floats(view, 0, 4, all.len())))
}
