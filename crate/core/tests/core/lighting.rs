//! The terms of the lighting sum, on LightWave surfaces of colour (0.8, 0.4, 0.2).

use std::f32::consts::{FRAC_PI_2, PI};

use texeltrace::{
    Camera, Image,
    model::{AlphaMode, Material},
    shade::{Mipmap, Shader, SurfacePoint, Terms, Texture},
};
use texeltrace_fixtures::lightwave::{Surface, floats, s0, sub_chunk, u2, vx};

use crate::support::{
    assert_near,
    lightwave::{BOUNDS, EYE, QUARTERS, cube, old_object, quarters, staged},
    staged::FACING,
};

const COLOUR: [f32; 3] = [0.8, 0.4, 0.2];
/// The cosine between this and the eye is a quarter.
const GLANCING: [f32; 3] = [0.968_245_8, 0.0, -0.25];

// The bits of an LWOB surface's FLAG.
const COLOUR_HIGHLIGHTS: u16 = 8;
const COLOUR_FILTER: u16 = 16;
const OPAQUE_EDGE: u16 = 32;
const TRANSPARENT_EDGE: u16 = 64;
const SHARP_TERMINATOR: u16 = 128;
const ADDITIVE: u16 = 512;

fn surface(values: &[(&'static [u8; 4], f32)]) -> Surface {
    values.iter().fold(Surface::new("test").colour(COLOUR), |surface, &(id, value)| surface.value(id, value))
}

fn material(surface: Surface) -> Material {
    staged(cube().surface(surface)).material()
}

/// At the origin, lit from the eye. An image's red rises from left to right, and its green from bottom to top.
fn terms_of(material: &Material, normal: [f32; 3]) -> Terms {
    let image = Image::from_fn(256, 256, &|x, y| [x as u8, 255 - y as u8, 0, 255]);
    let shader = Shader::new(material, BOUNDS, &|_| {
        Some(Texture { image: &image, has_alpha: image.has_alpha(), unit: 0 })
    });
    let point = SurfacePoint { normal, ..SurfacePoint::default() };
    shader.trace(Camera::looking(EYE, [0.0; 3]), &[Mipmap::full_size_only(&image)], &[point]).terms
}

fn terms(values: &[(&'static [u8; 4], f32)]) -> Terms {
    terms_of(&material(surface(values)), FACING)
}

fn colour_times(factor: f32) -> [f32; 3] {
    COLOUR.map(|component| component * factor)
}

#[test]
fn transparency_dims_all_but_the_shine() {
    let opaque = terms(&[(b"REFL", 0.5)]);
    let glass = terms(&[(b"LUMI", 0.5), (b"SPEC", 0.6), (b"REFL", 0.5), (b"TRAN", 0.75)]);
    assert_near(&glass.ambient, &colour_times(0.3 * 0.25));
    assert_near(&glass.diffuse, &colour_times(0.7 * 0.25));
    assert_near(&glass.glow, &colour_times(0.5 * 0.25));
    assert_near(&glass.highlight, &[0.6; 3]);
    assert_eq!(glass.reflection, opaque.reflection);
    assert_eq!([glass.passed, opaque.passed], [[0.75; 3], [0.0; 3]]);
}

#[test]
fn an_additive_surface_adds_its_light_and_hides_nothing() {
    let flame = terms(&[(b"LUMI", 1.0), (b"ADTR", 1.0)]);
    assert_eq!([flame.glow, flame.passed], [COLOUR, [1.0; 3]]);
    assert_eq!(terms(&[(b"ADTR", 0.25), (b"TRAN", 0.5)]).passed, [0.5; 3]);
}

#[test]
fn highlights_and_what_is_passed_can_take_on_the_colour() {
    let tinted = terms(&[(b"SPEC", 1.0), (b"CLRH", 0.5), (b"TRAN", 0.5), (b"CLRF", 1.0)]);
    assert_near(&tinted.highlight, &[0.9, 0.7, 0.6]);
    assert_near(&tinted.passed, &colour_times(0.5));
}

#[test]
fn sharpness_keeps_light_strong_toward_the_shadow_but_not_into_it() {
    let diffuse = |sharpness, normal| terms_of(&material(surface(&[(b"SHRP", sharpness)])), normal).diffuse;
    assert_near(&diffuse(0.0, GLANCING), &colour_times(0.7 * 0.25));
    assert_near(&diffuse(0.5, GLANCING), &colour_times(0.7 * 0.5));
    assert!(diffuse(1.0, [0.0, 0.0, 1.0])[0] < 0.001);
}

#[test]
fn old_flags_stand_for_the_later_numbers() {
    let flags = COLOUR_HIGHLIGHTS | COLOUR_FILTER | SHARP_TERMINATOR | ADDITIVE;
    let lighting = old_object(&[sub_chunk(b"FLAG", &u2(flags))]).material().lighting;
    let numbers = [lighting.colour_highlights, lighting.colour_filter, lighting.sharpness, lighting.additive];
    assert_eq!(numbers, [1.0, 1.0, 0.5, 1.0]);
}

#[test]
fn edges_grow_opaque_or_clear_over_their_width() {
    for (flag, at_the_rim) in [(OPAQUE_EDGE, 0.25), (TRANSPARENT_EDGE, 0.75)] {
        let chunks = [
            sub_chunk(b"FLAG", &u2(flag)),
            sub_chunk(b"TRAN", &u2(128)),
            sub_chunk(b"EDGE", &floats(&[0.5])),
        ];
        let material = old_object(&chunks).material();
        assert_near(
            &[FACING, GLANCING].map(|normal| terms_of(&material, normal).passed[0]),
            &[0.5, at_the_rim],
        );
    }
}

#[test]
fn a_mirror_finds_its_image_by_heading_from_the_seam_and_by_pitch() {
    let place = |seam: f32, normal| {
        let mirror =
            surface(&[(b"REFL", 1.0), (b"RSAN", seam)]).with(b"RFOP", &u2(2)).with(b"RIMG", &vx(QUARTERS));
        let [u, v, _] = terms_of(&material(mirror), normal).reflection;
        [u, v].map(|share| (share * 100.0).round())
    };
    let (sin, cos) = (PI / 8.0).sin_cos();
    assert_eq!(place(0.0, FACING), [50.0, 50.0]);
    assert_eq!(place(FRAC_PI_2, FACING), [25.0, 50.0]);
    assert_eq!(place(0.0, [0.5f32.sqrt(), 0.0, -(0.5f32.sqrt())]), [25.0, 50.0], "toward +X");
    assert_eq!(place(0.0, [0.0, sin, -cos]), [50.0, 75.0], "45° up");
}

#[test]
fn the_mode_says_whether_the_image_is_reflected() {
    let new = |mode| surface(&[]).with(b"RFOP", &u2(mode)).with(b"RIMG", &vx(QUARTERS));
    let old = |mode| [sub_chunk(b"RFLT", &u2(mode)), sub_chunk(b"RIMG", &s0("quarters.tga"))];
    for mode in 0..4 {
        assert_eq!(material(new(mode)).reflection_image.is_some(), mode >= 2);
        assert_eq!(old_object(&old(mode)).material().reflection_image.is_some(), mode >= 2);
    }
    assert!(material(surface(&[]).with(b"RIMG", &vx(QUARTERS))).reflection_image.is_none());
    assert!(old_object(&old(0)[1..]).material().reflection_image.is_some());
}

#[test]
fn the_studio_is_grey_with_a_bright_sky_over_a_dark_floor() {
    let chrome = material(surface(&[(b"REFL", 1.0), (b"DIFF", 0.0)]));
    let [sky, floor] = [0.1, -0.1].map(|up| terms_of(&chrome, [0.0, up, -0.995]).reflection);
    assert_eq!([sky, floor], [[sky[0]; 3], [floor[0]; 3]]);
    assert!(sky[0] > 0.6 && (0.1..0.4).contains(&floor[0]), "{sky:?} {floor:?}");
}

#[test]
fn the_studio_neither_washes_out_a_bright_surface_nor_greys_a_glow_that_lost_its_image() {
    let mirrored = |values| terms(values).reflection[0];
    let full = mirrored(&[(b"REFL", 1.0), (b"DIFF", 0.0)]);
    let brightness = 0.299 * 0.8 + 0.587 * 0.4 + 0.114 * 0.2;
    assert_near(&[mirrored(&[(b"REFL", 1.0)])], &[full * (1.0 - brightness)]);
    assert_near(&[mirrored(&[(b"REFL", 1.0), (b"LUMI", 1.0)])], &[full * 0.15]);

    let glow = surface(&[(b"REFL", 1.0), (b"ADTR", 1.0)]).with(b"RFOP", &u2(2)).with(b"RIMG", &vx(QUARTERS));
    let glow = material(glow);
    let point = SurfacePoint { normal: FACING, ..SurfacePoint::default() };
    let without_image = Shader::new(&glow, BOUNDS, &|_| None);
    assert_eq!(without_image.trace(Camera::looking(EYE, [0.0; 3]), &[], &[point]).terms.reflection, [0.0; 3]);
}

#[test]
fn a_wholly_transparent_surface_shows_its_picture_or_its_shine_or_else_faintly() {
    let clear = || surface(&[(b"TRAN", 1.0), (b"LUMI", 1.0)]);
    let card = terms_of(&material(clear().blok(quarters(b"COLR"))), FACING);
    assert!(card.glow[0] > 0.4 && card.passed == [1.0; 3]);
    assert_eq!(material(clear().value(b"SPEC", 1.0)).alpha_mode, AlphaMode::Blend);
    assert_near(&terms_of(&material(clear()), FACING).passed, &[0.85; 3]);
}
