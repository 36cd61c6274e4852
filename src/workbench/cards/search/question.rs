//! What a search is asked, as a value that travels with the search. A verdict is worded from it, and never from the
//! editor, which may have moved on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    job::PieceParts,
    life::{BitGrid, Board, Error, Rect, Result, Symmetry},
    workbench::editor::{
        document::{Document, cut, scope},
        drawing::{Answerer, Drawing},
        piece,
    },
};

/// The cells that [`Remedy::Margin`] adds on each side.
const MARGIN: i64 = 4;

/// What a search is for.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SearchGoal {
    Stabilize {
        classic: bool,
        noise: f64,
    },
    Complete,
    Fewest,
    Shrink {
        generations: Option<u64>,
        #[serde(default, rename = "smallestBox")]
        smallest_box: bool,
    },
    #[serde(skip)]
    Mosaic,
}

impl SearchGoal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stabilize { .. } => "stabilize",
            Self::Complete => "complete",
            Self::Fewest => "fewest",
            Self::Shrink { .. } => "shrink",
            Self::Mosaic => "mosaic",
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Complete | Self::Fewest | Self::Shrink { .. })
    }

    /// Whether the search goes on from the board as the user edits it.
    pub fn is_walk(self) -> bool {
        matches!(self, Self::Stabilize { .. })
    }

    pub fn is_shrink(self) -> bool {
        matches!(self, Self::Shrink { .. })
    }
}

/// How a question is changed, so that it may have an answer or a proof.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Remedy {
    GoOn,
    Margin,
    WholeBoard,
    Nearest,
}

#[derive(Clone)]
pub(super) struct Question {
    pub goal: SearchGoal,
    /// The board as it was drawn, which gives the rule, the edges and the margin too.
    pub drawing: Board,
    pub selection: Option<Rect>,
    pub symmetry: Symmetry,
    /// Whether cells that should be kept may be dropped, as few as possible.
    pub nearest: bool,
    /// For Shrink, the piece that the drawing is.
    pub piece: Option<Arc<PieceParts>>,
}

impl PartialEq for Question {
    /// The piece follows from the rest.
    fn eq(&self, other: &Self) -> bool {
        let terms = |question: &Self| (question.goal, question.selection, question.symmetry, question.nearest);
        terms(self) == terms(other) && self.drawing == other.drawing
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct QuestionFacts {
    goal: &'static str,
    /// The live cells of the drawing that are in the scope.
    drawn: u64,
    has_fixed: bool,
    board: Rect,
    selection: Option<Rect>,
    symmetry: String,
    generations: Option<u64>,
    smallest_box: bool,
    nearest: bool,
}

impl Question {
    /// Where the board is an earlier search's answer, the question is about what the user drew.
    pub fn about(document: &Document, goal: SearchGoal) -> Self {
        // A stator need not have the symmetry of the board, nor its centre.
        let symmetry = if goal.is_shrink() { Symmetry::C1 } else { document.symmetry };
        let selection = document.chosen_area();
        let mut question =
            Self { goal, drawing: document.board.clone(), selection, symmetry, nearest: false, piece: None };
        let is_whole_board = |parts: &&Arc<PieceParts>| piece::fits(parts, &document.board, document.board.rect());
        if let Some(parts) = document.piece.as_ref().filter(|_| goal.is_shrink()).filter(is_whole_board) {
            // A shrunk piece has kept all its reactions, so there is no need to go back behind it.
            question.drawing = piece::showing(&document.board, parts, parts.pattern());
            question.piece = Some(parts.clone());
        } else if let Some(drawing) = question.drawing_behind(document) {
            question.drawing = drawing.restored(&document.board, &question.scope());
            question.nearest = matches!(
                (drawing.answered_by, goal),
                (Answerer::NearestComplete, SearchGoal::Complete) | (Answerer::NearestFewest, SearchGoal::Fewest)
            );
        }
        question
    }

    /// The document's drawing, if this search is to start from it.
    ///
    /// Complete and Fewest changes both make a drawing still, so either goes back behind the other's answer. Shrink
    /// goes back only behind its own, and only whole, since half of one stator and half of another may not hold.
    fn drawing_behind<'a>(&self, document: &'a Document) -> Option<&'a Drawing> {
        let drawing = document.drawing.as_deref().filter(|_| self.goal.is_exact() && self.piece.is_none())?;
        match (drawing.answered_by == Answerer::Shrink, self.goal.is_shrink()) {
            (false, false) => Some(drawing),
            (true, true) => {
                let mut outside = drawing.changes(&document.board);
                outside
                    .combine(&scope(document.board.rect(), self.selection, self.symmetry), |all, inside| all & !inside);
                outside.is_empty().then_some(drawing)
            }
            _ => None,
        }
    }

