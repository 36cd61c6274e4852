//! Stabilizing with the fewest toggles.

use super::StabilizeOptions;
use crate::{
    exact::{Goal, Problem},
    job::{
        Outcome,
        exact::{ExactSearch, Measure},
    },
    life::{Board, Progress, Result},
    search::{Fast, Field},
};

/// With this many violations, a walk finds a first answer much sooner than the solver.
const VIOLATIONS_FOR_A_WALK: u64 = 1000;

pub(super) struct Fewest {
    pub input: Board,
    scout: Option<Fast>,
    pub search: ExactSearch,
}

impl Fewest {
    pub fn new(input: Board, options: &StabilizeOptions) -> Result<Self> {
        let &StabilizeOptions { symmetry, seed, .. } = options;
        let mut problem = Problem::closest_to(input.clone(), input.cells.clone(), symmetry)?;
        if options.excuse_out_of_reach {
            problem.excuse_out_of_reach();
        }
        let mut search = ExactSearch::new(problem, Goal::Best, seed, input.cells.clone());
        search.measure = Measure::Toggles;
        let field = Field::new(input.clone(), symmetry)?;
        let is_worth_a_walk = field.violations >= VIOLATIONS_FOR_A_WALK && field.obstacle.is_none();
        Ok(Self {
            scout: is_worth_a_walk.then(|| Fast::new(field, StabilizeOptions::default().noise, seed)),
            search,
            input,
        })
    }

    pub fn best(&self) -> Option<&Board> {
        self.search.minimiser.best()
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        let Some(scout) = &mut self.scout else { return self.search.advance(work) };
        scout.advance(work);
        if let Some(Fast { field, .. }) = self.scout.take_if(|scout| scout.is_finished())
            && field.violations == 0
        {
            self.search.minimiser.offer(field.board.cells);
        }
        self.search.advance(0)
    }

    pub fn finish(self) -> Result<Outcome> {
        self.search.finish()
    }
}
