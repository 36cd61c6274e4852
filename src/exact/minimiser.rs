//! The search for a problem's best answer, in terms of boards.

use std::sync::Arc;

use super::{ClashSearch, Goal, Problem, cost::Cost, encoding::Encoding};
use crate::{
    life::{BitGrid, Board},
    solve::{MAX_VARIABLES, Optimiser},
};

/// What a search has found so far.
#[derive(Debug)]
pub(crate) enum Verdict<'a> {
    Optimal(&'a Board),
    Feasible(&'a Board),
    Impossible,
    /// Neither an answer nor a proof. If the search is finished, it has reached a limit on its size or its work.
    Open,
}

pub(crate) struct Minimiser {
    optimiser: Optimiser<Encoding>,
    goal: Goal,
    /// The costs of the base, to which the system's are added.
    base_costs: Vec<u64>,
    best: Option<BestAnswer>,
}

struct BestAnswer {
    board: Board,
    costs: Vec<u64>,
    /// The solution that it was made from, if any. A huge board is then not copied for the next one.
    values: Option<Vec<bool>>,
}

impl Minimiser {
    pub const MAX_VARIABLES: usize = MAX_VARIABLES;

    pub fn new(problem: Problem, goal: Goal, seed: u64) -> Self {
        let base_costs = problem.costs_of(&problem.base.cells);
        let optimiser = Optimiser::new(Encoding::new(Arc::new(problem)), goal, seed);
        let mut minimiser = Self { optimiser, goal, base_costs, best: None };
        minimiser.record();
        minimiser
    }

    pub fn problem(&self) -> &Problem {
        &self.optimiser.source().problem
    }

    /// Hands the search the cells of an answer found elsewhere, to keep and improve on. The caller vouches for it.
    pub fn offer(&mut self, cells: BitGrid) {
        // An answer that would fill the system is only kept, in case no better one turns up.
        if cells.distance(&self.problem().base.cells) <= MAX_VARIABLES as u64 / 2 {
            self.optimiser.offer(|encoding| encoding.true_for(&cells));
        }
        let costs = self.problem().costs_of(&cells);
        if self.best.as_ref().is_none_or(|best| costs < best.costs) {
            self.best = Some(BestAnswer { board: self.board_with(cells), costs, values: None });
        }
    }

    fn board_with(&self, cells: BitGrid) -> Board {
        let mut board = self.problem().base.clone();
        board.cells = cells;
        board
    }

    /// Works for about this many microseconds, or some milliseconds at most. How it is asked changes nothing.
    pub fn advance(&mut self, work: u64) {
        if !self.is_finished() {
            self.optimiser.advance(work);
            self.record();
        }
    }

    /// Keeps the optimiser's solution, if it is the best answer yet.
    fn record(&mut self) {
        let Some((values, costs)) = self.optimiser.best() else { return };
        let costs = self.with_base(costs);
        // Of two solutions that cost the same the later is kept, so that the last one does not depend on the slices.
        if self.best.as_ref().is_none_or(|best| costs <= best.costs && best.values.as_deref() != Some(values)) {
            let (mut board, earlier) = match self.best.take() {
                Some(BestAnswer { board, values: Some(earlier), .. }) => (board, earlier),
                _ => (self.problem().base.clone(), Vec::new()),
            };
            self.optimiser.source().toggle(&earlier, values, &mut board.cells);
            self.best = Some(BestAnswer { board, costs, values: Some(values.to_vec()) });
        }
    }

    fn with_base(&self, costs: &[u64]) -> Vec<u64> {
        costs.iter().zip(&self.base_costs).map(|(cost, base)| cost + base).collect()
    }

    pub fn is_finished(&self) -> bool {
        let is_offer_enough = matches!(self.goal, Goal::Any | Goal::AnyWithin(_)) && self.base_costs.len() == 1;
        self.optimiser.is_finished() || is_offer_enough && self.best.is_some()
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<&Board> {
        self.best.as_ref().map(|best| &best.board)
    }

    /// For the goal `All`, the best answers that have been found since the last call.
    pub fn take_optima(&mut self) -> Vec<Board> {
        let optima = self.optimiser.take_optima().into_iter().map(|values| {
            let mut board = self.problem().base.clone();
            self.optimiser.source().toggle(&[], &values, &mut board.cells);
            board
        });
        optima.collect()
    }

    /// The place of the last objective that counts cells.
    fn main_objective(&self) -> usize {
        self.problem().costs.iter().rposition(|cost| matches!(cost, Cost::Changes(_))).unwrap_or(0)
    }

    /// The number of cells in which the best answer differs from the target, each at its price.
    pub fn cost(&self) -> Option<u64> {
        self.best.as_ref().map(|best| best.costs[self.main_objective()])
    }

    /// No answer that is best in any earlier objectives has a lower `cost`.
    pub fn lower_bound(&self) -> u64 {
        self.with_base(&self.optimiser.bounds())[self.main_objective()]
    }

    /// The best answer's cost in the first objective, if that is proven the least.
    pub fn proven_first_cost(&self) -> Option<u64> {
        Some(self.best.as_ref()?.costs[0]).filter(|&cost| cost == self.with_base(&self.optimiser.bounds())[0])
    }

    pub fn verdict(&self) -> Verdict<'_> {
        match &self.best {
            None if self.optimiser.is_impossible() => Verdict::Impossible,
            None => Verdict::Open,
            Some(best) if best.costs == self.with_base(&self.optimiser.bounds()) => Verdict::Optimal(&best.board),
            Some(best) => Verdict::Feasible(&best.board),
        }
    }

    /// Whether the search has ended because it spread to more free cells than it can take.
    pub fn is_outgrown(&self) -> bool {
        self.optimiser.is_outgrown()
    }

    /// The job that finds out why, once the verdict is that there is no answer.
    pub fn clash_search(&self) -> ClashSearch {
        let encoding = self.optimiser.source();
        let focus = self.optimiser.last_conflict().and_then(|variable| encoding.cell_of(variable));
        ClashSearch::new(Arc::clone(&encoding.problem), focus)
    }
}
