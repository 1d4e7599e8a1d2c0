//! A surface that names a source takes from it whatever values it does not give itself, and adds to its layers.

use core::iter::once;

use hashbrown::HashMap;

use super::{
    block::Block,
    surface::{Surface, sort_by_ordinal},
};
use crate::{
    base::{
        Code, limits, sort,
        words::{counted, grouped},
    },
    model::Channels,
    prelude::*,
    read::Log,
};

/// Fills in each surface, and its stack, from the chain of its sources.
pub fn inherit(surfaces: &mut [Surface], by_name: &HashMap<String, usize>, log: &Log) {
    let mut budget = Budget::default();
    for heir in 0..surfaces.len() {
        surfaces[heir].stack = surfaces[heir].blocks.clone();
        let sources = sources(heir, surfaces, by_name, log);
        for &source in &sources {
            if let Ok([heir, source]) = surfaces.get_disjoint_mut([heir, source]) {
                take_from(source, heir);
            }
        }
        sort_by_ordinal(&mut surfaces[heir].stack);
        budget.admit(&mut surfaces[heir], log);
        number_layers(surfaces, heir, &sources);
    }
}

/// Links store positions in a stack. Those count the heir's own layers, then each source's on the channels that no
/// nearer surface has textured, and then the rest. How they lie on one another is kept apart.
fn number_layers(surfaces: &mut [Surface], heir: usize, sources: &[usize]) {
    let nearest_with = |fits: &dyn Fn(&Rc<Block>) -> bool| {
        once(&heir).chain(sources).position(|&surface| surfaces[surface].blocks.iter().any(fits))
    };
    let stack = &surfaces[heir].stack;
    let rank = |block: &Rc<Block>| {
        let owner = nearest_with(&|own| Rc::ptr_eq(own, block));
        let first_on_channel = nearest_with(&|own| own.channel == block.channel);
        (owner != first_on_channel, owner)
    };
    let mut heights: Vec<_> = (0..stack.len()).collect();
    sort::by_key(&mut heights, |&height| rank(&stack[height]));
    surfaces[heir].stack = heights.iter().map(|&height| stack[height].clone()).collect();
    surfaces[heir].heights = heights;
}

/// The positions of a surface's source, of that one's source, and so on.
fn sources(heir: usize, surfaces: &[Surface], by_name: &HashMap<String, usize>, log: &Log) -> Vec<usize> {
    let mut chain = Vec::new();
    let mut current = &surfaces[heir];
    while let Some(name) = current.source_name() {
        let Some(&source) = by_name.get(name) else {
            let message =
                format!("\"{}\" inherits from \"{name}\", which the object does not define.", current.name);
            log.report(Code::DanglingIndex, current.source.span, message);
            break;
        };
        if source == heir || chain.contains(&source) || chain.len() == limits::NESTING {
            let Surface { name, source, .. } = &surfaces[heir];
            let message = format!("The sources of \"{name}\" loop, or run deeper than {}.", limits::NESTING);
            log.report(Code::Cycle, source.span, message);
            break;
        }
        chain.push(source);
        current = &surfaces[source];
    }
    chain
}

fn take_from(source: &Surface, heir: &mut Surface) {
    heir.values = Channels::from_fn(|channel| heir.values[channel].or(source.values[channel]));
    heir.finish = heir.finish.or(source.finish);
    heir.drivers.inherit(&source.drivers);
    heir.double_sided = heir.double_sided.or(source.double_sided);
    heir.smoothing_angle = heir.smoothing_angle.or(source.smoothing_angle);
    heir.reflection_mode = heir.reflection_mode.or(source.reflection_mode);
    heir.reflection_image = heir.reflection_image.or(source.reflection_image);
    if heir.vertex_colours.is_none() {
        heir.vertex_colours.clone_from(&source.vertex_colours);
    }
    // Of two blocks with one ordinal, the source's is beneath.
    heir.stack = [&source.blocks[..], &heir.stack].concat();
}

/// What the surfaces so far will cost to draw. Inheritance lets a small file ask for a great deal.
#[derive(Default)]
struct Budget {
    layers: usize,
    terms: usize,
}

impl Budget {
    /// Leaves out the layers of a surface that the limits have no room for.
    fn admit(&mut self, surface: &mut Surface, log: &Log) {
        let what = "layers on one surface, with those inherited";
        keep_layers(surface, limits::LAYERS, log, limits::LAYERS, what);
        self.layers += surface.stack.len();
        self.terms += surface.stack.iter().map(|block| block.term_count()).sum::<usize>();
        if self.layers > limits::OBJECT_LAYERS {
            keep_layers(surface, 0, log, limits::OBJECT_LAYERS, "texture layers in the object");
        }
        if self.terms > limits::OBJECT_TERMS {
            let what = "gradient keys and octaves of noise in the object";
            keep_layers(surface, 0, log, limits::OBJECT_TERMS, what);
        }
    }
}

/// Keeps the lowest layers, and blames a limit of `what` for any others.
fn keep_layers(surface: &mut Surface, kept: usize, log: &Log, limit: usize, what: &str) {
    if surface.stack.len() <= kept {
        return;
    }
    let name = &surface.name;
    let limit = grouped(limit);
    let lost = counted(surface.stack.len() - kept, "layer");
    let message = format!(
        "There are more than {limit} {what}, which is the limit. \"{name}\" is shown without {lost}."
    );
    log.report(Code::Limit, surface.span, message);
    surface.stack.truncate(kept);
}
