//! Models drawn without a GPU: coverage, depth, transparency, looks and limits.

use std::sync::Arc;

use proptest::{array::uniform3, prelude::*};
use texeltrace::{
    Cache, Camera, Error, Image, Inspector, LayerId, Look, Rgba, ShownChannel, limits,
    model::{LevelId, MaterialId, Model},
    render::{Excess, Framing, Picture, Surface as Shown},
    shade::Shader,
};
use texeltrace_fixtures::{
    File,
    lightwave::{Blend, Blok, Layer, Mesh, Object, Surface},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, CLEAR, at, catalog_of,
    counting::Counting,
    lightwave::{OBJECT, cube, flat, glowing, model_of, painted, quarters, staged, wearing_image},
    opaque, seeded,
};

const SIDE: usize = 80;
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];
/// It sees from -1.5 to 1.5 where z is 0.
const AHEAD: Camera = Camera::looking([0.0, 0.0, -5.0], [0.0; 3]);

fn glass(name: &str, colour: [f32; 3]) -> Surface {
    glowing(name, colour).value(b"TRAN", 0.5)
}

/// A square of side 2 that faces -Z, on the plane `z = depth + slope × x`.
fn square(depth: f32, slope: f32) -> Mesh {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    Mesh::new(&corners.map(|[x, y]| [x, y, depth + slope * x]), &[&[0, 1, 2, 3]])
}

/// Each mesh has a layer of its own, and the surface beside it is named by its position.
fn object(pieces: Vec<(Mesh, Surface)>) -> Object {
    let mut object = Object::new();
    for (number, (mesh, surface)) in pieces.into_iter().enumerate() {
        object = object.layer(Layer::new(number as u16, "").mesh(&number.to_string(), mesh)).surface(surface);
    }
    object
}

fn seen_by(camera: Camera, object: Object) -> Result<Image, Excess> {
    draw(camera, &model_of(object))
}

fn draw(camera: Camera, model: &Model) -> Result<Image, Excess> {
    let bounds = model.flatten(LevelId::default()).bounds();
    let show = |id: MaterialId| Shown {
        shader: Shader::new(&model[id], bounds, &|_| None),
        images: Vec::new(),
        double_sided: model[id].double_sided,
    };
    let surfaces: Vec<_> = model.material_ids().map(show).collect();
    Picture {
        world: &model.world(&model.pose(None)),
        primitives: &model.primitives(LevelId::default()),
        stage: None,
        surfaces: &surfaces,
        camera,
        framing: Framing::Whole,
        side: SIDE,
    }
    .draw()
}

fn seen(pieces: Vec<(Mesh, Surface)>) -> Image {
    seen_by(AHEAD, object(pieces)).unwrap()
}

fn middle(image: &Image) -> Rgba {
    image.get(image.width / 2, image.height / 2).unwrap()
}

