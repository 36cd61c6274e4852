//! An input, the background that is already there, and where catalysts may be.

use crate::{
    conduit::MAX_CATALYST_SIDE,
    job::{
        PieceParts,
        piece::{OtherReaction, guessed_background},
    },
    life::{CellSet, Error, Margin, Pattern, Rect, Result, Rule},
    signal::{Backdrop, Output, Passage, Signals},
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
    /// If it is the first reaction of a piece, the output that is stated for it,
    pub(super) output: Option<Output>,
    /// and the rest.
    pub(super) other_reactions: Vec<OtherReaction>,
    /// The cells of the pattern that were left out as ghost Herschels.
    pub(crate) ghosts: CellSet,
}

impl ConduitProblem {
    /// The most cells along one side of the pattern.
    pub const MAX_SIDE: u64 = 512;

    /// The problem that a pattern's History states draw, as for a [`CatalystProblem`](crate::CatalystProblem).
    ///
    /// If no cell is in state 2, catalysts may be anywhere. If no live cell is fixed, the islands that are still are
    /// the background. A ghost Herschel, with which a diagram marks its output, is left out.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        check_place(pattern, Self::MAX_SIDE)?;
        if !pattern.wanted.is_empty() {
            return Err(Error::unsupported("state 6 has no meaning in a search for conduits")
                .advising("draw the cells that catalysts may have in state 2"));
        }
        let rule = pattern.rule();
        let cells = CellSet::from_iter(pattern.live_cells()?);
        let background = guessed_background(pattern, &cells);
        let backdrop = Backdrop::new(background.clone(), rule);
        let mut next = backdrop.universe(background.clone());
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
        let ghosts = backdrop.ghosts(&active);
        let bare = Self::bare(rule, active.without(&ghosts), pattern.steady.points().collect(), allowed);
        Ok(Self { background, ghosts, ..bare })
    }

    /// With no background.
    pub(super) fn bare(rule: Rule, active: CellSet, steady: CellSet, allowed: Option<CellSet>) -> Self {
        let (background, output, other_reactions, ghosts) = Default::default();
        Self { rule, background, active, steady, allowed, output, other_reactions, ghosts }
    }

    /// Further catalysts for a piece's first reaction. They keep out of the way of its others.
    pub fn of_piece(parts: &PieceParts) -> Result<Self> {
        let first = parts.first_reaction()?;
        let problem = Self::new(&parts.marked(first)?)?;
        Ok(Self { output: first.output.clone(), other_reactions: OtherReaction::all_of(parts)?, ..problem })
    }

    /// The cells that a catalyst may have if it makes contact by a generation. `None` if it may have any.
    pub(super) fn room(&self, last_contact: u32) -> Result<Option<CellSet>> {
        if self.other_reactions.is_empty() {
            return Ok(self.allowed.clone());
        }
        // Nothing goes faster than a cell a generation.
        let reach = self.active.bounds().grown(i64::from(last_contact) + MAX_CATALYST_SIDE as i64 + 2);
        let area = reach.intersection(self.surroundings());
        let mut room = self.allowed.clone().unwrap_or_else(|| area.points().collect());
        for other in &self.other_reactions {
            room = room.without(&other.way_within(&self.background, area)?);
        }
        Ok(Some(room))
    }

    fn surroundings(&self) -> Rect {
        self.active.bounds().union(self.background.bounds()).grown(FURTHEST)
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Keeps catalysts within these rectangles too. Fails if that leaves them no cell.
    pub fn confine(&mut self, regions: &[Rect]) -> Result<()> {
        let near = self.surroundings();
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
        let reaction = pattern(&self.backdrop().toggled(&self.active))?;
        signals.follow_to(&pattern(&self.background)?, &reaction, self.output.as_ref())
    }
}

pub(super) fn check_place(pattern: &Pattern, most: u64) -> Result<()> {
    let bounds = pattern.occupied();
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
