//! One result of the search.

use super::{options::CatalyzeOptions, problem::CatalystProblem};
use crate::{
    catalyst::{FoundCatalyst, ProblemCells, Replay},
    census::{Aftermath, Identity, Object},
    job::{Order, PieceParts, Reaction, Status, Traits, Wanted},
    life::{CellSet, Error, Pattern, Point, Result},
    signal::{Passage, Signals},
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
    /// If it is several still lifes, those, the commonest first.
    pub made_of: Vec<Object>,
    /// What the reaction comes to, with any output taken out.
    pub leaves: Aftermath,
    /// Which signal comes out, and how soon the next input may follow.
    pub passage: Passage,
    /// If it was added to a piece with further reactions, those. It stays out of their way.
    pub other_reactions: Vec<Reaction>,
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
    pub(super) fn found(
        find: &FoundCatalyst,
        problem: &CatalystProblem,
        signals: &Signals,
        rest: u32,
        last_generation: u32,
    ) -> Result<Self> {
        let cells = &problem.cells;
        let FoundCatalyst { ref background, history, contact, recovery, active, is_least, .. } = *find;
        let still = CellSet::from_iter(background.iter().copied());
        let mut start = still.clone();
        cells.active.points().for_each(|cell| start.toggle(cell));
        let mut reactions = vec![Reaction::new(Pattern::from_cells(start.points(), cells.rule)?, None)];
        for other in &problem.other_reactions {
            reactions.push(other.against(still.clone(), cells.rule)?);
        }
        let outcome = find.outcome(cells, rest, last_generation);
        let status = if is_least { Status::Optimal } else { Status::Feasible };
        let parts = PieceParts::new(Pattern::from_cells(background.iter().copied(), cells.rule)?, reactions)?;
        Self::new(parts, signals, CatalystFacts { status, contact, recovery, active, history, outcome })
    }

    /// One that was written out earlier, and may since have been edited.
    pub(crate) fn restored(parts: PieceParts, facts: CatalystFacts) -> Result<Self> {
        let PieceParts { background, reactions } = &parts;
        let is_timely = facts.contact <= facts.recovery && facts.recovery <= CatalyzeOptions::MAX_GENERATIONS;
        let Some(first) = reactions.first().filter(|_| is_timely && background.is_still() == Ok(true)) else {
            return Err(Error::invalid("a catalyst is not as the search wrote it"));
        };
        let rect = background.occupied().union(first.pattern.occupied());
        ProblemCells::checked(rect, background.rule(), background.topology())?;
        let signals = Wanted::of_output(first.output.as_ref()).signals(background.rule());
        Self::new(parts, &signals, facts)
    }

    fn new(parts: PieceParts, signals: &Signals, facts: CatalystFacts) -> Result<Self> {
        let CatalystFacts { status, contact, recovery, active, history, outcome } = facts;
        let PieceParts { background: pattern, reactions: mut other_reactions } = parts;
        let reaction = other_reactions.remove(0).pattern;
        let Identity { apgcode, name, parts: made_of, .. } = pattern.identify()?.unwrap_or_default();
        let passage = signals.follow(&pattern, &reaction)?;
        let leaves = passage.leaves.clone();
        Ok(Self {
            pattern,
            reaction,
            status,
            contact,
            recovery,
            active,
            apgcode,
            name,
            made_of,
            leaves,
            passage,
            other_reactions,
            history,
            outcome,
        })
    }

    /// It as a piece, which `Weld`, `Shrink` and a further search take.
    pub fn parts(&self) -> PieceParts {
        let first = Reaction::new(self.reaction.clone(), self.passage.output.clone());
        let reactions = [first].into_iter().chain(self.other_reactions.iter().cloned()).collect();
        PieceParts { background: self.pattern.clone(), reactions }
    }

    /// What lists are sorted and filtered by.
    pub fn traits(&self) -> Traits {
        Traits::of(self.population(), &self.passage)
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

    /// The most useful is least.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        (self.traits().rank(Order::Use), self.rank_by_size())
    }

    /// Of two that do the same, the one to keep is least.
    pub(crate) fn rank_by_size(&self) -> impl Ord + use<> {
        let cells = Vec::from_iter(self.pattern.cells.points());
        (self.population(), !self.leaves.survives, self.recovery - self.contact, self.contact, cells, self.history)
    }
}
