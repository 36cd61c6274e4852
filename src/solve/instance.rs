//! A system loaded into a solver, and kept up to date as it grows.

use super::{Literal, System, Variable, sat::Solver};

#[derive(Default)]
pub(super) struct Instance {
    pub solver: Solver,
    /// For each variable of the system, the solver's. They differ once the solver has variables of its own.
    images: Vec<Variable>,
    /// For each variable of the solver, the system's.
    originals: Vec<Option<Variable>>,
    /// How many of the system's have been loaded.
    truth_tables: usize,
    tables: usize,
    clauses: usize,
}

impl Instance {
    pub fn update(&mut self, system: &System) {
        for variable in self.images.len()..system.variables.len() {
            self.originals.resize(self.solver.variable_count(), None);
            self.originals.push(Some(variable as Variable));
            self.images.push(self.solver.add_variable());
        }
        let Self { solver, images, .. } = self;
        let image = |literal: &Literal| Literal::new(images[literal.variable() as usize], literal.value());
        system.truth_tables[self.truth_tables..].iter().for_each(|truth_table| solver.add_truth_table(truth_table));
        let mut inputs = Vec::new();
        for table in system.tables[self.tables..].iter().filter(|table| !system.truth_table_of(table).allows_all()) {
            inputs.clear();
            inputs.extend(table.inputs().iter().map(image));
            solver.add_table(&inputs, table.truth_table);
        }
        system.clauses[self.clauses..].iter().for_each(|clause| solver.add_clause(clause.iter().map(image)));
        self.truth_tables = system.truth_tables.len();
        self.tables = system.tables.len();
        self.clauses = system.clauses.len();
    }

    /// The solver's literal for one of the system's variables being false.
    pub fn is_false(&self, variable: Variable) -> Literal {
        Literal::new(self.images[variable as usize], false)
    }

    /// The system's variable that one of the solver's is, if any.
    pub fn original(&self, variable: Variable) -> Option<Variable> {
        *self.originals.get(variable as usize)?
    }

    /// For each of the system's variables, the value that it is known to have in every solution.
    pub fn facts(&self) -> Vec<Option<bool>> {
        self.images.iter().map(|&image| self.solver.fact(image)).collect()
    }

    /// The values of the system's variables in the solver's solution.
    pub fn solution(&self) -> Vec<bool> {
        self.images.iter().map(|&image| self.solver.holds(Literal::new(image, true))).collect()
    }
}
