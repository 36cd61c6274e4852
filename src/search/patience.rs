//! Deciding that a search has stopped making progress, in steps and never in seconds, so that it repeats.

pub(super) struct Patience {
    allowance: u64,
    fewest_violations: u64,
    deadline: u64,
}

impl Patience {
    /// Runs out after `allowance` steps in which the violations reach no new low.
    pub fn new(allowance: u64) -> Self {
        Self { allowance, fewest_violations: u64::MAX, deadline: u64::MAX }
    }

    #[inline]
    pub fn has_run_out(&mut self, steps: u64, violations: u64) -> bool {
        if violations < self.fewest_violations {
            self.fewest_violations = violations;
            self.deadline = steps + self.allowance;
        }
        steps >= self.deadline
    }
}
