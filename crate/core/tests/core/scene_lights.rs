//! A scene's lights, fog, dissolves and backdrop. The expected values are worked out from the formulas.

use texeltrace::{limits, shade::Terms};
use texeltrace_fixtures::lightwave::{Scene, Surface};

use crate::support::{
    assert_near,
    lightwave::cube,
    staged::{Staged, scene, standing, white, with_light},
};

const COLOUR: [f32; 3] = [0.8, 0.4, 0.2];
const GRADIENT: &str =
    "SolidBackdrop 0\nZenithColor 0 0 1\nSkyColor 0 1 1\nGroundColor 1 1 0\nNadirColor 1 0 0";
/// Half thick at the origin, which is 5 m from the eye.
const FOG: &str = "FogColor 0 0 1\nFogMinDistance 1\nFogMaxDistance 9\nFogMinAmount 0\nFogMaxAmount 1";

fn surface() -> Surface {
    Surface::new("test").colour(COLOUR)
}

fn terms(surface: Surface, scene: Scene) -> Terms {
    Staged::new(cube().surface(surface), scene).terms()
}

/// How much of one light the origin gets.
fn received(position: [f32; 3], settings: &str) -> f32 {
    terms(surface(), with_light(scene(), position, settings)).diffuse[0] / COLOUR[0]
}

#[test]
fn a_scene_without_lights_has_only_its_ambient() {
    let terms =
        terms(surface().value(b"DIFF", 0.5), scene().line("AmbientColor 1 .5 0\nAmbientIntensity .25"));
    assert_near(&terms.ambient, &[0.1, 0.025, 0.0]);
    assert_eq!(terms.diffuse, [0.0; 3]);
}

#[test]
fn a_distant_light_has_a_direction_and_no_place() {
    let turned = scene().line("AddLight").motion("LightMotion", &standing([9.0, 9.0, 9.0], 60.0));
    let lit = turned.line("LightColor 1 .5 1\nLightIntensity 2\nLightFalloffType 1\nLightRange .1");
    assert_near(&terms(surface(), lit).diffuse, &[0.8, 0.2, 0.2]);
}

#[test]
fn a_point_light_fades_by_its_falloff() {
    // It is 5 m away, and its cosine is 0.8.
    let left = |settings: &str| received([3.0, 0.0, -4.0], &format!("LightType 1\n{settings}")) / 0.8;
    let by_type = [0, 1, 2, 3].map(|kind| left(&format!("LightFalloffType {kind}\nLightRange 20")));
    assert_near(&by_type, &[1.0, 0.75, 4.0, 16.0]);
    assert_near(&[left("LightFalloffType 1\nLightRange 4")], &[0.0]);
    assert_near(&[left("Falloff .04"), left("Falloff .5")], &[0.8, 0.0]);
    assert_eq!(received([0.0, 0.0, 4.0], "LightType 1"), 0.0, "from behind");
}

#[test]
fn a_spot_fades_within_the_rim_of_its_cone() {
    let at_cosine = |cosine: f32, edge: f32| {
        let position = [(1.0 - cosine * cosine).sqrt(), 0.0, -cosine];
        received(position, &format!("LightType 2\nLightConeAngle 60\nLightEdgeAngle {edge}")) / cosine
    };
    assert_near(&[1.0, 0.75, 0.625, 0.49].map(|cosine| at_cosine(cosine, 60.0)), &[1.0, 0.5, 0.15625, 0.0]);
    assert_near(&[0.51, 0.49].map(|cosine| at_cosine(cosine, 0.0)), &[1.0, 0.0]);
}

#[test]
fn linear_and_area_lights_are_points_and_say_so() {
    for kind in ["LightType 3", "LightType 4"] {
        assert_near(&[received([3.0, 0.0, -4.0], kind)], &[0.8]);
        let staged = Staged::new(cube(), with_light(scene(), [0.0; 3], kind));
        assert!(staged.0.notes.iter().any(|note| note.contains("shine from a point")));
    }
}

#[test]
fn a_light_may_leave_out_either_term() {
    let lit = |settings| terms(surface().value(b"SPEC", 0.5), with_light(scene(), [0.0; 3], settings));
    let shine_only = lit("LightColor 1 0 1\nAffectDiffuse 0");
    assert_near(&shine_only.highlight, &[0.5, 0.0, 0.5]);
    assert_eq!(shine_only.diffuse, [0.0; 3]);
    let matt = lit("AffectSpecular 0");
    assert_near(&matt.diffuse, &COLOUR);
    assert_eq!(matt.highlight, [0.0; 3]);
}

#[test]
fn a_negative_light_takes_from_the_others_down_to_black() {
    let added = |intensity: f32| {
        let both =
            with_light(with_light(scene(), [0.0; 3], ""), [0.0; 3], &format!("LightIntensity {intensity}"));
        Staged::new(cube().surface(surface()), both).trace(0, [0.0; 3]).added
    };
    assert_near(&added(-0.75), &[0.2, 0.1, 0.05]);
    assert_eq!(added(-2.0), [0.0; 3]);
}

