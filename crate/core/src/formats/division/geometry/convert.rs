//! From proved geometry to a [`Model`]. Its materials have only their names, until a catalog finds the rest.

use glam::Vec3;

use super::{
    proved::{Geometry, Group, Named},
    surface::{Side, Surface},
};
use crate::{
    base::Span,
    model::{
        Attribute, AttributeId, AttributeKind, Buffer, Caveats, Convention, Extras, Material, MaterialId,
        MeshId, Model, Node, NodeId, Shaping, Tessellation, VertexColours,
    },
    prelude::*,
};

/// What groups that name no material wear.
const NO_MATERIAL: &str = "(no material)";

impl Geometry {
    /// Its materials are the file's references in order, and then a plain one if some group names none.
    pub fn to_model(&self, file: &[u8], shaping: &Shaping) -> Model {
        let materials = self.materials();
        let mut surface = Surface::default();
        for (position, group) in self.groups.iter().enumerate() {
            let mesh = MeshId::new(position);
            let front = Side { mesh, material: self.front_of(group), is_back: false };
            let back = group.materials.back.filter(|_| !materials[front.material.index()].double_sided);
            let back = back.map(|back| Side { mesh, material: MaterialId::new(back), is_back: true });
            for side in [Some(front), back].into_iter().flatten() {
                for primitive in &group.primitives {
                    surface.add(file, primitive, side, shaping);
                }
            }
        }

        let flat = vec![0.0; materials.len()];
        let extras = Extras { facets: false, edges: true };
        let Tessellation { mut buffers, meshes, .. } =
            surface.mesh.tessellate(self.groups.len(), &flat, extras);
        buffers.normals = normals(&surface.normals, &buffers.normals);
        buffers.attributes = attributes(&surface, &materials);
        let mut model = Model {
            nodes: self.nodes(),
            meshes,
            levels: if self.levels.len() > 1 { self.levels.clone() } else { Vec::new() },
            buffers,
            polygons: surface.mesh.polygons,
            stored_vertices: surface.stored,
            convention: Convention { is_right_handed: true, has_v_downward: !shaping.flip_v },
            materials,
            notes: self.summary().notes(),
            ..Model::default()
        };
        model.controls.is_inferred = true;
        model
    }

    fn materials(&self) -> Vec<Material> {
        let mut wears = vec![Wear::default(); self.references.len() + 1];
        for group in &self.groups {
            let is_same_behind =
                group.materials.back.is_some() && group.materials.back == group.materials.front;
            wears[self.front_of(group).index()].add(group, is_same_behind);
            if let Some(back) = group.materials.back {
                wears[back].add(group, is_same_behind);
            }
        }
        let named = self.references.iter().zip(&wears);
        let mut materials: Vec<_> = named.map(|(name, wear)| wear.material(&name.value, name.span)).collect();
        if self.groups.iter().any(|group| group.materials.front.is_none()) {
            materials.push(wears[self.references.len()].material(NO_MATERIAL, Span::default()));
        }
        materials
    }

    fn front_of(&self, group: &Group) -> MaterialId {
        MaterialId::new(group.materials.front.unwrap_or(self.references.len()))
    }

    /// A lone object is the model itself, and so has no node.
    fn nodes(&self) -> Vec<Node> {
        let has_several = self.groups.iter().any(|group| group.object != self.groups[0].object);
        let mut object_nodes = vec![None; self.objects.len()];
        let mut nodes = Vec::new();
        for (position, group) in self.groups.iter().enumerate() {
            let parent = group.object.filter(|_| has_several).map(|object| {
                *object_nodes[object].get_or_insert_with(|| {
                    nodes.push(self.objects[object].node(format!("Object {}", object + 1)));
                    NodeId::new(nodes.len() - 1)
                })
            });
            let material = self.references.get(self.front_of(group).index());
            let title = format!("{} {}", position + 1, material.map_or(NO_MATERIAL, |name| &name.value));
            let node = Node { parent, mesh: Some(MeshId::new(position)), ..group.container.node(title) };
            nodes.extend(group.levels.iter().map(|&level| Node { level: Some(level), ..node.clone() }));
            if group.levels.is_empty() {
                nodes.push(node);
            }
        }
        nodes
    }
}

impl Named {
    fn node(&self, title_if_unnamed: String) -> Node {
        let title = if self.name.is_empty() { title_if_unnamed } else { self.name.clone() };
        Node { name: self.name.clone(), title, span: self.span, ..Node::default() }
    }
}

/// What the primitives that wear one material have.
#[derive(Clone, Default)]
struct Wear {
    has_uvs: bool,
    lacks_uvs: bool,
    has_colours: bool,
    /// Whether some group has it on one side only.
    is_one_sided: bool,
}

impl Wear {
    fn add(&mut self, group: &Group, is_on_both_sides: bool) {
        self.is_one_sided |= !is_on_both_sides;
        for primitive in &group.primitives {
            self.has_uvs |= primitive.layout.has_uv;
            self.lacks_uvs |= !primitive.layout.has_uv;
            self.has_colours |= primitive.layout.has_colour();
        }
    }

    fn material(&self, name: &str, span: Span) -> Material {
        let mut material = Material::new(name, span);
        material.double_sided = !self.is_one_sided;
        if self.has_uvs {
            material.attributes.push(Attribute { kind: AttributeKind::Uv, name: "uv".to_owned() });
        }
        if self.has_uvs && self.lacks_uvs {
            material.caveats.approximate("Some of its polygons have no UVs, and are given 0, 0.");
        }
        if self.has_colours {
            let attribute = AttributeId::new(material.attributes.len());
            material.vertex_colours = Some(VertexColours { attribute, amount: 1.0 });
            material.attributes.push(Attribute { kind: AttributeKind::Colour, name: "colour".to_owned() });
        }
        material
    }
}

/// The file's normal where a face's corner has one, and else the face's own.
fn normals(stored: &[Vec3], of_faces: &[[f32; 3]]) -> Buffer<[f32; 3]> {
    let choose = |(&stored, &of_face): (&Vec3, &[f32; 3])| {
        if stored == Vec3::ZERO || of_face == [0.0; 3] { of_face } else { stored.into() }
    };
    Buffer::new(stored.iter().zip(of_faces).map(choose).collect())
}

/// At each corner, buffer `n` holds the `n`th attribute of the corner's material.
fn attributes(surface: &Surface, materials: &[Material]) -> Vec<Buffer<[f32; 4]>> {
    let count = materials.iter().map(|material| material.attributes.len()).max().unwrap_or(0);
    let mut buffers = vec![vec![[0.0; 4]; surface.uvs.len()]; count];
    for polygon in &surface.mesh.polygons {
        for (attribute, buffer) in materials[polygon.material.index()].attributes.iter().zip(&mut buffers) {
            let values = if attribute.kind == AttributeKind::Uv { &surface.uvs } else { &surface.colours };
            buffer[polygon.corners()].copy_from_slice(&values[polygon.corners()]);
        }
    }
    buffers.into_iter().map(Buffer::new).collect()
}
