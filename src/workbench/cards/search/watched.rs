//! One search, from its question to its verdict. The board follows it as it goes, as one step of the history.

use std::sync::Arc;

use super::{
    findings::{Findings, StatorFindings},
    job::SearchJob,
    question::{Question, SearchGoal},
    scope,
};
use crate::{
    job::{Outcome, PieceParts, Reaction, Status},
    life::{BitGrid, Board, Progress, Result},
    request::{Pacer, Report, SearchKeys, ShrinkKeys, ShrunkPieceKeys},
    workbench::{
        call::{Call, cautious_pacer, steady_pacer},
        editor::{drawing::Drawing, state::Editor},
    },
};

/// A walk has stalled after this many toggles, and so many more for each violation, with no new low.
const STALL_STEPS: u64 = 100;
const STALL_STEPS_PER_VIOLATION: u64 = 10;
/// A walk that is asked for more toggles than this at once is too fast to count them, and gets a whole slice.
const MOST_COUNTED_TOGGLES: u64 = 2048;

pub(super) struct WatchedSearch {
    pub question: Question,
    pub seed: u64,
    /// Kept when an exact search is stopped, so that it can go on with its proof.
    job: Option<SearchJob>,
    pub is_running: bool,
    /// The cells that the job's board is copied to.
    scope: BitGrid,
    /// What the document is to remember behind this search's answers.
    drawing: Option<Arc<Drawing>>,
    /// Whether the last step of the history is this search's.
    pub has_step: bool,
    /// The toggles of earlier jobs, before an edit made the walk start again.
    pub earlier_steps: u64,
    /// The fewest violations yet, and the toggles that it took.
    low: (u64, u64),
    pub progress: Progress,
    /// Set for an exact search, and for any that has no answer.
    pub findings: Option<Findings>,
    pacer: Pacer,
}

impl WatchedSearch {
    /// Sets it up, and leaves the editor as it is.
    pub fn new(question: Question, seed: u64, editor: &Editor) -> Result<Self> {
        question.check()?;
        let board = scope::problem(&question);
        let outside = board.population() - question.count(&board.cells);
        let job = SearchJob::start(&question, board, seed)?;
        let mut search = Self::of_job(question, seed, job);
        search.drawing = search.question.drawing_to_keep(editor.document());
        if search.question.goal.is_exact() || search.question.nearest {
            search.findings.get_or_insert_default().outside = outside;
        }
        Ok(search)
    }

    pub fn of_job(question: Question, seed: u64, job: SearchJob) -> Self {
        Self {
            scope: question.scope(),
            question,
            seed,
            job: Some(job),
            is_running: true,
            drawing: None,
            has_step: false,
            earlier_steps: 0,
            low: (u64::MAX, 0),
            progress: Progress::default(),
            findings: None,
            pacer: steady_pacer(),
        }
    }

    /// Puts the drawing on the board, unless what is there answers the question. That stays until it is matched.
    pub fn begin(&mut self, editor: &mut Editor) {
        let board = editor.board();
        match &mut self.findings {
            Some(findings) if *board != self.question.drawing && scope::is_answer(&self.question, board) => {
                findings.accept(&self.question, &board.cells);
            }
            _ => self.put(self.question.drawing.clone(), editor),
        }
    }

    pub fn can_go_on(&self) -> bool {
        !self.is_running && self.job.is_some()
    }

    pub fn go_on(&mut self) {
        self.is_running = true;
        self.findings.iter_mut().for_each(|findings| findings.status = None);
    }

    pub fn steps(&self) -> u64 {
        self.earlier_steps + self.progress.steps.unwrap_or(0)
    }

    pub fn has_stalled(&self) -> bool {
        let (violations, steps) = self.low;
        let patience = STALL_STEPS.saturating_add(violations.saturating_mul(STALL_STEPS_PER_VIOLATION));
        self.is_toggling() && self.steps() - steps > patience
    }

    pub fn set_noise(&mut self, noise: f64) -> Result<()> {
        if let (SearchGoal::Stabilize { classic, .. }, Some(job)) = (self.question.goal, &mut self.job) {
            job.set_noise(noise)?;
            self.question.goal = SearchGoal::Stabilize { classic, noise };
            self.low = (u64::MAX, self.steps());
        }
        Ok(())
    }

    /// Whether the work is toggles to be watched. A walk that goes on to something else says what, as its detail.
    fn is_toggling(&self) -> bool {
        !self.question.goal.is_exact() && self.progress.detail.is_none()
    }

    /// Works for a slice, or for so many toggles of a walk.
    pub fn work(&mut self, toggles: u64, editor: &mut Editor, call: &mut Call) -> Result<()> {
        let is_toggling = self.is_toggling();
        let best_before = self.progress.best;
        let Some(job) = &mut self.job else { return Ok(()) };
        let progress = match toggles {
            _ if !is_toggling => job.advance(&mut cautious_pacer(), call.clock),
            0 => return Ok(()),
            1..=MOST_COUNTED_TOGGLES => job.advance_once(toggles),
            _ => job.advance(&mut self.pacer, call.clock),
        };
        self.progress = progress.inspect_err(|_| self.is_running = false)?;
        if let Some(findings) = &mut self.findings {
            findings.set_lower_bound(&self.question, self.progress.lower_bound);
            if let (Some(shrink), None) = (job.shrink(), &findings.stator) {
                findings.stator = StatorFindings::of(shrink, self.question.drawing.rect());
                call.has_new_frame = true;
            }
        }
        let is_news = !self.question.goal.is_exact() || self.progress.best != best_before;
        if let Some(cells) = is_news.then(|| job.shown()).flatten() {
            self.show(cells, editor);
        }
        if let Some(violations) = self.progress.violations.filter(|&violations| violations < self.low.0) {
            self.low = (violations, self.steps());
        }
        if self.progress.finished { self.finish(editor, call) } else { Ok(()) }
    }

