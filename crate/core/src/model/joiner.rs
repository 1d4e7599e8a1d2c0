//! Copies layers of several objects into one model, each with the materials that it wears.

use core::ops::Range;

use glam::Vec3;

use super::{
    buffers::{Buffer, Mesh, MorphTarget, Primitive},
    channel::Channel,
    extent::{box_corners, extent},
    ids::{ImageId, MaterialId, MeshId, ObjectId},
    material::Material,
    morphing::Stretch,
    polygons::Polygon,
    scene::{MeshOrigin, Origins},
    source::Source,
    tree::{Model, Node},
};
use crate::{
    base::{Span, limits},
    prelude::*,
};

/// What a node or a primitive costs to draw, in vertices.
const DRAWING_COST: usize = 64;
/// What a morph target costs to hold and to export, in vertices, for each primitive that it moves.
const TARGET_COST: usize = 256;
/// The pairs of a box's corners that an edge joins.
const BOX_EDGES: [u32; 24] = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
const BOX_COLOUR: [f32; 3] = [1.0, 0.35, 0.3];

/// The models of the files that a scene names.
#[derive(Default)]
pub struct Objects {
    pub models: Vec<Model>,
    /// For each item, the one that it loads, if that could be had.
    pub of_items: Vec<Option<ObjectId>>,
    /// For each item, whether it loads every layer whichever it names, as it does of a substitute that lacks that.
    pub loads_whole: Vec<bool>,
}

/// One of an object's nodes.
#[derive(Clone, Copy)]
pub struct ObjectLayer<'a> {
    object: ObjectId,
    pub node: &'a Node,
    mesh: MeshId,
}

/// An object, and what has been taken of it.
struct Donor<'a> {
    model: &'a Model,
    /// For each of its meshes.
    polygons: Vec<Range<usize>>,
    meshes: Vec<Option<MeshId>>,
    materials: Vec<Option<MaterialId>>,
    first_image: usize,
}

pub struct Joiner<'a> {
    donors: Vec<Donor<'a>>,
    model: Model,
    origins: Origins,
    missing_box: Option<MeshId>,
    /// Vertices, counting each morph target's.
    stored: usize,
    /// Vertices, counting each instance's.
    drawn: usize,
    /// Whether a mesh was left without its last morph targets, for want of room.
    pub lacks_targets: bool,
}

impl<'a> Joiner<'a> {
    pub fn new(objects: &'a [Model]) -> Self {
        let mut model = Model::default();
        let mut donors = Vec::new();
        for object in objects {
            donors.push(Donor::new(object, model.images.len()));
            model.images.extend(&object.images);
        }
        Self {
            donors,
            model,
            origins: Origins::default(),
            missing_box: None,
            stored: 0,
            drawn: 0,
            lacks_targets: false,
        }
    }

    /// A model without nodes.
    pub fn finish(self) -> (Model, Origins) {
        (self.model, self.origins)
    }

    /// The layer with a number, or else all of them.
    pub fn layers(
        &self,
        object: ObjectId,
        number: Option<u32>,
    ) -> impl Iterator<Item = ObjectLayer<'a>> + use<'a> {
        let nodes = self.donors[object.index()].model.nodes.iter();
        let wanted = nodes.filter(move |node| number.is_none() || node.number == number);
        wanted.filter_map(move |node| Some(ObjectLayer { object, node, mesh: node.mesh? }))
    }

    /// Whether so much has been taken that no more may be.
    pub fn is_full(&self) -> bool {
        self.stored > limits::SCENE_VERTICES || self.drawn > limits::SCENE_DRAWN_VERTICES
    }

    /// The mesh that all instances of a layer share.
    pub fn instance(&mut self, layer: ObjectLayer) -> MeshId {
        let taken = self.donors[layer.object.index()].meshes[layer.mesh.index()];
        let mesh = taken.unwrap_or_else(|| self.copy(layer));
        self.donors[layer.object.index()].meshes[layer.mesh.index()] = Some(mesh);
        self.count_drawing(mesh);
        mesh
    }

