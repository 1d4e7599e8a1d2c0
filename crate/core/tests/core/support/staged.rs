//! Shading one point of the surface named `test`, in a scene.

use std::rc::Rc;

use texeltrace::{
    Camera, Image,
    model::{Caveat, Channel, Material, Model},
    shade::{InWorld, Mipmap, Shader, Stage, SurfacePoint, SurfaceTrace, Terms, Texture},
};
use texeltrace_fixtures::lightwave::{Object, Pose, Scene};

use super::{
    Archive,
    lightwave::{EYE, OBJECT, staged},
};

pub const SCENE: &str = "test.lws";
/// The normal of a point that faces the eye.
pub const FACING: [f32; 3] = [0.0, 0.0, -1.0];

/// A scene that starts with the object.
pub fn scene() -> Scene {
    Scene::new(3).object(OBJECT)
}

/// A motion that stays at a position, with a heading in degrees.
pub fn standing([x, y, z]: [f32; 3], heading: f32) -> [Pose; 1] {
    [(0.0, [x, y, z, heading, 0.0, 0.0, 1.0, 1.0, 1.0])]
}

/// A motion along X, from frame 0 to frame 60.
pub fn sliding(from: f32, to: f32) -> [Pose; 2] {
    let key = |frame, x| (frame, [x, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    [key(0.0, from), key(60.0, to)]
}

/// Adds a light that faces +Z.
pub fn with_light(scene: Scene, position: [f32; 3], settings: &str) -> Scene {
    scene.line("AddLight").motion("LightMotion", &standing(position, 0.0)).line(settings)
}

pub struct Staged(pub Rc<Model>);

impl Staged {
    pub fn new(object: Object, scene: Scene) -> Self {
        Self::among(staged(object), scene)
    }

    pub fn among(mut archive: Archive, scene: Scene) -> Self {
        archive.add(SCENE, scene.write());
        Self(archive.model(SCENE))
    }

    pub fn material(&self) -> &Material {
        self.0.materials.iter().find(|material| material.name == "test").unwrap()
    }

    pub fn stage(&self, frame: i32) -> Stage {
        Stage::of(&self.0, &self.0.pose(Some(frame))).unwrap()
    }

    /// Any image is `image`.
    pub fn shader<'a>(&'a self, frame: i32, image: &'a Image) -> Shader<'a> {
        let texture = Texture { image, has_alpha: false, unit: 0 };
        let mut shader = Shader::new(self.material(), self.0.bounds(), &|_| Some(texture));
        shader.stage = Some(self.stage(frame));
        shader
    }

    /// At a point of the first item, whose normal faces the eye.
    pub fn trace(&self, frame: i32, position: [f32; 3]) -> SurfaceTrace {
        let node = &self.0.pose(Some(frame)).nodes[0];
        let placed = node.world.transform_point3(position.into()).into();
        let in_world = InWorld { position: placed, normal: FACING, facet: FACING, opacity: node.opacity };
        let point =
            SurfacePoint { position, facet: FACING, in_world: Some(in_world), ..SurfacePoint::default() };
        let image = white();
        self.shader(frame, &image).trace(
            Camera::looking(EYE, [0.0; 3]),
            &[Mipmap::full_size_only(&image)],
            &[point],
        )
    }

    /// At the origin, in the first frame.
    pub fn terms(&self) -> Terms {
        self.trace(0, [0.0; 3]).terms
    }

    /// What the lowest layer of the colour is looked up by.
    pub fn coordinates(&self, frame: i32, position: [f32; 3]) -> Vec<f32> {
        self.trace(frame, position).channels[Channel::Colour].layers[0].coordinates.clone()
    }

    /// The surface's and its layers'.
    pub fn caveats(&self) -> Vec<&Caveat> {
        let material = self.material();
        material.caveats.iter().chain(material.layers.iter().flat_map(|layer| &layer.caveats)).collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.caveats().iter().any(|caveat| caveat.text.contains(words))
    }
}

pub fn white() -> Image {
    Image { width: 1, height: 1, pixels: vec![[255; 4]], complete: true }
}
