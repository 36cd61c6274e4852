//! Sharing the tree among threads and shards.
//!
//! Every thread walks the top of the tree alike, and numbers its branches as it goes. It takes a ticket from a common
//! roll, and goes down only the branch with that number. So results can be put in the order of one thread's.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

#[derive(Clone, Default)]
pub(super) struct Tickets {
    roll: Arc<AtomicU64>,
    /// This shard's place among them, from 0, and their number.
    shard: (u64, u64),
    /// The forks whose branches are numbered.
    pub depth: usize,
    /// The branches that this thread has come to.
    passed: u64,
    held: Option<u64>,
}

impl Tickets {
    /// A new roll, to be cloned for each thread.
    pub fn new(shard: (u64, u64), depth: usize) -> Self {
        Self { roll: Arc::default(), shard, depth, passed: 0, held: None }
    }

    /// Whether the next branch is this thread's.
    pub fn take(&mut self) -> bool {
        if self.held.is_none_or(|held| held < self.passed) {
            let (index, count) = self.shard;
            self.held = Some(self.roll.fetch_add(1, Ordering::Relaxed) * count + index);
        }
        self.passed += 1;
        self.held == Some(self.passed - 1)
    }

    /// Whether the next branch of a fork at this depth, from 1, is this thread's to report on, and whether it is to go
    /// down it at all.
    pub fn claim(&mut self, depth: usize) -> (bool, bool) {
        let is_own = depth > self.depth || self.take();
        (is_own, is_own || depth < self.depth)
    }

    /// This thread has done with all its branches before this one.
    pub fn current(&self) -> u64 {
        self.held.unwrap_or(0)
    }
}
