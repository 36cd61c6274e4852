//! Noticing that a finite grid has come back to an earlier state, so that whole laps can be skipped.

use super::tuning::REPEAT_INTERVAL;
use crate::life::Strips;

/// Brent's method, on the states at regular intervals.
#[derive(Default)]
pub(super) struct LapFinder {
    kept: Option<Strips>,
    /// The generations since the kept state, and the age at which it is replaced.
    age: u64,
    lifetime: u64,
}

impl LapFinder {
    /// The generations until the next comparison.
    pub fn due_in(&self) -> u64 {
        REPEAT_INTERVAL - self.age % REPEAT_INTERVAL
    }

    /// Notes that generations have passed, at most `due_in`. Returns a multiple of the period once there is one.
    pub fn observe(&mut self, generations: u64, cells: impl FnOnce() -> Option<Strips>) -> Option<u64> {
        self.age += generations;
        if generations == 0 || !self.age.is_multiple_of(REPEAT_INTERVAL) {
            return None;
        }
        let cells = cells()?;
        if self.kept.as_ref().is_some_and(|kept| kept.words().eq(cells.words())) {
            return Some(std::mem::take(&mut self.age));
        }
        if self.age >= self.lifetime {
            *self = Self { kept: Some(cells), age: 0, lifetime: 2 * self.age };
        }
        None
    }
}
