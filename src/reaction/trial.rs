//! A stretch of a reaction: what a history is recorded from, and what a result is run against.

use super::{History, Meter, Transition};
use crate::{
    life::{CellSet, Error, Point, Result},
    simulate::Universe,
};

/// The most cells that may ever differ, lanes included.
const MAX_ROTOR: u64 = 1 << 18;

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// One pattern, or two that run side by side and take no notice of each other.
    patterns: Vec<TrialPattern>,
    /// The generation at which it starts, which is negative for a ship on its way in.
    pub generation: i64,
    pub length: u64,
}

#[derive(Clone, Debug)]
struct TrialPattern {
    universe: Universe,
    /// From its own reference.
    difference: CellSet,
}

impl Trial {
    pub fn new(universe: Universe, reference: &CellSet, generation: i64, length: u64) -> Self {
        let mut difference = universe.cells().clone();
        difference.toggle_all(reference);
        Self { patterns: vec![TrialPattern { universe, difference }], generation, length }
    }

    /// This trial with another's pattern running beside it.
    pub fn beside(mut self, other: Self) -> Self {
        self.patterns.extend(other.patterns);
        self
    }

    /// The trial under a motion of the plane.
    pub fn carried(&self, motion: impl Fn(Point) -> Point + Copy) -> Self {
        let carry = |TrialPattern { universe, difference }: &TrialPattern| TrialPattern {
            universe: universe.with_cells(universe.cells().points().map(motion).collect()),
            difference: difference.points().map(motion).collect(),
        };
        Self { patterns: self.patterns.iter().map(carry).collect(), ..*self }
    }

    /// The cells that now differ from the reference.
    pub fn difference(&self) -> CellSet {
        let mut difference = self.patterns[0].difference.clone();
        self.patterns[1..].iter().for_each(|pattern| difference.add_all(&pattern.difference));
        difference
    }

    /// Runs one generation, and returns its work.
    fn step(&mut self) -> u64 {
        let step = |TrialPattern { universe, difference }: &mut TrialPattern| {
            let work = universe.step();
            universe.changed_squares().iter().for_each(|&square| difference.toggle_square(square));
            work
        };
        self.patterns.iter_mut().map(step).sum()
    }

    /// Adds all its generations to a history.
    pub async fn record(mut self, history: &mut History, reference: &CellSet, meter: &Meter) -> Result<()> {
        let (topology, mut rotor) = (self.patterns[0].universe.topology(), self.difference());
        let neighbours = |cell: Point| cell.block().map(|point| topology.fold(point));
        let (mut before, mut stirred) = (rotor.clone(), CellSet::default());
        for generation in (self.generation..).take(self.length as usize) {
            let (work, after) = (self.step(), self.difference());
            rotor.add_all(&after);
            if rotor.population() > MAX_ROTOR {
                return Err(Error::too_large(format!(
                    "by generation {generation}, more than {MAX_ROTOR} cells have changed, which is the limit"
                )));
            }
            let mut changes = after.clone();
            changes.toggle_all(&before);
            if generation == self.generation {
                history.record(topology, |cell| reference.contains(cell), &before.sorted(), &after.sorted());
            } else {
                stirred.add_all(&changes);
                for centre in stirred.points() {
                    let differs = neighbours(centre).map(|cell| cell.is_some_and(|cell| before.contains(cell)));
                    let difference = differs.into_iter().rev().fold(0, |code, differs| code << 1 | u16::from(differs));
                    let transition = Transition { difference, centre_differs_next: after.contains(centre) };
                    history.follow(centre, transition, |cell| reference.contains(cell));
                }
            }
            meter.spend(work + stirred.population() / 8).await;
            before = after;
            stirred = changes.points().flat_map(neighbours).flatten().collect();
        }
        Ok(())
    }

    /// Runs the trial on `cells` in place of the reference, with the plain stepper. Returns the first cells that do
    /// not do the same, in reading order, and so none if all do.
    pub fn faults(&self, cells: &CellSet, reference: &CellSet) -> Vec<Point> {
        let (mut trial, mut difference) = (self.clone(), self.difference());
        let (rule, topology) = (self.patterns[0].universe.rule(), self.patterns[0].universe.topology());
        let (mut alive, mut redrawn) = (cells.clone(), cells.clone());
        alive.toggle_all(&difference);
        redrawn.toggle_all(reference);

        // At first any cell may change, and after that only those that have seen a change.
        let mut stirred = match topology.grid() {
            Some(grid) if rule.has_b0() => CellSet::from_iter(grid.points()),
            _ => alive.clone(),
        };
        for _ in 0..self.length {
            let neighbours = |cell: Point| cell.block().map(|point| topology.fold(point));
            let is_alive = |cell: Option<Point>| cell.is_some_and(|cell| alive.contains(cell));
            let code =
                |cell| neighbours(cell).into_iter().rev().fold(0, |code, c| code << 1 | usize::from(is_alive(c)));
            let candidates = CellSet::from_iter(stirred.points().flat_map(neighbours).flatten());
            stirred = candidates.points().filter(|&cell| rule.changes(code(cell))).collect();
            alive.toggle_all(&stirred);

            let mut faults = difference.shared_with(&redrawn);
            trial.step();
            let next = trial.difference();
            difference.toggle_all(&stirred);
            difference.toggle_all(&next);
            faults.extend(difference.points().chain(next.shared_with(&redrawn).points()));
            if !faults.is_empty() {
                return faults.sorted();
            }
            difference = next;
        }
        Vec::new()
    }
}
