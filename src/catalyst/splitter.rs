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
        ALLOWANCE_PARTS, BRANCHES, CHUNK, CUT_NODES, ENTRY, GUESS, LEAST_ALLOWANCE, MOST_ALLOWANCE,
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
struct Frontier {
    open: Vec<Subtree>,
    leaves: Vec<Subtree>,
}

fn shuffle(branches: &mut [Subtree], random: &mut Random) {
    (0..branches.len()).for_each(|index| branches.swap(index, random.index(index + 1)));
}

impl Frontier {
    /// Keeps the part that falls to one half of a group, and returns that half.
    fn halve(&mut self, group: Range<u64>, member: u64) -> Range<u64> {
        let (size, mut random) = (group.end - group.start, Random::keyed(0, &[group.start, group.end]));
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
    let mut frontier = Frontier { open: vec![Subtree::default()], leaves: Vec::new() };
    splitter.cut_finer(&mut frontier).await;
    let mut estimate = 0;
    if shards == 1 {
        while (1..BRANCHES).contains(&frontier.open.len()) {
            splitter.cut_finer(&mut frontier).await;
        }
    } else {
        let affordable = |nodes: u64| nodes / u64::from(shards) / ALLOWANCE_PARTS;
        let guess = GUESS.0.saturating_mul(GUESS.1.saturating_pow(active));
        let mut allowance = affordable(guess).clamp(LEAST_ALLOWANCE, MOST_FIRST_ALLOWANCE);
        loop {
            estimate = splitter.estimate(frontier.clone(), allowance).await;
            if allowance >= MOST_ALLOWANCE || affordable(estimate) < 2 * allowance {
                break;
            }
            allowance *= 2;
        }
        // The estimate of a large search is still too low, so only a search that is plainly small gets less.
        let least = allowance.min(estimate / 1000).max(LEAST_ALLOWANCE);
        let allowance = affordable(estimate).clamp(least, 4 * allowance);
        let mut group = 0..u64::from(shards);
        while group.end - group.start > 1 {
            splitter.spend(&mut frontier, allowance).await;
            group = frontier.halve(group, shard.into());
        }
        splitter.spend(&mut frontier, allowance.min(CUT_NODES * BRANCHES as u64)).await;
    }
    // Shuffled, so that the share of the branches that is done is a fair guess at the share of the work.
    let mut branches = [frontier.open, frontier.leaves].concat();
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
    async fn cut_finer(&mut self, frontier: &mut Frontier) -> u64 {
        let mut new_nodes = 0;
        for branch in std::mem::take(&mut frontier.open) {
            let before = self.explorer.nodes;
            self.explorer.start(branch);
            loop {
                let (halt, work) = self.explorer.advance(CHUNK, true);
                self.meter.spend(work).await;
                match halt {
                    Halt::Cut { is_leaf: true } => frontier.leaves.push(self.explorer.here()),
                    Halt::Cut { is_leaf: false } => frontier.open.push(self.explorer.here()),
                    Halt::Done => break,
                    Halt::OutOfWork | Halt::Found(_) => {}
                }
            }
            new_nodes += (self.explorer.nodes - before).saturating_sub(ENTRY + 1);
        }
        new_nodes
    }

    /// Cuts finer for about so many nodes, and returns the new ones among them.
    async fn spend(&mut self, frontier: &mut Frontier, allowance: u64) -> u64 {
        let (limit, mut new_nodes) = (self.explorer.nodes + allowance, 0);
        while !frontier.open.is_empty() && self.explorer.nodes + CUT_NODES * frontier.open.len() as u64 <= limit {
            new_nodes += self.cut_finer(frontier).await;
        }
        new_nodes
    }

    /// The nodes below a frontier.
    async fn estimate(&mut self, mut frontier: Frontier, allowance: u64) -> u64 {
        let (all, mut nodes) = (1 << 60, 0u64);
        let (mut group, member) = (0..all, Random::keyed(allowance, &[]).below(all));
        while !frontier.open.is_empty() && group.end - group.start > 1 {
            let new_nodes = self.spend(&mut frontier, allowance).await;
            nodes = nodes.saturating_add(new_nodes.saturating_mul(all / (group.end - group.start)));
            group = frontier.halve(group, member);
        }
        nodes
    }
}
