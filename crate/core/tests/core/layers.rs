//! Evaluating LightWave's texture layers. The surface beneath is (0.8, 0.4, 0.2).

use texeltrace::{Code, Fidelity, Look, Spot};
use texeltrace_fixtures::lightwave::{
    Axis, Blend, Blok, Falloff, Layer, Mesh, Object, Projection, Span, Surface, Wrap,
};

use crate::support::{
    assert_near,
    lightwave::{flat, painted, quarters, ramp, spot, staged},
};

const BASE: [f32; 3] = [0.8, 0.4, 0.2];
const ORIGIN: [f32; 3] = [0.0; 3];
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];
const TOP_LEFT: [f32; 3] = [-0.25, 0.25, 0.0];

fn uv(layer: Blok, at: [f32; 3]) -> Vec<f32> {
    painted([layer]).layer(&spot(at)).coordinates
}

fn covering(colour: [f32; 3]) -> Blok {
    flat(b"COLR", &colour).blend(Blend::Normal, 1.0)
}

#[test]
fn the_published_check_values_hold() {
    for (projection, axis, at, expected) in [
        (Projection::Planar, Axis::X, [0.2, 0.3, 0.4], [0.538_282, 0.649_072]),
        (Projection::Spherical, Axis::X, [0.2, 0.3, 0.4], [0.447_496, 0.636_296]),
        (Projection::Spherical, Axis::Y, [-0.7, 0.2, -0.1], [0.242_376, 0.691_606]),
    ] {
        let placed =
            quarters(b"COLR").centre([0.1, -0.2, 0.3]).rotation([0.37, -0.28, 0.19]).size([2.0, 3.0, 4.0]);
        assert_near(&uv(placed.projection(projection).axis(axis), at), &expected);
    }
}

#[test]
fn planar_projection_uses_the_two_other_axes_and_ignores_repeats() {
    for (axis, expected) in [(Axis::X, [0.8, 0.7]), (Axis::Y, [0.6, 0.8]), (Axis::Z, [0.6, 0.7])] {
        assert_near(&uv(quarters(b"COLR").axis(axis).cycles(3.0, 3.0), [0.1, 0.2, 0.3]), &expected);
    }
    assert_near(&uv(quarters(b"COLR").size([-2.0, 1.0, 0.0]), [0.2, 0.0, 9.0]), &[0.4, 0.5]);
}

#[test]
fn wrapped_projections_follow_longitude() {
    let around =
        |projection| quarters(b"COLR").projection(projection).axis(Axis::Y).size([4.0; 3]).cycles(2.0, 3.0);
    assert_near(&uv(around(Projection::Cylindrical), [1.0, 1.0, 0.0]), &[1.5, 2.25]);
    assert_near(&uv(around(Projection::Spherical), [1.0, 1.0, 0.0]), &[1.5, 2.25]);
    assert_near(&uv(around(Projection::Spherical), [0.0, 1.0, 0.0]), &[1.0, 3.0]);
}

#[test]
fn cubic_projection_follows_the_face_and_does_not_mirror_the_opposite_one() {
    let cubic = || quarters(b"COLR").projection(Projection::Cubic);
    for side in [-1.0, 1.0] {
        assert_near(&uv(cubic(), [side, 0.2, 0.3]), &[0.8, 0.7]);
        assert_near(&uv(cubic(), [0.1, side, 0.3]), &[0.6, 0.8]);
        assert_near(&uv(cubic(), [0.1, 0.2, side]), &[0.6, 0.7]);
    }
}

#[test]
fn front_projection_is_the_same_all_along_a_line_of_sight() {
    let front = || quarters(b"COLR").projection(Projection::Front);
    assert_near(&uv(front(), ORIGIN), &[0.5, 0.5]);
    let near = uv(front(), [0.4, -0.4, -1.0]);
    assert!(near[0] > 0.5 && near[1] < 0.5);
    assert_near(&uv(front(), [0.6, -0.6, 1.0]), &near);
}

#[test]
fn v_points_up() {
    let mut object = painted([quarters(b"COLR").projection(Projection::Uv).uv_map("uv")]);
    let layer = object.layer(&Spot { uv: Some([0.25, 0.25]), ..spot(ORIGIN) });
    assert_eq!(layer.value, BLUE.to_vec());
    assert_eq!(layer.pixel, Some([0, 1]));
    assert_near(&painted([quarters(b"COLR")]).colour(TOP_LEFT), &RED);
}

