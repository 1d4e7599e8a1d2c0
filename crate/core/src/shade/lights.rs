//! The light that reaches a point: from the viewer's one lamp, or from a scene's. Nothing casts a shadow.

use core::{array, f32::consts::PI};

use glam::Vec3;

use super::{
    camera::Viewpoint,
    graph::Graph,
    num::{self, Num, ONE, ZERO},
    point::Point,
    program::{Op, Program, Uniform},
    scenery::{AMBIENT, LIGHT_NUMBERS, Scenery},
    triple::Triple,
};
use crate::model::{LightFalloff, LightKind, PosedLight};

/// The viewer's ambient light.
const PREVIEW_AMBIENT: f32 = 0.3;
/// A highlight fades out where less light than this falls, so that it does not end in a hard edge.
const TERMINATOR: f32 = 1.0 / 8.0;
/// A spot's hard edge is this wide, as a difference of cosines.
const LEAST_EDGE: f32 = 1e-5;
/// Nearer than this to a light, in metres, it gets no brighter.
const LEAST_DISTANCE: f32 = 1e-6;

/// A point of a surface, as far as light needs to know it.
#[derive(Clone, Copy)]
pub struct Receiver<'g> {
    pub position: Triple<'g>,
    pub normal: Triple<'g>,
    /// The power that gives a highlight its width.
    pub exponent: Num<'g>,
    /// The power that the cosine of the light is raised to.
    pub softness: Num<'g>,
}

/// What a white surface would show of some light.
#[derive(Clone, Copy)]
pub struct Received<T> {
    pub diffuse: T,
    pub highlight: T,
}

/// The light that comes from all around.
pub fn ambient<'g>(point: &Point<'g>) -> Triple<'g> {
    point.scenery.map_or(PREVIEW_AMBIENT.into(), |scenery| scenery.triple(AMBIENT))
}

/// All other light. The viewer's lamp has the strength `preview` on a surface's colour.
pub fn direct<'g>(point: &Point<'g>, receiver: Receiver<'g>, preview: f32) -> Received<Triple<'g>> {
    match point.scenery {
        Some(scenery) if point.graph.is_for_gpu => call(scenery.graph, receiver),
        Some(scenery) => sum(scenery, receiver, point.to_eye()),
        None => {
            let Received { diffuse, highlight } = receiver.response(point.to_light(), point.to_eye());
            Received { diffuse: (diffuse * preview).into(), highlight: highlight.into() }
        }
    }
}

fn sum<'g>(scenery: Scenery<'g>, receiver: Receiver<'g>, to_eye: Triple<'g>) -> Received<Triple<'g>> {
    let mut sum = Received { diffuse: Triple::from(ZERO), highlight: ZERO.into() };
    for numbers in scenery.lights() {
        let own = Lamp::from_fn(&|nth| numbers[nth].into()).shine_on(receiver, to_eye);
        sum.diffuse = sum.diffuse + own.diffuse;
        sum.highlight = sum.highlight + own.highlight;
    }
    sum
}

/// The same sum, by a loop whose body is [`turn_of_loop`].
fn call<'g>(graph: &'g Graph, receiver: Receiver<'g>) -> Received<Triple<'g>> {
    let Receiver { position, normal, exponent, softness } = receiver;
    let vector = |triple: Triple| graph.add(Op::Vector(triple.0.map(|number| number.value_in(graph))));
    let sum = graph.add(Op::Lights([position, normal, Triple([exponent, softness, ZERO])].map(vector)));
    let triple = |first| Triple::from_fn(|nth| Num::of(graph, Op::Received(first + nth, [sum])));
    Received { diffuse: triple(0), highlight: triple(3) }
}

/// What any one light adds to the six numbers of [`Op::Lights`].
pub fn turn_of_loop() -> Program {
    let graph = Graph::for_gpu();
    let given = |uniform| Num::of(&graph, Op::Uniform(uniform));
    let operand = |nth| Triple::from_fn(|axis| given(Uniform::Receiver(nth, axis)));
    let [exponent, softness, _] = operand(2).0;
    let receiver = Receiver { position: operand(0), normal: operand(1), exponent, softness };
    let to_eye = (Viewpoint::uniform(&graph).eye - receiver.position).normalised();
    let received = Lamp::from_fn(&|nth| given(Uniform::Lamp(nth))).shine_on(receiver, to_eye);
    num::compile(&graph, &[received.diffuse.0, received.highlight.0].concat())
}

impl<'g> Receiver<'g> {
    /// To a white light of strength 1.
    fn response(&self, to_light: Triple<'g>, to_eye: Triple<'g>) -> Received<Num<'g>> {
        let facing = self.normal.dot(to_light).max(0.0);
        let halfway = (to_light + to_eye).normalised();
        let highlight =
            self.normal.dot(halfway).min(1.0).powf(self.exponent) * (facing / TERMINATOR).min(1.0);
        // Points and lines have no normal, and are drawn fully lit.
        let diffuse = self.normal.length().above(0.5).select(facing.powf(self.softness), ONE);
        Received { diffuse, highlight }
    }
}

