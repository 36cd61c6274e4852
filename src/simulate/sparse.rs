//! The engine for a few cells on a vast finite grid, which steps only the words around them.

use num_bigint::BigUint;

use super::{Cells, EngineSetup, Evolver, Stride};
use crate::life::{BitGrid, Rect, Result, SparseWorld, Strips};

/// What a word may take during a step, with the areas around it and its successors.
const WORD_BYTES: u64 = 256;

pub(super) struct Sparse {
    pub setup: EngineSetup,
    pub cells: Strips,
}

impl Evolver for Sparse {
    fn advance(&mut self, wanted: &BigUint, _: u64) -> Result<Stride> {
        let (EngineSetup { rule, topology, memory, .. }, words) = (self.setup.clone(), self.cells.word_count());
        if words * WORD_BYTES > memory {
            return Err(self.setup.out_of_memory("the pattern"));
        }
        let next = SparseWorld { cells: &self.cells, rule, topology }.step()?;
        let generations = if next == self.cells { wanted.clone() } else { 1u32.into() };
        self.cells = next;
        Ok(Stride { generations, work: 1 + words })
    }

    fn population(&self) -> u128 {
        self.cells.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    fn window(&self, rect: Rect) -> BitGrid {
        self.cells.to_grid(rect)
    }

    fn cells(&self) -> Result<Cells> {
        Ok(Cells::Strips(self.cells.clone()))
    }
}
