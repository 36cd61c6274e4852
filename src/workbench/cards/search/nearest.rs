//! Stabilizing around fixed cells that clash: finding out that they do, and dropping as few of them as will serve.

use crate::{
    job::{Complete, CompleteOptions, Job, Outcome, Stabilize, StabilizeOptions},
    life::{BitGrid, Board, Progress, Result, Symmetry},
};

/// A few milliseconds, on a board that is set up in as many.
const GLANCE_WORK: u64 = 5000;
const GLANCE_CELLS: u128 = 1 << 20;

/// A board can be made still just if this can be completed.
fn without_free_cells(board: &Board) -> Board {
    let mut board = board.clone();
    board.overwrite_free(BitGrid::new(board.rect()));
    board
}

/// A walk finds out that the fixed cells clash only when it has stalled, and the user watches it slowly get there.
/// So they get a glance from the exact search first, which if they do clash is the job that says where.
pub(super) fn refutation(board: &Board, symmetry: Symmetry) -> Option<Complete> {
    if board.fixed.is_empty() || board.rect().area() > GLANCE_CELLS {
        return None;
    }
    let options = CompleteOptions { symmetry, first: true, ..Default::default() };
    let mut job = Complete::new(without_free_cells(board), &options).ok()?;
    let progress = Job::advance(&mut job, GLANCE_WORK);
    // Only a search that knows that there is no answer has no bound on it.
    (progress.best.is_none() && progress.lower_bound.is_none()).then_some(job)
}

/// The nearest completion of the fixed cells tells which to drop. The whole board is then stabilized with those changed.
pub(super) struct StabilizeNearest {
    board: Board,
    options: StabilizeOptions,
    dropping: Complete,
    stabilizing: Option<Result<Stabilize>>,
}

impl StabilizeNearest {
    pub fn new(board: Board, options: StabilizeOptions) -> Result<Self> {
        let StabilizeOptions { symmetry, seed, excuse_out_of_reach, .. } = options;
        let nearest = CompleteOptions { symmetry, seed, excuse_out_of_reach, nearest: true, ..Default::default() };
        Ok(Self { dropping: Complete::new(without_free_cells(&board), &nearest)?, board, options, stabilizing: None })
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        match &mut self.stabilizing {
            Some(Ok(job)) => return Job::advance(job, work),
            Some(Err(_)) => return Progress { finished: true, ..Progress::default() },
            None => {}
        }
        let Progress { finished, lower_bound, .. } = Job::advance(&mut self.dropping, work);
        // The bound rises once the fewest drops are proven. The fewest cells to add are of no use here.
        let is_settled = finished || lower_bound.is_some_and(|bound| bound > 0);
        let Some(kept) = self.dropping.best().filter(|_| is_settled) else {
            return Progress { finished, detail: Some("choosing the cells to drop".into()), ..Progress::default() };
        };
        let mut board = self.board.clone();
        self.board.fixed.points().for_each(|cell| board.set(cell, kept.get(cell)));
        self.stabilizing = Some(Stabilize::new(board, &self.options));
        Progress::default()
    }

    pub fn shown(&self) -> Option<&Board> {
        Some(self.stabilizing.as_ref()?.as_ref().ok()?.board())
    }

    pub fn finish(self) -> Result<Outcome> {
        match self.stabilizing {
            Some(job) => Job::finish(job?),
            None if self.dropping.best().is_none() => Job::finish(self.dropping),
            None => Ok(Outcome::undecided(0, "the search was stopped before it had chosen the cells to drop")),
        }
    }

    pub fn set_noise(&mut self, noise: f64) -> Result<()> {
        self.options.noise = noise;
        self.stabilizing.iter_mut().flatten().try_for_each(|job| job.set_noise(noise))
    }
}
