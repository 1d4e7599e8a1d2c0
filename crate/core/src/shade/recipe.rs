//! What one of glTF's maps depends on, which says how it can be made with the least loss.

use super::{
    graph::{Graph, Neighbours},
    num::{Num, ONE, compile},
    pbr::{Map, Pbr},
    program::{Input, Op, Program, Value},
    sampling::Texture,
    stack::ShownLayer,
};
use crate::{
    model::{AttributeId, Blend, Channel, ImageAlpha, ImageSource, Source},
    prelude::*,
};

/// A colour and an alpha with nothing in common, to tell a map that only scales them from any other.
const TRIAL: [f32; 4] = [0.25, 0.5, 0.125, 0.75];

/// How to make a map.
pub enum Recipe<'a> {
    /// It is the same everywhere.
    Constant([f32; 4]),
    /// It is not.
    Varying(Box<Formula<'a>>),
}

/// A map that differs from point to point.
pub struct Formula<'a> {
    /// Its four numbers, for quads of points.
    pub program: Program,
    /// Present if it depends on nothing but the place of each point in one projection.
    pub flat: Option<Flat<'a>>,
}

/// A map that can be made in its images' own space.
pub struct Flat<'a> {
    /// Gives a point's u and v, with v pointing up.
    pub uv: Program,
    /// The map's four numbers, for quads of points whose x and y are u and v.
    pub program: Program,
    /// The image layers that it reads. The first has the projection.
    pub layers: Vec<ImageLayer<'a>>,
    /// Present if the map is just the image of its one layer, times this.
    pub factor: Option<[f32; 4]>,
}

/// An image layer that is shown.
#[derive(Clone, Copy)]
pub struct ImageLayer<'a> {
    /// What it is, in a few words.
    pub title: &'a str,
    /// How it lays its image.
    pub source: &'a ImageSource,
    /// That image.
    pub texture: Texture<'a>,
}

