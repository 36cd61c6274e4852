//! What files hold: cells anywhere on the plane or a finite grid, with their rule, marks and description.

mod blocks;
mod marks;
mod place;

use std::{borrow::Cow, sync::Arc};

pub(super) use blocks::Blocks;
use num_bigint::BigUint;

use super::{
    BitGrid, Error, Hint, Point, Rect, Result, Rule, Rulestring, SparseWorld, Strips, Topology, World, tree::Tree,
};

/// A tree of at most this many words is kept as strips, which are what most callers want.
const SMALL_TREE: u64 = 1 << 12;
/// A cell in a list takes 16 bytes, where in a strip it took a bit.
const MAX_LISTED: u64 = 1 << 27;
/// The most violations whose hints, up to nine each, are listed.
const MAX_HINTED: u64 = 1 << 24;

/// Cells with their rule, fixed marks, name, comments and generation.
///
/// A pattern may be huge and sparse. To edit or search it, make it a [`Board`](crate::Board).
///
/// ```
/// use still_life::Pattern;
///
/// let row: Pattern = "x = 3, y = 1, rule = B3/S23\n3o!".parse()?;
/// assert_eq!(row.population(), 3);
/// assert_eq!(row.violations()?.len(), 4);
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// The live cells, unless there is a tree. Read them through `strips` or `window`, which look at both.
    pub(crate) cells: Strips,
    /// The live cells of a large pattern that came from a macrocell file or from HashLife.
    pub(crate) tree: Option<Arc<Tree>>,
    /// The cells, alive or dead, that searches leave alone.
    pub(crate) fixed: Strips,
    /// The dead cells in History state 2, by which other programs mark the cells that may change.
    pub(crate) history: Strips,
    /// The fixed cells in states 4 and 5, which in a catalyst problem keep their state in every generation.
    pub(crate) steady: Strips,
    /// The fixed cells in state 6, of which a catalyst problem wants at least one alive.
    pub(crate) wanted: Strips,
    /// Whether the marks are LifeBellman's. The fixed cells are then a catalyst that is yet to be finished, and those
    /// in state 4 are alive in it and only dead just now.
    pub(crate) is_bellman: bool,
    /// The rectangle that the file stated, which need not hold the cells.
    pub(crate) stated: Rect,
    /// Whether the file gave a position. If not, the pattern is centred when it is put on a finite grid.
    pub(crate) placed: bool,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: BigUint,
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
}

impl Pattern {
    /// These live cells on the open plane.
    pub fn from_cells(cells: impl IntoIterator<Item = Point>, rule: Rule) -> Result<Self> {
        Ok(Self { cells: Strips::from_points(cells)?, placed: true, rule, ..Self::default() })
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The open plane or the finite grid that the cells are on.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The rule with its grid, which prints as Golly writes it.
    pub fn rulestring(&self) -> Rulestring {
        Rulestring::new(self.rule, self.topology)
    }

    /// The number of generations that the pattern has run.
    pub fn generation(&self) -> super::Generations {
        super::Generations(self.generation.clone())
    }

    /// Changes that number, and not the cells.
    pub fn set_generation(&mut self, generation: impl Into<super::Generations>) {
        self.generation = generation.into().0;
    }

    /// The name that the file gave.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file's comments, a line each.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Names the pattern, for the formats that can hold a name.
    pub fn set_name(&mut self, name: Option<&str>) {
        self.name = name.map(String::from);
    }

    /// Replaces the comments, a line each.
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item: Into<String>>) {
        self.comments = comments.into_iter().map(Into::into).collect();
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.tree.as_ref().map_or_else(|| self.cells.population().into(), |tree| tree.population())
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.tree.as_ref().map_or_else(|| self.cells.bounds(), |tree| tree.bounds())
    }

    /// The live cells in reading order, unless they are too many to list.
    pub fn live_cells(&self) -> Result<Vec<Point>> {
        listed(&*self.strips()?, "live cells")
    }