/// Whether a light changes anything.
pub fn shines(light: &PosedLight) -> bool {
    let has_colour = light.intensity != 0.0 && light.colour != [0.0; 3];
    has_colour && (light.affects_diffuse || light.affects_specular)
}

/// A light in the form that one formula serves for all kinds. [`Lamp::from_fn`] reads it back.
pub fn numbers(light: &PosedLight) -> [f32; LIGHT_NUMBERS] {
    let [x, y, z, w] = light.source();
    let [red, green, blue] = light.colour.map(|component| component * light.intensity);
    let [axis_x, axis_y, axis_z, cone_offset] = cone(light);
    let [loss, range, power] = falloff(light);
    let diffuse = f32::from(light.affects_diffuse);
    let specular = f32::from(light.affects_specular);
    [x, y, z, w, red, green, blue, diffuse, axis_x, axis_y, axis_z, cone_offset, loss, range, power, specular]
}

/// A vector and an offset. The direction to the light, times the one and plus the other, runs from 0 at the rim of
/// the cone to 1 within its soft edge.
fn cone(light: &PosedLight) -> [f32; 4] {
    if light.kind != LightKind::Spot {
        return Vec3::ZERO.extend(1.0).into();
    }
    let cosine = |angle: f32| libm::cosf(angle.clamp(0.0, PI));
    let rim = cosine(light.cone_angle);
    let edge = (cosine(light.cone_angle - light.edge_angle) - rim).max(LEAST_EDGE);
    (light.direction.extend(rim) / -edge).into()
}

/// The share that is lost in each metre, and the `r` and the power of `r / d`.
fn falloff(light: &PosedLight) -> [f32; 3] {
    match light.falloff {
        _ if light.kind == LightKind::Distant => [0.0; 3],
        LightFalloff::None => [light.loss, 0.0, 0.0],
        LightFalloff::Linear => [light.loss + 1.0 / light.range.max(LEAST_DISTANCE), 0.0, 0.0],
        LightFalloff::Inverse => [light.loss, light.range, 1.0],
        LightFalloff::InverseSquare => [light.loss, light.range, 2.0],
    }
}

/// The way from a point to a light, whose [`PosedLight::source`] these four numbers are.
pub fn toward<'g>([x, y, z, w]: [Num<'g>; 4], position: Triple<'g>) -> Triple<'g> {
    Triple([x, y, z]) - position * w
}

/// A scene's light, as formulas see it.
struct Lamp<'g> {
    source: [Num<'g>; 4],
    colour: Triple<'g>,
    affects: Received<Num<'g>>,
    cone_axis: Triple<'g>,
    cone_offset: Num<'g>,
    loss: Num<'g>,
    range: Num<'g>,
    power: Num<'g>,
}

impl<'g> Lamp<'g> {
    fn from_fn(number: &dyn Fn(usize) -> Num<'g>) -> Self {
        let numbers: [Num; LIGHT_NUMBERS] = array::from_fn(number);
        let [
            x,
            y,
            z,
            w,
            red,
            green,
            blue,
            diffuse,
            axis_x,
            axis_y,
            axis_z,
            cone_offset,
            loss,
            range,
            power,
            specular,
        ] = numbers;
        Self {
            source: [x, y, z, w],
            colour: Triple([red, green, blue]),
            affects: Received { diffuse, highlight: specular },
            cone_axis: Triple([axis_x, axis_y, axis_z]),
            cone_offset,
            loss,
            range,
            power,
        }
    }

    fn shine_on(&self, receiver: Receiver<'g>, to_eye: Triple<'g>) -> Received<Triple<'g>> {
        let way = toward(self.source, receiver.position);
        let distance = way.length().max(LEAST_DISTANCE);
        let to_light = way / distance;
        let in_cone = (to_light.dot(self.cone_axis) + self.cone_offset).saturate().eased();
        let strength = self.left_at(distance) * in_cone;
        let Received { diffuse, highlight } = receiver.response(to_light, to_eye);
        Received {
            diffuse: self.colour * (diffuse * strength * self.affects.diffuse),
            highlight: self.colour * (highlight * strength * self.affects.highlight),
        }
    }

    fn left_at(&self, distance: Num<'g>) -> Num<'g> {
        let ratio = self.range / distance;
        let factor = |nth: f32| self.power.above(nth - 0.5).select(ratio, ONE);
        (ONE - distance * self.loss).max(0.0) * factor(1.0) * factor(2.0)
    }
}
