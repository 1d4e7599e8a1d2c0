//! Writes one region: its materials, and a primitive for each kind of thing that it draws in each node.

use glam::Vec3;
use strum::VariantArray;

use super::{
    drawing::{Drawing, Wearing},
    error::Result,
    maps::{Baked, Maps, Slot},
    material,
    plan::{Method, Plan},
    primitive,
    region::{Part, Triangle},
    schema::{Primitive, gl},
    sharing::Sharing,
    sizes::Sizes,
    writer::Writer,
};
use crate::{
    model::{Buffers, Model},
    prelude::*,
    render::bake::Baker,
    shade::{Map, Program},
};

/// What every region of a model is written with.
pub struct Surfaces<'s, 'a> {
    pub writer: Writer<'a>,
    pub model: &'s Model,
    pub buffers: &'s Buffers,
    pub sizes: Sizes,
    /// For each of the model's sheets, once it has been baked.
    pub sheets: Vec<Option<Baked>>,
    /// For each of the model's nodes.
    pub primitives: Vec<NodePrimitives>,
}

/// What has been written for one node.
#[derive(Clone, Default)]
pub struct NodePrimitives {
    /// Those that every instance of its mesh draws.
    pub shared: Vec<Primitive>,
    /// Those that are made for its place in a scene.
    pub own: Vec<Primitive>,
}

/// The corners of one kind of thing in one node.
struct Stretch<'a> {
    part: &'a Part<'a>,
    mode: u32,
    corners: &'a [u32],
}

impl<'a> Stretch<'a> {
    fn of_triangles(part: &'a Part<'a>) -> Self {
        Self { part, mode: gl::TRIANGLES, corners: part.triangles.as_flattened() }
    }
}

impl<'a> Surfaces<'_, 'a> {
    /// Adds to `notes` whatever turns out to be lost.
    pub fn write(&mut self, plan: &Plan<'a>, notes: &mut Vec<String>) -> Result<()> {
        if plan.region.has_triangles() {
            self.triangles(plan, notes)?;
        }
        if plan.region.has_lines_or_points() {
            self.lines_and_points(plan, notes)?;
        }
        Ok(())
    }

    fn triangles(&mut self, plan: &Plan<'a>, notes: &mut Vec<String>) -> Result<()> {
        let stretches: Vec<_> = plan.region.parts.iter().map(Stretch::of_triangles).collect();
        let mut maps = Maps::new(plan, self.buffers, &self.sizes);
        let base = &plan.methods[Map::BaseColour as usize];
        let at_vertices = base.program().filter(|_| maps.is_untextured(base));
        let colours = at_vertices.map(|program| self.colours(plan, program, &stretches));

        let mut slots = Vec::new();
        for (&map, method) in Map::VARIANTS.iter().zip(&plan.methods) {
            let slot = if maps.is_untextured(method) {
                untextured(self.buffers, plan, map, &plan.triangles, colours.as_deref())
            } else {
                maps.slot(&mut self.writer, &mut self.sheets, map, method)?
            };
            slots.push(slot);
        }
        notes.append(&mut maps.notes);
        let uv_sets = maps.uv_sets;
        let wearing = Wearing {
            uv_sets: &uv_sets,
            normal_map_set: slots[Map::Height as usize].texture.map(|texture| texture.tex_coord),
            ..self.wearing(plan, &slots, notes)
        };
        self.draw(plan, &stretches, &wearing, colours.as_deref())
    }

    /// They have no area for a texture, so they get a material of their own with colours at their vertices.
    fn lines_and_points(&mut self, plan: &Plan<'a>, notes: &[String]) -> Result<()> {
        let mut stretches = Vec::new();
        for part in &plan.region.parts {
            stretches.push(Stretch { part, mode: gl::LINES, corners: part.lines });
            stretches.push(Stretch { part, mode: gl::POINTS, corners: part.points });
        }
        let base = &plan.methods[Map::BaseColour as usize];
        let colours = base.program().map(|program| self.colours(plan, program, &stretches));
        let vertices = stretches.iter().flat_map(|stretch| stretch.corners);
        let dots: Vec<_> = vertices.map(|&vertex| [vertex; 3]).collect();
        let slot = |&map: &Map| untextured(self.buffers, plan, map, &dots, colours.as_deref());
        let slots: Vec<_> = Map::VARIANTS.iter().map(slot).collect();
        let wearing = self.wearing(plan, &slots, notes);
        self.draw(plan, &stretches, &wearing, colours.as_deref())
    }

    /// The base colour at each corner of the stretches, in turn.
    fn colours(&self, plan: &Plan, program: &Program, stretches: &[Stretch]) -> Vec<[f32; 4]> {
        let corners: Vec<_> = stretches.iter().flat_map(|stretch| stretch.corners).copied().collect();
        Baker { program, images: &plan.images, buffers: self.buffers }.at_vertices(&corners)
    }

    /// Writes a material, to be worn without textures.
    fn wearing(&mut self, plan: &Plan<'a>, slots: &[Slot], notes: &[String]) -> Wearing<'a> {
        let coloured_by = match plan.methods[Map::BaseColour as usize] {
            Method::VertexColours(attribute, _) => Some(attribute),
            _ => None,
        };
        let position = material::write(&mut self.writer.root, plan.material, slots, notes);
        Wearing { material: plan.material, position, uv_sets: &[], normal_map_set: None, coloured_by }
    }

    fn draw(
        &mut self,
        plan: &Plan,
        stretches: &[Stretch],
        wearing: &Wearing,
        colours: Option<&[[f32; 4]]>,
    ) -> Result<()> {
        let mut first_corner = 0;
        for &Stretch { part, mode, corners } in stretches.iter().filter(|stretch| !stretch.corners.is_empty())
        {
            let node = &self.model[part.node];
            let drawing = Drawing {
                mode,
                corners,
                first_corner,
                // In a scene, each instance has a pivot of its own.
                pivot: if self.model.scene.is_some() { Vec3::ZERO } else { node.pivot.into() },
                colours: colours.map(|all| &all[first_corner..]),
                targets: node.mesh.map_or(&[], |mesh| &self.model[mesh].targets),
                cuts: &part.cuts,
            };
            let NodePrimitives { shared, own } = &mut self.primitives[part.node.index()];
            let list = if plan.region.sharing == Sharing::EachInstance { own } else { shared };
            list.push(primitive::write(&mut self.writer, self.buffers, drawing, wearing)?);
            first_corner += corners.len();
        }
        Ok(())
    }
}

/// A map without a texture: its mean over `triangles`, unless it is the base colour and the vertices have that.
fn untextured(
    buffers: &Buffers,
    plan: &Plan,
    map: Map,
    triangles: &[Triangle],
    colours: Option<&[[f32; 4]]>,
) -> Slot {
    match (&plan.methods[map as usize], colours) {
        (Method::Constant(value), _) => Slot::constant(*value),
        (_, Some(colours)) if map == Map::BaseColour => {
            Slot { has_alpha: colours.iter().any(|colour| colour[3] < 1.0), ..Slot::constant([1.0; 4]) }
        }
        (Method::VertexColours(_, program) | Method::Flat(program, _) | Method::Atlas(program), _) => {
            Slot::constant(Baker { program, images: &plan.images, buffers }.mean(triangles))
        }
    }
}
