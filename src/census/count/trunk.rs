//! The top of the search tree, which deals out its branches in an order that is the same on every machine.
//!
//! Nothing is stored: the trunk is walked several times. The first walk numbers the branches. Each later one deals
//! every so-manyth of this shard's, so that every stretch of the run is a fair sample of the whole, and the share of
//! branches dealt foretells the time left.

use std::ops::RangeInclusive;

use super::{CountTask, Worker, grow::GrowthLimits, sketch::Sketch};

/// The trunk ends this many cells short of the count's, which keeps it to a trifle of the work.
const BRANCH_CELLS: usize = 11;
/// In Life, from some thousands of branches to some millions.
const TRUNK_CELLS: RangeInclusive<usize> = 8..=15;
const MAX_WALKS: u64 = 16;
/// The order of the branches depends on this, so it must not depend on how the work is sliced.
const STEPS_AT_A_TIME: u64 = 256;

pub(super) enum Deal {
    /// So many steps were taken, and there may be a branch to grow.
    Took(u64),
    Exhausted,
}

pub(super) struct Trunk {
    pub worker: Worker,
    limits: GrowthLimits,
    shard: u64,
    shards: u64,
    /// The number of walks that deal branches, and the one under way. Walk 0 numbers them.
    walks: u64,
    walk: u64,
    next_root: usize,
    next_branch: u64,
    /// Known after the first walk.
    pub branches: u64,
    dealt: u64,
}

impl Trunk {
    pub fn new(cells: usize, shard: u64, shards: u64) -> Self {
        let cut = cells.saturating_sub(BRANCH_CELLS).clamp(*TRUNK_CELLS.start(), *TRUNK_CELLS.end());
        Self {
            worker: Worker::default(),
            limits: GrowthLimits { cells, pause_at_cells: cut, pause_after_steps: STEPS_AT_A_TIME },
            shard,
            shards,
            // A short run needs no forecast.
            walks: ((1 << cells.saturating_sub(cut + BRANCH_CELLS - 1).min(32)) * cells.saturating_sub(18) as u64
                / shards)
                .clamp(1, MAX_WALKS),
            walk: 0,
            next_root: 0,
            next_branch: 0,
            branches: 0,
            dealt: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.walk > self.walks
    }

    pub fn fraction(&self) -> f64 {
        if self.is_exhausted() { 1.0 } else { self.dealt as f64 / (self.branches / self.shards + 1) as f64 }
    }

    /// Walks a little further, and adds any branch that is due to `hand`.
    pub fn deal(&mut self, problem: &CountTask, hand: &mut Vec<Sketch>) -> Deal {
        if self.is_exhausted() {
            return Deal::Exhausted;
        }
        match self.worker.waiting.pop() {
            Some(sketch) if sketch.population < self.limits.pause_at_cells => {
                // The still lifes in the trunk itself belong to the first shard.
                let counts = self.walk == 0 && self.shard == 0;
                return Deal::Took(self.worker.grow(sketch, problem, self.limits, counts));
            }
            Some(branch) => {
                let (round, shard) = (self.next_branch / self.shards, self.next_branch % self.shards);
                if shard == self.shard && round % self.walks + 1 == self.walk {
                    hand.push(branch);
                    self.dealt += 1;
                }
                self.next_branch += 1;
            }
            None if self.next_root < problem.roots.len() => {
                self.worker.waiting.push(Sketch::new(self.next_root, problem.tables(self.next_root)));
                self.next_root += 1;
            }
            None => {
                self.branches = self.next_branch;
                (self.walk, self.next_root, self.next_branch) = (self.walk + 1, 0, 0);
            }
        }
        Deal::Took(1)
    }
}
