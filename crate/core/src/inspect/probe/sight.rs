//! Every surface that one pixel sees, and the colour that they make together.

use glam::Vec3;

use super::{blending::blend, surface::Probe, viewing::Viewing};
use crate::{
    base::limits,
    inspect::{
        drawn,
        error::Result,
        spot::{Located, Spot, polygon_number},
    },
    model::{Hit, Hits, LevelId, NodeId, Sides},
    prelude::*,
    shade::{Camera, UNSEEN},
};

/// How far a spot may be from the place that is seen for it, as a share of its object's radius.
const SAME_PLACE: f32 = 1e-3;

/// What a pixel sees. From the back, each surface makes `added + behind × passed` of what is behind it.
#[apply(plain_data)]
pub struct Sight {
    /// From the front to the first that is solid, and up to [`limits::TRACED_SURFACES`].
    pub surfaces: Vec<Probe>,
    /// Which of them the spot is on. Absent if it is covered, hidden or turned away.
    pub spot: Option<usize>,
    /// Whether the look hides the surface or the layer that the spot is on.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_hidden: bool,
    /// The colour behind the model, if it shows through them all.
    pub backdrop: Option<[f32; 3]>,
    /// Red, green and blue on screen, from 0 to 255. Absent if the pixel sees more surfaces than were traced.
    pub colour: Option<[u8; 3]>,
}

/// The pixel in which the camera sees a spot.
pub(in crate::inspect) fn sight(viewing: Viewing, spot: &Spot) -> Result<Sight> {
    let open = viewing.open;
    let model = &open.model;
    let located = spot.locate(model, LevelId::new(viewing.look.level))?;
    let at = Vec3::from(located.hit.map_or(spot.at, |hit| hit.interpolate(&model.buffers.positions)));
    let item = located.hit.and_then(|hit| model.item_of(hit.node)).map(NodeId::index);
    let in_world = located.hit.map_or(at, |hit| open.world().place_of(hit));
    let ray = (in_world - Vec3::from(viewing.camera.eye)).into();
    let mut hits = cast(viewing, ray);
    let surfaces = trace(viewing, &mut hits);

    let is_the_spot = |seen: &Probe| {
        let is_there =
            at.distance(seen.at.into()) <= open.origin(located.material).bounds.radius * SAME_PLACE;
        is_there && seen.position == located.material.index() && seen.item_position() == item
    };
    let spot = surfaces.iter().position(is_the_spot);
    let is_hidden = located.hit.is_some_and(|hit| viewing.look.hidden().has(hit.node, hit.material));
    let is_open = lets_light_through(&surfaces);
    if is_open && hits.next().is_some() {
        return Ok(Sight { surfaces, spot, is_hidden, backdrop: None, colour: None });
    }

    let stage = open.stage(viewing.look);
    let backdrop = stage.map_or(viewing.screen.backdrop, |stage| stage.backdrop(&[ray])[0]);
    let colour = blend(&surfaces, backdrop);
    Ok(Sight { surfaces, spot, is_hidden, backdrop: is_open.then_some(backdrop), colour: Some(colour) })
}

/// Of the surfaces along a ray from the eye, the spot on the one that does most to the pixel.
pub(in crate::inspect) fn pick(viewing: Viewing, direction: [f32; 3]) -> Option<Spot> {
    let surfaces = trace(viewing, &mut cast(viewing, direction));
    let mut reach = Vec3::ONE;
    let mut most = UNSEEN;
    let mut foremost = surfaces.first()?;
    for surface in &surfaces {
        let passed = Vec3::from(surface.passed);
        let effect = reach.dot(Vec3::from(surface.added).max(Vec3::ONE - passed));
        if effect > most {
            most = effect;
            foremost = surface;
        }
        reach *= passed;
    }
    Some(Spot {
        polygon: foremost.polygon,
        item: foremost.item_position(),
        material: Some(foremost.position),
        texel: foremost.texel().filter(|_| viewing.open.is_preview),
        ..Spot::at(foremost.at)
    })
}

fn cast(Viewing { open, look, camera, .. }: Viewing, direction: [f32; 3]) -> Hits {
    let mut primitives = open.model.primitives(LevelId::new(look.level));
    drawn::keep_shown(open, look, &mut primitives);
    let mut shown = Vec::new();
    for (node, primitive) in primitives {
        let has_backs = look.back_faces || open.model[primitive.material].double_sided;
        shown.push((node, primitive, if has_backs { Sides::Both } else { Sides::Front }));
    }
    open.world().cast_ray(&shown, on_near_plane(camera, direction), direction)
}

/// Where a ray from the eye starts to be seen.
fn on_near_plane(camera: Camera, direction: [f32; 3]) -> [f32; 3] {
    let frustum = camera.frustum();
    let [.., forward] = frustum.axes.map(Vec3::from);
    let depth = forward.dot(direction.into());
    let reach = if depth > 0.0 { frustum.near / depth } else { 0.0 };
    (Vec3::from(camera.eye) + Vec3::from(direction) * reach).into()
}

/// Takes hits until they cover all that is behind them.
fn trace(viewing: Viewing, hits: &mut Hits) -> Vec<Probe> {
    let mut surfaces = Vec::new();
    while surfaces.len() < limits::TRACED_SURFACES && lets_light_through(&surfaces) {
        let Some(hit) = hits.next() else { break };
        surfaces.push(probe_hit(viewing, hit));
    }
    surfaces
}

fn probe_hit(viewing: Viewing, hit: Hit) -> Probe {
    let model = &viewing.open.model;
    let at = hit.interpolate(&model.buffers.positions);
    let spot = Spot { polygon: polygon_number(model, hit), ..Spot::at(at) };
    viewing.probe(&spot, Located { material: hit.material, hit: Some(hit) })
}

fn lets_light_through(surfaces: &[Probe]) -> bool {
    !surfaces.last().is_some_and(Probe::is_solid)
}

impl Probe {
    fn item_position(&self) -> Option<usize> {
        self.item.as_ref().map(|item| item.position)
    }

    /// The pixel that its lowest layer reads. Without a layer, a material's flat picture is all one colour.
    fn texel(&self) -> Option<[usize; 2]> {
        let lowest = self.channels.iter().flat_map(|channel| &channel.layers).next();
        lowest.map_or(Some([0, 0]), |layer| layer.pixel)
    }
}
