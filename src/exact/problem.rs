//! What an exact search is asked: which cells may change, what must hold, and what an answer costs.

use super::{
    Block, CellInput,
    cost::{Charge, Cost, Objective},
    demands::Demands,
    tuning::MAX_VIOLATIONS,
};
use crate::{
    life::{BitGrid, Board, Error, Point, Rect, Result, Symmetry},
    reaction::History,
};

pub(crate) struct Problem {
    /// The cheapest board, were it an answer: symmetric, with each free cell as the target has it where that can be.
    pub(super) base: Board,
    /// The cells that may not change, without their images.
    pub(super) fixed: BitGrid,
    /// Those among them that are kept for a history. The symmetry takes them for dead.
    pub(super) rotor: Option<BitGrid>,
    pub(super) symmetry: Symmetry,
    pub(super) demands: Demands,
    /// Sets of cells, in each of which one must be alive.
    pub(super) one_alive: Vec<Vec<Point>>,
    /// If given, only the blocks that hold one of these cells matter.
    reach: Option<BitGrid>,
    pub(super) target: BitGrid,
    /// In order of importance.
    pub(super) costs: Vec<Cost>,
    /// The box that the base needs.
    pub(super) inner_box: Rect,
    /// The centres of the blocks that the base fails, in reading order.
    pub(super) violations: Vec<Point>,
    pub(super) contradiction: Option<Contradiction>,
}

/// What leaves a problem with no answer before any block is looked at.
pub(super) enum Contradiction {
    /// Two fixed cells that differ, although one is the other's image.
    Asymmetry([Point; 2]),
    /// A cell that a history needs in a state that it cannot have.
    Rotor(Point),
}

/// What is asked of a stator, beyond its histories.
#[derive(Clone, Copy, Default)]
pub(crate) struct StatorShape<'a> {
    /// Of the live cells outside the rotor.
    pub symmetry: Symmetry,
    /// In order of importance. Population breaks any ties.
    pub objectives: &'a [Objective],
    /// The box that is measured holds this and the live cells outside the rotor.
    pub inner_box: Rect,
}

impl Problem {
    /// In the last cost of `nearest`, the price of a dropped cell. It is more than any orbit has cells.
    pub const DROP_PRICE: u32 = 16;

    /// The still life closest to `target`, a grid in the board's place, with the board's fixed cells as they are.
    pub fn closest_to(board: Board, target: BitGrid, symmetry: Symmetry) -> Result<Self> {
        let fixed = board.all_fixed().into_owned();
        Self::new(board, fixed, target, symmetry)?.prepared()
    }

    /// The least population that has the board's live cells and its fixed ones.
    pub fn completion(board: Board, symmetry: Symmetry) -> Result<Self> {
        let (mut fixed, target) = (board.all_fixed().into_owned(), BitGrid::new(board.rect()));
        fixed.combine(&board.cells, |fixed, alive| fixed | alive);
        Self::new(board, fixed, target, symmetry)?.prepared()
    }

    /// A completion that may drop drawn cells, alive or marked as dead: as few as possible, and then with the fewest
    /// cells added. Cells out of the board's scope are never dropped.
    pub fn nearest(board: Board, symmetry: Symmetry) -> Result<Self> {
        let (mut drawn, target) = (board.fixed.clone(), board.cells.clone());
        drawn.combine(&board.cells, |marked, alive| marked | alive);
        let fixed = board.scope.as_ref().map_or_else(|| BitGrid::new(board.rect()), BitGrid::inverted);
        // The drops are settled by then. They are charged again so that the relaxation, which sees only the last
        // cost, avoids them too.
        let drops = Charge { price: Self::DROP_PRICE, among: Some(drawn.clone()) };
        let additions = Charge { price: 1, among: Some(target.inverted()) };
        let costs = vec![Cost::changes(Some(drawn)), Cost::Changes(vec![additions, drops])];
        Self { costs, ..Self::new(board, fixed, target, symmetry)? }.prepared()
    }

    /// The least population with which the board has each of these histories, and is otherwise still.
    pub fn smallest(board: Board, histories: &[&History]) -> Result<Self> {
        Self::smallest_with(board, histories, &StatorShape::default())
    }

