//! A rectangle of cells to edit or search: dense, of limited size, each cell alive or dead and free or fixed.

use std::{borrow::Cow, str::FromStr};

use rayon::prelude::*;

use super::{BitGrid, Error, Hint, Pattern, Point, Random, Rect, Result, Rule, Strips, Surface, Topology, World};

/// Extra cells around a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margin {
    /// Columns added on the left.
    pub left: u32,
    /// Rows added above.
    pub top: u32,
    /// Columns added on the right.
    pub right: u32,
    /// Rows added below.
    pub bottom: u32,
}

impl From<u32> for Margin {
    fn from(all: u32) -> Self {
        Self { left: all, top: all, right: all, bottom: all }
    }
}

impl FromStr for Margin {
    type Err = Error;

    /// Reads one number, or `left,top,right,bottom`.
    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').map(|side| side.trim().parse()).collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[all]) => Ok(all.into()),
            Ok(&[left, top, right, bottom]) => Ok(Self { left, top, right, bottom }),
            _ => Err(Error::invalid("a margin is one whole number of cells, or four: left,top,right,bottom")),
        }
    }
}

impl Margin {
    pub(crate) fn around(self, rect: Rect) -> Rect {
        let [left, top, right, bottom] = [self.left, self.top, self.right, self.bottom].map(i64::from);
        Rect::between(rect.x - left, rect.y - top, rect.right() + right, rect.bottom() + bottom)
    }
}

/// What every search takes and returns.
///
/// A board is a box on the open plane, whose border counts for violations, or a whole torus or bounded plane.
///
/// ```
/// use still_life::{Board, Point, Rule};
///
/// let mut board = Board::new(3, 1, Rule::LIFE)?;
/// (0..3).for_each(|x| board.set(Point::new(x, 0), true));
/// assert!(board.violations().contains(&Point::new(1, -1)), "a birth on the border");
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) cells: BitGrid,
    pub(crate) fixed: BitGrid,
    /// If set, the only cells that may change. Unlike the fixed marks, this is not saved.
    pub(crate) scope: Option<BitGrid>,
    rule: Rule,
    topology: Topology,
}

impl Board {
    /// The most cells that a board may have: 32,768².
    pub const MAX_CELLS: u64 = 1 << 30;

    /// The most cells along one side.
    pub const MAX_SIDE: u64 = 1 << 20;

    /// An empty box with its top left corner at 0,0.
    pub fn new(width: u64, height: u64, rule: Rule) -> Result<Self> {
        Self::blank(Rect::new(0, 0, width, height), rule, Topology::PLANE)
    }

    /// An empty board. On a finite grid, `rect` is that grid.
    pub(crate) fn blank(rect: Rect, rule: Rule, topology: Topology) -> Result<Self> {
        Self::check_size(rect)?;
        let surface = topology.surface();
        if ![Surface::Open, Surface::Bounded, Surface::PLAIN_TORUS].contains(&surface) {
            let name = surface.name();
            return Err(Error::unsupported(format!(
                "searches work on a box, a bounded plane or a plain torus, not on a {name}"
            )));
        }
        // A search keeps a few copies of the cells and marks, and writing its result takes as much again.
        super::check_memory("a board", rect, 12)?;
        Ok(Self { cells: BitGrid::new(rect), fixed: BitGrid::new(rect), scope: None, rule, topology })
    }

    /// Refuses a rectangle that is empty, or too large to hold densely.
    pub(crate) fn check_size(rect: Rect) -> Result<()> {
        let Rect { width, height, .. } = rect;
        if rect.is_empty() {
            return Err(Error::invalid(format!("a board of size {width}x{height} has no cells")));
        }
        if width.max(height) > Self::MAX_SIDE || rect.area() > Self::MAX_CELLS.into() {
            let (cells, side) = (Self::MAX_CELLS, Self::MAX_SIDE);
            let limit = format!("the limit is {cells} cells (32768x32768), and {side} along one side");
            return Err(Error::too_large(format!("a board of size {width}x{height} is too large: {limit}")));
        }
        if rect.is_within_limit() { Ok(()) } else { Err(Error::out_of_range()) }
    }

