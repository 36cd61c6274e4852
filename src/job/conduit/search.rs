//! The job itself.

use super::{
    found::Conduit,
    options::ConduitOptions,
    problem::ConduitProblem,
    useful::{Shortlisting, least_turn},
};
use crate::{
    catalyst::digest,
    conduit::{Brief, Crew, FoundConduit},
    job::{Job, Stream, piece::OtherReaction},
    life::{CellSet, Error, Pattern, Point, Progress, Result},
};

/// A list takes about 3 KB for each conduit.
const MAX_CONDUITS: usize = 100_000;

/// The job that places catalysts from a list, in every turn and place, and finds the conduits.
///
/// For every conduit within the limits, it finds one with the same output, in the same generation and place, and with
/// no more catalysts. They come in one order on any number of threads, those with fewer catalysts first.
///
/// ```
/// use still_life::{ConduitOptions, ConduitProblem, FindConduits, Job};
///
/// let mut options = ConduitOptions::default();
/// options.to.signals = vec!["herschel".parse()?];
/// options.catalysts = vec!["2o$2o!".parse()?];
/// options.most = 1;
/// let list = FindConduits::new(&ConduitProblem::new(&"ob2o$3o$bo!".parse()?)?, &options)?.run()?;
/// assert_eq!(list.conduits[0].output.as_ref().map(|output| output.generation), Some(20));
/// assert!(list.is_exhaustive);
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct FindConduits {
    brief: Brief,
    options: ConduitOptions,
    other_reactions: Vec<OtherReaction>,
    state: SearchState,
    conduits: Vec<Conduit>,
    /// How many have been handed over.
    taken: usize,
    /// Whether some were found beyond the count.
    is_short: bool,
    failure: Option<Error>,
}

enum SearchState {
    Describing(Box<ConduitProblem>),
    Described,
    Shortlisting(Box<Shortlisting>),
    Searching(Box<Crew>),
}

/// What a search for conduits has come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConduitList {
    /// All that were found, the best first. If the problem was only to be described, this is the description.
    pub conduits: Vec<Conduit>,
    /// Those of them that [`take_found`](Stream::take_found) has not handed over.
    pub rest: Vec<Conduit>,
    /// The list that was used.
    pub catalysts: Vec<Pattern>,
    /// Whether none within the limits is missing.
    pub is_exhaustive: bool,
    /// Whether it is not, for any reason but having reached the count.
    pub is_cut_short: bool,
    /// Whether one such reason is that a reaction spread more than [`ConduitOptions::MAX_SPREAD`] cells from the pattern.
    pub has_overflowed: bool,
    /// Whether it has every conduit, and not just one for each output.
    pub has_variants: bool,
    /// The placings that were tried.
    pub nodes: u64,
    /// A digest that is equal for the shards of one search.
    pub search: u128,
}

impl FindConduits {
    /// Fails if a limit is out of range, or a catalyst is not a still life in the problem's rule.
    pub fn new(problem: &ConduitProblem, options: &ConduitOptions) -> Result<Self> {
        let brief = options.brief(problem)?;
        let mut job = Self {
            brief,
            options: options.clone(),
            other_reactions: problem.other_reactions.clone(),
            state: SearchState::Described,
            conduits: Vec::new(),
            taken: 0,
            is_short: false,
            failure: None,
        };
        match options.most {
            0 => job.state = SearchState::Describing(problem.clone().into()),
            _ if job.brief.catalysts.is_empty() => {
                job.state = SearchState::Shortlisting(Shortlisting::new(&job.brief)?.into())
            }
            _ => job.begin(),
        }
        Ok(job)
    }

    fn begin(&mut self) {
        let shard = (u64::from(self.options.shard.number()) - 1, self.options.shard.of().into());
        self.state = SearchState::Searching(Crew::new(self.brief.clone(), shard, self.options.vectors).into());
    }

    fn try_advance(&mut self, work: u64) -> Result<()> {
        match &mut self.state {
            SearchState::Describing(problem) => {
                let passage = problem.passage(&self.brief.signals)?;
                self.state = SearchState::Described;
                self.conduits.push(Conduit::new(
                    &self.brief,
                    &self.other_reactions,
                    FoundConduit { ticket: 0, purpose: 0, catalysts: Vec::new(), weld: None, passage },
                )?);
            }
            SearchState::Described => {}
            SearchState::Shortlisting(shortlisting) => {
                if let Some(list) = shortlisting.advance(work)? {
                    self.brief.catalysts = list;
                    self.begin();
                }
            }
            SearchState::Searching(crew) => {
                let found = crew.advance(work)?;
                self.admit(found)?;
            }
        }
        Ok(())
    }