    /// What the document is to remember while it shows an answer to this question.
    pub fn drawing_to_keep(&self, document: &Document) -> Option<Arc<Drawing>> {
        let answered_by = match (self.goal, self.nearest) {
            (SearchGoal::Complete, false) => Answerer::Complete,
            (SearchGoal::Complete, true) => Answerer::NearestComplete,
            (SearchGoal::Fewest, false) => Answerer::Fewest,
            (SearchGoal::Fewest, true) => Answerer::NearestFewest,
            (SearchGoal::Shrink { .. }, _) => Answerer::Shrink,
            (SearchGoal::Stabilize { .. } | SearchGoal::Mosaic, _) => return None,
        };
        let mut board = self.drawing.clone();
        if let Some(earlier) = self.drawing_behind(document) {
            board.cells = earlier.board.cells.cropped(board.rect());
            board.fixed.combine(&earlier.board.fixed.cropped(board.cells.rect()), |now, before| now | before);
        }
        Some(Arc::new(Drawing { board, answered_by }))
    }

    /// The cells that may change, unless they are fixed: the selection with its images, or else all.
    pub fn scope(&self) -> BitGrid {
        scope(self.drawing.rect(), self.selection, self.symmetry)
    }

    /// Refuses a question whose answer nobody wants.
    pub fn check(&self) -> Result<()> {
        let Board { cells, fixed, .. } = &self.drawing;
        if self.goal.is_exact() && cells.is_empty() && fixed.is_empty() {
            return Err(Error::invalid("the board is empty; draw something first, or open an example"));
        }
        if self.goal.is_shrink() && self.piece.is_none() {
            let mut kept = self.scope();
            kept.combine(fixed, |in_scope, fixed| fixed | !in_scope);
            kept.combine(cells, |kept, alive| kept & alive);
            if kept.is_empty() && self.drawing.is_still() {
                return Err(Error::invalid(
                    "nothing here moves, so Shrink would remove every cell; \
                     open an oscillator or a gun, or fix the cells to keep",
                ));
            }
        }
        Ok(())
    }

    pub fn with(&self, remedy: Remedy) -> Result<Self> {
        let mut question = self.clone();
        match remedy {
            Remedy::GoOn => {}
            Remedy::WholeBoard => question.selection = None,
            Remedy::Nearest => question.nearest = true,
            Remedy::Margin if self.drawing.topology().grid().is_some() => {
                return Err(Error::invalid("only a box has a margin"));
            }
            Remedy::Margin => {
                let board = self.drawing.rect();
                question.drawing = cut(&self.drawing, board.grown(MARGIN))?;
                // The new cells are of use to a selection only if it takes them in.
                let reach = |side: i64, edge: i64| if side == edge { MARGIN } else { 0 };
                question.selection = self.selection.map(|area| {
                    let (left, right) = (reach(area.x, board.x), reach(area.right(), board.right()));
                    let (top, bottom) = (reach(area.y, board.y), reach(area.bottom(), board.bottom()));
                    Rect::between(area.x - left, area.y - top, area.right() + right, area.bottom() + bottom)
                });
            }
        }
        Ok(question)
    }

    /// The cells in which `cells` differ from the drawing.
    pub fn changes(&self, cells: &BitGrid) -> BitGrid {
        let mut changes = cells.clone();
        changes.combine(&self.drawing.cells, |now, drawn| now ^ drawn);
        changes
    }

    /// The cells of the drawing that an answer has to keep, unless it is the nearest.
    pub fn given(&self) -> BitGrid {
        let mut given = self.drawing.fixed.clone();
        if let SearchGoal::Complete = self.goal {
            given.combine(&self.drawing.cells, |fixed, alive| fixed | alive);
        }
        given
    }

    /// The given cells that `cells` have not kept.
    pub fn dropped(&self, cells: &BitGrid) -> BitGrid {
        let mut dropped = self.changes(cells);
        dropped.combine(&self.given(), |changed, given| changed & given);
        dropped
    }

    /// The drawing with these cells. A fixed cell that has changed is freed.
    pub fn board_with(&self, cells: BitGrid) -> Board {
        let mut board = self.drawing.clone();
        board.fixed.combine(&self.changes(&cells), |fixed, changed| fixed & !changed);
        board.cells = cells;
        board
    }

    /// The live cells in the scope, which are all that a verdict counts.
    pub fn count(&self, cells: &BitGrid) -> u64 {
        if self.selection.is_none() {
            return cells.population();
        }
        let mut inside = self.scope();
        inside.combine(cells, |in_scope, alive| in_scope & alive);
        inside.population()
    }

    pub fn facts(&self) -> QuestionFacts {
        let (generations, smallest_box) = match self.goal {
            SearchGoal::Shrink { generations, smallest_box } => (generations, smallest_box),
            _ => (None, false),
        };
        QuestionFacts {
            goal: self.goal.name(),
            drawn: self.count(&self.drawing.cells),
            has_fixed: !self.drawing.fixed.is_empty(),
            board: self.drawing.rect(),
            selection: self.selection,
            symmetry: self.symmetry.to_string(),
            generations,
            smallest_box,
            nearest: self.nearest,
        }
    }
}
