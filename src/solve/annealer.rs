//! Looking for better answers by annealing, a patch at a time.
//!
//! An episode starts from the incumbent and lets a patch of variables move. Violations are cheap at first, so the
//! patch melts. Each one that persists grows dearer, as in Morris's breakout method, until the patch sets again.
//! It looks only at the tables and the last objective; the incumbent refuses whatever harms the rest.

use std::ops::Range;

use super::{
    System,
    incumbent::Incumbent,
    tuning::{FIRST_PENALTY, PATCH, PENALTY_DECAY, PENALTY_GROWTH, QUENCH, ROUNDS, TEMPERATURE, UNIT_ENERGY},
};
use crate::life::{Random, ones};

pub(super) struct Annealer {
    random: Random,
    /// The usual weight of a variable, to which temperature and penalties are fitted.
    scale: i32,
    values: Vec<bool>,
    /// For each variable, what flipping it would add to the energy.
    deltas: Vec<i32>,
    tables: Vec<TableState>,
    /// For each truth table and code, the inputs whose flip changes whether it is allowed, and `VIOLATED`.
    pivots: Vec<u16>,
    is_in_patch: Vec<bool>,
    patch: Vec<u32>,
    /// The tables that the patch touches.
    touched: Vec<u32>,
}

const VIOLATED: u16 = 1 << 15;
/// Heavier variables count as this, so that no energy overflows.
const MAX_WEIGHT: u32 = 1 << 10;

/// A table during an episode.
#[derive(Clone, Copy)]
struct TableState {
    /// Where its truth table begins in `pivots`.
    start: u32,
    code: u16,
    /// What its violation costs, or 0 outside an episode.
    penalty: i32,
}

impl Annealer {
    pub fn new(seed: u64) -> Self {
        let (values, deltas, tables, pivots, is_in_patch, patch, touched) = Default::default();
        Self { random: Random::keyed(seed, &[]), scale: 1, values, deltas, tables, pivots, is_in_patch, patch, touched }
    }

    /// Runs one episode, and returns its work.
    pub fn episode(&mut self, system: &System, incumbent: &mut Incumbent) -> u64 {
        self.update(system, incumbent);
        self.choose_patch(system, incumbent);
        let scale = self.scale;
        let first_penalty = self.draw(FIRST_PENALTY) as i32 * scale;
        for index in 0..self.touched.len() {
            let table = self.touched[index] as usize;
            self.tables[table].code = incumbent.codes[table];
            self.tables[table].penalty = 0;
            self.penalise(system, table, first_penalty);
        }
        let mut flips = 0;
        for round in 0..ROUNDS {
            flips += self.try_each_flip(system, TEMPERATURE * scale);
            let haste = if round + QUENCH < ROUNDS { 1 } else { 8 };
            let violations = self.adjust_penalties(system, PENALTY_GROWTH * scale * haste);
            if violations <= 2 || round + 1 == ROUNDS {
                incumbent.absorb(system, &self.values, self.patch.iter().copied());
            }
        }
        let work = 1 + ROUNDS * self.patch.len() as u64 / 100 + flips / 4;
        self.touched.drain(..).for_each(|table| self.tables[table as usize].penalty = 0);
        self.patch.drain(..).for_each(|variable| self.is_in_patch[variable as usize] = false);
        work
    }

    /// One round of Metropolis steps. Returns the number of flips.
    fn try_each_flip(&mut self, system: &System, temperature: i32) -> u64 {
        let mut flips = 0;
        for index in 0..self.patch.len() {
            let (variable, delta) = (self.patch[index], self.deltas[self.patch[index] as usize]);
            if delta < 12 * temperature && (delta < 0 || 16 * delta < temperature * self.exponential()) {
                self.flip(system, variable);
                flips += 1;
            }
        }
        flips
    }

    /// Makes each violation dearer or, if there is none, all tables cheaper. Returns the number of violations.
    fn adjust_penalties(&mut self, system: &System, growth: i32) -> usize {
        let mut violations = 0;
        for index in 0..self.touched.len() {
            let table = self.touched[index] as usize;
            let TableState { start, code, .. } = self.tables[table];
            if self.pivots[start as usize + usize::from(code)] & VIOLATED != 0 {
                violations += 1;
                self.penalise(system, table, growth);
            }
        }
        if violations == 0 {
            for index in 0..self.touched.len() {
                let table = self.touched[index] as usize;
                self.penalise(system, table, -self.tables[table].penalty / PENALTY_DECAY);
            }
        }
        violations
    }

