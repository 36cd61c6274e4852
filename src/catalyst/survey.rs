//! Cutting the tree into branches, and dealing them out to shards. Every shard makes the same cut.
//!
//! Until the contact the tree is one long spine, so the cut is at a depth counted from there. It is made deeper until
//! it has enough branches.

use super::{
    explorer::{Branch, Explorer, Halt},
    tuning::{BRANCHES, BRANCHES_PER_SHARD, MOST_BRANCHES},
};
use crate::life::Random;

pub(super) struct Survey {
    /// From 0.
    shard: u64,
    shards: u64,
    depth: u32,
    /// The branches at this depth so far, and at the last depth.
    pub count: u64,
    last_count: u64,
    own: Vec<Branch>,
}

impl Survey {
    pub fn new(explorer: &mut Explorer, shard: u32, shards: u32) -> Self {
        explorer.start(Branch::default());
        Self { shard: shard.into(), shards: shards.into(), depth: 0, count: 0, last_count: 0, own: Vec::new() }
    }

    /// Does a little, and returns the shard's branches once they are known. They are shuffled, so that the share of
    /// them that is done is a fair guess at the share of the work.
    pub fn advance(&mut self, explorer: &mut Explorer, work: u64) -> Option<Vec<Branch>> {
        let limit = explorer.nodes + work;
        while explorer.nodes < limit {
            match explorer.advance(limit - explorer.nodes, Some(self.depth)) {
                Halt::Cut => self.deal(explorer),
                Halt::Done if self.go_deeper() => explorer.start(Branch::default()),
                Halt::Done => return Some(self.shuffled()),
                Halt::OutOfWork | Halt::Found(_) => {}
            }
        }
        None
    }

    /// Each round of the deal starts at a random shard, as the tree has its own rhythms.
    fn deal(&mut self, explorer: &Explorer) {
        let first = Random::keyed(0, &[self.count / self.shards]).below(self.shards);
        if (first + self.count) % self.shards == self.shard {
            self.own.push(Branch { decisions: explorer.decisions(), share: 0.0 });
        }
        self.count += 1;
    }

    fn go_deeper(&mut self) -> bool {
        let wanted = if self.shards == 1 { BRANCHES } else { MOST_BRANCHES.min(BRANCHES_PER_SHARD * self.shards) };
        if self.count >= wanted || self.count <= self.last_count {
            return false;
        }
        // A level at most doubles them, and commonly adds less than half.
        self.depth += 1 + (wanted / self.count).ilog2();
        (self.last_count, self.count) = (self.count, 0);
        self.own.clear();
        true
    }

    fn shuffled(&mut self) -> Vec<Branch> {
        let (mut branches, mut random) = (std::mem::take(&mut self.own), Random::keyed(1, &[]));
        let share = 1.0 / branches.len() as f64;
        for index in 0..branches.len() {
            branches[index].share = share;
            branches.swap(index, random.index(index + 1));
        }
        branches
    }
}
