//! Concave polygons keep their area, however large they are and however many.

use proptest::{collection::vec, prelude::*};
use texeltrace_fixtures::lightwave::{chunk, floats, form, u2};

use crate::support::seeded;

type Outline = Vec<[f32; 2]>;

/// Meshes `copies` of an outline. LWOB allows a polygon 65,535 corners.
fn mesh(outline: &[[f32; 2]], copies: usize) -> texeltrace::Mesh {
    let points: Vec<f32> = outline.iter().flat_map(|&[x, y]| [x, y, 0.0]).collect();
    let count = outline.len() as u16;
    let polygon: Vec<u8> = [count].into_iter().chain(0..count).chain([1]).flat_map(u2).collect();
    let chunks = [chunk(b"PNTS", &floats(&points)), chunk(b"POLS", &polygon.repeat(copies))];
    texeltrace::mesh("a.lwo", &form(b"LWOB", &chunks.concat())).unwrap()
}

/// Twice the signed area.
fn area(outline: &[[f32; 2]]) -> f64 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.map(|(a, b)| f64::from(a[0]) * f64::from(b[1]) - f64::from(a[1]) * f64::from(b[0])).sum()
}

#[track_caller]
fn assert_covers(outline: &[[f32; 2]], copies: usize) {
    let mesh = mesh(outline, copies);
    let triangles = mesh.triangles(&mesh.parts[0]);
    assert_eq!(triangles.len(), (outline.len() - 2) * copies);
    let corner = |vertex: u32| outline[vertex as usize % outline.len()];
    let areas: Vec<_> = triangles.iter().map(|triangle| area(&triangle.map(corner))).collect();
    let whole = area(outline) * copies as f64;
    assert_eq!(areas.iter().sum::<f64>(), whole, "the winding changed");
    assert_eq!(areas.iter().map(|area| area.abs()).sum::<f64>(), whole.abs(), "triangles overlap");
}

/// A bar with a tooth of each height.
fn comb(heights: impl ExactSizeIterator<Item = u8>) -> Outline {
    let mut outline = vec![[2.0 * heights.len() as f32, -1.0], [0.0, -1.0]];
    for (tooth, height) in heights.enumerate() {
        let left = 2.0 * tooth as f32;
        let top = f32::from(height);
        outline.extend([[left, top], [left + 1.0, top], [left + 1.0, 0.0], [left + 2.0, 0.0]]);
    }
    outline
}

/// A plate with a row of square holes, each reached by a bridge from the bottom edge. A hole of size 0 is a slit.
fn plate(holes: &[(u8, u8)]) -> Outline {
    let width = 4.0 * holes.len() as f32 + 1.0;
    let mut outline = vec![[width, 0.0], [width, 9.0], [0.0, 9.0], [0.0, 0.0]];
    for (hole, &(height, size)) in holes.iter().enumerate() {
        let left = 4.0 * hole as f32 + 1.0;
        let right = left + f32::from(size);
        let low = f32::from(height);
        let high = low + f32::from(size);
        outline.extend([
            [left, 0.0],
            [left, low],
            [left, high],
            [right, high],
            [right, low],
            [left, low],
            [left, 0.0],
        ]);
    }
    outline
}

#[test]
fn the_largest_polygon_is_not_a_fan() {
    assert_covers(&comb((0..16_000).map(|tooth| 1 + (tooth % 7) as u8)), 1);
}

#[test]
fn the_last_of_many_concave_polygons_is_as_right_as_the_first() {
    assert_covers(&comb((0..250).map(|tooth| 1 + (tooth % 7) as u8)), 250);
}

#[test]
fn a_polygon_that_crosses_itself_everywhere_still_gets_its_triangles() {
    let scattered = |corner: u32| [corner * 7919 % 1009, corner * 6007 % 997].map(|number| number as f32);
    let outline: Outline = (0..30_000).map(scattered).collect();
    assert_eq!(mesh(&outline, 1).parts[0].triangles[1], 3 * (outline.len() - 2));
}

fn reordered(mut outline: Outline, start: usize, is_reversed: bool) -> Outline {
    let start = start % outline.len();
    outline.rotate_left(start);
    if is_reversed {
        outline.reverse();
    }
    outline
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_comb_keeps_its_area(heights in vec(0..4u8, 1..60), start: usize, is_reversed: bool) {
        assert_covers(&reordered(comb(heights.into_iter()), start, is_reversed), 1);
    }

    #[test]
    fn any_plate_keeps_its_holes(holes in vec((1..5u8, 0..4u8), 1..40), start: usize, is_reversed: bool) {
        assert_covers(&reordered(plate(&holes), start, is_reversed), 1);
    }
}
