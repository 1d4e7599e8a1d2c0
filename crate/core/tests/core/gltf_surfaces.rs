//! What a glTF file keeps of a surface's look. The probe is the reference.

use std::{collections::HashSet, f32::consts::TAU};

use glam::{Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use serde_json::json;
use texeltrace_fixtures::{
    lightwave::{Axis, Blend, Blok, Falloff, Layer, Mesh, Object, Projection, Span, Surface, Wrap},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, assert_near,
    gltf::{Exported, Triangle, to_linear},
    lightwave::{OBJECT, flat, ramp, spot},
};

const SIDE: usize = 64;
/// Points near each corner of a triangle, and one off its middle.
const WEIGHTS: [[f32; 3]; 4] = [[0.9, 0.04, 0.06], [0.06, 0.9, 0.04], [0.04, 0.06, 0.9], [0.3, 0.45, 0.25]];

/// Colours that change smoothly, and meet again at the image's edges.
fn waves() -> Vec<[u8; 3]> {
    let wave = |at: usize, phase: f32| (127.5 + 127.0 * (at as f32 / SIDE as f32 * TAU + phase).sin()) as u8;
    (0..SIDE * SIDE).map(|at| [wave(at % SIDE, 0.0), wave(at / SIDE, 0.0), wave(at % SIDE, 1.5)]).collect()
}

fn image(channel: &'static [u8; 4]) -> Blok {
    Blok::image(channel, 1).axis(Axis::Y).size([2.0; 3]).blend(Blend::Normal, 1.0).pixel_blending(false)
}

fn noise() -> Blok {
    Blok::procedural(b"COLR", &[0.0, 0.0, 1.0])
        .noise("Fractal Noise", 1, &[0.0, 0.5])
        .blend(Blend::Normal, 1.0)
}

fn orange() -> Surface {
    Surface::new("test").colour([0.8, 0.4, 0.2])
}

fn wearing(mesh: Mesh, surface: Surface) -> Archive {
    let object =
        Object::new().layer(Layer::new(0, "").mesh("test", mesh)).still(1, "waves.tga").surface(surface);
    Archive::of([(OBJECT, object.write()), ("waves.tga", tga(Storage::Raw, SIDE, &waves()))])
}

fn ball() -> Mesh {
    Mesh::sphere(1.0, 24, 12)
}

/// Exports, and holds the base colour against the probe's all over the model.
#[track_caller]
fn faithful(mut archive: Archive, size: Option<usize>, tolerance: f32) -> Exported {
    let glb = archive.glb(OBJECT, size);
    let triangles = glb.triangles();
    for triangle in triangles.iter().step_by(triangles.len() / 60 + 1) {
        for point in WEIGHTS.map(|weights| triangle.at(weights)) {
            let spot = spot((point.position * Vec3::new(1.0, 1.0, -1.0)).into());
            let colour = Vec3::from_slice(&archive.channel("COLR", &spot).value);
            let wanted = (colour * archive.channel("DIFF", &spot).value[0]).clamp(Vec3::ZERO, Vec3::ONE);
            let found = glb.base_colour(&triangle.material, &point).truncate();
            assert!(found.abs_diff_eq(wanted, tolerance), "{found} is not {wanted} at {point:?}");
        }
    }
    glb
}

fn uv_sets(glb: &Exported) -> &serde_json::Value {
    &glb.json["meshes"][0]["primitives"][0]["extras"]["uvSets"]
}

#[track_caller]
fn assert_keeps_the_image(glb: &Exported) {
    let opaque: Vec<_> = waves().into_iter().map(crate::support::opaque).collect();
    assert_eq!(glb.images.len(), 1);
    assert!(glb.images[0].pixels == opaque);
    assert_eq!(uv_sets(glb), &json!(["projection"]));
}

#[test]
fn a_lone_image_keeps_its_pixels_under_every_projection() {
    for projection in [Projection::Planar, Projection::Cubic, Projection::Cylindrical, Projection::Spherical]
    {
        let layer = image(b"COLR").projection(projection).rotation([0.4, 0.0, 0.0]);
        let surface = orange().value(b"DIFF", 0.8).value(b"LUMI", 0.5).blok(layer);
        let glb = faithful(wearing(Mesh::cube(0.9), surface), Some(16), 0.12);
        assert_keeps_the_image(&glb);
        let material = glb.gltf.materials().next().unwrap();
        assert_near(&material.emissive_factor(), &[to_linear(0.5); 3]);
        assert_eq!(material.emissive_texture().unwrap().texture().index(), 0);
    }
}

#[test]
fn a_globe_is_split_at_its_seam_and_poles_and_not_cut_finer() {
    for (turn, cycles) in [(0.0, 1.0), (0.1, 1.0), (0.1, 3.0)] {
        let layer =
            image(b"COLR").projection(Projection::Spherical).rotation([turn, 0.0, 0.0]).cycles(cycles, 1.0);
        let glb = wearing(ball(), orange().blok(layer)).glb(OBJECT, None);
        assert_keeps_the_image(&glb);
        let triangles = glb.triangles();
        assert_eq!(triangles.len(), 24 * 22);
        for Triangle { corners: [a, b, c], .. } in triangles {
            let widest = [(&a, &b), (&b, &c), (&c, &a)].map(|(from, to)| (from.uvs[0].x - to.uvs[0].x).abs());
            assert!(widest.iter().all(|&step| step < 1.01 * cycles / 24.0), "{widest:?}");
        }
    }
}

#[test]
fn a_seam_that_no_sampler_can_close_is_baked() {
    let layer = image(b"COLR").projection(Projection::Cylindrical).rotation([0.1, 0.0, 0.0]).cycles(1.5, 1.0);
    assert_eq!(uv_sets(&wearing(ball(), orange().blok(layer)).glb(OBJECT, Some(64))), &json!(["atlas"]));
}

#[test]
fn each_wrap_mode_holds_beyond_the_image() {
    for &wrap in Wrap::ALL {
        let layer = image(b"COLR").size([0.7; 3]).wrap(wrap, wrap);
        let glb = faithful(wearing(ball(), orange().blok(layer)), None, 0.11);
        let border = if matches!(wrap, Wrap::Reset) { 2 } else { 0 };
        assert_eq!([glb.images[0].width, glb.images[0].height], [SIDE + border; 2]);
    }
}

#[test]
fn a_stack_over_one_projection_is_baked_in_the_images_own_space() {
    let stack = || {
        let tiled = image(b"COLR").size([0.3; 3]).blend(Blend::Normal, 0.5);
        let darker = flat(b"COLR", &[0.5; 3]).blend(Blend::Multiply, 1.0);
        wearing(ball(), orange().blok(tiled).blok(darker).blok(image(b"DIFF").size([0.3; 3])))
    };
    let glb = faithful(stack(), None, 0.004);
    assert_eq!(glb.images[0].width, SIDE);
    assert_eq!(uv_sets(&glb), &json!(["projection"]));
    assert_eq!(faithful(stack(), Some(32), 0.05).images[0].width, 32);
}

#[test]
fn one_image_may_wrap_in_another_way_on_each_channel() {
    let colour = image(b"COLR").size([0.7; 3]).blend(Blend::Normal, 0.5);
    let shine = image(b"SPEC").size([0.7; 3]).wrap(Wrap::Mirror, Wrap::Mirror);
    let glb = faithful(wearing(ball(), orange().blok(colour).blok(shine)), None, 0.004);
    assert_eq!(uv_sets(&glb), &json!(["projection"]));
}

#[test]
fn anything_else_is_baked_into_an_atlas() {
    let fading = image(b"COLR").falloff(Falloff::Spherical, [0.5; 3]);
    let crossed = image(b"COLR").axis(Axis::X).blend(Blend::Normal, 0.5);
    let height = ramp("Y Distance to Object", Span::Linear);
    for layers in [vec![noise()], vec![fading], vec![image(b"COLR"), crossed], vec![height]] {
        let glb =
            faithful(wearing(ball(), layers.into_iter().fold(orange(), Surface::blok)), Some(512), 0.11);
        assert_eq!(uv_sets(&glb), &json!(["atlas"]));
        assert!((400..=512).contains(&glb.images[0].width.max(glb.images[0].height)));
    }
}

/// Texels for each metre, along a triangle's sides together.
fn density(glb: &Exported, triangle: &Triangle) -> f32 {
    let texture = triangle.material.pbr_metallic_roughness().base_color_texture().unwrap().texture();
    let image = &glb.images[texture.source().index()];
    let [a, b, c] = triangle
        .corners
        .each_ref()
        .map(|corner| corner.uvs[0] * Vec2::new(image.width as f32, image.height as f32));
    ((b - a).perp_dot(c - a).abs() / 2.0 / triangle.area().length()).sqrt()
}

#[test]
fn texels_are_as_dense_on_every_part_of_a_model() {
    let layer = Layer::new(0, "").mesh("test", ball()).mesh("box", Mesh::cube(0.4));
    let object =
        Object::new().layer(layer).surface(orange().blok(noise())).surface(Surface::new("box").blok(noise()));
    let glb = Archive::of([(OBJECT, object.write())]).glb(OBJECT, Some(512));
    let densities: Vec<_> = glb.triangles().iter().map(|triangle| density(&glb, triangle)).collect();
    let least = densities.iter().copied().fold(f32::MAX, f32::min);
    let most = densities.iter().copied().fold(0.0, f32::max);
    assert!(most < least * 1.13, "{least} to {most}");
    // A ball of 4π m² should take a good share of its texture.
    assert!(least.powi(2) * 2.0 * TAU > 0.33 * 512.0 * 512.0, "{least}");
}

#[test]
fn charts_are_padded_with_their_own_colours() {
    let mut archive = wearing(Mesh::cube(1.0), orange().blok(ramp("Y Distance to Object", Span::Linear)));
    let glb = archive.glb(OBJECT, Some(256));
    let mut level = glb.triangles();
    level.retain(|triangle| triangle.area().y != 0.0);
    assert_eq!(level.len(), 4);
    for triangle in level {
        let texture = triangle.material.pbr_metallic_roughness().base_color_texture().unwrap().texture();
        let texel = 1.0 / Vec2::new(glb.images[0].width as f32, glb.images[0].height as f32);
        for corner in &triangle.corners {
            for step in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                assert_eq!(glb.texel(&texture, corner.uvs[0] + step * texel * 3.0), Vec4::ONE);
            }
        }
    }
}

