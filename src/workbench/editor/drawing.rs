//! What the user drew, while the board shows an exact search's answer to it.
//!
//! A later search starts from the drawing, since the least completion of an unfinished answer is that answer itself,
//! which proves nothing that the user wants to know.

use serde::{Deserialize, Serialize};

use crate::life::{BitGrid, Board};

pub(in crate::workbench) struct Drawing {
    /// Of the same size as the document's.
    pub board: Board,
    pub answered_by: Answerer,
}

/// The search whose answer is on the board. The autosave stores these names.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::workbench) enum Answerer {
    Complete,
    NearestComplete,
    Fewest,
    NearestFewest,
    Shrink,
}

impl Drawing {
    /// The drawing after an edit from `before` to `after`, if that has left every live cell as it was. They may all
    /// have moved together, as when a box becomes a torus.
    pub fn carried(&self, before: &Board, after: &Board) -> Option<Self> {
        let (dx, dy) = match (before.live_cells().next(), after.live_cells().next()) {
            (Some(from), Some(to)) => (to.x - from.x, to.y - from.y),
            _ => (0, 0),
        };
        let moved = |grid: &BitGrid| {
            let mut grid = grid.clone();
            grid.move_to(grid.rect().corner().offset(dx, dy));
            grid.cropped(after.rect())
        };
        if before.population() != after.population() || moved(&before.cells) != after.cells {
            return None;
        }
        let mut board = after.clone();
        board.cells = moved(&self.board.cells);
        board.fixed = moved(&self.board.fixed);
        Some(Self { board, answered_by: self.answered_by })
    }

    /// `answer` with the search's changes taken back within `scope`. A cell that the user has fixed since is theirs.
    pub fn restored(&self, answer: &Board, scope: &BitGrid) -> Board {
        let mut changed = self.changes(answer);
        changed.combine(scope, |changed, in_scope| changed & in_scope);
        changed.combine(&answer.fixed, |changed, fixed| changed & !fixed);
        let mut board = answer.clone();
        board.cells.combine(&changed, |cells, changed| cells ^ changed);
        // The nearest answer frees the fixed cells that it changes.
        changed.combine(&self.board.fixed, |changed, was_fixed| changed & was_fixed);
        board.fixed.combine(&changed, |fixed, freed| fixed | freed);
        board
    }

    pub fn changes(&self, answer: &Board) -> BitGrid {
        let mut changed = self.board.cells.clone();
        changed.combine(&answer.cells, |drawn, now| drawn ^ now);
        changed
    }
}
