//! A search that the user watches. One can draw into Stabilize, while an edit ends any other.

mod conflict;
mod findings;
mod nearest;
mod question;
mod scope;
mod stator;
mod task;

use std::sync::Arc;

use self::{conflict::Conflict, task::Task};
pub(super) use self::{
    findings::Findings,
    question::{Answer, Question},
};
use super::{Clock, pace::Pace, protocol::SearchGoal};
use crate::{
    job::{Outcome, Status},
    life::{BitGrid, Board, Progress, Result},
};

/// A walk has stalled after this many toggles, and so many more for each violation, with no new low.
const STALL_STEPS: u64 = 100;
const STALL_STEPS_PER_VIOLATION: u64 = 10;

pub(super) struct Search {
    pub question: Arc<Question>,
    seed: u64,
    task: Box<dyn Task>,
    /// The cells that the task's board is copied to.
    scope: BitGrid,
    /// The document has been edited, so the task must start again from it.
    pub is_stale: bool,
    /// The toggles of earlier tasks.
    earlier_steps: u64,
    /// The fewest violations yet, and the toggles that it took.
    low: (u64, u64),
    pub progress: Progress,
    /// Set for an exact search.
    pub findings: Option<Findings>,
    pace: Pace,
}

/// What a search leaves behind.
pub(super) struct Ending {
    pub outcome: Outcome,
    /// The document's cells, if there is an answer.
    pub cells: Option<BitGrid>,
    pub findings: Option<Findings>,
}

impl Search {
    /// `earlier` is an answer to the same question, which stands until it is matched.
    pub fn start(question: Question, seed: u64, earlier: Option<&Board>) -> Result<Self> {
        let board = scope::problem(&question);
        let unseen = question.drawing.population() - board.population();
        let task = task::start(&question, board, seed)?;
        let mut search = Self::of_task(question, seed, task);
        if search.goal().is_exact() || search.question.nearest {
            search.findings = Some(Findings::new(search.question.clone(), unseen, earlier.map(|board| &board.cells)));
        }
        Ok(search)
    }

    pub fn of_task(question: Question, seed: u64, task: Box<dyn Task>) -> Self {
        let (scope, question, low) = (question.scope(), Arc::new(question), (u64::MAX, 0));
        let (progress, pace) = Default::default();
        Self { question, seed, task, scope, is_stale: false, earlier_steps: 0, low, progress, findings: None, pace }
    }

    /// Goes on with a walk from the board as it has been edited.
    pub fn restart(&mut self, question: Question) -> Result<()> {
        *self = Self { earlier_steps: self.steps(), ..Self::start(question, self.seed.wrapping_add(1), None)? };
        Ok(())
    }

    pub fn goal(&self) -> SearchGoal {
        self.question.goal
    }

    pub fn steps(&self) -> u64 {
        self.earlier_steps + self.progress.steps.unwrap_or(0)
    }

    pub fn is_finished(&self) -> bool {
        self.progress.finished
    }

    pub fn has_tints(&self) -> bool {
        self.findings.as_ref().is_some_and(|findings| findings.stator.is_some())
    }

    pub fn has_stalled(&self) -> bool {
        let (violations, steps) = self.low;
        let patience = STALL_STEPS.saturating_add(violations.saturating_mul(STALL_STEPS_PER_VIOLATION));
        self.is_walking() && self.steps() - steps > patience
    }

    pub fn set_noise(&mut self, new: f64) -> Result<()> {
        self.task.set_noise(new)?;
        if let SearchGoal::Stabilize { classic, .. } = self.goal() {
            Arc::make_mut(&mut self.question).goal = SearchGoal::Stabilize { classic, noise: new };
            self.low = (u64::MAX, self.steps());
        }
        Ok(())
    }

    /// Whether the work is toggles to be watched. A walk that goes on to something else says what, as its detail.
    fn is_walking(&self) -> bool {
        !self.goal().is_exact() && self.progress.detail.is_none()
    }

    /// Works for a slice, or for so many toggles of a walk. Returns the document's cells, if they may have changed.
    pub fn advance(&mut self, toggles: u64, clock: Clock) -> Option<BitGrid> {
        let (was_walking, had_detail, best) = (self.is_walking(), self.progress.detail.is_some(), self.progress.best);
        let advance = |work| {
            self.progress = self.task.advance(work);
            !self.progress.finished && self.progress.detail.is_some() == had_detail
        };
        if was_walking {
            self.pace.spend(toggles, clock, advance);
        } else {
            Pace::spend_in_pieces(clock, advance);
        }
        if let Some(violations) = self.progress.violations.filter(|&violations| violations < self.low.0) {
            self.low = (violations, self.steps());
        }
        if let Some(findings) = &mut self.findings {
            findings.update(&self.progress);
            self.task.annotate(findings);
        }
        let is_news = !self.goal().is_exact() || self.progress.best != best;
        let cells = merged(&self.question.drawing, self.task.shown().filter(|_| is_news)?, &self.scope);
        match &mut self.findings {
            Some(findings) if self.question.goal.is_exact() => findings.accept(cells),
            _ => Some(cells),
        }
    }

    pub fn finish(self) -> Result<Ending> {
        let Self { question, task, scope, mut findings, .. } = self;
        let outcome = task.finish(findings.as_mut())?;
        let mut cells = outcome.board.as_ref().map(|answer| merged(&question.drawing, answer, &scope));
        if outcome.status == Status::Impossible {
            let conflict = Conflict::new(&question, &outcome);
            findings.get_or_insert_with(|| Findings::new(question, 0, None)).conflict = Some(conflict);
        }
        if let Some(findings) = &mut findings {
            cells = cells.and_then(|cells| findings.accept(cells));
            findings.conclude(&outcome);
        }
        Ok(Ending { outcome, cells, findings })
    }
}

/// The cells of `found` within the scope, and those of `board` elsewhere.
fn merged(board: &Board, found: &Board, scope: &BitGrid) -> BitGrid {
    let mut cells = found.cells.clone();
    cells.combine(&board.cells, |found, old| found ^ old);
    cells.combine(scope, |differs, scope| differs & scope);
    cells.combine(&board.cells, |differs, old| differs ^ old);
    cells
}
