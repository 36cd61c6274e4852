//! What a card shows in the board's place, at rest or in motion.

use std::time::Duration;

use super::{call::cautious_pacer, editor::document::Document};
use crate::{
    life::{BitGrid, Board, CellSet, Point, Rect, Result, Rule, Topology},
    request::Clock,
    simulate::Universe,
};

/// A few cells with their marks.
#[derive(Default)]
pub(super) struct MarkedCells {
    pub alive: CellSet,
    /// Added or removed.
    pub changed: CellSet,
    pub at_fault: CellSet,
    /// Not as in the still life, now or once a reaction starts.
    pub differing: CellSet,
}

#[derive(Clone, Copy)]
pub(super) struct CardScene<'a> {
    /// Stands for the board.
    pub rect: Rect,
    /// The part of the document that shows too.
    pub beneath: Option<&'a Board>,
    pub cells: &'a MarkedCells,
}

impl CardScene<'_> {
    /// All that there is to draw.
    pub fn extent(self) -> Rect {
        self.rect.union(self.cells.alive.bounds())
    }

    pub fn live_cells_in(self, area: Rect) -> BitGrid {
        let mut grid = self.beneath.map_or_else(|| BitGrid::new(area), |board| board.cells.cropped(area));
        self.cells.alive.points().filter(|&cell| area.contains(cell)).for_each(|cell| grid.set(cell, true));
        grid
    }

    pub fn to_document(self, rule: Rule) -> Result<Document> {
        let mut document = Document::blank(1, 1, rule)?;
        document.board = Board::blank(self.extent(), rule, Topology::PLANE)?;
        document.board.cells = self.live_cells_in(self.extent());
        Ok(document)
    }
}

/// Those of the cells that lie in an area.
pub(super) fn grid_of(cells: impl IntoIterator<Item = Point>, area: Rect) -> BitGrid {
    let mut grid = BitGrid::new(area);
    cells.into_iter().filter(|&cell| area.contains(cell)).for_each(|cell| grid.set(cell, true));
    grid
}

/// One reaction on a still life.
#[derive(Clone)]
pub(super) struct LoopedReaction {
    /// Tells the page which one it is.
    pub number: usize,
    pub start: CellSet,
    /// The last generation that is shown.
    pub length: u64,
}

/// Reactions on one still life, played in turn, over and over.
pub(super) struct ReactionLoop {
    background: CellSet,
    /// Stands for the board.
    rect: Rect,
    /// Not empty, with the one on show first.
    acts: Vec<LoopedReaction>,
    pub generation: u64,
    universe: Universe,
    cells: MarkedCells,
}

impl ReactionLoop {
    /// `others` are the board's other live cells. They run too, so that what is shown is what the board would do.
    pub fn new(
        mut background: CellSet,
        mut acts: Vec<LoopedReaction>,
        others: &CellSet,
        rule: Rule,
        rect: Rect,
    ) -> Self {
        background.add_all(others);
        acts.iter_mut().for_each(|act| act.start.add_all(others));
        let universe = Universe::new(acts[0].start.clone(), rule, Topology::PLANE);
        let mut reaction_loop = Self { background, rect, acts, generation: 0, universe, cells: MarkedCells::default() };
        reaction_loop.redraw();
        reaction_loop
    }

    pub fn act(&self) -> usize {
        self.acts[0].number
    }

    /// Generations that do not fit in a slice are dropped.
    pub fn advance(&mut self, mut generations: u64, clock: Clock) {
        cautious_pacer().spend(Duration::MAX, clock, |mut work| {
            while generations > 0 && work > 0 {
                generations -= 1;
                work = work.saturating_sub(1 + self.step());
            }
            generations > 0
        });
        self.redraw();
    }

    /// Returns the work done.
    fn step(&mut self) -> u64 {
        if self.generation < self.acts[0].length {
            self.generation += 1;
            return self.universe.step();
        }
        self.acts.rotate_left(1);
        self.generation = 0;
        self.universe = self.universe.with_cells(self.acts[0].start.clone());
        0
    }

    fn redraw(&mut self) {
        let alive = self.universe.cells().clone();
        let mut differing = alive.clone();
        differing.toggle_all(&self.background);
        self.cells = MarkedCells { alive, differing, ..MarkedCells::default() };
    }

    pub fn scene(&self) -> CardScene<'_> {
        CardScene { rect: self.rect, beneath: None, cells: &self.cells }
    }
}
