//! A scene's lights as `KHR_lights_punctual` has them. They face +Z, which mirroring turns into glTF's -Z.

use core::f32::consts::{FRAC_PI_2, PI};

use super::reach::Reach;
use crate::{
    export::gltf::{
        schema::{Light, LightChoice, Lights, NodeExtensions, Root, RootExtensions, Spot},
        space::{linear, unit, within},
        writer::pushed,
    },
    model::{LightFalloff, LightKind, Pose, PosedLight},
    prelude::*,
};

/// The illuminance, in lux, at which a surface that faces the light shows its own colour.
const FULL: f32 = PI;
const BRIGHTNESSES: [f32; 2] = [0.0, 1e6];
const DISTANCES: [f32; 2] = [1e-6, 1e9];
/// Half of a cone, in radians.
const CONES: [f32; 2] = [1e-3, FRAC_PI_2 - 1e-6];
/// A cone's inner angle must be less than its outer.
const HARDEST: f32 = 0.999;

pub fn write(root: &mut Root, pose: &Pose, reach: &Reach) {
    let mut lights = Vec::new();
    for light in &pose.lights {
        let node = &mut root.nodes[light.node.index()];
        let position = pushed(&mut lights, punctual(node.name.clone(), light, reach));
        node.extensions = Some(NodeExtensions { light: LightChoice { light: position } });
    }
    if !lights.is_empty() {
        root.extensions_used.push("KHR_lights_punctual");
        root.extensions = Some(RootExtensions { lights: Lights { lights } });
    }
}

/// Whether a light has a place, and fades in another way than glTF's all do.
pub fn fades_otherwise(light: &PosedLight) -> bool {
    light.kind != LightKind::Distant && (light.falloff != LightFalloff::InverseSquare || light.loss > 0.0)
}

fn punctual(name: String, light: &PosedLight, reach: &Reach) -> Light {
    let match_at = Match::of(light, reach);
    let colour =
        light.colour.map(|part| within(linear(part * light.intensity * match_at.share), BRIGHTNESSES));
    let brightness = colour.into_iter().fold(0.0, f32::max);
    Light {
        name,
        r#type: match light.kind {
            LightKind::Distant => "directional",
            LightKind::Spot => "spot",
            LightKind::Point | LightKind::Linear | LightKind::Area => "point",
        },
        color: (brightness > 0.0).then(|| colour.map(|part| unit(part / brightness))),
        intensity: FULL * brightness * match_at.distance * match_at.distance,
        range: match_at.range,
        spot: (light.kind == LightKind::Spot).then(|| spot(light)),
    }
}

/// glTF's lights fade with the square of distance, so another falloff can be met at only one.
struct Match {
    distance: f32,
    /// How much of the light is left there.
    share: f32,
    /// Where it ends.
    range: Option<f32>,
}

impl Match {
    fn of(light: &PosedLight, reach: &Reach) -> Self {
        match light.falloff {
            _ if light.kind == LightKind::Distant => Self::whole_at(1.0),
            LightFalloff::Inverse | LightFalloff::InverseSquare => Self::whole_at(light.range),
            LightFalloff::Linear => Self::halfway_to(light.range),
            LightFalloff::None if light.loss > 0.0 => Self::halfway_to(1.0 / light.loss),
            LightFalloff::None => Self::whole_at(reach.distance_from(light.position)),
        }
    }

    fn whole_at(distance: f32) -> Self {
        Self { distance: within(distance, DISTANCES), share: 1.0, range: None }
    }

    fn halfway_to(end: f32) -> Self {
        let end = within(end, DISTANCES);
        Self { distance: end / 2.0, share: 0.5, range: Some(end) }
    }
}

fn spot(light: &PosedLight) -> Spot {
    let outer = within(light.cone_angle, CONES);
    Spot {
        inner_cone_angle: within(outer - light.edge_angle, [0.0, outer * HARDEST]),
        outer_cone_angle: outer,
    }
}