    /// Puts the cells that the job has found on the board, within the scope.
    fn show(&mut self, mut cells: BitGrid, editor: &mut Editor) {
        let drawn = &self.question.drawing.cells;
        cells.combine(drawn, |found, drawn| found ^ drawn);
        cells.combine(&self.scope, |differs, in_scope| differs & in_scope);
        cells.combine(drawn, |differs, drawn| differs ^ drawn);
        let findings = self.findings.as_mut().filter(|_| self.question.goal.is_exact());
        if findings.is_none_or(|findings| findings.accept(&self.question, &cells)) {
            self.put(self.question.board_with(cells), editor);
        }
    }

    fn put(&mut self, board: Board, editor: &mut Editor) {
        if board != *editor.board() {
            editor.put_found(board, self.drawing.clone(), self.has_step);
            self.has_step = true;
        }
    }

    /// Leaves the board as it was drawn.
    fn take_back(&mut self, editor: &mut Editor) {
        if self.question.drawing != *editor.board() {
            self.put(self.question.drawing.clone(), editor);
            self.has_step = !editor.retract_idle_step();
        }
    }

    fn finish(&mut self, editor: &mut Editor, call: &mut Call) -> Result<()> {
        self.is_running = false;
        let Some(mut job) = self.job.take() else { return Ok(()) };
        let concluded = job.finish().map(|report| self.conclude(report, editor, call));
        call.notes.extend(job.take_warnings());
        concluded.inspect_err(|_| {
            self.take_back(editor);
            self.findings = None;
        })
    }

    /// Leaves the board as it is. An exact search then has a verdict, and can go on.
    pub fn stop(&mut self, editor: &mut Editor, call: &mut Call) -> Result<()> {
        self.is_running = false;
        if self.findings.is_none() {
            self.job = None;
            return Ok(());
        }
        let report = self.job.as_ref().and_then(SearchJob::report_so_far).and_then(Result::ok);
        let is_open = |outcome: &Outcome| matches!(outcome.status, Status::Feasible | Status::Undecided);
        match report.filter(|report| self.question.goal.is_exact() && report.outcome.as_ref().is_some_and(is_open)) {
            Some(mut report) => {
                self.conclude(&mut report, editor, call);
                Ok(())
            }
            None => self.finish(editor, call),
        }
    }

    fn conclude(&mut self, report: &mut Report, editor: &mut Editor, call: &mut Call) {
        call.has_new_frame = true;
        let unchosen = || Outcome::undecided(0, "the search was stopped before it had chosen the cells to drop");
        let outcome = report.outcome.take().unwrap_or_else(unchosen);
        if outcome.status == Status::Impossible {
            self.take_back(editor);
            self.findings.get_or_insert_default();
        } else if let Some(answer) = &outcome.board {
            self.show(answer.cells.clone(), editor);
        }
        match &mut self.findings {
            Some(findings) => {
                let keys = report.results.first().and_then(|result| result.keys::<SearchKeys<ShrinkKeys>>());
                findings.stator.iter_mut().zip(keys).for_each(|(stator, keys)| stator.conclude(&keys.more));
                findings.conclude(&self.question, &outcome);
                if let Some(parts) = keys.and_then(|keys| keys.more.piece.as_ref()).and_then(parts_of) {
                    editor.set_piece(Arc::new(parts));
                }
            }
            None if self.question.goal == SearchGoal::Mosaic => call.notes.extend(outcome.explanation),
            None => call.notes.extend(self.remark(&outcome, editor)),
        }
    }

    /// What the board itself does not tell about the end of a walk.
    fn remark(&self, outcome: &Outcome, editor: &mut Editor) -> Option<String> {
        let is_empty = editor.board().cells.is_empty();
        let was_idle = self.steps() == 0 && outcome.changed == 0;
        let remark = match (&outcome.explanation, self.question.goal) {
            (Some(cause), SearchGoal::Stabilize { noise: 0.0, .. }) => {
                return Some(format!("{cause}; at noise 0 it can stick, so raise the noise"));
            }
            (Some(cause), _) => cause,
            _ if editor.violations() > 0 => "the selection has settled, but the board around it has not",
            _ if was_idle && is_empty => "an empty board is still already; draw something or Randomize first",
            _ if was_idle => "this board is still already",
            _ if is_empty => "nothing is left alive; to keep a drawing, Undo, and then Complete it from the Solve menu",
            _ => return None,
        };
        Some(remark.into())
    }
}

fn parts_of(ShrunkPieceKeys { background, reactions }: &ShrunkPieceKeys) -> Option<PieceParts> {
    let both = reactions.reactions.iter().zip(&reactions.outputs);
    let reactions = both.map(|(pattern, output)| Reaction::new(pattern.0.clone(), output.clone()));
    PieceParts::new(background.0.clone(), reactions.collect()).ok()
}
