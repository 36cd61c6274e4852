//! The library's job that answers a question.

use super::{
    nearest::{StabilizeNearest, refutation},
    question::{Question, SearchGoal},
};
use crate::{
    exact::Objective,
    job::{
        Complete, CompleteOptions, Job, Method, Mosaic, Outcome, Shrink, ShrinkOptions, Stabilize, StabilizeOptions,
    },
    life::{Board, Error, Progress, Result},
};

pub(super) enum SearchJob {
    Stabilize(Stabilize),
    Nearest(Box<StabilizeNearest>),
    Complete(Box<Complete>),
    Shrink(Box<Shrink>),
    Mosaic(Box<Mosaic>),
}

impl SearchJob {
    /// `board` is the part of the drawing that the search gets to see.
    pub fn start(question: &Question, board: Board, seed: u64) -> Result<Self> {
        let &Question { goal, symmetry, nearest, .. } = question;
        let excuse_out_of_reach = goal.is_exact() && question.selection.is_some();
        let too_many_violations = |error| advised(error, "Stabilize can take any number");
        let mut stabilizing = StabilizeOptions { symmetry, seed, excuse_out_of_reach, ..Default::default() };
        match goal {
            SearchGoal::Stabilize { classic, noise } => {
                stabilizing.method = if classic { Method::Classic } else { Method::Fast };
                stabilizing.noise = noise;
            }
            SearchGoal::Fewest => stabilizing.method = Method::Exact,
            SearchGoal::Complete => {
                let options = CompleteOptions { symmetry, seed, nearest, excuse_out_of_reach, ..Default::default() };
                return Ok(Self::Complete(Complete::new(board, &options).map_err(too_many_violations)?.into()));
            }
            SearchGoal::Shrink { generations, smallest_box } => {
                let minimize = vec![if smallest_box { Objective::Area } else { Objective::Population }];
                let options = ShrinkOptions { generations, minimize, seed, ..Default::default() };
                return Ok(Self::Shrink(Shrink::new(board, &options)?.into()));
            }
            SearchGoal::Mosaic => return Err(Error::internal("a mosaic starts from its motif, not from the board")),
        }
        if nearest {
            return Ok(Self::Nearest(StabilizeNearest::new(board, stabilizing)?.into()));
        }
        Ok(match goal.is_walk().then(|| refutation(&board, symmetry)).flatten() {
            Some(refutation) => Self::Complete(refutation.into()),
            None => Self::Stabilize(Stabilize::new(board, &stabilizing).map_err(too_many_violations)?),
        })
    }

    pub fn advance(&mut self, work: u64) -> Progress {
        match self {
            Self::Stabilize(job) => job.advance(work),
            Self::Nearest(job) => job.advance(work),
            Self::Complete(job) => job.advance(work),
            Self::Shrink(job) => job.advance(work),
            Self::Mosaic(job) => job.advance(work),
        }
    }

    /// The board to show now, if there is one yet.
    pub fn shown(&self) -> Option<&Board> {
        match self {
            Self::Stabilize(job) => Some(job.board()),
            Self::Nearest(job) => job.shown(),
            Self::Complete(job) => job.best(),
            Self::Shrink(job) => job.best(),
            Self::Mosaic(job) => Some(job.board()),
        }
    }

    pub fn set_noise(&mut self, noise: f64) -> Result<()> {
        match self {
            Self::Stabilize(job) => job.set_noise(noise),
            Self::Nearest(job) => job.set_noise(noise),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Outcome> {
        let advice = "for a pattern that never settles, give the Generations to keep in the Solve menu";
        match self {
            Self::Stabilize(job) => job.finish(),
            Self::Nearest(job) => job.finish(),
            Self::Complete(job) => job.finish(),
            Self::Shrink(job) => job.finish().map_err(|error| advised(error, advice)),
            Self::Mosaic(job) => job.finish(),
        }
    }
}

/// The page has no flags, so it puts advice of its own in their place.
fn advised(error: Error, advice: &str) -> Error {
    if error.advice().is_some() { Error::invalid(format!("{error}; {advice}")) } else { error }
}
