//! What the exact jobs share: turning the minimiser's state into progress, and its verdict into an outcome.

use crate::{
    exact::{Clash, ClashSearch, Edge, Goal, Minimiser, Problem, Verdict},
    job::{Outcome, Status},
    life::{BitGrid, Board, Error, Progress, Result},
};

/// What the user is told is being minimised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Population,
    Toggles,
    /// The cells dropped from a drawing, and then those added. The figures shown are populations.
    Nearness,
}

pub(crate) struct ExactSearch {
    pub minimiser: Minimiser,
    pub measure: Measure,
    /// Whether to go on to find the cells at fault, if there is no answer.
    pub explains: bool,
    clash_search: Option<Box<ClashSearch>>,
    input: BitGrid,
}

impl ExactSearch {
    /// One that counts population, and explains. `input` are the cells that an answer's changes are counted from.
    pub fn new(problem: Problem, goal: Goal, seed: u64, input: BitGrid) -> Self {
        let minimiser = Minimiser::new(problem, goal, seed);
        Self { minimiser, measure: Measure::Population, explains: true, clash_search: None, input }
    }

    fn is_impossible(&self) -> bool {
        matches!(self.minimiser.verdict(), Verdict::Impossible)
    }

    pub fn is_finished(&self) -> bool {
        match &self.clash_search {
            Some(clash_search) => clash_search.is_finished(),
            None => self.minimiser.is_finished() && !(self.explains && self.is_impossible()),
        }
    }

    fn best(&self) -> Option<u64> {
        match self.measure {
            Measure::Population | Measure::Toggles => self.minimiser.cost(),
            Measure::Nearness => self.minimiser.best().map(Board::population),
        }
    }

    fn lower_bound(&self) -> u64 {
        let bound = self.minimiser.lower_bound();
        match (self.measure, self.minimiser.verdict(), self.minimiser.proven_first_cost()) {
            (Measure::Population | Measure::Toggles, ..) => bound,
            (Measure::Nearness, Verdict::Optimal(board), _) => board.population(),
            // The bound charges for each drop, which may also have taken a live cell.
            (Measure::Nearness, _, Some(drops)) => {
                (self.input.population() + bound).saturating_sub(drops * (u64::from(Problem::DROP_PRICE) + 1))
            }
            (Measure::Nearness, _, None) => 0,
        }
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        match &mut self.clash_search {
            Some(clash_search) => clash_search.advance(work),
            None => self.minimiser.advance(work),
        }
        let is_impossible = self.is_impossible();
        if is_impossible && self.explains && self.clash_search.is_none() {
            self.clash_search = Some(Box::new(self.minimiser.clash_search()));
        }
        Progress {
            finished: self.is_finished(),
            best: self.best(),
            lower_bound: (!is_impossible).then(|| self.lower_bound()),
            detail: is_impossible.then(|| "impossible; finding the cells at fault".into()),
            ..Progress::default()
        }
    }

    /// The outcome of a search for a still life.
    pub fn finish(&self) -> Result<Outcome> {
        self.finish_with(|board| {
            if !board.is_still() && board.violations().into_iter().any(|cell| self.minimiser.problem().matters(cell)) {
                return Err(Error::internal("a search ended on a board that is not still"));
            }
            Ok(Outcome::checked(board, &self.input, 0))
        })
    }

    /// The outcome, once `check` has accepted the answer.
    pub fn finish_with(&self, check: impl FnOnce(Board) -> Result<Outcome>) -> Result<Outcome> {
        let bound = self.lower_bound();
        let problem = self.minimiser.problem();
        let (status, board) = match self.minimiser.verdict() {
            Verdict::Optimal(board) => (Status::Optimal, board),
            Verdict::Feasible(board) => (Status::Feasible, board),
            Verdict::Impossible => {
                let unexplained = || Outcome::impossible(Vec::new(), NO_ANSWER);
                return Ok(self
                    .clash_search
                    .as_ref()
                    .map_or_else(unexplained, |clash_search| clash_search.clash().into()));
            }
            Verdict::Open => {
                let explanation = if self.minimiser.is_outgrown() {
                    let limit = Minimiser::MAX_VARIABLES;
                    format!("the search spread to its limit of {limit} free cells; work on a part at a time")
                } else {
                    "the search was stopped before it had an answer or a proof that there is none".into()
                };
                return Ok(Outcome { lower_bound: Some(bound), ..Outcome::undecided(0, explanation) });
            }
        };
        let objectives = Vec::from_iter(problem.objectives().map(|objective| objective.to_string()));
        let noun =
            if self.measure == Measure::Toggles { "number of changes".into() } else { objectives.join(", then ") };
        let is_first_proven = self.minimiser.proven_first_cost().is_some();
        let explanation = match (status, self.measure) {
            (Status::Optimal, Measure::Nearness) => "proven the fewest dropped, then added, on this board".into(),
            (_, Measure::Nearness) if is_first_proven => "proven the fewest dropped, but not the fewest added".into(),
            (_, Measure::Nearness) => "not proven best: fewer cells may have to be dropped".into(),
            (Status::Optimal, _) => format!("proven the least {noun} on this board"),
            _ if objectives.len() == 1 => format!("not proven best: the least {noun} is at least {bound}"),
            _ if is_first_proven => format!("not proven best, but proven the least {}", objectives[0]),
            _ => format!("not proven the least {noun}"),
        };
        let checked = check(board.clone())?;
        let steps = checked.changed;
        let lower_bound = Some(bound);
        let explanation = Some(explanation);
        Ok(Outcome { status, steps, lower_bound, explanation, ..checked })
    }
}

const NO_ANSWER: &str = "proven to have no answer on this board";

impl From<Clash> for Outcome {
    fn from(Clash { cells, edge, is_asymmetry, reason }: Clash) -> Self {
        let verdict = match edge {
            _ if is_asymmetry => Self::ASYMMETRY.into(),
            Edge::Absent => NO_ANSWER.into(),
            Edge::NotAtFault => {
                format!("{NO_ANSWER}, and its edge is not the cause, so a larger margin would not help")
            }
            Edge::AtFault => format!("{NO_ANSWER}; its edge is part of the cause, so try a larger margin or board"),
            Edge::Undecided => {
                format!("{NO_ANSWER}; its edge may be part of the cause, so try a larger margin or board")
            }
        };
        let explanation = reason.as_ref().map_or_else(|| verdict.clone(), |reason| format!("{verdict}; {reason}"));
        let reason = reason.or_else(|| match (cells.len(), edge) {
            (0, _) => None,
            (count, Edge::NotAtFault) => Some(format!("these {count} cells cannot all stay, whatever surrounds them")),
            (1, _) => Some("this cell cannot stay as it is on this board".into()),
            (count, _) => Some(format!("these {count} cells cannot all stay on this board")),
        });
        let edge_at_fault = matches!(edge, Edge::AtFault | Edge::NotAtFault).then_some(edge == Edge::AtFault);
        Self { edge_at_fault, reason, ..Self::impossible(cells, explanation) }
    }
}
