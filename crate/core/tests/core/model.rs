//! The neutral model that an object becomes.

use serde_json::json;
use texeltrace::{
    LayerId,
    model::{AttributeKind, LevelId, MaterialId, NodeId, PolygonId, Sides},
};
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Projection, Surface, u2};

use crate::support::lightwave::{model_of, quarters};

fn triangle(depth: f32) -> Mesh {
    Mesh::new(&[[0.0, 0.0, depth], [0.0, 1.0, depth], [1.0, 0.0, depth]], &[&[0, 1, 2]])
}

fn arm_and_body() -> Object {
    let arm =
        Layer::new(4, "arm").parent(0).pivot([1.0, 2.0, 3.0]).mesh("skin", triangle(0.0)).uv_map("atlas");
    let body = Layer::new(0, "body").hidden().mesh("plain", triangle(1.0));
    let skin = Surface::new("skin").blok(quarters(b"COLR").projection(Projection::Uv).uv_map("atlas"));
    Object::new().layer(arm).layer(body).surface(skin)
}

#[test]
fn layers_become_nodes_with_their_pivots_and_parents() {
    let model = model_of(arm_and_body());
    let [arm, body] = &model.nodes[..] else { panic!("{:?}", model.nodes) };
    assert_eq!(arm.name, "arm");
    assert_eq!(arm.pivot, [1.0, 2.0, 3.0]);
    assert_eq!(arm.parent, Some(NodeId::new(1)));
    assert_eq!((&*body.title, body.marked_hidden, body.parent), ("1 body", true, None));

    let skin = &model[model[arm.mesh.unwrap()].primitives[0].material];
    assert_eq!(skin.attributes[0].kind, AttributeKind::Uv);
    assert_eq!(skin.attributes[0].name, "atlas");
}

#[test]
fn a_loop_of_parents_is_left_out_of_the_tree() {
    let layers = [(1, 2), (2, 1), (3, 1)].map(|(number, parent)| Layer::new(number, "").parent(parent));
    let model = model_of(layers.into_iter().fold(Object::new(), Object::layer));
    let parents: Vec<_> = model.nodes.iter().map(|node| node.parent).collect();
    assert_eq!(parents, [None, None, Some(NodeId::new(0))]);
}

#[test]
fn a_vertex_leads_to_its_polygons_bytes() {
    let model = model_of(arm_and_body());
    let polygon = model.polygon_of(4).unwrap();
    assert_eq!(polygon, PolygonId::new(1));
    assert_eq!(model[polygon].span().of(&arm_and_body().write()), [3, 0, 1, 2].map(u2).concat());
}

#[test]
fn only_the_nodes_of_a_level_are_drawn_and_hit() {
    let mut model = model_of(arm_and_body());
    model.nodes[0].level = Some(LevelId::new(0));
    for (level, parts, depth) in [(0, 2, 0.0), (1, 1, 1.0)] {
        let level = LevelId::new(level);
        assert_eq!(model.flatten(level).parts.len(), parts);
        let shown =
            Vec::from_iter(model.primitives(level).into_iter().map(|(node, own)| (node, own, Sides::Front)));
        let world = model.world(&model.pose(None));
        let hit = world.cast_ray(&shown, [0.25, 0.25, -5.0], [0.0, 0.0, 1.0]).next().unwrap();
        assert_eq!(hit.interpolate(&model.buffers.positions), [0.25, 0.25, depth]);
    }
}

#[test]
fn a_flat_mesh_copies_no_buffer() {
    let model = model_of(arm_and_body());
    assert_eq!(model.flatten(LevelId::default()).positions.as_ptr(), model.buffers.positions.as_ptr());
}

#[test]
fn a_layers_number_is_its_material_times_128_plus_its_position() {
    let id = LayerId { material: MaterialId::new(3), position: 5 };
    assert_eq!(json!(id), json!(389));
    assert_eq!(serde_json::from_value::<LayerId>(json!(389)).unwrap(), id);
}