    /// A pattern's board with a margin around it. A finite grid grows by the margin too.
    pub fn from_pattern(pattern: &Pattern, margin: impl Into<Margin>) -> Result<Self> {
        let rect = margin.into().around(pattern.frame());
        let topology = match pattern.topology.surface() {
            Surface::Open => Topology::PLANE,
            surface => Topology::finite(surface, rect.width, rect.height)?,
        };
        let mut board = Self::blank(rect, pattern.rule, topology)?;
        board.cells = pattern.strips()?.to_grid(rect);
        if !pattern.fixed.is_empty() {
            board.fixed = pattern.fixed.to_grid(rect);
        }
        board.set_topology(topology);
        Ok(board)
    }

    /// The board as a pattern that keeps its place, size and fixed cells.
    pub fn to_pattern(&self) -> Pattern {
        Pattern {
            cells: Strips::from_grid(&self.cells),
            fixed: Strips::from_grid(&self.fixed),
            stated: self.rect(),
            placed: true,
            rule: self.rule,
            topology: self.topology,
            ..Pattern::default()
        }
    }

    /// The board's place and size.
    pub fn rect(&self) -> Rect {
        self.cells.rect()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The open plane for a box, and otherwise the finite grid that the board is.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Joins opposite edges, and moves the board to Golly's place for a torus of its size.
    pub fn wrap(&mut self) {
        let Rect { width, height, .. } = self.rect();
        self.set_topology(Topology::torus(width, height).expect("a board is smaller than the largest grid"));
    }

    /// `topology` is the open plane, or a torus or bounded plane of the board's size.
    pub(crate) fn set_topology(&mut self, topology: Topology) {
        self.topology = topology;
        if let Some(grid) = topology.grid() {
            [&mut self.cells, &mut self.fixed]
                .into_iter()
                .chain(&mut self.scope)
                .for_each(|g| g.move_to(grid.corner()));
        }
    }

    /// Whether a cell is alive. Cells off the board are dead.
    pub fn get(&self, cell: Point) -> bool {
        self.cells.get(cell)
    }

    /// Makes a cell alive or dead, fixed or not. A cell off the board is ignored.
    pub fn set(&mut self, cell: Point, alive: bool) {
        if self.rect().contains(cell) {
            self.cells.set(cell, alive);
        }
    }

    /// Whether a cell is fixed.
    pub fn is_fixed(&self, cell: Point) -> bool {
        self.fixed.get(cell)
    }

    /// Fixes or frees a cell. A cell off the board is ignored.
    pub fn set_fixed(&mut self, cell: Point, fixed: bool) {
        if self.rect().contains(cell) {
            self.fixed.set(cell, fixed);
        }
    }

    /// Fixes every live cell.
    pub fn fix_live(&mut self) {
        self.fixed.combine(&self.cells, |fixed, alive| fixed | alive);
    }

    /// Lets only the cells in these rectangles change from now on, without marking the others as fixed.
    pub fn confine(&mut self, regions: &[Rect]) {
        let mut scope = BitGrid::new(self.rect());
        regions.iter().for_each(|&region| scope.fill(region, true));
        self.confine_to(scope);
    }

    /// As `confine`, for any set of cells, given as a grid of the board's size.
    pub(crate) fn confine_to(&mut self, mut scope: BitGrid) {
        scope.move_to(self.rect().corner());
        if let Some(earlier) = &self.scope {
            scope.combine(earlier, |a, b| a & b);
        }
        self.scope = Some(scope);
    }

    /// Undoes [`confine`](Self::confine).
    pub fn release(&mut self) {
        self.scope = None;
    }

    /// The cells that may not change: those that are marked as fixed, and those out of scope.
    pub(crate) fn all_fixed(&self) -> Cow<'_, BitGrid> {
        let Some(scope) = &self.scope else { return Cow::Borrowed(&self.fixed) };
        let mut fixed = self.fixed.clone();
        fixed.combine(scope, |fixed, in_scope| fixed | !in_scope);
        Cow::Owned(fixed)
    }

