//! The catalysts so far: one for each history, or for each outcome.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{catalyst::Catalyst, options::Distinct};

pub(crate) struct DistinctCatalysts {
    distinct: Distinct,
    histories: FxHashSet<u128>,
    /// In the order found.
    catalysts: Vec<Catalyst>,
    /// The place in the list of the best for each outcome.
    outcomes: FxHashMap<u128, usize>,
    /// Those at the start of the list that have been handed over.
    taken: usize,
    /// Whether one was turned away.
    pub is_short: bool,
    pub least_population: Option<u64>,
}

impl DistinctCatalysts {
    pub fn new(distinct: Distinct) -> Self {
        Self {
            distinct,
            histories: FxHashSet::default(),
            catalysts: Vec::new(),
            outcomes: FxHashMap::default(),
            taken: 0,
            is_short: false,
            least_population: None,
        }
    }

    /// True only the first time that it is asked about a history.
    pub fn is_new(&mut self, history: u128) -> bool {
        self.histories.insert(history)
    }

    /// Adds one whose history is new.
    pub fn add(&mut self, catalyst: Catalyst) {
        self.least_population = self.least_population.into_iter().chain([catalyst.population()]).min();
        let place = match self.distinct {
            Distinct::History => self.catalysts.len(),
            Distinct::Outcome => *self.outcomes.entry(catalyst.outcome).or_insert(self.catalysts.len()),
        };
        match self.catalysts.get_mut(place) {
            Some(rival) if catalyst.rank_by_size() < rival.rank_by_size() => *rival = catalyst,
            Some(_) => {}
            None => self.catalysts.push(catalyst),
        }
    }

    pub fn len(&self) -> usize {
        self.catalysts.len()
    }

    /// Those that have not been handed over, and can no longer be replaced.
    pub fn take_certain(&mut self, is_finished: bool) -> Vec<Catalyst> {
        if self.distinct == Distinct::Outcome && !is_finished {
            return Vec::new();
        }
        self.catalysts[std::mem::replace(&mut self.taken, self.catalysts.len())..].to_vec()
    }

    pub fn into_sorted(mut self) -> Vec<Catalyst> {
        self.catalysts.sort_by_cached_key(Catalyst::rank);
        self.catalysts
    }
}
