//! Filling some cells of a board with as many live ones as can be still.
//!
//! First the `waste` of each block is worked out, and then a `beam` looks for the filling with the least. If the beam
//! never has to drop a path that might have done better, its answer is proven. The `packer` chooses which cells to fill.

mod beam;
mod packer;
mod waste;

pub(crate) use packer::Packer;

use self::{
    beam::PackingBeam,
    waste::{CELL, Waste},
};
use crate::census::Unknowns;

/// The blocks of a pass, and the paths of a step, that take about a microsecond.
const UNITS_PER_BLOCK: u64 = 2;
const PATHS_PER_UNIT: u64 = 64;
/// The waste is refined by one pass for every so many paths of the beam, up to a limit.
const PATHS_PER_PASS: usize = 16;
const MOST_PASSES: usize = 200;
/// The most words of history, and paths at a time: about 200 MB in all.
const MOST_HISTORY: usize = 1 << 23;
const MOST_PATHS: usize = 1 << 20;

pub(crate) struct Packing {
    pub unknowns: Unknowns,
    waste: Waste,
    passes_left: usize,
    width: usize,
    salt: u64,
    beam: Option<PackingBeam>,
}

impl Packing {
    /// The most unknowns, which keeps every cost within range.
    pub const MAX_UNKNOWNS: usize = 1 << 13;

    /// Looks for fillings with at most `most_dead` dead cells, on about `width` paths at a time. `None` if the
    /// unknowns are too many, or those of a block lie too far apart in their order.
    pub fn new(unknowns: Unknowns, most_dead: u64, width: usize, salt: u64) -> Option<Self> {
        (unknowns.cells.len() <= Self::MAX_UNKNOWNS && PackingBeam::suits(&unknowns)).then(|| Self {
            waste: Waste::new(&unknowns, most_dead as i32 * CELL),
            // A wider beam repays a better guide. The last pass must be backwards.
            passes_left: (width / PATHS_PER_PASS).clamp(2, MOST_PASSES) | 1,
            width: width.min(MOST_PATHS).min(MOST_HISTORY / unknowns.cells.len().div_ceil(64)),
            salt,
            beam: None,
            unknowns,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.beam.as_ref().is_some_and(PackingBeam::is_finished)
    }

    /// Does a piece of work, and returns about the microseconds that it took.
    pub fn step(&mut self) -> u64 {
        if let Some(beam) = &mut self.beam {
            return 1 + beam.step(&self.unknowns, &self.waste) as u64 / PATHS_PER_UNIT;
        }
        self.passes_left -= 1;
        self.waste.pass(self.passes_left % 2 == 1);
        if self.passes_left == 0 {
            self.beam = Some(PackingBeam::new(&self.unknowns, &self.waste, self.width, self.salt));
        }
        UNITS_PER_BLOCK * self.unknowns.blocks.len() as u64
    }

    /// Once finished: the best filling found, and a number of dead cells that none goes below.
    pub fn result(&self) -> (Option<Vec<bool>>, u64) {
        self.beam.as_ref().map_or((None, 0), |beam| (beam.best(), beam.fewest_dead(&self.waste)))
    }
}