    /// The live cells row by row, unless they are too many to hold that way.
    pub(crate) fn strips(&self) -> Result<Cow<'_, Strips>> {
        self.tree.as_ref().map_or(Ok(Cow::Borrowed(&self.cells)), |tree| tree.to_strips().map(Cow::Owned))
    }

    /// Replaces the live cells.
    pub(crate) fn set_strips(&mut self, cells: Strips) {
        self.cells = cells;
        self.tree = None;
    }

    /// Replaces the live cells.
    pub(crate) fn set_tree(&mut self, tree: Arc<Tree>) -> Result<()> {
        if tree.words() <= SMALL_TREE {
            self.set_strips(tree.to_strips()?);
        } else {
            self.cells = Strips::default();
            self.tree = Some(tree);
        }
        Ok(())
    }

    /// The live cells within `rect`, which the caller has checked against a limit. A tree is not expanded.
    pub(crate) fn window(&self, rect: Rect) -> BitGrid {
        self.tree.as_ref().map_or_else(|| self.cells.to_grid(rect), |tree| tree.window(rect))
    }

    /// The live cells in each `side`×`side` block of `area`, in reading order, for shaded pictures. The caller has
    /// checked the number of blocks against a limit. A tree is not expanded.
    pub(crate) fn population_by_block(&self, area: Rect, side: u64) -> Vec<u64> {
        let mut blocks = Blocks::new(area, side);
        match &self.tree {
            Some(tree) => tree.count_into(&mut blocks),
            None => self.cells.words().for_each(|(start, word)| blocks.add_word(start, word)),
        }
        blocks.populations
    }

    /// The smallest rectangle around the live and the marked cells.
    pub(crate) fn occupied(&self) -> Rect {
        [self.bounds(), self.fixed.bounds(), self.history.bounds()]
            .into_iter()
            .flatten()
            .fold(Rect::default(), Rect::union)
    }

    /// The pattern's board: a finite grid, or else the stated rectangle grown to hold the cells.
    pub fn frame(&self) -> Rect {
        self.topology.grid().unwrap_or_else(|| self.stated.union(self.occupied()))
    }

    /// States the rectangle of the pattern's board, which still grows to hold the cells.
    pub fn set_frame(&mut self, frame: Rect) -> Result<()> {
        if !frame.is_within_limit() {
            return Err(Error::out_of_range());
        }
        self.stated = frame;
        Ok(())
    }

    /// Changes the rule, and the grid too if the rulestring names one.
    pub fn set_rule(&mut self, rulestring: impl Into<Rulestring>) -> Result<()> {
        let rulestring = rulestring.into();
        if let Some(topology) = rulestring.topology() {
            self.set_topology(topology)?;
        }
        self.rule = rulestring.rule();
        Ok(())
    }

    /// Fixes every live cell.
    pub fn fix_live(&mut self) -> Result<()> {
        self.fixed = self.fixed.union(&*self.strips()?)?;
        Ok(())
    }

    /// Frees every fixed cell. The board keeps its size.
    pub fn free_all(&mut self) {
        self.stated = self.frame();
        self.fixed = Strips::default();
        self.steady = Strips::default();
        self.wanted = Strips::default();
    }

    /// Drops the marks, leaving plain live and dead cells.
    pub fn clear_marks(&mut self) {
        self.stated = self.frame();
        self.marks_mut().into_iter().for_each(|marks| *marks = Strips::default());
    }

    pub(crate) fn marks_mut(&mut self) -> [&mut Strips; 4] {
        [&mut self.fixed, &mut self.history, &mut self.steady, &mut self.wanted]
    }

    /// Refuses a rule that has no meaning on this pattern's topology.
    pub(crate) fn check_rule(&self) -> Result<()> {
        self.topology.check_rule(&self.rule)
    }

    fn world<'a>(&self, cells: &'a Strips) -> Result<SparseWorld<'a>> {
        self.check_rule()?;
        Ok(SparseWorld { cells, rule: self.rule, topology: self.topology })
    }

    pub(crate) fn violation_set(&self) -> Result<Strips> {
        self.world(&*self.strips()?)?.violations()
    }

    /// Whether one generation leaves the pattern unchanged.
    pub fn is_still(&self) -> Result<bool> {
        Ok(self.violation_set()?.is_empty())
    }

    /// The cells that the next generation changes, in reading order, unless they are too many to list.
    pub fn violations(&self) -> Result<Vec<Point>> {
        listed(&self.violation_set()?, "violations")
    }

    /// The hint of each free cell of the pattern's board that has a violation in its 3×3 block, in reading order.
    pub fn hints(&self) -> Result<Vec<Hint>> {
        let (cells, frame) = (self.strips()?, self.frame());
        let world = self.world(&cells)?;
        let violations = world.violations()?;
        if violations.population() > MAX_HINTED {
            return Err(Error::too_large(format!("too many violations to give hints for: the limit is {MAX_HINTED}")));
        }
        let areas = world.around(&violations).into_iter().map(|area| area.intersection(frame));
        Ok(world.hints_in(areas, |cell| !self.fixed.get(cell)))
    }
}

fn listed(cells: &Strips, what: &str) -> Result<Vec<Point>> {
    if cells.population() > MAX_LISTED {
        return Err(Error::too_large(format!("too many {what} to list: the limit is {MAX_LISTED}")));
    }
    Ok(cells.points().collect())
}