#[test]
fn each_axis_wraps_in_its_own_mode() {
    // Columns 2, 3 and 4 of an image that has only 0 and 1, and then the rows likewise.
    for (mode, across, down) in [
        (Wrap::Reset, [ORIGIN; 3], [ORIGIN; 3]),
        (Wrap::Repeat, [RED, GREEN, RED], [RED, BLUE, RED]),
        (Wrap::Mirror, [GREEN, RED, RED], [BLUE, RED, RED]),
        (Wrap::Edge, [GREEN; 3], [BLUE; 3]),
    ] {
        for (nth, beyond) in [0.75, 1.25, 1.75].into_iter().enumerate() {
            let wrapped = |across, down| painted([quarters(b"COLR").wrap(across, down)]);
            assert_near(&wrapped(mode, Wrap::Reset).colour([beyond, 0.25, 0.0]), &across[nth]);
            assert_near(&wrapped(Wrap::Reset, mode).colour([-0.25, -beyond, 0.0]), &down[nth]);
        }
    }
    assert_near(&painted([quarters(b"COLR")]).colour([0.75, 0.25, 0.0]), &RED);
}

#[test]
fn pixel_blending_mixes_neighbours() {
    assert_near(
        &painted([quarters(b"COLR").pixel_blending(true)]).colour([0.0, 0.25, 0.0]),
        &[0.5, 0.5, 0.0],
    );
}

#[test]
fn each_blend_mode_follows_its_formula_at_half_opacity() {
    for (mode, expected) in [
        (Blend::Normal, [0.65, 0.45, 0.35]),
        (Blend::Subtractive, [0.55, 0.15, -0.05]),
        (Blend::Difference, [0.55, 0.25, 0.25]),
        (Blend::Multiply, [0.6, 0.3, 0.15]),
        (Blend::Divide, [1.2, 0.6, 0.3]),
        (Blend::Alpha, BASE),
        (Blend::Displacement, BASE),
        (Blend::Additive, [1.05, 0.65, 0.45]),
    ] {
        assert_near(&painted([flat(b"COLR", &[0.5; 3]).blend(mode, 0.5)]).colour(ORIGIN), &expected);
    }
}

#[test]
fn a_layer_with_no_opac_is_fully_additive() {
    assert_near(&painted([flat(b"COLR", &[0.1; 3])]).colour(ORIGIN), &[0.9, 0.5, 0.3]);
}

#[test]
fn dividing_by_black_stays_finite() {
    let black = flat(b"COLR", &[0.0; 3]).blend(Blend::Divide, 1.0);
    let colour = painted([black]).colour(ORIGIN);
    assert!(colour.iter().all(|component| component.is_finite()), "{colour:?}");
}

#[test]
fn an_alpha_layer_masks_all_the_layers_beneath() {
    let mask = flat(b"COLR", &[0.25; 3]).blend(Blend::Alpha, 1.0);
    assert_near(&painted([covering(ORIGIN), flat(b"COLR", &RED), mask]).colour(ORIGIN), &[0.85, 0.3, 0.15]);
}

#[test]
fn displacement_moves_the_layers_beneath_along_its_axis_and_not_those_above() {
    let push = flat(b"COLR", &[1.0; 3]).blend(Blend::Displacement, 1.0).displacement_axis(Axis::Y);
    let layers = painted([quarters(b"COLR"), push, quarters(b"COLR")]).channel("COLR", &spot(ORIGIN)).layers;
    assert_eq!(layers[0].coordinates[0], 0.5);
    assert_ne!(layers[0].coordinates[1], 0.5);
    assert_near(&layers[2].coordinates, &[0.5, 0.5]);
}

#[test]
fn nega_inverts_an_image_or_a_gradient_but_the_strength_of_a_procedural() {
    assert_near(&painted([quarters(b"COLR").inverted(true)]).colour(TOP_LEFT), &[0.0, 1.0, 1.0]);
    let gradient = ramp("X Distance to Object", Span::Linear).inverted(true);
    assert_near(&painted([gradient]).colour([0.25, 0.0, 0.0]), &[0.75; 3]);
    assert_near(&painted([covering(RED).inverted(true)]).colour(ORIGIN), &BASE);
}

#[test]
fn a_disabled_layer_is_listed_but_has_no_part() {
    let colour = painted([covering(RED).enabled(false)]).channel("COLR", &spot(ORIGIN));
    assert_eq!((colour.value, colour.layers[0].evaluated), (BASE.to_vec(), false));
}

