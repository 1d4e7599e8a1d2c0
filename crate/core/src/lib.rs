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

mod asset;
mod base;
mod catalog;
mod export;
mod formats;
mod image;
mod inspect;
pub mod model;
mod prelude;
mod read;
pub mod render;
mod report;
pub mod shade;

pub use crate::{
    asset::{
        Fact, Format, Kind, Level, LinkRole, Polyline, Value,
        raster::{Reading, UnknownReading},
    },
    base::{
        Code, Finding, Key, Mark, Name, Remark, Severity, Span, Spanned, inert, limits, parallel, path, words,
    },
    catalog::{
        Address, Candidate, Catalog, Cause, Chain, ChainSummary, Count, Decision, DecisionKind, Decisions,
        EditError, Entry, FileCounts, Folder, Lack, Link, Linked, Listing, MaterialCounts, MissingMap,
        MissingObject, NamedFiles, OtherLink, Outcome, Overview, Place, Query, Report, Row, Standing, Status,
        StoredFile, StoredFinding, StoredMark, StoredPalette, StoredPick, StoredSubstitute, Suggestion,
        Verdict, Wanted, Workspace, WorkspaceError,
    },
    export::{Export, ExportFormat, Glb, bundle},
    formats::{
        GreyTiff, HEAD_BYTES,
        division::{
            biz::UnknownBlock,
            geometry::{GeometrySummary, LeftOut, LevelSummary},
            records::{Material, Ramp, Texture},
            settings::Setting,
        },
        is_cut_jpeg, zip,
    },
    image::{Colour, Image, Rgba},
    inspect::*,
    model::{Bounds, Caveat, Fidelity, FlatMesh as Mesh, MeshLayer, MeshPart, MeshSurface, Shape, Shaping},
    read::{Field, Structure},
    report::{
        BlockSummary, Description, Evidence, ItemSummary, Observation, SurfaceSummary, csv, describe,
        describe_at, html,
    },
    shade::{Camera, FirstView},
};
