//! From a place in an image to a colour: wrapping and filtering.

use super::{
    mapping::Uv,
    num::{Num, ONE, Triple, ZERO},
};
use crate::{formats::lightwave::block::Wrap, image::Image, prelude::*};

/// An image, and the texture unit that a shader finds it on.
#[derive(Clone)]
pub struct Texture {
    pub image: Rc<Image>,
    pub unit: usize,
}

#[derive(Clone, Copy)]
pub struct Filter {
    pub wrap: [Wrap; 2],
    /// Whether to blend the four nearest pixels.
    pub blends_pixels: bool,
    /// The width of the filter in screen pixels where the image is shrunk, or 0 for none.
    pub antialiasing: f32,
}

/// A coordinate brought within 0 to 1, and 0 where the image is reset to black.
fn wrap(coordinate: Num, mode: Wrap) -> (Num, Num) {
    match mode {
        Wrap::Reset => (coordinate.saturate(), ONE - (coordinate - 0.5).abs().above(0.5)),
        Wrap::Repeat => (coordinate.fract(), ONE),
        Wrap::Mirror => (ONE - ((coordinate * 0.5).fract() * 2.0 - 1.0).abs(), ONE),
        Wrap::Edge => (coordinate.saturate(), ONE),
    }
}

/// An image that exactly fits its object puts whole faces at 0 or 1, where rounding would pick a side at random.
fn off_the_border(coordinate: Num) -> Num {
    const MARGIN: f32 = 1e-5;
    (coordinate - 0.5).abs().above(0.5 + MARGIN).select(coordinate, coordinate.max(MARGIN).min(1.0 - MARGIN))
}

impl Texture {
    fn sides(&self) -> [f32; 2] {
        [self.image.width as f32, self.image.height as f32]
    }

    /// Rightward and downward, in pixels, not yet wrapped.
    fn position<'p>(&self, [u, v]: [Num<'p>; 2]) -> [Num<'p>; 2] {
        let [width, height] = self.sides();
        [off_the_border(u) * width, (ONE - off_the_border(v)) * height]
    }

    fn column_and_row(&self, [s, t]: [f32; 2]) -> [usize; 2] {
        let [width, height] = self.sides();
        [((s * width) as usize).min(self.image.width - 1), ((t * height) as usize).min(self.image.height - 1)]
    }

    /// The pixel nearest to a place, unless that is outside a reset image.
    pub fn nearest(&self, uv: [f32; 2], modes: [Wrap; 2]) -> Option<[usize; 2]> {
        let ([s, t], inside) =
            self.wrapped(self.position(uv.map(Num::Known)).map(|at| at.floor() + 0.5), modes);
        inside.is(1.0).then(|| self.column_and_row([s.value(), t.value()]))
    }

    fn wrapped<'p>(&self, position: [Num<'p>; 2], modes: [Wrap; 2]) -> ([Num<'p>; 2], Num<'p>) {
        let [(s, across), (t, down)] =
            [0, 1].map(|axis| wrap(position[axis] / self.sides()[axis], modes[axis]));
        ([s, t], across * down)
    }

    /// The pixel at a position, or an average of `2 ^ level` pixels around it on the GPU.
    fn tap<'p>(&self, position: [Num<'p>; 2], level: Num<'p>, modes: [Wrap; 2]) -> [Num<'p>; 4] {
        let ([s, t], inside) = self.wrapped(position, modes);
        let [r, g, b, a] = match (s, t) {
            (Num::Emitted(program, _), _) | (_, Num::Emitted(program, _)) => {
                program.quad(&format!("textureLod(u_image{}, vec2($, $), $)", self.unit), &[s, t, level])
            }
            (Num::Known(s), Num::Known(t)) => {
                let [x, y] = self.column_and_row([s, t]);
                self.image.pixels[y * self.image.width + x].map(|byte| Num::Known(f32::from(byte) / 255.0))
            }
        };
        [r * inside, g * inside, b * inside, ONE.mix(a, inside)]
    }

    /// How many of the image's pixels one screen pixel spans.
    fn footprint<'p>(&self, Uv { uv: [u, v], seam }: Uv<'p>) -> Num<'p> {
        let ([width, height], steps) = (self.sides(), u.per_pixel().into_iter().zip(v.per_pixel()));
        steps.fold(ZERO, |widest, (du, dv)| {
            let du = if seam == 0.0 { du } else { du - (du / seam + 0.5).floor() * seam };
            widest.max(Triple([du * width, dv * height, ZERO]).length())
        })
    }

    /// The colour and alpha at a place.
    pub fn sample<'p>(&self, place: Uv<'p>, filter: Filter) -> (Triple<'p>, Num<'p>) {
        let mix =
            |a: [Num<'p>; 4], b: [Num<'p>; 4], share| core::array::from_fn(|at| a[at].mix(b[at], share));
        let pixel = |x: Num<'p>, y: Num<'p>| self.tap([x.floor() + 0.5, y.floor() + 0.5], ZERO, filter.wrap);
        let [x, y] = self.position(place.uv);
        let mut colour = if filter.blends_pixels {
            let (x, y) = (x - 0.5, y - 0.5);
            let row = |y| mix(pixel(x, y), pixel(x + 1.0, y), x.fract());
            mix(row(y), row(y + 1.0), y.fract())
        } else {
            pixel(x, y)
        };
        if filter.antialiasing > 0.0 {
            let level = (self.footprint(place) * filter.antialiasing).log2().max(0.0);
            colour = mix(colour, self.tap([x, y], level, filter.wrap), level.min(1.0));
        }
        let [r, g, b, a] = colour;
        (Triple([r, g, b]), a)
    }
}
