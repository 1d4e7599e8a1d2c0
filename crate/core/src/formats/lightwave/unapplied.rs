//! The chunks of a surface that do not reach its picture, each with the reason.

use strum::VariantArray;

use super::{
    block::{Block, ImageMap, Procedural, Projection, Source},
    channels,
    chunks::{Chunk, Outcome, Place},
    object::Object,
    primitives::names_something,
    surface::{SPHERE_MAP, Surface},
};
use crate::{
    base::{
        Span,
        words::{hex, short_text},
    },
    model::{self, Caveat, Channel, Fidelity, GradientInput, InScene},
    prelude::*,
};

/// How many IDs a caveat's text names. Its list of chunks has them all.
const NAMED_IDS: usize = 16;
/// The bit of LWOB's FLAG that draws edges alone.
const OUTLINE: u8 = 2;
/// The bit of RFOP that asks for rays to be traced.
const TRACED: u8 = 1;

/// Why a chunk is not applied.
#[derive(Clone, Copy, PartialEq, VariantArray, strum::IntoStaticStr)]
enum Reason {
    #[strum(to_string = "it is damaged or past a limit")]
    Refused,
    #[strum(to_string = "its meaning is not known")]
    Unknown,
    #[strum(to_string = "node graphs are not evaluated")]
    Nodes,
    #[strum(to_string = "such a node or input is not evaluated")]
    Node,
    #[strum(to_string = "the layer or shader is left out")]
    LeftOut,
    #[strum(to_string = "glow, outlines, blur and refraction maps are not drawn")]
    Effect,
    #[strum(to_string = "it takes a scene")]
    Scene,
    #[strum(to_string = "nothing is ray traced")]
    Tracing,
    #[strum(to_string = "UVs are not animated")]
    MovingUvs,
    #[strum(to_string = "another chunk gives that setting")]
    Replaced,
    #[strum(to_string = "it would not change this picture")]
    Idle,
}

impl Reason {
    fn fidelity(self) -> Fidelity {
        match self {
            Self::Refused | Self::Unknown | Self::Nodes | Self::Node | Self::LeftOut | Self::Effect => {
                Fidelity::NotEvaluated
            }
            Self::Scene | Self::Tracing | Self::MovingUvs => Fidelity::NeedsScene,
            Self::Replaced | Self::Idle => Fidelity::NoEffect,
        }
    }

    /// This reason for a setting that is on, and [`Self::Idle`] for one that is off.
    fn if_on(self, is_on: bool) -> Option<Self> {
        Some(if is_on { self } else { Self::Idle })
    }
}

fn idle_unless(is_used: bool) -> Option<Reason> {
    (!is_used).then_some(Reason::Idle)
}

impl Object {
    /// A caveat for each reason that keeps chunks of a surface from being applied. `file` is what it was read from.
    /// Those that it inherits are listed on its source.
    pub fn unapplied(&self, surface: &Surface, file: &[u8]) -> Vec<Caveat> {
        let mut list = List { file, entries: Vec::new() };
        list.judge(&surface.chunks, &|chunk, data| of_surface(surface, chunk, data));
        for block in &surface.blocks {
            self.judge_block(surface, block, &mut list);
        }
        for name in surface.remainder.iter().flat_map(|remainder| &remainder.left_out) {
            list.add(Reason::Node, name.value.clone(), name.span);
        }
        Reason::VARIANTS.iter().filter_map(|&reason| list.caveat(reason)).collect()
    }

    fn judge_block(&self, surface: &Surface, block: &Rc<Block>, list: &mut List) {
        let has_clip = block.clip().is_some_and(|index| self.clip(index.value).is_some());
        let is_in_stack = surface.stack.iter().any(|kept| Rc::ptr_eq(kept, block));
        let reason = match block.obstacle(has_clip) {
            _ if !is_in_stack => Reason::Refused,
            Some(_) if block.enabled => Reason::LeftOut,
            Some(_) => Reason::Idle,
            None => {
                let judge = |chunk: &Chunk, data: &[u8]| of_block(block, chunk, data)?.if_on(block.enabled);
                return list.judge(&block.remarks.chunks, &judge);
            }
        };
        list.add(reason, block.type_id().to_owned(), block.span);
    }
}

