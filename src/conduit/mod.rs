//! The search for conduits: catalysts from a list, in every turn and place.
//!
//! From a `brief`, each catalyst is `oriented` in every turn, and `stamps` are derived that say where it makes contact.
//! A reaction is kept in an `arena` as its differences from the background, and a `runner` takes it `step` by step past
//! the `roster` of catalysts in place. The `descent` tries each placing that the `frontier` offers. The last catalyst
//! must avert any `doom`, and pass a `sieve`. What then seems to work is `confirm`ed apart from all this. A `crew` of
//! threads shares the tree by `tickets`. The same parts answer the other question, of `rest`.

mod arena;
mod brief;
mod confirm;
mod crew;
mod descent;
mod doom;
mod frontier;
mod oriented;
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
pub(crate) use confirm::{AddedCatalyst, FoundConduit};
pub(crate) use crew::Crew;
pub(crate) use oriented::MAX_CATALYST_SIDE;
pub(crate) use rest::{Filter, Masks, Rest, Stencil};
pub(crate) use roster::MAX_WATCHED;
