//! Reads the assets of the BattleTech Tesla pods and of LightWave, and answers one question about
//! them: why does this surface look like this?
//!
//! Data flows one way. A [`Format`] reads one file and knows no other. A [`Catalog`] joins files by
//! their names and knows no byte layouts. An [`Inspector`] turns both into pictures, chains and traces.
//! The crate has no `std`, no `unsafe` and no I/O.
//!
//! One file needs no catalog:
//!
//! ```
//! use texeltrace::{Reading, decode, describe};
//!
//! // A BSL of one texel, whose slice 2 is the nibble 0xC.
//! let header = [1, 1, 4, 4, 0].map(u32::to_le_bytes);
//! let file = [&b"DIV-BSL2"[..], header.as_flattened(), &0x00C0_0000_u32.to_le_bytes()].concat();
//!
//! assert_eq!(describe("SKIN.BSL", &file).format, "BSL");
//! assert_eq!(decode("SKIN.BSL", &file, Reading::Slice(2))?.pixels, [[0xC0, 0xC0, 0xC0, 255]]);
//! # Ok::<(), texeltrace::Finding>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod bundle;
mod catalog;
pub mod csv;
mod evidence;
mod file;
mod finding;
mod format;
mod inspector;
pub mod limits;
mod mesh;
mod order;
mod outline;
pub mod path;
mod pixels;
mod prelude;
mod read;
mod shade;
mod span;
pub mod words;

pub use crate::{
    catalog::{
        Address, Candidate, Catalog, Cause, Chain, ChainSummary, Count, Entry, Folder, Link, Linked, Listing,
        MissingMap, OtherLink, Outcome, Overview, Place, Query, Report, Row, Status, Suggestion,
    },
    evidence::{Evidence, Observation},
    file::{BlockSummary, Description, SurfaceSummary, decode, decode_into, describe, mesh, structure},
    finding::{Code, Finding, Severity},
    format::{
        Format, HEAD_BYTES,
        division::{
            biz::UnknownBlock,
            gim::{Level, Polyline},
            records::{Material, Ramp, Texture},
            settings::Setting,
        },
        raster::Reading,
    },
    inspector::*,
    mesh::{Bounds, Mesh, MeshPart},
    outline::{Fact, Kind},
    pixels::{Image, Rgba},
    read::{Field, Structure},
    shade::{
        camera::Camera,
        caveats::{Caveat, Fidelity},
    },
    span::{Span, Spanned},
};
