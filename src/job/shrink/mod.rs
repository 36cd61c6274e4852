//! Finding the smallest stator for an oscillator or a reaction.

use super::exact::{ExactSearch, Measure};
use crate::{
    exact::{Goal, Minimiser, Problem, Tracer},
    job::{Job, Outcome, Status},
    life::{Board, Error, Progress, Result},
};

/// The settings of [`Shrink`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShrinkOptions {
    /// The length of a reaction that need not be periodic. Without it, the board must hold an oscillator.
    pub generations: Option<u64>,
    /// Steers the search for better answers. Every seed leads to the same least population.
    pub seed: u64,
}

/// The job that keeps the history of every cell that changes, and chooses the other free cells afresh for the least
/// population. The result is never larger than the input.
///
/// That the board holds no oscillator shows only as it is run, so that error comes from [`finish`](Job::finish).
///
/// ```
/// use still_life::{Board, Job, Pattern, Shrink, ShrinkOptions};
///
/// let blinker_and_block: Pattern = "x = 8, y = 2\n3o3b2o$6b2o!".parse()?;
/// let outcome = Shrink::new(Board::from_pattern(&blinker_and_block, 2)?, &ShrinkOptions::default())?.run()?;
/// assert_eq!(outcome.board.map(|board| board.population()), Some(3));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Shrink {
    tracer: Tracer,
    options: ShrinkOptions,
    /// `None` until the rotor is known.
    search: Option<Result<ExactSearch>>,
}

impl Shrink {
    /// Fails if the rule does not suit the board, or the number of generations is 0 or past the limit.
    pub fn new(board: Board, options: &ShrinkOptions) -> Result<Self> {
        Ok(Self { tracer: Tracer::new(board, options.generations)?, options: options.clone(), search: None })
    }

    /// The smallest answer so far, which at first is the input. It changes only when [`Progress::best`] does.
    pub fn best(&self) -> Option<&Board> {
        self.search.as_ref()?.as_ref().ok()?.minimiser.best()
    }

    /// The oscillator's period, once it is found.
    pub fn period(&self) -> Option<u64> {
        (self.options.generations.is_none() && self.tracer.is_finished()).then(|| self.tracer.generation())
    }

    /// Runs the pattern for a while and, if that completes its history, sets up the search.
    fn trace(&mut self, mut work: u64) -> Result<Option<ExactSearch>> {
        while !self.tracer.is_finished() {
            if work == 0 {
                return Ok(None);
            }
            work = work.saturating_sub(self.tracer.step()?);
        }
        let board = self.tracer.board();
        let problem = Problem::smallest_stator(board.clone(), self.tracer.rotor())?;
        let mut minimiser = Minimiser::new(problem, Goal::Best, self.options.seed);
        minimiser.offer(board.cells.clone());
        Ok(Some(ExactSearch { minimiser, input: board.cells.clone(), measure: Measure::Population { kept: 0 } }))
    }
}

impl Job for Shrink {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        let is_traced = self.search.is_some();
        if !is_traced {
            self.search = self.trace(work).transpose();
        }
        match &mut self.search {
            Some(Ok(search)) => search.advance(if is_traced { work } else { 0 }),
            Some(Err(_)) => Progress { finished: true, ..Progress::default() },
            None => {
                Progress { detail: Some(format!("generation {}", self.tracer.generation())), ..Progress::default() }
            }
        }
    }

    fn finish(self) -> Result<Outcome> {
        let input = self.tracer.board();
        match self.search.transpose()? {
            Some(search) => search.finish_with(|board| {
                if board != *input && !self.tracer.has_same_history(&board)? {
                    return Err(Error::internal("a smaller stator changed the rotor's history"));
                }
                Ok(Outcome::checked(board, &input.cells, 0))
            }),
            None if self.options.generations.is_some() => {
                let explanation = Some("not proven best: the search was stopped before it began".into());
                Ok(Outcome {
                    status: Status::Feasible,
                    explanation,
                    ..Outcome::checked(input.clone(), &input.cells, 0)
                })
            }
            None => {
                let generation = self.tracer.generation();
                Ok(Outcome::undecided(0, format!("stopped at generation {generation}, before a period was found")))
            }
        }
    }
}
