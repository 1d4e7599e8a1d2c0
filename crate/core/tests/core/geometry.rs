//! LightWave points and polygons, as a mesh.

use texeltrace::{Camera, Code, Look, Spot, describe};
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Projection, Surface, u2, vx};

use crate::support::{
    assert_near, at, codes,
    lightwave::{EYE, OBJECT, QUARTERS, mesh_of, painted, quarters, spot, staged},
};

/// Two faces that meet at a right angle along points 0 and 1: one faces -Z, the other -X.
fn corner() -> Layer {
    let points = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];
    Layer::new(0, "").mesh("test", Mesh::new(&points, &[&[0, 1, 2], &[0, 3, 1]]))
}

/// Checks that triangles of one winding cover `area`, from whichever corner and side the outline is given.
fn assert_triangulates(outline: &[[f32; 2]], area: f32) {
    let points: Vec<_> = outline.iter().map(|&[x, y]| [x, y, 0.0]).collect();
    let count = outline.len() as u32;
    for (start, step) in (0..count).flat_map(|start| [(start, 1), (start, count - 1)]) {
        let face: Vec<_> = (0..count).map(|nth| (start + nth * step) % count).collect();
        let mesh = mesh_of(Object::new().layer(Layer::new(0, "").mesh("test", Mesh::new(&points, &[&face]))));
        let triangle_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
            ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
        };
        let areas: Vec<_> = mesh.triangles(&mesh.parts[0]).iter().map(triangle_area).collect();
        assert_eq!(areas.len(), outline.len() - 2);
        let signed = areas.iter().sum::<f32>();
        let unsigned = areas.iter().map(|area| area.abs()).sum();
        assert_eq!([signed.abs(), unsigned], [area; 2], "{face:?}");
    }
}

#[test]
fn concave_polygons_keep_their_area() {
    assert_triangulates(&[[0., 0.], [2., 4.], [4., 0.], [2., 1.]], 6.0);
    assert_triangulates(
        &[[0., 0.], [0., 3.], [1., 3.], [1., 1.], [2., 1.], [2., 3.], [3., 3.], [3., 0.]],
        7.0,
    );
}

#[test]
fn straight_and_doubled_corners_lose_no_area() {
    assert_triangulates(
        &[[0., 0.], [0., 1.], [0., 2.], [2., 2.], [2., 2.], [1., 1.], [2., 0.], [1., 0.]],
        3.0,
    );
}

#[test]
fn keyholed_polygons_keep_their_holes() {
    let hole = |x: f32| [[x, 0.], [x, 1.], [x, 2.], [x + 1., 2.], [x + 1., 1.], [x, 1.], [x, 0.]];
    let frame = [[5., 0.], [5., 3.], [0., 3.], [0., 0.]];
    assert_triangulates(&[&hole(1.0)[..], &frame].concat(), 14.0);
    assert_triangulates(&[&hole(1.0)[..], &hole(3.0), &frame].concat(), 13.0);
}

#[test]
fn faces_are_smoothed_only_within_the_angle_and_the_group() {
    let first_normal = |layer, angle| {
        mesh_of(Object::new().layer(layer).surface(Surface::new("test").smoothing(angle))).normals[0]
    };
    let half = -(0.5f32.sqrt());
    assert_near(&first_normal(corner(), 1.6), &[half, 0.0, half]);
    assert_near(&first_normal(corner(), 1.5), &[0.0, 0.0, -1.0]);
    let groups = [&b"SMGP"[..], &vx(0), &u2(0), &vx(1), &u2(1)].concat();
    assert_near(&first_normal(corner().with(b"PTAG", &groups), 1.6), &[0.0, 0.0, -1.0]);
}

