//! What Division's geometry becomes.

use texeltrace::{
    Body, Code, Evidence, Look, Span, describe, limits,
    model::{AttributeKind, LevelId, Model, Shaping},
    structure,
};
use texeltrace_fixtures::{
    division::{self, Block, Group, Primitive, Vertex, file, framed_model, model_of_every_primitive},
    sample,
};

use crate::support::{Archive, at, division::*};

fn shaped(shaping: Shaping) -> Look {
    Look { shaping, ..Look::default() }
}

fn names_at(model: &Model, level: usize) -> Vec<&str> {
    model.primitives(LevelId::new(level)).iter().map(|&(node, _)| &*model[node].title).collect()
}

fn named(name: &str) -> Group {
    Group::new(name).front("lib:a").with(quad(&square()))
}

#[test]
fn z_is_negated_and_fronts_stay_fronts() {
    let model = read(model_of([quad(&square())]).write());
    assert!(model.buffers.positions.iter().all(|position| position[2] == -3.0));
    assert_eq!(facing_areas(&model), [2.0, 2.0]);
    assert_eq!(model.buffers.normals[0], [0.0, 0.0, -1.0]);
}

#[test]
fn every_kind_of_face_keeps_its_front() {
    let [a, b, c, d] = square();
    let primitives = [
        Primitive::mesh(&[a, b, c, d], &[[0, 1, 2], [0, 2, 3]]),
        Primitive::polygon(&[a, b, c, d]),
        Primitive::strip(&[d, a, c, b]),
        Primitive::polystrip(&[a, b, c, d]),
    ];
    assert_eq!(facing_areas(&read(model_of(primitives).write())), [2.0; 8]);
}

#[test]
fn the_switches_turn_v_and_the_fronts() {
    let file = model_of([quad(&mapped_square())]).write();
    let top_v = |model: &Model| model.buffers.attributes[0][1][1];
    let usual = read(file.clone());
    assert!(usual.controls.is_inferred);
    assert_eq!(top_v(&usual), 0.75);
    assert_eq!(
        top_v(&read_with(file.clone(), &shaped(Shaping { flip_v: true, ..Shaping::default() }))),
        0.25
    );
    let flipped = read_with(file, &shaped(Shaping { flip_fronts: true, ..Shaping::default() }));
    assert_eq!(facing_areas(&flipped), [-2.0, -2.0]);
}

#[test]
fn a_vertexs_parts_are_found_under_any_tags() {
    for parts in 0..8 {
        let has = |bit: u8| parts & bit != 0;
        let vertices = square().map(|mut vertex| {
            vertex = if has(1) { vertex.normal([0.6, 0.0, 0.8]) } else { vertex };
            vertex = if has(2) { vertex.colour([0.1, 0.2, 0.3, 1.0]) } else { vertex };
            if has(4) { vertex.uv([3.0, -1.0]) } else { vertex }
        });
        let recipe = model_of([quad(&vertices)]);
        for model in [read(recipe.write()), read(recipe.write_with_tags(&other_tag))] {
            let value_of = |kind| {
                let position = model.materials[0].attributes.iter().position(|own| own.kind == kind)?;
                Some(model.buffers.attributes[position][0])
            };
            assert_eq!(model.buffers.normals[0], if has(1) { [0.6, 0.0, -0.8] } else { [0.0, 0.0, -1.0] });
            assert_eq!(value_of(AttributeKind::Colour), has(2).then_some([0.1, 0.2, 0.3, 1.0]));
            assert_eq!(value_of(AttributeKind::Uv), has(4).then_some([3.0, 2.0, 0.0, 1.0]));
        }
    }
}

#[test]
fn levels_are_numbered_from_the_nearest_under_any_tags() {
    let recipe = division::Model::new()
        .level([90.0, 50.0], [named("far")])
        .level([0.0, 50.0], [named("near")])
        .level([0.0, 50.0], [named("beside")])
        .with(named("always"));
    for model in [read(recipe.write()), read(recipe.write_with_tags(&other_tag))] {
        assert_eq!(
            Vec::from_iter(model.levels.iter().map(|level| level.distances)),
            [[0.0, 50.0], [50.0, 90.0]]
        );
        assert_eq!(names_at(&model, 0), ["near", "beside", "always"]);
        assert_eq!(names_at(&model, 1), ["far", "always"]);
    }
}

#[test]
fn an_object_with_fewer_levels_keeps_its_coarsest() {
    let tank = [("a0", 0.0), ("a1", 10.0), ("a2", 20.0)];
    let add =
        |model: division::Model, (name, near): (&str, f32)| model.level([near, near + 10.0], [named(name)]);
    let first = tank.into_iter().fold(division::Model::new(), add);
    let model = read([("b0", 0.0), ("b1", 10.0)].into_iter().fold(first.next_object(), add).write());
    assert_eq!([0, 1, 2].map(|level| names_at(&model, level)), [["a0", "b0"], ["a1", "b1"], ["a2", "b1"]]);
    let parent = model.nodes.last().unwrap().parent.unwrap();
    assert_eq!(model[parent].title, "Object 2");
}

