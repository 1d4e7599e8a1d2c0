//! Where a picture is less than what LightWave would render. Nothing is substituted silently.

use super::{gradient::Input, lighting::ghost_opacity, noise::Pattern};
use crate::{
    base::limits,
    formats::lightwave::{
        Object,
        block::{Blend, Block, Gradient, ImageMap, Interpolation, Projection, Source, names_something},
        surface::{Channel, Surface},
    },
    mesh::maps::MapName,
    prelude::*,
};

/// How far from LightWave's own result something is.
#[apply(keyword)]
pub enum Fidelity {
    /// It is left out of the picture.
    NotEvaluated,
    /// It depends on a scene, for which the viewer stands in.
    NeedsScene,
    /// Its formula is inferred or our own.
    Approximate,
}

/// One way in which the picture may differ from LightWave's.
#[apply(plain_data)]
pub struct Caveat {
    /// How far it differs.
    pub fidelity: Fidelity,
    /// What was done instead.
    pub text: String,
}

use Fidelity::{Approximate, NeedsScene, NotEvaluated};

#[derive(Default)]
pub struct Caveats(pub Vec<Caveat>);

impl Caveats {
    #[inline(never)]
    pub fn add(&mut self, applies: bool, fidelity: Fidelity, text: &str) {
        if applies {
            self.0.push(Caveat { fidelity, text: text.to_owned() });
        }
    }

    pub fn leaves_out(&self) -> bool {
        self.0.iter().any(|caveat| caveat.fidelity == NotEvaluated)
    }

    pub fn of_surface(surface: &Surface) -> Self {
        let mut all = Self::default();
        let is_set = |channel: Channel, usual: f32| {
            surface.value(channel)[0] != usual || surface.layers(channel).next().is_some()
        };
        let reflects_map = surface.reflection_map().is_some_and(|clip| clip.value != 0);
        all.add(
            !surface.is_defined,
            NotEvaluated,
            "No SURF chunk defines this surface, so it is plain grey.",
        );
        all.add(
            ghost_opacity(surface).is_some(),
            Approximate,
            "It is wholly transparent, and is drawn partly opaque so that it can be seen.",
        );
        all.add(surface.has_nodes, NotEvaluated, "Its node graph is not evaluated.");
        all.add(surface.animated, NeedsScene, "Envelopes are held at their static values.");
        all.add(
            surface.vertex_colours.is_some(),
            Approximate,
            "Vertex colours are mixed into the colour before its layers.",
        );
        all.add(
            is_set(Channel::Reflection, 0.0) && reflects_map,
            Approximate,
            "The reflection image is drawn as a sphere map about Y.",
        );
        all.add(
            is_set(Channel::Reflection, 0.0) && !reflects_map,
            NeedsScene,
            "There is nothing to reflect; view the channel alone.",
        );
        let bends_light = is_set(Channel::Refraction, 1.0) || is_set(Channel::Translucency, 0.0);
        all.add(
            bends_light,
            NeedsScene,
            "Refraction and translucency are not in the lit view; view the channels alone.",
        );
        all
    }

    pub fn of_block(object: &Object, surface: &Surface, block: &Block) -> Self {
        let mut all = Self::default();
        if let Some(reason) = &block.unsupported {
            all.add(true, NotEvaluated, reason);
        }
        match &block.source {
            Source::Shader(_) => {
                all.add(true, NotEvaluated, "Shaders are plug-ins, and are not evaluated.");
                return all;
            }
            Source::Procedural(procedural) => {
                let pattern = Pattern::of(&procedural.function);
                all.add(pattern.is_none(), NotEvaluated, "This procedural is not known, and is left out.");
                all.add(
                    pattern.is_some_and(|pattern| pattern != Pattern::Value),
                    Approximate,
                    "LightWave's noise is unpublished; this is our own.",
                );
                let octaves = procedural.function.octaves();
                all.add(
                    pattern.is_some_and(|pattern| pattern != Pattern::Value) && octaves > limits::OCTAVES,
                    Approximate,
                    &format!(
                        "Of its {octaves} octaves, the first {} are drawn, which is the limit.",
                        limits::OCTAVES
                    ),
                );
            }
            Source::Image(image) => all.image(object, surface, block, image),
            Source::Gradient(gradient) => all.gradient(object, surface, gradient),
        }
        let mapping = &block.mapping;
        if let Some(name) = &mapping.reference_object {
            all.add(true, NeedsScene, &format!("The origin stands in for the reference object \"{name}\"."));
        }
        all.add(mapping.in_world, NeedsScene, "World coordinates are taken to be the object's.");
        all.add(block.animated, NeedsScene, "Envelopes are held at their static values.");
        all.add(mapping.falloff_rates != [0.0; 3], Approximate, "The falloff formula is inferred.");
        all.add(block.blend == Blend::Displacement, Approximate, "The amount of displacement is unpublished; white moves the layers beneath by a tenth of their size.");
        all.add(
            !matches!(block.blend, Blend::Normal | Blend::Displacement),
            Approximate,
            "The arithmetic of this blend mode is inferred from its name.",
        );
        all.add(
            block.channel == Some(Channel::Bump),
            Approximate,
            "The height of bumps in the lit view is our own.",
        );
        all
    }