#[test]
fn the_turns_of_a_spiral_do_not_share_texels() {
    const STEPS: u32 = 120;
    let rung = |step: u32| {
        let (sin, cos) = (step as f32 * TAU / 24.0).sin_cos();
        [1.0, 2.0].map(|radius| [radius * sin, step as f32 / STEPS as f32, radius * cos])
    };
    let points: Vec<_> = (0..=STEPS).flat_map(rung).collect();
    let faces: Vec<_> = (0..STEPS).map(|step| [0, 1, 3, 2].map(|corner| 2 * step + corner)).collect();
    let faces: Vec<_> = faces.iter().map(|face| &face[..]).collect();
    let by_height = orange().blok(ramp("Y Distance to Object", Span::Linear));
    faithful(wearing(Mesh::new(&points, &faces), by_height), Some(512), 0.02);
}

#[test]
fn charts_too_many_for_the_size_leave_their_colours_at_the_vertices() {
    let glb = wearing(ball(), orange().blok(noise())).glb(OBJECT, Some(8));
    assert!(glb.images.is_empty());
    assert!(
        glb.notes.iter().any(|note| note.contains("do not fit a texture of 8 texels")),
        "{:#?}",
        glb.notes
    );
    let corners = glb.triangles().into_iter().flat_map(|triangle| triangle.corners);
    let colours: HashSet<_> = corners.map(|corner| corner.colours[0].x.to_bits()).collect();
    assert!(colours.len() > 100);
}

