//! What evolving patterns do: the ground that `shrink`, `weld` and `catalyze` share.

mod history;

pub(crate) use history::{History, Transition};
