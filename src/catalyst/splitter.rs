//! Cutting the tree into branches, and dealing them out to shards. Every shard makes the same cut.
//!
//! The tree has long spines along which the reaction meets nothing, so the depth of the cut leaves those decisions out.
//! It is made deeper until it has enough branches.

use super::{
    explorer::{Explorer, Halt, Subtree},
    tuning::{BRANCHES, BRANCHES_PER_SHARD, MOST_BRANCHES, SCOUTS},
};
use crate::life::Random;

pub(super) struct TreeSplitter {
    /// From 0.
    shard: u64,
    shards: u64,
    depth: u32,
    /// The branches at this depth so far, and at the last depth.
    pub count: u64,
    last_count: u64,
    own: Vec<Subtree>,
}

impl TreeSplitter {
    /// The branches to do first, the last of them first. They go over the whole tree with a lower limit, which takes
    /// about a hundredth of the time and finds the catalysts that people know. Shards would all repeat them.
    pub fn scouts(&self, limit: u32) -> impl Iterator<Item = Subtree> {
        let wanted = SCOUTS.into_iter().filter(move |&(_, from)| self.shards == 1 && limit >= from);
        wanted.map(|(active, _)| Subtree { active: Some(active), ..Subtree::default() })
    }

    pub fn new(explorer: &mut Explorer, shard: u32, shards: u32) -> Self {
        explorer.start(Subtree::default());
        Self { shard: shard.into(), shards: shards.into(), depth: 1, count: 0, last_count: 0, own: Vec::new() }
    }

    /// Does a little, and returns the shard's branches once they are known. They are shuffled, so that the share of
    /// them that is done is a fair guess at the share of the work.
    pub fn advance(&mut self, explorer: &mut Explorer, work: u64) -> Option<Vec<Subtree>> {
        let limit = explorer.nodes + work;
        while explorer.nodes < limit {
            match explorer.advance(limit - explorer.nodes, Some(self.depth)) {
                Halt::Cut => self.deal(explorer),
                Halt::Done if self.go_deeper() => explorer.start(Subtree::default()),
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
            self.own.push(Subtree { decisions: explorer.decisions(), ..Subtree::default() });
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

    fn shuffled(&mut self) -> Vec<Subtree> {
        let (mut branches, mut random) = (std::mem::take(&mut self.own), Random::keyed(1, &[]));
        let share = 1.0 / branches.len() as f64;
        for index in 0..branches.len() {
            branches[index].share = share;
            branches.swap(index, random.index(index + 1));
        }
        branches
    }
}