#[test]
fn fog_has_a_term_of_its_own_and_dims_the_rest() {
    let fogged = |kind: u8, surface: Surface| {
        let scene = with_light(scene(), [0.0; 3], &format!("FogType {kind}\n{FOG}"));
        Staged::new(cube().surface(surface), scene).trace(0, [0.0; 3])
    };
    let trace = fogged(1, surface());
    assert_near(&trace.terms.diffuse, &[0.4, 0.2, 0.1]);
    assert_near(&trace.terms.fog, &[0.0, 0.0, 0.5]);
    assert_near(&trace.added, &[0.4, 0.2, 0.6]);
    assert_near(&[0, 2, 3].map(|kind| fogged(kind, surface()).terms.fog[2]), &[0.0, 0.75, 0.9375]);

    let glass = fogged(1, surface().value(b"TRAN", 0.75)).terms;
    assert_near(&[glass.fog[2], glass.passed[2]], &[0.125, 0.75]);
    assert_eq!(fogged(1, surface().value(b"ADTR", 1.0)).terms.fog, [0.0; 3], "a flame only fades");
}

#[test]
fn a_dissolve_fades_all_that_a_surface_adds() {
    let scene = with_light(scene().line("ObjectDissolve .75"), [0.0; 3], "");
    let staged = Staged::new(cube().surface(surface().value(b"SPEC", 1.0).value(b"TRAN", 0.5)), scene);
    let terms = staged.terms();
    assert_near(&terms.diffuse, &[0.1, 0.05, 0.025]);
    assert_near(&[terms.highlight[0], terms.passed[0]], &[0.25, 0.875]);
}

#[test]
fn only_what_may_be_partly_dissolved_is_blended() {
    let is_blended = |line| Staged::new(cube(), scene().line(line)).shader(0, &white()).is_translucent();
    assert_eq!(["", "ObjectDissolve .5", "ObjectDissolve 1"].map(is_blended), [false, true, false]);
}

#[test]
fn a_gradient_backdrop_has_two_blends_that_meet_at_the_horizon() {
    let rays = [[0.0, 2.0, 0.0], [4.0, 3.0, 0.0], [0.0, -3.0, 4.0], [0.0, -1.0, 0.0]];
    let colours = Staged::new(cube(), scene().line(GRADIENT)).stage(0).backdrop(&rays);
    assert_near(
        colours.as_flattened(),
        [[0.0, 0.0, 1.0], [0.0, 0.4, 1.0], [1.0, 0.4, 0.0], [1.0, 0.0, 0.0]].as_flattened(),
    );
}

#[test]
fn a_mirror_without_an_image_shows_the_backdrop() {
    let chrome = || cube().surface(surface().value(b"REFL", 0.5));
    let solid = Staged::new(chrome(), scene().line("BackdropColor .2 .4 .6"));
    assert_near(&solid.terms().reflection, &[0.1, 0.2, 0.3]);
    assert!(!solid.says("studio"));
    // The eye is 5 m in front and 3.75 m below, so the mirrored ray rises by 0.6.
    let above = Staged::new(chrome(), scene().line(GRADIENT)).trace(0, [0.0, 3.75, 0.0]);
    assert_near(&above.terms.reflection, &[0.0, 0.2, 0.5]);
}

#[test]
fn a_traced_mirror_does_not_take_the_backdrop_for_its_surroundings() {
    let traced = cube().surface(surface().value(b"REFL", 0.5).with(b"RFOP", &[0, 1]));
    let staged = Staged::new(traced, scene().line("BackdropColor 1 .9 .5"));
    assert_eq!(staged.terms().reflection, [0.0; 3]);
    assert!(staged.says("What it would mirror is left out"));
}

fn with_lights(count: usize) -> Staged {
    let dark = with_light(scene(), [0.0; 3], "LightIntensity 0");
    let scene = (0..count).fold(dark, |scene, _| with_light(scene, [0.0; 3], "LightIntensity .001"));
    Staged::new(cube().surface(surface()), scene)
}

#[test]
fn a_shader_is_as_long_for_any_number_of_lights() {
    let lines = |count| with_lights(count).shader(0, &white()).glsl().lines().count();
    assert_eq!(lines(1), lines(100));
}

#[test]
fn lights_past_the_limit_are_left_out_with_a_note() {
    let staged = with_lights(limits::SCENE_LIGHTS + 10);
    assert_near(&[staged.terms().diffuse[0]], &[0.8 * 0.128]);
    assert!(staged.0.notes.iter().any(|note| note.contains("Of its 139 lights, the first 128 that shine")));
}
