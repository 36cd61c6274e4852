//! What the search hands over.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{
    problem::ProblemCells,
    replay::{Replay, undisturbed},
    track::digest,
};
use crate::life::{CellSet, Point, Turn, bounds_of};

/// A catalyst that has been run and seen to keep all that is asked.
#[derive(Clone, Debug)]
pub(crate) struct FoundCatalyst {
    pub background: Arc<[Point]>,
    /// Stands for its history up to the end of its rest.
    pub history: u128,
    pub contact: u32,
    /// For an oscillator, the first generation from the contact on that comes again.
    pub recovery: u32,
    /// If oscillators are sought.
    pub period: Option<u32>,
    /// The most touches in one generation.
    pub active: u32,
    pub is_least: bool,
}

impl FoundCatalyst {
    /// A digest of what the active cells are in generation `last`, if only the given cells disturb them after the rest.
    /// For an oscillator, it is one of its rotor, in any place, turn and phase.
    pub fn outcome(&self, cells: &ProblemCells, rest: u32, last: u32) -> u128 {
        let end = self.recovery + self.period.unwrap_or(rest) - 1;
        let mut replay = Replay::new(self.background.iter().copied().collect(), cells.active.points(), cells.rule, end);
        if self.period.is_some() {
            return rotor_digest(&replay.differences[self.recovery as usize..], &replay.background);
        }
        let rested = replay.differences.swap_remove(end as usize);
        if cells.exempt.is_empty() {
            let alone = Replay::new(CellSet::default(), rested.into_iter(), cells.rule, last - end);
            return digest(&alone.differences.last());
        }
        // The exempt cells may still be at work.
        let step = |difference: Vec<Point>, _| undisturbed(&difference, |cell| cells.alive.get(cell), &cells.rule);
        digest(&Some(&(end..last).fold(rested, step)))
    }
}

fn rotor_digest(differences: &[Vec<Point>], background: &CellSet) -> u128 {
    let phases = Vec::from_iter(differences.iter().map(|cells| CellSet::from_iter(cells.iter().copied())));
    let ever = CellSet::from_iter(differences.iter().flatten().copied());
    let rotor = Vec::from_iter(ever.points().filter(|&cell| !phases.iter().all(|phase| phase.contains(cell))));
    let in_turn = |turn: Turn| {
        let corner = bounds_of(rotor.iter().map(|&cell| turn.apply(cell))).corner();
        let in_phase = |phase: &CellSet| {
            let state = |&cell: &Point| {
                (turn.apply(cell).offset(-corner.x, -corner.y), phase.contains(cell) != background.contains(cell))
            };
            let mut states = Vec::from_iter(rotor.iter().map(state));
            states.sort_unstable();
            digest(&states)
        };
        // Summed, so that it does not matter which phase comes first.
        phases.iter().map(in_phase).fold(0, u128::wrapping_add)
    };
    Turn::ALL.into_iter().map(in_turn).min().unwrap_or_default()
}

/// The best that a completion has so far, in case the search is stopped.
pub(super) type BestSoFar = Arc<Mutex<Option<FoundCatalyst>>>;

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
