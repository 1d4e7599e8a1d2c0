//! From a material's maps to one of glTF's materials.

use super::{
    maps::Slot,
    schema::{self, EmissiveStrength, Extras, Ior, MaterialExtensions, MetallicRoughness, Root, Specular},
    space::{linear, linear_rgba, unit},
    writer::{pushed, pushed_once},
};
use crate::{
    model::{AlphaMode, Channel, Material},
    prelude::*,
    shade::Map,
};

/// A glow that is brighter still is taken for a fault in its file.
const BRIGHTEST: f32 = 1e6;

/// Adds a material, and returns its position. `slots` has one for each [`Map`], in order.
pub fn write(root: &mut Root, material: &Material, slots: &[Slot], notes: &[String]) -> usize {
    let slot = |map: Map| slots[map as usize];
    let base = slot(Map::BaseColour);
    let [_, roughness, metalness, _] = slot(Map::MetallicRoughness).factor;
    let emission = Emission::of(slot(Map::Emission));
    let extensions = MaterialExtensions {
        specular: specular(material, slot(Map::Specular)),
        emissive_strength: (emission.strength > 1.0)
            .then_some(EmissiveStrength { emissive_strength: emission.strength }),
        ior: ior(material),
    };
    for name in extensions.names() {
        pushed_once(&mut root.extensions_used, name);
    }
    let written = schema::Material {
        name: material.name.clone(),
        pbr_metallic_roughness: MetallicRoughness {
            base_color_factor: linear_rgba(base.factor),
            base_color_texture: base.texture,
            metallic_factor: unit(metalness),
            roughness_factor: unit(roughness),
            metallic_roughness_texture: slot(Map::MetallicRoughness).texture,
        },
        normal_texture: slot(Map::Height).texture,
        emissive_factor: Some(emission.factor).filter(|&factor| factor != [0.0; 3]),
        emissive_texture: slot(Map::Emission).texture,
        alpha_mode: alpha_mode(material, base),
        double_sided: material.double_sided,
        extensions: Some(extensions),
        extras: Extras::of_notes(notes.to_vec()),
    };
    pushed(&mut root.materials, written)
}

/// glTF keeps the colour within 1, and the rest apart.
struct Emission {
    factor: [f32; 3],
    strength: f32,
}

impl Emission {
    fn of(slot: Slot) -> Self {
        let [red, green, blue, _] = slot.factor.map(|component| linear(component).min(BRIGHTEST));
        let strength = red.max(green).max(blue).max(1.0);
        Self { factor: [red, green, blue].map(|component| unit(component / strength)), strength }
    }
}

/// Without the extension, every surface would have highlights.
fn specular(material: &Material, slot: Slot) -> Specular {
    let colour = material.lighting.specular_colour;
    let brightest = colour.into_iter().fold(0.0, f32::max);
    let hue = colour.map(|component| unit(linear(component / brightest)));
    Specular {
        specular_factor: unit(slot.factor[3]),
        specular_texture: slot.texture,
        specular_color_factor: (brightest > 0.0 && hue != [1.0; 3]).then_some(hue),
    }
}

fn ior(material: &Material) -> Option<Ior> {
    let ior = material.channels[Channel::Refraction].value[0];
    (ior > 1.0 && ior.is_finite() && material.uses(Channel::Transparency)).then_some(Ior { ior })
}

fn alpha_mode(material: &Material, base: Slot) -> &'static str {
    if base.factor[3] < 1.0 {
        "BLEND"
    } else if !base.has_alpha {
        "OPAQUE"
    } else if material.alpha_mode == AlphaMode::Mask {
        "MASK"
    } else {
        "BLEND"
    }
}
