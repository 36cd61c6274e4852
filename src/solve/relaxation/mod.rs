//! Bounds and solutions from the linear relaxation, for the problems on which cores are weak.
//!
//! Each table becomes a *cluster*, which lists the values that its variables can have together. If each cluster could
//! choose by itself, the sum of their cheapest choices would be a lower bound, though a poor one. `messages` moves
//! costs between neighbours until they nearly agree, which approaches the bound of a linear program. The `beam` reads
//! solutions from the result. Where a gap remains, `growth` makes the clusters larger, and the program tighter.
//!
//! Clauses are left out, so a solution found here is only a proposal.

mod beam;
mod component;
mod graph;
mod growth;
mod messages;

use rayon::prelude::*;

use self::{component::Component, graph::GraphBuilder};
use super::{System, TableLayout, Variable, incumbent::Incumbent, tuning::MAX_WEIGHT};
use crate::life::Random;

pub(super) struct Relaxation {
    /// They share no variable, so each has its own bound, rounded up, and its own best solution.
    components: Vec<Component>,
    /// The cost of the variables that are known to be true.
    settled_cost: u64,
    /// Whether a solution found here has made a variable of the frontier true.
    pub leans_on_frontier: bool,
}

impl Relaxation {
    /// Relaxes the last objective, given facts about the variables and a solution that agrees with them. A hasty one
    /// only looks for a good solution, once. `None` if the weights are too large.
    pub fn new(
        system: &System,
        layout: &TableLayout,
        facts: &[Option<bool>],
        incumbent: &Incumbent,
        is_hasty: bool,
        seed: u64,
    ) -> Option<Self> {
        let weights = system.last_objective();
        if weights.iter().any(|&weight| weight > MAX_WEIGHT) {
            return None;
        }
        let (component_of, count) = components_of_tables(system, facts);
        let (mut tables, mut neighbours) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for &(table, along) in &layout.order {
            component_of[table as usize].into_iter().for_each(|component| tables[component].push((table, along)));
        }
        for pair in &layout.neighbours {
            let [first, second] = pair.tables.map(|table| component_of[table as usize]);
            first.filter(|_| first == second).into_iter().for_each(|component| neighbours[component].push(pair));
        }
        let mut builder = GraphBuilder::new(system, facts);
        let components = (0..).zip(tables.iter().zip(&neighbours)).map(|(number, (tables, neighbours))| {
            Component::new(
                builder.build(tables, neighbours),
                system.tables.len(),
                is_hasty,
                Random::keyed(seed, &[number]),
            )
        });
        let settled = facts.iter().zip(weights).filter(|&(&fact, _)| fact == Some(true));
        let settled_cost = settled.map(|(_, &weight)| u64::from(weight)).sum();
        let mut relaxation = Self { components: components.collect(), settled_cost, leans_on_frontier: false };
        relaxation.learn_from(system, incumbent);
        Some(relaxation)
    }

    /// No solution costs less.
    pub fn bound(&self) -> u64 {
        self.settled_cost + self.components.iter().map(Component::bound).sum::<u64>()
    }

    pub fn is_finished(&self) -> bool {
        self.components.iter().all(Component::is_finished)
    }

    pub fn is_in_beam(&self) -> bool {
        self.components.iter().any(|component| component.is_in_beam() && !component.is_finished())
    }

    /// Shares out some work among the components by their sizes, and returns what they did.
    pub fn advance(&mut self, work: u64) -> u64 {
        let mut busy = Vec::from_iter(self.components.iter_mut().filter(|component| !component.is_finished()));
        let size: u64 = busy.iter().map(|component| component.size()).sum();
        busy.par_iter_mut().map(|component| component.advance((work * component.size()).div_ceil(size))).sum()
    }

    /// Offers the incumbent the solutions that have been found, and learns from it in turn.
    pub fn exchange(&mut self, system: &System, incumbent: &mut Incumbent) {
        let mut proposal = None;
        for component in &mut self.components {
            let Some(values) = component.found.take() else { continue };
            let proposal = proposal.get_or_insert_with(|| incumbent.values.clone());
            for (&variable, value) in component.variables().iter().zip(values) {
                proposal[variable as usize] = value;
                self.leans_on_frontier |= value && !system.is_open(variable);
            }
        }
        if let Some(proposal) = proposal {
            incumbent.absorb(system, &proposal, 0..proposal.len() as Variable);
        }
        self.learn_from(system, incumbent);
    }

    /// From now on each component looks only for solutions that are better than the incumbent's.
    fn learn_from(&mut self, system: &System, incumbent: &Incumbent) {
        for component in &mut self.components {
            let paid = component.variables().iter().filter(|&&variable| incumbent.values[variable as usize]);
            component.best =
                component.best.min(paid.map(|&variable| u64::from(system.last_objective()[variable as usize])).sum());
        }
    }
}

/// Numbers the sets of tables that hang together through variables without facts, and counts them.
fn components_of_tables(system: &System, facts: &[Option<bool>]) -> (Vec<Option<usize>>, usize) {
    let (mut component_of, mut count) = (vec![None; system.tables.len()], 0);
    let mut is_unvisited = Vec::from_iter(facts.iter().map(Option::is_none));
    for first in 0..facts.len() {
        let mut stack = Vec::from_iter(std::mem::take(&mut is_unvisited[first]).then_some(first));
        let mut has_table = false;
        while let Some(variable) = stack.pop() {
            for used in &system.variables[variable].uses {
                has_table = true;
                if component_of[used.table as usize].replace(count).is_none() {
                    let variables = system.tables[used.table as usize].variables().map(|other| other as usize);
                    stack.extend(variables.filter(|&other| std::mem::take(&mut is_unvisited[other])));
                }
            }
        }
        count += usize::from(has_table);
    }
    (component_of, count)
}
