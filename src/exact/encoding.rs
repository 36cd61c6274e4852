//! A problem as a system of constraints, built outwards from the violations.
//!
//! A variable says whether a cell, with its images, is flipped from the base. A table is one cell's 3×3 block. Every
//! block that has not been added is as it is in the base, where it does what it must, so `solve` can leave it out
//! until it wants to flip a cell of it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Block, CellInput, Problem, box_cost::BoxVariables, tuning::SEED_PIECE};
use crate::{
    life::{BitGrid, Point, Rect},
    solve::{Literal, MAX_INPUTS, Neighbours, System, SystemSource, TableLayout, Variable},
};

pub(super) struct Encoding {
    pub problem: Arc<Problem>,
    system: System,
    /// For each variable, the first of its cells. Those of the box have none.
    cells: Vec<Option<Point>>,
    variable_at: FxHashMap<Point, Variable>,
    /// For the centre of each block that has been added, its table.
    table_at: FxHashMap<Point, u32>,
    /// The truth table of a resting block, by its known cells and the bits of its members.
    resting_tables: FxHashMap<(u16, [u16; MAX_INPUTS]), u32>,
    box_variables: Option<BoxVariables>,
    /// The violations to start from, and how many have been added.
    pub seeds: Vec<Point>,
    seeded: usize,
    /// Whether the fixed cells, and those off the board, are variables too.
    is_loose: bool,
}

impl Encoding {
    pub fn new(problem: Arc<Problem>) -> Self {
        let box_variables = BoxVariables::new(problem.inner_box, &problem.costs);
        let seeds = problem.violations.clone();
        Self { box_variables, seeds, ..Self::empty(problem, false) }.with_clauses()
    }

    /// One in which every cell is a variable, and which has no seeds until it is given some.
    pub fn loose(problem: Arc<Problem>) -> Self {
        Self::empty(problem, true).with_clauses()
    }

    fn empty(problem: Arc<Problem>, is_loose: bool) -> Self {
        let (cells, variable_at, table_at, resting_tables, box_variables, seeds, seeded) = Default::default();
        let system = System::new(if is_loose { 0 } else { problem.costs.len() });
        Self { problem, system, cells, variable_at, table_at, resting_tables, box_variables, seeds, seeded, is_loose }
    }

    fn with_clauses(mut self) -> Self {
        let problem = Arc::clone(&self.problem);
        for cells in &problem.one_alive {
            let variables = Vec::from_iter(cells.iter().map(|&cell| self.variable(cell)));
            if !cells.iter().zip(&variables).any(|(&cell, variable)| variable.is_none() && problem.base.get(cell)) {
                let literals = Vec::from_iter(variables.into_iter().flatten().map(|variable| self.is_alive(variable)));
                self.system.add_clause(literals);
            }
        }
        if problem.contradiction.is_some() {
            self.system.add_clause([]);
        }
        self
    }

    pub fn cell_of(&self, variable: Variable) -> Option<Point> {
        *self.cells.get(variable as usize)?
    }

    fn is_alive(&self, variable: Variable) -> Literal {
        Literal::new(variable, !self.cell_of(variable).is_some_and(|cell| self.problem.base.get(cell)))
    }

    /// The variable of a cell, made if need be, unless the cell cannot change.
    fn variable(&mut self, cell: Point) -> Option<Variable> {
        let problem = &*self.problem;
        let is_variable = match self.is_loose {
            // A rotor need not be symmetric, so no one variable can stand for a cell of it and its images.
            true => problem.symmetry.transforms().len() == 1 || !problem.is_rotor_or_image(cell),
            false => problem.is_free(cell),
        };
        if !is_variable {
            return None;
        }
        let cell = problem.leader(cell);
        Some(*self.variable_at.entry(cell).or_insert_with(|| {
            let Rect { x, y, .. } = problem.base.rect();
            let rank = (((cell.y - y) << 24) + cell.x - x).max(0) as u64;
            let weight = |cost| problem.weight(cost, cell, problem.base.get(cell)).max(0) as u32;
            let variable = self.system.add_variable(rank, problem.costs.iter().map(weight));
            self.cells.resize(variable as usize, None);
            self.cells.push(Some(cell));
            if let Some(box_variables) = &mut self.box_variables {
                let images = problem.orbit(cell);
                images.for_each(|image| box_variables.enclose(image, variable, &problem.costs, &mut self.system));
            }
            variable
        }))
    }

    fn block(&mut self, centre: Point) -> Block {
        Block::new(centre, self.problem.base.topology(), |cell| match self.variable(cell) {
            Some(variable) => CellInput::Unknown(variable as usize),
            None => CellInput::Known(self.problem.base.get(cell)),
        })
    }

