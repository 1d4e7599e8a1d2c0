//! Materials as programs, run over batches of points.

use glam::Vec3;
use texeltrace::{
    Camera, Image,
    model::{Channel, Material},
    shade::{Evaluator, Mipmap, Neighbours, Program, Shader, SurfacePoint, Texture},
};
use texeltrace_fixtures::{
    cases,
    lightwave::{Blend, Blok},
};

use crate::support::{
    Archive, assert_near,
    lightwave::{BOUNDS, flat, painted, quarters},
};

const CAMERA: Camera = Camera { light: [1.0, 2.0, -5.0], ..Camera::looking([0.0, 0.0, -5.0], [0.0; 3]) };

fn with_layers(layers: impl IntoIterator<Item = Blok>) -> Material {
    painted(layers).material()
}

/// Every image of the material is this one.
fn shader<'a>(material: &'a Material, image: &'a Image) -> Shader<'a> {
    Shader::new(material, BOUNDS, &|_| Some(Texture { image, has_alpha: image.has_alpha(), unit: 0 }))
}

fn checkerboard() -> Image {
    Image::from_fn(64, 64, &|x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] })
}

fn scattered_point(number: usize) -> SurfacePoint {
    let wave = |rate: f32| (number as f32 * rate).sin();
    let position = [wave(0.37), wave(0.91), wave(1.63)];
    let normal = Vec3::from(position).normalize_or(Vec3::Y).to_array();
    let attributes = vec![[wave(0.11), wave(0.23), 0.0, 1.0]];
    SurfacePoint { position, normal, facet: [wave(0.5), wave(0.7), wave(1.1)], attributes, in_world: None }
}

/// What each point adds and passes.
fn run(evaluator: &mut Evaluator, points: &[SurfacePoint]) -> Vec<[f32; 6]> {
    evaluator.run(points.len(), &mut |input, values| {
        for (value, point) in values.iter_mut().zip(points) {
            *value = point.input(input);
        }
    });
    (0..points.len()).map(|point| [0, 1, 2, 3, 4, 5].map(|output| evaluator.output(output)[point])).collect()
}

/// Four pixels that face the camera, `step` apart.
fn quad(step: f32) -> [SurfacePoint; 4] {
    [[0.0, 0.0], [step, 0.0], [0.0, step], [step, step]].map(|[x, y]| SurfacePoint {
        position: [x + 0.01, y + 0.01, 0.0],
        normal: [0.0, 0.0, -1.0],
        ..SurfacePoint::default()
    })
}

fn first_colour(program: &Program, image: &Image, points: &[SurfacePoint]) -> [f32; 6] {
    run(&mut Evaluator::new(program, &[Mipmap::new(image)]), points)[0]
}

#[test]
fn a_batch_agrees_with_single_points_and_with_their_traces() {
    let paths: Vec<_> =
        cases().into_iter().map(|(path, _)| path).filter(|path| path.ends_with(".lwo")).collect();
    assert_eq!(paths.len(), 38);
    let mut archive = Archive::of(cases());
    let image = Image::from_fn(5, 3, &|x, y| [50 * x as u8, 100 * y as u8, 7, 200]);
    let images = [Mipmap::full_size_only(&image)];
    // A count that is no multiple of any vector's width.
    let points: Vec<_> = (0..67).map(scattered_point).collect();
    for path in paths {
        let material = archive.model(&path).materials[0].clone();
        let mut shader = shader(&material, &image);
        let lit = shader.compile(CAMERA, Neighbours::None);
        let mut evaluator = Evaluator::new(&lit, &images);
        let together = run(&mut evaluator, &points);
        let apart: Vec<_> = points.chunks(1).flat_map(|point| run(&mut evaluator, point)).collect();
        assert_eq!(together, apart, "{path}");

        shader.show_channel(Channel::Colour);
        let unlit = shader.compile(CAMERA, Neighbours::None);
        for (point, colour) in points.iter().zip(run(&mut Evaluator::new(&unlit, &images), &points)) {
            let traced =
                shader.trace(CAMERA, &images, std::slice::from_ref(point)).channels[Channel::Colour].value;
            assert_near(&traced.map(|component| component.clamp(0.0, 1.0)), &colour[..3]);
        }
    }
}

#[test]
fn quads_antialias_a_shrunken_image_and_lone_points_do_not() {
    let material = with_layers([quarters(b"COLR").antialiasing(true, 1.0)]);
    let image = checkerboard();
    let mut shader = shader(&material, &image);
    shader.show_channel(Channel::Colour);
    let red = |neighbours, step| first_colour(&shader.compile(CAMERA, neighbours), &image, &quad(step))[0];
    assert_near(&[red(Neighbours::Quads, 0.1)], &[128.0 / 255.0]);
    assert_eq!([red(Neighbours::None, 0.1), red(Neighbours::Quads, 0.001)], [0.0; 2]);
}

#[test]
fn in_quads_a_bump_tilts_the_normal_away_from_its_rise() {
    let rightward = Image::from_fn(64, 1, &|x, _| [4 * x as u8, 4 * x as u8, 4 * x as u8, 255]);
    let red = |amplitude, neighbours| {
        let material = with_layers([quarters(b"BUMP").amplitude(amplitude).pixel_blending(true)]);
        first_colour(&shader(&material, &rightward).compile(CAMERA, neighbours), &rightward, &quad(0.01))[0]
    };
    // The light is on the right, so a slope that rises to the right is darker.
    let level = red(100.0, Neighbours::None);
    assert!(red(100.0, Neighbours::Quads) < level - 0.01);
    assert!(red(-50.0, Neighbours::Quads) > level + 0.001);
}

#[test]
fn constants_fold_and_repeated_or_dead_operations_go() {
    let image = checkerboard();
    let op_count = |layers: Vec<Blok>| {
        let material = with_layers(layers);
        let mut shader = shader(&material, &image);
        shader.show_channel(Channel::Colour);
        shader.compile(CAMERA, Neighbours::None).op_count()
    };
    let picture = || quarters(b"COLR").blend(Blend::Additive, 1.0);
    assert_eq!(
        op_count(vec![flat(b"COLR", &[0.1, 0.2, 0.3]).blend(Blend::Additive, 0.01); 20]),
        4,
        "three constants added, and none passed"
    );
    assert_eq!(op_count(vec![picture(), picture()]), op_count(vec![picture()]) + 3, "three more sums");
    assert_eq!(op_count(vec![picture(), quarters(b"SPEC").size([3.0; 3])]), op_count(vec![picture()]));
}
