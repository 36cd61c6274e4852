//! Listing the catalysts for a reaction.

mod approach;
mod catalyst;
mod grid;
mod load;
mod options;
mod problem;
mod rest_probe;
mod shortlist;
mod validate;

pub use catalyst::Catalyst;
pub(crate) use catalyst::CatalystFacts;
pub use grid::reaction_grid;
pub use load::LoadedProblem;
pub use options::{CatalyzeOptions, Distinct, Requirement};
pub use problem::CatalystProblem;
use rayon::prelude::*;
use rest_probe::RestProbe;
pub(crate) use shortlist::DistinctCatalysts;

use super::{Job, Shard, Stream, Wanted};
pub use crate::catalyst::ActivityLimits;
use crate::{
    catalyst::{CatalystSearch, FoundCatalyst, digest},
    life::{Error, Progress, Result},
    signal::Signals,
};

/// Finding out what a reaction leaves is not sliced, so a slice ends once a thread has found this many.
const MOST_AT_ONCE: usize = 8;

/// The job that lists the still lifes that can take a reaction and recover.
///
/// For every catalyst within the limits, the list holds one with no more cells that has the same history up to the end
/// of that catalyst's rest. No two on the list have the same history. Each has been run and seen to keep the limits.
///
/// ```
/// use still_life::{CatalystProblem, Catalyze, CatalyzeOptions, Job, Pattern};
///
/// let glider: Pattern = "x = 8, y = 9, rule = LifeHistory\n.A$2.A$3A$3.5B$8B$8B$8B$8B$8B!".parse()?;
/// let mut options = CatalyzeOptions::default();
/// options.contact = 1..=4;
/// options.active = 4;
/// let list = Catalyze::new(&CatalystProblem::new(&glider, 0)?, &options)?.run()?;
/// assert!(list.is_exhaustive);
/// assert!(list.catalysts.iter().any(|catalyst| catalyst.name == Some("eater 1")));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Catalyze {
    problem: CatalystProblem,
    wanted: Wanted,
    signals: Signals,
    search: CatalystSearch,
    shortlist: DistinctCatalysts,
    /// Unless it is a shard, whose being empty says nothing, or seeks oscillators or certain outputs.
    rest_probe: Option<RestProbe>,
    /// The generation at which outcomes are compared.
    last_generation: u32,
    rest: u32,
    count: usize,
    fingerprint: u128,
    undisturbed_until: Option<u32>,
    failure: Option<Error>,
}

/// What [`Catalyze`] comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CatalystList {
    /// All that were found, whether or not they were streamed, the most useful first.
    pub catalysts: Vec<Catalyst>,
    /// Whether the whole search was done, or the whole of its shard.
    pub is_exhaustive: bool,
    /// If cells are required, or a catalyst that was already there must be back, in a generation that may lie after a
    /// catalyst's rest, the last such. No limit bounds what a background might do in between, so "exhaustive" and
    /// "optimal" then speak only of the catalysts that leave the reaction alone from their rest until that generation.
    pub undisturbed_until: Option<u32>,
    /// Whether it is neither exhaustive nor has as many as [`CatalyzeOptions::count`] asked for.
    pub is_cut_short: bool,
    /// If there are none, a shorter rest with which there are some, as far as a brief further search has shown.
    pub shorter_rest: Option<u32>,
    /// Those that were never taken from the [`Stream`], in the order found.
    pub rest: Vec<Catalyst>,
    /// The nodes of the search tree that were visited.
    pub nodes: u64,
    /// A digest that is the same for all shards of one search, if they can be joined.
    pub search: u128,
}

