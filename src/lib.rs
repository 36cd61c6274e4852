//! Still lifes in Conway's Life, HighLife and their relatives: patterns that a generation leaves unchanged.
//!
//! A [`Pattern`] is what files hold. A [`Board`] is what searches take and return. Everything that can take long is
//! a [`Job`], which its caller advances slice by slice or simply runs. One with many results is also a [`Stream`].
//!
//! ```
//! use still_life::{Board, Job, Rule, Stabilize, StabilizeOptions};
//!
//! let mut board = Board::new(64, 64, Rule::HIGHLIFE)?;
//! board.randomize(0.5, 1)?;
//! let outcome = Stabilize::new(board, &StabilizeOptions::default())?.run()?;
//! assert!(outcome.board.is_some_and(|board| board.is_still()));
//! # Ok::<(), still_life::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read, write, check and name a pattern | [`Pattern`] |
//! | Make a board still | [`Stabilize`] |
//! | Make new still lifes | [`Generate`], [`GenerateStrict`], [`Discover`], [`Densest`] |
//! | Find the smallest completion or stator | [`Complete`], [`Shrink`] |
//! | Make one still life do the work of two | [`Weld`], [`WeldMap`] |
//! | Find the still lifes that can take a reaction | [`Catalyze`] |
//! | Find catalysts that together pass a signal on | [`FindConduits`] |
//! | Say which signal comes out of a reaction | [`Signals`] |
//! | Count all small still lifes | [`Count`] |
//! | List what a pattern or random soups leave | [`Census`], [`CensusSoups`], [`EachSoup`] |
//! | Evolve a pattern | [`Run`] |
//! | Turn a picture or a word into a still life | `Mosaic`, with the `pictures` feature |
//!
//! The default features build the command. Without them, none of its or the server's dependencies come along.

// The command uses all of the crate's inner parts, so its build is the one that finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod life;

mod format;

mod simulate;

mod search;

mod reaction;

mod solve;

mod exact;

mod catalyst;

mod census;

mod ash;

mod signal;

mod conduit;

mod pack;

#[cfg(feature = "pictures")]
mod picture;

mod job;

#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod request;

#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

// The whole public API. It is promised to keep working, so add to it with care.
pub use ash::{Ash, Fate, SoupSymmetry, Specimen};
pub use census::{Aftermath, Debris, Departure, Identity, Kind, Object, Part, Repeats};
pub use exact::Objective;
pub use format::{Format, Loaded, ReadOptions};
pub use job::{
    ActivityLimits, Catalyst, CatalystList, CatalystProblem, Catalyze, CatalyzeOptions, Complete, CompleteOptions,
    Conduit, ConduitCatalyst, ConduitList, ConduitOptions, ConduitProblem, Count, CountOptions, Counts, Densest,
    DensestOptions, Discover, DiscoverOptions, Discoveries, Discovery, Distinct, FindConduits, Generate,
    GenerateOptions, GenerateStrict, Job, LightConeFile, LoadedProblem, Method, Order, Outcome, Piece, PieceParts,
    Placement, Reaction, Requirement, Run, RunOptions, Selection, SettlePiece, Shard, ShardSum, Shrink, ShrinkOptions,
    Shrunk, Stabilize, StabilizeOptions, Status, Stream, Traits, Wanted, Weld, WeldMap, WeldMapOptions, WeldOptions,
    Welded, Welds, reaction_grid,
};
pub use job::{
    Census, CensusSoups, EachSoup, FoundSoup, Natural, Sampled, SoupCensus, SoupOptions, SoupRange, SoupsTried,
    UnsettledSoups,
};
#[cfg(feature = "pictures")]
pub use job::{Mosaic, MosaicOptions};
pub use life::{
    Board, Error, ErrorKind, Generations, Hint, Layer, Margin, Mask, Pattern, Point, Progress, Rect, Result, Rule,
    Rulestring, Symmetry, Topology, Turn,
};
#[cfg(feature = "pictures")]
pub use picture::{CellSize, Motif, PictureFormat, PictureOptions, Theme};
pub use signal::{Output, Passage, Signal, Signals, Unclean};
pub use simulate::{Engine, Vectors};