#[test]
fn ordinals_order_layers_as_unsigned_strings() {
    let ordinals: [&[u8]; 4] = [b"\x81", b"\x80\x40", b"\x7F", b"\x80"];
    let layers =
        ordinals.iter().zip([4.0, 3.0, 1.0, 2.0]).map(|(ordinal, n)| flat(b"LUMI", &[n]).ordinal(ordinal));
    let mut object = painted(layers);
    let results: Vec<_> =
        object.channel("LUMI", &spot(ORIGIN)).layers.iter().map(|layer| layer.result[0]).collect();
    assert_eq!(results, [1.0, 3.0, 6.0, 10.0]);
    assert!(
        object.findings(Code::BadOrdinal).is_empty() && object.findings(Code::RepeatedOrdinal).is_empty()
    );
}

#[test]
fn an_ordinal_that_ends_in_1_or_repeats_within_a_channel_is_reported() {
    let same = |layer: Blok| layer.ordinal(b"\x80");
    let mut object = painted([
        same(covering(RED)),
        same(covering(BLUE)),
        same(flat(b"DIFF", &[0.0])),
        flat(b"SPEC", &[0.0]).ordinal(b"\x80\x01"),
    ]);
    assert_eq!([Code::RepeatedOrdinal, Code::BadOrdinal].map(|code| object.findings(code).len()), [1, 1]);
    assert_near(&object.colour(ORIGIN), &BLUE);
}

#[test]
fn each_falloff_scales_the_opacity() {
    // From the centre, times the rates, the point is 0.2, 0.3 and 0.6 away.
    for (shape, left) in [
        (Falloff::Cubic, 0.224),
        (Falloff::Spherical, 0.3),
        (Falloff::X, 0.8),
        (Falloff::Y, 0.7),
        (Falloff::Z, 0.4),
    ] {
        let mut object =
            painted([covering(RED).centre([1.0, 0.0, 0.0]).size([9.0; 3]).falloff(shape, [0.2, 0.1, 0.3])]);
        assert_near(&[object.layer(&spot([2.0, -3.0, 2.0])).opacity], &[left]);
        assert_eq!(object.layer(&spot([50.0; 3])).opacity, 0.0);
    }
}

#[test]
fn a_scalar_channel_takes_an_images_brightness_and_bump_its_amplitude_too() {
    let mut object = painted([quarters(b"SPEC").amplitude(2.0), quarters(b"BUMP").amplitude(2.0)]);
    assert_near(&object.channel("SPEC", &spot(TOP_LEFT)).value, &[0.299]);
    assert_near(&object.channel("BUMP", &spot(TOP_LEFT)).value, &[0.598]);
}

#[test]
fn every_channel_takes_layers() {
    for id in [b"DIFF", b"LUMI", b"SPEC", b"GLOS", b"REFL", b"TRAN", b"RIND", b"TRNL", b"BUMP"] {
        let mut object = painted([flat(id, &[0.125]).blend(Blend::Normal, 1.0)]);
        assert_eq!(object.channel(str::from_utf8(id).unwrap(), &spot(ORIGIN)).value, [0.125]);
        assert_eq!(object.colour(ORIGIN), BASE);
    }
}

#[test]
fn each_gradient_input_measures_what_it_names() {
    let point = [2.0, 3.0, 6.0];
    let up = [0.0, 1.0, 0.0];
    let tilted = [0.0, 0.5, -(0.75f32.sqrt())];
    for (input, at, normal, expected) in [
        ("Previous Layer", point, up, 0.299 * 0.8 + 0.587 * 0.4 + 0.114 * 0.2),
        ("Bump", point, up, 0.25),
        ("Slope", point, up, 0.0),
        ("Slope", point, RED, 1.0),
        ("Incidence Angle", ORIGIN, tilted, 60.0),
        ("Light Incidence", ORIGIN, tilted, 30.0),
        ("Distance to Camera", [2.0, 3.0, 1.0], up, 7.0),
        ("Distance to Object", point, up, 7.0),
        ("X Distance to Object", point, up, 2.0),
        ("Y Distance to Object", point, up, 3.0),
        ("Z Distance to Object", point, up, 6.0),
    ] {
        let mut object =
            painted([ramp(input, Span::Linear), flat(b"BUMP", &[0.25]).blend(Blend::Normal, 1.0)]);
        assert_near(&object.layer(&Spot { normal: Some(normal), ..spot(at) }).coordinates, &[expected]);
    }
}