#[test]
fn a_bump_tilts_normals_away_from_where_it_rises() {
    let keys = [(0.0, [0.0, 0.0, 0.0, 1.0], Span::Linear), (2.0, [100.0, 0.0, 0.0, 1.0], Span::Linear)];
    for (input, uphill) in [("X Distance to Object", Vec3::X), ("Z Distance to Object", Vec3::NEG_Z)] {
        let bump = Blok::gradient(b"BUMP", input).keys(&keys).blend(Blend::Normal, 1.0);
        let block = Mesh::cube(0.5).moved(|point| point.map(|coordinate| coordinate + 1.0));
        let glb = wearing(block, orange().blok(bump)).glb(OBJECT, Some(128));
        for triangle in glb.triangles() {
            let point = triangle.at(WEIGHTS[3]);
            let stored =
                glb.texel(&triangle.material.normal_texture().unwrap().texture(), point.uvs[0]) * 2.0 - 1.0;
            let tangent = point.tangent.truncate();
            let tilted = tangent * stored.x
                + point.normal.cross(tangent) * point.tangent.w * stored.y
                + point.normal * stored.z;
            // A full bump is 0.4% of the radius high, and this one rises by 50 in a metre.
            let slope = uphill.reject_from(point.normal) * 50.0 * 0.004 * 0.75_f32.sqrt();
            assert!(
                tilted.abs_diff_eq((point.normal - slope).normalize(), 0.01),
                "{tilted} on {}",
                point.normal
            );
        }
    }
}

