//! Node graphs. In LWO3, the Standard and Principled materials become a surface's channels, and the constants,
//! images and texture layers that feed them become its values and blocks. In any form, every image that a node
//! names is part of its surface's chain.

mod attribute;
mod graph;
mod image_node;
mod images;
mod inputs;
mod materials;
mod remainder;

pub(super) use self::{
    graph::Graph,
    images::{NodeImage, images},
    remainder::Remainder,
};
