//! The record of a reaction that has come back to its background.

use crate::{
    life::{CellSet, Point},
    reaction::{Flight, Settled},
};

/// A signal that is taken out of a reaction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Removal {
    pub generation: u32,
    /// In reading order.
    pub cells: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// The cells that differ from the background, from generation 0 until nothing is left or the ships are clear of it.
    pub differences: Vec<CellSet>,
    /// It is missing from the differences of its generation.
    pub removal: Option<Removal>,
    pub end: Settled,
    /// The first generation from which the ships are all that differs.
    pub recovered: u32,
}

impl Trace {
    /// The differing cells of any generation.
    pub fn at(&self, generation: u32) -> CellSet {
        let recorded = self.differences.get(generation as usize).cloned();
        recorded.unwrap_or_else(|| cells_of_ships(&self.end.ships, generation))
    }
}

pub(super) fn cells_of_ships(ships: &[Flight], generation: u32) -> CellSet {
    ships.iter().flat_map(|ship| ship.cells_at(generation.into())).collect()
}
