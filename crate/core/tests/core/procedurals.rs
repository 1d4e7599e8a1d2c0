//! Procedural textures, against their formulas written out plainly.

use std::f32::consts::{FRAC_2_PI, PI};

use glam::{Mat3, Vec3};
use texeltrace::{
    Camera, Fidelity,
    model::{Channel, Material},
    shade::{Shader, SurfacePoint},
};
use texeltrace_fixtures::lightwave::{Axis, Blend, Blok, animatable, floats, s0, sub_chunk, u2};

use crate::support::{
    assert_near,
    lightwave::{BOUNDS, EYE, old_object, painted, spot},
};

const INCREMENT: f32 = 0.6;
const LACUNARITY: f32 = 2.2;
const OFFSET: f32 = 0.7;

/// On the bump channel, where its strength is not cut off.
fn layer() -> Blok {
    Blok::procedural(b"BUMP", &[1.0]).blend(Blend::Normal, 1.0).axis(Axis::Y)
}

fn plug_in(name: &str, basis: u16, parameters: &[f32]) -> Blok {
    let mut data = [u2(1), u2(basis)].concat();
    for &parameter in parameters {
        data.extend(sub_chunk(
            b"VPRM",
            &[vec![0; 8], sub_chunk(b"VPVL", &animatable(&[parameter]))].concat(),
        ));
    }
    layer().function(name, &data)
}

fn height(material: &Material, at: Vec3) -> f32 {
    let point = SurfacePoint { position: at.to_array(), ..SurfacePoint::default() };
    let shader = Shader::new(material, BOUNDS, &|_| None);
    shader.trace(Camera::looking(EYE, [0.0; 3]), &[], &[point]).channels[Channel::Bump].value[0]
}

fn noise(at: Vec3) -> f32 {
    thread_local!(static OCTAVE: Material = painted([plug_in("fBmNoise", 0, &[1.0, 2.0, 1.0])]).material());
    OCTAVE.with(|material| height(material, at))
}

fn octave(at: Vec3, i: i32) -> f32 {
    noise(at * LACUNARITY.powi(i))
}

fn weight(i: i32) -> f32 {
    LACUNARITY.powf(-INCREMENT * i as f32)
}

/// Of three octaves.
fn brownian(at: Vec3) -> f32 {
    (0..3).map(|i| octave(at, i) * weight(i)).sum()
}

fn points(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(|n| 3.0 * Vec3::from([0.37, 0.91, 1.63].map(|rate| (rate * (n + 1) as f32).sin())))
}

fn assert_formula(name: &str, parameters: &[f32], formula: impl Fn(Vec3) -> f32) {
    let material = painted([plug_in(name, 0, parameters)]).material();
    let mut distinct = Vec::new();
    for at in points(24).chain([Vec3::new(0.02, 1.3, 0.01)]) {
        let found = height(&material, at);
        assert!((found - formula(at)).abs() < 1e-4, "{name} at {at} is {found}, not {}", formula(at));
        if !distinct.contains(&found) {
            distinct.push(found);
        }
    }
    assert!(distinct.len() > 8, "{name} hardly varies");
}

#[test]
fn the_noise_has_its_check_value_and_repeats_every_256() {
    assert!((noise(Vec3::new(0.3, 0.6, -0.2)) - 0.010_799).abs() < 1e-6);
    assert_eq!(noise(Vec3::new(0.25, 0.5, 0.75)), noise(Vec3::new(256.25, -255.5, 512.75)));
}

#[test]
fn sums_follow_their_formulas() {
    let three = [INCREMENT, LACUNARITY, 3.0];
    assert_formula("fBmNoise", &three, brownian);
    assert_formula("fBmNoise", &[INCREMENT, LACUNARITY, 2.25], |at| {
        brownian(at) + 0.25 * octave(at, 3) * weight(3)
    });
    assert_formula("turbNoise", &three, |at| (0..3).map(|i| octave(at, i).abs() * weight(i)).sum());
    assert_formula("puffyClouds", &[-0.1, INCREMENT, LACUNARITY, 3.0], |at| {
        let share = ((brownian(at) + 0.1) / 1.1).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    });
    assert_formula("dented", &[4.0, 1.5, 0.8, 3.0], |at| {
        let sum: f32 = [0.8, 1.6, 3.2].iter().map(|k| noise(at * k).abs() / k).sum();
        4.0 * sum.powf(1.5)
    });
}

#[test]
fn multifractals_follow_their_formulas() {
    let parameters = [INCREMENT, LACUNARITY, 3.0, OFFSET];
    let raised = |at, i| (octave(at, i) + OFFSET) * weight(i);
    assert_formula("multiFractal", &parameters, |at| {
        (0..3).map(|i| octave(at, i) * weight(i) + OFFSET).product()
    });
    assert_formula("heteroTerrain", &parameters, |at| {
        raised(at, 0) * (1.0 + raised(at, 1)) * (1.0 + raised(at, 2))
    });
    assert_formula("hybridMultiFractal", &[INCREMENT, LACUNARITY, 3.0, 0.1], |at| {
        let mut gain = octave(at, 0) + 0.1;
        let mut value = gain;
        for i in 1..3 {
            if gain > 0.001 {
                gain = gain.min(1.0) * (octave(at, i) + 0.1) * weight(i);
                value += gain;
            }
        }
        value
    });
    assert_formula("ridgedMultiFractal", &[INCREMENT, LACUNARITY, 3.0, OFFSET, 2.5], |at| {
        let ridge = |i| (OFFSET - octave(at, i).abs()).powi(2);
        let second = (ridge(0) * 2.5).min(1.0) * ridge(1);
        let third = (second * 2.5).min(1.0) * ridge(2);
        ridge(0) + second * weight(1) + third * weight(2)
    });
}

