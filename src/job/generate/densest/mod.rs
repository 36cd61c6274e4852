//! The densest still life on a board.

mod pack;

use self::pack::Packer;
use crate::{
    job::{Generate, GenerateOptions, Job, Outcome, Stabilize, StabilizeOptions, Status},
    life::{BitGrid, Board, Progress, Result, Symmetry},
};

/// A board of more cells starts from a polished random still life, which is quick to make and nearly as dense.
const MOST_CELLS_FROM_NOTHING: u128 = 30 * 30;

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
    stage: Stage,
}

enum Stage {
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
        let stage = if board.rect().area() <= MOST_CELLS_FROM_NOTHING && cleared(&board).is_still() {
            stabilizing(&board, options)?
        } else {
            let options = GenerateOptions { symmetry, seed, density: Some(1.0) };
            Stage::Generating(Box::new(Generate::new(board.clone(), &options)?))
        };
        Ok(Self { input: board, options: options.clone(), stage })
    }

    /// A population that no still life on this board exceeds, once one is proven.
    pub fn upper_bound(&self) -> Option<u64> {
        if let Stage::Packing(packer) = &self.stage { packer.most() } else { None }
    }

    /// What follows the search for a first still life.
    fn after(&self, stage: Stage) -> Result<Stage> {
        let outcome = match stage {
            Stage::Generating(job) => match job.finish()? {
                Outcome { board: None, .. } => return stabilizing(&self.input, &self.options),
                outcome => outcome,
            },
            Stage::Stabilizing(job) => job.finish()?,
            Stage::Packing(_) | Stage::Failed(_) => return Ok(stage),
        };
        Ok(match outcome.board {
            Some(first) => Stage::Packing(Box::new(Packer::new(first, self.options.symmetry, self.options.seed)?)),
            None => Stage::Failed(Ok(Box::new(outcome))),
        })
    }
}

fn cleared(board: &Board) -> Board {
    let mut board = board.clone();
    board.overwrite_free(BitGrid::new(board.rect()));
    board
}

fn stabilizing(board: &Board, &DensestOptions { symmetry, seed }: &DensestOptions) -> Result<Stage> {
    let options = StabilizeOptions { symmetry, seed, ..StabilizeOptions::default() };
    Ok(Stage::Stabilizing(Box::new(Stabilize::new(cleared(board), &options)?)))
}

impl Job for Densest {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        let progress = match &mut self.stage {
            Stage::Generating(job) => job.advance(work),
            Stage::Stabilizing(job) => job.advance(work),
            Stage::Packing(packer) => return packer.advance(work),
            Stage::Failed(_) => return Progress { finished: true, ..Progress::default() },
        };
        if progress.finished {
            let stage = std::mem::replace(&mut self.stage, Stage::Failed(Ok(Box::new(Outcome::undecided(0, "")))));
            self.stage = self.after(stage).unwrap_or_else(|error| Stage::Failed(Err(error)));
        }
        Progress { violations: progress.violations, ..Progress::default() }
    }

    fn finish(self) -> Result<Outcome> {
        let (first, most) = match self.stage {
            Stage::Generating(job) => (job.finish()?, None),
            Stage::Stabilizing(job) => (job.finish()?, None),
            Stage::Packing(packer) => (Outcome::still(packer.best.clone(), &self.input.cells, 0)?, packer.most()),
            Stage::Failed(outcome) => return outcome.map(|outcome| *outcome),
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
