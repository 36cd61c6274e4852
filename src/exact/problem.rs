//! What an exact search is asked: which cells may change, what they should stay close to, and what must hold.

use std::collections::BTreeMap;

use super::{Rotor, truth::Truth, tuning::MAX_TROUBLE};
use crate::{
    life::{BitGrid, Board, Error, Point, Result, Symmetry},
    reaction::History,
};

/// Find the still life on a board that differs from a target in the fewest cells. That number is its cost.
pub(crate) struct Problem {
    /// The cheapest board, were it still: symmetric, with each free cell as the target has it where that can be.
    pub(super) base: Board,
    pub(super) target: BitGrid,
    pub(super) base_cost: u64,
    /// The cells that may not change, without their images.
    pub(super) given: BitGrid,
    pub(super) symmetry: Symmetry,
    /// The 3×3 blocks that must do something other than stay still, by their centres.
    pub(super) special: BTreeMap<Point, Truth>,
    /// The centres of the blocks that the base may fail.
    pub(super) trouble: Vec<Point>,
    /// Two given cells that differ, although one is the other's image.
    pub(super) asymmetry: Option<[Point; 2]>,
}

impl Problem {
    /// The still life closest to `target`, a grid in the board's place, with the board's frozen cells as they are.
    pub fn closest_to(board: Board, target: BitGrid, symmetry: Symmetry) -> Result<Self> {
        let given = board.frozen().into_owned();
        Self::new(board, given, target, symmetry)?.with_trouble()
    }

    /// As `closest_to` the board's own cells, with its live cells kept as well.
    pub fn completion(board: Board, symmetry: Symmetry) -> Result<Self> {
        let (mut given, target) = (board.frozen().into_owned(), board.cells.clone());
        given.combine(&board.cells, |frozen, alive| frozen | alive);
        Self::new(board, given, target, symmetry)?.with_trouble()
    }

    /// The least population with which the rotor keeps its history.
    pub fn smallest_stator(board: Board, rotor: Rotor) -> Result<Self> {
        let (mut given, target) = (board.frozen().into_owned(), BitGrid::new(board.rect()));
        given.combine(&rotor.cells, |frozen, rotor| frozen | rotor);
        Self { special: rotor.blocks, ..Self::new(board, given, target, Symmetry::C1)? }.with_trouble()
    }

    /// The least population with which the board has each of these histories, and is otherwise still.
    pub fn smallest(mut board: Board, histories: &[&History]) -> Result<Self> {
        let (mut given, target) = (board.frozen().into_owned(), BitGrid::new(board.rect()));
        let mut contradiction = None;
        for (cell, alive) in histories.iter().flat_map(|history| history.rotor()) {
            let is_inside = board.rect().contains(cell);
            if (!is_inside || given.get(cell)) && board.get(cell) != alive {
                contradiction = Some([cell; 2]);
            } else if is_inside {
                board.set(cell, alive);
                given.set(cell, true);
            }
        }
        let (rule, mut tables) = (board.rule(), rustc_hash::FxHashMap::default());
        let mut special = BTreeMap::new();
        for centre in histories.iter().flat_map(|history| history.centres()) {
            let mut allowed = Truth::from_fn(9, |_| true);
            for transition in histories.iter().flat_map(|history| history.transitions(centre)) {
                let table = || Truth::from_fn(9, |code| transition.suits(code, &rule));
                allowed.restrict(tables.entry(transition).or_insert_with(table));
            }
            special.insert(centre, allowed);
        }
        Self { special, asymmetry: contradiction, ..Self::new(board, given, target, Symmetry::C1)? }.with_trouble()
    }

    /// A problem known to have no answer, because no free cell is in reach of this violation.
    pub fn stuck_at(board: Board, symmetry: Symmetry, violation: Point) -> Result<Self> {
        let (given, target) = (board.frozen().into_owned(), board.cells.clone());
        Ok(Self { trouble: vec![violation], ..Self::new(board, given, target, symmetry)? })
    }

    fn new(mut base: Board, given: BitGrid, target: BitGrid, symmetry: Symmetry) -> Result<Self> {
        base.topology().check_rule(&base.rule())?;
        let rect = base.rect();
        symmetry.check_fits(rect)?;
        let images = |cells: &BitGrid, mix: fn(u64, u64) -> u64| {
            let mut cells = cells.clone();
            cells.combine(&given, mix);
            symmetry.with_images(&cells)
        };
        let alive = images(&base.cells, |cells, given| cells & given);
        let dead = images(&base.cells, |cells, given| !cells & given);
        let mut torn = alive.clone();
        torn.combine(&dead, |alive, dead| alive & dead);
        let asymmetry = torn.points().find(|&cell| given.get(cell)).and_then(|cell| {
            let differs = |&image: &Point| given.get(image) && base.get(image) != base.get(cell);
            Some([cell, symmetry.orbit(cell, rect).find(differs)?])
        });

        base.cells = target.clone();
        let mut disputed = symmetry.with_images(&target);
        disputed.combine(&target, |any, own| any & !own);
        for cell in disputed.points() {
            let votes: i32 = symmetry.orbit(cell, rect).map(|image| if target.get(image) { 1 } else { -1 }).sum();
            symmetry.orbit(cell, rect).for_each(|image| base.cells.set(image, votes > 0));
        }
        base.cells.combine(&alive, |cells, alive| cells | alive);
        base.cells.combine(&dead, |cells, dead| cells & !dead);
        let base_cost = base.cells.distance(&target);
        Ok(Self { base, base_cost, target, given, symmetry, special: BTreeMap::new(), trouble: Vec::new(), asymmetry })
    }

    fn with_trouble(mut self) -> Result<Self> {
        let violations = self.base.violations_in(self.base.rect_with_border());
        let count = violations.population();
        if count > MAX_TROUBLE {
            return Err(Error::too_large(format!(
                "an exact search can take up to {MAX_TROUBLE} violations, and this one would start with {count}"
            ))
            .advising("work on a part at a time, or use `stabilize` with its fast method"));
        }
        self.trouble = violations.points().chain(self.special.keys().copied()).collect();
        Ok(self)
    }

    /// The cell that stands for this one and its images.
    pub(super) fn leader(&self, cell: Point) -> Point {
        self.symmetry.leader(cell, self.base.rect())
    }

    pub(super) fn orbit(&self, cell: Point) -> impl Iterator<Item = Point> + use<> {
        self.symmetry.orbit(cell, self.base.rect())
    }

    /// The given cell that settles this one: itself or one of its images.
    pub(super) fn given_image(&self, cell: Point) -> Option<Point> {
        let rect = self.base.rect();
        self.symmetry.transforms().map(|transform| transform.apply(cell, rect)).find(|&image| self.given.get(image))
    }
}
