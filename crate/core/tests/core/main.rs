//! The core's behaviour, through its public API. One binary, so that it is linked once.

mod blocks;
mod bsl;
mod bundle;
mod chains;
mod colouring;
mod compare;
mod corpus;
mod dumps_model;
mod export;
mod foreign;
mod gauge;
mod geometry;
mod images;
mod ini;
mod layers;
mod listing;
mod node_images;
mod object_limits;
mod properties;
mod raster;
mod raster_cost;
mod raster_meaning;
mod recognition;
mod support;
mod surfaces;
mod triangulation;
