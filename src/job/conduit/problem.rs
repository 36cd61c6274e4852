//! An input, the background that is already there, and where catalysts may be.

use crate::{
    job::piece::still_islands,
    life::{CellSet, Error, Margin, Pattern, Rect, Result, Rule},
    signal::{Backdrop, Passage, Signals},
};

/// No catalyst lies further than this from the pattern.
const FURTHEST: i64 = 400;

/// An input, the background that is already there, and where catalysts may be.
#[derive(Clone, Debug)]
pub struct ConduitProblem {
    pub(super) rule: Rule,
    pub(super) background: CellSet,
    pub(super) active: CellSet,
    pub(super) steady: CellSet,
    /// `None` if catalysts may be anywhere.
    pub(super) allowed: Option<CellSet>,
}

impl ConduitProblem {
    /// The most cells along one side of the pattern.
    pub const MAX_SIDE: u64 = 512;

    /// The problem that a pattern's History states draw, as for a [`CatalystProblem`](crate::CatalystProblem).
    ///
    /// If no cell is in state 2, catalysts may be anywhere. If no live cell is fixed, the islands that are still are
    /// the background.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        check_place(pattern)?;
        if !pattern.wanted.is_empty() {
            return Err(Error::unsupported("state 6 has no meaning in a search for conduits")
                .advising("draw the cells that catalysts may have in state 2"));
        }
        let rule = pattern.rule();
        let cells = CellSet::from_iter(pattern.live_cells()?);
        let fixed = CellSet::from_iter(pattern.fixed.points()).shared_with(&cells);
        let empty = Backdrop::new(CellSet::default(), rule);
        let background = if fixed.is_empty() { still_islands(&empty.universe(cells.clone())) } else { fixed };
        let mut next = empty.universe(background.clone());
        next.step();
        if let Some(cell) = next.changes().min() {
            return Err(Error::invalid(format!(
                "the background is not a still life in {rule}: the cell {cell} changes"
            )));
        }
        let active = cells.without(&background);
        if active.is_empty() {
            return Err(Error::invalid(
                "there are no active cells, so there is no input; draw a signal, such as a Herschel",
            )
            .advising("in a History rule those are in state 1"));
        }
        let allowed = (!pattern.history.is_empty()).then(|| pattern.history.points().collect());
        Ok(Self { rule, background, active, steady: pattern.steady.points().collect(), allowed })
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Keeps catalysts within these rectangles too. Fails if that leaves them no cell.
    pub fn confine(&mut self, regions: &[Rect]) -> Result<()> {
        let near = self.active.bounds().union(self.background.bounds()).grown(FURTHEST);
        let inside = CellSet::from_iter(regions.iter().flat_map(|region| region.intersection(near).points()));
        let allowed = self.allowed.as_ref().map_or_else(|| inside.clone(), |allowed| allowed.shared_with(&inside));
        if allowed.is_empty() {
            let bounds = self.allowed.as_ref().map_or(near, CellSet::bounds);
            return Err(Error::invalid(format!(
                "no region holds a cell that a catalyst may have; those lie within {bounds}"
            )));
        }
        self.allowed = Some(allowed);
        Ok(())
    }

    pub(super) fn backdrop(&self) -> Backdrop {
        Backdrop::new(self.background.clone(), self.rule)
    }

    /// What comes of the input with no catalyst added.
    pub(super) fn passage(&self, signals: &Signals) -> Result<Passage> {
        let pattern = |cells: &CellSet| Pattern::from_cells(cells.points(), self.rule);
        signals.follow(&pattern(&self.background)?, &pattern(&self.backdrop().toggled(&self.active))?)
    }
}

pub(super) fn check_place(pattern: &Pattern) -> Result<()> {
    let bounds = pattern.occupied();
    let most = ConduitProblem::MAX_SIDE;
    if pattern.topology().grid().is_some() {
        return Err(Error::unsupported("conduits are sought on the open plane, not on a torus or another finite grid")
            .advising("take the grid's suffix off the rule"));
    } else if bounds.width.max(bounds.height) > most {
        let Rect { width, height, .. } = bounds;
        return Err(Error::too_large(format!("the pattern spans {width}x{height}, and the limit is {most}x{most}")));
    } else if !(bounds.is_within_limit() && Margin::from(1 << 20).around(bounds).is_within_limit()) {
        return Err(Error::out_of_range());
    }
    pattern.check_rule()
}