/// An image layer with its place in the image.
struct Projected<'a, 'g> {
    layer: ImageLayer<'a>,
    uv: [Num<'g>; 2],
    /// The first number of what it finds there.
    value: Num<'g>,
}

pub(super) fn recipe<'a, 'g>(
    graph: &'g Graph,
    pbr: Pbr<'_, 'g>,
    layers: &[ShownLayer<'a>],
    map: Map,
) -> Recipe<'a> {
    let texel = pbr.texel(map);
    if texel.iter().all(|number| matches!(number, Num::Known(_))) {
        return Recipe::Constant(texel.map(Num::known));
    }
    let program = compile(graph, &texel);
    let flat = original(graph, pbr, layers, map).or_else(|| {
        let mut projected = projected_layers(pbr, layers);
        projected.retain(|each| is_part_of(graph, texel, &program, each.value));
        flattened(graph, texel, &projected)
    });
    Recipe::Varying(Box::new(Formula { program, flat }))
}

/// Whether `program`, which gives `texel`, works out a number on the way.
fn is_part_of<'g>(graph: &'g Graph, texel: [Num<'g>; 4], program: &Program, number: Num<'g>) -> bool {
    compile(graph, &[&texel[..], &[number]].concat()).op_count() == program.op_count()
}

fn projected_layers<'a, 'g>(pbr: Pbr<'_, 'g>, layers: &[ShownLayer<'a>]) -> Vec<Projected<'a, 'g>> {
    layers.iter().filter_map(|&shown| projected(pbr, shown)).collect()
}

fn projected<'a, 'g>(pbr: Pbr<'_, 'g>, shown: ShownLayer<'a>) -> Option<Projected<'a, 'g>> {
    let Source::Image(source) = &shown.layer.source else { return None };
    let steps = &pbr.channels[shown.layer.channel?].steps;
    let step = steps.iter().find(|step| step.position == shown.position)?;
    let uv = *step.sample.coordinates.first_chunk()?;
    Some(Projected {
        layer: ImageLayer { title: &shown.layer.text.title, source, texture: shown.texture? },
        uv,
        value: step.sample.value.first(),
    })
}

/// The map as an image that is kept as it is.
fn original<'a, 'g>(
    graph: &'g Graph,
    pbr: Pbr<'_, 'g>,
    layers: &[ShownLayer<'a>],
    map: Map,
) -> Option<Flat<'a>> {
    let &top = layers.iter().rfind(|shown| shown.layer.channel == Some(Channel::Colour))?;
    let factor = scale_of_colour(pbr, map)?;
    let lone = projected(pbr, top).filter(|lone| hides_all_beneath(top, lone.layer))?;
    let step = pbr.channels[Channel::Colour].steps.last().filter(|step| step.sample.strength.is(1.0))?;
    let bare = Pbr { colour: step.sample.value, ..pbr };
    let flat = flattened(graph, bare.texel(map), &[lone])?;
    Some(Flat { factor: Some(factor), ..flat })
}

fn hides_all_beneath(shown: ShownLayer, image: ImageLayer) -> bool {
    let layer = shown.layer;
    let has_holes = image.source.alpha == ImageAlpha::Coverage && image.texture.has_alpha;
    let is_plain = shown.blend == Blend::Normal && !layer.inverted;
    is_plain && !has_holes
}

/// The factor by which a map scales the colour, if it does no more than that and glTF can hold the factor.
fn scale_of_colour(pbr: Pbr, map: Map) -> Option<[f32; 4]> {
    let (components, greatest) = match map {
        Map::BaseColour => (4, 1.0),
        Map::Emission => (3, f32::MAX),
        Map::MetallicRoughness | Map::Specular | Map::Height => return None,
    };
    let [red, green, blue, alpha] = TRIAL;
    let factor = Pbr { colour: 1.0.into(), alpha: ONE, ..pbr }.texel(map).map(Num::known);
    let tried = Pbr { colour: [red, green, blue].into(), alpha: alpha.into(), ..pbr }.texel(map);
    let scales = |at: usize| (tried[at].known() - factor[at] * TRIAL[at]).abs() < 1e-6;
    (0..components).all(|at| scales(at) && (0.0..=greatest).contains(&factor[at])).then_some(factor)
}

/// Tries each layer's projection as the only thing that the map depends on.
fn flattened<'a, 'g>(
    graph: &'g Graph,
    texel: [Num<'g>; 4],
    layers: &[Projected<'a, 'g>],
) -> Option<Flat<'a>> {
    layers.iter().enumerate().find_map(|(position, candidate)| {
        let program = in_terms_of(graph, texel, candidate.uv)?;
        let uv = compile(graph, &candidate.uv).for_lone_points();
        let mut layers: Vec<_> = layers.iter().map(|each| each.layer).collect();
        layers.swap(0, position);
        Some(Flat { uv, program, layers, factor: None })
    })
}

/// The program of `texel` with x and y in the place of u and v, unless it needs to know more about a point.
fn in_terms_of(graph: &Graph, texel: [Num; 4], uv: [Num; 2]) -> Option<Program> {
    let whole = compile(graph, &[&texel[..], &uv].concat());
    let (outputs, place) = whole.outputs.split_at(texel.len());
    let rewrite = |value: Value, op: Op| match (op, place.iter().position(|&own| own == value)) {
        // A constant may be shared with formulas that have nothing to do with the place.
        (Op::Constant(_), _) => Some(op),
        (_, Some(axis)) => Some(Op::Input(Input::Position(axis))),
        (Op::Input(_), None) => None,
        (_, None) => Some(op),
    };
    whole.rewritten(outputs, &rewrite)
}

impl Program {
    /// The same for points that have no neighbours.
    pub fn for_lone_points(&self) -> Self {
        let rewrite = |_, op| Some(if let Op::Derivative(..) = op { Op::Constant(0) } else { op });
        self.rewritten(&self.outputs, &rewrite).expect("no operation is taken away")
    }

    /// The one attribute that its outputs depend on, if there is nothing else.
    pub fn only_attribute(&self) -> Option<AttributeId> {
        let mut found = None;
        for op in &self.ops {
            match *op {
                Op::Input(Input::Attribute(id, _)) if found.is_none_or(|only| only == id) => found = Some(id),
                Op::Input(_) | Op::Texel(..) => return None,
                _ => {}
            }
        }
        found
    }

    /// The attribute whose numbers its outputs are, unchanged.
    pub fn copied_attribute(&self) -> Option<AttributeId> {
        self.only_attribute().filter(|_| self.ops.iter().all(|op| matches!(op, Op::Input(_))))
    }

    /// Replaces each operation, or takes it away. Nothing, if one of `outputs` needs one that was taken away.
    fn rewritten(&self, outputs: &[Value], rewrite: &dyn Fn(Value, Op) -> Option<Op>) -> Option<Self> {
        let graph = Graph::new(Neighbours::Quads);
        let mut values: Vec<Option<Value>> = Vec::with_capacity(self.ops.len());
        for (position, &op) in self.ops.iter().enumerate() {
            let has_operands = |op: &Op| op.operands().iter().all(|operand| values[operand.0].is_some());
            let kept = rewrite(Value(position), op).filter(has_operands);
            let renumbered = kept.map(|op| op.renumbered(|old| values[old.0].unwrap_or(old)));
            values.push(renumbered.map(|op| graph.add(op)));
        }
        let outputs: Option<Vec<_>> = outputs.iter().map(|old| values[old.0]).collect();
        Some(graph.compile(&outputs?))
    }
}
