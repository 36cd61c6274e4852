//! One result of the search.

use super::options::CatalyzeOptions;
use crate::{
    catalyst::{FoundCatalyst, ProblemCells, Replay},
    census::Aftermath,
    job::Status,
    life::{CellSet, Error, Pattern, Point, Result},
};

/// A still life that takes a reaction and recovers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Catalyst {
    /// The still life alone, in its place.
    pub pattern: Pattern,
    /// The still life with the active cells, ready to run.
    pub reaction: Pattern,
    /// `Optimal` if it is proven that no catalyst with this history has fewer cells, and otherwise `Feasible`.
    pub status: Status,
    /// The first generation in which it changes what the active cells do.
    pub contact: u32,
    /// The generation that begins its rest. For an oscillator, the first from the contact on that comes again.
    pub recovery: u32,
    /// The most differing cells in its zone in one generation.
    pub active: u32,
    /// As for [`Identity::apgcode`](crate::Identity::apgcode).
    pub apgcode: Option<String>,
    /// The common name, if it is a well-known one.
    pub name: Option<&'static str>,
    /// What the reaction comes to.
    pub leaves: Aftermath,
    /// A digest that is equal for equal histories of one search. To join shards, keep one catalyst for each.
    pub history: u128,
    /// Likewise, for what the active cells become.
    pub outcome: u128,
}

/// What the search knows of a catalyst, from which the rest is worked out.
pub(crate) struct CatalystFacts {
    pub status: Status,
    pub contact: u32,
    pub recovery: u32,
    pub active: u32,
    pub history: u128,
    pub outcome: u128,
}

impl Catalyst {
    pub(super) fn found(find: &FoundCatalyst, cells: &ProblemCells, rest: u32, last_generation: u32) -> Result<Self> {
        let FoundCatalyst { ref background, history, contact, recovery, active, is_least, .. } = *find;
        let mut reaction = CellSet::from_iter(background.iter().copied());
        cells.active.points().for_each(|cell| reaction.toggle(cell));
        let outcome = find.outcome(cells, rest, last_generation);
        let status = if is_least { Status::Optimal } else { Status::Feasible };
        Self::new(
            Pattern::from_cells(background.iter().copied(), cells.rule)?,
            Pattern::from_cells(reaction.points(), cells.rule)?,
            CatalystFacts { status, contact, recovery, active, history, outcome },
        )
    }

    /// One that was written out earlier, and may since have been edited.
    pub(crate) fn restored(pattern: Pattern, reaction: Pattern, facts: CatalystFacts) -> Result<Self> {
        let rect = pattern.occupied().union(reaction.occupied());
        ProblemCells::checked(rect, pattern.rule(), pattern.topology())?;
        let is_timely = facts.contact <= facts.recovery && facts.recovery <= CatalyzeOptions::MAX_GENERATIONS;
        if !(is_timely && pattern.rulestring() == reaction.rulestring() && pattern.is_still()?) {
            return Err(Error::invalid("a catalyst is not as the search wrote it"));
        }
        Self::new(pattern, reaction, facts)
    }

    fn new(pattern: Pattern, reaction: Pattern, facts: CatalystFacts) -> Result<Self> {
        let CatalystFacts { status, contact, recovery, active, history, outcome } = facts;
        let identity = pattern.identify()?.unwrap_or_default();
        let (leaves, apgcode, name) = (Aftermath::of(&pattern, &reaction, recovery)?, identity.apgcode, identity.name);
        Ok(Self { pattern, reaction, status, contact, recovery, active, apgcode, name, leaves, history, outcome })
    }

    /// Its live cells.
    pub fn population(&self) -> u64 {
        self.pattern.population() as u64
    }

    /// For each generation from 0 to `last`, the cells that differ from the still life, in reading order.
    pub fn differences(&self, last: u32) -> Vec<Vec<Point>> {
        let background = CellSet::from_iter(self.pattern.cells.points());
        let mut active = CellSet::from_iter(self.reaction.cells.points());
        active.toggle_all(&background);
        Replay::new(background, active.points(), self.pattern.rule(), last).differences
    }

    /// The best is least.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let cells = Vec::from_iter(self.pattern.cells.points());
        (self.population(), !self.leaves.survives, self.recovery - self.contact, self.contact, cells, self.history)
    }
}
