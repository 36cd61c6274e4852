//! One still life that does the work of two.
//!
//! A [`Piece`](super::Piece) is settled once. For a [`Placement`] of two pieces, `histories` gathers those that a weld must
//! have, and a [`Weld`] finds the least background with them. A [`WeldMap`] does that for every close placement.

mod histories;
mod map;
mod placement;
mod search;
#[cfg(test)]
mod tests;

pub use map::{WeldMap, WeldMapOptions, Welds};
pub use placement::Placement;
pub use search::{Weld, WeldOptions, Welded};
