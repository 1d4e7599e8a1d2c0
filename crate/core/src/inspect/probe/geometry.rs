//! Where a point is in a model's file, in that file's own numbers.

use super::viewing::Viewing;
use crate::{
    asset::{Fact, Value},
    inspect::spot::{Located, polygon_number},
    model::{Attribute, AttributeKind, Hit, Model},
    prelude::*,
    shade::SurfacePoint,
};

/// The triangle that a point is on, and the point's place, normal and vertex maps.
pub fn facts(viewing: Viewing, located: Located, point: &SurfacePoint) -> Vec<Fact> {
    let model = &viewing.open.model;
    let mut facts = located.hit.map(|hit| triangle_facts(viewing, hit)).unwrap_or_default();
    facts.push(vector_fact(model, "Point", point.position));
    facts.push(vector_fact(model, "Normal", point.normal));
    for (attribute, &value) in model[located.material].attributes.iter().zip(&point.attributes) {
        facts.push(attribute_fact(model, attribute, value));
    }
    facts
}

fn triangle_facts(Viewing { files, open, .. }: Viewing, hit: Hit) -> Vec<Fact> {
    let model = &open.model;
    let node = &model[hit.node];
    let mesh = node.mesh.unwrap_or_default();
    let file = open.origins.meshes[mesh.index()];
    let noun = files.graph.entry(file).kind().node_noun();
    let mut facts = vec![match model.origin_of(mesh) {
        Some(layer) => Fact::new(noun, layer.title.as_str()).at(layer.span),
        None => Fact::new(noun, node.title.as_str()).at(node.span),
    }];
    if let Some((polygon, number)) = model.polygon_of(hit.triangle[0]).zip(polygon_number(model, hit)) {
        facts.push(Fact::number("Polygon", number as u64).at(model[polygon].span()));
    }
    for vertex in hit.triangle.map(|vertex| vertex as usize) {
        if let Some(stored) = model.stored_vertex(vertex) {
            let label = format!("Vertex {}", stored.number);
            facts.push(vector_fact(model, &label, model.buffers.positions[vertex]).at(stored.span()));
        }
    }
    let path = files.graph.path(file);
    facts.into_iter().map(|fact| fact.in_file(path)).collect()
}

fn vector_fact(model: &Model, label: &str, vector: [f32; 3]) -> Fact {
    Fact::new(label, Value::Decimals(model.convention.vector(vector).to_vec()))
}

fn attribute_fact(model: &Model, attribute: &Attribute, value: [f32; 4]) -> Fact {
    let (noun, numbers) = match attribute.kind {
        AttributeKind::Uv => ("UV", model.convention.uv([value[0], value[1]]).to_vec()),
        AttributeKind::Colour => ("Vertex colour", value.to_vec()),
        AttributeKind::Weight => ("Weight", vec![value[0]]),
    };
    let name = &attribute.name;
    let name_adds_nothing = name.is_empty() || noun.to_ascii_lowercase().ends_with(name.as_str());
    let label = if name_adds_nothing { noun.to_owned() } else { format!("{noun} ({name})") };
    Fact::new(&label, Value::Decimals(numbers))
}
