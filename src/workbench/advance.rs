//! Moving a search or an evolution on by one slice, and what becomes of the document when it ends.

use std::{mem, sync::Arc};

use super::{
    Activity, Clock, Playback, Workbench,
    protocol::{Notices, SearchGoal},
    search::{Answer, Ending, Findings, Question, Search},
};
use crate::{
    job::{Outcome, Status},
    life::{BitGrid, Result},
};

impl Workbench {
    /// Whatever fails or finishes leaves the workbench editing.
    pub(super) fn advance(&mut self, steps: u64, clock: Clock, notes: &mut Notices) -> Result<()> {
        match mem::take(&mut self.activity) {
            Activity::Editing => {}
            Activity::Playing(mut playback) => {
                self.shown = None;
                if !playback.advance(steps, clock) {
                    return Err(playback.failure());
                }
                self.activity = Activity::Playing(playback);
            }
            Activity::Searching(mut search) => {
                if search.is_stale {
                    search.restart(Question::about(&self.document, search.goal(), self.symmetry))?;
                }
                let had_tints = search.has_tints();
                let cells = search.advance(steps, clock);
                if search.has_tints() != had_tints {
                    self.shown = None;
                }
                if search.is_finished() {
                    return self.conclude(*search, cells, notes);
                }
                self.follow(cells, &search.question, false);
                self.activity = Activity::Searching(search);
            }
        }
        Ok(())
    }

    /// An exact search that is stopped still has a verdict. With nothing under way, the last one's marks go.
    pub(super) fn stop(&mut self, notes: &mut Notices) -> Result<()> {
        match mem::take(&mut self.activity) {
            Activity::Searching(search) if search.findings.is_some() => return self.conclude(*search, None, notes),
            Activity::Searching(search) => self.last_steps = search.steps(),
            Activity::Playing(_) => {}
            Activity::Editing => self.clear_marks(),
        }
        Ok(())
    }

    pub(super) fn play(&mut self, notes: &mut Notices) -> Result<()> {
        match &self.activity {
            Activity::Playing(_) => return Ok(()),
            Activity::Editing => {}
            Activity::Searching(_) => {
                self.stop(notes)?;
                notes.push(match self.findings.as_ref().and_then(Findings::status) {
                    Some(Status::Feasible) => "Play has stopped the search; its answer is not proven best".into(),
                    _ => "Play has stopped the search before its end".into(),
                });
            }
        }
        self.activity = Activity::Playing(Playback::start(&self.document)?.into());
        self.document.drop_implicit_selection();
        Ok(())
    }

    pub(super) fn search(&self) -> Option<&Search> {
        if let Activity::Searching(search) = &self.activity { Some(search) } else { None }
    }

    /// Whether an exact search is under way.
    pub(super) fn is_solving(&self) -> bool {
        self.search().is_some_and(|search| search.findings.is_some())
    }

    /// Those of the search under way, or else of the last one.
    pub(super) fn findings(&self) -> Option<&Findings> {
        match &self.activity {
            Activity::Editing => self.findings.as_ref(),
            Activity::Playing(_) => None,
            Activity::Searching(search) => search.findings.as_ref(),
        }
    }

    /// `latest` are the cells that the search had come to, which stand if it has neither an answer nor a proof.
    fn conclude(&mut self, search: Search, latest: Option<BitGrid>, notes: &mut Notices) -> Result<()> {
        self.shown = None;
        let (toggles, question) = (search.steps(), search.question.clone());
        let ending = search.finish();
        let Ending { outcome, cells, findings } = ending.inspect_err(|_| self.take_back(&question))?;
        match outcome.status {
            Status::Impossible => self.take_back(&question),
            status => self.follow(cells.or(latest), &question, status == Status::Optimal),
        }
        if let SearchGoal::Mosaic = question.goal {
            notes.extend(outcome.explanation);
        } else if findings.is_none() {
            notes.extend(self.remark(&question, &outcome, toggles == 0 && outcome.changed == 0));
            self.last_steps = toggles;
        }
        self.findings = findings;
        Ok(())
    }

    /// Shows what a search has come to. A fixed cell that it was allowed to change is freed.
    fn follow(&mut self, cells: Option<BitGrid>, question: &Arc<Question>, is_proven: bool) {
        let Some(cells) = cells else { return };
        if cells != self.document.board.cells {
            self.history.record(&self.document);
            if question.nearest {
                self.document.board.fixed = question.marks_kept_by(&cells);
            }
            self.document.board.cells = cells;
            self.document.is_edited |= question.goal != SearchGoal::Mosaic;
            self.document.anchor();
            self.note_change();
        }
        self.document.answer = question.goal.is_exact().then(|| Answer { question: question.clone(), is_proven });
    }

    /// Leaves the board as it was drawn.
    fn take_back(&mut self, question: &Question) {
        if self.document.board != question.drawing {
            self.history.record(&self.document);
            (self.document.board, self.document.answer) = (question.drawing.clone(), None);
            self.history.retract_if_unchanged(&mut self.document);
            self.note_change();
        }
    }

    /// What the board itself does not tell about the end of a walk.
    fn remark(&mut self, question: &Question, outcome: &Outcome, was_idle: bool) -> Option<String> {
        let is_empty = self.document.board.cells.is_empty();
        let remark = match (&outcome.explanation, question.goal) {
            (Some(cause), SearchGoal::Stabilize { noise: 0.0, .. }) => {
                return Some(format!("{cause}; at noise 0 it can stick, so raise the noise"));
            }
            (Some(cause), _) => cause,
            _ if self.violations() > 0 => "the selection has settled, but the board around it has not",
            _ if was_idle && is_empty => "an empty board is still already; draw something or Randomize first",
            _ if was_idle => "this board is still already",
            _ if is_empty => "nothing is left alive; to keep a drawing, Undo, and then Complete it from the Solve menu",
            _ => return None,
        };
        Some(remark.into())
    }
}
