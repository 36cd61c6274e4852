//! Jobs with exact answers.

mod complete;
mod search;
#[cfg(test)]
mod tests;

pub use complete::{Complete, CompleteOptions};
pub(super) use search::{ExactSearch, Measure};
