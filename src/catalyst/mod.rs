//! The search for histories that a still life can take and recover from.
//!
//! It branches on what the next differing cell does, and never on the background for its own sake. That idea is
//! Mitchell Riley's, from Barrister. In place of stepping whole boards, it follows the few cells that a decision
//! changes, and undoes them from a trail.
//!
//! A [`Stage`] and its [`CatalystLimits`] are laid out once in an `atlas`. A `reaction` holds what is known at one
//! node: the `background`, as sets of `codes`; the differences, in `layers`; and the `tally` against the limits. An
//! `explorer` walks the tree that `choice` makes, a `survey` cuts that tree into branches, and a [`Crew`] shares them
//! among threads. Each leaf is a `track`, which may yet have no background. The `judge` asks the exact search for the
//! smallest, and believes it only after a [`Replay`].

mod atlas;
mod background;
mod choice;
mod codes;
mod crew;
mod explorer;
mod judge;
mod layers;
#[cfg(test)]
mod oracle;
mod reaction;
mod replay;
mod stage;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod track;
mod tuning;

pub(crate) use crew::Crew;
pub(crate) use judge::{Conditions, RequiredCells, Witness};
pub(crate) use replay::{Replay, undisturbed};
pub(crate) use stage::{BoxSize, CatalystLimits, Picture, Stage};
pub(crate) use track::digest;
