//! A system of constraints with objectives, which may be built only as far as a search needs it.
//!
//! A variable is *open* once every constraint on it has been added; the others are the *frontier*. Whoever builds the
//! system promises that the constraints still to come hold when the frontier and all later variables are false. Two
//! facts then make a partial system enough. What is impossible in it is impossible in the whole, which only has more
//! constraints. And a solution that leaves the frontier false is a solution of the whole.

use rustc_hash::FxHashMap;

use super::{Literal, MAX_INPUTS, TruthTable, Variable, tuning::MAX_VARIABLES};

/// What builds a system.
pub(crate) trait SystemSource: Send + Sync {
    fn system(&self) -> &System;

    /// Whether the system has every constraint that fails when all variables are false.
    fn is_seeded(&self) -> bool;

    /// Adds some more of those.
    fn seed(&mut self);

    /// Adds every constraint on a variable.
    fn open(&mut self, variable: Variable);

    /// How the tables that have been added lie beside each other.
    fn layout(&self) -> TableLayout;
}

/// Which tables overlap most. It guides the relaxation, whose bounds are true whatever it says.
pub(crate) struct TableLayout {
    /// Every table, in an order that sweeps across them with a short front, each with its place along that front.
    pub order: Vec<(u32, i64)>,
    /// Pairs of neighbours, each pair once and each table in at most four.
    pub neighbours: Vec<Neighbours>,
}

pub(crate) struct Neighbours {
    pub tables: [u32; 2],
    /// Whether they lie along the sweep's front, or else one behind the other.
    pub is_abreast: bool,
}

#[derive(Default)]
pub(crate) struct System {
    pub(super) variables: Vec<VariableRecord>,
    /// For each objective, in order of importance, what each variable costs when it is true.
    pub(super) objectives: Vec<Vec<u32>>,
    pub(super) tables: Vec<TableConstraint>,
    pub(super) clauses: Vec<Vec<Literal>>,
    /// Each distinct one once.
    pub(super) truth_tables: Vec<TruthTable>,
    truth_table_numbers: FxHashMap<TruthTable, u32>,
}

pub(super) struct VariableRecord {
    pub is_open: bool,
    /// Variables with close ranks tend to share constraints.
    pub rank: u64,
    pub uses: Vec<Use>,
    pub clauses: Vec<u32>,
}

/// A table that a variable is an input of, and that input's bit in a code.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub table: u32,
    pub bit: u16,
}

/// A constraint that some literals, of distinct variables, form a code that a truth table allows.
pub(crate) struct TableConstraint {
    inputs: [Literal; MAX_INPUTS],
    input_count: u8,
    pub(super) truth_table: u32,
}

impl TableConstraint {
    #[inline]
    pub fn inputs(&self) -> &[Literal] {
        &self.inputs[..self.input_count.into()]
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.inputs().iter().map(|input| input.variable())
    }

    pub fn code(&self, values: &[bool]) -> u16 {
        self.inputs().iter().rev().fold(0, |code, input| code << 1 | u16::from(input.holds(values)))
    }
}

impl System {
    pub fn new(objectives: usize) -> Self {
        Self { objectives: vec![Vec::new(); objectives], ..Self::default() }
    }

    /// Adds a variable to the frontier, with its weight in each objective.
    pub fn add_variable(&mut self, rank: u64, weights: impl IntoIterator<Item = u32>) -> Variable {
        let mut weights = weights.into_iter();
        self.objectives.iter_mut().for_each(|objective| objective.push(weights.next().unwrap_or(0)));
        let uses = Vec::with_capacity(MAX_INPUTS);
        self.variables.push(VariableRecord { is_open: false, rank, uses, clauses: Vec::new() });
        self.variables.len() as Variable - 1
    }

    /// Marks a variable as open, and says whether it was on the frontier.
    pub fn open(&mut self, variable: Variable) -> bool {
        !std::mem::replace(&mut self.variables[variable as usize].is_open, true)
    }

    /// The number by which tables refer to a truth table.
    pub fn add_truth_table(&mut self, truth_table: TruthTable) -> u32 {
        *self.truth_table_numbers.entry(truth_table).or_insert_with(|| {
            self.truth_tables.push(truth_table);
            self.truth_tables.len() as u32 - 1
        })
    }

    /// Adds a table, and returns its number.
    pub fn add_table(&mut self, literals: &[Literal], truth_table: u32) -> u32 {
        let (table, mut inputs) = (self.tables.len() as u32, [Literal::default(); MAX_INPUTS]);
        for (input, &literal) in literals.iter().enumerate() {
            inputs[input] = literal;
            self.variables[literal.variable() as usize].uses.push(Use { table, bit: 1 << input });
        }
        self.tables.push(TableConstraint { inputs, input_count: literals.len() as u8, truth_table });
        table
    }

    /// Requires one of these literals.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause = Vec::from_iter(literals);
        clause.sort_unstable();
        clause.dedup();
        if !clause.windows(2).any(|pair| pair[0] == !pair[1]) {
            let number = self.clauses.len() as u32;
            clause.iter().for_each(|literal| self.variables[literal.variable() as usize].clauses.push(number));
            self.clauses.push(clause);
        }
    }

    pub fn variable_count(&self) -> usize {
        self.variables.len()
    }

    #[inline]
    pub fn truth_table_of(&self, table: &TableConstraint) -> &TruthTable {
        &self.truth_tables[table.truth_table as usize]
    }

    /// Whether it has as many variables as a search can take.
    pub fn is_full(&self) -> bool {
        self.variables.len() >= MAX_VARIABLES
    }

    #[inline]
    pub fn is_open(&self, variable: Variable) -> bool {
        self.variables[variable as usize].is_open
    }

    pub fn frontier(&self) -> impl Iterator<Item = Variable> {
        (0..self.variables.len() as Variable).filter(|&variable| !self.is_open(variable))
    }

    #[inline]
    pub(super) fn allows(&self, table: usize, code: u16) -> bool {
        self.truth_table_of(&self.tables[table]).allows(code.into())
    }

    /// The weights of the least important objective.
    pub(super) fn last_objective(&self) -> &[u32] {
        self.objectives.last().expect("a system that is minimised has an objective")
    }
}