/// Says why a chunk with this data is not applied, if it is not.
type Judge<'a> = &'a dyn Fn(&Chunk, &[u8]) -> Option<Reason>;

struct List<'a> {
    file: &'a [u8],
    entries: Vec<(Reason, model::Chunk)>,
}

impl List<'_> {
    fn judge(&mut self, chunks: &[Chunk], judge: Judge) {
        // There are no more of these than there are IDs that can be applied.
        let mut applied: Vec<&Chunk> = Vec::new();
        for chunk in chunks {
            let data = chunk.span.of(self.file);
            let reason =
                if chunk.outcome == Outcome::Refused { Some(Reason::Refused) } else { judge(chunk, data) };
            if let Some(reason) = reason {
                self.add(reason, short_text(&chunk.id), chunk.span);
            } else if let b"BLOK" | b"TMAP" = &chunk.id {
                // These add up, where a second of any other chunk replaces the first.
            } else if let Some(earlier) =
                applied.iter_mut().find(|own| own.id == chunk.id && own.place == chunk.place)
            {
                self.add(Reason::Replaced, short_text(&earlier.id), earlier.span);
                *earlier = chunk;
            } else {
                applied.push(chunk);
            }
        }
    }

    fn add(&mut self, reason: Reason, id: String, span: Span) {
        self.entries.push((reason, model::Chunk { id, span, bytes: hex(span.of(self.file)) }));
    }

    fn caveat(&self, reason: Reason) -> Option<Caveat> {
        let entries = self.entries.iter().filter(|(own, _)| *own == reason);
        let chunks: Vec<_> = entries.map(|(_, chunk)| chunk.clone()).collect();
        if chunks.is_empty() {
            return None;
        }
        let why: &str = reason.into();
        let text = format!("Not applied, since {why}: {}.", distinct_ids(&chunks));
        let in_scene = if reason == Reason::Scene { InScene::Goes } else { InScene::Stays };
        Some(Caveat { fidelity: reason.fidelity(), text, chunks, in_scene })
    }
}

fn distinct_ids(chunks: &[model::Chunk]) -> String {
    let mut ids: Vec<&str> = Vec::new();
    for id in chunks.iter().map(|chunk| &*chunk.id) {
        if ids.contains(&id) {
            continue;
        }
        if ids.len() == NAMED_IDS {
            return ids.join(", ") + " and more";
        }
        ids.push(id);
    }
    ids.join(", ")
}

fn is_zero(data: &[u8]) -> bool {
    data.iter().all(|&byte| byte == 0)
}

fn unless_read(chunk: &Chunk) -> Option<Reason> {
    (chunk.outcome != Outcome::Read).then_some(Reason::Unknown)
}

