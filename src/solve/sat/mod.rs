//! A SAT solver that learns from conflicts, in the manner of MiniSat, with truth tables as constraints of their own.
//!
//! It is made for thousands of short calls that differ in their assumptions: setting up costs little, a call keeps
//! the assumptions that it shares with the last one, and it can be cut short and resumed. It is our own because
//! it must build for WebAssembly, and take tables without their being turned into clauses.

mod analysis;
mod clauses;
mod queue;
mod tables;
#[cfg(test)]
mod tests;

use self::{clauses::Clauses, queue::DecisionQueue, tables::TablePropagator};
use super::{
    Literal, TruthTable, Variable,
    tuning::{Effort, REDUCE_INTERVAL, RESTART_INTERVAL},
};

pub(super) enum SatResult {
    /// [`Solver::holds`] gives the solution.
    Solved,
    /// Assumptions that cannot all hold. With none, the constraints themselves cannot.
    Core(Vec<Literal>),
    /// The effort ran out. Another call goes on with what this one learned.
    Unknown,
}

/// Why a literal is true, or what is violated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Decision,
    /// The place of a clause.
    Clause(u32),
    /// A table, and the set of its inputs that matter.
    Table(u32, u16),
}

/// The partial assignment, in the order in which it was made.
#[derive(Default)]
struct Trail {
    literals: Vec<Literal>,
    /// For each literal: 1 if it is true, −1 if it is false, and otherwise 0.
    values: Vec<i8>,
    /// For each assigned variable, its decision level and its reason.
    causes: Vec<(u32, Reason)>,
    /// The length of the trail at each decision.
    decisions: Vec<usize>,
}

impl Trail {
    #[inline]
    fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline]
    fn level(&self, literal: Literal) -> u32 {
        self.causes[literal.variable() as usize].0
    }

    #[inline]
    fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.causes[literal.variable() as usize] = (self.decisions.len() as u32, reason);
        self.literals.push(literal);
    }
}

#[derive(Default)]
pub(super) struct Solver {
    trail: Trail,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    clauses: Clauses,
    tables: TablePropagator,
    queue: DecisionQueue,
    /// The value that each variable had last.
    phases: Vec<bool>,
    /// The assumption of each of the first decision levels.
    assumed: Vec<Literal>,
    analysis: analysis::Scratch,
    is_refuted: bool,
    /// A variable of the latest conflict.
    pub last_conflict: Option<Variable>,
    conflicts: u64,
    reductions: u64,
    next_reduction: u64,
    /// About 16 to the microsecond, and the same on every machine.
    ticks: u64,
}

impl Solver {
    /// A new variable, which is first tried as false.
    pub fn add_variable(&mut self) -> Variable {
        self.trail.values.extend([0, 0]);
        self.trail.causes.push((0, Reason::Decision));
        self.phases.push(false);
        self.clauses.add_variable();
        self.tables.add_variable();
        self.queue.add_variable();
        self.analysis.add_variable();
        self.phases.len() as Variable - 1
    }

    pub fn variable_count(&self) -> usize {
        self.phases.len()
    }

    /// The work done so far, in units of about a microsecond.
    pub fn work(&self) -> u64 {
        self.ticks / 16
    }

    /// Counts work that was done on the solver's behalf, in sixteenths of a unit.
    pub fn tick(&mut self, ticks: usize) {
        self.ticks += ticks as u64;
    }

