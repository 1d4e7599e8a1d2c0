//! From a place in an image to a colour: wrapping and filtering.

use super::{
    graph::Graph,
    mapping::Uv,
    num::{Num, ONE, ZERO},
    program::{Direction, Op},
    triple::Triple,
};
use crate::{
    image::Image,
    model::{Sampler, Wrap},
};

/// How far from an image's border a place is kept. See [`off_the_border`].
const MARGIN: f32 = 1e-5;

/// An image, and the texture unit that a program finds it on.
#[derive(Debug, Clone, Copy)]
pub struct Texture<'a> {
    /// The pixels.
    pub image: &'a Image,
    /// Whether any of them is less than opaque.
    pub has_alpha: bool,
    /// A position among the images that a GPU or an evaluator is given.
    pub unit: usize,
}

#[derive(Clone, Copy)]
pub struct Texel<'g> {
    pub colour: Triple<'g>,
    pub alpha: Num<'g>,
}

impl<'g> Texel<'g> {
    fn mix(self, other: Self, share: Num<'g>) -> Self {
        Self { colour: self.colour.mix(other.colour, share), alpha: self.alpha.mix(other.alpha, share) }
    }
}

/// A coordinate after wrapping.
struct Wrapped<'g> {
    /// From 0 to 1.
    place: Num<'g>,
    /// 0 where the image is reset to black, else 1.
    is_inside: Num<'g>,
}

fn wrap(coordinate: Num, mode: Wrap) -> Wrapped {
    let place = match mode {
        Wrap::Reset | Wrap::Edge => coordinate.saturate(),
        Wrap::Repeat => coordinate.fract(),
        Wrap::Mirror => ONE - ((coordinate * 0.5).fract() * 2.0 - 1.0).abs(),
    };
    let is_inside = if mode == Wrap::Reset { ONE - (coordinate - 0.5).abs().above(0.5) } else { ONE };
    Wrapped { place, is_inside }
}

/// An image that exactly fits its object puts whole faces at 0 or 1, where rounding would pick a side at random.
fn off_the_border(coordinate: Num) -> Num {
    let is_outside = (coordinate - 0.5).abs().above(0.5 + MARGIN);
    is_outside.select(coordinate, coordinate.max(MARGIN).min(1.0 - MARGIN))
}

fn pixel_centre(position: Num) -> Num {
    position.floor() + 0.5
}

impl Texture<'_> {
    /// The column and row of the pixel nearest to a place, unless that is outside a reset image.
    pub fn nearest(self, [u, v]: [f32; 2], modes: [Wrap; 2]) -> Option<[usize; 2]> {
        let position = self.position(Uv::new(u.into(), v.into()));
        let [s, t] = self.wrapped(position.map(pixel_centre), modes);
        let pixel =
            |wrapped: &Wrapped, side: usize| ((wrapped.place.known() * side as f32) as usize).min(side - 1);
        let is_inside = s.is_inside.is(1.0) && t.is_inside.is(1.0);
        is_inside.then(|| [pixel(&s, self.image.width), pixel(&t, self.image.height)])
    }

    /// The colour and alpha at a place.
    pub(super) fn sample<'g>(self, graph: &'g Graph, place: Uv<'g>, sampler: Sampler) -> Texel<'g> {
        let pixel = |x, y| self.fetch(graph, [pixel_centre(x), pixel_centre(y)], ZERO, sampler.wrap);
        let [x, y] = self.position(place);
        let sharp = if sampler.blends_pixels {
            let left = x - 0.5;
            let top = y - 0.5;
            let row = |y| pixel(left, y).mix(pixel(left + 1.0, y), left.fract());
            row(top).mix(row(top + 1.0), top.fract())
        } else {
            pixel(x, y)
        };
        if sampler.antialiasing <= 0.0 {
            return sharp;
        }
        let level = (self.footprint(place) * sampler.antialiasing).log2().max(0.0);
        sharp.mix(self.fetch(graph, [x, y], level, sampler.wrap), level.min(1.0))
    }

    fn sides(self) -> [f32; 2] {
        [self.image.width as f32, self.image.height as f32]
    }

    /// Rightward and downward, in pixels, not yet wrapped.
    fn position(self, place: Uv<'_>) -> [Num<'_>; 2] {
        let [width, height] = self.sides();
        [off_the_border(place.u) * width, (ONE - off_the_border(place.v)) * height]
    }

    fn wrapped(self, [x, y]: [Num<'_>; 2], [across, down]: [Wrap; 2]) -> [Wrapped<'_>; 2] {
        let [width, height] = self.sides();
        [wrap(x / width, across), wrap(y / height, down)]
    }

    /// The pixel at a position, or an average of `2 ^ level` pixels around it.
    fn fetch<'g>(
        self,
        graph: &'g Graph,
        position: [Num<'g>; 2],
        level: Num<'g>,
        modes: [Wrap; 2],
    ) -> Texel<'g> {
        let [s, t] = self.wrapped(position, modes);
        let operands = [s.place, t.place, level].map(|operand| operand.value_in(graph));
        let texel = graph.add(Op::Texel(self.unit, operands));
        let component = |component| Num::of(graph, Op::Component(component, [texel]));
        let is_inside = s.is_inside * t.is_inside;
        Texel { colour: Triple::from_fn(component) * is_inside, alpha: ONE.mix(component(3), is_inside) }
    }

    /// How many of the image's pixels one screen pixel spans.
    fn footprint(self, place: Uv<'_>) -> Num<'_> {
        let [width, height] = self.sides();
        let span = |direction| {
            let across = without_seam(place.u.derivative(direction), place.seam) * width;
            let down = place.v.derivative(direction) * height;
            (across * across + down * down).sqrt()
        };
        span(Direction::Across).max(span(Direction::Up))
    }
}

/// A step in u, less the jump that it makes where it crosses a seam.
fn without_seam<'g>(step: Num<'g>, seam: Num<'g>) -> Num<'g> {
    let jumps = seam.abs().above(0.0).select((step / seam + 0.5).floor(), ZERO);
    step - jumps * seam
}
