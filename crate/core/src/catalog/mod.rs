//! The open files, and what their names resolve to. It knows outlines, and no one format.
//!
//! [`Catalog`] keeps a `Graph` of files and resolved references up to date. Each of the other modules is one
//! walk over that graph, and [`Linked`] is their public face.

mod address;
mod causes;
pub(crate) mod chain;
mod edge;
pub(crate) mod endings;
mod entry;
pub(crate) mod explain;
mod files;
mod finder;
mod frames;
mod graph;
pub(crate) mod guesses;
mod likeness;
mod link;
mod linked;
mod listing;
mod marks;
pub(crate) mod materials;
mod missing;
mod missing_objects;
mod named_files;
mod names;
mod nearness;
pub(crate) mod needs;
pub(crate) mod notice;
mod overview;
mod report;
mod resolve;
mod room;
mod row;
mod scope;
mod search;
mod shortlist;
pub(crate) mod starts;
pub(crate) mod status;
mod suggest;
mod target;
mod tree;
mod twins;
pub(crate) mod users;
mod verdict;
pub(crate) mod wants;
mod workspace;

pub use self::{
    address::Address,
    causes::Cause,
    entry::Entry,
    files::Catalog,
    link::{Candidate, Chain, Link, Outcome, Place, Suggestion, Wanted},
    linked::Linked,
    listing::{Listing, Query},
    missing::MissingMap,
    missing_objects::MissingObject,
    named_files::NamedFiles,
    overview::{Count, Overview},
    report::{ChainSummary, OtherLink, Report},
    row::{Folder, Row},
    status::Status,
    verdict::{FileCounts, MaterialCounts, Verdict},
    workspace::{
        decisions::{Decision, DecisionKind, Decisions, Standing},
        edit::EditError,
        format::{
            Lack, StoredFile, StoredFinding, StoredMark, StoredPalette, StoredPick, StoredSubstitute,
            Workspace, WorkspaceError,
        },
    },
};
pub(crate) use self::{
    edge::{Edge, Miss},
    frames::FrameFiles,
    graph::Graph,
    target::{FileId, Target},
};
