//! What an exact search has to show beside its best answer, and any search that has proven that there is none.

use serde::Serialize;

use super::{
    conflict::Conflict,
    question::{Question, QuestionFacts, SearchGoal},
};
use crate::{
    job::{Outcome, Shrink, Status},
    life::{BitGrid, Rect},
    request::ShrinkKeys,
    workbench::{
        frame::{Frame, Tint},
        scene::grid_of,
    },
};

#[derive(Default)]
pub(super) struct Findings {
    /// The live cells outside the scope that the job sees, and so counts in its bounds.
    pub outside: u64,
    /// The population or the toggles of the answer on the board, which may be an earlier search's.
    pub best: Option<u64>,
    lower_bound: Option<u64>,
    /// `None` while the search runs.
    pub status: Option<Status>,
    /// Why it ended with neither an answer nor a proof.
    explanation: Option<String>,
    conflict: Option<Conflict>,
    pub stator: Option<StatorFindings>,
}

/// What Shrink has to show: the cells whose history it keeps, and what has become of the box.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StatorFindings {
    /// Without the lanes.
    #[serde(skip)]
    rotor: BitGrid,
    #[serde(skip)]
    lanes: BitGrid,
    has_lanes: bool,
    first_box: Option<Rect>,
    last_box: Option<Rect>,
    differs_at: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FindingsFacts<'a> {
    question: QuestionFacts,
    best: Option<u64>,
    lower_bound: Option<u64>,
    added: u64,
    removed: u64,
    dropped: u64,
    verdict: Option<String>,
    can_go_on: bool,
    explanation: Option<&'a str>,
    stator: Option<&'a StatorFindings>,
    conflict: Option<&'a Conflict>,
}

impl StatorFindings {
    /// `None` until the pattern has been run.
    pub fn of(shrink: &Shrink, board: Rect) -> Option<Self> {
        let (rotor, lanes) = shrink.rotor_and_lanes()?;
        Some(Self {
            has_lanes: !lanes.is_empty(),
            rotor: grid_of(rotor, board),
            lanes: grid_of(lanes, board),
            first_box: shrink.input_box(),
            last_box: None,
            differs_at: None,
        })
    }

    pub fn conclude(&mut self, keys: &ShrinkKeys) {
        self.last_box = keys.bounding_box;
        self.differs_at = keys.differs_at.flatten();
    }
}

/// Whether the size is all that makes one answer better than another.
fn is_ranked_by_size(question: &Question) -> bool {
    !question.nearest && !matches!(question.goal, SearchGoal::Shrink { smallest_box: true, .. })
}

impl Findings {
    pub fn set_lower_bound(&mut self, question: &Question, bound: Option<u64>) {
        let outside = if question.goal == SearchGoal::Fewest { 0 } else { self.outside };
        self.lower_bound = bound.filter(|_| is_ranked_by_size(question)).map(|bound| bound.saturating_sub(outside));
    }

    /// Takes an answer, unless an earlier search found a better one.
    pub fn accept(&mut self, question: &Question, cells: &BitGrid) -> bool {
        let size = match question.goal {
            SearchGoal::Fewest => cells.distance(&question.drawing.cells),
            _ => question.count(cells),
        };
        let is_worse = is_ranked_by_size(question) && self.best.is_some_and(|best| best < size);
        if !is_worse {
            self.best = Some(size);
        }
        !is_worse
    }

    pub fn conclude(&mut self, question: &Question, outcome: &Outcome) {
        self.set_lower_bound(question, outcome.lower_bound);
        self.status = Some(match outcome.status {
            Status::Undecided if self.best.is_some() => Status::Feasible,
            status => status,
        });
        self.explanation = outcome.explanation.clone().filter(|_| self.status == Some(Status::Undecided));
        self.conflict = (outcome.status == Status::Impossible).then(|| Conflict::new(question, outcome));
    }

    /// `cells` are the board's.
    pub fn annotate(&self, question: &Question, cells: &BitGrid, frame: &mut Frame) {
        frame.add_at_fault(self.conflict.iter().flat_map(|conflict| conflict.cells.iter().copied()));
        if question.nearest {
            frame.tint(&question.dropped(cells), Tint::Dropped);
        }
        if let Some(stator) = &self.stator {
            frame.tint(&stator.rotor, Tint::Rotor);
            frame.tint(&stator.lanes, Tint::Lane);
        }
        frame.add_changed(&question.changes(cells));
    }

    pub fn facts(&self, question: &Question, cells: &BitGrid, can_go_on: bool) -> FindingsFacts<'_> {
        let drawn = &question.drawing.cells;
        let changed = cells.distance(drawn);
        let added = (changed + cells.population() - drawn.population()) / 2;
        FindingsFacts {
            question: question.facts(),
            best: self.best,
            lower_bound: self.lower_bound,
            added,
            removed: changed - added,
            dropped: if question.nearest { question.dropped(cells).population() } else { 0 },
            verdict: self.status.map(|status| status.to_string()),
            can_go_on,
            explanation: self.explanation.as_deref(),
            stator: self.stator.as_ref(),
            conflict: self.conflict.as_ref(),
        }
    }
}
