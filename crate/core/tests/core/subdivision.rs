//! Cages, and the Catmull-Clark surfaces that they stand for.

use std::collections::HashMap;

use proptest::{collection::vec, prelude::*};
use texeltrace::{
    Camera, Look, Shaping, limits,
    model::{Model, Morph},
    shaped_mesh,
};
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Surface, u2};

use crate::support::{
    assert_near, at,
    lightwave::{EYE, OBJECT, staged},
    seeded,
};

type Point = [f32; 3];

const SQUARE: [Point; 4] = [[0.0, 0.0, 0.0], [0.0, 8.0, 0.0], [8.0, 8.0, 0.0], [8.0, 0.0, 0.0]];

fn cage(mesh: Mesh) -> Layer {
    Layer::new(0, "").cage(b"SUBD").mesh("test", mesh)
}

fn at_level(level: usize) -> Shaping {
    Shaping { subdivision: Some(level), ..Shaping::default() }
}

fn mesh(layer: Layer, shaping: &Shaping) -> texeltrace::Mesh {
    shaped_mesh(OBJECT, &Object::new().layer(layer).write(), shaping).unwrap()
}

fn model(layer: Layer, shaping: Shaping) -> Model {
    let look = Look { shaping, ..Look::default() };
    Model::clone(&staged(Object::new().layer(layer)).inspector().model(&at(OBJECT), &look).unwrap())
}

fn sorted_magnitudes(point: Point) -> Point {
    let mut magnitudes = point.map(f32::abs);
    magnitudes.sort_by(f32::total_cmp);
    magnitudes
}

