//! Truth tables inside the solver.
//!
//! Written out, a table of nine inputs can be hundreds of clauses. Here it is one number: its inputs as digits in base
//! three, each unknown, false or true. That number indexes a list of what follows, which is filled in on first use
//! and shared by all tables with the same truth table. No clause is ever made: a reason is a set of inputs.

use super::{Literal, Reason, Trail};
use crate::{
    life::ones,
    solve::{MAX_INPUTS, TruthTable},
};

const POWERS_OF_THREE: [u16; MAX_INPUTS + 1] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];

/// What follows from a partial assignment: nothing, a conflict, or the value of one input. The low nine bits are a
/// minimal set of inputs from which it follows, and the next five a forced input and its value.
type Deduction = u16;
const NOT_YET_KNOWN: Deduction = 0;
const NOTHING: Deduction = 1;
const INPUTS: Deduction = (1 << MAX_INPUTS) - 1;
const CONFLICT: Deduction = 1 << 14;
const FORCED: Deduction = 1 << 15;

#[derive(Default)]
pub(super) struct TablePropagator {
    /// For each table, where its present partial assignment is in `deductions`.
    states: Vec<u32>,
    /// For each table, its inputs and the number of its truth table.
    tables: Vec<([Literal; MAX_INPUTS], u32)>,
    /// Each truth table, and where its deductions begin.
    truth_tables: Vec<(TruthTable, u32)>,
    deductions: Vec<Deduction>,
    /// For each variable, the tables that it is an input of, and what each of its values adds to their state.
    uses: Vec<Vec<(u32, [u16; 2])>>,
}

impl TablePropagator {
    pub fn add_variable(&mut self) {
        self.uses.push(Vec::new());
    }

    pub fn add_truth_table(&mut self, truth_table: &TruthTable) {
        let start = self.deductions.len();
        self.deductions.resize(start + usize::from(POWERS_OF_THREE[truth_table.inputs()]), NOT_YET_KNOWN);
        self.truth_tables.push((*truth_table, start as u32));
    }

    /// Adds a table to a trail that has all been propagated. Returns it if it is violated already.
    pub fn add(&mut self, literals: &[Literal], truth_table: u32, trail: &mut Trail) -> Option<Reason> {
        let (table, mut inputs) = (self.tables.len() as u32, [Literal::default(); MAX_INPUTS]);
        let mut state = self.truth_tables[truth_table as usize].1;
        for (input, &literal) in literals.iter().enumerate() {
            let digits = [false, true].map(|value| POWERS_OF_THREE[input] << u8::from(value == literal.value()));
            let uses = &mut self.uses[literal.variable() as usize];
            uses.reserve(MAX_INPUTS.saturating_sub(uses.len()));
            uses.push((table, digits));
            if trail.value(literal) != 0 {
                state += u32::from(POWERS_OF_THREE[input] << u8::from(trail.value(literal) > 0));
            }
            inputs[input] = literal;
        }
        self.tables.push((inputs, truth_table));
        self.states.push(state);
        self.conclude(table, trail)
    }

    /// Draws the consequences of a literal's having become true, and returns the table that is violated, if any.
    #[inline]
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Option<Reason> {
        let (variable, value) = (literal.variable() as usize, usize::from(literal.value()));
        let mut is_quiet = true;
        for &(table, digits) in &self.uses[variable] {
            let state = &mut self.states[table as usize];
            *state += u32::from(digits[value]);
            is_quiet &= self.deductions[*state as usize] == NOTHING;
        }
        if is_quiet {
            return None;
        }
        (0..self.uses[variable].len()).find_map(|place| self.conclude(self.uses[variable][place].0, trail))
    }

    #[inline]
    pub fn undo(&mut self, literal: Literal) {
        for &(table, digits) in &self.uses[literal.variable() as usize] {
            self.states[table as usize] -= u32::from(digits[usize::from(literal.value())]);
        }
    }

    /// Forcing one input is enough: its turn on the trail brings the table up again.
    #[inline]
    fn conclude(&mut self, table: u32, trail: &mut Trail) -> Option<Reason> {
        let state = self.states[table as usize];
        if self.deductions[state as usize] == NOT_YET_KNOWN {
            let (truth_table, start) = &self.truth_tables[self.tables[table as usize].1 as usize];
            self.deductions[state as usize] = deduce(truth_table, state - start);
        }
        let deduction = self.deductions[state as usize];
        if deduction & FORCED == 0 {
            return (deduction & CONFLICT != 0).then_some(Reason::Table(table, deduction & INPUTS));
        }
        let input = deduction >> MAX_INPUTS & 15;
        let literal = self.tables[table as usize].0[usize::from(input)];
        let forced = if deduction >> (MAX_INPUTS + 4) & 1 == 1 { literal } else { !literal };
        match trail.value(forced) {
            0 => trail.assign(forced, Reason::Table(table, deduction & INPUTS)),
            -1 => return Some(Reason::Table(table, deduction & INPUTS | 1 << input)),
            _ => {}
        }
        None
    }

    /// For a set of a table's inputs, all assigned, the literals that are false.
    #[inline]
    pub fn falsified(&self, table: u32, set: u16, trail: &Trail) -> impl Iterator<Item = Literal> {
        let inputs = &self.tables[table as usize].0;
        ones(set.into()).map(|input| inputs[input as usize]).map(|l| if trail.value(l) > 0 { !l } else { l })
    }
}

#[cold]
fn deduce(truth_table: &TruthTable, mut digits: u32) -> Deduction {
    let (mut known, mut values) = (0, 0);
    for input in 0..truth_table.inputs() {
        known |= usize::from(!digits.is_multiple_of(3)) << input;
        values |= usize::from(digits % 3 == 2) << input;
        digits /= 3;
    }
    let rest = truth_table.given(known, values);
    if rest.allows_none() {
        return CONFLICT | truth_table.minimal_conflict(known, values) as Deduction;
    }
    for input in (0..truth_table.inputs()).filter(|input| known >> input & 1 == 0) {
        for value in [false, true] {
            if rest.with_input(input, !value).allows_none() {
                let reason = truth_table.with_input(input, !value).minimal_conflict(known, values);
                return FORCED | ((usize::from(value) << 4 | input) << MAX_INPUTS | reason) as Deduction;
            }
        }
    }
    NOTHING
}
