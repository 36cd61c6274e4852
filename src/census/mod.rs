//! What objects there are: telling them apart, naming them, and counting still lifes.

mod aftermath;
mod count;
mod fillings;
mod identity;
mod islands;
mod kind;
mod object;
mod repeats;
mod separate;
mod sets;
mod split;
#[cfg(test)]
mod tests;
mod unknowns;

pub use aftermath::Aftermath;
pub use identity::Identity;
pub use kind::Kind;
pub use object::{Debris, Departure, Object, Part};
pub use repeats::Repeats;

pub(crate) use count::{Counter, MAX_CELLS as MAX_COUNTED_CELLS};
pub(crate) use fillings::Fillings;
pub(crate) use identity::bounds;
pub(crate) use islands::least_birth;
pub(crate) use kind::Decomposition;
pub(crate) use object::tally;
pub(crate) use separate::separate;
pub(crate) use sets::Sets;
pub(crate) use unknowns::Unknowns;
