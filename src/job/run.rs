//! Evolving a pattern for a number of generations.

use num_bigint::BigUint;

use super::Job;
use crate::{
    life::{BitGrid, Error, Generations, Mask, Pattern, Progress, Rect, Result},
    simulate::{Cells, Engine, EngineSetup, Simulation, Vectors},
};

/// The marks of a pattern with more live cells are not followed, unless some are in state 6.
const MOST_CELLS_WITH_TRAIL: u128 = 1 << 24;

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
/// A pattern with marks runs by Golly's History table, which is slower. [`Pattern::clear_marks`] drops them.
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
        let is_small = pattern.population() <= MOST_CELLS_WITH_TRAIL;
        let cells = pattern.tree.take().map_or_else(|| Cells::Strips(std::mem::take(&mut pattern.cells)), Cells::Tree);
        let setup = EngineSetup::new(pattern.rule, pattern.topology, options.vectors, options.memory);
        let simulation = if pattern.has_marks() && is_small || !pattern.wanted.is_empty() {
            Simulation::with_trail(&setup, options.engine, cells, &pattern.wanted, generations)?
        } else {
            Simulation::new(&setup, options.engine, cells, generations)?
        };
        Ok(Self { pattern, simulation, failure: None })
    }

    /// Says so if the run has been too long or too large for its History marks to follow the cells.
    pub fn warning(&self) -> Option<String> {
        let followed = match self.simulation.trail() {
            Some(trail) => trail.followed.clone()?,
            None => self.pattern.has_marks().then_some(BigUint::ZERO)?,
        };
        let is_behind = followed < self.simulation.done;
        let last = &self.pattern.generation + followed;
        is_behind.then(|| {
            format!("the History marks follow the cells only up to generation {last}; the live cells are exact")
        })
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
        if let Some(trail) = self.simulation.trail() {
            pattern.mark_changes(&trail.changed)?;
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::life::{Point, Random, Strips, plain, testing};

    type States = BTreeMap<Point, u8>;

    fn pattern_of(states: &States, template: &Pattern) -> Pattern {
        let cells = |wanted: &[u8]| {
            Strips::from_points(states.iter().filter(|(_, state)| wanted.contains(state)).map(|(&cell, _)| cell))
                .unwrap()
        };
        let [cells, fixed, history, steady, wanted] = [&[1, 3, 5][..], &[3, 4, 5, 6], &[2], &[4, 5], &[6]].map(cells);
        Pattern { cells, fixed, history, steady, wanted, ..template.clone() }
    }

    /// Golly's table, with the births and survivals of any rule.
    fn step(states: &States, Pattern { rule, topology, .. }: &Pattern) -> States {
        let alive = states.iter().filter(|(_, state)| *state % 2 == 1).map(|(&cell, _)| cell).collect();
        let next = plain::step(&alive, rule, topology);
        let state_of = |cell: &Point| states.get(cell).copied().unwrap_or(0);
        let next_state = |cell: &Point| {
            let is_by_wall =
                cell.block().into_iter().filter_map(|near| topology.fold(near)).any(|near| state_of(&near) == 6);
            match (state_of(cell), next.contains(cell)) {
                (6, _) => 6,
                (state @ (1 | 3 | 5), true) if !is_by_wall => state,
                (0 | 2, true) => 1,
                (4, true) => 3,
                (1 | 2, _) => 2,
                _ => 4,
            }
        };
        states.keys().chain(&next).map(|cell| (*cell, next_state(cell))).collect()
    }

    #[test]
    fn marks_follow_the_history_table_in_any_rule_and_on_any_grid() {
        for seed in 0..150 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, topology, cells) = testing::world(&mut random, 7, 7);
            let template = Pattern { rule, topology, placed: true, ..Pattern::default() };
            let choices = &[1, 1, 1, 1, 2, 3, 3, 4, 5, 5, 6][..10 + random.index(2)];
            let mut states = States::from_iter(cells.iter().map(|&cell| (cell, choices[random.index(choices.len())])));
            if states.values().all(|&state| state == 1) {
                continue;
            }
            let generations = 1 + random.below(if topology.grid().is_some() { 60 } else { 8 });
            let ran =
                Run::new(pattern_of(&states, &template), generations, &RunOptions::default()).unwrap().run().unwrap();
            (0..generations).for_each(|_| states = step(&states, &template));
            let expected = pattern_of(&states, &Pattern { generation: generations.into(), ..template });
            assert_eq!(ran.to_rle(), expected.to_rle(), "seed {seed}");
            assert_eq!((ran.history, ran.steady), (expected.history, expected.steady), "seed {seed}");
        }
    }

    #[test]
    fn a_run_adds_no_unknown_cells_to_lifebellmans() {
        let pattern: Pattern = "x = 0, y = 0, rule = LifeBellman\n3A4.E2$7.CD$7.2C!".parse().unwrap();
        let ran = Run::new(pattern.clone(), 3, &RunOptions::default()).unwrap().run().unwrap();
        assert_eq!((ran.history, ran.fixed, ran.steady), (pattern.history, pattern.fixed, Strips::default()));
    }

    #[test]
    fn a_long_run_skips_whole_periods_or_says_where_its_marks_stop() {
        let ran = |cells: &str, generations: u64| {
            let pattern = format!("x = 0, y = 0, rule = LifeHistory\n{cells}!").parse().unwrap();
            let mut run = Run::new(pattern, generations, &RunOptions::default()).unwrap();
            while !run.advance(1 << 20).finished {}
            (run.warning(), run.finish().unwrap())
        };
        for (cells, expected) in [("2C$CD", "2C$2C!"), ("AEE", ".A$BED$.A!"), ("3A3.F", ".A$BAB3.F$.A!")] {
            let (warning, pattern) = ran(cells, (1 << 60) + 1);
            assert_eq!((warning, pattern.to_rle().unwrap().lines().last()), (None, Some(expected)));
        }
        let (warning, glider) = ran(".C$2.A$3A", 1 << 60);
        assert_eq!(glider.bounds(), Some(Rect::new(1 << 58, 1 << 58, 3, 3)));
        assert!(warning.unwrap().contains("only up to generation"));
    }
}
