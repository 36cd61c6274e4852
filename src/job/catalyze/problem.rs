//! A reaction, and the cells in which a catalyst for it may lie.

use std::sync::Arc;

use crate::{
    catalyst::{ProblemCells, mixed, no_active_cells, zone_of},
    job::{PieceParts, piece::OtherReaction},
    life::{BitGrid, Board, CellSet, Error, Generations, Margin, Mask, Pattern, Point, Rect, Result, Topology},
    simulate::Universe,
};

/// Active cells, and a background of which some cells are unknown.
#[derive(Clone, Debug)]
pub struct CatalystProblem {
    pub(super) cells: ProblemCells,
    /// The one that the search calls 0.
    pub(super) generation: Generations,
    /// The pattern, if nobody has said which cells are unknown, so that regions may lie anywhere around it.
    pub(super) unbounded: Option<Box<Pattern>>,
    /// The live cells of each catalyst that is already there.
    pub(super) survivors: Vec<Arc<[Point]>>,
    /// If it is the first reaction of a piece, the rest.
    pub(super) other_reactions: Vec<OtherReaction>,
}

impl CatalystProblem {
    /// The most cells along one side of the board.
    pub const MAX_SIDE: u64 = ProblemCells::MAX_SIDE;

    /// The margin that [`read`](Self::read) takes if it is given none.
    pub const DEFAULT_MARGIN: u32 = 10;

    /// The problem that a pattern's History states draw.
    ///
    /// | State | Meaning |
    /// | --- | --- |
    /// | 0 | dead in the background |
    /// | 1 | active |
    /// | 2 | unknown |
    /// | 3 | alive in the background |
    /// | 4, 5 | dead, alive, in every generation |
    /// | 6 | unknown, and at least one of these cells is alive |
    ///
    /// If no cell is unknown, then those in state 0 are, on the pattern's board with the margin around it.
    ///
    /// Given cells that are a still life by themselves are a catalyst that is already there. It must recover, and what
    /// it does is no contact and counts against no limit. Other given cells are a part of the catalyst that is sought,
    /// as are all those of a LifeBellman pattern.
    pub fn new(pattern: &Pattern, margin: impl Into<Margin>) -> Result<Self> {
        let has_unknown = marks_unknown_area(pattern);
        let rect = if has_unknown { pattern.occupied() } else { margin.into().around(pattern.frame()) };
        let mut cells = ProblemCells::checked(rect, pattern.rule(), pattern.topology())?;
        let first = pattern.window(rect);
        let fixed = pattern.fixed.to_grid(rect);
        cells.active = mixed(&first, &fixed, |alive, fixed| alive & !fixed);
        cells.alive = mixed(&first, &fixed, |alive, fixed| alive & fixed);
        cells.unknown = match has_unknown {
            true => mixed(&pattern.history.to_grid(rect), &pattern.wanted.to_grid(rect), |two, six| two | six),
            false => mixed(&first, &fixed, |alive, fixed| !(alive | fixed)),
        };
        cells.steady = pattern.steady.to_grid(rect);
        cells.wanted = pattern.wanted.points().collect();
        if pattern.is_bellman {
            // State 4 is alive in the background and dead just now, so it differs.
            let absent = std::mem::replace(&mut cells.steady, BitGrid::new(rect));
            cells.alive.combine(&absent, |alive, absent| alive | absent);
            cells.active.combine(&absent, |active, absent| active | absent);
            return Self::checked(cells, pattern.generation());
        }
        Self::checked(cells, pattern.generation()).map(Self::with_existing_catalysts)
    }

    /// A board's free live cells are active, its fixed live cells are background, and its fixed dead cells stay dead
    /// in every generation. The free dead cells of the mask are unknown, wherever it lies. With no mask, all within
    /// the default margin of the live cells are, on the board or not.
    pub fn on_board(board: &Board, unknown: Option<&Mask>) -> Result<Self> {
        let cell_rect = |cell: Point| Rect::new(cell.x, cell.y, 1, 1);
        let live = board.live_cells().map(cell_rect).fold(Rect::default(), Rect::union);
        let rect = match unknown {
            Some(mask) => mask.points().map(cell_rect).fold(live, Rect::union),
            None => live.grown(Self::DEFAULT_MARGIN.into()),
        };
        let mut cells = ProblemCells::checked(rect, board.rule(), board.topology())?;
        let first = board.cells.cropped(rect);
        let fixed = board.fixed.cropped(rect);
        cells.active = mixed(&first, &fixed, |alive, fixed| alive & !fixed);
        cells.alive = mixed(&first, &fixed, |alive, fixed| alive & fixed);
        cells.steady = mixed(&first, &fixed, |alive, fixed| !alive & fixed);
        match unknown {
            Some(mask) => mask.points().for_each(|cell| cells.unknown.set(cell, true)),
            None => cells.unknown.fill(rect, true),
        }
        cells.unknown.combine(&mixed(&first, &fixed, |alive, fixed| alive | fixed), |unknown, given| unknown & !given);
        Self::checked(cells, Generations::from(0u64)).map(Self::with_existing_catalysts)
    }