    fn draw(&mut self, range: Range<u64>) -> u64 {
        range.start + self.random.below(range.end - range.start)
    }

    /// About −16·log₂ of a uniform number, in integers, so that it is the same on every machine.
    #[inline]
    fn exponential(&mut self) -> i32 {
        let word = self.random.word();
        (16 * word.leading_zeros() + (word & 15) as u32) as i32
    }

    fn update(&mut self, system: &System, incumbent: &Incumbent) {
        if self.values.len() < system.variables.len() {
            let mut weights = system.last_objective().to_vec();
            self.scale = (*weights.select_nth_unstable(system.variables.len() / 2).1).clamp(1, MAX_WEIGHT) as i32;
        }
        self.values.clone_from(&incumbent.values);
        self.deltas.resize(system.variables.len(), 0);
        self.is_in_patch.resize(system.variables.len(), false);
        for truth_table in &system.truth_tables[self.pivots.len() / 512..] {
            let end = self.pivots.len() + 512;
            self.pivots.extend((0..1 << truth_table.inputs()).map(|code| {
                let pivots = (0..truth_table.inputs())
                    .filter(|input| truth_table.allows(code ^ 1 << input) != truth_table.allows(code));
                pivots.fold(if truth_table.allows(code) { 0 } else { VIOLATED }, |set, input| set | 1 << input)
            }));
            self.pivots.resize(end, 0);
        }
        let new = &system.tables[self.tables.len()..];
        self.tables.extend(new.iter().map(|table| TableState { start: 512 * table.truth_table, code: 0, penalty: 0 }));
    }

    /// The open variables nearest to a violation or, if there is none, to a true variable.
    fn choose_patch(&mut self, system: &System, incumbent: &Incumbent) {
        let mut from_anywhere = |count: usize| {
            let first = self.random.index(count);
            (first..count).chain(0..first)
        };
        let seeds = if incumbent.score.violations > 0 {
            let violated = from_anywhere(system.tables.len()).find(|&c| !system.allows(c, incumbent.codes[c]));
            violated.map_or(Vec::new(), |table| system.tables[table].variables().collect())
        } else {
            Vec::from_iter(from_anywhere(system.variables.len()).find(|&v| incumbent.values[v]).map(|v| v as u32))
        };
        seeds.into_iter().for_each(|variable| self.enlist(system, variable));
        let size = self.draw(PATCH) as usize;
        let mut next = 0;
        while let Some(&variable) = self.patch.get(next) {
            for used in system.variables[variable as usize].uses.iter() {
                let state = &mut self.tables[used.table as usize];
                if std::mem::replace(&mut state.penalty, 1) == 0 {
                    self.touched.push(used.table);
                    if self.patch.len() < size {
                        system.tables[used.table as usize].variables().for_each(|v| self.enlist(system, v));
                    }
                }
            }
            next += 1;
        }
    }

    fn enlist(&mut self, system: &System, index: u32) {
        if system.is_open(index) && !std::mem::replace(&mut self.is_in_patch[index as usize], true) {
            self.patch.push(index);
            let cost = UNIT_ENERGY * system.last_objective()[index as usize].min(MAX_WEIGHT) as i32;
            self.deltas[index as usize] = if self.values[index as usize] { -cost } else { cost };
        }
    }

    fn penalise(&mut self, system: &System, table: usize, by: i32) {
        self.tables[table].penalty += by;
        self.spread(system, table, by);
    }

    /// Adds to the deltas of a table's inputs what this much penalty contributes. Those outside the patch are
    /// never read, and may wrap.
    #[inline]
    fn spread(&mut self, system: &System, table: usize, penalty: i32) {
        let TableState { start, code, .. } = self.tables[table];
        let pivots = self.pivots[start as usize + usize::from(code)];
        let change = if pivots & VIOLATED == 0 { penalty } else { -penalty };
        let inputs = system.tables[table].inputs();
        for input in ones((pivots & !VIOLATED).into()) {
            let delta = &mut self.deltas[inputs[input as usize].variable() as usize];
            *delta = delta.wrapping_add(change);
        }
    }

    #[inline]
    fn flip(&mut self, system: &System, index: u32) {
        let (variable, before) = (&system.variables[index as usize], self.deltas[index as usize]);
        for used in variable.uses.iter() {
            let table = used.table as usize;
            let penalty = self.tables[table].penalty;
            self.spread(system, table, -penalty);
            self.tables[table].code ^= used.bit;
            self.spread(system, table, penalty);
        }
        self.values[index as usize] ^= true;
        self.deltas[index as usize] = -before;
    }
}