    /// Requires one of these literals, whose variables are distinct.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backtrack(0);
        self.ticks += 2;
        let clause = Vec::from_iter(literals.into_iter().filter(|&literal| self.trail.value(literal) >= 0));
        match clause[..] {
            _ if clause.iter().any(|&literal| self.trail.value(literal) > 0) => {}
            [] => self.is_refuted = true,
            [fact] => self.trail.assign(fact, Reason::Decision),
            _ => drop(self.clauses.add(&clause, None)),
        }
    }

    /// Makes a truth table available, under the next number.
    pub fn add_truth_table(&mut self, truth_table: &TruthTable) {
        self.tables.add_truth_table(truth_table);
    }

    /// Requires that a truth table allows these literals, whose variables are distinct.
    pub fn add_table(&mut self, inputs: &[Literal], truth_table: u32) {
        self.backtrack(0);
        self.ticks += 12;
        self.propagate_facts();
        if !self.is_refuted && self.tables.add(inputs, truth_table, &mut self.trail).is_some() {
            self.is_refuted = true;
            self.last_conflict = inputs.first().map(|input| input.variable());
        }
    }

    fn propagate_facts(&mut self) {
        if !self.is_refuted && self.propagate().is_some() {
            self.is_refuted = true;
        }
    }

    /// Whether a literal is true in the solution that the last call found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.trail.value(literal) > 0
    }

    /// The value that a variable is known to have in every solution.
    pub fn fact(&self, variable: Variable) -> Option<bool> {
        let literal = Literal::new(variable, true);
        (self.trail.value(literal) != 0 && self.trail.level(literal) == 0).then(|| self.holds(literal))
    }

    pub fn solve(&mut self, assumptions: &[Literal], effort: Effort) -> SatResult {
        let shared = self.assumed.iter().zip(assumptions).take_while(|(old, new)| old == new).count();
        self.backtrack(shared);
        self.ticks += 4 + shared as u64 / 32;
        let (first_conflict, mut restart_at, mut decisions) = (self.conflicts, self.conflicts + RESTART_INTERVAL, 0);
        let last_tick = self.ticks + 16 * effort.work;
        while !self.is_refuted {
            if let Some(conflict) = self.propagate() {
                self.learn_from(conflict);
                continue;
            }
            // A call without conflicts assigns each variable once, so every call either ends or learns something.
            let conflicts = self.conflicts - first_conflict;
            if conflicts >= effort.conflicts || conflicts > 0 && self.ticks > last_tick {
                return SatResult::Unknown;
            }
            if self.conflicts >= self.next_reduction + REDUCE_INTERVAL {
                self.reduce();
            } else if self.conflicts >= restart_at {
                restart_at = self.conflicts + RESTART_INTERVAL;
                self.backtrack(assumptions.len());
            }
            let decision = if let Some(&assumption) = assumptions.get(self.trail.decisions.len()) {
                if self.trail.value(assumption) < 0 {
                    return SatResult::Core(self.core_of(assumption));
                }
                self.assumed.push(assumption);
                assumption
            } else {
                let Some(variable) = self.queue.next(&self.trail) else { return SatResult::Solved };
                if decisions == effort.decisions {
                    return SatResult::Unknown;
                }
                decisions += 1;
                Literal::new(variable, self.phases[variable as usize])
            };
            self.trail.decisions.push(self.trail.literals.len());
            if self.trail.value(decision) == 0 {
                self.trail.assign(decision, Reason::Decision);
            }
        }
        SatResult::Core(Vec::new())
    }

    /// Draws all consequences of the trail, and returns what is violated, if anything.
    fn propagate(&mut self) -> Option<Reason> {
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            self.ticks += 1;
            let conflict = self.tables.propagate(literal, &mut self.trail);
            let conflict = conflict.or_else(|| self.clauses.propagate(literal, &mut self.trail, &mut self.ticks));
            if conflict.is_some() {
                self.last_conflict = Some(literal.variable());
                return conflict;
            }
        }
        None
    }

    /// Undoes all but this many decisions.
    fn backtrack(&mut self, level: usize) {
        let Some(&length) = self.trail.decisions.get(level) else { return };
        self.trail.literals[length..self.propagated.max(length)].iter().for_each(|&literal| self.tables.undo(literal));
        for literal in self.trail.literals.drain(length..) {
            self.trail.values[literal.index()] = 0;
            self.trail.values[(!literal).index()] = 0;
            self.phases[literal.variable() as usize] = literal.value();
            self.queue.unassign(literal.variable());
        }
        self.propagated = self.propagated.min(length);
        self.trail.decisions.truncate(level);
        self.assumed.truncate(level);
    }

    /// Forgets learned clauses, a little less often each time.
    fn reduce(&mut self) {
        self.backtrack(0);
        self.ticks += self.clauses.reduce(&self.trail);
        self.reductions += 1;
        self.next_reduction = self.conflicts + self.reductions * REDUCE_INTERVAL / 10;
    }
}
