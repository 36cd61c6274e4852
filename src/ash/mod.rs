//! What patterns and soups leave: running them to their end, with a proof, and counting the objects.
//!
//! On the plane, cells run in a `lattice` of `pane`s that sleep once they repeat; `sites` says which are awake, and `laps`
//! steps those. Ships that have got clear are lifted
//! into a `fleet`. When all panes sleep, or those awake are as they once were, an `exposure` proves the period and
//! cuts the ash into islands, whose `shapes` are looked up. `plane` joins those, and watches for periodic `growth` and
//! for a `replicator`. A finite `grid` is simply run until it repeats.

mod exposure;
mod fleet;
mod grid;
mod growth;
mod laps;
mod lattice;
mod lifespan;
mod pane;
mod plane;
mod remains;
mod replicator;
mod shapes;
mod sites;
mod soup;
mod soup_run;
#[cfg(test)]
mod tests;
mod tuning;

pub use remains::{Ash, Fate, Specimen};
pub use soup::SoupSymmetry;

pub(crate) use grid::settle_grid;
pub(crate) use lifespan::settle_pattern;
pub(crate) use soup::check_id;
pub(crate) use soup_run::SoupRun;