    /// Finds the given cells that are still by themselves. With no unknown cells, they are the catalyst in question.
    fn with_existing_catalysts(mut self) -> Self {
        let cells = &mut self.cells;
        if cells.unknown.is_empty() {
            return self;
        }
        let given = CellSet::from_iter(cells.alive.points());
        let mut seen = CellSet::default();
        for seed in cells.alive.points() {
            if seen.contains(seed) {
                continue;
            }
            let group = given.cluster(seed, 2, usize::MAX).expect("it has no limit");
            seen.extend(group.iter().copied());
            let mut universe = Universe::new(group.iter().copied().collect(), cells.rule, Topology::PLANE);
            universe.step();
            if universe.changes().next().is_none() {
                group.iter().for_each(|&cell| cells.existing.set(cell, true));
                self.survivors.push(group.into());
            }
        }
        cells.exempt = zone_of(&cells.existing);
        self
    }

    /// A further catalyst for a piece's first reaction. The unknown cells are those within the margin that are out of
    /// the way of its other reactions.
    pub fn of_piece(parts: &PieceParts, margin: impl Into<Margin>) -> Result<Self> {
        let mut problem = Self::new(&parts.marked(parts.first_reaction()?)?, margin)?;
        problem.other_reactions = OtherReaction::all_of(parts)?;
        problem.keep_clear()?;
        Ok(problem)
    }

    fn keep_clear(&mut self) -> Result<()> {
        let background = CellSet::from_iter(self.cells.alive.points());
        for other in &self.other_reactions {
            let way = other.way_within(&background, self.cells.rect())?;
            way.points().for_each(|cell| self.cells.unknown.set(cell, false));
        }
        Ok(())
    }

    /// The number of cells whose background the search decides.
    pub fn unknown_cells(&self) -> u64 {
        self.cells.unknown.population()
    }

    /// Makes the unknown cells outside these rectangles dead. Fails if none is left. A problem that was read with
    /// neither unknown cells nor a margin first grows to hold them.
    pub fn confine(&mut self, regions: &[Rect]) -> Result<()> {
        if let Some(mut pattern) = self.unbounded.take() {
            if !regions.iter().all(|region| region.is_within_limit()) {
                return Err(Error::out_of_range());
            }
            pattern.set_frame(regions.iter().copied().fold(pattern.frame(), Rect::union))?;
            *self = Self { other_reactions: std::mem::take(&mut self.other_reactions), ..Self::new(&pattern, 0)? };
            self.keep_clear()?;
        }
        let mut inside = BitGrid::new(self.cells.rect());
        regions.iter().for_each(|&region| inside.fill(region, true));
        let unknown = mixed(&self.cells.unknown, &inside, |unknown, inside| unknown & inside);
        let wanted = Vec::from_iter(self.cells.wanted.iter().copied().filter(|&cell| inside.get(cell)));
        if unknown.is_empty() {
            return Err(Error::invalid(format!("no region holds an unknown cell; those lie within {}", inside.rect())));
        } else if wanted.is_empty() && !self.cells.wanted.is_empty() {
            return Err(Error::invalid("no region holds a cell in state 6, and one of those must be alive"));
        }
        self.cells.unknown = unknown;
        self.cells.wanted = wanted;
        Ok(())
    }

    pub(super) fn checked(cells: ProblemCells, generation: Generations) -> Result<Self> {
        if cells.active.is_empty() {
            return Err(no_active_cells());
        }
        if cells.unknown.is_empty() && cells.alive.is_empty() {
            return Err(Error::invalid("no cell is unknown, so there is nowhere for a catalyst to be")
                .advising("give a larger --margin, or draw the unknown cells in History state 2"));
        }
        Ok(Self { cells, generation, unbounded: None, survivors: Vec::new(), other_reactions: Vec::new() })
    }
}

/// Here state 6 is unknown too.
pub(super) fn marks_unknown_area(pattern: &Pattern) -> bool {
    pattern.has_unknown_cells() || !pattern.wanted.is_empty()
}
