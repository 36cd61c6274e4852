//! Where the second piece of a weld lies.

use std::fmt;

use crate::life::{Point, Rect, Turn};

/// A turn about the cell 0,0, and then a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The turn.
    pub turn: Turn,
    /// Where the cell 0,0 goes.
    pub at: Point,
}

impl Placement {
    /// Where a cell goes.
    pub fn apply(self, cell: Point) -> Point {
        let Point { x, y } = self.turn.apply(cell);
        Point::new(x.saturating_add(self.at.x), y.saturating_add(self.at.y))
    }

    pub(crate) fn apply_to_rect(self, rect: Rect) -> Rect {
        let turned = self.turn.apply_to_rect(rect);
        Rect { x: turned.x.saturating_add(self.at.x), y: turned.y.saturating_add(self.at.y), ..turned }
    }

    /// The placement that takes each cell back.
    pub(crate) fn inverse(self) -> Self {
        let turn = self.turn.inverse();
        Self { turn, at: turn.apply(Turn::Half.apply(self.at)) }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turn {} at {},{}", self.turn, self.at.x, self.at.y)
    }
}