#[test]
fn a_level_whose_distances_are_damaged_is_not_drawn_over_the_others() {
    let recipe =
        division::Model::new().level([f32::NAN, 1.0], [named("lost")]).level([0.0, 9.0], [named("near")]);
    let model = read(recipe.write());
    assert_eq!([0, 1].map(|level| names_at(&model, level)), [["near"], ["lost"]]);
}

#[test]
fn a_back_material_is_worn_by_reversed_faces() {
    let two_faced = Group::new("").front("lib:a").back("lib:b").with(quad(&square()));
    let recipe = division::Model::new().with(two_faced);
    for model in [read(recipe.write()), read(recipe.write_with_tags(&other_tag))] {
        let primitives = model.primitives(LevelId::default());
        assert_eq!(
            Vec::from_iter(primitives.iter().map(|(_, own)| &model[own.material].name)),
            ["lib:a", "lib:b"]
        );
        assert_eq!(facing_areas(&model), [2.0, 2.0, -2.0, -2.0]);
        assert!(model.materials.iter().all(|material| !material.double_sided));
    }
}

#[test]
fn one_material_on_both_sides_is_double_sided() {
    let flag = Group::new("").front("lib:a").back("lib:a").with(quad(&square()));
    let alone = read(division::Model::new().with(flag.clone()).write());
    assert!(alone.materials[0].double_sided);
    assert_eq!(facing_areas(&alone), [2.0, 2.0]);

    let beside_a_wall = read(division::Model::new().with(flag).with(named("wall")).write());
    assert!(!beside_a_wall.materials[0].double_sided);
    assert_eq!(facing_areas(&beside_a_wall), [2.0, 2.0, -2.0, -2.0, 2.0, 2.0]);
}

#[test]
fn a_group_takes_its_objects_material_or_a_plain_one() {
    let bare = Group::new("").with(quad(&square()));
    let recipe = division::Model::new().with(Block::text(0x2030, "\x02lib:all")).with(bare.clone());
    let model = read(recipe.next_object().with(bare).write());
    let worn = model.primitives(LevelId::default()).into_iter().map(|(_, own)| &model[own.material].name);
    assert_eq!(Vec::from_iter(worn), ["lib:all", "(no material)"]);
}

#[test]
fn a_corner_leads_to_its_indices_and_its_vertex() {
    let file = model_of([Primitive::mesh(&mapped_square(), &[[0, 1, 2], [2, 3, 0]])]).write();
    let model = read(file.clone());
    let words = |span: Span| span.of(&file).as_chunks::<4>().0.to_vec();
    let polygon = &model[model.polygon_of(5).unwrap()];
    assert_eq!(words(polygon.span()), [2, 3, 0].map(u32::to_le_bytes));
    assert_eq!(model.stored_vertices[5].number, 3);
    assert_eq!(words(model.stored_vertices[5].span()), [0.0, 2.0, 3.0, 0.0, 0.25].map(f32::to_le_bytes));
}

#[test]
fn the_tree_explains_what_was_proved_and_lists_the_rest() {
    let file = model_of([quad(&square()).with(Block::bytes(0x77, [0xFF; 20]))]).write();
    let fields = structure("A.BGF", &file).fields;
    let value_of = |name: &str| &fields.iter().find(|field| field.name == name).expect(name).value;
    assert_eq!(value_of("vertex 1"), "2, 0, 3");
    assert_eq!(value_of("face 0"), "0, 1, 2, 3");
    assert_eq!(value_of("vertices of xyz (inferred)"), "0, 0, 3");
    assert!(value_of("block 0x0077 (left out: its bytes prove no reading)").starts_with("FF FF"));

    let left_out = summary(&file).left_out;
    assert_eq!(left_out.len(), 1);
    assert_eq!(left_out[0].tag, 0x77);
    assert_eq!(left_out[0].span.len(), 23);
    assert_eq!(
        read(file).notes.join(" "),
        "Geometry inferred from the bytes. Left out: 1 block of 23 bytes, since its bytes prove no reading."
    );
}

#[test]
fn a_model_with_nothing_proved_still_lists_its_materials() {
    let file =
        division::Model::new().with(Group::new("").front("lib:a").with(Block::bytes(0x46, [0xFF; 40])));
    let mut archive = Archive::of([("A.BGF", file.write())]);
    let Body::Sheet { sections, note, .. } = archive.view("A.BGF").body else { panic!("no sheet") };
    assert_eq!(sections[0].tiles[0].name, "lib:a");
    assert!(note.starts_with("Nothing is drawn"));
    assert!(archive.inspector().model(&at("A.BGF"), &Look::default()).is_err());
}

