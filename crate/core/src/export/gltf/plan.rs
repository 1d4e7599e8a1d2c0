//! For each of a material's maps, the way to make it that loses least.

use glam::{Vec2, Vec3};
use strum::VariantArray;

use super::{
    framing::Framing,
    projection::Projector,
    region::{Region, Triangle},
    sheets::{Share, Sheet, Sheets},
    tangents::uvs_per_metre,
    textured::Textured,
};
use crate::{
    base::{limits, words::grouped},
    model::{AttributeId, AttributeKind, Bounds, Buffers, Material, Projection},
    prelude::*,
    render::{Mipmaps, bake::Charts},
    shade::{Flat, Formula, Map, Mipmap, Program, Recipe, Shader},
};

/// How a map is made.
pub enum Method<'a> {
    Constant([f32; 4]),
    /// The base colour, from this attribute and nothing else.
    VertexColours(AttributeId, Program),
    /// In its images' own space, which may be as the image itself.
    Flat(Program, Box<Projected<'a>>),
    Atlas(Program),
}

/// A flat map with its place on a region.
pub struct Projected<'a> {
    pub flat: Flat<'a>,
    pub framing: Framing,
    /// Three for each of the region's triangles, with v up.
    pub uvs: Vec<Vec2>,
    pub pixels: Pixels,
}

/// Where a flat map's texture comes from.
#[derive(Clone, Copy)]
pub enum Pixels {
    /// The map is its image as it is, times this.
    Original([f32; 4]),
    Baked(Share),
}

/// A region and how its material is to be made.
pub struct Plan<'a> {
    pub region: Region<'a>,
    pub material: &'a Material,
    /// Of the object that it belongs to.
    bounds: Bounds,
    /// One for each texture unit.
    pub images: Vec<Mipmap<'a>>,
    /// The region's, if any map varies over them.
    pub triangles: Vec<Triangle>,
    /// One for each [`Map`], in order.
    pub methods: Vec<Method<'a>>,
    /// Present if a map needs an atlas. They are measured in its object's radii.
    pub charts: Option<Charts>,
    pub notes: Vec<String>,
}

/// What the plans of one model share.
pub struct Planner<'a> {
    /// The model's, with the vertices that refining adds.
    pub buffers: Buffers,
    pub sheets: Sheets<'a>,
    spare_triangles: usize,
    mipmaps: Mipmaps<'a>,
}

impl<'a> Planner<'a> {
    pub fn new(buffers: Buffers) -> Self {
        Self {
            buffers,
            sheets: Sheets::default(),
            spare_triangles: limits::ADDED_TRIANGLES,
            mipmaps: Mipmaps::default(),
        }
    }

    pub fn plan(&mut self, region: Region<'a>, textured: &Textured<'a>, shader: &Shader<'a>) -> Plan<'a> {
        let material = shader.material();
        let recipes: Vec<_> = Map::VARIANTS.iter().map(|&map| shader.recipe(map)).collect();
        let mut plan = Plan {
            region,
            material,
            bounds: textured.bounds,
            images: textured.images.clone(),
            triangles: Vec::new(),
            methods: Vec::new(),
            charts: None,
            notes: Vec::new(),
        };
        for recipe in &recipes {
            if let Recipe::Varying(formula) = recipe
                && let Some(flat) = &formula.flat
            {
                self.refine(&mut plan, flat);
            }
        }
        if recipes.iter().any(|recipe| matches!(recipe, Recipe::Varying(_))) {
            plan.triangles = plan.region.triangles();
        }
        plan.methods =
            Map::VARIANTS.iter().zip(recipes).map(|(&map, recipe)| self.method(&plan, map, recipe)).collect();
        for program in plan.methods.iter().filter(|method| method.bakes()).filter_map(Method::program) {
            self.mipmaps.complete(program, &mut plan.images);
        }
        if plan.methods.iter().any(|method| matches!(method, Method::Atlas(_))) {
            plan.charts = Some(self.charts(&plan));
        }
        plan
    }

    fn refine(&mut self, plan: &mut Plan, flat: &Flat) {
        let had_spare = self.spare_triangles > 0;
        let projector = Projector::new(flat, &plan.images);
        for part in &mut plan.region.parts {
            projector.refine(&mut self.buffers, part, plan.bounds.radius, &mut self.spare_triangles);
        }
        if had_spare && self.spare_triangles == 0 {
            plan.notes.push(format!(
                "Curved projections needed more than {} new triangles, which is the limit, so from here on they may slide.",
                grouped(limits::ADDED_TRIANGLES)
            ));
        }
    }

    fn method(&mut self, plan: &Plan, map: Map, recipe: Recipe<'a>) -> Method<'a> {
        let Formula { program, flat } = match recipe {
            Recipe::Constant(value) => return Method::Constant(value),
            Recipe::Varying(formula) => *formula,
        };
        let is_colour = |id: &AttributeId| plan.material.attributes[id.index()].kind == AttributeKind::Colour;
        if let Some(attribute) = program.only_attribute().filter(is_colour)
            && map == Map::BaseColour
        {
            return Method::VertexColours(attribute, program);
        }
        match flat.and_then(|flat| self.project(plan, map, flat)) {
            Some(projected) => Method::Flat(program, Box::new(projected)),
            None => Method::Atlas(program),
        }
    }

    fn project(&mut self, plan: &Plan, map: Map, flat: Flat<'a>) -> Option<Projected<'a>> {
        // UVs have no perspective.
        if let Projection::Front { .. } = flat.layers[0].source.projection {
            return None;
        }
        let projector = Projector::new(&flat, &plan.images);
        let uvs = projector.corners(&self.buffers, &plan.triangles);
        let framing = Framing::of(&flat.layers, &uvs, projector.turn)?;
        let pixels = match flat.factor.filter(|_| framing.border() == [0; 2]) {
            Some(factor) => Pixels::Original(factor),
            None => {
                let scale = (map == Map::Height).then(|| uvs_per_metre(&self.buffers, &plan.triangles, &uvs));
                Pixels::Baked(self.sheets.share(Sheet::new(map, &flat, framing, scale)))
            }
        };
        Some(Projected { flat, framing, uvs, pixels })
    }

    /// Lengths are taken in radii, so that their products neither overflow nor vanish.
    fn charts(&self, plan: &Plan) -> Charts {
        let Bounds { centre, radius, .. } = plan.bounds;
        let in_radii = |corner: [f32; 3]| {
            let place = (Vec3::from(corner) - Vec3::from(centre)) / radius;
            if place.is_finite() { place } else { Vec3::ZERO }
        };
        let corners: Vec<_> =
            plan.triangles.iter().map(|&triangle| self.buffers.corners(triangle).map(in_radii)).collect();
        Charts::new(&corners)
    }
}

impl Method<'_> {
    /// The program that gives the map at any point, unless it is constant.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Constant(_) => None,
            Self::VertexColours(_, program) | Self::Flat(program, _) | Self::Atlas(program) => Some(program),
        }
    }

    /// Whether it makes a new image.
    pub fn bakes(&self) -> bool {
        match self {
            Self::Constant(_) | Self::VertexColours(..) => false,
            Self::Flat(_, projected) => matches!(projected.pixels, Pixels::Baked(_)),
            Self::Atlas(_) => true,
        }
    }
}
