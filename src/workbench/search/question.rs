//! What a search is asked, as a value that travels with the search and with its answer. A verdict is worded from it,
//! and never from the editor, which may have moved on.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::{
    life::{BitGrid, Board, Error, Rect, Result, Symmetry},
    workbench::{
        document::{Document, cut, scope},
        protocol::{Remedy, SearchGoal},
        status::area,
    },
};

/// The cells that [`Remedy::Margin`] adds on each side.
const MARGIN: i64 = 4;

#[derive(Clone, PartialEq)]
pub(in crate::workbench) struct Question {
    pub goal: SearchGoal,
    /// The board as it was drawn, which gives the rule, the edges and the margin too.
    pub drawing: Board,
    pub selection: Option<Rect>,
    pub symmetry: Symmetry,
    /// Whether cells that should be kept may be dropped, as few as possible.
    pub nearest: bool,
}

/// What a document's cells are while they are an exact search's own work, and not a drawing.
#[derive(Clone)]
pub(in crate::workbench) struct Answer {
    pub question: Arc<Question>,
    pub is_proven: bool,
}

impl Question {
    pub fn about(document: &Document, goal: SearchGoal, symmetry: Symmetry) -> Self {
        // A stator need not have the symmetry of the board, nor its centre.
        let symmetry = if let SearchGoal::Shrink { .. } = goal { Symmetry::C1 } else { symmetry };
        Self { goal, drawing: document.board.clone(), selection: document.selected_area(), symmetry, nearest: false }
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
        if let SearchGoal::Shrink { .. } = self.goal {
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

    /// The fixed marks of the cells that are as they were drawn.
    pub fn marks_kept_by(&self, cells: &BitGrid) -> BitGrid {
        let mut marks = self.changes(cells);
        marks.combine(&self.drawing.fixed, |changed, fixed| fixed & !changed);
        marks
    }

    pub fn to_json(&self) -> Value {
        let (generations, smallest_box) = match self.goal {
            SearchGoal::Shrink { generations, smallest_box } => (generations, smallest_box),
            _ => (None, false),
        };
        json!({
            "goal": self.goal.name(),
            "drawn": self.drawing.population(),
            "hasFixed": !self.drawing.fixed.is_empty(),
            "board": area(self.drawing.rect()),
            "selection": self.selection.map(area),
            "symmetry": self.symmetry.to_string(),
            "generations": generations,
            "smallestBox": smallest_box,
            "nearest": self.nearest,
        })
    }
}

impl Answer {
    /// `asked` takes this answer for its drawing. If it is the same kind of search again, what the user means is the
    /// drawing that they made. A proven answer is theirs to build on elsewhere, though, and nothing outside the new
    /// selection may change back.
    pub fn renewed(&self, asked: &Question) -> Option<Question> {
        let first = &self.question;
        if asked.goal.name() != first.goal.name() || self.is_proven && asked.selection != first.selection {
            return None;
        }
        let mut outside = first.changes(&asked.drawing.cells);
        outside.combine(&asked.scope(), |changed, in_scope| changed & !in_scope);
        outside.is_empty().then(|| Question { drawing: first.drawing.clone(), nearest: first.nearest, ..*asked })
    }
}
