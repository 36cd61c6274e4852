//! Raising the lower bound by cores: the OLL algorithm of Andres, Kaufmann, Matheis and Schaub, as in the RC2 solver.
//!
//! Each variable that costs something is assumed false. These are *soft* assumptions, which may fail at a price. A
//! core is a set of them that cannot all hold, so each core raises the bound. Its members are then replaced by one
//! weaker assumption, that no more than one of them fails. When all can hold, that solution costs exactly the bound.

use rustc_hash::FxHashMap;

use super::{
    Literal, System, Variable,
    instance::Instance,
    sat::{SatResult, Solver},
    totalizer::Totalizer,
    tuning::{MANY_ASSUMPTIONS, SOLVE, STRATUM_RATIO, TRIM},
};

#[derive(Default)]
pub(super) struct CoreSearch {
    /// The objective being minimised. The solver holds each earlier one to its optimum.
    pub objective: usize,
    /// No solution costs less in it.
    pub bound: u64,
    softs: FxHashMap<Literal, Soft>,
    /// The assumptions in order, among some that have lapsed.
    order: Vec<Literal>,
    /// In a large system, the rank from which they are made.
    first_rank: u64,
    /// Only those that weigh this much are made, so that the heavy ones are settled first.
    stratum: Option<u32>,
    /// How many of the system's variables have been given their assumptions.
    variables: usize,
    /// How many it had when the last objective was settled.
    settled_variables: usize,
    sums: Vec<Totalizer>,
    /// Cores whose weaker assumption waits until the others can all hold, which keeps cores small and disjoint.
    postponed: Vec<(Vec<Literal>, u32)>,
    /// The core being made smaller: the members yet to try without, and those that are needed.
    untried: Vec<Literal>,
    needed: Vec<Literal>,
}

struct Soft {
    weight: u32,
    /// If it is that a sum is at most some count, those two.
    limit: Option<(usize, usize)>,
    /// The least rank of the variables that it is about.
    rank: u64,
}

/// What one call of the solver came to.
pub(super) enum SolverFinding {
    Nothing,
    Solution(Vec<bool>),
    /// A solution that costs exactly the bound.
    Optimum(Vec<bool>),
    /// These variables must be opened.
    Frontier(Vec<Variable>),
    Impossible,
}

impl CoreSearch {
    pub fn step(&mut self, system: &System, instance: &mut Instance) -> SolverFinding {
        self.update(system, instance);
        match self.untried.pop() {
            Some(member) => self.try_without(member, &mut instance.solver),
            None if self.needed.is_empty() => return self.find_core(system, instance),
            None => self.pay_for_core(&mut instance.solver),
        }
        SolverFinding::Nothing
    }

    /// Takes in the system's new variables. No core of a settled objective has paid for them, so they must be false
    /// if they weigh anything in it.
    pub fn update(&mut self, system: &System, instance: &mut Instance) {
        for (variable, record) in system.variables.iter().enumerate().skip(self.variables) {
            let literal = instance.is_false(variable as Variable);
            let settled = &system.objectives[..self.objective];
            if variable >= self.settled_variables && settled.iter().any(|weights| weights[variable] > 0) {
                instance.solver.add_clause([literal]);
            }
            let weight = system.objectives.get(self.objective).map_or(0, |weights| weights[variable]);
            self.softs.insert(literal, Soft { weight, limit: None, rank: record.rank });
            self.order.push(literal);
        }
        self.variables = system.variables.len();
    }

    /// After an optimum, holds the solver to it, and turns to the next objective.
    pub fn settle_objective(&mut self, system: &System, instance: &mut Instance) {
        for &literal in self.order.iter().filter(|literal| self.softs[literal].weight > 0) {
            instance.solver.add_clause([literal]);
        }
        *self = Self { objective: self.objective + 1, settled_variables: self.variables, ..Self::default() };
        self.update(system, instance);
    }

