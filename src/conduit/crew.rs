//! The search on all threads, for one catalyst, then two, and so on.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    brief::{Brief, Groundwork},
    confirm::{FoundConduit, confirm},
    descent::Descent,
    tickets::Tickets,
};
use crate::{life::Result, simulate::Vectors};

/// About what it takes to confirm a lead, and to describe a conduit.
const LEAD_WORK: u64 = 500;
const CONDUIT_WORK: u64 = 10_000;

struct Hand {
    descent: Descent,
    /// The purposes that it need not report again.
    served: FxHashSet<u128>,
    found: Vec<FoundConduit>,
}

impl Hand {
    fn advance(&mut self, groundwork: &Groundwork, work: u64) -> Result<()> {
        let mut end = self.descent.work().saturating_add(work);
        loop {
            for lead in std::mem::take(&mut self.descent.leads) {
                let found = confirm(groundwork, &lead, &mut self.served)?;
                end = end.saturating_sub(LEAD_WORK + CONDUIT_WORK * found.len() as u64);
                self.found.extend(found);
            }
            if self.descent.is_finished() || self.descent.work() > end {
                return Ok(());
            }
            self.descent.advance(groundwork, end);
        }
    }
}

pub(crate) struct Crew {
    groundwork: Groundwork,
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
        let groundwork = Groundwork::new(brief, vectors);
        let (waiting, served) = Default::default();
        // Where the question is one of rest, every set is reported on the way down, so one pass does for all.
        let count = if groundwork.brief.rest.is_some() { groundwork.brief.most } else { 0 };
        Self { groundwork, shard, hands: Vec::new(), count, is_finished: false, waiting, served }
    }

    pub fn brief(&self) -> &Brief {
        &self.groundwork.brief
    }

    /// Does about so many microseconds of work on each thread, and returns the conduits that are next in order.
    pub fn advance(&mut self, work: u64) -> Result<Vec<FoundConduit>> {
        if self.is_finished {
            return Ok(Vec::new());
        } else if self.hands.is_empty() {
            let descent = || Descent::new(&self.groundwork, Tickets::new(self.shard, 0));
            let hand = |_| Hand { descent: descent(), served: FxHashSet::default(), found: Vec::new() };
            self.hands = (0..rayon::current_num_threads()).map(hand).collect();
            self.begin();
        }
        match &mut self.hands[..] {
            [hand] => hand.advance(&self.groundwork, work)?,
            hands => hands.par_iter_mut().try_for_each(|hand| hand.advance(&self.groundwork, work))?,
        }
        let busy = self.hands.iter().filter(|hand| !hand.descent.is_finished());
        let earliest = busy.map(|hand| hand.descent.earliest_ticket()).min();
        let found = self.release(earliest.unwrap_or(u64::MAX));
        if earliest.is_none() {
            self.is_finished = self.count == self.brief().most;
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
        // Where the question is one of rest, a shared fork does without light cones.
        let depth = if self.brief().rest.is_some() { 1 } else { count.saturating_sub(1).clamp(1, 2) };
        let tickets = Tickets::new(self.shard, depth);
        for hand in &mut self.hands {
            hand.served.clone_from(&self.served);
            hand.descent.begin(&self.groundwork, count, tickets.clone());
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
        self.hands.iter().any(|hand| hand.descent.has_overflowed)
    }

    /// The placings that have been tried.
    pub fn nodes(&self) -> u64 {
        self.hands.iter().map(|hand| hand.descent.nodes).sum()
    }

    /// The number of catalysts that is being tried, and the generation in which the first of them makes contact.
    pub fn position(&self) -> (u32, u32) {
        let contact = self.hands.iter().map(|hand| hand.descent.first_contact()).min().unwrap_or(0);
        (self.count, contact.clamp(*self.brief().contact.start(), *self.brief().contact.end()))
    }
}
