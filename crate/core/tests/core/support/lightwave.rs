//! Probing a surface named `test`, on a cube, beside a few known images.

use texeltrace::{
    Camera, ChannelProbe, LayerProbe, Look, Probe, Spot,
    model::{Bounds, Material, Model},
};
use texeltrace_fixtures::{
    lightwave::{
        Axis, Blend, Blok, Layer, Mesh, Object, Span, Surface, chunk, floats, form, s0, sub_chunk, u2,
    },
    raster::{Storage, tga},
};

use super::Archive;

pub const OBJECT: &str = "test.lwo";
/// The clip of a 2 × 2 image: red and green above, blue and white below.
pub const QUARTERS: u32 = 1;
pub const EYE: [f32; 3] = [0.0, 0.0, -5.0];

pub const BOUNDS: Bounds = Bounds { centre: [0.0; 3], radius: 1.0, distance: 3.6, facing: None };

pub fn cube() -> Object {
    Object::new().layer(Layer::new(0, "").mesh("test", Mesh::cube(1.0))).still(QUARTERS, "quarters.tga")
}

pub fn staged(object: Object) -> Archive {
    let quarters = tga(Storage::Raw, 2, &[[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]]);
    Archive::of([(OBJECT, object.write()), ("quarters.tga", quarters)])
}

/// An LWOB triangle whose surface has these chunks.
pub fn old_object(attributes: &[Vec<u8>]) -> Archive {
    let chunks = [
        chunk(b"PNTS", &floats(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0])),
        chunk(b"SRFS", &[s0("unused"), s0("test")].concat()),
        chunk(b"POLS", &[3, 0, 1, 2, 2].map(u2).concat()),
        chunk(b"SURF", &[s0("test"), attributes.concat()].concat()),
    ];
    let mut archive = staged(cube());
    archive.catalog.remove(OBJECT);
    archive.add(OBJECT, form(b"LWOB", &chunks.concat()));
    archive
}

/// A surface of colour (0.8, 0.4, 0.2) under these layers.
pub fn painted(layers: impl IntoIterator<Item = Blok>) -> Archive {
    let surface = layers.into_iter().fold(Surface::new("test").colour([0.8, 0.4, 0.2]), Surface::blok);
    staged(cube().surface(surface))
}

/// A surface that shows its very colour, however it is lit.
pub fn glowing(name: &str, colour: [f32; 3]) -> Surface {
    Surface::new(name).colour(colour).value(b"DIFF", 0.0).value(b"LUMI", 1.0)
}

/// The source of a clip that is an instance of another.
pub fn instance_of(clip: u32) -> Vec<u8> {
    sub_chunk(b"XREF", &[&clip.to_be_bytes()[..], &s0("instance")].concat())
}

pub fn mesh_of(object: Object) -> texeltrace::Mesh {
    texeltrace::mesh(OBJECT, &object.write()).unwrap()
}

pub fn model_of(object: Object) -> Model {
    Model::clone(&staged(object).model(OBJECT))
}

/// A layer that is `value` everywhere.
pub fn flat(channel: &'static [u8; 4], value: &[f32]) -> Blok {
    Blok::procedural(channel, value).function("Value", &[])
}

/// The quarters, covering x and y from -0.5 to 0.5.
pub fn quarters(channel: &'static [u8; 4]) -> Blok {
    Blok::image(channel, QUARTERS).axis(Axis::Z).size([1.0; 3]).blend(Blend::Normal, 1.0)
}

/// A gradient on the colour, from black at 0 to white at 1.
pub fn ramp(input: &str, span: Span) -> Blok {
    let keys = [(0.0, [0.0, 0.0, 0.0, 1.0], Span::Linear), (1.0, [1.0; 4], span)];
    Blok::gradient(b"COLR", input).keys(&keys).blend(Blend::Normal, 1.0)
}

pub fn spot(at: [f32; 3]) -> Spot {
    Spot { at, surface: "test".to_owned(), ..Spot::default() }
}

impl Archive {
    /// The eye looks at the origin, and the light is far above it.
    pub fn probe_with(&mut self, spot: &Spot, look: &Look) -> Probe {
        let camera = Camera { light: [0.0, 10.0, 0.0], ..Camera::looking(EYE, [0.0; 3]) };
        self.inspector().probe(OBJECT, look, spot, &|_, _| camera).unwrap()
    }

    pub fn channel(&mut self, id: &str, spot: &Spot) -> ChannelProbe {
        self.probe_with(spot, &Look::default()).channels.into_iter().find(|channel| channel.id == id).unwrap()
    }

    pub fn colour(&mut self, at: [f32; 3]) -> Vec<f32> {
        self.channel("COLR", &spot(at)).value
    }

    /// That of the first surface that the object defines.
    pub fn material(&mut self) -> Material {
        self.model(OBJECT).materials[0].clone()
    }

    /// The lowest layer of the colour.
    pub fn layer(&mut self, spot: &Spot) -> LayerProbe {
        self.channel("COLR", spot).layers.remove(0)
    }
}

/// An object whose one surface wears the image at `path`, which is in any code page.
pub fn wearing_image(path: impl AsRef<[u8]>) -> Vec<u8> {
    let object = Object::new().layer(Layer::new(0, "").mesh("test", Mesh::cube(1.0)));
    let surface = Surface::new("test").blok(Blok::image(b"COLR", 1));
    object.clip(1, &[sub_chunk(b"STIL", &s0(path))]).surface(surface).write()
}

impl Archive {
    /// The image that each clip stands for, in path order.
    pub fn clip_targets(&mut self) -> Vec<Option<String>> {
        self.linked().report().links.into_iter().map(|link| link.target).collect()
    }
}
