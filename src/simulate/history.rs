//! The engine for patterns with History marks, which needs to see every generation.
//!
//! In Golly's table the marks depend on which cells have ever changed, and state 6 is a wall: it stays dead, and kills
//! the live cells next to it. Following that is far slower than the other engines. So a long run without walls is
//! handed over to them, and its marks stay as they were at that point.

use num_bigint::BigUint;

use super::{
    Cells, Engine, EngineSetup, Evolver, Stride, Universe, capped,
    tuning::{FIRST_HISTORY_WORK, MOST_HISTORY_WORK},
};
use crate::life::{BitGrid, CellSet, Rect, Result, Rule, Strips};

/// What a square of cells may take, in all the sets that hold it.
const SQUARE_BYTES: u64 = 256;

/// What a run has seen of the cells' past.
#[derive(Default)]
pub(crate) struct Trail {
    /// The cells that have changed at least once.
    pub changed: CellSet,
    /// If the run has been handed over, the generations that were followed before.
    pub followed: Option<BigUint>,
}

pub(super) struct HistoryEngine {
    setup: EngineSetup,
    universe: Universe,
    trail: Trail,
    walls: Walls,
    period: PeriodFinder,
    generations: BigUint,
    work: u64,
    /// The engine that was asked for, and that engine once the run has been handed over to it.
    choice: Engine,
    successor: Option<Box<dyn Evolver>>,
}

impl HistoryEngine {
    pub fn new(setup: &EngineSetup, choice: Engine, cells: &Strips, walls: &Strips) -> Self {
        let universe = Universe::new(cells.points().collect(), setup.rule, setup.topology);
        Self {
            setup: setup.clone(),
            walls: Walls::new(walls.points().collect(), &universe),
            universe,
            trail: Trail::default(),
            period: PeriodFinder::default(),
            generations: BigUint::ZERO,
            work: 0,
            choice,
            successor: None,
        }
    }

    /// Runs one generation, and returns its work.
    fn step(&mut self) -> Result<u64> {
        let squares = self.universe.cells().squares().len() + self.trail.changed.squares().len();
        if squares as u64 * SQUARE_BYTES > self.setup.memory {
            return Err(self.setup.out_of_memory("the pattern with its History marks"));
        }
        let work = self.universe.step();
        let mut changes = CellSet::default();
        self.universe.changed_squares().iter().for_each(|&square| changes.toggle_square(square));
        self.walls.enforce(&mut self.universe, &mut changes);
        self.trail.changed.add_all(&changes);
        self.period.observe(&changes);
        Ok(work + changes.squares().len() as u64 / 8)
    }

    /// Whether the rest of the run, at this work for each generation, is too long to follow.
    fn is_too_long(&self, generations: &BigUint, work_of_one: u64) -> bool {
        let expected = self.work.saturating_add(capped(generations).saturating_mul(work_of_one));
        let may_give_up = self.walls.cells.is_empty() && self.period.found.is_none();
        may_give_up && *generations != BigUint::ZERO && self.work > FIRST_HISTORY_WORK && expected > MOST_HISTORY_WORK
    }
}

impl Evolver for HistoryEngine {
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride> {
        if let Some(successor) = &mut self.successor {
            return successor.advance(wanted, work);
        }
        if let Some(period) = self.period.found.filter(|&period| capped(wanted) >= period) {
            return Ok(Stride { generations: wanted / period * period, work: 1 });
        }
        let work = self.step()?;
        self.work += work;
        self.generations += 1u32;
        let rest = wanted - 1u32;
        if self.is_too_long(&rest, work) {
            // If that engine cannot take the cells, this one goes on until it meets a limit of its own.
            self.successor = self.cells().and_then(|cells| self.choice.start(&self.setup, cells, &rest)).ok();
            self.trail.followed = self.successor.is_some().then(|| self.generations.clone());
        }
        Ok(Stride { generations: 1u32.into(), work })
    }

    fn population(&self) -> u128 {
        self.successor.as_ref().map_or_else(|| self.universe.cells().population().into(), |next| next.population())
    }

    fn bounds(&self) -> Option<Rect> {
        let own = || Some(self.universe.cells()).filter(|cells| !cells.is_empty()).map(CellSet::bounds);
        self.successor.as_ref().map_or_else(own, |next| next.bounds())
    }

    fn window(&self, rect: Rect) -> BitGrid {
        if let Some(successor) = &self.successor {
            return successor.window(rect);
        }
        let mut grid = BitGrid::new(rect);
        self.universe.cells().points().filter(|&cell| rect.contains(cell)).for_each(|cell| grid.set(cell, true));
        grid
    }

    fn cells(&self) -> Result<Cells> {
        let own = || Strips::from_points(self.universe.cells().points()).map(Cells::Strips);
        self.successor.as_ref().map_or_else(own, |next| next.cells())
    }

    fn trail(&self) -> Option<&Trail> {
        Some(&self.trail)
    }
}

/// The cells in state 6.
struct Walls {
    cells: CellSet,
    /// The walls and their neighbours.
    zone: CellSet,
    /// The live cells in the zone, which the next generation kills.
    doomed: CellSet,
}

impl Walls {
    fn new(cells: CellSet, universe: &Universe) -> Self {
        // One generation of a rule in which everything spreads finds the neighbours, across a grid's edges too.
        let mut spread = Universe::new(cells.clone(), Rule::from_fn(|block| block != 0), universe.topology());
        spread.step();
        let zone = spread.cells().clone();
        Self { doomed: universe.cells().shared_with(&zone), cells, zone }
    }

    /// Corrects a generation that was run without the walls, and the set of its changes.
    fn enforce(&mut self, universe: &mut Universe, changes: &mut CellSet) {
        if self.cells.is_empty() {
            return;
        }
        let mut killed = changes.shared_with(&self.cells);
        killed.add_all(&self.doomed.shared_with(universe.cells()));
        universe.toggle_all(&killed);
        changes.toggle_all(&killed);
        self.doomed = changes.shared_with(&self.zone).shared_with(universe.cells());
    }
}

/// Brent's method, on the cells that differ from a kept generation.
#[derive(Default)]
struct PeriodFinder {
    differing: CellSet,
    /// The generations since the kept one, and the age at which it is replaced.
    age: u64,
    lifetime: u64,
    found: Option<u64>,
}

impl PeriodFinder {
    fn observe(&mut self, changes: &CellSet) {
        if self.found.is_some() {
            return;
        }
        self.differing.toggle_all(changes);
        self.age += 1;
        if self.differing.is_empty() {
            self.found = Some(self.age);
        } else if self.age >= self.lifetime {
            *self = Self { lifetime: 2 * self.age, ..Self::default() };
        }
    }
}
