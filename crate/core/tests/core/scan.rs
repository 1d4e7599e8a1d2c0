//! Triangles that share edges cover each pixel once, whatever their winding and whatever the window.

use proptest::{
    array::{uniform2, uniform3},
    prelude::*,
};
use texeltrace::render::{Run, Scan, Window};

use crate::support::seeded;

const SIDE: usize = 24;
const WHOLE: Window = Window { columns: 0..SIDE, rows: 0..SIDE };

type Point = [f32; 2];

fn covered(corners: [Point; 3], window: &Window) -> Vec<[usize; 2]> {
    let mut pixels = Vec::new();
    if let Some(scan) = Scan::new(corners) {
        scan.runs(window, &[[0.5; 2]], &mut |_, Run { row, columns }| {
            pixels.extend(columns.map(|x| [x, row]));
        });
    }
    pixels
}

/// Halves put corners and edges right on pixel centres, where the rule decides.
fn coordinate() -> impl Strategy<Value = f32> {
    prop_oneof![(0..2 * SIDE).prop_map(|halves| halves as f32 / 2.0), 0.0..SIDE as f32]
}

/// Cuts the window into four triangles about a point, and each of those in two at a place on the border.
fn fan(hub: Point, cuts: [f32; 4]) -> Vec<[Point; 3]> {
    let far = SIDE as f32;
    let [top, right, bottom, left] = cuts;
    let rim = [
        [0.0, 0.0],
        [top, 0.0],
        [far, 0.0],
        [far, right],
        [far, far],
        [bottom, far],
        [0.0, far],
        [0.0, left],
    ];
    (0..8).map(|corner| [hub, rim[corner], rim[(corner + 1) % 8]]).collect()
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_fan_covers_every_pixel_once(
        hub in [coordinate(), coordinate()],
        cuts in [coordinate(), coordinate(), coordinate(), coordinate()],
        flips: [bool; 8],
    ) {
        let mut counts = [[0; SIDE]; SIDE];
        for ([a, b, c], is_flipped) in fan(hub, cuts).into_iter().zip(flips) {
            for [x, y] in covered(if is_flipped { [a, c, b] } else { [a, b, c] }, &WHOLE) {
                counts[y][x] += 1;
            }
        }
        prop_assert_eq!(counts, [[1; SIDE]; SIDE]);
    }

    #[test]
    fn a_window_shows_its_part_of_the_whole(corners in uniform3(uniform2(-40f32..60.0))) {
        let window = Window { columns: 5..17, rows: 8..11 };
        let mut expected = covered(corners, &WHOLE);
        expected.retain(|[x, y]| window.columns.contains(x) && window.rows.contains(y));
        prop_assert_eq!(covered(corners, &window), expected);
    }
}

#[test]
fn left_and_top_edges_are_inside() {
    let pixels = covered([[0.5, 0.5], [2.5, 0.5], [0.5, 2.5]], &WHOLE);
    assert_eq!(pixels, [[0, 0], [1, 0], [0, 1]]);
}

#[test]
fn corners_may_be_as_far_as_the_reach_and_no_farther() {
    let far = Scan::REACH;
    assert_eq!(covered([[-far, -far], [far, -far], [0.0, far]], &WHOLE).len(), SIDE * SIDE);
    for beyond in [far * 2.0, f32::INFINITY, f32::NAN] {
        assert!(Scan::new([[0.0, 0.0], [beyond, 0.0], [0.0, 9.0]]).is_none());
    }
}