    pub fn smallest_with(mut board: Board, histories: &[&History], shape: &StatorShape) -> Result<Self> {
        let (rect, mut fixed) = (board.rect(), board.all_fixed().into_owned());
        let (mut rotor, mut contradiction) = (BitGrid::new(rect), None);
        for (cell, alive) in histories.iter().flat_map(|history| history.rotor()) {
            if (!rect.contains(cell) || fixed.get(cell)) && board.get(cell) != alive {
                contradiction = Some(Contradiction::Rotor(cell));
            } else if rect.contains(cell) {
                board.set(cell, alive);
                fixed.set(cell, true);
                rotor.set(cell, true);
            }
        }
        let mut objectives = Vec::new();
        for objective in shape.objectives.iter().chain([&Objective::Population]) {
            objectives.extend((!objectives.contains(objective)).then_some(*objective));
        }
        let cost_of = |objective| match objective {
            Objective::Population => Cost::changes(None),
            Objective::Area => Cost::Area,
            Objective::Width => Cost::Width,
            Objective::Height => Cost::Height,
        };
        let mut problem = Self::new(board, fixed, BitGrid::new(rect), shape.symmetry)?;
        problem.demands = Demands::new(&problem.base.rule(), histories);
        problem.rotor = Some(rotor);
        problem.contradiction = contradiction;
        problem.inner_box = shape.inner_box;
        problem.costs = objectives.into_iter().map(cost_of).collect();
        problem.prepared()
    }

    /// A problem known to have no answer, because no free cell is in reach of this violation.
    pub fn stuck_at(board: Board, symmetry: Symmetry, violation: Point) -> Result<Self> {
        let (fixed, target) = (board.all_fixed().into_owned(), board.cells.clone());
        let mut problem = Self::new(board, fixed, target, symmetry)?;
        problem.make_base();
        Ok(Self { violations: vec![violation], ..problem })
    }

    /// Adds that one of these cells must be alive.
    pub fn require_one_alive(&mut self, cells: &[Point]) {
        self.one_alive.push(cells.to_vec());
    }

    /// Leaves the violations that no cell in the board's scope can reach as they are, and does not hold the cells
    /// outside it to the symmetry. The scope itself must be symmetric.
    pub fn excuse_out_of_reach(&mut self) {
        self.reach = self.base.scope.clone();
        if let (Some(scope), Some(Contradiction::Asymmetry(_))) = (&self.reach, &self.contradiction) {
            // Like a rotor's, these cells stay as they are whatever their images do.
            let mut lopsided = self.symmetry.with_images(&self.base.cells.inverted());
            lopsided.combine(&self.base.cells, |has_dead_image, alive| has_dead_image & alive);
            lopsided.combine(scope, |lopsided, in_scope| lopsided & !in_scope);
            self.rotor = Some(lopsided);
            self.contradiction = None;
            self.make_base();
            self.violations = self.base.violations();
        }
        self.violations = self.violations.iter().copied().filter(|&centre| self.matters(centre)).collect();
    }

    fn new(base: Board, fixed: BitGrid, target: BitGrid, symmetry: Symmetry) -> Result<Self> {
        base.topology().check_rule(&base.rule())?;
        symmetry.check_fits(base.rect())?;
        let (demands, costs) = (Demands::new(&base.rule(), &[]), vec![Cost::changes(None)]);
        let (rotor, one_alive, reach, inner_box, violations, contradiction) = Default::default();
        Ok(Self {
            base,
            fixed,
            rotor,
            symmetry,
            demands,
            one_alive,
            reach,
            target,
            costs,
            inner_box,
            violations,
            contradiction,
        })
    }

    fn prepared(mut self) -> Result<Self> {
        self.make_base();
        if self.costs.iter().any(|cost| !matches!(cost, Cost::Changes(_))) {
            self.inner_box = self.box_of(&self.base.cells);
            if self.inner_box.is_empty() {
                self.costs.retain(|cost| matches!(cost, Cost::Changes(_)));
            }
        }
        let violations = self.base.violations_in(self.base.rect_with_border());
        let count = violations.population();
        if count > MAX_VIOLATIONS {
            return Err(Error::too_large(format!(
                "an exact search can take up to {MAX_VIOLATIONS} violations, and this one would start with {count}"
            ))
            .advising("work on a part at a time, or use `stabilize` with its fast method"));
        }
        let resting = violations.points().filter(|&centre| self.demands.if_busy(centre).is_none());
        let busy = self.demands.busy_centres().filter(|&centre| !self.is_met(centre, &self.base.cells));
        self.violations = resting.chain(busy).collect();
        self.violations.sort_unstable();
        Ok(self)
    }

