//! What a catalyst search is asked: the cells that it is given, and the limits that a catalyst must keep.

use std::ops::RangeInclusive;

use crate::life::{BitGrid, Board, Point, Rect, Result, Rule, Topology};

/// A reaction and the background that it runs against, of which a part is unknown. All grids share one rectangle,
/// outside which the background is dead.
#[derive(Clone, Debug)]
pub(crate) struct ProblemCells {
    pub rule: Rule,
    /// The cells that differ from the background in generation 0.
    pub active: BitGrid,
    /// The cells that are given as alive in the background.
    pub alive: BitGrid,
    /// The cells whose background the search decides.
    pub unknown: BitGrid,
    /// The cells that may never differ.
    pub steady: BitGrid,
    /// Unknown cells of which at least one is alive, unless there are none.
    pub wanted: Vec<Point>,
    /// The cells that count as outside the zone, whatever the background.
    pub exempt: BitGrid,
    /// The cells at which nothing that happens is a contact.
    pub no_contact: BitGrid,
}

impl ProblemCells {
    /// Empty space.
    pub fn new(rect: Rect, rule: Rule) -> Self {
        let none = || BitGrid::new(rect);
        let (active, alive, unknown, steady) = (none(), none(), none(), none());
        Self { rule, active, alive, unknown, steady, wanted: Vec::new(), exempt: none(), no_contact: none() }
    }

    pub fn rect(&self) -> Rect {
        self.active.rect()
    }

    /// The background, with all but its unknown cells fixed.
    pub fn board(&self) -> Result<Board> {
        let mut board = Board::blank(self.rect(), self.rule, Topology::PLANE)?;
        (board.cells, board.fixed) = (self.alive.clone(), self.unknown.inverted());
        Ok(board)
    }
}

/// A box that some cells must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxSize {
    pub width: u32,
    pub height: u32,
    pub either_way: bool,
}

impl BoxSize {
    #[inline(always)]
    pub fn holds(self, width: u32, height: u32) -> bool {
        width <= self.width && height <= self.height || self.either_way && height <= self.width && width <= self.height
    }
}

/// A touch is a differing cell in the zone, in one generation.
#[derive(Clone, Debug)]
pub(crate) struct CatalystLimits {
    pub contact: RangeInclusive<u32>,
    pub duration: u32,
    pub rest: u32,
    /// The most touches in one generation.
    pub active: u32,
    /// The box for the touches of one generation.
    pub bounds: Option<BoxSize>,
    /// The box for all touches.
    pub extent: Option<BoxSize>,
    /// The most cells that are ever touched.
    pub ever_active: Option<u32>,
}

impl CatalystLimits {
    /// The last generation of the latest rest.
    pub fn last_generation(&self) -> u32 {
        self.contact.end() + self.duration + self.rest - 1
    }
}

/// Cells, each with the state that it shows.
pub(crate) type CellStates = Vec<(Point, bool)>;