#[test]
fn one_step_on_a_cube_gives_the_textbook_points() {
    let mesh = mesh(cage(Mesh::cube(1.0)), &at_level(1));
    assert_eq!(mesh.positions.len(), 24 * 4);
    for quad in mesh.positions.chunks(4) {
        assert_near(&sorted_magnitudes(quad[0]), &[5.0 / 9.0; 3]);
        assert_near(&sorted_magnitudes(quad[1]), &[0.0, 0.75, 0.75]);
        assert_near(&sorted_magnitudes(quad[2]), &[0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_cube_tends_to_its_limit_and_faces_outward() {
    let mesh = mesh(cage(Mesh::cube(1.0)), &at_level(6));
    assert_near(&sorted_magnitudes(mesh.positions[0]), &[0.5; 3]);
    let outward = |(point, normal): (&Point, &Point)| (0..3).map(|i| point[i] * normal[i]).sum::<f32>() > 0.8;
    assert!(mesh.positions.iter().zip(mesh.normals.iter()).all(outward));
}

#[test]
fn a_border_is_a_curve_of_its_own() {
    let mesh = mesh(cage(Mesh::new(&SQUARE, &[&[0, 1, 2, 3]])), &at_level(1));
    assert_eq!(mesh.positions[..4], [[1.0, 1.0, 0.0], [0.0, 4.0, 0.0], [4.0, 4.0, 0.0], [4.0, 0.0, 0.0]]);
}

#[test]
fn three_faces_on_one_edge_keep_it_straight() {
    let points = [[0.0; 3], [0.0, 2.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-1.0, 1.0, 3.0]];
    let mesh = mesh(cage(Mesh::new(&points, &[&[0, 1, 2], &[0, 1, 3], &[0, 1, 4]])), &at_level(1));
    assert_eq!(mesh.positions[..2], [[0.0; 3], [0.0, 1.0, 0.0]]);
}

#[test]
fn plain_faces_and_lines_beside_a_cage_stay_as_they_are() {
    let others = [b"FACE".to_vec(), [3, 0, 1, 2, 2, 2, 3].map(u2).concat()].concat();
    let layer = cage(Mesh::new(&SQUARE, &[&[0, 1, 2, 3]])).with(b"POLS", &others);
    let model = model(layer, at_level(1));
    let corners: Vec<_> = model.polygons.iter().map(|polygon| polygon.corners()).collect();
    assert_eq!(corners, [0..16, 16..19, 19..21]);
    assert_eq!(model.buffers.positions[16..], [0, 1, 2, 2, 3].map(|point| SQUARE[point]));
}

/// Two squares side by side, of which the second has three times the first's width in u.
fn uneven_uvs(subdivision_type: u32) -> Vec<f32> {
    let points = [0.0, 1.0, 2.0].map(|x| [[x, 0.0, 0.0], [x, 1.0, 0.0]]).concat();
    let uvs = [0.0, 8.0, 32.0].map(|u| [[u, 0.0], [u, 1.0]]).concat();
    let layer = cage(Mesh::new(&points, &[&[2, 0, 1, 3], &[2, 3, 5, 4]]))
        .with(b"VMPA", &[subdivision_type, 0].map(u32::to_be_bytes).concat())
        .vmap(b"TXUV", "uv", &Vec::from_iter((0..).zip(uvs)));
    let mesh = mesh(layer, &at_level(1));
    mesh.maps[0][..5].iter().map(|value| value[0]).collect()
}

#[test]
fn a_map_is_linear_unless_its_vmpa_says_otherwise() {
    assert_eq!(uneven_uvs(0), [8.0, 4.0, 4.0, 8.0, 0.0]);
    assert_eq!(uneven_uvs(1), [10.0, 4.0, 4.0, 10.0, 0.0]);
}

#[test]
fn a_click_on_the_surface_leads_to_the_bytes_of_the_cages_polygon() {
    let object = Object::new().layer(cage(Mesh::cube(1.0))).surface(Surface::new("test"));
    let file = object.write();
    let mut archive = staged(object);
    let look = Look::default();
    let camera = Camera::looking([EYE[2], 0.0, 0.0], [0.0; 3]);
    let spot = archive.inspector().pick(&at(OBJECT), &look, camera, [0.52; 2]).unwrap().unwrap();
    assert!((-0.86..-0.8).contains(&spot.at[0]), "{:?}", spot.at);

    let model = archive.inspector().model(&at(OBJECT), &look).unwrap();
    let bytes = model.polygons[spot.polygon.unwrap()].span().of(&file);
    let points = Mesh::cube(1.0).points;
    assert_eq!(bytes.len(), 10);
    assert!(bytes[2..].chunks(2).all(|index| points[usize::from(index[1])][0] == -1.0));
}

#[test]
fn the_wireframe_has_only_the_cages_edges() {
    let model = model(cage(Mesh::cube(1.0)), at_level(3));
    let edges = &model.buffers.indices[model.meshes[0].primitives[0].edges.clone()];
    assert_eq!(edges.len(), 24 * 8 * 2);
    for &vertex in edges {
        let [_, middle, greatest] = sorted_magnitudes(model.buffers.positions[vertex as usize]);
        assert_near(&[middle], &[greatest]);
    }
}

#[test]
fn a_morph_moves_the_cage_before_it_is_subdivided() {
    let layer = cage(Mesh::new(&SQUARE, &[&[0, 1, 2, 3]])).vmap(b"MORF", "lift", &[(0, [0.0, 0.0, 8.0])]);
    let morphs = vec![Morph { name: "lift".to_owned(), amount: 1.0 }];
    let mesh = mesh(layer, &Shaping { morphs, ..at_level(1) });
    assert_eq!(Vec::from_iter(mesh.positions[..4].iter().map(|point| point[2])), [6.0, 4.0, 2.0, 4.0]);
}

#[test]
fn only_subpatches_are_called_approximate_and_only_when_subdivided() {
    let notes = |kind, level| model(cage(Mesh::cube(1.0)).cage(kind), at_level(level)).notes;
    assert!(notes(b"PTCH", 1)[0].starts_with("Subpatches are approximate"));
    assert!(notes(b"PTCH", 0).is_empty() && notes(b"SUBD", 1).is_empty());
}

/// The level shown, and whether a note says that it was lowered.
fn level_of(triangles: usize, asked: Option<usize>) -> (usize, bool) {
    let faces = vec![&[0, 1, 2][..]; triangles];
    let shaping = Shaping { subdivision: asked, ..Shaping::default() };
    let model = model(cage(Mesh::new(&SQUARE, &faces)), shaping);
    let shown = model.controls.subdivision.unwrap().shown;
    assert_eq!(model.buffers.positions.len(), (3 * triangles) << (2 * shown));
    (shown, model.notes.iter().any(|note| note.contains("instead of")))
}

#[test]
fn the_level_is_lowered_with_a_note_just_past_each_limit() {
    let usual = limits::USUAL_SUBDIVIDED_CORNERS / 64 / 3;
    assert_eq!(level_of(usual, None), (3, false));
    assert_eq!(level_of(usual + 1, None), (2, true));
    let most = limits::SUBDIVIDED_CORNERS / 4096 / 3;
    assert_eq!(level_of(most, Some(6)), (6, false));
    assert_eq!(level_of(most + 1, Some(6)), (5, true));
    assert_eq!(level_of(1, Some(usize::MAX)), (limits::SUBDIVISION_LEVEL, true));
}

/// Any faces over eight points: open, flipped, doubled, pinched or with a point twice.
fn any_cage() -> impl Strategy<Value = (Vec<Point>, Vec<Vec<u32>>)> {
    (vec([-9.0f32..9.0, -9.0f32..9.0, -9.0f32..9.0], 8), vec(vec(0u32..8, 3..7), 1..12))
}

fn cage_of(points: &[Point], faces: &[Vec<u32>]) -> Layer {
    cage(Mesh::new(points, &Vec::from_iter(faces.iter().map(Vec::as_slice))))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_surface_lies_within_its_cage((points, faces) in any_cage(), level in 1usize..4) {
        let mesh = mesh(cage_of(&points, &faces), &at_level(level));
        prop_assert_eq!(mesh.positions.len(), faces.concat().len() << (2 * level));
        for axis in 0..3 {
            let least = points.iter().map(|point| point[axis]).fold(f32::MAX, f32::min);
            let greatest = points.iter().map(|point| point[axis]).fold(f32::MIN, f32::max);
            let range = least - 1e-4..greatest + 1e-4;
            prop_assert!(mesh.positions.iter().all(|point| range.contains(&point[axis])));
        }
    }

    #[test]
    fn two_steps_are_one_step_twice((points, mut faces) in any_cage()) {
        // An edge from a point to itself has halves that only their numbers could tell apart.
        faces.retain(|face| (0..face.len()).all(|nth| !face[..nth].contains(&face[nth])));
        prop_assume!(!faces.is_empty());
        let once = mesh(cage_of(&points, &faces), &at_level(1));
        let quads = quads_of(&faces);
        let mut welded = vec![[0.0; 3]; once.positions.len()];
        for (&point, &position) in quads.concat().iter().zip(once.positions.iter()) {
            welded[point as usize] = position;
        }
        let twice = mesh(cage_of(&welded, &quads), &at_level(1));
        let at_once = mesh(cage_of(&points, &faces), &at_level(2));
        assert_near(at_once.positions.as_flattened(), twice.positions.as_flattened());
    }

    #[test]
    fn a_closed_cage_gives_a_closed_surface(columns in 3u32..7, rows in 2u32..5, level in 1usize..3) {
        let mesh = mesh(cage(Mesh::sphere(1.0, columns, rows)), &at_level(level));
        let mut balance = HashMap::new();
        for triangle in mesh.triangles(&mesh.parts[0]) {
            let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize].map(f32::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from, to)).or_insert(0) += 1;
                *balance.entry((to, from)).or_insert(0) -= 1;
            }
        }
        prop_assert!(!balance.is_empty());
        prop_assert!(balance.values().all(|&count| count == 0));
    }
}

/// The faces after one step, with their points numbered as they are met.
fn quads_of(faces: &[Vec<u32>]) -> Vec<Vec<u32>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Origin {
        Point(u32),
        Edge(u32, u32),
        Face(usize),
    }
    let edge = |from: u32, to: u32| Origin::Edge(from.min(to), from.max(to));
    let mut numbers = HashMap::new();
    let mut number_of = |origin| {
        let unused = numbers.len() as u32;
        *numbers.entry(origin).or_insert(unused)
    };
    let mut quads = Vec::new();
    for (position, face) in faces.iter().enumerate() {
        for (nth, &point) in face.iter().enumerate() {
            let next = face[(nth + 1) % face.len()];
            let previous = face[(nth + face.len() - 1) % face.len()];
            let quad =
                [Origin::Point(point), edge(point, next), Origin::Face(position), edge(previous, point)];
            quads.push(quad.map(&mut number_of).to_vec());
        }
    }
    quads
}
