//! The best assignment so far, which takes over the good parts of any other.
//!
//! The variables in which two assignments differ fall into groups that share no constraint. Each group can be taken
//! or left on its own, so a proposal that is worse on the whole, or not even valid, can still improve a corner.

use super::{System, Variable};

#[derive(Default)]
pub(super) struct Incumbent {
    pub values: Vec<bool>,
    /// For each table, the code of its inputs.
    pub codes: Vec<u16>,
    /// For each clause, how many of its literals are true.
    supports: Vec<u32>,
    pub score: Score,
    is_seen: Vec<bool>,
}

/// Less is better.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The number of constraints that fail.
    pub violations: u64,
    /// In each objective.
    pub costs: Vec<u64>,
}

impl Incumbent {
    /// Takes in what the system has gained.
    pub fn update(&mut self, system: &System) {
        self.values.resize(system.variables.len(), false);
        self.is_seen.resize(system.variables.len(), false);
        self.score.costs.resize(system.objectives.len(), 0);
        for (index, table) in system.tables.iter().enumerate().skip(self.codes.len()) {
            self.codes.push(table.code(&self.values));
            self.score.violations += u64::from(!system.allows(index, self.codes[index]));
        }
        for clause in &system.clauses[self.supports.len()..] {
            let support = clause.iter().filter(|literal| literal.holds(&self.values)).count();
            self.supports.push(support as u32);
            self.score.violations += u64::from(support == 0);
        }
    }

    /// Takes each group of a proposal that does no harm. It differs from the incumbent only `among` these variables.
    pub fn absorb(&mut self, system: &System, proposal: &[bool], among: impl IntoIterator<Item = Variable>) {
        let (mut seen, mut is_clause_seen) = (Vec::new(), vec![false; system.clauses.len()]);
        let mut before = Score::default();
        for first in among {
            let start = seen.len();
            self.visit(first, proposal, &mut seen);
            let mut next = start;
            while let Some(&variable) = seen.get(next) {
                let record = &system.variables[variable as usize];
                for used in &record.uses {
                    let neighbours = system.tables[used.table as usize].variables();
                    neighbours.for_each(|neighbour| self.visit(neighbour, proposal, &mut seen));
                }
                for &clause in &record.clauses {
                    if !std::mem::replace(&mut is_clause_seen[clause as usize], true) {
                        let literals = system.clauses[clause as usize].iter();
                        literals.for_each(|literal| self.visit(literal.variable(), proposal, &mut seen));
                    }
                }
                next += 1;
            }
            let group = &seen[start..];
            if !group.is_empty() && group.iter().all(|&variable| system.is_open(variable)) {
                before.violations = self.score.violations;
                before.costs.clone_from(&self.score.costs);
                group.iter().for_each(|&variable| self.flip(system, variable));
                if self.score > before {
                    group.iter().for_each(|&variable| self.flip(system, variable));
                }
            }
        }
        seen.into_iter().for_each(|variable| self.is_seen[variable as usize] = false);
    }

    #[inline]
    fn visit(&mut self, variable: Variable, proposal: &[bool], seen: &mut Vec<Variable>) {
        let index = variable as usize;
        if proposal[index] != self.values[index] && !std::mem::replace(&mut self.is_seen[index], true) {
            seen.push(variable);
        }
    }

    fn flip(&mut self, system: &System, variable: Variable) {
        let (index, Score { violations, costs }) = (variable as usize, &mut self.score);
        self.values[index] ^= true;
        for (cost, weights) in costs.iter_mut().zip(&system.objectives) {
            let weight = u64::from(weights[index]);
            *cost = if self.values[index] { *cost + weight } else { *cost - weight };
        }
        for used in &system.variables[index].uses {
            let table = used.table as usize;
            *violations -= u64::from(!system.allows(table, self.codes[table]));
            self.codes[table] ^= used.bit;
            *violations += u64::from(!system.allows(table, self.codes[table]));
        }
        for &clause in &system.variables[index].clauses {
            let (literals, support) = (&system.clauses[clause as usize], &mut self.supports[clause as usize]);
            let literal = literals[literals.partition_point(|literal| literal.variable() < variable)];
            *violations -= u64::from(*support == 0);
            *support = if literal.holds(&self.values) { *support + 1 } else { *support - 1 };
            *violations += u64::from(*support == 0);
        }
    }
}
