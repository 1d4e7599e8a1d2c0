//! How a chain ends.

use super::{
    Linked, Target,
    resolve::{Miss, Resolution},
};
use crate::{
    asset::{
        Kind,
        outline::{Reference, Wants},
    },
    prelude::*,
};

/// How the chain from a material or surface ends. Later is worse.
#[apply(keyword)]
pub enum Status {
    /// It names no texture.
    Untextured,
    /// It reaches an image.
    Textured,
    /// No file has the map's name.
    MissingMap,
    /// The library has no such texture.
    MissingTexture,
    /// The library has no such material.
    MissingMaterial,
    /// No file has the library's name.
    MissingLibrary,
    /// A file on the way is damaged, or in a format that cannot be read.
    Unreadable,
}

impl Status {
    /// Every status, best first.
    pub const ALL: [Self; 7] = {
        use Status::*;
        [Textured, Untextured, MissingMap, MissingTexture, MissingMaterial, MissingLibrary, Unreadable]
    };

    /// The status as reports write it.
    pub const fn name(self) -> &'static str {
        [
            "untextured",
            "textured",
            "missing-map",
            "missing-texture",
            "missing-material",
            "missing-library",
            "unreadable",
        ][self as usize]
    }
}

impl<'a> Linked<'a> {
    /// Nothing for parts that are not on the way from a model to an image.
    pub(crate) fn status(self, target: Target) -> Option<Status> {
        use Kind::*;
        let of_parts = |kind: Kind| self.parts_of(target.file, kind).map(|part| self.ending(part)).max();
        match self.part(target).kind {
            Model => of_parts(Reference),
            Library => of_parts(Material),
            Object => of_parts(Surface).max(of_parts(Clip).filter(|&status| status > Status::Textured)),
            Reference | Material | Texture | Surface | Layer | Clip => Some(self.ending(target)),
            _ => None,
        }
    }

    pub(crate) fn parts_of(self, file: usize, kind: Kind) -> impl Iterator<Item = Target> {
        let parts = self.entry(file).outline.parts.iter().enumerate();
        parts.filter(move |(_, part)| part.kind == kind).map(move |(part, _)| Target { file, part })
    }

    /// A part's references that lead toward an image. A missing ramp leaves a material textured.
    fn toward_images(self, target: Target) -> impl Iterator<Item = (&'a Reference, Resolution)> {
        self.references(target).filter(|(reference, _)| reference.wants != Wants::Record(Kind::Ramp))
    }

    pub(super) fn ending(self, target: Target) -> Status {
        match self.part(target) {
            part if part.damaged => Status::Unreadable,
            part if target.part == 0 || part.kind == Kind::Slice => {
                if self.can_draw(target.file) {
                    Status::Textured
                } else {
                    Status::Unreadable
                }
            }
            _ => {
                let endings = self.toward_images(target).map(|(reference, resolution)| match resolution {
                    Ok(next) => self.ending(next),
                    Err(miss) => self.ending_at(reference, miss),
                });
                endings.max().unwrap_or(Status::Untextured)
            }
        }
    }

    pub(super) fn ending_at(self, reference: &Reference, miss: Miss) -> Status {
        match (reference.wants, miss) {
            // The name may have been in what was lost.
            (_, Miss::Part(file)) if self.entry(file).is_damaged => Status::Unreadable,
            (Wants::Map(_), Miss::Part(_)) => Status::Unreadable,
            (Wants::Record(_), Miss::File) => Status::MissingLibrary,
            (Wants::Record(Kind::Material), _) => Status::MissingMaterial,
            (Wants::Record(_), _) => Status::MissingTexture,
            _ => Status::MissingMap,
        }
    }

    /// Calls `visit` with each reference to a missing map or image that a part's chains end at.
    pub(super) fn missing_maps_of(self, target: Target, visit: &mut dyn FnMut(&'a Reference)) {
        for (reference, resolution) in self.toward_images(target) {
            match (reference.wants, resolution) {
                (Wants::Map(_) | Wants::Picture, Err(Miss::File)) => visit(reference),
                (Wants::Own(_) | Wants::Record(_), Ok(next)) if !self.part(target).damaged => {
                    self.missing_maps_of(next, visit);
                }
                _ => {}
            }
        }
    }
}
