//! From the shader tree to surfaces. Its items apply from the bottom up, and a material covers all beneath it.

use hashbrown::HashMap;

use super::item::{Item, Items};
use crate::{
    base::{limits, sort},
    formats::lightwave::{
        block::{Block, Function, ImageMap, Procedural, Projection, Source},
        clip::Clip,
        nodes::Remainder,
        own_clips::OwnClips,
        surface::Surface,
    },
    model::{Blend, Channel, Wrap},
    prelude::*,
    read::Log,
};

/// A material's channels that are LightWave's under another name.
const SAME_CHANNELS: [(&str, Channel); 7] = [
    ("diffCol", Channel::Colour),
    ("diffAmt", Channel::Diffuse),
    ("specAmt", Channel::Specular),
    ("reflAmt", Channel::Reflection),
    ("tranAmt", Channel::Transparency),
    ("refIndex", Channel::Refraction),
    ("bump", Channel::Bump),
];
const UNSHOWN_CHANNELS: [&str; 6] = ["subsAmt", "aniso", "specFres", "reflFres", "coatAmt", "disperse"];

/// The shader tree, with each item's part in a surface worked out once.
pub struct Tree<'a> {
    /// By the reference of their parent, from the bottom up.
    children: HashMap<u32, Vec<Entry<'a>>>,
    root: u32,
}

struct Entry<'a> {
    item: &'a Item,
    role: Role<'a>,
}

enum Role<'a> {
    /// A group, for the polygons that have this tag, or for all.
    Mask(Option<&'a str>),
    Material,
    Layer(Rc<Block>),
    /// It has no part in the picture.
    Idle,
    NotEvaluated,
}

impl Items {
    /// Nothing if there is no render item for a tree to hang from.
    pub fn tree(&self, clips: &mut OwnClips) -> Option<Tree<'_>> {
        let root = self.all.iter().find(|item| item.kind == "polyRender")?.reference;
        let mut positions = HashMap::new();
        for (position, item) in self.all.iter().enumerate() {
            positions.insert(item.reference, position);
        }
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for item in &self.all {
            let Some(parent) = item.parent else { continue };
            let helpers = item.helpers.iter().filter_map(|helper| positions.get(helper));
            let helpers: Vec<_> = helpers.map(|&position| &self.all[position]).collect();
            children.entry(parent).or_default().push(Entry { item, role: role_of(item, &helpers, clips) });
        }
        for list in children.values_mut() {
            sort::by(list, |a, b| a.item.place.cmp(&b.item.place));
        }
        Some(Tree { children, root })
    }
}

impl Tree<'_> {
    /// The surface of the polygons that have a tag.
    pub fn surface(&self, tag: &str, log: &Log) -> Surface {
        let mut entries = Vec::new();
        self.gather(self.root, tag, 0, &mut 0, &mut entries);
        let mut surface = Surface::plain(tag);
        let mut remainder = Remainder::default();
        let topmost_material = entries.iter().rposition(|entry| matches!(entry.role, Role::Material));
        for Entry { item, role } in &entries[topmost_material.unwrap_or(0)..] {
            match role {
                Role::Material => apply_material(item, &mut surface, &mut remainder),
                Role::Layer(block) => {
                    let count = surface.blocks.len() + 1;
                    if log.within(block.span, count, limits::LAYERS, "layers on one surface").is_err() {
                        break;
                    }
                    surface.blocks.push(block.clone());
                }
                Role::Mask(_) | Role::NotEvaluated => remainder.leave_out(item.title(), item.span),
                Role::Idle => {}
            }
        }
        surface.remainder = Some(remainder);
        surface
    }

    /// The entries that apply to a tag. A mask is among them only if it lies too deep to be opened.
    fn gather<'t>(
        &'t self,
        parent: u32,
        tag: &str,
        depth: usize,
        visits: &mut usize,
        entries: &mut Vec<&'t Entry<'t>>,
    ) {
        for entry in self.children.get(&parent).into_iter().flatten() {
            // Only items that share a reference could be visited twice.
            *visits += 1;
            match entry.role {
                _ if *visits > limits::MODO_ITEMS => return,
                Role::Mask(Some(own)) if own != tag => {}
                Role::Mask(_) if depth < limits::NESTING => {
                    self.gather(entry.item.reference, tag, depth + 1, visits, entries);
                }
                _ => entries.push(entry),
            }
        }
    }
}

fn role_of<'a>(item: &'a Item, helpers: &[&Item], clips: &mut OwnClips) -> Role<'a> {
    let covers = item.number("opacity").unwrap_or(1.0) == 1.0 && blend_of(item) == Some(Blend::Normal);
    match &*item.kind {
        _ if item.number("enable") == Some(0.0) => Role::Idle,
        "defaultShader" | "renderOutput" => Role::Idle,
        "advancedMaterial" if covers => Role::Material,
        "mask" if covers && helpers.is_empty() => match (item.text("ptyp"), item.text("ptag")) {
            (_, "" | "(all)") => Role::Mask(None),
            ("" | "Material", tag) => Role::Mask(Some(tag)),
            _ => Role::NotEvaluated,
        },
        "constant" | "imageMap" => {
            layer(item, helpers, clips).map_or(Role::NotEvaluated, |block| Role::Layer(block.into()))
        }
        _ => Role::NotEvaluated,
    }
}