    /// Gives each free orbit its cheaper state, and the images of fixed cells theirs.
    fn make_base(&mut self) {
        let (cost, mut wanted) = (self.costs.last().expect("a problem has a cost"), self.target.clone());
        let mut disputed = self.symmetry.with_images(&self.target);
        disputed.combine(&self.target, |any, own| any & !own);
        for cell in disputed.points() {
            let is_cheaper_alive = self.weight(cost, cell, false) < 0;
            self.orbit(cell).for_each(|image| wanted.set(image, is_cheaper_alive));
        }
        let mut stator = self.base.cells.clone();
        self.rotor.iter().for_each(|rotor| stator.combine(rotor, |cells, rotor| cells & !rotor));
        match self.symmetry.impose(&stator, &self.fixed, wanted) {
            Ok(cells) => {
                self.base.cells.combine(&stator, |cells, stator| cells & !stator);
                self.base.cells.combine(&cells, |rotor, stator| rotor | stator);
            }
            Err(clash) => {
                let differs = |&image: &Point| self.fixed.get(image) && stator.get(image) != stator.get(clash[0]);
                let image = self.orbit(clash[0]).find(differs).unwrap_or(clash[0]);
                self.contradiction = Some(Contradiction::Asymmetry([clash[0], image]));
            }
        }
    }

    /// What it adds to a cost to flip a cell and its images from this state.
    pub(super) fn weight(&self, cost: &Cost, cell: Point, is_alive: bool) -> i64 {
        let sign = |image| if self.target.get(image) == is_alive { 1 } else { -1 };
        self.orbit(cell).map(|image| sign(image) * i64::from(cost.price_of(image))).sum()
    }

    /// The box that is measured, for a board with these cells.
    fn box_of(&self, cells: &BitGrid) -> Rect {
        let stator = cells.points().filter(|&cell| !self.rotor.as_ref().is_some_and(|rotor| rotor.get(cell)));
        stator.fold(self.inner_box, |bounds, cell| bounds.union(Rect::new(cell.x, cell.y, 1, 1)))
    }

    /// What a board with these cells costs, in each objective.
    pub(super) fn costs_of(&self, cells: &BitGrid) -> Vec<u64> {
        let bounds = if self.inner_box.is_empty() { self.inner_box } else { self.box_of(cells) };
        self.costs.iter().map(|cost| cost.of(cells, &self.target, bounds)).collect()
    }

    /// The objectives in order, with any count of cells called a population.
    pub fn objectives(&self) -> impl Iterator<Item = Objective> {
        self.costs.iter().map(|cost| match cost {
            Cost::Changes(_) => Objective::Population,
            Cost::Area => Objective::Area,
            Cost::Width => Objective::Width,
            Cost::Height => Objective::Height,
        })
    }

    fn is_met(&self, centre: Point, cells: &BitGrid) -> bool {
        let block = Block::new(centre, self.base.topology(), |cell| CellInput::Known(cells.get(cell)));
        self.demands.at(centre).allows(block.known)
    }

    /// Whether the block around a cell is held to its demand.
    pub fn matters(&self, centre: Point) -> bool {
        let mut cells = centre.block().into_iter().filter_map(|point| self.base.topology().fold(point));
        self.reach.as_ref().is_none_or(|reach| cells.any(|cell| reach.get(cell)))
    }

    /// The cell that stands for this one and its images.
    pub(super) fn leader(&self, cell: Point) -> Point {
        self.symmetry.leader(cell, self.base.rect())
    }

    pub(super) fn orbit(&self, cell: Point) -> impl Iterator<Item = Point> + use<> {
        self.symmetry.orbit(cell, self.base.rect())
    }

    /// The fixed cell that settles this one: itself or one of its images.
    pub(super) fn fixed_image(&self, cell: Point) -> Option<Point> {
        let rect = self.base.rect();
        self.symmetry.transforms().map(|transform| transform.apply(cell, rect)).find(|&image| self.fixed.get(image))
    }

    /// Whether a cell or one of its images is in the rotor.
    pub(super) fn is_rotor_or_image(&self, cell: Point) -> bool {
        self.rotor.as_ref().is_some_and(|rotor| self.orbit(cell).any(|image| rotor.get(image)))
    }

    /// Whether a cell can differ from the base.
    pub(super) fn is_free(&self, cell: Point) -> bool {
        self.base.rect().contains(cell) && self.fixed_image(cell).is_none()
    }
}