    /// Adds the block around a cell. Rules treat all directions alike, so one table stands for its images too.
    fn constrain(&mut self, centre: Point) {
        let (centre, problem) = (self.problem.leader(centre), Arc::clone(&self.problem));
        if self.table_at.contains_key(&centre) {
            return;
        }
        let block = self.block(centre);
        let truth_table = if problem.rotor.is_some() && problem.symmetry.transforms().len() > 1 {
            self.truth_table_of_images(&block)
        } else if let Some(demand) = problem.demands.if_busy(centre) {
            self.system.add_truth_table(block.truth_table(demand))
        } else {
            let bits = std::array::from_fn(|place| block.members.get(place).map_or(0, |member| member.1 as u16));
            let resting = self.resting_tables.entry((block.known as u16, bits));
            *resting.or_insert_with(|| self.system.add_truth_table(block.truth_table(&problem.demands.still)))
        };
        let inputs = Vec::from_iter(block.members.iter().map(|member| self.is_alive(member.0 as Variable)));
        let table = self.system.add_table(&inputs, truth_table);
        self.table_at.insert(centre, table);
    }

    /// A rotor need not be symmetric, so the images of a block have the same variables but demands of their own.
    fn truth_table_of_images(&mut self, block: &Block) -> u32 {
        let problem = Arc::clone(&self.problem);
        let truth_tables = problem.orbit(block.centre).map(|centre| {
            let mut image = self.block(centre);
            image.members.sort_by_key(|member| block.members.iter().position(|first| first.0 == member.0));
            image.truth_table(problem.demands.at(centre))
        });
        let truth_table = truth_tables.reduce(|a, b| a.intersection(&b)).expect("an orbit has its first cell");
        self.system.add_truth_table(truth_table)
    }

    /// The variables that are true for a board with these cells, made if need be.
    pub fn true_for(&mut self, cells: &BitGrid) -> Vec<Variable> {
        let mut flipped = cells.clone();
        flipped.combine(&self.problem.base.cells, |cells, base| cells ^ base);
        let (cells, mut variables): (Vec<_>, Vec<_>) =
            flipped.points().filter_map(|cell| Some((cell, self.variable(cell)?))).unzip();
        variables.extend(
            self.box_variables
                .iter()
                .flat_map(|of_box| of_box.true_for(cells.iter().flat_map(|&cell| self.problem.orbit(cell)))),
        );
        variables
    }

    /// Toggles the cells of each variable that differs between two solutions. The earlier may have fewer variables.
    pub fn toggle(&self, earlier: &[bool], later: &[bool], cells: &mut BitGrid) {
        for (variable, (&value, cell)) in later.iter().zip(&self.cells).enumerate() {
            if value != earlier.get(variable).is_some_and(|&earlier| earlier) {
                cell.iter().flat_map(|&cell| self.problem.orbit(cell)).for_each(|cell| cells.toggle(cell));
            }
        }
    }
}

impl SystemSource for Encoding {
    fn system(&self) -> &System {
        &self.system
    }

    fn is_seeded(&self) -> bool {
        self.seeded == self.seeds.len()
    }

    fn seed(&mut self) {
        let end = self.seeds.len().min(self.seeded + SEED_PIECE);
        (self.seeded..end).for_each(|seed| self.constrain(self.seeds[seed]));
        self.seeded = end;
    }

    fn open(&mut self, variable: Variable) {
        if let (true, Some(cell)) = (self.system.open(variable), self.cell_of(variable)) {
            let topology = self.problem.base.topology();
            cell.block().into_iter().filter_map(|point| topology.fold(point)).for_each(|centre| self.constrain(centre));
        }
    }

    /// Sweeps by rows, or by columns if those are shorter.
    fn layout(&self) -> TableLayout {
        let mut tables = Vec::from_iter(self.table_at.iter().map(|(&centre, &table)| (centre, table)));
        let bounds = tables.iter().fold(Rect::default(), |all, (at, _)| all.union(Rect::new(at.x, at.y, 1, 1)));
        let is_by_rows = bounds.width <= bounds.height;
        tables.sort_unstable_by_key(|&(at, _)| if is_by_rows { (at.y, at.x) } else { (at.x, at.y) });
        let mut neighbours = Vec::new();
        for &(centre, table) in &tables {
            let first = neighbours.len();
            for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let beside = self.problem.base.topology().fold(centre.offset(dx, dy));
                let Some(&other) = beside.and_then(|at| self.table_at.get(&self.problem.leader(at))) else { continue };
                if table < other && neighbours[first..].iter().all(|pair: &Neighbours| pair.tables[1] != other) {
                    neighbours.push(Neighbours { tables: [table, other], is_abreast: (dy == 0) == is_by_rows });
                }
            }
        }
        TableLayout {
            order: tables.into_iter().map(|(at, table)| (table, if is_by_rows { at.x } else { at.y })).collect(),
            neighbours,
        }
    }
}
