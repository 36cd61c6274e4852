//! The cells that a catalyst search is given.

use crate::life::{BitGrid, Board, Error, Margin, Point, Rect, Result, Rule, Topology};

/// A reaction and the background that it runs against, of which a part is unknown. All grids share one rectangle,
/// outside which the background is dead.
#[derive(Clone, Debug)]
pub(crate) struct ProblemCells {
    pub rule: Rule,
    /// The cells that differ from the background in generation 0.
    pub active: BitGrid,
    /// The cells that are given as alive in the background.
    pub alive: BitGrid,
    /// Those of them that are not part of the catalyst that is sought. What they do to the reaction is no contact.
    pub existing: BitGrid,
    /// The cells whose background the search decides.
    pub unknown: BitGrid,
    /// The cells that may never differ.
    pub steady: BitGrid,
    /// Unknown cells of which at least one is alive, unless there are none.
    pub wanted: Vec<Point>,
    /// The cells that count as outside the zone, whatever the background. This grid alone may be larger.
    pub exempt: BitGrid,
    /// Whether a contact at one of those may come before the first generation that the limits allow.
    pub may_meet_exempt_early: bool,
}

impl ProblemCells {
    /// The most cells along one side.
    pub const MAX_SIDE: u64 = 256;

    /// Empty space, if a search can be made in it.
    pub fn checked(rect: Rect, rule: Rule, topology: Topology) -> Result<Self> {
        let most = Self::MAX_SIDE;
        if topology.grid().is_some() {
            return Err(Error::unsupported(
                "catalysts are sought on the open plane, not on a torus or another finite grid",
            )
            .advising("take the grid's suffix off the rule"));
        }
        topology.check_rule(&rule)?;
        if rect.is_empty() {
            return Err(no_active_cells());
        }
        if rect.width.max(rect.height) > most {
            return Err(Error::too_large(format!(
                "the reaction and its unknown cells span {}x{}, and the limit is {most}x{most}; keep only the part \
                 near the catalyst",
                rect.width, rect.height
            ))
            .advising("a smaller --margin or --region may do"));
        }
        // Whatever the reaction leaves must have room to settle.
        if !(rect.is_within_limit() && Margin::from(1 << 20).around(rect).is_within_limit()) {
            return Err(Error::out_of_range());
        }
        Ok(Self::new(rect, rule))
    }

    /// Empty space.
    pub fn new(rect: Rect, rule: Rule) -> Self {
        let none = BitGrid::new(rect);
        Self {
            rule,
            active: none.clone(),
            alive: none.clone(),
            existing: none.clone(),
            unknown: none.clone(),
            steady: none.clone(),
            wanted: Vec::new(),
            exempt: none,
            may_meet_exempt_early: false,
        }
    }

    pub fn rect(&self) -> Rect {
        self.active.rect()
    }

    /// Whether a given cell of the catalyst that is sought differs from the start. The contact is then generation 1.
    pub fn is_under_way(&self) -> bool {
        self.active.points().any(|cell| self.alive.get(cell) && !self.existing.get(cell))
    }

    /// The background, with all but its unknown cells fixed.
    pub fn board(&self) -> Result<Board> {
        let mut board = Board::blank(self.rect(), self.rule, Topology::PLANE)?;
        board.cells = self.alive.clone();
        board.fixed = self.unknown.inverted();
        Ok(board)
    }
}

pub(crate) fn no_active_cells() -> Error {
    Error::invalid(
        "there are no active cells, so there is no reaction to catalyze; draw one, such as a glider, in live cells \
         that are not fixed",
    )
    .advising("in a History rule those are in state 1; to finish a still life that has no reaction, use `complete`")
}

/// Cells, each with the state that it shows.
pub(crate) type CellStates = Vec<(Point, bool)>;

/// The live cells of a grid and their neighbours, in a rectangle one larger all round.
pub(crate) fn zone_of(alive: &BitGrid) -> BitGrid {
    let mut zone = BitGrid::new(alive.rect().grown(1));
    alive.points().flat_map(Point::block).for_each(|cell| zone.set(cell, true));
    zone
}

/// Two grids of one rectangle, mixed a word at a time.
pub(crate) fn mixed(first: &BitGrid, second: &BitGrid, mix: impl Fn(u64, u64) -> u64) -> BitGrid {
    let mut mixed = first.clone();
    mixed.combine(second, mix);
    mixed
}
