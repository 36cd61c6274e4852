//! The search for conduits: catalysts from a list, in every turn and place.
//!
//! The `groundwork` for a `brief` has each catalyst `oriented` in every turn, and derives the `classes` of its contacts
//! and `stamps` that say where it makes them. A reaction is kept in an `arena` as its differences from the background,
//! and a `runner` takes it `step` by step past the `roster` of catalysts in place. The `descent` tries each placing that
//! the `frontier` offers. The last catalyst must avert any `doom`, and pass a `sieve`. What then seems to work is a
//! `lead`, which is `confirm`ed apart from all this. A `crew` of threads shares the tree by `tickets`.
//!
//! LightCone's files ask another `question`, which has a walk of its own in `rest`.

mod arena;
mod brief;
mod classes;
mod confirm;
mod crew;
mod descent;
mod doom;
mod frontier;
mod groundwork;
mod lead;
mod oriented;
mod question;
mod rest;
mod roster;
mod runner;
mod sieve;
mod stamps;
mod step;
#[cfg(test)]
mod tests;
mod tickets;

pub(crate) use brief::Brief;
pub(crate) use confirm::FoundConduit;
pub(crate) use crew::Crew;
pub(crate) use groundwork::MARGIN;
pub(crate) use lead::AddedCatalyst;
pub(crate) use oriented::MAX_CATALYST_SIDE;
pub(crate) use question::{Filter, Masks, Rest, Stencil, Target};
pub(crate) use rest::TORUS_SIDE;
pub(crate) use roster::MAX_WATCHED;