#[test]
fn past_a_limit_the_rest_is_left_out_and_counted() {
    let only_reason = |model: division::Model| {
        let mut summary = summary(&model.write());
        assert_eq!(summary.left_out.len(), 1);
        summary.left_out.remove(0).reason
    };
    let groups = (0..=limits::SURFACES).fold(division::Model::new(), |model, _| model.with(named("")));
    assert_eq!(only_reason(groups), "the model has more than 4,096 groups, which is the limit");

    let level = |model: division::Model, near: usize| model.level([near as f32, 1e3], [named("")]);
    let levels = (0..=limits::LEVELS).rev().fold(division::Model::new(), level);
    assert_eq!(only_reason(levels), "the model has more than 64 levels, which is the limit");

    let mention =
        |model: division::Model, number| model.with(Group::new("").front(&format!("lib:m{number}")));
    let materials = (0..limits::SURFACES).fold(division::Model::new(), mention).with(named(""));
    assert_eq!(only_reason(materials), "the model has more than 4,096 materials, which is the limit");

    let faces = vec![[0, 1, 2, 3]; limits::VERTICES / 8 + 1];
    let both_sides = Group::new("").front("lib:a").back("lib:b").with(Primitive::mesh(&square(), &faces));
    let corners = division::Model::new().with(both_sides);
    assert_eq!(only_reason(corners), "the model has more than 8,000,000 corners, which is the limit");
}

#[test]
fn the_survey_passes_over_lightwave_scenes() {
    let mut evidence = Evidence::default();
    evidence.add("a.lws", &texeltrace_fixtures::lightwave::Scene::specimen(3).write());
    assert_eq!(evidence.observations().len(), 0);
}

#[test]
fn the_survey_says_what_each_tag_meant() {
    let inward = square().map(|vertex| vertex.normal([0.0, 0.0, -1.0]));
    let recipe = division::Model::new().level([0.0, 5.0], [group_of([quad(&inward), quad(&inward)])]);
    let mut evidence = Evidence::default();
    evidence.add("A.BGF", &recipe.write_with_tags(&|tag| tag + 0x100));
    let seen: Vec<_> =
        evidence.observations().into_iter().map(|one| format!("{} {}", one.count, one.seen)).collect();
    for line in [
        "1 tag 0x0140: object",
        "1 tag 0x0141: level",
        "1 tag 0x2146: distances",
        "1 tag 0x0142: group",
        "1 tag 0x2130: front material",
        "2 tag 0x0146: mesh",
        "2 tag 0x0181: vertices of xyz, normal",
        "2 tag 0x014D: faces",
        "1 all of it",
        "1 most normals disagree",
    ] {
        assert!(seen.iter().any(|own| own == line), "no {line} in {seen:#?}");
    }
}

#[test]
fn older_and_textual_forms_are_named_as_unsupported() {
    let forms: [(&str, &[u8], &str); 3] = [
        ("A.BIZ", b"biz v1.0 (c) DIVISION Ltd 1992\0\x01", "BIZ 1"),
        ("A.VIZ", b"/* viz v1.0 (c) DIVISION Ltd 1992 */\n", "VIZ 1"),
        ("A.VGF", &file(b"DIV-VIZ2", &[]), "DIV-VIZ2"),
    ];
    for (path, bytes, name) in forms {
        let description = describe(path, bytes);
        assert_eq!(description.format, name);
        assert_eq!(description.findings[0].code, Code::NotDescribed);
        let Body::Nothing { reason } = Archive::of([(path, bytes.to_vec())]).view(path).body else {
            panic!()
        };
        assert_eq!(
            reason,
            format!("This is Division's {name} format, which is not supported. Only DIV-BIZ2 is read.")
        );
    }
}

#[test]
fn the_fuzzers_seed_is_the_model_of_every_primitive() {
    let recipe = model_of_every_primitive();
    assert_eq!(framed_model(&recipe.unframed()), recipe.write());
    assert!(summary(&recipe.write()).left_out.is_empty());
}

#[test]
fn the_samples_gauge_lies_on_its_model() {
    let mut archive = Archive::of(sample());
    let model = archive.model("VIDEO/GEO/WARDEN.BGF");
    let drawing = archive.inspector().drawing(&at("GAUGE/WARDEN.GIM"), &Look::default()).unwrap();
    let points: Vec<_> = drawing.strokes.iter().flat_map(|stroke| &stroke.points).collect();
    assert!(points.len() > 50);
    for &[x, z] in points {
        let is_above = |corner: &[f32; 3]| corner[0] == x && corner[2] == -z;
        assert!(model.buffers.positions.iter().any(is_above), "nothing is at {x}, {z}");
    }
}

#[test]
fn a_line_is_proved_by_one_of_two_vertices() {
    let path: Vec<_> = SQUARE.into_iter().map(Vertex::at).collect();
    let lengths = |primitives: Vec<Primitive>| {
        let model = read(model_of(primitives).write());
        let (_, primitive) = model.primitives(LevelId::default())[0];
        (primitive.lines.len() / 2, primitive.points.len())
    };
    assert_eq!(lengths(vec![Primitive::line(&path)]), (0, 4));
    assert_eq!(lengths(vec![Primitive::line(&path), Primitive::line(&path[..2])]), (4, 0));
}
