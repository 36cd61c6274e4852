//! After a search that has found nothing, looking for a shorter rest with which it would have.

use std::ops::Range;

use crate::{
    catalyst::{CatalystLimits, CatalystSearch, Conditions, ProblemCells},
    life::Result,
};

/// It may work as long again as the search did, within these bounds: from a fifth of a second to five seconds.
const WORK: [u64; 2] = [200_000, 5_000_000];
const SLICE: u64 = 10_000;

pub(super) struct RestProbe {
    limits: CatalystLimits,
    conditions: Conditions,
    /// The rests that are not known to have a catalyst, or not to. A catalyst also has every shorter rest.
    untried: Range<u32>,
    search: Option<CatalystSearch>,
    spent: u64,
    /// The longest that is known to have one.
    pub rest: Option<u32>,
}

impl RestProbe {
    pub fn new(limits: &CatalystLimits, conditions: &Conditions) -> Self {
        Self {
            limits: limits.clone(),
            conditions: Conditions { patience: 0, ..conditions.clone() },
            untried: 1..limits.rest,
            search: None,
            spent: 0,
            rest: None,
        }
    }

    /// `nodes` are those of the search that found nothing.
    pub fn is_finished(&self, nodes: u64) -> bool {
        self.untried.is_empty() || self.spent >= nodes.clamp(WORK[0], WORK[1])
    }

    /// Does one slice, of a size of its own, so that what it finds does not depend on the caller's.
    pub fn advance(&mut self, cells: &ProblemCells) -> Result<()> {
        self.limits.rest = self.untried.start.midpoint(self.untried.end);
        let start = || CatalystSearch::new(cells.clone(), &self.limits, self.conditions.clone(), (0, 1));
        let mut search = self.search.take().or_else(start).expect("the given cells were still for the first search");
        self.spent += SLICE;
        if !search.advance(SLICE, 1)?.is_empty() {
            self.rest = Some(self.limits.rest);
            self.untried.start = self.limits.rest + 1;
        } else if search.is_finished() {
            self.untried.end = self.limits.rest;
        } else {
            self.search = Some(search);
        }
        Ok(())
    }
}