    /// Gives each free cell the state that it has in `cells`, a grid of the board's size.
    pub(crate) fn overwrite_free(&mut self, mut cells: BitGrid) {
        cells.combine(&self.cells, |new, old| new ^ old);
        cells.combine(&self.all_fixed(), |differs, fixed| differs & !fixed);
        self.cells.combine(&cells, |old, differs| old ^ differs);
    }

    /// Makes each free cell alive with probability `density`, and otherwise dead: the applet's Randomize.
    pub fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::invalid(format!("density {density} is not between 0 and 1")));
        }
        let top = self.rect().y;
        self.overwrite_free(BitGrid::from_rows(self.rect(), |y, row| {
            let mut random = Random::keyed(seed, &[y.abs_diff(top)]);
            row.fill_with(|| random.bits(density));
        }));
        Ok(())
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// The live cells, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.cells.points()
    }

    /// Where violations can be: the board, and its border if it has one.
    pub(crate) fn rect_with_border(&self) -> Rect {
        self.topology.grid().unwrap_or_else(|| self.rect().grown(1))
    }

    /// The violations within `area`, as a grid that covers the part of it where there can be any.
    pub(crate) fn violations_in(&self, area: Rect) -> BitGrid {
        let area = area.intersection(self.rect_with_border());
        let mut grid = BitGrid::new(area);
        self.step_rows(area, |y, now, next| {
            grid.row_mut(y).iter_mut().zip(now.iter().zip(next)).for_each(|(word, (now, next))| *word = now ^ next);
        });
        grid
    }

    /// The cells of the board and its border that the next generation changes, in reading order.
    pub fn violations(&self) -> Vec<Point> {
        self.violations_in(self.rect_with_border()).points().collect()
    }

    /// The number of violations.
    pub fn violation_count(&self) -> u64 {
        let all = self.rect_with_border();
        let count_in = |band: Rect| self.violations_in(band).population();
        let rows = ((1 << 20) / all.width).max(16);
        if all.height <= rows {
            return count_in(all);
        }
        let bands = (0..all.height.div_ceil(rows)).into_par_iter();
        bands.map(|band| count_in(Rect::new(all.x, all.y + (band * rows) as i64, all.width, rows))).sum()
    }

    /// Whether one generation leaves the board and its border unchanged.
    pub fn is_still(&self) -> bool {
        // Under B0 the plane around a box comes alive.
        self.topology.check_rule(&self.rule).is_ok() && self.violation_count() == 0
    }

    /// The hint of each free cell within `area` that has a violation in its 3×3 block, in reading order.
    pub fn hints(&self, area: Rect) -> Vec<Hint> {
        let is_free = |cell| !self.fixed.get(cell) && self.scope.as_ref().is_none_or(|scope| scope.get(cell));
        self.hints_in([area.intersection(self.rect())], is_free)
    }
}

impl World for Board {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> &Topology {
        &self.topology
    }

    #[inline]
    fn read_row(&self, start: Point, out: &mut [u64]) {
        self.cells.read_row(start, out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing;

    #[test]
    fn violations_agree_with_the_plain_stepper() {
        for seed in 0..200 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, width, height) = (testing::rule(&mut random, false), 1 + random.below(135), 1 + random.below(6));
            let board = testing::soup(&mut random, rule, width, height);
            let expected = testing::plain_violations(&board);
            assert_eq!(board.violation_count(), expected.len() as u64, "seed {seed}");
            assert!(board.violations().into_iter().eq(expected), "seed {seed}");
        }
    }

    #[test]
    fn randomize_leaves_fixed_cells_and_those_out_of_scope() {
        let mut board = Board::new(100, 3, Rule::LIFE).unwrap();
        board.set_fixed(Point::new(70, 1), true);
        board.confine(&[Rect::new(60, 1, 20, 9)]);
        board.randomize(1.0, 0).unwrap();
        assert!(board.live_cells().eq(Rect::new(60, 1, 20, 2).points().filter(|&cell| cell != Point::new(70, 1))));
    }
}
