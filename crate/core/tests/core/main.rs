//! The core's behaviour, through its public API. One binary, so that it is linked once.

mod blocks;
mod bsl;
mod bundle;
mod chains;
mod colouring;
mod corpus;
mod export;
mod gauge;
mod geometry;
mod images;
mod ini;
mod layers;
mod listing;
mod properties;
mod raster;
mod recognition;
mod support;
mod surfaces;
