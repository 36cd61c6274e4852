//! What all searches share: their seed and time limit, and how an outcome is reported.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    board::Description,
    record::{Keys, Record},
    report::Report,
    source::Setup,
    values::Seconds,
    words::{counted, grouped, listed},
};
use crate::{
    job::{Complete, Outcome, Status},
    life::{Board, Mask, Point, Rulestring},
};

pub(super) const SYMMETRY_HELP: &str = "The result's symmetry: C1 C2 C4 D2- D2| D2\\ D2/ D4+ D4x D8, or the shell-safe \
    D2h D2v D2d D2a D4p";
pub(super) const MINIMIZE_HELP: &str =
    "What to make least, in order of importance: population, area, width or height. Population breaks ties";
const OPTIMISING_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args, Deserialize, Clone, Copy, Default)]
#[serde(default)]
pub struct Timeout {
    #[arg(long, value_name = "SECONDS", help = format!(
        "Stop after this long [default: {} for searches that optimise; otherwise none]", OPTIMISING_TIMEOUT.as_secs()
    ))]
    pub timeout: Option<Seconds>,
}

impl Timeout {
    /// For a front end whose user has a Stop button.
    pub const NEVER: Self = Self { timeout: Some(Seconds(None)) };

    /// For a job that has no limit by default.
    pub fn limit(self) -> Option<Duration> {
        self.timeout?.0
    }

    /// For a search that optimises, which has a limit by default.
    pub(super) fn optimising(self) -> Option<Duration> {
        self.timeout.map_or(Some(OPTIMISING_TIMEOUT), |seconds| seconds.0)
    }
}

#[derive(clap::Args, Deserialize, Clone, Copy, Default)]
#[serde(default)]
pub struct Seed {
    /// The same seed gives the same cells [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Seed {
    pub(super) fn or_drawn(self, setup: &Setup) -> u64 {
        self.seed.unwrap_or(setup.drawn_seed)
    }
}

/// The keys of a search's result, with `more` of the job's own.
#[derive(Serialize)]
pub struct SearchKeys<T = NoMore> {
    pub seed: u64,
    pub status: Status,
    pub steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge_at_fault: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone_error: Option<f64>,
    #[serde(flatten)]
    pub more: T,
}

/// For a search with no keys of its own.
#[derive(Serialize)]
pub struct NoMore {}

/// What a search knows before it starts, and needs again to report.
#[derive(Clone)]
pub(super) struct SearchContext {
    pub rule: Rulestring,
    pub seed: u64,
    pub description: Description,
}

impl SearchContext {
    pub fn new(board: &Board, seed: u64, description: Description) -> Self {
        Self { rule: Rulestring::new(board.rule(), board.topology()), seed, description }
    }

    pub fn record<T: Keys + Serialize>(&self, outcome: &Outcome, more: T) -> Record {
        let keys = SearchKeys {
            seed: self.seed,
            status: outcome.status,
            steps: outcome.steps,
            changed: outcome.board.is_some().then_some(outcome.changed),
            lower_bound: outcome.lower_bound,
            conflict: (outcome.status == Status::Impossible).then(|| outcome.conflict.clone()),
            edge_at_fault: outcome.edge_at_fault,
            reason: outcome.reason.clone(),
            explanation: outcome.explanation.clone(),
            tone_error: outcome.tone_error,
            more,
        };
        Record::in_rule(self.rule, outcome.board.as_ref().map(|board| self.description.given_to(board)), keys)
    }

    /// Reports the one result of a search.
    pub fn conclude<T: Keys + Serialize>(&self, outcome: Outcome, more: T, report: &mut Report) {
        report.results.push(self.record(&outcome, more));
        report.summary.push(self.summary(&outcome));
        report.exit = outcome.status.into();
        report.outcome = Some(outcome);
    }

    fn summary(&self, outcome: &Outcome) -> String {
        let mut parts = Vec::new();
        if let Some(board) = &outcome.board {
            let rect = board.rect();
            let density = board.population() as f64 / rect.area() as f64;
            parts.push(format!(
                "{} on {}x{} (density {density:.3}), {} changed",
                counted(board.population(), "cell"),
                rect.width,
                rect.height,
                grouped(outcome.changed)
            ));
        }
        parts.extend(outcome.tone_error.map(|error| format!("tone error {error:.4}")));
        parts.extend(outcome.explanation.clone());
        parts.push(match outcome.conflict.len() {
            0 => format!("seed {}", self.seed),
            count => format!("at fault: {}", listed(outcome.conflict.iter().copied(), count as u64)),
        });
        format!("{}: {}", outcome.status, parts.join("; "))
    }
}

/// Suggests `--nearest` after a clash that it could mend: one with a cell that it may drop.
pub(super) struct NearestAdvice {
    scope: Option<Mask>,
    is_within_reach: bool,
}

impl NearestAdvice {
    pub fn new(board: &Board) -> Self {
        // The search spreads some cells out from each drawn one, and has a limit.
        let is_within_reach =
            board.rect().area().min(16 * u128::from(board.population())) <= Complete::MAX_FREE_CELLS.into();
        let scope = board.scope();
        Self { is_within_reach: is_within_reach || scope.is_some(), scope }
    }

    pub fn about(&self, outcome: &Outcome) -> Option<String> {
        let may_drop = |&cell: &Point| self.scope.as_ref().is_none_or(|scope| scope.contains(cell));
        let droppable = outcome.conflict.iter().filter(|cell| may_drop(cell)).count();
        let advice = match (droppable, outcome.conflict.len() - droppable) {
            (1.., 0) if self.is_within_reach => {
                "`complete --nearest` drops as few drawn cells as possible, and completes the rest"
            }
            (_, 0) => return None,
            (0, _) => "the cells at fault are outside the region that may change, so widen that",
            _ => "some cells at fault are outside the region that may change; widen that, or try `complete --nearest`",
        };
        Some(advice.into())
    }
}
