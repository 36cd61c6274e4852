//! What an exact search has to show beside its best answer, and any search that has proven that there is none.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Question, conflict::Conflict, stator::StatorFindings};
use crate::{
    job::{Outcome, Status},
    life::{BitGrid, Progress},
    workbench::protocol::SearchGoal,
};

pub(in crate::workbench) struct Findings {
    pub question: Arc<Question>,
    /// The live cells that the search does not see, and that its populations therefore lack.
    unseen: u64,
    /// The population or the toggles of the answer on the board, which may be an earlier search's.
    best: Option<u64>,
    lower_bound: Option<u64>,
    /// `None` until the search has ended.
    status: Option<Status>,
    /// Why it ended with neither an answer nor a proof.
    explanation: Option<String>,
    pub conflict: Option<Conflict>,
    pub stator: Option<StatorFindings>,
}

impl Findings {
    /// `earlier` is an answer to the same question.
    pub(super) fn new(question: Arc<Question>, unseen: u64, earlier: Option<&BitGrid>) -> Self {
        let unseen = if let SearchGoal::Fewest = question.goal { 0 } else { unseen };
        let (best, lower_bound, status, explanation, conflict, stator) = Default::default();
        let mut findings = Self { question, unseen, best, lower_bound, status, explanation, conflict, stator };
        findings.best = earlier.map(|cells| findings.size(cells));
        findings
    }

    pub fn status(&self) -> Option<Status> {
        self.status
    }

    fn size(&self, cells: &BitGrid) -> u64 {
        match self.question.goal {
            SearchGoal::Fewest => cells.distance(&self.question.drawing.cells),
            _ => cells.population(),
        }
    }

    /// Whether the size is all that makes one answer better than another.
    fn is_ranked_by_size(&self) -> bool {
        !self.question.nearest && !matches!(self.question.goal, SearchGoal::Shrink { smallest_box: true, .. })
    }

    pub(super) fn update(&mut self, progress: &Progress) {
        self.set_lower_bound(progress.lower_bound);
    }

    fn set_lower_bound(&mut self, bound: Option<u64>) {
        self.lower_bound = bound.filter(|_| self.is_ranked_by_size()).map(|bound| bound + self.unseen);
    }

    /// Takes the search's latest answer, unless an earlier search found a better one.
    pub(super) fn accept(&mut self, cells: BitGrid) -> Option<BitGrid> {
        let size = self.size(&cells);
        if self.is_ranked_by_size() && self.best.is_some_and(|best| best < size) {
            return None;
        }
        self.best = Some(size);
        Some(cells)
    }

    pub(super) fn conclude(&mut self, outcome: &Outcome) {
        self.set_lower_bound(outcome.lower_bound);
        self.status = Some(match outcome.status {
            Status::Undecided if self.best.is_some() => Status::Feasible,
            status => status,
        });
        self.explanation = outcome.explanation.clone().filter(|_| self.status == Some(Status::Undecided));
    }

    /// The cells of the drawing that the nearest answer, `cells`, has not kept.
    pub fn dropped(&self, cells: &BitGrid) -> Option<BitGrid> {
        self.question.nearest.then(|| {
            let mut dropped = self.question.changes(cells);
            dropped.combine(&self.question.given(), |changed, given| changed & given);
            dropped
        })
    }

    /// `cells` are those on show.
    pub fn to_json(&self, cells: &BitGrid) -> Value {
        let drawn = &self.question.drawing.cells;
        let changed = cells.distance(drawn);
        let added = (changed + cells.population() - drawn.population()) / 2;
        json!({
            "question": self.question.to_json(),
            "best": self.best,
            "lowerBound": self.lower_bound,
            "added": added,
            "removed": changed - added,
            "dropped": self.dropped(cells).map_or(0, |dropped| dropped.population()),
            "verdict": self.status.map(|status| status.to_string()),
            "explanation": self.explanation,
            "stator": self.stator.as_ref().map(StatorFindings::to_json),
            "conflict": self.conflict.as_ref().map(|conflict| &conflict.facts),
        })
    }
}
