//! A material joined with its images, from which programs are made.

use glam::Affine3A;

use super::{
    camera::{Camera, Viewpoint},
    glsl,
    graph::{Graph, Neighbours},
    lighting::{self, Environment, Finish, Terms},
    marking::Marking,
    mipmap::Mipmap,
    num::{self, Num},
    pbr::{Map, Pbr},
    point::Point,
    program::{Op, Program, Uniform},
    recipe::{self, Recipe},
    sampling::Texture,
    scenery::Scenery,
    stack::{ShownLayer, Stack},
    stage::Stage,
    trace::{self, SurfacePoint, SurfaceTrace},
    triple::Triple,
};
use crate::{
    model::{Blend, Bounds, Channel, Channels, ImageAlpha, ImageId, Material, Pattern, Setting, Source},
    prelude::*,
};

/// A material, with its images and a choice of what to show of it.
pub struct Shader<'a> {
    stack: Stack<'a>,
    /// Every layer that can be evaluated, switched on or not.
    usable: Vec<ShownLayer<'a>>,
    environment: Environment<'a>,
    /// The channel that is shown unlit, in place of the lit whole.
    alone: Option<Channel>,
    /// What is drawn in place of either.
    pub marking: Option<Marking>,
    /// The scene that lights it and drives its layers. Without one, it has the viewer's light.
    pub stage: Option<Stage>,
    /// Where that scene puts the mesh that it is baked for, if that is not where its object has it.
    pub baked_at: Affine3A,
}

impl<'a> Shader<'a> {
    /// Shows the material as its file has it, on a model of these bounds. A layer is left out if a caveat says
    /// so, or if `texture_of` does not have its image.
    pub fn new(
        material: &'a Material,
        bounds: Bounds,
        texture_of: &dyn Fn(ImageId) -> Option<Texture<'a>>,
    ) -> Self {
        let mut usable = Vec::new();
        for (position, layer) in material.stacked() {
            let texture = layer.image().and_then(texture_of);
            let lacks_image = matches!(layer.source, Source::Image(_)) && texture.is_none();
            if !lacks_image && !layer.is_left_out() {
                usable.push(ShownLayer { position, layer, blend: layer.blend, texture });
            }
        }
        let layers = usable.iter().copied().filter(|shown| shown.layer.enabled).collect();
        let [x, y, z] = bounds.centre;
        let sticky_camera = Camera::looking([x, y, z - bounds.distance], bounds.centre);
        let reflection = material.reflection_image.and_then(texture_of);
        Self {
            stack: Stack { material, layers, sticky_camera },
            usable,
            environment: Environment { reflection, radius: bounds.radius },
            alone: None,
            marking: None,
            stage: None,
            baked_at: Affine3A::IDENTITY,
        }
    }

    /// Leaves out the layers at the positions that `is_muted` picks.
    pub fn mute(&mut self, is_muted: impl Fn(usize) -> bool) {
        self.stack.layers.retain(|shown| !is_muted(shown.position));
    }

    /// Shows one channel unlit.
    pub fn show_channel(&mut self, channel: Channel) {
        self.alone = Some(channel);
    }

    /// Shows the layer at a position unlit and alone on its channel, even if it is switched off or muted.
    pub fn solo(&mut self, position: usize) {
        let Some(&shown) = self.usable.iter().find(|shown| shown.position == position) else { return };
        self.alone = shown.layer.channel;
        self.stack.layers.retain(|other| other.layer.channel != shown.layer.channel);
        // A mask or a displacement has nothing to act on by itself, so its own value is shown.
        self.stack.layers.push(ShownLayer { blend: Blend::Normal, ..shown });
    }