#[test]
fn weather_follows_its_formulas() {
    let turned = |at: Vec3, angle| Mat3::from_rotation_z(angle) * at;
    let off_axis = |at: Vec3| at.x.hypot(at.z) / at.length();
    assert_formula("coriolis", &[0.6, 1.3, 0.5, INCREMENT, LACUNARITY, 3.0], |at| {
        let sheared = turned(Vec3::new(at.x, -at.z, at.y), 1.3 * off_axis(at).powi(2));
        (0.5 + 0.6 * brownian(sheared)).abs().min(1.0)
    });
    assert_formula("cyclone", &[0.9, 1.3, 0.5, INCREMENT, LACUNARITY, 3.0], |at| {
        let outward = off_axis(at);
        let angle = PI + 1.3 * FRAC_2_PI * (0.9 - (0.9 - outward).powi(3)) / 0.9;
        let share = match outward {
            ..0.045 => (1.0 - 10.0 * (0.09 - outward)).powi(4),
            0.045..0.9 => 1.0,
            _ => 0.0,
        };
        (share * (0.5 + brownian(turned(at, angle)))).abs()
    });
}

#[test]
fn a_plug_in_with_other_data_is_left_out_and_another_noise_is_marked() {
    let caveats = |layer| painted([layer]).material().layers.remove(0).caveats;
    assert_eq!(caveats(plug_in("fBmNoise", 0, &[1.0, 2.0]))[0].fidelity, Fidelity::NotEvaluated);
    assert_eq!(caveats(plug_in("fBmNoise", 0, &[1.0, f32::NAN, 3.0]))[0].fidelity, Fidelity::NotEvaluated);
    assert!(caveats(plug_in("fBmNoise", 4, &[1.0, 2.0, 3.0]))[1].text.contains("noise type 4"));
}

#[test]
fn a_layer_says_if_a_parameter_of_its_own_has_an_envelope() {
    let says_so = |envelope: u16| {
        let value = sub_chunk(b"VPVL", &[floats(&[2.0]), u2(envelope)].concat());
        let parameter = sub_chunk(b"VPRM", &[vec![0; 8], value].concat());
        let data = [u2(1), u2(0), parameter.repeat(3)].concat();
        let material = painted([layer().function("fBmNoise", &data)]).material();
        material.layers[0].caveats.iter().any(|caveat| caveat.text.contains("envelopes of its own"))
    };
    assert!(says_so(1));
    assert!(!says_so(0));
}

/// The mean of a built-in noise, and its deviation.
fn statistics(name: &str, parameters: &[f32]) -> [f32; 2] {
    let material = painted([layer().noise(name, 3, parameters)]).material();
    let values: Vec<_> = points(200).map(|at| height(&material, at * 7.0).clamp(0.0, 1.0)).collect();
    let mean = values.iter().sum::<f32>() / 200.0;
    [mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / 200.0).sqrt()]
}

#[test]
fn our_likenesses_are_middling_and_contrast_spreads_them() {
    for name in ["Fractal Noise", "Turbulence"] {
        let [mean, soft] = statistics(name, &[0.0, 0.5]);
        let [_, hard] = statistics(name, &[1.0, 0.5]);
        assert!(
            (mean - 0.5).abs() < 0.06 && soft > 0.12 && hard > 1.5 * soft,
            "{name}: {mean} {soft} {hard}"
        );
    }
}

#[test]
fn crumple_has_creases_but_no_jumps() {
    let material = painted([layer().noise("Crumple", 1, &[0.75])]).material();
    let along: Vec<_> =
        (0..600).map(|step| height(&material, Vec3::new(0.8, 0.48, 0.36) * step as f32 * 0.01)).collect();
    // A distance changes no faster than the point moves, and this one is scaled by 1.6 / 0.6.
    assert!(along.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.0101 * 1.6 / 0.6));
    assert!(along.iter().any(|&height| height < 0.1));
    assert!(along.iter().any(|&height| height > 0.8));
}

#[test]
fn an_old_procedural_has_its_parameters_in_chunks_of_either_age() {
    let new = painted([layer().noise("Fractal Noise", 2, &[0.3, 0.9])]).material();
    for [count, first, second] in [[b"TIP0", b"TFP0", b"TFP1"], [b"TFRQ", b"TSP0", b"TSP1"]] {
        let chunks = [
            sub_chunk(b"BTEX", &s0("Fractal Noise")),
            sub_chunk(b"TAMP", &floats(&[0.5])),
            sub_chunk(count, &u2(2)),
            sub_chunk(first, &floats(&[0.3])),
            sub_chunk(second, &floats(&[0.9])),
        ];
        let old = old_object(&chunks).material();
        points(5).for_each(|at| assert_near(&[height(&old, at)], &[0.5 * height(&new, at)]));
    }
}

#[test]
fn checkerboards_alternate_and_grids_have_lines_of_their_width() {
    let strengths = |name: &str, places: [f32; 4]| {
        let mut object = old_object(&[sub_chunk(b"CTEX", &s0(name)), sub_chunk(b"TFP0", &floats(&[0.4]))]);
        places.map(|x| object.layer(&spot([x, 0.5, 0.5])).opacity)
    };
    assert_eq!(strengths("Checkerboard", [-1.5, -0.5, 0.5, 1.5]), [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(strengths("Grid", [0.75, 0.85, 1.15, 1.25]), [0.0, 1.0, 1.0, 0.0]);
}
