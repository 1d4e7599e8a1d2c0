//! Bytes that prove nothing are never drawn as triangles.

use proptest::{collection::vec, prelude::*, sample::Index};
use texeltrace::model::LevelId;
use texeltrace_fixtures::division::{self, Block, Group, Primitive, Vertex, model_of_every_primitive};

use crate::support::{division::*, exercise, seeded};

const LIKELY_VERTEX_TAGS: [u16; 6] = [0x80, 0x81, 0x82, 0x88, 0x89, 0x8A];
const LIKELY_PRIMITIVE_TAGS: [u16; 4] = [0x43, 0x44, 0x45, 0x46];
const POSITIONS: u8 = 0;
const NORMALS: u8 = 1;
const UVS: u8 = 2;

fn holding(block: Block) -> division::Model {
    division::Model::new().with(Group::new("").front("lib:a").with(block))
}

fn indices(values: impl IntoIterator<Item = u32>) -> Block {
    Block::bytes(0x47, Vec::from_iter(values.into_iter().flat_map(u32::to_le_bytes)))
}

/// A wavy ribbon of quads. `parts` is a set of `NORMALS` and `UVS`.
fn ribbon(quads: u32, parts: u8) -> (Vec<Vertex>, Vec<[u32; 4]>) {
    let vertex = |number: u32| {
        let along = (number / 2) as f32;
        let up = (number % 2) as f32;
        let plain = Vertex::at([along * 1.5 - 4.0, up * 2.5 + 1.5, along.sin() - 3.0]);
        let lit = if parts & NORMALS == 0 { plain } else { plain.normal([-along.sin(), 0.0, along.cos()]) };
        if parts & UVS == 0 { lit } else { lit.uv([along / 4.0, up]) }
    };
    let faces = (0..quads).map(|quad| [0, 2, 3, 1].map(|corner| 2 * quad + corner));
    ((0..2 * quads + 2).map(vertex).collect(), faces.collect())
}