    /// A mesh for one item alone, which can take these named shapes. One that is absent moves nothing.
    pub fn morphing(&mut self, layer: ObjectLayer, shapes: &[(&str, Option<ObjectLayer>)]) -> MeshId {
        let mesh = self.copy(layer);
        let first_vertex = self.origins.meshes[mesh.index()].vertices.start;
        let own = self.stretch(layer);
        for &(name, shape) in shapes {
            if self.is_full() {
                self.lacks_targets = true;
                break;
            }
            let target = MorphTarget::between(&own, &self.stretch(shape.unwrap_or(layer)));
            self.model.meshes[mesh.index()].targets.push(MorphTarget {
                name: name.to_owned(),
                first_vertex,
                ..target
            });
            self.stored += own.vertices.len() + self.model[mesh].primitives.len() * TARGET_COST;
        }
        self.count_drawing(mesh);
        mesh
    }

    /// The outline of a cube of one metre, which stands in for any object that is missing.
    pub fn missing_box(&mut self) -> MeshId {
        let mesh = self.missing_box.unwrap_or_else(|| self.add_box());
        *self.missing_box.insert(mesh)
    }

    fn count_drawing(&mut self, mesh: MeshId) {
        let drawings = 1 + self.model[mesh].primitives.len();
        self.drawn += self.origins.meshes[mesh.index()].vertices.len() + drawings * DRAWING_COST;
    }

    fn stretch(&self, layer: ObjectLayer) -> Stretch<'a> {
        let donor = &self.donors[layer.object.index()];
        let polygons = &donor.model.polygons[donor.polygons[layer.mesh.index()].clone()];
        let start = polygons.first().map_or(0, |polygon| polygon.corners().start);
        let end = polygons.last().map_or(0, |polygon| polygon.corners().end);
        Stretch { model: donor.model, vertices: start..end }
    }

    fn copy(&mut self, layer: ObjectLayer) -> MeshId {
        let source = self.stretch(layer);
        let mesh = MeshId::new(self.model.meshes.len());
        let vertices = self.copy_vertices(&source);
        let renumbered = |vertex: u32| vertex - source.vertices.start as u32 + vertices.start as u32;

        let mut primitives = Vec::new();
        for primitive in &source.model[layer.mesh].primitives {
            let material = self.material(layer.object, primitive.material);
            let mut copied = |stretch: &Range<usize>| {
                let indices = source.model.buffers.indices[stretch.clone()].iter();
                self.add_indices(&mut indices.map(|&vertex| renumbered(vertex)))
            };
            primitives.push(Primitive {
                material,
                triangles: copied(&primitive.triangles),
                lines: copied(&primitive.lines),
                points: copied(&primitive.points),
                edges: copied(&primitive.edges),
            });
        }

        let numbers = self.donors[layer.object.index()].polygons[layer.mesh.index()].clone();
        let first = self.model.polygons.len();
        for polygon in &source.model.polygons[numbers.clone()] {
            let material = self.material(layer.object, polygon.material);
            let first_corner = renumbered(polygon.first_corner);
            self.model.polygons.push(Polygon { first_corner, mesh, material, ..polygon.clone() });
        }

        self.model.meshes.push(Mesh { primitives, ..Mesh::default() });
        self.origins.meshes.push(MeshOrigin {
            object: Some(layer.object),
            name: layer.node.name.clone(),
            number: layer.node.number,
            title: layer.node.title.clone(),
            span: layer.node.span,
            first_polygon: numbers.start,
            polygons: first..self.model.polygons.len(),
            extent: extent(&self.model.buffers.positions[vertices.clone()]),
            vertices,
        });
        mesh
    }

    /// Returns where they now are.
    fn copy_vertices(&mut self, Stretch { model: source, vertices }: &Stretch) -> Range<usize> {
        let own = &mut self.model.buffers;
        let first = own.positions.len();
        append(&mut own.positions, first, &source.buffers.positions, vertices);
        append(&mut own.normals, first, &source.buffers.normals, vertices);
        append(&mut own.facets, first, &source.buffers.facets, vertices);
        own.attributes.resize(own.attributes.len().max(source.buffers.attributes.len()), Buffer::default());
        for (position, buffer) in own.attributes.iter_mut().enumerate() {
            let values = source.buffers.attributes.get(position).map_or(&[][..], |values| values);
            append(buffer, first, values, vertices);
        }
        self.model.shared_points.append(first, &source.shared_points, vertices.clone());
        self.stored += vertices.len();
        first..first + vertices.len()
    }

    fn add_indices(&mut self, indices: &mut dyn Iterator<Item = u32>) -> Range<usize> {
        let own = Buffer::make_mut(&mut self.model.buffers.indices);
        let first = own.len();
        own.extend(indices);
        first..own.len()
    }

    /// What the joined model calls one of an object's materials.
    fn material(&mut self, object: ObjectId, own: MaterialId) -> MaterialId {
        let donor = &mut self.donors[object.index()];
        *donor.materials[own.index()].get_or_insert_with(|| {
            self.model.materials.push(with_images_from(donor.first_image, donor.model[own].clone()));
            self.origins.materials.push(Some((object, own)));
            MaterialId::new(self.model.materials.len() - 1)
        })
    }

    fn add_box(&mut self) -> MeshId {
        let extent = [Vec3::splat(-0.5), Vec3::splat(0.5)];
        let mut cube = Model::default();
        cube.buffers.positions = box_corners(extent).map(Vec3::into).to_vec().into();
        cube.buffers.normals = vec![[0.0; 3]; 8].into();
        let vertices = self.copy_vertices(&Stretch { model: &cube, vertices: 0..8 });
        let lines = self.add_indices(&mut BOX_EDGES.iter().map(|corner| corner + vertices.start as u32));

        let material = MaterialId::new(self.model.materials.len());
        self.model.materials.push(box_material());
        self.origins.materials.push(None);

        let primitives = vec![Primitive { material, lines, ..Primitive::default() }];
        self.model.meshes.push(Mesh { primitives, ..Mesh::default() });
        self.origins.meshes.push(MeshOrigin { vertices, extent, ..MeshOrigin::default() });
        MeshId::new(self.model.meshes.len() - 1)
    }
}

