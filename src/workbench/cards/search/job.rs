//! The request that a question comes to, as it runs.

use std::time::Duration;

use super::question::{Question, SearchGoal};
use crate::{
    exact::Objective,
    job::{Complete, Mosaic, Shrink, Stabilize},
    life::{BitGrid, Board, Error, Progress, Result},
    request::{
        Clock, CompleteRequest, MethodName, Pacer, Probability, Report, Request, Running, Seed, Setup, ShrinkRequest,
        StabilizeRequest, Timeout,
    },
};

/// A few milliseconds, on a board that is set up in as many.
const GLANCE_WORK: u64 = 4096;
const GLANCE_CELLS: u128 = 1 << 20;

pub(super) struct SearchJob {
    running: Running,
    /// To stabilize around fixed cells that clash, their nearest completion first tells which to drop. Until then,
    /// this is the board and the request that follow.
    after_drops: Option<(Board, StabilizeRequest)>,
}

impl SearchJob {
    pub fn of(request: &mut dyn Request) -> Result<Self> {
        let running = Running::start(request, &Setup::default());
        Ok(Self {
            running: running.map_err(|error| advised(error, "Stabilize can take any number"))?,
            after_drops: None,
        })
    }

    /// `board` is the part of the drawing that the search gets to see.
    pub fn start(question: &Question, board: Board, seed: u64) -> Result<Self> {
        let &Question { goal, symmetry, nearest, .. } = question;
        let excuse_out_of_reach = goal.is_exact() && question.selection.is_some();
        let seed = Seed { seed: Some(seed) };
        let timeout = Timeout::NEVER;
        let completing =
            CompleteRequest { symmetry, nearest, seed, timeout, excuse_out_of_reach, ..Default::default() };
        let mut stabilizing = StabilizeRequest { symmetry, seed, timeout, excuse_out_of_reach, ..Default::default() };
        match goal {
            SearchGoal::Stabilize { classic, noise } => {
                stabilizing.method = if classic { MethodName::Classic } else { MethodName::Fast };
                stabilizing.noise = Some(Probability(noise));
            }
            SearchGoal::Fewest => stabilizing.method = MethodName::Exact,
            SearchGoal::Complete => return Self::of(&mut CompleteRequest { pattern: board.into(), ..completing }),
            SearchGoal::Shrink { generations, smallest_box } => {
                return Self::of(&mut ShrinkRequest {
                    pattern: board.into(),
                    minimize: Vec::from_iter(smallest_box.then_some(Objective::Area)),
                    parts: question.piece.as_deref().cloned(),
                    generations: generations.map(Into::into),
                    seed,
                    timeout,
                    ..Default::default()
                });
            }
            SearchGoal::Mosaic => return Err(Error::internal("a mosaic starts from its motif, not from the board")),
        }
        if nearest {
            let dropping = Self::of(&mut CompleteRequest { pattern: without_free_cells(&board).into(), ..completing })?;
            return Ok(Self { after_drops: Some((board, stabilizing)), ..dropping });
        }
        match goal.is_walk().then(|| Self::refutation(&board, completing)).flatten() {
            Some(refutation) => Ok(refutation),
            None => Self::of(&mut StabilizeRequest { pattern: board.into(), ..stabilizing }),
        }
    }

    /// A walk finds out that the fixed cells clash only when it has stalled, and the user watches it slowly get there.
    /// So they get a glance from the exact search first, which if they do clash is the job that says where.
    fn refutation(board: &Board, completing: CompleteRequest) -> Option<Self> {
        if board.fixed.is_empty() || board.rect().area() > GLANCE_CELLS {
            return None;
        }
        let pattern = without_free_cells(board).into();
        let mut job = Self::of(&mut CompleteRequest { pattern, first: true, ..completing }).ok()?;
        let progress = job.advance_once(GLANCE_WORK).ok()?;
        // Only a search that knows that there is no answer has no bound on it.
        (progress.best.is_none() && progress.lower_bound.is_none()).then_some(job)
    }

    /// Does just so much work, whatever time it takes.
    pub fn advance_once(&mut self, work: u64) -> Result<Progress> {
        self.advance(&mut Pacer::new(Duration::ZERO).at_most(work), &|| Duration::ZERO)
    }

    pub fn advance(&mut self, pacer: &mut Pacer, clock: Clock) -> Result<Progress> {
        let progress = self.running.advance(pacer, clock)?;
        // The bound rises once the fewest drops are proven. The fewest cells to add are of no use here.
        let is_settled = progress.finished || progress.lower_bound.is_some_and(|bound| bound > 0);
        let kept = self.running.job::<Complete>().and_then(|job| job.best()).filter(|_| is_settled);
        if let (Some(kept), Some((mut board, request))) = (kept, self.after_drops.take_if(|_| kept.is_some())) {
            board.fixed.clone().points().for_each(|cell| board.set(cell, kept.get(cell)));
            *self = Self::of(&mut StabilizeRequest { pattern: board.into(), ..request })?;
            return Ok(Progress::default());
        }
        if self.after_drops.is_none() {
            return Ok(progress);
        }
        Ok(Progress {
            finished: progress.finished,
            detail: Some("choosing the cells to drop".into()),
            ..Progress::default()
        })
    }

    /// The cells to show now, if there are any yet.
    pub fn shown(&mut self) -> Option<BitGrid> {
        let cells = |board: &Board| board.cells.clone();
        let running = Some(&mut self.running).filter(|_| self.after_drops.is_none())?;
        (running.job::<Stabilize>().map(|job| cells(job.board())))
            .or_else(|| running.job::<Mosaic>().map(|job| cells(job.board())))
            .or_else(|| running.job::<Complete>()?.best().map(cells))
            .or_else(|| running.job::<Shrink>()?.best().map(cells))
    }

    pub fn shrink(&mut self) -> Option<&mut Shrink> {
        self.running.job()
    }

    pub fn set_noise(&mut self, noise: f64) -> Result<()> {
        self.after_drops.iter_mut().for_each(|(_, request)| request.noise = Some(Probability(noise)));
        self.running.job::<Stabilize>().map_or(Ok(()), |job| job.set_noise(noise))
    }

    /// The warnings so far, but for those that advise a flag. For these the page has words of its own.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.running.report.warnings.drain(..).filter(|warning| !warning.contains(" --"))
    }

    /// What an exact search has come to. It can go on. `None` while the cells to drop are being chosen.
    pub fn report_so_far(&self) -> Option<Result<Report>> {
        self.running.report_so_far().filter(|_| self.after_drops.is_none())
    }

    /// The report has no outcome if the search was stopped before it had chosen the cells to drop.
    pub fn finish(&mut self) -> Result<&mut Report> {
        let advice = "for a pattern that never settles, give the Generations to keep in the Solve menu";
        self.running.finish().map_err(|error| advised(error, advice))?;
        self.running.report.outcome.take_if(|outcome| self.after_drops.is_some() && outcome.board.is_some());
        Ok(&mut self.running.report)
    }
}

/// A board can be made still just if this can be completed.
fn without_free_cells(board: &Board) -> Board {
    let mut board = board.clone();
    board.overwrite_free(BitGrid::new(board.rect()));
    board
}

/// The page has no flags, so it puts advice of its own in their place.
fn advised(error: Error, advice: &str) -> Error {
    if error.advice().is_some() { Error::invalid(format!("{error}; {advice}")) } else { error }
}
