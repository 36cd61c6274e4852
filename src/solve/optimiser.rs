//! Minimising a system: the search and the relaxation side by side, in pieces that are the same on any number of threads.

use super::{
    SystemSource, Variable,
    relaxation::Relaxation,
    search::{SolverSearch, State},
    tuning::{
        EARLY_RELAX_DELAY, HASTY_DEPTH, LAGGING_SHARE, MAX_CLUSTERS, MAX_OWED, MAX_SLICE, RELAX_AFTER,
        RELAX_AFTER_PER_TABLE, RELAXED_DEPTH, RELAXED_TURN,
    },
};

/// When to stop. Every goal needs each objective before the last to be proven at its least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// At the first solution.
    Any,
    /// At the first solution, or after this much work.
    AnyWithin(u64),
    /// At the first solution, once it has been improved for a few milliseconds.
    Good,
    /// At a solution that is proven best.
    Best,
    /// When all the best solutions have been listed, of those that differ in a variable with some weight.
    All,
}

pub(crate) struct Optimiser<S> {
    search: SolverSearch<S>,
    goal: Goal,
    seed: u64,
    relaxing: Relaxing,
    /// The rounds of opening that the next relaxation needs.
    depth: u32,
    /// What relaxations have proven of the last objective, and their work.
    relaxed_bound: u64,
    relaxed_work: u64,
    /// Beside a relaxation, the work that the search may have done by the end of this turn.
    allowance: u64,
}

enum Relaxing {
    NotYet,
    Now(Relaxation),
    Over,
}

impl<S: SystemSource> Optimiser<S> {
    pub fn new(source: S, goal: Goal, seed: u64) -> Self {
        let relaxing = if matches!(goal, Goal::Good | Goal::Best) { Relaxing::NotYet } else { Relaxing::Over };
        let depth = if goal == Goal::Good { HASTY_DEPTH } else { RELAXED_DEPTH };
        Self {
            search: SolverSearch::new(source, seed),
            goal,
            seed,
            relaxing,
            depth,
            relaxed_bound: 0,
            relaxed_work: 0,
            allowance: 0,
        }
    }

    pub fn source(&self) -> &S {
        &self.search.source
    }

    /// Hands the search a solution found elsewhere, to improve on. `true_variables` may add to the system.
    pub fn offer(&mut self, true_variables: impl FnOnce(&mut S) -> Vec<Variable>) {
        let variables = true_variables(&mut self.search.source);
        self.search.offer(variables);
    }

    /// The best solution so far, with its cost in each objective.
    pub fn best(&self) -> Option<(&[bool], &[u64])> {
        let incumbent = &self.search.incumbent;
        self.search.has_solution().then_some((&incumbent.values, &incumbent.score.costs))
    }

    /// For the goal `All`, the best solutions that have been listed since the last call.
    pub fn take_optima(&mut self) -> Vec<Vec<bool>> {
        std::mem::take(&mut self.search.optima)
    }

    /// For each objective, a cost that no solution is below if it is the best in the earlier ones.
    pub fn bounds(&self) -> Vec<u64> {
        let (cores, costs) = (&self.search.cores, &self.search.incumbent.score.costs);
        let mut bounds = costs[..cores.objective].to_vec();
        bounds.push(if self.is_at_last_objective() { cores.bound.max(self.relaxed_bound) } else { cores.bound });
        bounds.resize(costs.len(), 0);
        bounds
    }

    pub fn is_impossible(&self) -> bool {
        self.search.state == State::Impossible
    }

    /// Whether the search has ended because it needs more variables than a system may have.
    pub fn is_outgrown(&self) -> bool {
        self.search.state == State::Outgrown
    }

    /// A variable near to where the solver last met a conflict.
    pub fn last_conflict(&self) -> Option<Variable> {
        self.search.instance.original(self.search.instance.solver.last_conflict?)
    }

    pub fn work(&self) -> u64 {
        self.search.work() + self.relaxed_work
    }

    /// Whether there is a solution, and nothing but the last objective is left to improve.
    fn is_at_last_objective(&self) -> bool {
        self.search.has_solution() && self.search.cores.objective + 1 >= self.search.incumbent.score.costs.len()
    }