    fn wanted(&self) -> usize {
        self.options.count.map_or(usize::MAX, |count| count.try_into().unwrap_or(usize::MAX))
    }

    fn admit(&mut self, mut found: Vec<FoundConduit>) -> Result<()> {
        // The question of rest asks for no output, so a wish for one only picks among its answers.
        if self.brief.rest.is_some() {
            found.retain(|found| self.options.to.includes(&found.passage));
        }
        for found in found {
            if self.conduits.len() < self.wanted().min(MAX_CONDUITS) {
                self.conduits.push(Conduit::new(&self.brief, &self.other_reactions, found)?);
            } else {
                self.is_short = true;
            }
        }
        Ok(())
    }

    fn has_searched_all(&self) -> bool {
        match &self.state {
            SearchState::Described => true,
            SearchState::Searching(crew) => crew.is_finished(),
            _ => false,
        }
    }

    fn is_finished(&self) -> bool {
        self.failure.is_some() || self.has_searched_all() || self.conduits.len() >= self.wanted().min(MAX_CONDUITS)
    }

    fn fingerprint(&self) -> u128 {
        let Brief { rule, catalysts, signals, contact, rest, .. } = &self.brief;
        let Brief { wants_eaters, wants_variants, most, generations, duration, transparent, absence, .. } = self.brief;
        let cells = [&self.brief.background, &self.brief.active, &self.brief.steady].map(CellSet::sorted);
        let limits = (
            wants_eaters,
            wants_variants,
            self.options.weld,
            most,
            contact,
            generations,
            duration,
            transparent,
            absence,
        );
        let allowed = self.brief.allowed.as_ref().map(CellSet::sorted);
        // In the question of rest, the outputs that are wanted pick among the answers.
        let question = format!("{signals:?} {:?}", rest.as_ref().map(|rest| (rest, &self.options.to)));
        digest(&(env!("CARGO_PKG_VERSION"), rule, cells, allowed, catalysts, limits, question))
    }

    /// The different still lifes among some, in their order, whatever their turn and place.
    pub fn distinct(catalysts: impl IntoIterator<Item = Pattern>) -> Result<Vec<Pattern>> {
        let mut seen = std::collections::BTreeSet::<Vec<Point>>::new();
        let mut distinct = Vec::new();
        for catalyst in catalysts {
            if seen.insert(least_turn(&catalyst.live_cells()?)) {
                distinct.push(catalyst);
            }
        }
        Ok(distinct)
    }
}

impl Job for FindConduits {
    type Output = ConduitList;

    fn advance(&mut self, work: u64) -> Progress {
        if !self.is_finished() {
            self.failure = self.try_advance(work).err();
        }
        let detail = match &self.state {
            SearchState::Searching(crew) => {
                let (count, contact) = crew.position();
                let found = self.conduits.len();
                let count = if self.brief.rest.is_some() {
                    String::new()
                } else {
                    format!("{count} of {} catalysts, ", self.brief.most)
                };
                Some(format!("{found} found; {count}first contact {contact}"))
            }
            SearchState::Shortlisting(_) => Some("choosing catalysts".into()),
            _ => None,
        };
        Progress { finished: self.is_finished(), detail, ..Progress::default() }
    }

    fn finish(mut self) -> Result<ConduitList> {
        self.failure.take().map_or(Ok(()), Err)?;
        let mut nodes = 0;
        let mut has_overflowed = false;
        if let SearchState::Searching(crew) = &mut self.state {
            nodes = crew.nodes();
            has_overflowed = crew.has_overflowed();
            let found = crew.flush();
            self.admit(found)?;
        }
        let is_exhaustive = self.has_searched_all() && !self.is_short && !has_overflowed;
        let catalysts =
            self.brief.catalysts.iter().map(|cells| Pattern::from_cells(cells.iter().copied(), self.brief.rule));
        let mut list = ConduitList {
            rest: self.conduits[self.taken..].to_vec(),
            catalysts: catalysts.collect::<Result<_>>()?,
            is_exhaustive,
            is_cut_short: !is_exhaustive && self.conduits.len() < self.wanted(),
            has_overflowed,
            has_variants: self.brief.wants_variants,
            nodes,
            search: self.fingerprint(),
            conduits: self.conduits,
        };
        list.conduits.sort_by_cached_key(Conduit::rank);
        Ok(list)
    }
}

impl Stream for FindConduits {
    type Item = Conduit;

    fn take_found(&mut self) -> Vec<Conduit> {
        self.conduits[std::mem::replace(&mut self.taken, self.conduits.len())..].to_vec()
    }
}
