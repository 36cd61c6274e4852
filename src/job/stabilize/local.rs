//! Stabilizing by a walk, with the exact search to the rescue.

use super::{Method, StabilizeOptions};
use crate::{
    exact::{Goal, Problem, Verdict},
    job::{Outcome, exact::ExactSearch},
    life::{BitGrid, Board, Progress, Result, Symmetry, check_memory},
    search::{Classic, Fast, Field, Obstacle},
};

/// The work, about a minute's, that the exact search may spend on a board at which the fast method has stalled.
const RESCUE_WORK: u64 = 60_000_000;

pub(super) struct LocalSearch {
    walk: LocalWalk,
    input: BitGrid,
    first_violations: u64,
    symmetry: Symmetry,
    seed: u64,
    /// The exact search that took over where the walk could not go on, unless that would be past its limits.
    rescue: Option<Result<ExactSearch>>,
}

enum LocalWalk {
    Classic(Box<Classic>),
    Fast(Box<Fast>),
}

impl LocalWalk {
    fn field(&self) -> &Field {
        match self {
            Self::Classic(walk) => &walk.field,
            Self::Fast(walk) => &walk.field,
        }
    }

    fn is_finished(&self) -> bool {
        self.field().obstacle.is_some()
            || match self {
                Self::Classic(walk) => walk.is_finished(),
                Self::Fast(walk) => walk.is_finished(),
            }
    }
}

impl LocalSearch {
    pub fn new(
        board: Board,
        &StabilizeOptions { method, noise, symmetry, seed, .. }: &StabilizeOptions,
    ) -> Result<Self> {
        if method == Method::Classic {
            check_memory("the classic method", board.rect(), Classic::bits_per_cell(&board))?;
        }
        let input = board.cells.clone();
        let field = Field::new(board, symmetry)?;
        let first_violations = field.violations;
        let walk = match method {
            Method::Classic => LocalWalk::Classic(Classic::new(field, noise, seed).into()),
            _ => LocalWalk::Fast(Fast::new(field, noise, seed).into()),
        };
        Ok(Self { walk, input, first_violations, symmetry, seed, rescue: None })
    }

    pub fn board(&self) -> &Board {
        &self.walk.field().board
    }

    pub fn set_noise(&mut self, noise: f64) {
        match &mut self.walk {
            LocalWalk::Classic(walk) => walk.noise = noise,
            LocalWalk::Fast(walk) => walk.noise = noise,
        }
    }

    pub fn answer(&self) -> Option<&Board> {
        let Field { board, violations, obstacle, .. } = self.walk.field();
        if *violations == 0 && obstacle.is_none() {
            Some(board)
        } else {
            self.rescue.as_ref()?.as_ref().ok()?.minimiser.best()
        }
    }

    /// What is left for the exact search when the walk has ended. The classic method may stay stuck, as the applet does.
    fn leftover(&self) -> Option<Result<Problem>> {
        let Field { board, violations, obstacle, .. } = self.walk.field();
        match (obstacle, &self.walk) {
            (Some(Obstacle::OutOfReach(cells)), _) => Some(Problem::stuck_at(board.clone(), self.symmetry, cells[0])),
            (None, LocalWalk::Fast(_)) if *violations > 0 => {
                Some(Problem::closest_to(board.clone(), board.cells.clone(), self.symmetry))
            }
            _ => None,
        }
    }

    fn is_finished(&self) -> bool {
        match &self.rescue {
            Some(Ok(rescue)) => rescue.is_finished(),
            _ => self.walk.is_finished(),
        }
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        if !self.walk.is_finished() {
            match &mut self.walk {
                LocalWalk::Classic(walk) => walk.advance(work),
                LocalWalk::Fast(walk) => walk.advance(work),
            }
        }
        match &mut self.rescue {
            Some(Ok(rescue)) => drop(rescue.advance(work)),
            None if self.walk.is_finished() => {
                let start =
                    |problem| ExactSearch::new(problem, Goal::AnyWithin(RESCUE_WORK), self.seed, self.input.clone());
                self.rescue = self.leftover().map(|problem| problem.map(start));
            }
            _ => {}
        }
        let violations = if self.answer().is_some() { 0 } else { self.walk.field().violations };
        Progress {
            finished: self.is_finished(),
            fraction: Some(1.0 - (violations as f64 / self.first_violations.max(1) as f64).min(1.0)),
            steps: Some(self.walk.field().steps),
            violations: Some(violations),
            detail: matches!(self.rescue, Some(Ok(_))).then(|| "searching exactly".into()),
            ..Progress::default()
        }
    }

    pub fn finish(self) -> Result<Outcome> {
        let has_ended = self.is_finished();
        let field = match self.walk {
            LocalWalk::Classic(walk) => walk.field,
            LocalWalk::Fast(walk) => walk.field,
        };
        let rescue = self.rescue.and_then(Result::ok);
        match rescue.as_ref().map(|rescue| (rescue, rescue.minimiser.verdict())) {
            Some((_, Verdict::Optimal(answer) | Verdict::Feasible(answer))) => {
                Outcome::still(answer.clone(), &self.input, field.steps + answer.cells.distance(&field.board.cells))
            }
            Some((rescue, Verdict::Impossible)) => Ok(Outcome { steps: field.steps, ..rescue.finish()? }),
            Some((_, Verdict::Open)) | None => Outcome::of_walk(field, &self.input, has_ended),
        }
    }
}
