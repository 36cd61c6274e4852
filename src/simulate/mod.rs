//! Evolving a pattern: three engines behind one interface, and a fourth that chooses among them.

mod auto;
mod dense;
mod hashlife;
mod history;
mod laps;
pub(crate) mod logic;
mod one_step;
mod sparse;
#[cfg(test)]
mod tests;
mod tiles;
mod tuning;
mod universe;

use std::{fmt, str::FromStr, sync::Arc};

pub(crate) use history::Trail;
use laps::LapFinder;
pub use logic::Vectors;
pub(crate) use logic::{Aligned, Circuit, Counting, Kernel, Row, Stepper, Vector, dispatch, load};
use num_bigint::BigUint;
pub(crate) use universe::Universe;

use crate::life::{
    BitGrid, Error, Rect, Result, Rule, Strips, Topology,
    tree::{Store, Tree},
};

/// A way to evolve a pattern. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses, and changes engine in mid-run when that pays.
    #[default]
    Auto,
    /// For finite grids: steps every cell.
    Dense,
    /// For chaos on the open plane: skips what is empty, still or of period 2.
    Tiles,
    /// For regular patterns on the open plane, and any number of generations.
    HashLife,
}

impl Engine {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| Error::invalid("the engines are auto, dense, tiles and hashlife"))
    }
}

/// Live cells on their way into or out of an engine.
pub(crate) enum Cells {
    Strips(Strips),
    Tree(Arc<Tree>),
}

impl Cells {
    fn into_strips(self) -> Result<Strips> {
        match self {
            Self::Strips(strips) => Ok(strips),
            Self::Tree(tree) => tree.to_strips(),
        }
    }
}

/// What every engine needs to know.
#[derive(Clone)]
pub(crate) struct EngineSetup {
    rule: Rule,
    topology: Topology,
    stepper: Stepper,
    /// In bytes.
    memory: u64,
}

impl EngineSetup {
    pub fn new(rule: Rule, topology: Topology, vectors: Vectors, memory: u64) -> Self {
        let memory = memory.min(Store::MAX_BYTES).min(isize::MAX as u64);
        Self { rule, topology, stepper: Stepper::new(&rule, vectors), memory }
    }

    fn out_of_memory(&self, what: impl fmt::Display) -> Error {
        let limit = self.memory as f64 / f64::from(1 << 20);
        Error::too_large(format!("{what} needs more than the memory limit of {limit:.1} MiB"))
            .advising("--memory sets it")
    }
}

/// What one call to an engine got done.
#[derive(Default)]
struct Stride {
    generations: BigUint,
    work: u64,
}

/// What an engine does.
trait Evolver: Send {
    /// Runs at most `wanted` generations, which is not 0, for about `work` or less. `wanted` may grow from call to
    /// call, but only shrinks by what was done. After an error the cells are as they were.
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride>;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;

    /// The cells within `rect`, which the caller has checked against a limit.
    fn window(&self, rect: Rect) -> BitGrid;

    fn cells(&self) -> Result<Cells>;

    /// Only the engine for History marks keeps one.
    fn trail(&self) -> Option<&Trail> {
        None
    }
}

/// As much of a number as a word holds.
fn capped(number: &BigUint) -> u64 {
    number.try_into().unwrap_or(u64::MAX)
}

/// Cells in an engine, with the generations behind and ahead of them.
pub(crate) struct Simulation {
    engine: Box<dyn Evolver>,
    /// On a finite grid.
    laps: Option<LapFinder>,
    pub done: BigUint,
    pub left: BigUint,
}

impl Engine {
    fn check_grid(self, topology: Topology) -> Result<()> {
        match (self, topology.grid()) {
            (Self::Dense, None) => {
                let remedy = "give one with --wrap or a rule suffix such as :T64,64, or use auto";
                Err(Error::unsupported("the dense engine needs a finite grid").advising(remedy))
            }
            (Self::Tiles | Self::HashLife, Some(_)) => {
                let cause = format!("runs on the open plane, not on a {}", topology.surface().name());
                Err(Error::unsupported(format!("the {self} engine {cause}; use dense or auto")))
            }
            _ => Ok(()),
        }
    }

    fn start(self, setup: &EngineSetup, cells: Cells, generations: &BigUint) -> Result<Box<dyn Evolver>> {
        self.check_grid(setup.topology)?;
        Ok(match (self, setup.topology.grid()) {
            (Self::Auto, _) => Box::new(auto::Auto::new(setup, cells, generations)?),
            (_, Some(grid)) => Box::new(dense::Dense::new(setup, grid, &cells.into_strips()?)?),
            (Self::HashLife, None) => Box::new(hashlife::HashLife::new(setup, &cells)),
            (_, None) => Box::new(tiles::Tiles::new(setup, &cells.into_strips()?)?),
        })
    }
}

impl Simulation {
    pub fn new(setup: &EngineSetup, engine: Engine, cells: Cells, generations: BigUint) -> Result<Self> {
        Ok(Self::on(engine.start(setup, cells, &generations)?, setup, generations))
    }

    /// Also keeps a trail, and has the `walls` kill as History's state 6 does.
    pub fn with_trail(
        setup: &EngineSetup,
        engine: Engine,
        cells: Cells,
        walls: &Strips,
        generations: BigUint,
    ) -> Result<Self> {
        engine.check_grid(setup.topology)?;
        let engine = history::HistoryEngine::new(setup, engine, &cells.into_strips()?, walls);
        Ok(Self::on(Box::new(engine), setup, generations))
    }

    fn on(engine: Box<dyn Evolver>, setup: &EngineSetup, generations: BigUint) -> Self {
        let laps = setup.topology.grid().map(|_| LapFinder::default());
        Self { engine, laps, done: BigUint::ZERO, left: generations }
    }

    pub fn trail(&self) -> Option<&Trail> {
        self.engine.trail()
    }

    /// Runs until nothing is left or about this much work is done.
    pub fn advance(&mut self, mut work: u64) -> Result<()> {
        while work > 0 && self.left != BigUint::ZERO {
            let due = self.laps.as_ref().map(|laps| laps.due_in().min(capped(&self.left)).into());
            let stride = self.engine.advance(due.as_ref().unwrap_or(&self.left), work)?;
            work = work.saturating_sub(stride.work.max(1));
            self.skip(&stride.generations);

            let is_small = || self.engine.population() <= tuning::MAX_WATCHED_POPULATION;
            let cells = || is_small().then(|| self.engine.cells().and_then(Cells::into_strips).ok()).flatten();
            if let Some(lap) = self.laps.as_mut().and_then(|seen| seen.observe(capped(&stride.generations), cells)) {
                self.skip(&(&self.left / lap * lap));
            }
        }
        Ok(())
    }

    fn skip(&mut self, generations: &BigUint) {
        self.done += generations;
        self.left -= generations;
    }

    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    pub fn window(&self, rect: Rect) -> BitGrid {
        self.engine.window(rect)
    }

    pub fn cells(&self) -> Result<Cells> {
        self.engine.cells()
    }
}
