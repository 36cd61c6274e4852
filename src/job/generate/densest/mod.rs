//! The densest still life on a board.

#[cfg(test)]
mod tests;

use crate::{
    job::{Complete, CompleteOptions, Generate, GenerateOptions, Job, Outcome, Stabilize, StabilizeOptions, Status},
    life::{BitGrid, Board, Progress, Result, Symmetry},
    pack::Packer,
};

/// A board of more cells starts from a polished random still life, which is quick to make and nearly as dense.
const MOST_CELLS_FROM_NOTHING: u128 = 30 * 30;
/// The work, about two seconds', that the exact search has for the fixed cells before a walk tries.
const COMPLETING_WORK: u64 = 2_000_000;

/// The settings of [`Densest`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DensestOptions {
    /// The symmetry that the result must have, about the board's centre.
    pub symmetry: Symmetry,
    /// Chooses among still lifes that are equally dense.
    pub seed: u64,
}

/// The job that fills a board's free cells with as many live ones as can be still. Without a proof it goes on for a
/// very long time, so give it a limit.
///
/// ```
/// use still_life::{Board, Densest, DensestOptions, Job, Rule, Status};
///
/// let outcome = Densest::new(Board::new(7, 7, Rule::LIFE)?, &DensestOptions::default())?.run()?;
/// assert_eq!((outcome.status, outcome.board.map(|board| board.population())), (Status::Optimal, Some(28)));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Densest {
    input: Board,
    options: DensestOptions,
    state: DensestState,
    /// A sparse still life around the fixed cells, for a board that is to start from a denser one if it can.
    fallback: Option<Board>,
}

enum DensestState {
    /// In some rules a walk does not find its way around fixed cells, where the exact search does at once.
    Completing {
        job: Box<Complete>,
        work_left: u64,
    },
    Generating(Box<Generate>),
    /// Fixed cells have to be made still, or shown not to be, with no help from chance.
    Stabilizing(Box<Stabilize>),
    Packing(Box<Packer>),
    Failed(Result<Box<Outcome>>),
}

impl Densest {
    /// Fails if the symmetry or the rule does not suit the board.
    pub fn new(board: Board, options: &DensestOptions) -> Result<Self> {
        let DensestOptions { symmetry, seed } = *options;
        let empty = cleared(&board);
        let is_small = board.rect().area() <= MOST_CELLS_FROM_NOTHING;
        let completing = |empty| {
            let options = CompleteOptions { symmetry, seed, first: true, ..CompleteOptions::default() };
            Complete::new(empty, &options)
                .map(|job| DensestState::Completing { job: job.into(), work_left: COMPLETING_WORK })
        };
        let state = match empty.is_still() {
            true if is_small => stabilizing(&board, options)?,
            true => generating(&board, options)?,
            // What is past the exact search's limits is left to the walk, which also says what else is wrong.
            false => completing(empty).or_else(|_| generating(&board, options))?,
        };
        Ok(Self { input: board, options: options.clone(), state, fallback: None })
    }

    /// A population that no still life on this board exceeds, once one is proven.
    pub fn upper_bound(&self) -> Option<u64> {
        if let DensestState::Packing(packer) = &self.state { packer.most() } else { None }
    }

    /// What follows the search for a first still life.
    fn after(&mut self, state: DensestState) -> Result<DensestState> {
        let outcome = match state {
            DensestState::Completing { job, .. } => match job.finish()? {
                outcome if outcome.status == Status::Impossible => outcome,
                outcome if outcome.board.is_some() && self.input.rect().area() <= MOST_CELLS_FROM_NOTHING => outcome,
                Outcome { board, .. } => {
                    self.fallback = board;
                    return generating(&self.input, &self.options);
                }
            },
            DensestState::Generating(job) => match job.finish()?.board.or(self.fallback.take()) {
                Some(first) => return self.packing(first),
                None => return stabilizing(&self.input, &self.options),
            },
            DensestState::Stabilizing(job) => job.finish()?,
            DensestState::Packing(_) | DensestState::Failed(_) => return Ok(state),
        };
        match outcome.board {
            Some(first) => self.packing(first),
            None => Ok(DensestState::Failed(Ok(Box::new(outcome)))),
        }
    }

    fn packing(&self, first: Board) -> Result<DensestState> {
        let mut board = self.input.clone();
        board.cells = first.cells;
        Ok(DensestState::Packing(Box::new(Packer::new(board, self.options.symmetry, self.options.seed)?)))
    }
}

fn generating(board: &Board, &DensestOptions { symmetry, seed }: &DensestOptions) -> Result<DensestState> {
    let options = GenerateOptions { symmetry, seed, density: Some(1.0) };
    Ok(DensestState::Generating(Box::new(Generate::new(board.clone(), &options)?)))
}

fn cleared(board: &Board) -> Board {
    let mut board = board.clone();
    board.overwrite_free(BitGrid::new(board.rect()));
    board
}

fn stabilizing(board: &Board, &DensestOptions { symmetry, seed }: &DensestOptions) -> Result<DensestState> {
    let options = StabilizeOptions { symmetry, seed, ..StabilizeOptions::default() };
    Ok(DensestState::Stabilizing(Box::new(Stabilize::new(cleared(board), &options)?)))
}

impl Job for Densest {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        let progress = match &mut self.state {
            DensestState::Completing { job, work_left } => {
                let work = work.min(*work_left);
                *work_left -= work;
                let progress = job.advance(work);
                Progress { finished: progress.finished || *work_left == 0, ..progress }
            }
            DensestState::Generating(job) => job.advance(work),
            DensestState::Stabilizing(job) => job.advance(work),
            DensestState::Packing(packer) => return packer.advance(work),
            DensestState::Failed(_) => return Progress { finished: true, ..Progress::default() },
        };
        if progress.finished {
            let state =
                std::mem::replace(&mut self.state, DensestState::Failed(Ok(Box::new(Outcome::undecided(0, "")))));
            self.state = self.after(state).unwrap_or_else(|error| DensestState::Failed(Err(error)));
        }
        Progress { violations: progress.violations, ..Progress::default() }
    }

    fn finish(self) -> Result<Outcome> {
        let (first, most) = match self.state {
            DensestState::Completing { job, .. } => (Outcome { lower_bound: None, ..job.finish()? }, None),
            DensestState::Generating(job) => match (job.finish()?, self.fallback) {
                (Outcome { board: None, .. }, Some(first)) => (Outcome::still(first, &self.input.cells, 0)?, None),
                (outcome, _) => (outcome, None),
            },
            DensestState::Stabilizing(job) => (job.finish()?, None),
            DensestState::Packing(packer) => {
                (Outcome::still(packer.best.clone(), &self.input.cells, 0)?, packer.most())
            }
            DensestState::Failed(outcome) => return outcome.map(|outcome| *outcome),
        };
        let Some(population) = first.board.as_ref().map(Board::population) else { return Ok(first) };
        let (status, explanation) = match most {
            Some(0) => return Ok(Outcome::impossible(Vec::new(), "this board holds no still life but the empty one")),
            _ if population == 0 => return Ok(Outcome::undecided(0, "found no still life but the empty one")),
            Some(most) if most == population => (Status::Optimal, "proven the densest on this board".into()),
            Some(most) => (Status::Feasible, format!("not proven best: none has more than {most} cells")),
            None => (Status::Feasible, "not proven best".into()),
        };
        Ok(Outcome { status, explanation: Some(explanation), steps: first.changed, ..first })
    }
}
