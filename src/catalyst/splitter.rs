//! Cutting the tree into branches, and finding those of one shard without walking the others'.
//!
//! The shards start as one group, with the whole tree. A group cuts its branches finer for as long as it can afford,
//! and then deals them at random between its two halves, until each shard is alone. All members of a group repeat the
//! same steps, so what they can afford is a small part of a shard's share of the search. That is first estimated, by
//! dealing in the same way among endlessly many shards and scaling up what one of them meets. A small
//! sample misses the few huge branches and comes out far too low, so the first is sized by a guess from the limits.

use std::ops::Range;

use super::{
    explorer::{Explorer, Halt, Subtree},
    tuning::{
        ALLOWANCE_PARTS, BRANCHES, CHUNK, CUT_NODES, ENTRY, GUESS, LEAST_ALLOWANCE, MANY_DEALS, MOST_ALLOWANCE,
        MOST_FIRST_ALLOWANCE, SCOUTS,
    },
};
use crate::{life::Random, reaction::Meter};

/// A shard's part of the tree.
pub(super) struct ShardBranches {
    /// The last is to be done first.
    pub branches: Vec<Subtree>,
    /// The nodes that were visited to find them.
    pub nodes: u64,
    /// The estimate of the whole search's nodes. Shards that agree on it have made the same cut.
    pub estimate: u64,
}

/// Branches of one depth, and the leaves above them.
#[derive(Clone, Default)]
struct Fringe {
    open: Vec<Subtree>,
    leaves: Vec<Subtree>,
}

fn shuffle(branches: &mut [Subtree], random: &mut Random) {
    (0..branches.len()).for_each(|index| branches.swap(index, random.index(index + 1)));
}

impl Fringe {
    /// Keeps the part that falls to one half of a group, and returns that half.
    fn halve(&mut self, group: Range<u64>, member: u64) -> Range<u64> {
        let size = group.end - group.start;
        let mut random = Random::keyed(0, &[group.start, group.end]);
        let middle = group.start + size / 2;
        for branches in [&mut self.open, &mut self.leaves] {
            shuffle(branches, &mut random);
            let rounding = u128::from(random.below(size));
            let first_part = (branches.len() as u128 * u128::from(size / 2) + rounding) / u128::from(size);
            let second = branches.split_off(first_part as usize);
            if member >= middle {
                *branches = second;
            }
        }
        if member < middle { group.start..middle } else { middle..group.end }
    }
}

struct TreeSplitter {
    explorer: Explorer,
    meter: Meter,
}

/// For shard `shard`, from 0, of `shards`. `active` is the limit on the touches in one generation.
pub(super) async fn split(explorer: Explorer, (shard, shards): (u32, u32), active: u32, meter: Meter) -> ShardBranches {
    let mut splitter = TreeSplitter { explorer, meter };
    let mut fringe = Fringe { open: vec![Subtree::default()], leaves: Vec::new() };
    splitter.cut_finer(&mut fringe).await;
    let mut estimate = 0;
    if shards == 1 {
        while (1..BRANCHES).contains(&fringe.open.len()) {
            splitter.cut_finer(&mut fringe).await;
        }
    } else {
        let affordable = |nodes: u64| nodes / u64::from(shards) / ALLOWANCE_PARTS;
        let guess = GUESS.0.saturating_mul(GUESS.1.saturating_pow(active));
        let mut allowance = affordable(guess).clamp(LEAST_ALLOWANCE, MOST_FIRST_ALLOWANCE);
        loop {
            estimate = splitter.estimate(fringe.clone(), allowance).await;
            if allowance >= MOST_ALLOWANCE || affordable(estimate) < 2 * allowance {
                break;
            }
            allowance *= 2;
        }
        // The estimate of a large search is still too low, so only a search that is plainly small gets less.
        let least = allowance.min(estimate / 1000).max(LEAST_ALLOWANCE);
        // Few shards take few deals, and can spend more on each.
        let deals = u64::from((shards - 1).ilog2() + 1);
        let allowance = affordable(estimate).clamp(least, 4 * allowance) * (MANY_DEALS / deals).max(1);
        let mut group = 0..u64::from(shards);
        while group.end - group.start > 1 {
            splitter.spend(&mut fringe, allowance).await;
            group = fringe.halve(group, shard.into());
        }
        splitter.spend(&mut fringe, allowance.min(CUT_NODES * BRANCHES as u64)).await;
    }
    // Shuffled, so that the share of the branches that is done is a fair guess at the share of the work.
    let mut branches = [fringe.open, fringe.leaves].concat();
    shuffle(&mut branches, &mut Random::keyed(1, &[]));
    let share = 1.0 / branches.len() as f64;
    branches.iter_mut().for_each(|branch| branch.share = share);
    ShardBranches { branches, nodes: splitter.explorer.nodes, estimate }
}

/// Branches that go over the whole tree with a lower limit on the active cells. That takes about a hundredth of the
/// time, and finds the catalysts that people know.
pub(super) fn scouts(limit: u32) -> impl Iterator<Item = Subtree> {
    let wanted = SCOUTS.into_iter().filter(move |&(_, from)| limit >= from);
    wanted.map(|(active, _)| Subtree { active: Some(active), ..Subtree::default() })
}

impl TreeSplitter {
    /// Cuts each branch one level deeper, and returns the new nodes that this has met.
    async fn cut_finer(&mut self, fringe: &mut Fringe) -> u64 {
        let mut new_nodes = 0;
        for branch in std::mem::take(&mut fringe.open) {
            let before = self.explorer.nodes;
            self.explorer.start(branch);
            loop {
                let (halt, work) = self.explorer.advance(CHUNK, true);
                self.meter.spend(work).await;
                match halt {
                    Halt::Cut { is_leaf: true } => fringe.leaves.push(self.explorer.here()),
                    Halt::Cut { is_leaf: false } => fringe.open.push(self.explorer.here()),
                    Halt::Done => break,
                    Halt::OutOfWork | Halt::Found(_) => {}
                }
            }
            new_nodes += (self.explorer.nodes - before).saturating_sub(ENTRY + 1);
        }
        new_nodes
    }

    /// Cuts finer for about so many nodes, and returns the new ones among them.
    async fn spend(&mut self, fringe: &mut Fringe, allowance: u64) -> u64 {
        let limit = self.explorer.nodes + allowance;
        let mut new_nodes = 0;
        while !fringe.open.is_empty() && self.explorer.nodes + CUT_NODES * fringe.open.len() as u64 <= limit {
            new_nodes += self.cut_finer(fringe).await;
        }
        new_nodes
    }

    /// The nodes below a fringe.
    async fn estimate(&mut self, mut fringe: Fringe, allowance: u64) -> u64 {
        let all = 1 << 60;
        let mut nodes = 0u64;
        let mut group = 0..all;
        let member = Random::keyed(allowance, &[]).below(all);
        while !fringe.open.is_empty() && group.end - group.start > 1 {
            let new_nodes = self.spend(&mut fringe, allowance).await;
            nodes = nodes.saturating_add(new_nodes.saturating_mul(all / (group.end - group.start)));
            group = fringe.halve(group, member);
        }
        nodes
    }
}
