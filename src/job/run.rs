//! Evolving a pattern for a number of generations.

use num_bigint::BigUint;

use super::Job;
use crate::{
    life::{BitGrid, Error, Generations, Mask, Pattern, Progress, Rect, Result},
    simulate::{Cells, Engine, Setup, Simulation, Vectors},
};

/// How to evolve a pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// The engine. By default it is chosen as the run goes.
    pub engine: Engine,
    /// The bytes that the engine may take, apart from the pattern that goes in and comes out. 1 GiB by default.
    pub memory: u64,
    /// The vector instructions. By default, the best that the machine has.
    pub vectors: Vectors,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { engine: Engine::Auto, memory: 1 << 30, vectors: Vectors::default() }
    }
}

/// The job that evolves a pattern. Cut short, it gives the generation that it has reached.
///
/// ```
/// use still_life::{Job, Pattern, Run, RunOptions};
///
/// let (replicator, options) = (Pattern::example("replicator").unwrap(), RunOptions::default());
/// assert_eq!(Run::new(replicator.clone(), 12, &options)?.run()?.population(), 24);
/// assert_eq!(Run::new(replicator, 1 << 60, &options)?.run()?.population(), 8_321_499_136);
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Run {
    /// All but the live cells.
    pattern: Pattern,
    simulation: Simulation,
    failure: Option<Error>,
}

impl Run {
    /// Prepares to run `generations` further generations, at most 2^1024.
    pub fn new(mut pattern: Pattern, generations: impl Into<Generations>, options: &RunOptions) -> Result<Self> {
        pattern.check_rule()?;
        let Generations(generations) = generations.into().checked()?;
        let cells = pattern.tree.take().map_or_else(|| Cells::Strips(std::mem::take(&mut pattern.cells)), Cells::Tree);
        let setup = Setup::new(pattern.rule, pattern.topology, options.vectors, options.memory);
        Ok(Self { pattern, simulation: Simulation::new(&setup, options.engine, cells, generations)?, failure: None })
    }

    /// Asks for more generations, even if the job has finished. The run fails if more than 2^1024 are then left.
    ///
    /// ```
    /// use still_life::{Job, Pattern, Rect, Run, RunOptions};
    ///
    /// let mut run = Run::new("3o!".parse::<Pattern>()?, 0, &RunOptions::default())?;
    /// for row in [[0, 1, 0], [1, 1, 1]] {
    ///     run.extend(1);
    ///     while !run.advance(1000).finished {}
    ///     assert_eq!(run.sample(Rect::new(0, 0, 3, 1))?.to_bytes(), row);
    /// }
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn extend(&mut self, generations: impl Into<Generations>) {
        match Generations(&self.simulation.left + generations.into().0).checked() {
            Ok(Generations(left)) => self.simulation.left = left,
            Err(error) => self.failure = Some(error),
        }
    }

    /// The live cells within `rect` as they are now. Fails if the run has, or if `rect` is larger than a board may be.
    pub fn sample(&self, rect: Rect) -> Result<Mask> {
        self.failure.clone().map_or_else(|| Mask::of(rect, |rect| self.window(rect)), Err)
    }

    /// The cells within `rect`, which the caller has checked against a limit.
    pub(crate) fn window(&self, rect: Rect) -> BitGrid {
        self.simulation.window(rect)
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.simulation.population()
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.simulation.bounds()
    }

    /// The generation reached: the pattern's own plus those run.
    pub fn generation(&self) -> Generations {
        Generations(&self.pattern.generation + &self.simulation.done)
    }

    /// What `finish` would give now, which is an error if the run has failed.
    pub fn snapshot(&self) -> Result<Pattern> {
        if let Some(error) = &self.failure {
            return Err(error.clone());
        }
        let stated = if self.simulation.done == BigUint::ZERO { self.pattern.stated } else { Rect::default() };
        let mut pattern = Pattern { generation: self.generation().0, stated, ..self.pattern.clone() };
        match self.simulation.cells()? {
            Cells::Strips(strips) => pattern.set_strips(strips),
            Cells::Tree(tree) => pattern.set_tree(tree)?,
        }
        Ok(pattern)
    }
}

impl Job for Run {
    type Output = Pattern;

    fn advance(&mut self, work: u64) -> Progress {
        if self.failure.is_none() {
            let failure = self.simulation.advance(work).err();
            self.failure = failure.map(|error| error.about(format_args!("after generation {}", self.generation())));
        }
        let Simulation { done, left, .. } = &self.simulation;
        let finished = *left == BigUint::ZERO || self.failure.is_some();
        let millionths = u32::try_from(done * 1_000_000u32 / (done + left).max(1u32.into())).ok();
        let detail = Some(format!("generation {}", self.generation()));
        Progress { finished, fraction: millionths.map(|part| f64::from(part) / 1e6), detail, ..Progress::default() }
    }

    fn finish(self) -> Result<Pattern> {
        self.snapshot()
    }
}
