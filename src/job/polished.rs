//! What making a new still life comes down to: stabilize a soup, then polish it if there is a tone to meet.

use super::Outcome;
use crate::{
    life::{BitGrid, Progress, Result},
    search::{Fast, Field, Polisher},
};

pub(super) struct StabilizeAndPolish {
    /// `None` only while it is being replaced.
    state: Option<PolishState>,
    first_violations: u64,
    seed: u64,
}

#[expect(clippy::large_enum_variant, reason = "a job has one")]
enum PolishState {
    Stabilizing(Fast),
    Polishing(Polisher),
}

impl StabilizeAndPolish {
    /// `home` are cells to stay close to.
    pub fn new(field: Field, home: Option<BitGrid>, seed: u64) -> Self {
        let first_violations = field.violations;
        Self {
            state: Some(PolishState::Stabilizing(Fast::with_home(field, home, 1.0 / 3.0, seed))),
            first_violations,
            seed,
        }
    }

    fn state(&self) -> &PolishState {
        self.state.as_ref().expect("there is always a state")
    }

    pub fn field(&self) -> &Field {
        match self.state() {
            PolishState::Stabilizing(search) => &search.field,
            PolishState::Polishing(search) => &search.field,
        }
    }

    pub fn into_field(self) -> Field {
        match self.state.expect("there is always a state") {
            PolishState::Stabilizing(search) => search.field,
            PolishState::Polishing(search) => search.field,
        }
    }

    fn is_ready_to_polish(&self) -> bool {
        let field = self.field();
        matches!(self.state(), PolishState::Stabilizing(_))
            && field.obstacle.is_none()
            && field.violations == 0
            && field.tone.is_some()
    }

    pub fn is_finished(&self) -> bool {
        match self.state() {
            PolishState::Stabilizing(search) => {
                search.field.obstacle.is_some() || search.is_finished() && !self.is_ready_to_polish()
            }
            PolishState::Polishing(search) => search.is_finished(),
        }
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        if self.is_ready_to_polish()
            && let Some(PolishState::Stabilizing(search)) = self.state.take()
        {
            self.state = Some(PolishState::Polishing(Polisher::new(search.field, self.seed)));
        }
        match (self.is_finished(), &mut self.state) {
            (false, Some(PolishState::Stabilizing(search))) => search.advance(work),
            (false, Some(PolishState::Polishing(search))) => search.advance(work),
            _ => {}
        }
        let field = self.field();
        let mended = 1.0 - (field.violations as f64 / self.first_violations.max(1) as f64).min(1.0);
        let (fraction, detail) = match self.state() {
            PolishState::Stabilizing(_) => (if field.tone.is_some() { mended / 4.0 } else { mended }, None),
            PolishState::Polishing(search) => (0.25 + 0.75 * search.fraction(), Some("polishing".into())),
        };
        let steps = Some(field.steps);
        let violations = Some(field.violations);
        Progress {
            finished: self.is_finished(),
            fraction: Some(fraction),
            steps,
            violations,
            detail,
            ..Progress::default()
        }
    }

    /// A board that is being polished is still, so it is an answer even if the job was cut short.
    pub fn into_outcome(self, input: &BitGrid) -> Result<Outcome> {
        let has_ended = self.is_finished();
        Outcome::of_walk(self.into_field(), input, has_ended)
    }
}