    fn image(&mut self, object: &Object, surface: &Surface, block: &Block, image: &ImageMap) {
        match image.clip.and_then(|index| object.clip(index.value)).map(|position| &object.clips[position]) {
            None => self.add(true, NotEvaluated, "It has no image, so it is left out."),
            Some(clip) => {
                self.add(clip.moves, NeedsScene, "The first frame stands for the sequence.");
                self.add(
                    !clip.unapplied.is_empty(),
                    Approximate,
                    &format!("The clip's {} is not applied.", clip.unapplied.join(" and ")),
                );
            }
        }
        match image.projection {
            Projection::Front if image.sticky => {
                self.add(true, NeedsScene, "A sticky projection stays with a camera in front of the object.");
            }
            Projection::Front => self.add(true, NeedsScene, "It is projected from the viewer's camera."),
            Projection::Uv => self.map(object, surface, MapName::uv(&image.uv_map)),
            _ => {}
        }
        self.add(
            block.channel != Some(Channel::Colour),
            Approximate,
            "Brightness uses Rec. 601 weights; LightWave's are unpublished.",
        );
    }

    fn gradient(&mut self, object: &Object, surface: &Surface, gradient: &Gradient) {
        self.add(gradient.keys.is_empty(), NotEvaluated, "It has no keys, so it is left out.");
        match Input::of(gradient) {
            None => self.add(true, NotEvaluated, "This input is not known, so the layer is left out."),
            Some(Input::PreviousLayer) => {
                self.add(true, Approximate, "The input is taken as the brightness of all that is beneath.");
            }
            Some(Input::Bump) => {
                self.add(true, Approximate, "The input is taken as the bump channel's height.");
            }
            Some(Input::Slope) => {
                self.add(true, Approximate, "Slope is taken as 0 on the level and 1 on a wall.");
            }
            Some(Input::IncidenceAngle) => {
                self.add(true, NeedsScene, "It is measured from the viewer's camera, taking 0° as grazing.");
            }
            Some(Input::LightIncidence) => {
                self.add(true, NeedsScene, "It is measured from the viewer's light, taking 0° as grazing.");
            }
            Some(Input::DistanceToCamera) => {
                self.add(true, NeedsScene, "It is measured from the viewer's camera.");
            }
            Some(Input::WeightMap) => self.map(object, surface, MapName::weights(&gradient.item)),
            Some(Input::DistanceToObject | Input::AxisDistanceToObject(_)) => {
                let item = if names_something(&gradient.item) { &gradient.item } else { "the item" };
                self.add(true, NeedsScene, &format!("The origin stands in for {item}."));
            }
        }
        let has_spline = gradient
            .spans
            .iter()
            .take(gradient.keys.len())
            .skip(1)
            .any(|span| *span == Interpolation::Spline);
        self.add(has_spline, Approximate, "LightWave's spline is unpublished; spans are eased in and out.");
    }

    fn map(&mut self, object: &Object, surface: &Surface, map: MapName) {
        let exists = !map.chunks(&object.geometry).is_empty();
        self.add(
            !exists,
            Approximate,
            &format!("The object has no vertex map \"{}\", so it reads 0 everywhere.", map.name),
        );
        let over =
            format!("The surface uses more than {} vertex maps, which is the limit.", limits::SURFACE_MAPS);
        self.add(!MapName::used_by(surface).contains(&map), NotEvaluated, &over);
    }
}
