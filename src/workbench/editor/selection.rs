//! The selection, and the cells that float in it.

use std::sync::Arc;

use crate::life::{Board, Rect};

#[derive(Clone)]
pub(in crate::workbench) struct BoardSelection {
    /// Within the board, and not empty.
    pub rect: Rect,
    /// A paste or a turn of the whole board left it. The user never drew it, so it ends when they go on to draw,
    /// search or play.
    pub is_implicit: bool,
    /// From when the cells are pasted or first moved until something else is changed.
    pub(super) floating: Option<Arc<Floating>>,
}

pub(super) struct Floating {
    pub piece: Board,
    /// What the board has beneath the piece.
    pub covered: Board,
    /// The board before it grew to hold the piece.
    pub home: Rect,
    /// Where the piece would be, had no edge pushed it aside. Turns are about this, so that they undo each other.
    pub wanted: Rect,
}

impl BoardSelection {
    /// The part of `area` that is within `board`, if any is.
    pub fn within(area: Rect, board: Rect) -> Option<Self> {
        let rect = area.intersection(board);
        (!rect.is_empty()).then_some(Self { rect, is_implicit: false, floating: None })
    }

    /// The selected cells, if they float.
    pub fn piece(&self) -> Option<&Board> {
        self.floating.as_ref().map(|floating| &floating.piece)
    }
}