#[test]
fn a_weight_map_is_interpolated_and_is_zero_where_it_has_no_value() {
    let triangle = Mesh::new(&[ORIGIN, GREEN, RED], &[&[0, 1, 2]]);
    let geometry = Layer::new(0, "").mesh("test", triangle).vmap(b"WGHT", "w", &[(2, [0.8])]);
    let surface = Surface::new("test").blok(ramp("Weight Map", Span::Linear).item("w"));
    assert_near(&staged(Object::new().layer(geometry).surface(surface)).colour([0.5, 0.25, 0.0]), &[0.4; 3]);
}

#[test]
fn a_span_takes_its_shape_from_the_key_that_ends_it_and_the_ends_hold() {
    let grey = |span, x| painted([ramp("X Distance to Object", span)]).colour([x, 0.0, 0.0])[0];
    assert_eq!([0.25, 0.99, 1.0].map(|x| grey(Span::Step, x)), [0.0, 0.0, 1.0]);
    assert_near(&[0.25, 0.5, 7.0].map(|x| grey(Span::Linear, x)), &[0.25, 0.5, 1.0]);
    assert_near(&[0.0, 0.5, 7.0].map(|x| grey(Span::Spline, x)), &[0.0, 0.5, 1.0]);
    assert!(grey(Span::Spline, 0.25) < 0.25);
}

#[test]
fn on_a_scalar_channel_a_key_gives_only_its_first_number_and_its_alpha() {
    let key = (5.0, [0.5, f32::INFINITY, f32::NAN, 0.5], Span::Linear);
    let layer = Blok::gradient(b"DIFF", "Slope").keys(&[key]).blend(Blend::Normal, 1.0);
    assert_near(&painted([layer]).channel("DIFF", &spot(ORIGIN)).value, &[0.75]);
}

#[test]
fn noise_varies_within_0_to_1_and_is_marked_as_our_own() {
    for name in ["Fractal Noise", "Turbulence", "Crumple"] {
        let mut object = painted([covering(RED).noise(name, 3, &[0.5, 0.5])]);
        let strengths: Vec<_> =
            (0..50).map(|n| object.layer(&spot([n as f32 * 0.37, 0.1, 0.2])).opacity).collect();
        assert!(strengths.iter().all(|strength| (0.0..=1.0).contains(strength)), "{name}");
        assert!(strengths.iter().any(|strength| (strength - strengths[0]).abs() > 0.1), "{name}");
        assert_eq!(object.layer(&spot(ORIGIN)).caveats[0].fidelity, Fidelity::Approximate);
    }
}

#[test]
fn whatever_is_not_exact_is_marked_on_its_layer() {
    use Fidelity::*;
    for (layer, expected) in [
        (covering(RED), None),
        (quarters(b"COLR"), None),
        (covering(RED).function("Marble", &[]), Some(NotEvaluated)),
        (ramp("Surface Thickness", Span::Linear), Some(NotEvaluated)),
        (quarters(b"COLR").with(b"PROJ", &[0, 9]), Some(NotEvaluated)),
        (quarters(b"COLR").projection(Projection::Front), Some(NeedsScene)),
        (covering(RED).reference_object("Null"), Some(NeedsScene)),
        (covering(RED).reference_object("(none)"), None),
        (covering(RED).world_coordinates(true), Some(NeedsScene)),
        (ramp("Light Incidence", Span::Linear), Some(NeedsScene)),
        (covering(RED).falloff(Falloff::X, RED), Some(Approximate)),
    ] {
        let probed = painted([layer.clone()]).layer(&spot(ORIGIN));
        assert_eq!(probed.caveats.first().map(|caveat| caveat.fidelity), expected, "{layer:?}");
        assert_eq!(probed.evaluated, expected != Some(NotEvaluated));
    }
}

#[test]
fn a_layer_can_be_hidden_or_shown_alone() {
    let mut object = painted([covering(RED), flat(b"COLR", &BLUE)]);
    let ids: Vec<_> = object.channel("COLR", &spot(ORIGIN)).layers.iter().map(|layer| layer.id).collect();
    let mut colour = |look: Look| object.probe_with(&spot(ORIGIN), &look).channels.remove(0).value;
    assert_near(&colour(Look { muted: vec![ids[0]], ..Look::default() }), &[0.8, 0.4, 1.2]);
    assert_near(&colour(Look { solo: Some(ids[1]), ..Look::default() }), &BLUE);
}
