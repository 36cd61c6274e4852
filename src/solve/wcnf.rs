//! Writing a system as weighted clauses, in the DIMACS WCNF format that MaxSAT solvers read.

use std::io::{self, Write};

use super::{Literal, System, TruthTable};
use crate::life::ones;

impl System {
    /// Writes the constraints as hard clauses, and for the first objective a soft one for each weighted variable.
    /// `ideal` is the value of each variable that costs nothing. Variable `v` is number `v + 1` in the file.
    pub fn write_wcnf(&self, out: &mut dyn Write, ideal: impl Fn(usize) -> bool) -> io::Result<()> {
        let forbidden = Vec::from_iter(self.truth_tables.iter().map(forbidden_patterns));
        let softs = Vec::from_iter(self.objectives[0].iter().enumerate().filter(|&(_, &weight)| weight > 0));
        let from_tables: usize = self.tables.iter().map(|table| forbidden[table.truth_table as usize].len()).sum();
        let hard = 1 + softs.iter().map(|&(_, &weight)| u64::from(weight)).sum::<u64>();
        // Some solvers cannot read an empty clause, so one more variable, which is false, stands in for nothing.
        let falsehood = Literal::new(self.variables.len() as u32, true);
        let count = from_tables + self.clauses.len() + softs.len() + 1;
        writeln!(out, "p wcnf {} {count} {hard}", self.variables.len() + 1)?;
        let mut write = |weight: u64, clause: &[Literal]| {
            write!(out, "{weight}")?;
            for literal in clause.iter().chain(clause.is_empty().then_some(&falsehood)) {
                write!(out, " {}{}", if literal.value() { "" } else { "-" }, literal.variable() + 1)?;
            }
            writeln!(out, " 0")
        };
        write(hard, &[!falsehood])?;
        for table in &self.tables {
            for &(set, values) in &forbidden[table.truth_table as usize] {
                let input = |place: i64| table.inputs()[place as usize];
                let departures = ones(set as u64).map(|i| if values >> i & 1 == 1 { !input(i) } else { input(i) });
                write(hard, &Vec::from_iter(departures))?;
            }
        }
        self.clauses.iter().try_for_each(|clause| write(hard, clause))?;
        softs.into_iter().try_for_each(|(v, &weight)| write(weight.into(), &[Literal::new(v as u32, ideal(v))]))
    }
}

/// Minimal sets of inputs, with their values, that between them cover every code that is not allowed.
fn forbidden_patterns(truth_table: &TruthTable) -> Vec<(usize, usize)> {
    let (all, mut patterns) = ((1 << truth_table.inputs()) - 1, Vec::<(usize, usize)>::new());
    for code in (0..=all).filter(|&code| !truth_table.allows(code)) {
        if !patterns.iter().any(|&(set, values)| code & set == values) {
            let set = truth_table.minimal_conflict(all, code);
            patterns.push((set, code & set));
        }
    }
    patterns
}
