//! What still lifes are, and which there are: islands, kinds, names and counting.

mod count;
mod fillings;
mod identity;
mod islands;
mod kind;
mod names;
mod repeats;
mod sets;
mod split;
#[cfg(test)]
mod tests;
mod unknowns;

pub use identity::{Identity, Part};
pub use kind::Kind;
pub use repeats::Repeats;

pub(crate) use count::{Counter, MAX_CELLS as MAX_COUNTED_CELLS};
pub(crate) use fillings::Fillings;
pub(crate) use identity::bounds;
pub(crate) use islands::least_birth;
pub(crate) use kind::Decomposition;
pub(crate) use unknowns::Unknowns;