/// In whole pixels.
fn covered_area(image: &Image) -> f32 {
    image.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

fn small() -> Look {
    Look { size: Some(SIDE), ..Look::default() }
}

fn picture(archive: &mut Archive, look: &Look) -> Result<Image, Error> {
    archive.inspector().picture(&at(OBJECT), look).map(|image| (*image).clone())
}

proptest! {
    #![proptest_config(seeded(24))]

    /// From inside, faces pass behind the camera and are clipped. A gap would be clearer, an overlap denser.
    #[test]
    fn a_closed_shell_is_seen_exactly_once_from_inside(eye in uniform3(-0.5f32..0.5), sides in 5u32..40) {
        let shell = object(vec![(Mesh::sphere(1.0, sides, 7), glass("0", RED).double_sided())]);
        let image = seen_by(Camera::looking(eye, [0.9, 0.1, 0.2]), shell).unwrap();
        prop_assert!(image.pixels.iter().all(|&pixel| pixel == [255, 0, 0, 128]));
    }
}

#[test]
fn edges_are_antialiased_with_straight_alpha_on_a_clear_background() {
    let image = seen(vec![(square(0.0, 0.0), glowing("0", RED))]);
    assert_eq!([image.pixels[0], middle(&image)], [CLEAR, opaque([255, 0, 0])]);
    // The left edge is at 13⅓, so three of that pixel's four samples are inside.
    assert_eq!(image.get(13, 40), Some([255, 0, 0, 191]));
}

#[test]
fn the_nearer_face_hides_the_other_on_each_side_of_where_they_cross() {
    let image = seen(vec![(square(0.0, 0.5), glowing("0", RED)), (square(0.0, -0.5), glowing("1", BLUE))]);
    assert_eq!([image.get(30, 40), image.get(50, 40)], [Some([255, 0, 0, 255]), Some([0, 0, 255, 255])]);
}

#[test]
fn see_through_faces_are_laid_from_the_back_at_each_pixel() {
    let image = seen(vec![
        (square(0.0, 0.5), glass("0", RED)),
        (square(1.0, 0.0), glowing("1", GREEN)),
        (square(0.0, -0.5), glass("2", BLUE)),
        (square(2.0, 0.0), glass("3", RED)),
    ]);
    assert_eq!([image.get(30, 40), image.get(50, 40)], [Some([128, 64, 64, 255]), Some([64, 64, 128, 255])]);
}

#[test]
fn of_faces_in_one_plane_the_later_is_on_top_everywhere() {
    let decal = || square(0.0, 0.7).moved(|point| point.map(|coordinate| coordinate * 0.61));
    let colours = |surface: fn(&str, [f32; 3]) -> Surface| {
        let image = seen(vec![(square(0.0, 0.7), surface("0", RED)), (decal(), surface("1", BLUE))]);
        let mut inner: Vec<_> =
            (0..400).map(|nth| image.get(30 + nth % 20, 30 + nth / 20).unwrap()).collect();
        inner.dedup();
        inner
    };
    assert_eq!(colours(glowing), [[0, 0, 255, 255]]);
    assert_eq!(colours(glass), [[85, 0, 170, 191]]);
}

#[test]
fn an_additive_surface_shows_against_nothing() {
    let mut model = model_of(object(vec![(square(0.0, 0.0), glowing("0", [0.5, 0.25, 0.0]))]));
    model.materials[0].lighting.additive = 1.0;
    assert_eq!(middle(&draw(AHEAD, &model).unwrap()), [255, 128, 0, 128]);
}

#[test]
fn a_back_is_drawn_only_if_it_is_double_sided() {
    let behind = Camera::looking([0.0, 0.0, 5.0], [0.0; 3]);
    let back = |surface| middle(&seen_by(behind, object(vec![(square(0.0, 0.0), surface)])).unwrap());
    assert_eq!(back(glowing("0", RED)), CLEAR);
    assert_eq!(back(Surface::new("0").colour([1.0; 3]).double_sided()), [255; 4], "and is lit as a front");
}

#[test]
fn a_floor_that_passes_under_the_camera_reaches_the_horizon() {
    let far = 1e6;
    let corners = [[-far, -1.0, -far], [-far, -1.0, far], [far, -1.0, far], [far, -1.0, -far]];
    let image = seen(vec![(Mesh::new(&corners, &[&[0, 1, 2, 3]]), glowing("0", GREEN))]);
    let (sky, ground) = image.pixels.split_at(SIDE * SIDE / 2);
    assert!(sky.iter().all(|&pixel| pixel == CLEAR));
    assert!(ground.iter().all(|&pixel| pixel == [0, 255, 0, 255]));
}

#[test]
fn a_line_is_one_pixel_wide_and_a_point_is_a_small_square() {
    let line = Mesh::new(&[[-0.9, -1.2, 0.0], [0.9, 1.2, 0.0]], &[&[0, 1]]);
    let area = covered_area(&seen(vec![(line, glowing("0", RED))]));
    assert!((area - 80.0).abs() < 3.0, "{area}");
    let point = Mesh::new(&[[0.0; 3]], &[&[0]]);
    let area = covered_area(&seen(vec![(point, glowing("0", RED))]));
    assert!((area - 2.25).abs() < 0.3, "{area}");
}

#[test]
fn a_line_shows_on_the_face_that_it_lies_in() {
    let line = Mesh::new(&[[-1.0, -0.01875, 0.0], [1.0, -0.01875, 0.0]], &[&[0, 1]]);
    let image = seen(vec![(line, glowing("0", RED)), (square(0.0, 0.0), glowing("1", BLUE))]);
    assert_eq!(middle(&image), [255, 0, 0, 255]);
}

#[test]
fn a_shrunken_image_is_averaged() {
    let checks: Vec<_> = (0..256 * 256).map(|nth| [((nth + nth / 256) % 2 * 255) as u8; 3]).collect();
    let layer = quarters(b"COLR").size([2.0; 3]).antialiasing(true, 1.0);
    let object = object(vec![(square(0.0, 0.0), glowing("0", RED).blok(layer))]).still(1, "checks.tga");
    let mut archive =
        Archive::of([(OBJECT, object.write()), ("checks.tga", tga(Storage::Raw, 256, &checks))]);
    let image = picture(&mut archive, &small()).unwrap();
    let inside: Vec<_> = image.pixels.iter().filter(|pixel| pixel[3] == 255).collect();
    assert!(inside.len() > 1000);
    assert!(inside.iter().all(|pixel| pixel[0].abs_diff(128) <= 1));
}

#[test]
fn a_look_hides_mutes_and_solos() {
    let front = glowing("0", RED).blok(flat(b"COLR", &GREEN).blend(Blend::Normal, 1.0));
    let mut archive = staged(object(vec![(square(0.0, 0.0), front), (square(0.1, 0.0), glowing("1", BLUE))]));
    let mut colour = |look: Look| middle(&picture(&mut archive, &look).unwrap());
    let layer = LayerId { material: MaterialId::new(0), position: 0 };
    assert_eq!(colour(small()), [0, 255, 0, 255]);
    assert_eq!(colour(Look { muted: vec![layer], ..small() }), [255, 0, 0, 255]);
    assert_eq!(colour(Look { muted: vec![layer], solo: Some(layer), ..small() }), [0, 255, 0, 255]);
    assert_eq!(colour(Look { channel: ShownChannel::OfMaterial("LUMI".into()), ..small() }), [255; 4]);
    assert_eq!(colour(Look { hidden_layers: vec![0], ..small() }), [0, 0, 255, 255]);
    assert_eq!(colour(Look { hidden_surfaces: vec![0, 1], ..small() }), CLEAR);
}

#[test]
fn a_look_shows_back_faces() {
    let mut archive = staged(object(vec![(Mesh::cube(1.0), glass("0", RED))]));
    assert_eq!(middle(&picture(&mut archive, &small()).unwrap())[3], 128);
    assert_eq!(middle(&picture(&mut archive, &Look { back_faces: true, ..small() }).unwrap())[3], 191);
}

#[test]
fn the_size_is_1024_unless_the_look_gives_one_within_the_limit() {
    let mut archive = staged(cube());
    let mut sides =
        |size| picture(&mut archive, &Look { size, ..Look::default() }).map(|own| [own.width, own.height]);
    assert_eq!([None, Some(1), Some(65)].map(|size| sides(size).unwrap()), [[1024; 2], [1; 2], [65; 2]]);
    assert!(sides(Some(0)).is_err());
    let refusal = sides(Some(limits::PICTURE_SIDE + 1)).unwrap_err().to_string();
    assert_eq!(refusal, "test.lwo: A picture's size must be from 1 to 4,096 pixels, not 4,097.");
}

#[test]
fn a_model_looks_the_same_at_any_scale_that_can_be_drawn() {
    let scaled =
        |scale: f32| picture(&mut staged(object(vec![(Mesh::cube(scale), glowing("0", RED))])), &small());
    let area = covered_area(&scaled(1.0).unwrap());
    for scale in [1e-9, 1e8] {
        assert!((covered_area(&scaled(scale).unwrap()) - area).abs() < 1.0, "{scale}");
    }
}

#[test]
fn a_camera_that_numbers_cannot_hold_is_refused() {
    for eye in [[0.0; 3], [1e30; 3], [f32::NAN; 3]] {
        assert_eq!(seen_by(Camera::looking(eye, [0.0; 3]), cube()), Err(Excess::Coordinates), "{eye:?}");
    }
}

#[test]
fn a_face_with_a_corner_that_is_no_number_is_left_out() {
    for wild in [f32::NAN, f32::INFINITY] {
        let mut model = model_of(object(vec![(square(0.0, 0.0), glowing("0", RED))]));
        let whole = covered_area(&draw(AHEAD, &model).unwrap());
        let [first, second] = *model.buffers.indices.as_chunks::<3>().0.first_chunk().unwrap();
        let unshared = first.into_iter().find(|vertex| !second.contains(vertex)).unwrap();
        Arc::make_mut(&mut model.buffers.positions)[unshared as usize][0] = wild;
        assert!((covered_area(&draw(AHEAD, &model).unwrap()) / whole - 0.5).abs() < 0.01);
    }
}

#[test]
fn a_model_without_geometry_has_no_picture() {
    let mut archive = staged(Object::new().surface(Surface::new("test")));
    assert!(matches!(picture(&mut archive, &small()), Err(Error::NoGeometry(path)) if path == OBJECT));
}

/// Squares behind one another that each fill the picture.
fn pile(count: usize, surface: Surface) -> Object {
    let sheet = |nth: usize| square(nth as f32 / 1e4, 0.0).moved(|[x, y, z]| [2.0 * x, 2.0 * y, z]);
    let layer = (0..count).fold(Layer::new(0, ""), |layer, nth| layer.mesh("0", sheet(nth)));
    Object::new().layer(layer).surface(surface)
}

#[test]
fn layers_of_transparency_are_drawn_up_to_the_limit() {
    let mist = |count| seen_by(AHEAD, pile(count, glowing("0", RED).value(b"TRAN", 0.999)));
    assert_eq!(middle(&mist(limits::PICTURE_LAYERS).unwrap()), [255, 0, 0, 58]);
    assert_eq!(mist(limits::PICTURE_LAYERS + 1), Err(Excess::Layers));
}

#[test]
fn too_much_overdraw_or_shading_is_refused() {
    assert_eq!(seen_by(AHEAD, pile(11 * limits::PICTURE_OVERDRAW, glowing("0", RED))), Err(Excess::Overdraw));
    let noise = |nth: usize| {
        let layer = Blok::procedural(b"COLR", &BLUE).noise("Turbulence", 6, &[0.0, 0.5]);
        layer.size([1.0 + nth as f32; 3]).blend(Blend::Normal, 0.5)
    };
    let costly = (0..100).map(noise).fold(glass("0", RED), Surface::blok);
    assert_eq!(seen_by(AHEAD, pile(100, costly)), Err(Excess::Steps));
}

#[test]
fn the_notes_name_damage_and_missing_images() {
    let mut file = wearing_image("gone.tga");
    file.extend_from_slice(b"SURF\0\0\0\x40");
    let length = file.len() as u32 + 56;
    file[4..8].copy_from_slice(&length.to_be_bytes());
    let mut archive = Archive::of([(OBJECT, file)]);
    assert_eq!(middle(&picture(&mut archive, &small()).unwrap())[3], 255);
    let notes = archive.inspector().export_notes(&at(OBJECT), &small());
    let (missing, damage) = notes.split_last().unwrap();
    assert!(!damage.is_empty() && damage.iter().all(|note| note.starts_with(OBJECT)), "{notes:?}");
    assert!(missing.starts_with("test.lwo: \"test\": ") && missing.contains("gone"), "{missing}");
    assert_eq!(painted([quarters(b"COLR")]).inspector().export_notes(&at(OBJECT), &small()), [""; 0]);
}

#[test]
fn a_thumbnail_is_filled_by_its_model() {
    let rod = Mesh::cube(1.0).moved(|[x, y, z]| [x / 9.0, y / 9.0, z]);
    let mut archive = staged(object(vec![(rod, glowing("0", RED))]));
    let image = archive.inspector().thumbnail(&at(OBJECT), &Look::default(), 40).unwrap();
    let is_drawn = |&x: &usize| (0..40).any(|y| image.get(x, y) != Some(CLEAR));
    let columns: Vec<_> = (0..40).filter(is_drawn).collect();
    assert!(columns[0] > 0 && columns.len() >= 36, "{columns:?}");
}

#[test]
fn thumbnails_leave_the_model_on_screen_in_the_cache() {
    let files: Vec<File> = (0..50).map(|nth| (format!("{nth}.lwo"), cube().write())).collect();
    let mut catalog = catalog_of(&files, &[]);
    let store = Counting::new(&files);
    let cache = Cache::default();
    let inspector = Inspector::new(catalog.link(), &store, &cache);
    let look = Look::default();
    let on_screen = inspector.model(&at("0.lwo"), &look).unwrap();
    for (path, _) in &files {
        inspector.thumbnail(&at(path), &look, 8).unwrap();
    }
    inspector.view(&at("0.lwo"), &look).unwrap();
    assert!(std::rc::Rc::ptr_eq(&on_screen, &inspector.model(&at("0.lwo"), &look).unwrap()));
    assert_eq!(store.reads.get(), 50, "each file is read once");
}

#[test]
fn a_large_file_has_a_picture_and_no_thumbnail() {
    let mut archive = staged(cube().with(b"ICON", &vec![0; limits::THUMBNAIL_BYTES as usize]));
    assert!(picture(&mut archive, &small()).is_ok());
    let refusal = archive.inspector().thumbnail(&at(OBJECT), &small(), 8).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "test.lwo: With its images it is over 16 MiB, which is the limit for a thumbnail."
    );
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let veil = glass("1", BLUE).double_sided().blok(quarters(b"COLR").antialiasing(true, 1.0));
            let pieces = vec![(Mesh::cube(0.6), Surface::new("0")), (Mesh::sphere(1.0, 24, 12), veil)];
            let mut archive = staged(object(pieces).still(1, "quarters.tga"));
            picture(&mut archive, &Look { size: Some(300), ..Look::default() }).unwrap()
        })
    };
    let alone = on_threads(1);
    assert!(covered_area(&alone) > 20_000.0);
    assert!(on_threads(2) == alone && on_threads(5) == alone);
}