fn of_surface(surface: &Surface, chunk: &Chunk, data: &[u8]) -> Option<Reason> {
    let reflects = || surface.has(Channel::Reflection);
    let shows_image = || reflects() && surface.reflection_map().is_some_and(|clip| clip.value != 0);
    let low_byte = data.get(1).copied().unwrap_or(0);
    match &chunk.id {
        b"VERS" | b"NVSK" | b"CMNT" | b"ALPH" => Some(Reason::Idle),
        b"NODS" | b"SSHA" if surface.remainder.is_some() => None,
        b"NODS" | b"SSHN" | b"SSHA" => Reason::Nodes.if_on(surface.has_nodes),
        b"TROP" => Reason::Effect.if_on(u16::from(low_byte) >= SPHERE_MAP),
        b"GLOW" | b"GVAL" | b"LINE" | b"TIMG" | b"TBLR" => Reason::Effect.if_on(!is_zero(data)),
        b"RBLR" => Reason::Effect.if_on(reflects() && !is_zero(data)),
        _ if chunk.outcome != Outcome::Read => Some(Reason::Unknown),
        b"FLAG" if low_byte & OUTLINE != 0 => Some(Reason::Effect),
        b"RFOP" | b"RFLT" if !shows_image() && low_byte & TRACED != 0 => Reason::Tracing.if_on(reflects()),
        b"RFOP" | b"RFLT" if !shows_image() => Reason::Scene.if_on(reflects()),
        b"RIMG" | b"RSAN" => idle_unless(shows_image()),
        b"ADTR" => idle_unless(!surface.is_clear_card()),
        b"SMAN" => idle_unless(surface.smoothing_angle.is_some()),
        b"EDGE" => idle_unless(surface.finish.edges.is_some()),
        // LWOB gives a value in 256ths as well as a float.
        id => {
            let used = surface.values[channels::with_id(id)?]?;
            (used.span != chunk.span).then_some(Reason::Replaced)
        }
    }
}

fn of_block(block: &Block, chunk: &Chunk, data: &[u8]) -> Option<Reason> {
    if chunk.place == Place::Header {
        return unless_read(chunk);
    }
    let mapping = &block.mapping;
    match (&chunk.id, &block.source) {
        (b"GRPT" | b"GVER", _) => Some(Reason::Idle),
        (b"AUVN" | b"AUVU" | b"AUVO", _) => Some(Reason::MovingUvs),
        // LWOB writes these whatever the texture's type is.
        (b"TCLR" | b"TVAL" | b"TAMP" | b"TWRP" | b"TAAS", _) if chunk.outcome == Outcome::Skipped => {
            Some(Reason::Idle)
        }
        _ if chunk.outcome != Outcome::Read => Some(Reason::Unknown),
        (b"OREF" | b"TREF", _) if mapping.reference_object.is_some() => Some(Reason::Scene),
        (b"CSYS", _) if mapping.in_world => Some(Reason::Scene),
        (b"TVEL", _) if mapping.velocity != [0.0; 3] => Some(Reason::Scene),
        (b"TALP", _) if data.starts_with(&[0]) && !is_zero(data) => Some(Reason::Unknown),
        (_, Source::Image(image)) => idle_unless(image_uses(block, image, chunk)),
        (b"AXIS", Source::Procedural(Procedural { settings: Some(settings), .. })) => {
            idle_unless(settings.kind.has_axis())
        }
        (b"AXIS", _) => Some(Reason::Idle),
        (b"INAM", Source::Gradient(gradient)) => match gradient.input()? {
            GradientInput::Weight(_) => None,
            GradientInput::LightIncidence
            | GradientInput::DistanceToItem
            | GradientInput::AxisDistanceToItem(_) => Reason::Scene.if_on(names_something(&gradient.item)),
            _ => Some(Reason::Idle),
        },
        _ => None,
    }
}

fn image_uses(block: &Block, image: &ImageMap, chunk: &Chunk) -> bool {
    let falls_off = block.mapping.placement.falloff_rates != [0.0; 3];
    match &chunk.id {
        b"AXIS" => image.has_axis(),
        b"CNTR" | b"ROTA" | b"TCTR" => image.is_placed() || falls_off,
        b"SIZE" | b"TSIZ" => image.is_placed() && image.projection != Projection::Spherical,
        b"WRPW" | b"WRPH" | b"TFP0" | b"TFP1" | b"TSP0" | b"TSP1" => image.is_wrapped(),
        b"VMAP" => image.projection == Projection::Uv,
        b"STCK" => image.projection == Projection::Front,
        b"TAMP" => block.channel == Some(Channel::Bump),
        b"TAAS" => image.sampler.antialiasing != 0.0,
        _ => true,
    }
}
