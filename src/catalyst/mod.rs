//! The search for histories that a still life can take and recover from.
//!
//! It branches on what the next differing cell does, and never on the background for its own sake. That idea is
//! Mitchell Riley's, from Barrister. In place of stepping whole boards, it follows the few cells that a decision
//! changes, and undoes them from a trail.
//!
//! The `problem` and its `limits`, which may come from one of `barrister`'s files, are given a `layout` once. A
//! `reaction` holds what is known at one node: the `background`, as sets of `codes`; the differences, in `layers`; the
//! `doubts` among them; and the `tally` and `activity` against the limits. An `explorer` walks the tree that `choice`
//! makes, a `splitter` cuts that tree into branches, and `parallel` shares them among threads. Each leaf is a `track`: a
//! history that may yet have no background. `completion` asks the exact search for the smallest, and believes it only
//! after a [`Replay`].

mod activity;
mod background;
pub(crate) mod barrister;
mod choice;
mod codes;
mod completion;
mod doubts;
mod explorer;
mod forced;
mod found;
mod layers;
mod layout;
mod limits;
#[cfg(test)]
mod oracle;
mod parallel;
mod problem;
mod reaction;
mod replay;
mod splitter;
mod tally;
#[cfg(test)]
mod tests;
mod track;
mod tuning;

pub(crate) use forced::least_viable_active;
pub(crate) use found::FoundCatalyst;
pub use limits::ActivityLimits;
pub(crate) use limits::{BoxSize, CatalystLimits, Conditions, RequiredCells};
pub(crate) use parallel::CatalystSearch;
pub(crate) use problem::{CellStates, ProblemCells, mixed, no_active_cells, zone_of};
pub(crate) use replay::Replay;
pub(crate) use track::digest;