    fn find_core(&mut self, system: &System, instance: &mut Instance) -> SolverFinding {
        let on_frontier = |instance: &Instance, literal: Literal| {
            instance.original(literal.variable()).filter(|&variable| !system.is_open(variable))
        };
        let weights = self.softs.values().map(|soft| soft.weight);
        let stratum = *self.stratum.get_or_insert_with(|| stratum_of(weights));
        let (mut assumptions, mut lighter) = (Vec::new(), Vec::new());
        let (is_large, mut start) = (self.order.len() > MANY_ASSUMPTIONS, 0);
        if is_large {
            self.order.sort_by_cached_key(|literal| self.softs[literal].rank);
        }
        self.order.retain(|&literal| {
            let Soft { weight, rank, .. } = self.softs[&literal];
            if weight >= stratum || on_frontier(instance, literal).is_some() {
                assumptions.push(literal);
                start += usize::from(is_large && rank < self.first_rank);
                return true;
            }
            lighter.extend((weight > 0).then_some(weight));
            weight > 0
        });
        // Starting at the last core saves going again through all the assumptions that are known to agree.
        assumptions.rotate_left(start);
        instance.solver.tick(assumptions.len() / 8);
        match instance.solver.solve(&assumptions, SOLVE) {
            SatResult::Unknown => SolverFinding::Nothing,
            SatResult::Solved if self.postponed.is_empty() && lighter.is_empty() => {
                SolverFinding::Optimum(instance.solution())
            }
            SatResult::Solved => {
                let solution = instance.solution();
                if self.postponed.is_empty() {
                    self.stratum = Some(stratum_of(lighter.into_iter()));
                }
                for (core, weight) in std::mem::take(&mut self.postponed) {
                    self.relax(&core, weight, &mut instance.solver);
                }
                SolverFinding::Solution(solution)
            }
            SatResult::Core(core) if core.is_empty() => SolverFinding::Impossible,
            SatResult::Core(core) => {
                self.first_rank = self.least_rank(&core);
                let frontier = Vec::from_iter(core.iter().filter_map(|&literal| on_frontier(instance, literal)));
                if !frontier.is_empty() {
                    return SolverFinding::Frontier(frontier);
                }
                self.untried = core;
                SolverFinding::Nothing
            }
        }
    }

    fn try_without(&mut self, member: Literal, solver: &mut Solver) {
        let others = [&self.needed[..], &self.untried].concat();
        match if others.is_empty() { SatResult::Unknown } else { solver.solve(&others, TRIM) } {
            SatResult::Core(core) => {
                self.untried.retain(|literal| core.contains(literal));
                self.needed.retain(|literal| core.contains(literal));
            }
            SatResult::Solved | SatResult::Unknown => self.needed.push(member),
        }
    }

    fn pay_for_core(&mut self, solver: &mut Solver) {
        let mut core = std::mem::take(&mut self.needed);
        let weight = core.iter().map(|literal| self.softs[literal].weight).min().unwrap_or(0);
        self.bound += u64::from(weight);
        for literal in &core {
            self.softs.get_mut(literal).expect("cores are made of assumptions").weight -= weight;
        }
        // Neighbours share a branch of the totalizer, so that what is learned about its sums is local.
        core.sort_by_key(|literal| self.softs[literal].rank);
        solver.add_clause(core.iter().map(|&literal| !literal));
        self.postponed.push((core, weight));
    }

    fn least_rank(&self, core: &[Literal]) -> u64 {
        core.iter().map(|literal| self.softs[literal].rank).min().unwrap_or(0)
    }

    /// Gives the weight that a core's members lost to the next weaker assumptions.
    fn relax(&mut self, core: &[Literal], weight: u32, solver: &mut Solver) {
        for literal in core {
            if let Soft { limit: Some((sum, count)), rank, .. } = self.softs[literal] {
                self.assume_at_most(sum, count + 1, weight, rank, solver);
            }
        }
        self.sums.push(Totalizer::new(&Vec::from_iter(core.iter().map(|&literal| !literal))));
        self.assume_at_most(self.sums.len() - 1, 1, weight, self.least_rank(core), solver);
    }

    fn assume_at_most(&mut self, sum: usize, count: usize, weight: u32, rank: u64, solver: &mut Solver) {
        let Some(more) = self.sums[sum].more_than(count, solver) else { return };
        let soft = self.softs.entry(!more).or_insert(Soft { weight: 0, limit: Some((sum, count)), rank });
        if soft.weight == 0 && !self.order.contains(&!more) {
            self.order.push(!more);
        }
        soft.weight += weight;
    }
}

/// The least weight that counts as heavy among these.
fn stratum_of(weights: impl Iterator<Item = u32>) -> u32 {
    weights.max().unwrap_or(0) / STRATUM_RATIO + 1
}