fn apply_material(item: &Item, surface: &mut Surface, remainder: &mut Remainder) {
    surface.is_defined = true;
    surface.span = item.span;
    for (name, channel) in SAME_CHANNELS {
        surface.values[channel] = item.numbers(name);
    }
    if let Some(roughness) = item.numbers("rough") {
        surface.set(Channel::Glossiness, roughness.span, 1.0 - roughness.value[0]);
    }
    surface.double_sided = item.number("dblSided").map(|is_on| is_on != 0.0);
    surface.smoothing_angle = item.number("smAngle").filter(|_| item.number("smooth") != Some(0.0));

    let radiance = item.number("radiance").unwrap_or(0.0);
    let glow = item.numbers("lumiCol").map_or([1.0; 3], |colour| colour.value);
    remainder.emission = glow.map(|component| component * radiance);
    remainder.specular_colour = item.numbers("specCol").map(|colour| colour.value);
    remainder.approximation = Some("It is a Modo material, whose channels are taken as LightWave's nearest.");
    let unshown = UNSHOWN_CHANNELS.map(|name| (name, 0.0));
    let tints = [("reflCol", Channel::Reflection), ("tranCol", Channel::Transparency)];
    let tints = tints.iter().filter(|(_, channel)| surface.has(*channel)).map(|&(name, _)| (name, 1.0));
    for (name, neutral) in unshown.into_iter().chain(tints) {
        if let Some(given) = item.numbers(name).filter(|given| given.value != [neutral; 3]) {
            remainder.leave_out(name, given.span);
        }
    }
}

/// Nothing for an effect, a blend or a projection that has no counterpart.
fn layer(item: &Item, helpers: &[&Item], clips: &mut OwnClips) -> Option<Block> {
    let channel = channel_of(item.text("effect"))?;
    let blend = blend_of(item)?;
    let source = match &*item.kind {
        "constant" => constant(item, channel)?,
        _ => Source::Image(image_map(helpers, clips)?),
    };
    Some(Block {
        channel: Some(channel),
        blend,
        opacity: item.number("opacity").unwrap_or(1.0),
        negative: item.number("invert").is_some_and(|is_on| is_on != 0.0),
        ..Block::new(item.span, source)
    })
}

fn constant(item: &Item, channel: Channel) -> Option<Source> {
    let name = if channel == Channel::Colour { "color" } else { "value" };
    let mut procedural = Procedural { value: item.numbers(name)?.value, ..Procedural::default() };
    procedural.set_function(Function { name: "Value".to_owned(), data: Vec::new() });
    Some(Source::Procedural(procedural))
}

fn image_map(helpers: &[&Item], clips: &mut OwnClips) -> Option<ImageMap> {
    let helper = |kind: &str| helpers.iter().find(|helper| helper.kind == kind);
    let path = helper("videoStill")?.word("filename")?;
    let clip = clips.add(&Clip::still(0, path.span.holding(path.value.to_owned())));
    let locator = helper("txtrLocator").filter(|locator| locator.text("projType") == "uv")?;
    let mut map = ImageMap { clip, ..ImageMap::new(Projection::Uv) };
    locator.text("uvMap").clone_into(&mut map.uv_map);
    map.uv_tiles = ["wrapU", "wrapV"].map(|channel| locator.number(channel).unwrap_or(1.0));
    map.sampler.wrap = ["tileU", "tileV"].map(|channel| wrap_of(locator.text(channel)));
    map.sampler.blends_pixels = true;
    map.sampler.antialiasing = 1.0;
    Some(map)
}

fn channel_of(effect: &str) -> Option<Channel> {
    match effect {
        "diffColor" => Some(Channel::Colour),
        "diffAmount" => Some(Channel::Diffuse),
        "specAmount" => Some(Channel::Specular),
        "reflAmount" => Some(Channel::Reflection),
        "tranAmount" => Some(Channel::Transparency),
        "lumiAmount" => Some(Channel::Luminosity),
        "bump" => Some(Channel::Bump),
        _ => None,
    }
}

fn blend_of(item: &Item) -> Option<Blend> {
    match item.text("blend") {
        "" | "normal" => Some(Blend::Normal),
        "add" => Some(Blend::Additive),
        "subtract" => Some(Blend::Subtractive),
        "difference" => Some(Blend::Difference),
        "multiply" => Some(Blend::Multiply),
        "divide" => Some(Blend::Divide),
        _ => None,
    }
}

fn wrap_of(tiling: &str) -> Wrap {
    match tiling {
        "reset" => Wrap::Reset,
        "mirror" => Wrap::Mirror,
        "edge" => Wrap::Edge,
        _ => Wrap::Repeat,
    }
}
