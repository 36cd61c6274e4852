//! The search on all threads, for one catalyst, then two, and so on.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    brief::Brief,
    confirm::{FoundConduit, confirm},
    descent::Descent,
    groundwork::Groundwork,
    lead::TreeWalk,
    rest::{Catalogue, RestSearch},
    tickets::Tickets,
};
use crate::{life::Result, simulate::Vectors};

/// About what it takes to confirm a lead, and to describe a conduit.
const LEAD_WORK: u64 = 500;
const CONDUIT_WORK: u64 = 10_000;

struct Hand {
    walk: Box<dyn TreeWalk>,
    /// The purposes that it need not report again.
    served: FxHashSet<u128>,
    found: Vec<FoundConduit>,
}

impl Hand {
    fn advance(&mut self, brief: &Brief, work: u64) -> Result<()> {
        let mut end = self.walk.work().saturating_add(work);
        loop {
            for lead in self.walk.advance(end) {
                let found = confirm(brief, &lead, &mut self.served)?;
                end = end.saturating_sub(LEAD_WORK + CONDUIT_WORK * found.len() as u64);
                self.found.extend(found);
            }
            if self.walk.is_finished() || self.walk.work() > end {
                return Ok(());
            }
        }
    }
}

pub(crate) struct Crew {
    brief: Brief,
    vectors: Vectors,
    shard: (u64, u64),
    hands: Vec<Hand>,
    /// The number of catalysts of the conduits that are being sought.
    count: u32,
    is_finished: bool,
    /// Those that wait for earlier branches to be done with.
    waiting: Vec<FoundConduit>,
    served: FxHashSet<u128>,
}

impl Crew {
    /// `shard` is this one's place, from 0, and their number.
    pub fn new(brief: Brief, shard: (u64, u64), vectors: Vectors) -> Self {
        let (waiting, served) = Default::default();
        // Where the question is one of rest, one pass does for any number.
        let count = if brief.rest.is_some() { brief.most } else { 0 };
        Self { brief, vectors, shard, hands: Vec::new(), count, is_finished: false, waiting, served }
    }

    /// One for each thread.
    fn walks(&self) -> Vec<Box<dyn TreeWalk>> {
        let brief = self.brief.clone();
        let threads = 0..rayon::current_num_threads();
        match self.brief.rest.clone() {
            Some(rest) => {
                let catalogue = Arc::new(Catalogue::new(brief, rest, self.vectors));
                threads.map(|_| Box::new(RestSearch::new(catalogue.clone())) as _).collect()
            }
            None => {
                let groundwork = Arc::new(Groundwork::new(brief, self.vectors));
                threads.map(|_| Box::new(Descent::new(&groundwork)) as _).collect()
            }
        }
    }

    /// Does about so many microseconds of work on each thread, and returns the conduits that are next in order.
    pub fn advance(&mut self, work: u64) -> Result<Vec<FoundConduit>> {
        if self.is_finished {
            return Ok(Vec::new());
        } else if self.hands.is_empty() {
            let hand = |walk| Hand { walk, served: FxHashSet::default(), found: Vec::new() };
            self.hands = self.walks().into_iter().map(hand).collect();
            self.begin();
        }
        match &mut self.hands[..] {
            [hand] => hand.advance(&self.brief, work)?,
            hands => hands.par_iter_mut().try_for_each(|hand| hand.advance(&self.brief, work))?,
        }
        let busy = self.hands.iter().filter(|hand| !hand.walk.is_finished());
        let earliest = busy.map(|hand| hand.walk.earliest_ticket()).min();
        let found = self.release(earliest.unwrap_or(u64::MAX));
        if earliest.is_none() {
            self.is_finished = self.count == self.brief.most;
            if !self.is_finished {
                self.count += 1;
                self.begin();
            }
        }
        Ok(found)
    }

    /// All that has been found and not yet returned.
    pub fn flush(&mut self) -> Vec<FoundConduit> {
        self.release(u64::MAX)
    }

    fn begin(&mut self) {
        let count = self.count as usize;
        let depth = count.saturating_sub(1).clamp(1, 2);
        let tickets = Tickets::new(self.shard, depth);
        for hand in &mut self.hands {
            hand.served.clone_from(&self.served);
            hand.walk.begin(count, tickets.clone());
        }
    }

    fn release(&mut self, last_ticket: u64) -> Vec<FoundConduit> {
        self.hands.iter_mut().for_each(|hand| self.waiting.append(&mut hand.found));
        self.waiting.sort_by_key(|found| found.ticket);
        let ready = self.waiting.partition_point(|found| found.ticket <= last_ticket);
        self.waiting.drain(..ready).filter(|found| self.served.insert(found.purpose)).collect()
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether a reaction has grown beyond the room that it had, so that conduits may be missing.
    pub fn has_overflowed(&self) -> bool {
        self.hands.iter().any(|hand| hand.walk.has_overflowed())
    }

    /// The placings that have been tried.
    pub fn nodes(&self) -> u64 {
        self.hands.iter().map(|hand| hand.walk.nodes()).sum()
    }

    /// The number of catalysts that is being tried, and the generation in which the first of them makes contact.
    pub fn position(&self) -> (u32, u32) {
        let contact = self.hands.iter().map(|hand| hand.walk.first_contact()).min().unwrap_or(0);
        (self.count, contact.clamp(*self.brief.contact.start(), *self.brief.contact.end()))
    }
}
