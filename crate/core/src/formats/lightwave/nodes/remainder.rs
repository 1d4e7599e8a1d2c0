//! What a material of nodes has beyond a surface's channels and blocks.

use crate::{
    base::{Span, Spanned, limits},
    model::{Caveats, Material},
    prelude::*,
};

#[derive(Default)]
pub struct Remainder {
    pub emission: [f32; 3],
    pub specular_colour: Option<[f32; 3]>,
    /// A sentence on how its own way of shading was turned into channels.
    pub approximation: Option<&'static str>,
    /// The names of the nodes and inputs that are not evaluated.
    pub left_out: Vec<Spanned<String>>,
}

impl Remainder {
    /// Past the limit, one entry stands for all the rest.
    pub fn leave_out(&mut self, name: &str, span: Span) {
        match self.left_out.len() {
            ..limits::LISTED_NAMES => self.left_out.push(span.holding(name.to_owned())),
            limits::LISTED_NAMES => self.left_out.push(span.holding("(more)".to_owned())),
            _ => {}
        }
    }

    pub fn give_to(&self, material: &mut Material) {
        material.lighting.emission = self.emission;
        if let Some(colour) = self.specular_colour {
            material.lighting.specular_colour = colour;
        }
        if let Some(sentence) = self.approximation {
            material.caveats.approximate(sentence);
        }
    }
}
