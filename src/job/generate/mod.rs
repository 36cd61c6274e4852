//! New still lifes: a random one here, and in the files beside it a strict one, the densest, or many.

mod densest;
mod discover;
mod strict;

pub use densest::*;
pub use discover::{Discover, DiscoverOptions, Discoveries, Discovery};
pub use strict::GenerateStrict;

use super::{Job, Outcome, Stabilize, StabilizeOptions, polished::StabilizeAndPolish};
use crate::{
    life::{BitGrid, Board, Error, Progress, Random, Rect, Result, Symmetry},
    search::{Field, Tone},
};

/// The density is held in each block of 32² cells: small enough to spread it evenly, too large to be seen.
const BLOCK_SIDE_LOG: u32 = 5;

/// About the cells of a rule's smallest still lifes.
const SMALL_STILL_LIFE: f64 = 5.0;

/// A soup may settle to nothing, most of all on a small board. New soups are tried until this many toggles are spent.
const TOGGLES_FOR_RETRIES: u64 = 3_000_000;

/// What a soup counts for, in toggles, beyond those that it took.
const TOGGLES_PER_SOUP: u64 = 1_000;

/// The settings of [`Generate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The share of live cells wanted in the result, which comes as close as it can. By default, whatever a half-full
    /// soup settles to: about 0.4 in Life.
    pub density: Option<f64>,
    /// The symmetry that the result must have, about the board's centre.
    pub symmetry: Symmetry,
    /// The same seed gives the same cells, on any CPU and any number of threads.
    pub seed: u64,
}

/// The job that fills a board's free cells with a random still life, which is never empty.
pub struct Generate {
    options: GenerateOptions,
    input: BitGrid,
    /// `None` only while it is being replaced.
    attempt: Option<StabilizeAndPolish>,
    attempts: u64,
    earlier_steps: u64,
    /// Takes over the last attempt, to make fixed cells still by any means or to prove that nothing can.
    rescue: Option<Box<Stabilize>>,
}

impl Generate {
    /// Fails if the density is out of range, or the symmetry or the rule does not suit the board.
    pub fn new(board: Board, options: &GenerateOptions) -> Result<Self> {
        check_density(options.density)?;
        let input = board.cells.clone();
        let attempt = Some(start_attempt(board, options, 0)?);
        Ok(Self { options: options.clone(), input, attempt, attempts: 1, earlier_steps: 0, rescue: None })
    }

    fn attempt(&self) -> &StabilizeAndPolish {
        self.attempt.as_ref().expect("there is always an attempt")
    }

    fn steps(&self) -> u64 {
        self.earlier_steps + self.attempt().field().steps
    }

    fn needs_another_attempt(&self) -> bool {
        let attempt = self.attempt();
        let field = self.attempt().field();
        attempt.is_finished()
            && field.obstacle.is_none()
            && (field.violations > 0 || field.board.cells.is_empty())
            && self.steps() + self.attempts * TOGGLES_PER_SOUP < TOGGLES_FOR_RETRIES
    }
}

pub(super) fn check_density(density: Option<f64>) -> Result<()> {
    let wrong = density.filter(|&density| !(density > 0.0 && density <= 1.0));
    wrong.map_or(Ok(()), |density| Err(Error::invalid(format!("density {density} must be above 0 and at most 1"))))
}

fn start_attempt(mut board: Board, options: &GenerateOptions, number: u64) -> Result<StabilizeAndPolish> {
    let mut random = Random::keyed(options.seed, &[number]);
    // Later soups vary, since some rules have only very sparse or very dense still lifes.
    let soup_density = if number < 8 {
        options.density.map_or(0.5, |density| density.max(0.3))
    } else {
        (1 + random.below(16)) as f64 / 16.0
    };
    board.randomize(soup_density, random.word())?;
    let mut field = Field::of_soup(board, options.symmetry)?;
    // A density too low for any still life gives way, by more at each attempt.
    let least_density = SMALL_STILL_LIFE * (1 + number * number) as f64 / field.rect().area() as f64;
    field.tone = options.density.map(|density| even_tone(&field, density.max(least_density), &mut random));
    // The search is quickest when it may stay close to its soup, but that would hold it back from a density.
    let home = options.density.is_none().then(|| field.board.cells.clone());
    Ok(StabilizeAndPolish::new(field, home, random.word()))
}

/// Spreads over the free cells what the fixed ones lack of the wanted density.
fn even_tone(field: &Field, density: f64, random: &mut Random) -> Tone {
    let mut kept = field.board.cells.clone();
    kept.combine(&field.fixed, |alive, fixed| alive & fixed);
    let free = |area: Rect| area.area() as f64 - field.fixed.population_in(area) as f64;
    let all = field.board.rect();
    let share = ((density * all.area() as f64 - kept.population() as f64) / free(all).max(1.0)).clamp(0.0, 1.0);
    let mut owed = 0.0;
    Tone::new(&field.board.cells, BLOCK_SIDE_LOG, |block| {
        // Where a block's share is less than a still life, some blocks get a whole one and the others nothing.
        let own = share * free(block);
        let unit = if own < SMALL_STILL_LIFE { SMALL_STILL_LIFE } else { 1.0 };
        owed += own;
        let given = (unit * (owed / unit + random.below(256) as f64 / 256.0).floor()).max(0.0);
        owed -= given;
        kept.population_in(block) as f64 + given
    })
}

impl Job for Generate {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        if self.needs_another_attempt() {
            self.earlier_steps = self.steps();
            let board = self.attempt.take().expect("there is always an attempt").into_field().board;
            let attempt = start_attempt(board, &self.options, self.attempts);
            self.attempt = Some(attempt.expect("the first attempt accepted this board and these options"));
            self.attempts += 1;
        }
        let steps = Some(self.steps());
        if let Some(rescue) = &mut self.rescue {
            return Progress { steps, ..rescue.advance(work) };
        }
        let progress = self.attempt.as_mut().expect("there is always an attempt").advance(work);
        let is_over = progress.finished && !self.needs_another_attempt();
        let field = self.attempt().field();
        if is_over && field.violations > 0 && !field.fixed.is_empty() {
            let GenerateOptions { symmetry, seed, .. } = self.options;
            let rescue =
                Stabilize::new(field.board.clone(), &StabilizeOptions { symmetry, seed, ..Default::default() });
            self.rescue = Some(rescue.expect("the first attempt accepted this board and symmetry").into());
        }
        Progress { finished: is_over && self.rescue.is_none(), steps: Some(self.steps()), ..progress }
    }

    fn finish(mut self) -> Result<Outcome> {
        let steps = self.steps();
        let attempt = self.attempt.take().expect("there is always an attempt");
        let mut outcome = self.rescue.map_or_else(|| attempt.into_outcome(&self.input), |rescue| rescue.finish())?;
        outcome.changed = outcome.board.as_ref().map_or(0, |board| board.cells.distance(&self.input));
        if outcome.board.as_ref().is_some_and(|board| board.cells.is_empty()) {
            return Ok(Outcome::undecided(
                steps,
                "found no still life but the empty one in this rule and on this board",
            ));
        }
        Ok(Outcome { steps, ..outcome })
    }
}
