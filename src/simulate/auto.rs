//! Choosing the engine, and changing it in mid-run.
//!
//! On the open plane nothing foretells whether HashLife will win by a factor of a million or lose by ten, so it is
//! tried. A trial gets a small share of the work that tiles would still need, and earns more for each generation
//! that it completes, at the tiles' price. A pattern that suits HashLife soon earns more than it can spend.

use num_bigint::BigUint;

use super::{
    Cells, EngineSetup, Evolver, Stride, capped,
    dense::Dense,
    hashlife::HashLife,
    sparse::Sparse,
    tiles::Tiles,
    tuning::{
        DENSE_CELLS_PER_SPARSE_WORD, HANDOVER_PER_TILE, HANDOVER_PER_WORD, LONGEST_FIRST_TRIAL, TILES_PER_WORD,
        TRIAL_SHARE, WATCHED_WORK, WORK_BETWEEN_TRIALS,
    },
};
use crate::life::{BitGrid, Error, Rect, Result};

enum Current {
    Sparse(Sparse),
    Dense(Dense),
    /// With the work to do before HashLife is considered again.
    Tiles(Tiles, f64),
    HashLife(HashLife, EngineTrial),
}

struct EngineTrial {
    /// The work that HashLife may still do.
    credit: f64,
    spent: f64,
}

impl EngineTrial {
    fn with_credit(credit: f64) -> Self {
        Self { credit, spent: 0.0 }
    }
}

pub(super) struct Auto {
    setup: EngineSetup,
    current: Current,
    /// What a generation of tiles last cost, and what they have cost in all.
    tiles_price: f64,
    tiles_spent: f64,
}

impl Auto {
    pub fn new(setup: &EngineSetup, cells: Cells, wanted: &BigUint) -> Result<Self> {
        let mut tiles_price = 0.0;
        let current = match (setup.topology.grid(), &cells) {
            (Some(grid), _) => {
                let cells = cells.into_strips()?;
                if setup.rule.has_b0() || dense_pays(setup, grid, cells.word_count()) {
                    Current::Dense(Dense::new(setup, grid, &cells)?)
                } else {
                    Current::Sparse(Sparse { setup: setup.clone(), cells })
                }
            }
            // A tree goes to HashLife first, which costs nothing, while expanding it might cost more than the run.
            (None, Cells::Tree(tree)) => {
                tiles_price = tree.words() as f64 * TILES_PER_WORD;
                let credit = allowance(tiles_price, wanted, 0.0) + tree.words() as f64 * HANDOVER_PER_WORD;
                Current::HashLife(HashLife::new(setup, &cells), EngineTrial::with_credit(credit))
            }
            (None, Cells::Strips(strips)) => match Tiles::new(setup, strips) {
                Ok(tiles) => Current::Tiles(tiles, 0.0),
                Err(_) => Current::HashLife(HashLife::new(setup, &cells), EngineTrial::with_credit(f64::INFINITY)),
            },
        };
        Ok(Self { setup: setup.clone(), current, tiles_price, tiles_spent: 0.0 })
    }

    fn engine(&self) -> &dyn Evolver {
        match &self.current {
            Current::Sparse(engine) => engine,
            Current::Dense(engine) => engine,
            Current::Tiles(engine, _) => engine,
            Current::HashLife(engine, _) => engine,
        }
    }

    fn try_hashlife(&mut self, credit: f64) -> Result<()> {
        let cells = self.cells()?;
        self.current = Current::HashLife(HashLife::new(&self.setup, &cells), EngineTrial::with_credit(credit));
        Ok(())
    }
}

fn dense_pays(setup: &EngineSetup, grid: Rect, words: u64) -> bool {
    grid.area() <= u128::from(words.max(1)) * DENSE_CELLS_PER_SPARSE_WORD && Dense::bytes(setup, grid) <= setup.memory
}

/// The work that a trial of HashLife starts with.
fn allowance(tiles_price: f64, wanted: &BigUint, tiles_spent: f64) -> f64 {
    (TRIAL_SHARE * tiles_price * capped(wanted) as f64).min(LONGEST_FIRST_TRIAL.max(tiles_spent / 2.0))
}

impl Evolver for Auto {
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride> {
        let setup = &self.setup;
        match &mut self.current {
            Current::Dense(dense) => dense.advance(wanted, work),
            Current::Sparse(sparse) => {
                match setup.topology.grid().filter(|&grid| dense_pays(setup, grid, sparse.cells.word_count())) {
                    Some(grid) => self.current = Current::Dense(Dense::new(setup, grid, &sparse.cells)?),
                    None => return sparse.advance(wanted, work),
                }
                Ok(Stride::default())
            }
            Current::Tiles(tiles, wait) => {
                let Ok(stride) = tiles.advance(wanted, work.min(WATCHED_WORK)) else {
                    // Tiles have outgrown the memory, but a tree may fit.
                    return self.try_hashlife(f64::INFINITY).map(|()| Stride::default());
                };
                let (work, left) = (stride.work as f64, wanted - &stride.generations);
                self.tiles_price = work / capped(&stride.generations) as f64;
                self.tiles_spent += work;
                *wait -= work;
                let credit = allowance(self.tiles_price, &left, self.tiles_spent);
                if *wait <= 0.0 && credit > WATCHED_WORK as f64 {
                    // The cost of changing engine and changing back, which must be small beside the trial itself.
                    let handover = 2.0 * HANDOVER_PER_TILE * tiles.count() as f64;
                    *wait = handover;
                    if credit > 2.0 * handover {
                        self.try_hashlife(credit - handover)?;
                    }
                }
                Ok(stride)
            }
            Current::HashLife(hashlife, trial) => {
                let stride = hashlife.advance(wanted, work);
                if let Ok(Stride { generations, work }) = &stride {
                    // Twice the price, because the next leap may be as long again before it earns anything.
                    trial.credit += 2.0 * self.tiles_price * capped(generations) as f64 - *work as f64;
                    trial.spent += *work as f64;
                }
                let is_full =
                    trial.credit.is_finite() && stride.as_ref().is_err_and(|error| *error != Error::out_of_range());
                if trial.credit < 0.0 || is_full {
                    match hashlife.cells().and_then(Cells::into_strips).and_then(|cells| Tiles::new(setup, &cells)) {
                        Ok(tiles) => {
                            self.current = Current::Tiles(tiles, WORK_BETWEEN_TRIALS * trial.spent);
                            return stride.or(Ok(Stride::default()));
                        }
                        Err(_) => trial.credit = f64::INFINITY,
                    }
                }
                stride
            }
        }
    }

    fn population(&self) -> u128 {
        self.engine().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine().bounds()
    }

    fn window(&self, rect: Rect) -> BitGrid {
        self.engine().window(rect)
    }

    fn cells(&self) -> Result<Cells> {
        self.engine().cells()
    }
}
