//! Which parts of which models wear a material or a picture, and where on the picture they lie.

use glam::Vec2;
use hashbrown::HashSet;

use super::{error::Result, files::Files, look::Look, markings::wears, models, open_model::OpenModel};
use crate::{
    asset::Role,
    base::limits,
    catalog::{Address, FileId, Graph, Row, Target, users},
    model::{AttributeId, LevelId, MaterialId, Model, Node, Polygon, Projection, Shaping, Source},
    prelude::*,
};

/// A model that wears something.
#[apply(plain_data)]
pub struct Wearer {
    /// The model.
    pub model: Row,
    /// The first of its surfaces that does.
    pub surface: Address,
    /// The names of the parts that do: its own surfaces, or the groups that it gives a shared material.
    pub parts: Vec<String>,
}

/// A model's polygons as they lie on a picture.
#[apply(plain_data)]
#[derive(Default)]
pub struct UvLayout {
    /// Each one's corners, from 0 to 1 rightward and downward. One that lies on a repeat of the picture is moved
    /// onto the picture itself.
    pub outlines: Vec<Vec<[f32; 2]>>,
    /// How many polygons [`limits::UV_POLYGONS`] left out.
    pub left_out: usize,
}

/// The first [`limits::LISTED_WEARERS`] models whose chains pass through a part.
pub(super) fn of(files: Files, target: Target) -> Vec<Wearer> {
    let graph = files.graph;
    let worn = files.meant_by(target);
    let mut surfaces = users::users(graph, worn);
    surfaces.push(worn);
    surfaces.retain(|&part| matches!(graph.role(part), Role::Mention | Role::OwnMaterial));

    let mut wearers = Vec::new();
    while let Some(&first) = surfaces.first().filter(|_| wearers.len() < limits::LISTED_WEARERS) {
        let own: Vec<_> = surfaces.extract_if(.., |surface| surface.file == first.file).collect();
        let parts = match graph.role(first) {
            Role::Mention => groups_wearing(files, first.file, &own).unwrap_or_default(),
            _ => own.iter().map(|&surface| graph.title(surface)).collect(),
        };
        wearers.push(Wearer {
            model: Row::of(graph, Target::whole(first.file)),
            surface: graph.address(first),
            parts,
        });
    }
    wearers
}

/// A name that several levels of detail have is given once.
fn groups_wearing(files: Files, file: FileId, mentions: &[Target]) -> Option<Vec<String>> {
    let opened = files.open(file).ok()?;
    let model = opened.document.asset()?.model(&opened.bytes, &Shaping::cage())?;
    let mut is_wanted = vec![false; model.materials.len()];
    for material in mentions.iter().filter_map(|&part| models::material_at(files.graph, part)) {
        // A mention past the limit on materials has none.
        if let Some(is_wanted) = is_wanted.get_mut(material.index()) {
            *is_wanted = true;
        }
    }
    let is_wearer = |node: &&Node| {
        model.primitives_of(node).iter().any(|primitive| is_wanted[primitive.material.index()])
    };
    let mut names: Vec<String> = model.nodes.iter().filter(is_wearer).map(name_of_group).collect();
    let mut listed = HashSet::new();
    names.retain(|name| listed.insert(name.clone()));
    Some(names)
}

/// An unnamed group's title would repeat the material that is being asked about.
fn name_of_group(node: &Node) -> String {
    match node.mesh {
        Some(mesh) if node.name.is_empty() => format!("group {}", mesh.index() + 1),
        _ => node.title.clone(),
    }
}

impl UvLayout {
    /// Of the finest level of the look's model, before any subdivision.
    pub(super) fn of(files: Files, target: Target, look: &Look) -> Result<Self> {
        let Some(address) = &look.model else { return Ok(Self::default()) };
        let shaping = Shaping { subdivision: Some(0), ..look.shaping.clone() };
        let open = models::of_file(files, files.locate(address)?.file, &shaping)?;
        let model = &open.model;
        let worn = files.meant_by(target);
        let uv_sets: Vec<_> = model.material_ids().map(|id| uv_set(files.graph, &open, id, worn)).collect();
        let is_drawn = finest_meshes(model);

        let mut layout = Self::default();
        for polygon in model.polygons.iter().filter(|polygon| is_drawn[polygon.mesh.index()]) {
            let Some(attribute) = uv_sets[polygon.material.index()] else { continue };
            if layout.outlines.len() < limits::UV_POLYGONS {
                layout.outlines.push(outline(polygon, &model.buffers.attributes[attribute.index()]));
            } else {
                layout.left_out += 1;
            }
        }
        Ok(layout)
    }
}

/// The UVs by which a material lays `worn` on its polygons, if it does.
fn uv_set(graph: &Graph, open: &OpenModel, material: MaterialId, worn: Target) -> Option<AttributeId> {
    open.model[material].layers.iter().find_map(|layer| {
        let Source::Image(source) = &layer.source else { return None };
        let Projection::Uv(attribute) = source.projection else { return None };
        attribute.filter(|_| {
            source.image.is_some_and(|image| wears(graph, models::part_of_image(open, image), worn))
        })
    })
}

/// For each mesh, whether the finest level draws it.
fn finest_meshes(model: &Model) -> Vec<bool> {
    let mut is_drawn = vec![false; model.meshes.len()];
    for (node, _) in model.primitives(LevelId::default()) {
        if let Some(mesh) = model[node].mesh {
            is_drawn[mesh.index()] = true;
        }
    }
    is_drawn
}

fn outline(polygon: &Polygon, uvs: &[[f32; 4]]) -> Vec<[f32; 2]> {
    let corners = uvs[polygon.corners()].iter().map(|&[u, v, ..]| Vec2::new(u, 1.0 - v));
    let middle = corners.clone().sum::<Vec2>() / polygon.corner_count as f32;
    corners.map(|corner| (corner - middle.floor()).into()).collect()
}
