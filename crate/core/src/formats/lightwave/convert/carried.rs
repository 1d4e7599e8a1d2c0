//! The vertex maps that a surface's vertices carry: those that it reads, then its other UVs and colours.

use super::{
    coverage,
    maps::{MapIndex, MapName, UsedMaps},
};
use crate::{
    base::{
        limits,
        words::{and_more, first_names, grouped},
    },
    formats::lightwave::object::Object,
    model::{Caveats, Material},
    prelude::*,
    read::Reader,
};

#[derive(Default)]
pub struct Carried<'a> {
    /// In the order of the material's attributes.
    pub names: Vec<MapName<'a>>,
    /// The first few of those that the limit left no room for.
    left_out: Vec<&'a str>,
    left_out_count: usize,
}

impl<'a> Carried<'a> {
    /// For each surface. A sentence is added to `notes` if there are too many maps to look through.
    pub fn of(object: &'a Object, file: Reader, maps: &MapIndex<'a>, notes: &mut Vec<String>) -> Vec<Self> {
        let read = |surface| Self { names: UsedMaps::of(surface).0, ..Self::default() };
        let mut all: Vec<_> = object.surfaces.iter().map(read).collect();

        let mut unread = maps.names_where(MapName::is_uv_or_colour);
        unread.retain(|name| all.iter().any(|carried| !carried.names.contains(name)));
        if unread.len() > limits::UNREAD_MAPS {
            unread.truncate(limits::UNREAD_MAPS);
            let limit = grouped(limits::UNREAD_MAPS);
            notes.push(format!(
                "Past the first {limit} UV and colour maps, which is the limit, a surface has only those that it reads."
            ));
        }
        coverage::find(object, file, maps, &unread, &mut |surface, name| all[surface].add(name));
        all
    }

    fn add(&mut self, name: MapName<'a>) {
        if self.names.contains(&name) {
            return;
        }
        if self.names.len() < limits::SURFACE_MAPS {
            return self.names.push(name);
        }
        self.left_out_count += 1;
        if self.left_out.len() < limits::SURFACE_MAPS {
            self.left_out.push(name.name);
        }
    }

    /// Makes them a material's attributes.
    pub fn give_to(&self, material: &mut Material) {
        material.attributes = self.names.iter().map(|name| name.attribute()).collect();
        if self.left_out.is_empty() {
            return;
        }
        let limit = limits::SURFACE_MAPS;
        let named = and_more(first_names(&self.left_out, limit), self.left_out_count - self.left_out.len());
        material.caveats.not_evaluated(&format!(
            "It has more than {limit} vertex maps, which is the limit. Left out: {named}."
        ));
    }
}
