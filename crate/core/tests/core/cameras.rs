//! A camera that rolls and zooms.

use texeltrace::Camera;

use crate::support::assert_near;

const AHEAD: Camera = Camera::looking([0.0; 3], [0.0, 0.0, 1.0]);

#[test]
fn a_zoom_gives_the_height_of_the_frame() {
    assert_near(&AHEAD.zoomed(4.0, 2.0).ray([1.0, 1.0]), &[0.5, 0.25, 1.0]);
    assert_near(&AHEAD.zoomed(4.0, 0.5).ray([1.0, 1.0]), &[0.125, 0.25, 1.0]);
}

#[test]
fn a_picture_of_another_shape_has_the_whole_frame_and_more() {
    let corner = |aspect| Camera { aspect, ..AHEAD.zoomed(4.0, 2.0) }.ray([1.0, 1.0]);
    assert_near(&corner(1.0), &[0.5, 0.5, 1.0]);
    assert_near(&corner(4.0), &[1.0, 0.25, 1.0]);
}

#[test]
fn a_camera_on_its_side_has_x_at_the_top() {
    let rolled = Camera { up: Some([1.0, 0.0, 0.0]), ..AHEAD.zoomed(1.0, 1.0) };
    assert_near(&rolled.place_of([1.0, 0.0, 2.0]), &[0.5, 0.75]);
    assert_near(&rolled.place_of([0.0, 1.0, 2.0]), &[0.25, 0.5]);
}
