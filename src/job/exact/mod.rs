//! Jobs with exact answers.

mod complete;
mod search;

pub use complete::{Complete, CompleteOptions};
pub(super) use search::{ExactSearch, Measure};