fn reasons(file: &[u8]) -> Vec<String> {
    summary(file).left_out.into_iter().map(|block| block.reason).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn random_bytes_under_the_likely_tags_are_left_out(
        primitive in prop::sample::select(&LIKELY_PRIMITIVE_TAGS[..]),
        vertices in prop::sample::select(&LIKELY_VERTEX_TAGS[..]),
        words in vec(any::<[u8; 4]>(), 9..48),
        has_indices: bool,
    ) {
        let mut block = Block::new(primitive).with(Block::bytes(vertices, words.concat()));
        if has_indices {
            block = block.with(indices([0, 1, 2]));
        }
        let summary = summary(&holding(block).write());
        prop_assert!(summary.levels.is_empty());
        prop_assert!(summary.left_out_bytes > 4 * words.len());
    }

    #[test]
    fn random_indices_beside_good_vertices_are_left_out(bytes in vec(any::<u8>(), 12..100), parts in 0..4u8) {
        let (vertices, _) = ribbon(5, parts);
        let mesh = Primitive::mesh::<3>(&vertices, &[]).with(Block::bytes(0x47, bytes));
        prop_assert!(summary(&model_of([mesh]).write_with_tags(&other_tag)).levels.is_empty());
    }

    #[test]
    fn a_damaged_mesh_is_left_out_or_keeps_its_other_vertices(
        quads in 2..16u32,
        parts in 0..4u8,
        has_likely_tags: bool,
        place: Index,
        word in prop_oneof![any::<u32>(), 0..64u32],
    ) {
        let (vertices, faces) = ribbon(quads, parts);
        let recipe = model_of([Primitive::mesh(&vertices, &faces)]);
        let mut file = if has_likely_tags { recipe.write() } else { recipe.write_with_tags(&other_tag) };
        let whole = read(file.clone());
        let spans = whole.stored_vertices.iter().map(|vertex| vertex.span());
        let spans = spans.chain(whole.polygons.iter().map(|polygon| polygon.span()));
        let words: Vec<_> = spans.flat_map(|span| (span.start..span.end).step_by(4)).collect();
        file[*place.get(&words)..][..4].copy_from_slice(&word.to_le_bytes());

        if triangle_count(&file) == 0 {
            prop_assert!(!summary(&file).left_out.is_empty());
        } else {
            let is_original = |corner: &&[f32; 3]| whole.buffers.positions.contains(corner);
            let damaged = read(file);
            // A vertex is a corner of two quads at most.
            prop_assert!(damaged.buffers.positions.iter().filter(|corner| !is_original(corner)).count() <= 2);
        }
    }

    #[test]
    fn any_bytes_of_a_model_may_change(changes in vec((any::<Index>(), any::<u8>()), 1..5)) {
        let mut file = model_of_every_primitive().write();
        for (place, byte) in changes {
            *place.get_mut(&mut file[8..]) = byte;
        }
        exercise::division_model(&file);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn meshes_read_the_same_under_any_tags(
        shapes in vec((1..20u32, 0..4u8), 1..6),
        tags in Just(Vec::from_iter(0x40..0x140u16)).prop_shuffle(),
    ) {
        let mesh = |&(quads, parts): &(u32, u8)| {
            let (vertices, faces) = ribbon(quads, parts);
            group_of([Primitive::mesh(&vertices, &faces)])
        };
        let recipe = division::Model::new()
            .level([0.0, 10.0], shapes.iter().map(mesh))
            .level([10.0, 20.0], shapes[..1].iter().map(mesh));
        let likely = read(recipe.write());
        let other = read(recipe.write_with_tags(&|tag| tags[usize::from(tag as u8 ^ (tag >> 8) as u8)]));
        prop_assert_eq!(triangles(&likely, 1).len(), 2 * shapes[0].0 as usize);
        for level in [0, 1] {
            prop_assert_eq!(triangles(&other, level), triangles(&likely, level));
        }
        prop_assert_eq!(&other.buffers.attributes, &likely.buffers.attributes);
    }
}

#[test]
fn a_cut_at_any_length_draws_only_what_the_whole_does() {
    let file = model_of_every_primitive().write();
    let whole = read(file.clone());
    let all = [triangles(&whole, 0), triangles(&whole, 1)].concat();
    let mut drawn = 0;
    for length in 8..file.len() {
        let cut = &file[..length];
        exercise::division_model(cut);
        let count = triangle_count(cut);
        assert!(count >= drawn, "a longer cut at {length} draws less");
        drawn = count;
        if count > 0 {
            let model = read(cut.to_vec());
            assert!([0, 1].iter().flat_map(|&level| triangles(&model, level)).all(|own| all.contains(&own)));
        }
    }
    assert_eq!(drawn, triangle_count(&file));
    assert_eq!(reasons(&file[..file.len() - 10]), ["it is cut short"]);
}

#[test]
fn vertices_without_indices_under_another_tag_are_points() {
    let (vertices, _) = ribbon(3, NORMALS);
    let file = model_of([Primitive::strip(&vertices)]).write_with_tags(&other_tag);
    let model = read(file.clone());
    let (_, primitive) = model.primitives(LevelId::default())[0];
    assert_eq!(primitive.triangles.len(), 0);
    assert_eq!(primitive.points.len(), 8);
    assert_eq!(summary(&file).unjoined_vertices, 8);
    assert!(model.notes.concat().contains("8 vertices are drawn as points"));
}

#[test]
fn a_pool_with_unused_vertices_is_settled_by_its_values_or_by_its_tag() {
    let (lit, faces) = ribbon(6, NORMALS | UVS);
    assert_eq!(
        triangle_count(&model_of([Primitive::mesh(&lit, &faces[..2])]).write_with_tags(&other_tag)),
        4
    );

    // Nine vertices of five floats are also fifteen of three.
    let (mapped, faces) = ribbon(4, UVS);
    let ambiguous = Primitive::mesh(&mapped[..9], &faces[..3]);
    let alone = model_of([ambiguous.clone()]);
    assert_eq!(reasons(&alone.write_with_tags(&other_tag)), ["nothing proves the size of its vertices"]);
    assert_eq!(triangle_count(&alone.write()), 6);
    assert_eq!(triangle_count(&model_of([ambiguous, quad(&mapped_square())]).write_with_tags(&other_tag)), 8);
}

#[test]
fn the_bytes_overrule_a_likely_tag() {
    // These fifteen floats would fit the likely tag, as five positions.
    let recipe = model_of([Primitive::mesh(&mapped_square()[..3], &[[0, 1, 2]])]);
    let model = read(recipe.write_with_tags(&|tag| if tag == 0x88 { 0x80 } else { tag }));
    assert_eq!(facing_areas(&model), [2.0]);
}

#[test]
fn a_mesh_that_lost_its_indices_is_no_polygon() {
    let recipe = model_of([quad(&square()), Primitive::mesh::<3>(&square(), &[])]);
    let file = recipe.write_with_tags(&|tag| if tag == 0x46 { 0x43 } else { tag });
    assert_eq!(reasons(&file), ["it has vertices, but no indices that fit them"]);
}

#[test]
fn zeros_bounds_and_matrices_are_no_geometry() {
    let zeros = Block::new(0x46).with(Block::floats(0x80, &[0.0; 9])).with(indices([0; 3]));
    let bounds = Block::new(0x60).with(Block::floats(0x61, &[-1.0, -2.0, -3.0, 1.0, 2.0, 3.0]));
    let matrix = Block::floats(0x62, &[2.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 2.0, 5.0, 6.0, 7.0]);
    for block in [zeros, bounds, matrix] {
        let summary = summary(&holding(block).write());
        assert_eq!(summary.levels.len(), 0);
        assert_eq!(summary.left_out.len(), 1);
    }
}

#[test]
fn a_block_filled_with_one_byte_is_no_geometry() {
    for primitive in LIKELY_PRIMITIVE_TAGS {
        for filler in 0..=u8::MAX {
            let block = Block::new(primitive).with(Block::bytes(0x80, vec![filler; 48]));
            assert!(summary(&holding(block).write()).levels.is_empty(), "{filler:#x} under {primitive:#x}");
        }
    }
}

#[test]
fn bounds_beside_a_meshs_vertices_do_not_hide_it() {
    let mesh = quad(&square()).with(Block::floats(0x61, &[0.0, 0.0, 3.0, 2.0, 2.0, 3.0]));
    let file = model_of([mesh]).write();
    assert_eq!(triangle_count(&file), 2);
    assert_eq!(reasons(&file).len(), 1);
}

#[test]
fn vertices_are_told_from_the_blocks_that_their_bytes_resemble() {
    // This x begins as a block of 45 bytes does, which is just what follows its first three.
    let mut corners = square();
    corners[0] = Vertex::at([f32::from_le_bytes([1, 2, 45, 0x3F]), 0.0, 3.0]);
    assert_eq!(triangle_count(&model_of([Primitive::polygon(&corners)]).write()), 2);

    // This strip's container is 133 floats, if the header within it is taken for one.
    let (long, _) = ribbon(22, POSITIONS);
    assert_eq!(triangle_count(&model_of([Primitive::strip(&long[..44])]).write()), 42);
}
