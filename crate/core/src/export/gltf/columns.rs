//! The attributes of a primitive's vertices, and where their values come from.

use glam::{Vec2, Vec3};

use super::{
    drawing::{Drawing, UvSet, Wearing},
    moves::Moves,
    schema::{Extras, gl},
    space::{downward, linear_rgba, mirrored, translation},
};
use crate::{
    base::finite_or_zero,
    model::{AttributeId, AttributeKind, Buffers, MorphTarget},
    prelude::*,
};

/// One attribute.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Position(&'a [[f32; 3]], Vec3),
    Normal(&'a [[f32; 3]]),
    StoredUv(&'a [[f32; 4]]),
    MadeUv(&'a [Vec2]),
    StoredColour(&'a [[f32; 4]]),
    MadeColour(&'a [[f32; 4]]),
    /// glTF multiplies by the first colour, so one that is only carried along must come second.
    White,
    /// How a morph target changes the position.
    MovedPosition(&'a Moves<'a>),
    MovedNormal(&'a Moves<'a>),
}

impl Column<'_> {
    pub fn width(self) -> usize {
        match self {
            Self::StoredUv(_) | Self::MadeUv(_) => 2,
            Self::Position(..) | Self::Normal(_) | Self::MovedPosition(_) | Self::MovedNormal(_) => 3,
            Self::StoredColour(_) | Self::MadeColour(_) | Self::White => 4,
        }
    }

    /// Whether two corners of one vertex may differ in it.
    pub fn is_by_corner(self) -> bool {
        matches!(self, Self::MadeUv(_) | Self::MadeColour(_))
    }

    #[inline]
    pub fn append(self, corner: usize, vertex: usize, numbers: &mut Vec<f32>) {
        match self {
            Self::Position(all, pivot) => numbers.extend(translation(Vec3::from(all[vertex]) - pivot)),
            Self::Normal(all) => numbers.extend(mirrored(unit_normal(all[vertex].into())).to_array()),
            Self::StoredUv(all) => {
                numbers.extend(downward(all[vertex][0], all[vertex][1]).to_array().map(finite_or_zero));
            }
            Self::MadeUv(own) => numbers.extend(own[corner].to_array().map(finite_or_zero)),
            Self::StoredColour(all) => numbers.extend(linear_rgba(all[vertex])),
            Self::MadeColour(own) => numbers.extend(linear_rgba(own[corner])),
            Self::White => numbers.extend([1.0; 4]),
            Self::MovedPosition(moves) | Self::MovedNormal(moves) => {
                numbers.extend(translation(moves.of(vertex)));
            }
        }
    }
}

/// glTF allows no other length, even where a face has no area to give a direction.
#[inline]
fn unit_normal(normal: Vec3) -> Vec3 {
    if normal.is_normalized() { normal } else { normal.normalize_or(Vec3::Y) }
}

/// A column, and what glTF calls it.
pub type Named<'a> = (String, Column<'a>);

/// A primitive's attributes.
#[derive(Default)]
pub struct Columns<'a> {
    pub all: Vec<Named<'a>>,
    pub names: Extras,
}

impl<'a> Columns<'a> {
    pub fn of(buffers: &'a Buffers, drawing: Drawing<'a>, wearing: &Wearing<'a>) -> Self {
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
}

/// What one morph target does to a drawing.
pub struct Target<'a> {
    positions: Moves<'a>,
    /// Only triangles have them.
    normals: Option<Moves<'a>>,
}

impl<'a> Target<'a> {
    pub fn new(target: &'a MorphTarget, drawing: Drawing<'a>) -> Self {
        let moves = |stored| Moves::new(stored, target.first_vertex, drawing.cuts);
        let normals = (drawing.mode == gl::TRIANGLES).then(|| moves(&target.normals));
        Self { positions: moves(&target.positions), normals }
    }

    pub fn columns(&self) -> Vec<Named<'_>> {
        let mut columns = vec![("POSITION".to_owned(), Column::MovedPosition(&self.positions))];
        columns.extend(self.normals.as_ref().map(|moves| ("NORMAL".to_owned(), Column::MovedNormal(moves))));
        columns
    }
}