impl<'a> Donor<'a> {
    /// A mesh's polygons follow one another, as an object's layers have them.
    fn new(model: &'a Model, first_image: usize) -> Self {
        let before = |mesh: usize| model.polygons.partition_point(|polygon| polygon.mesh.index() < mesh);
        Self {
            model,
            polygons: (0..model.meshes.len()).map(|mesh| before(mesh)..before(mesh + 1)).collect(),
            meshes: vec![None; model.meshes.len()],
            materials: vec![None; model.materials.len()],
            first_image,
        }
    }
}

/// Puts a stretch of `values` at `first`. A buffer stays empty until some object has values, and has 0 for the rest.
fn append<const N: usize>(
    buffer: &mut Buffer<[f32; N]>,
    first: usize,
    values: &[[f32; N]],
    stretch: &Range<usize>,
) {
    if buffer.is_empty() && values.is_empty() {
        return;
    }
    let buffer = Buffer::make_mut(buffer);
    buffer.resize(first, [0.0; N]);
    buffer.extend_from_slice(values.get(stretch.clone()).unwrap_or_default());
    buffer.resize(first + stretch.len(), [0.0; N]);
}

fn with_images_from(first: usize, mut material: Material) -> Material {
    let renumbered = |image: ImageId| ImageId::new(first + image.index());
    material.reflection_image = material.reflection_image.map(renumbered);
    for layer in &mut material.layers {
        if let Source::Image(source) = &mut layer.source {
            source.image = source.image.map(renumbered);
        }
    }
    material
}

/// It glows, so that it is seen in any light.
fn box_material() -> Material {
    let mut material = Material::new("(missing object)", Span::default());
    material.channels[Channel::Colour].value = BOX_COLOUR;
    material.channels[Channel::Diffuse].value = [0.0; 3];
    material.channels[Channel::Luminosity].value = [1.0; 3];
    material
}
