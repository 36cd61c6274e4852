//! The search by the solver, in short steps: building the system, a first solution, cores, and annealing between them.

use super::{
    SystemSource, Variable,
    annealer::Annealer,
    cores::{CoreSearch, SolverFinding},
    incumbent::Incumbent,
    instance::Instance,
    sat::SatResult,
    tuning::{ANNEAL_AFTER, ANNEAL_PATIENCE, OPEN_PIECE, SOLVE, STALE_SHARE, THRIVING_SHARE},
};

pub(super) struct SolverSearch<S> {
    pub source: S,
    pub instance: Instance,
    pub cores: CoreSearch,
    pub incumbent: Incumbent,
    pub state: State,
    /// Once every objective is settled, the solutions that have been listed and not yet taken.
    pub optima: Vec<Vec<bool>>,
    /// For each variable, the rounds of opening that led to it.
    depths: Vec<u32>,
    /// The variables that wait to be opened.
    pub to_open: Vec<Variable>,
    /// Variables that make a solution when they are true, to be tried once they are open.
    offer: Option<Vec<Variable>>,
    /// The calls of the solver that found no first solution and no reason.
    fruitless_calls: u64,
    annealer: Annealer,
    /// The annealer's work, in all and at its last success.
    annealing: u64,
    improved_at: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Working,
    Impossible,
    /// It needs more variables than a system may have.
    Outgrown,
    /// Every optimum has been listed.
    Exhausted,
}

impl<S: SystemSource> SolverSearch<S> {
    pub fn new(source: S, seed: u64) -> Self {
        let mut search = Self {
            source,
            instance: Instance::default(),
            cores: CoreSearch::default(),
            incumbent: Incumbent::default(),
            state: State::Working,
            optima: Vec::new(),
            depths: Vec::new(),
            to_open: Vec::new(),
            offer: None,
            fruitless_calls: 0,
            annealer: Annealer::new(seed),
            annealing: 0,
            improved_at: 0,
        };
        search.update();
        search
    }

    pub fn work(&self) -> u64 {
        self.instance.solver.work() + self.annealing
    }

    pub fn has_solution(&self) -> bool {
        self.source.is_seeded() && self.incumbent.score.violations == 0
    }

    pub fn offer(&mut self, true_variables: Vec<Variable>) {
        self.update();
        self.to_open.extend(&true_variables);
        self.offer = Some(true_variables);
    }

    /// The variables of the frontier that are fewer than this many rounds of opening from the first ones.
    pub fn frontier_within(&self, depth: u32) -> Vec<Variable> {
        self.source.system().frontier().filter(|&variable| self.depths[variable as usize] < depth).collect()
    }

    pub fn is_building(&self) -> bool {
        !self.to_open.is_empty() || self.offer.is_some() || self.lacks_seeds()
    }

    fn lacks_seeds(&self) -> bool {
        !self.source.is_seeded() && !self.source.system().is_full()
    }

    pub fn step(&mut self) {
        self.instance.solver.tick(16);
        let finding = if self.is_building() {
            return self.build();
        } else if !self.source.is_seeded() {
            return self.refute_part();
        } else if self.cores.objective == self.source.system().objectives.len() {
            return self.list_one();
        } else if self.is_annealers_turn() {
            return self.anneal();
        } else if self.has_solution() {
            self.cores.step(self.source.system(), &mut self.instance)
        } else {
            self.find_any()
        };
        self.act_on(finding);
    }

    /// Adds a piece to the system.
    fn build(&mut self) {
        if self.lacks_seeds() {
            self.source.seed();
        }
        self.depths.resize(self.source.system().variable_count(), 0);
        let is_ready = !self.lacks_seeds();
        for variable in self.to_open.split_off(self.to_open.len().saturating_sub(OPEN_PIECE * usize::from(is_ready))) {
            if !self.source.system().is_full() {
                self.source.open(variable);
                self.depths.resize(self.source.system().variable_count(), self.depths[variable as usize] + 1);
            }
        }
        self.update();
        if let Some(offer) = self.offer.take_if(|_| is_ready && self.to_open.is_empty()) {
            let mut proposal = vec![false; self.depths.len()];
            offer.into_iter().for_each(|variable| proposal[variable as usize] = true);
            self.absorb(&proposal);
        }
    }