impl Catalyze {
    /// Fails if the limits make no sense or are past those of the search, or if no contact can happen within them.
    pub fn new(problem: &CatalystProblem, options: &CatalyzeOptions) -> Result<Self> {
        let cells = &problem.cells;
        let limits = options.limits()?;
        let conditions = options.conditions(problem)?;
        approach::check_contact(cells, &limits)?;
        validate::check_given(cells)?;
        let fingerprint =
            digest(&format!("{} {cells:?} {limits:?} {conditions:?} {:?}", env!("CARGO_PKG_VERSION"), options.to));
        let first_end = limits.contact.start() + limits.rest - 1;
        let undisturbed_until =
            conditions.horizon(limits.last_generation()).filter(|&generation| generation > first_end);
        let is_probed = options.shard == Shard::WHOLE && options.oscillators.is_none() && options.to.is_empty();
        let rest_probe = is_probed.then(|| RestProbe::new(&limits, &conditions));
        let search =
            CatalystSearch::new(cells.clone(), &limits, conditions, (options.shard.number() - 1, options.shard.of()));
        Ok(Self {
            search: search.ok_or_else(|| validate::never_still(cells))?,
            problem: problem.clone(),
            wanted: options.to.clone(),
            signals: options.to.signals(cells.rule),
            shortlist: DistinctCatalysts::new(options.distinct),
            rest_probe,
            last_generation: limits.last_generation(),
            rest: limits.rest,
            count: options.count.map_or(usize::MAX, |count| count.try_into().unwrap_or(usize::MAX)),
            fingerprint,
            undisturbed_until,
            failure: None,
        })
    }

    fn admit(&mut self, mut finds: Vec<FoundCatalyst>) -> Result<()> {
        finds.retain(|find| self.shortlist.is_new(find.history));
        let Self { problem, signals, rest, last_generation, .. } = self;
        let catalysts = finds.par_iter().map(|find| Catalyst::found(find, problem, signals, *rest, *last_generation));
        let mut catalysts = catalysts.collect::<Result<Vec<_>>>()?;
        catalysts.retain(|catalyst| self.wanted.includes(&catalyst.passage));
        for catalyst in catalysts {
            if self.shortlist.len() < self.count {
                self.shortlist.add(catalyst);
            } else {
                self.shortlist.is_short = true;
            }
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        let is_probing = |probe: &RestProbe| self.shortlist.len() == 0 && !probe.is_finished(self.search.nodes());
        self.failure.is_some()
            || self.shortlist.len() >= self.count
            || self.search.is_finished() && !self.rest_probe.as_ref().is_some_and(is_probing)
    }

    fn work(&mut self, work: u64) -> Result<()> {
        match &mut self.rest_probe {
            Some(probe) if self.search.is_finished() => probe.advance(&self.problem.cells),
            _ => {
                let finds = self.search.advance(work, MOST_AT_ONCE.min(self.count - self.shortlist.len()))?;
                self.admit(finds)
            }
        }
    }
}

impl Job for Catalyze {
    type Output = CatalystList;

    fn advance(&mut self, work: u64) -> Progress {
        if !self.is_finished() {
            self.failure = self.work(work).err();
        }
        Progress {
            finished: self.is_finished(),
            fraction: Some(self.search.fraction()),
            best: self.shortlist.least_population,
            detail: Some(format!("{} found", self.shortlist.len())),
            ..Progress::default()
        }
    }

    fn finish(mut self) -> Result<CatalystList> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.admit(self.search.unfinished())?;
        let is_exhaustive = self.search.is_finished() && !self.search.has_gaps() && !self.shortlist.is_short;
        Ok(CatalystList {
            is_exhaustive,
            undisturbed_until: self.undisturbed_until,
            is_cut_short: !is_exhaustive && self.shortlist.len() < self.count,
            shorter_rest: self.rest_probe.and_then(|probe| probe.rest),
            rest: self.shortlist.take_certain(true),
            nodes: self.search.nodes(),
            search: digest(&(self.fingerprint, self.search.cut())),
            catalysts: self.shortlist.into_sorted(),
        })
    }
}

/// With [`Distinct::Outcome`] nothing comes until the end, since a smaller catalyst may yet take any one's place.
impl Stream for Catalyze {
    type Item = Catalyst;

    fn take_found(&mut self) -> Vec<Catalyst> {
        self.shortlist.take_certain(self.is_finished())
    }
}
