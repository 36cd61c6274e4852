//! The fast method: a focused random walk.
//!
//! The same walk is written twice. Tiles (`rounds`, `tile`, `kernel`) take the bulk of a large job, in vectors and on
//! all threads, but know only B/S rules and nothing of seams or mirror lines. The `walker` is exact on any board: it
//! takes small jobs and isotropic rules whole, and finishes what the tiles leave.

mod kernel;
mod noise;
mod rounds;
#[cfg(test)]
mod tests;
mod tile;
mod tuning;
mod walker;

use self::{noise::Noise, rounds::Rounds, walker::Walker};
use super::{Field, patience::Patience};
use crate::life::{BitGrid, Random, Rect};

/// The walker takes the board on in bands of this many rows, which stay in the cache.
const BAND: u64 = 64;

pub(crate) struct Fast {
    pub field: Field,
    pub noise: f64,
    /// The noise that `rounds` was last given.
    noise_in_use: f64,
    /// The cells to stay close to.
    home: Option<BitGrid>,
    rounds: Option<Rounds>,
    walker: Walker,
    surveyed_rows: u64,
    /// The step at which the next band is due, even if the walker is still busy.
    next_survey: u64,
    /// The number of moods in which the walker has stalled.
    stalls: usize,
    patience: Option<Patience>,
}

impl Fast {
    /// A search that stays close to the field's cells.
    pub fn new(field: Field, noise: f64, seed: u64) -> Self {
        let home = field.board.cells.clone();
        Self::with_home(field, Some(home), noise, seed)
    }

    /// A search that stays close to `home`, or with none goes where it likes.
    pub fn with_home(field: Field, home: Option<BitGrid>, noise: f64, seed: u64) -> Self {
        Self {
            rounds: Rounds::new(&field, Noise::new(noise), seed, home.is_some()),
            walker: Walker::new(&field, tuning::MOODS[0], Noise::new(noise), Random::keyed(seed, &[])),
            field,
            noise,
            noise_in_use: noise,
            home,
            surveyed_rows: 0,
            next_survey: 0,
            stalls: 0,
            patience: None,
        }
    }

    /// Whether the board is still, or the search has given up.
    pub fn is_finished(&self) -> bool {
        self.field.violations == 0 || self.stalls == tuning::MOODS.len()
    }

    pub fn advance(&mut self, work: u64) {
        if self.noise != self.noise_in_use {
            self.noise_in_use = self.noise;
            self.walker.noise = Noise::new(self.noise);
            self.rounds.iter_mut().for_each(|rounds| rounds.set_noise(self.walker.noise));
        }
        if let Some(rounds) = &mut self.rounds {
            if !rounds.advance(&mut self.field, self.home.as_ref(), work) {
                self.rounds = None;
            }
            return;
        }
        let mut spent = 0;
        while spent < work && !self.is_finished() {
            spent += self.survey_if_due().unwrap_or_else(|| self.walk());
        }
    }

    /// Gives the walker the next band, if it has little to do or is stuck. Returns the work done.
    fn survey_if_due(&mut self) -> Option<u64> {
        let all = self.field.board.rect_with_border();
        let is_due = self.walker.suspect_count() < 32 || self.field.steps >= self.next_survey;
        if self.surveyed_rows >= all.height || !is_due {
            return None;
        }
        self.walker.survey(&self.field, Rect::new(all.x, all.y + self.surveyed_rows as i64, all.width, BAND));
        self.surveyed_rows += BAND;
        self.next_survey = self.field.steps + 32 * self.walker.suspect_count() as u64;
        Some(all.width / 64)
    }

    /// Makes one toggle.
    fn walk(&mut self) -> u64 {
        if self.walker.step(&mut self.field, self.home.as_ref()).is_none() {
            // Every violation in reach of a free cell has been mended, or lies in a band to come.
            if self.surveyed_rows >= self.field.board.rect_with_border().height {
                self.stalls = tuning::MOODS.len();
            }
            return 0;
        }
        let Field { steps, violations, .. } = self.field;
        let cells = self.field.rect().area() as u64;
        let patience = self.patience.get_or_insert_with(|| Patience::new(tuning::walker_patience(cells, violations)));
        if patience.has_run_out(steps, violations) {
            self.stalls += 1;
            self.patience = None;
            self.walker.mood = tuning::MOODS[self.stalls % tuning::MOODS.len()];
        }
        1
    }
}
