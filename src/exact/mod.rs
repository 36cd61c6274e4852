//! Exact answers about boards: the best still life or stator, or a proof that there is none.
//!
//! A [`Problem`] says which cells may change, what each 3×3 block must do, and what an answer costs. Its `encoding`
//! turns that into a system for `solve`, with a variable for each free cell and a table for each [`Block`], and only
//! as far from the violations as the search needs. The [`Minimiser`] runs the search and turns its solutions back into
//! boards. If there is no answer, a [`ClashSearch`] finds the cells to blame, for callers who want them.

mod block;
mod box_cost;
mod clash;
mod clash_search;
mod cost;
mod demands;
mod encoding;
mod export;
mod minimiser;
mod problem;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use block::{Block, CellInput};
pub(crate) use clash::{Clash, Edge};
pub(crate) use clash_search::ClashSearch;
pub use cost::Objective;
pub(crate) use minimiser::{Minimiser, Verdict};
pub(crate) use problem::{Problem, StatorShape};

pub(crate) use crate::solve::Goal;
