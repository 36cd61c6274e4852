//! What a search returns.

use std::fmt;

use crate::{
    life::{BitGrid, Board, Error, Point, Result},
    search::{Field, Obstacle},
};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It found a still life, and was not asked for a best one.
    Still,
    /// It found an answer, and proved that there is no better one on this board.
    Optimal,
    /// It found an answer, which is not proven best.
    Feasible,
    /// It proved that there is no answer on this board.
    Impossible,
    /// It gave up or was cut short, with neither an answer nor a proof.
    Undecided,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Still => "still",
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Impossible => "impossible",
            Self::Undecided => "undecided",
        })
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The answer, which has been checked. `None` if the status is impossible or undecided.
    pub board: Option<Board>,
    /// The toggles made.
    pub steps: u64,
    /// The number of cells in which the answer differs from the input.
    pub changed: u64,
    /// For a search that minimises, the size below which it proved that there is no answer.
    pub lower_bound: Option<u64>,
    /// If it is impossible, the cells at fault.
    pub conflict: Vec<Point>,
    /// If it is impossible, whether the board's edge is part of the cause, where that is known.
    pub edge_at_fault: Option<bool>,
    /// If it is impossible, the cause in one sentence, where that is known.
    pub reason: Option<String>,
    /// For the nearest completion, the drawn cells that were changed.
    pub dropped: Vec<Point>,
    /// For a mosaic, the mean over aligned 8×8 blocks of the distance between wanted and actual density.
    pub tone_error: Option<f64>,
    /// Why there is no answer, or what is proven about the answer, in words for the user.
    pub explanation: Option<String>,
}

impl Outcome {
    pub(super) const ASYMMETRY: &str = "cells that may not change contradict the symmetry";

    /// A still life made from the cells `input`. No board becomes an answer without this check.
    pub(crate) fn still(board: Board, input: &BitGrid, steps: u64) -> Result<Self> {
        Self::check_still(&board).map(|()| Self::checked(board, input, steps))
    }

    pub(super) fn check_still(board: &Board) -> Result<()> {
        if board.is_still() { Ok(()) } else { Err(Error::internal("a search ended on a board that is not still")) }
    }

    /// What a walk has come to, whether it has ended or was stopped.
    pub(super) fn of_walk(field: Field, input: &BitGrid, has_ended: bool) -> Result<Self> {
        let Field { board, violations, steps, obstacle, .. } = field;
        let ending = if has_ended { "made no more progress" } else { "was stopped" };
        Ok(match obstacle {
            Some(Obstacle::Asymmetry(cells)) => Self::impossible(cells, Self::ASYMMETRY),
            Some(Obstacle::OutOfReach(cells)) => Self::impossible(cells, "a violation has no free cell in reach"),
            None if violations == 0 => Self::still(board, input, steps)?,
            None => Self::undecided(steps, format!("the search {ending}; violations left: {violations}")),
        })
    }

    /// An answer that the caller has checked.
    pub(super) fn checked(board: Board, input: &BitGrid, steps: u64) -> Self {
        let changed = board.cells.distance(input);
        Self {
            status: Status::Still,
            board: Some(board),
            steps,
            changed,
            lower_bound: None,
            conflict: Vec::new(),
            edge_at_fault: None,
            reason: None,
            dropped: Vec::new(),
            tone_error: None,
            explanation: None,
        }
    }

    pub(crate) fn impossible(conflict: Vec<Point>, explanation: impl Into<String>) -> Self {
        Self { status: Status::Impossible, conflict, ..Self::undecided(0, explanation) }
    }

    pub(crate) fn undecided(steps: u64, explanation: impl Into<String>) -> Self {
        let explanation = Some(explanation.into());
        Self {
            status: Status::Undecided,
            board: None,
            steps,
            changed: 0,
            lower_bound: None,
            conflict: Vec::new(),
            edge_at_fault: None,
            reason: None,
            dropped: Vec::new(),
            tone_error: None,
            explanation,
        }
    }
}
