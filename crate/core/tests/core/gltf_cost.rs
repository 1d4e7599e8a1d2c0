//! A glTF file of many surfaces costs no more than what is in them.

use texeltrace_fixtures::{
    lightwave::{Axis, Blend, Blok, Layer, Mesh, Object, Span, Surface, Wrap},
    raster::{Storage, tga},
};

use crate::support::{
    Archive, assert_near,
    lightwave::{OBJECT, ramp},
};

/// A cube for each surface.
fn cubes(count: usize, dress: &dyn Fn(usize, Surface) -> Surface) -> Archive {
    let names: Vec<_> = (0..count).map(|number| format!("surface {number}")).collect();
    let layer = names.iter().fold(Layer::new(0, ""), |layer, name| layer.mesh(name, Mesh::cube(1.0)));
    let mut object = Object::new().layer(layer).still(1, "a.tga").still(2, "b.tga");
    for (number, name) in names.iter().enumerate() {
        object = object.surface(dress(number, Surface::new(name)));
    }
    let stripes = |step: u8| tga(Storage::Raw, 4, &Vec::from_iter((0..16).map(|at| [at * step; 3])));
    Archive::of([(OBJECT, object.write()), ("a.tga", stripes(16)), ("b.tga", stripes(8))])
}

fn image(channel: &'static [u8; 4], clip: u32) -> Blok {
    Blok::image(channel, clip).axis(Axis::Y).blend(Blend::Normal, 1.0)
}

#[test]
fn surfaces_that_would_bake_the_same_texture_share_it() {
    let dress = |number, surface: Surface| {
        let clip = 1 + number as u32 % 2;
        let decal = |channel| image(channel, clip).size([0.1; 3]).wrap(Wrap::Reset, Wrap::Reset);
        surface.blok(decal(b"COLR")).blok(decal(b"BUMP"))
    };
    let (glb, encoded) = cubes(20, &dress).glb_and_encodings(OBJECT);
    assert_eq!(glb.images.len(), 4);
    assert_eq!(encoded, 4);
}

#[test]
fn a_normal_map_is_shared_where_a_scale_makes_it_as_steep() {
    let sizes = [[0.125; 3], [0.1; 3], [0.01; 3], [0.125, 0.125, 0.2]];
    let glb =
        cubes(4, &|number, surface| surface.blok(image(b"BUMP", 1).size(sizes[number]))).glb(OBJECT, None);
    let maps: Vec<_> = glb.gltf.materials().map(|material| material.normal_texture().unwrap()).collect();
    assert_eq!(Vec::from_iter(maps.iter().map(|map| map.texture().source().index())), [0, 0, 1, 2]);
    assert_near(&Vec::from_iter(maps.iter().map(|map| map.scale())), &[1.0, 1.25, 1.0, 1.0]);
}

#[test]
fn many_atlases_share_the_texels_of_a_few() {
    let height = || ramp("Y Distance to Object", Span::Linear);
    let (glb, encoded) = cubes(64, &|_, surface| surface.blok(height())).glb_and_encodings(OBJECT);
    let texels = encoded * glb.images[0].pixels.len();
    assert!((4 << 20..=9 << 20).contains(&texels), "{texels}");
}
