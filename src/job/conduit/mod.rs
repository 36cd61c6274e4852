//! Finding conduits: catalysts from a list that take a signal, pass one on, and are then as they were.

mod found;
mod lightcone;
mod options;
mod problem;
mod search;
#[cfg(test)]
mod tests;
mod useful;

pub use found::{Conduit, ConduitCatalyst};
pub use lightcone::LightConeFile;
pub use options::ConduitOptions;
pub use problem::ConduitProblem;
pub use search::{ConduitList, FindConduits};