    /// The image of the layer at a position, if that layer is shown.
    pub fn texture(&self, position: usize) -> Option<Texture<'a>> {
        self.stack.layers.iter().find(|shown| shown.position == position)?.texture
    }

    /// Whether it shows the lit whole, and not one channel or a marking.
    pub fn is_lit(&self) -> bool {
        self.alone.is_none() && self.marking.is_none()
    }

    /// Whether what is behind may show through.
    pub fn is_translucent(&self) -> bool {
        if let Some(marking) = self.marking {
            return marking == Marking::Faded;
        }
        let Material { channels, lighting, dissolves, .. } = self.stack.material;
        let is_transparent = channels[Channel::Transparency].value[0] > 0.0;
        let may_clear =
            self.drives(Setting::Channel(Channel::Transparency)) || self.drives(Setting::Additive);
        let has_clear_edges = lighting.edges.is_some_and(|edges| edges.transparency > 0.0);
        let is_clear =
            is_transparent || has_clear_edges || lighting.additive > 0.0 || may_clear || *dissolves;
        self.alone.is_none() && (is_clear || self.stack.layers.iter().any(affects_alpha))
    }

    /// Whether it may pass different shares of red, green and blue.
    pub fn is_filter(&self) -> bool {
        let is_tinted =
            self.stack.material.lighting.colour_filter != 0.0 || self.drives(Setting::ColourFilter);
        self.is_translucent() && is_tinted
    }

    /// Whether it passes all that is behind, everywhere.
    pub fn only_adds(&self) -> bool {
        let is_additive = self.stack.material.lighting.additive >= 1.0 && !self.drives(Setting::Additive);
        is_additive && self.marking.is_none() && self.is_translucent() && !self.is_filter()
    }

    /// Has its baked maps measure the distance to the camera from this point.
    pub fn bake_from(&mut self, eye: [f32; 3]) {
        self.stack.sticky_camera.eye = eye;
    }

    /// Whether its baked maps differ with [`Self::baked_at`], so that instances cannot share them.
    pub fn depends_on_place(&self) -> bool {
        let graph = Graph::new(Neighbours::Quads);
        let channels = self.stack.evaluate(&self.point(&graph, self.stack.sticky_camera));
        let values: Vec<_> = channels.iter().map(|(_, channel)| channel.value).collect();
        compile(&graph, &values).reads_world()
    }

    fn drives(&self, setting: Setting) -> bool {
        self.stack.material.tracks.drives(setting)
    }

    /// Whether a layer that is shown has noise, whose shader needs the lattice.
    pub(crate) fn has_noise(&self) -> bool {
        let is_noise =
            |source: &Source| matches!(source, Source::Pattern { pattern: Some(Pattern::Noise(_)), .. });
        self.stack.layers.iter().any(|shown| is_noise(&shown.layer.source))
    }

    /// A fragment shader, to which the camera, each channel's own value and the stage's numbers are uniforms.
    pub fn glsl(&self) -> String {
        let graph = Graph::for_gpu();
        let uniform =
            |channel| Triple::from_fn(|at| Num::of(&graph, Op::Uniform(Uniform::Channel(channel, at))));
        let point =
            Point::new(&graph, Channels::from_fn(uniform), Viewpoint::uniform(&graph), self.scenery(&graph));
        glsl::fragment_shader(&self.colour(&point), self.is_translucent(), self.stage.as_ref())
    }

    /// A program for an [`Evaluator`](super::Evaluator), with six outputs: the red, green and blue that the surface adds, and the
    /// share of each that it passes from behind, all from 0 to 1. `pixel = added + behind × passed`.
    pub fn compile(&self, camera: Camera, neighbours: Neighbours) -> Program {
        let graph = Graph::new(neighbours);
        self.colour(&self.point(&graph, camera))
    }

    /// Every channel, layer and term at the first of `points`. They are that one alone, or a quad, which also
    /// shows bumps and antialiasing. `images` has one for each texture unit.
    pub fn trace(&self, camera: Camera, images: &[Mipmap], points: &[SurfacePoint]) -> SurfaceTrace {
        let graph = Graph::new(if points.len() == 4 { Neighbours::Quads } else { Neighbours::None });
        let point = self.point(&graph, camera).with_normal_as_given();
        trace::trace(&graph, &self.stack.evaluate(&point), self.terms(&point), images, points)
    }

    /// How to make one of glTF's maps. The material must have no layer that depends on the viewer.
    pub(crate) fn recipe(&self, map: Map) -> Recipe<'a> {
        let graph = Graph::new(Neighbours::Quads);
        let mut point = self.point(&graph, self.stack.sticky_camera);
        if self.stage.is_some() {
            point = point.placed_by(self.baked_at);
        }
        let channels = self.stack.evaluate(&point);
        let finish = Finish::of(self.stack.material, &point);
        let pbr = Pbr::new(self.stack.material, &channels, finish, self.environment.radius);
        recipe::recipe(&graph, pbr, &self.stack.layers, map)
    }

    /// What it shades.
    pub fn material(&self) -> &'a Material {
        self.stack.material
    }

    /// With the camera and the channels' own values known, much of a program folds away.
    fn point<'g>(&'g self, graph: &'g Graph, camera: Camera) -> Point<'g> {
        let values = Channels::from_fn(|channel| self.stack.material.channels[channel].value.into());
        Point::new(graph, values, camera.into(), self.scenery(graph))
    }

    fn scenery<'g>(&'g self, graph: &'g Graph) -> Option<Scenery<'g>> {
        Some(self.stage.as_ref()?.scenery(graph))
    }

    fn terms<'g>(&self, point: &Point<'g>) -> Terms<Triple<'g>> {
        if let Some(marking) = self.marking {
            return marking.terms(point);
        }
        let channels = self.stack.evaluate(point);
        match self.alone {
            Some(channel) => lighting::unlit(channel, &channels[channel]),
            None => lighting::lit(self.stack.material, point, &channels, self.environment),
        }
    }

    fn colour(&self, point: &Point) -> Program {
        let terms = self.terms(point);
        compile(point.graph, &[terms.added(), terms.passed])
    }
}

fn compile(graph: &Graph, outputs: &[Triple]) -> Program {
    let numbers: Vec<_> = outputs.iter().flat_map(|triple| triple.0).collect();
    num::compile(graph, &numbers)
}

fn affects_alpha(shown: &ShownLayer) -> bool {
    match (&shown.layer.source, shown.texture) {
        (Source::Image(source), Some(texture)) if source.alpha != ImageAlpha::Coverage => texture.has_alpha,
        _ => shown.layer.channel == Some(Channel::Transparency),
    }
}