#[test]
fn plain_values_are_factors() {
    let values =
        [(b"DIFF", 0.5), (b"LUMI", 2.0), (b"TRAN", 0.25), (b"SPEC", 0.6), (b"GLOS", 0.4), (b"RIND", 1.5)];
    let surface =
        values.into_iter().fold(orange(), |surface, (channel, value)| surface.value(channel, value));
    let glb = wearing(Mesh::cube(1.0), surface).glb(OBJECT, None);
    let material = glb.gltf.materials().next().unwrap();
    let pbr = material.pbr_metallic_roughness();
    assert_eq!(material.name(), Some("test"));
    assert_eq!(material.alpha_mode(), AlphaMode::Blend);
    assert_near(&pbr.base_color_factor(), &[to_linear(0.4), to_linear(0.2), to_linear(0.1), 0.75]);
    assert_near(&[pbr.metallic_factor(), pbr.roughness_factor()], &[0.0, (2.0_f32 / 66.0).powf(0.25)]);
    let emission = material.emissive_factor().map(|share| share * material.emissive_strength().unwrap());
    assert_near(&emission, &[1.6, 0.8, 0.4].map(to_linear));
    assert_near(&[material.specular().unwrap().specular_factor(), material.ior().unwrap()], &[0.6, 1.5]);
}

#[test]
fn chrome_is_a_smooth_white_metal() {
    let glb = wearing(ball(), orange().value(b"DIFF", 0.0).value(b"REFL", 1.0)).glb(OBJECT, None);
    let pbr = glb.gltf.materials().next().unwrap().pbr_metallic_roughness();
    assert_eq!(pbr.base_color_factor(), [1.0; 4]);
    assert_eq!(pbr.metallic_factor(), 1.0);
    assert_eq!(pbr.roughness_factor(), 0.0);
}

#[test]
fn a_mirror_that_is_also_matt_is_half_a_metal() {
    let glb = wearing(ball(), orange().value(b"REFL", 1.0)).glb(OBJECT, None);
    assert_eq!(glb.gltf.materials().next().unwrap().pbr_metallic_roughness().metallic_factor(), 0.5);
}

#[test]
fn glass_that_shows_only_toward_its_rim_does_not_vanish() {
    let keys = [(0.0, [0.0, 0.0, 0.0, 1.0], Span::Linear), (90.0, [1.0; 4], Span::Linear)];
    let fresnel = Blok::gradient(b"TRAN", "Incidence Angle").keys(&keys).blend(Blend::Normal, 1.0);
    let glb = wearing(ball(), orange().blok(fresnel)).glb(OBJECT, None);
    assert_near(
        &glb.gltf.materials().next().unwrap().pbr_metallic_roughness().base_color_factor()[3..],
        &[0.5],
    );
}

#[test]
fn layers_on_the_other_channels_are_baked_into_their_own_maps() {
    let layers = [b"TRAN", b"LUMI", b"SPEC", b"REFL"].map(image);
    let mut archive = wearing(ball(), layers.into_iter().fold(orange().value(b"DIFF", 0.0), Surface::blok));
    let glb = archive.glb(OBJECT, None);
    for triangle in glb.triangles().iter().step_by(20) {
        let point = triangle.at(WEIGHTS[3]);
        let value =
            archive.channel("TRAN", &spot((point.position * Vec3::new(1.0, 1.0, -1.0)).into())).value[0];
        let material = &triangle.material;
        let texel = |info: Option<gltf::texture::Info>| glb.texel(&info.unwrap().texture(), point.uvs[0]);
        let found = Vec4::new(
            1.0 - glb.base_colour(material, &point).w,
            texel(material.emissive_texture()).x / 0.8,
            texel(material.specular().unwrap().specular_texture()).w,
            texel(material.pbr_metallic_roughness().metallic_roughness_texture()).z,
        );
        assert!(found.abs_diff_eq(Vec4::splat(value), 0.005), "{found} is not {value}");
        assert_eq!(material.alpha_mode(), AlphaMode::Blend);
    }
}

#[test]
fn an_additive_surface_is_emission_that_hides_as_little_as_it_can() {
    let glow = |colour| {
        let surface =
            Surface::new("test").colour(colour).value(b"DIFF", 0.0).value(b"LUMI", 1.0).value(b"ADTR", 1.0);
        let glb = wearing(Mesh::cube(1.0), surface).glb(OBJECT, None);
        let material = glb.gltf.materials().next().unwrap();
        assert_eq!(material.alpha_mode(), AlphaMode::Blend);
        (material.emissive_factor(), material.pbr_metallic_roughness().base_color_factor())
    };
    assert_eq!(glow([0.0; 3]), ([0.0; 3], [0.0; 4]));
    assert_eq!(glow([0.5, 0.0, 0.0]), ([1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.5]));
}