#[test]
fn a_corner_takes_its_vmad_value_then_its_vmap_value_then_zero() {
    let layer = corner().vmap(b"TXUV", "uv", &[(0, [0.1, 0.2])]).vmad(b"TXUV", "uv", &[(0, 1, [0.9, 0.8])]);
    let surface = Surface::new("test").blok(quarters(b"COLR").projection(Projection::Uv).uv_map("uv"));
    let mut object = staged(Object::new().layer(layer).still(QUARTERS, "quarters.tga").surface(surface));
    let mut uv = |polygon, at| object.layer(&Spot { polygon: Some(polygon), ..spot(at) }).coordinates;
    assert_near(&uv(0, [0.0; 3]), &[0.1, 0.2]);
    assert_near(&uv(1, [0.0; 3]), &[0.9, 0.8]);
    assert_near(&uv(1, [0.0, 1.0, 0.0]), &[0.0, 0.0]);
}

#[test]
fn only_faces_and_cages_become_triangles_though_every_polygon_is_counted() {
    for (kind, triangles) in
        [(b"FACE", 3), (b"PTCH", 3), (b"SUBD", 3), (b"CURV", 2), (b"BONE", 2), (b"MBAL", 2)]
    {
        let object = Object::new()
            .layer(corner().with(b"POLS", &[kind.to_vec(), [3, 1, 2, 3].map(u2).concat()].concat()));
        assert_eq!(describe(OBJECT, &object.write()).polygons, Some(3));
        let mesh = mesh_of(object);
        assert_eq!(mesh.parts.iter().map(|part| mesh.triangles(part).len()).sum::<usize>(), triangles);
    }
}

#[test]
fn faces_of_one_and_two_corners_are_points_and_lines() {
    let layer = Layer::new(0, "").mesh("test", Mesh::new(&[[0.0; 3], [1.0; 3]], &[&[0], &[0, 1]]));
    let part = mesh_of(Object::new().layer(layer)).parts.remove(0);
    assert_eq!([part.points[1], part.lines[1], part.triangles[1]], [1, 2, 0]);
}

#[test]
fn indices_count_from_each_layers_own_points_and_a_pivot_moves_nothing() {
    let far = Layer::new(5, "").pivot([9.0; 3]).mesh("other", Mesh::new(&[[7.0; 3]], &[&[0]]));
    let mesh = mesh_of(Object::new().layer(corner()).layer(far));
    assert_eq!(mesh.positions[6], [7.0; 3]);
    assert_eq!(mesh.parts[1].layer, 1);
    assert_eq!(mesh.parts[1].surface, 1);
}

#[test]
fn an_index_from_0xff00_up_takes_four_bytes() {
    let points: Vec<_> = (0..0x10002).map(|x| [x as f32, 0.0, 0.0]).collect();
    let layer = Layer::new(0, "").mesh("test", Mesh::new(&points, &[&[0xFEFF, 0xFF00, 0x10001]]));
    let along: Vec<_> = mesh_of(Object::new().layer(layer)).positions.iter().map(|point| point[0]).collect();
    assert_eq!(along, [65_279.0, 65_280.0, 65_537.0]);
}

#[test]
fn a_lost_point_a_coordinate_that_is_no_number_and_a_loop_of_parents_are_reported() {
    let read = |point, face| {
        codes(
            OBJECT,
            &Object::new().layer(Layer::new(0, "").mesh("a", Mesh::new(&[point], &[&[face]]))).write(),
        )
    };
    assert_eq!(read([0.0; 3], 1), [Code::DanglingIndex]);
    assert_eq!(read([f32::NAN; 3], 0), [Code::BadValue]);
    let looping = Object::new().layer(Layer::new(1, "").parent(2)).layer(Layer::new(2, "").parent(1));
    assert_eq!(codes(OBJECT, &looping.write()), [Code::Cycle; 2]);
}

#[test]
fn a_click_right_of_centre_finds_the_near_face_at_positive_x() {
    let mut object = painted([]);
    let camera = Camera::looking(EYE, [0.0; 3]);
    let mut pick = |look, uv| object.inspector().pick(&at(OBJECT), &look, camera, uv).unwrap();
    let spot = pick(Look::default(), [0.6, 0.5]).unwrap();
    assert!(spot.at[0] > 0.0 && spot.polygon == Some(0));
    assert_near(&spot.at[1..], &[0.0, -1.0]);
    assert_eq!(pick(Look { hidden_layers: vec![0], ..Look::default() }, [0.6, 0.5]), None);
}