    fn update(&mut self) {
        let system = self.source.system();
        self.depths.resize(system.variable_count(), 0);
        self.instance.update(system);
        self.incumbent.update(system);
        self.cores.update(system, &mut self.instance);
    }

    /// A system that holds only some of its seeds can give no solution, but it can still show that there is none.
    fn refute_part(&mut self) {
        match self.instance.solver.solve(&[], SOLVE) {
            SatResult::Solved => self.state = State::Outgrown,
            SatResult::Core(_) => self.state = State::Impossible,
            SatResult::Unknown => {}
        }
    }

    /// Looks for a solution that leaves the frontier false, and moves the whole frontier out when it is in the way.
    fn find_any(&mut self) -> SolverFinding {
        let frontier = Vec::from_iter(self.source.system().frontier());
        let assumptions = Vec::from_iter(frontier.iter().map(|&variable| self.instance.is_false(variable)));
        match self.instance.solver.solve(&assumptions, SOLVE) {
            SatResult::Solved => SolverFinding::Solution(self.instance.solution()),
            SatResult::Core(core) if core.is_empty() => SolverFinding::Impossible,
            SatResult::Core(_) => SolverFinding::Frontier(frontier),
            SatResult::Unknown => {
                // Proving that a small region has no solution can take much longer than solving a larger one.
                self.fruitless_calls += 1;
                let is_time = self.fruitless_calls.is_power_of_two() && !self.source.system().is_full();
                if is_time { SolverFinding::Frontier(frontier) } else { SolverFinding::Nothing }
            }
        }
    }

    /// Looks for one more optimum. None makes true all the weighted variables of another, so a short clause bars each.
    fn list_one(&mut self) {
        match self.find_any() {
            SolverFinding::Solution(values) => {
                let objectives = &self.source.system().objectives;
                let is_paid = |&variable: &usize| values[variable] && objectives.iter().any(|w| w[variable] > 0);
                let paid = (0..values.len()).filter(is_paid);
                let clause = Vec::from_iter(paid.map(|variable| self.instance.is_false(variable as Variable)));
                self.instance.solver.add_clause(clause);
                self.optima.push(values);
            }
            SolverFinding::Impossible => self.state = State::Exhausted,
            finding => self.act_on(finding),
        }
    }

    fn act_on(&mut self, finding: SolverFinding) {
        match finding {
            SolverFinding::Nothing => {}
            SolverFinding::Solution(values) => self.absorb(&values),
            SolverFinding::Optimum(values) => {
                self.absorb(&values);
                self.cores.settle_objective(self.source.system(), &mut self.instance);
            }
            SolverFinding::Frontier(_) if self.source.system().is_full() => self.state = State::Outgrown,
            SolverFinding::Frontier(variables) => self.to_open = variables,
            SolverFinding::Impossible => self.state = State::Impossible,
        }
    }

    fn absorb(&mut self, proposal: &[bool]) {
        self.instance.solver.tick(proposal.len() / 2);
        self.incumbent.absorb(self.source.system(), proposal, 0..proposal.len() as Variable);
    }

    /// The annealer gets most of the time while it keeps succeeding, and little once it has been over the system a few
    /// times in vain.
    fn is_annealers_turn(&self) -> bool {
        let (solving, in_vain) = (self.instance.solver.work(), self.annealing - self.improved_at);
        if in_vain < ANNEAL_PATIENCE * self.depths.len() as u64 {
            self.annealing / THRIVING_SHARE + ANNEAL_AFTER < solving
        } else {
            STALE_SHARE * in_vain + ANNEAL_AFTER < solving
        }
    }

    fn anneal(&mut self) {
        let before = self.incumbent.score.clone();
        self.annealing += self.annealer.episode(self.source.system(), &mut self.incumbent);
        if self.incumbent.score < before {
            self.improved_at = self.annealing;
        }
    }
}