    fn is_proven(&self) -> bool {
        let (cores, costs) = (&self.search.cores, &self.search.incumbent.score.costs);
        let is_tight = |&cost| cost == cores.bound.max(self.relaxed_bound);
        self.is_at_last_objective() && costs.get(cores.objective).is_none_or(is_tight)
    }

    pub fn is_finished(&self) -> bool {
        self.search.state != State::Working
            || match self.goal {
                Goal::Any => self.is_at_last_objective(),
                Goal::AnyWithin(limit) => self.is_at_last_objective() || self.work() >= limit,
                Goal::Good => self.is_proven() || matches!(self.relaxing, Relaxing::Over),
                Goal::Best => self.is_proven(),
                Goal::All => false,
            }
    }

    /// Works for about this many microseconds, up to `MAX_SLICE`, in pieces that do not depend on how it is asked.
    pub fn advance(&mut self, work: u64) {
        let end = self.work() + work.min(MAX_SLICE);
        while self.work() < end && !self.is_finished() {
            match self.relaxing {
                Relaxing::Now(_) => self.take_turns(),
                Relaxing::NotYet if self.is_relaxation_due() => self.prepare_relaxation(),
                Relaxing::NotYet | Relaxing::Over => self.search.step(),
            }
        }
    }

    /// Where the tables are tight, cores alone are quicker than making a relaxation.
    fn is_relaxation_due(&self) -> bool {
        let head_start = RELAX_AFTER + RELAX_AFTER_PER_TABLE * self.source().system().tables.len() as u64;
        let has_waited = match (self.is_at_last_objective(), self.goal) {
            (true, goal) => goal == Goal::Good || self.search.work() >= head_start,
            // While an earlier objective holds out, a relaxation of the last can still find better solutions.
            (false, goal) => goal == Goal::Best && self.search.work() >= EARLY_RELAX_DELAY * head_start,
        };
        has_waited && self.search.has_solution() && !self.search.is_building()
    }

    /// A relaxation cannot grow with the system, so first the frontier is moved well out of the way.
    fn prepare_relaxation(&mut self) {
        let (search, is_hasty) = (&mut self.search, self.goal == Goal::Good);
        let system = search.source.system();
        if system.is_full() || system.tables.len() > MAX_CLUSTERS {
            self.relaxing = Relaxing::Over;
            return;
        }
        search.to_open = search.frontier_within(self.depth);
        if search.to_open.is_empty() {
            let mut facts = search.instance.facts();
            if is_hasty {
                system.frontier().for_each(|variable| facts[variable as usize] = Some(false));
            }
            let layout = search.source.layout();
            let relaxation = Relaxation::new(system, &layout, &facts, &search.incumbent, is_hasty, self.seed);
            self.relaxing = relaxation.map_or(Relaxing::Over, Relaxing::Now);
            self.relaxed_work += 2 * system.tables.len() as u64;
            self.allowance = search.work();
        }
    }

    fn take_turns(&mut self) {
        let is_early = !self.is_at_last_objective();
        let (search, Relaxing::Now(relaxation)) = (&mut self.search, &mut self.relaxing) else { return };
        let share = match self.goal {
            Goal::Good => 0,
            _ if is_early || search.cores.bound > relaxation.bound() => RELAXED_TURN,
            _ => RELAXED_TURN / LAGGING_SHARE,
        };
        // The solver's steps can be long, so it sits out the turns that it has taken in advance.
        self.allowance += share;
        let is_due = share == RELAXED_TURN || relaxation.is_in_beam() || self.allowance > search.work() + MAX_OWED;
        let allowance = self.allowance.min(search.work() + if is_due { RELAXED_TURN } else { 0 });
        let objective = search.cores.objective;
        let (work, ()) = rayon::join(
            || relaxation.advance(RELAXED_TURN),
            || {
                while search.work() < allowance && search.state == State::Working && search.cores.objective == objective
                {
                    search.step();
                }
            },
        );
        self.relaxed_work += work.max(1);
        relaxation.exchange(search.source.system(), &mut search.incumbent);
        // A hasty relaxation takes the frontier for false, so its bound proves nothing.
        if self.goal != Goal::Good {
            self.relaxed_bound = self.relaxed_bound.max(relaxation.bound());
        }
        if relaxation.is_finished() {
            let leans_on_frontier = relaxation.leans_on_frontier;
            self.depth += 1;
            self.relaxing = if leans_on_frontier { Relaxing::NotYet } else { Relaxing::Over };
        }
    }
}
