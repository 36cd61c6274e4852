//! Restating "as few dead cells as possible" as a floor that no filling beats, plus a waste for each 3×3 block.
//!
//! Chu and Stuckey solved the densest still lifes of Life with such a waste, made by hand. Here it is derived, for any
//! rule and any surroundings. Each block starts with a share of the cost of its dead cells. Two blocks side by side
//! have six cells in common, so any cost that depends only on those may be moved from one to the other, and every
//! filling keeps its total. Moving costs to and fro, as in Kolmogorov's TRW-S, brings out what cannot be avoided.

use rustc_hash::FxHashMap;

use crate::{
    census::Unknowns,
    life::{Point, ones},
};

/// The cost of a dead cell, which up to nine blocks can share exactly.
pub(super) const CELL: i32 = 2520;
/// More than any filling costs, and small enough to be added up.
pub(super) const FORBIDDEN: i32 = 1 << 28;

/// One way to fill a block: a bit for each member.
#[derive(Clone, Copy)]
struct Entry {
    values: u16,
    waste: i32,
}

/// What a block has in common with a neighbour: the places of those members in each.
#[derive(Clone, Copy)]
struct BlockLink {
    neighbour: usize,
    ours: u16,
    theirs: u16,
}

pub(super) struct Waste {
    /// Every filling costs this and the waste of its blocks. `FORBIDDEN` if none is within the limit.
    pub floor: i32,
    /// Fillings that cost more are of no interest.
    pub limit: i32,
    entries: Vec<Vec<Entry>>,
    links: Vec<Vec<BlockLink>>,
    /// For some places, the values at those places for each way to fill a block.
    projections: FxHashMap<u16, Box<[u16; 512]>>,
}

impl Waste {
    pub fn new(unknowns: &Unknowns, limit: i32) -> Self {
        let mut sharers = vec![0; unknowns.cells.len()];
        unknowns.blocks.iter().flat_map(|block| &block.members).for_each(|member| sharers[member.0] += 1);
        let shares = Vec::from_iter((0..).zip(sharers).map(|(unknown, n)| CELL * unknowns.weight(unknown) / n));
        let entries = unknowns.blocks.iter().map(|block| {
            let mut ways = Vec::with_capacity(1 << block.members.len());
            ways.push((block.code(|_| false), block.members.iter().map(|member| shares[member.0]).sum::<i32>()));
            for &(unknown, bits) in &block.members {
                let half = ways.len();
                ways.extend_from_within(..);
                ways[half..].iter_mut().for_each(|way| *way = (way.0 | bits, way.1 - shares[unknown]));
            }
            let still = (0..).zip(ways).filter(|(_, (code, _))| !unknowns.rule.changes(*code));
            still.map(|(values, (_, waste))| Entry { values, waste }).collect()
        });
        let links = links(unknowns);
        let mut projections = FxHashMap::default();
        for &BlockLink { ours, .. } in links.iter().flatten() {
            let project =
                |values: usize| ones(ours.into()).zip(0..).map(|(at, to)| (values as u16 >> at & 1) << to).sum();
            projections.entry(ours).or_insert_with(|| Box::new(std::array::from_fn(project)));
        }
        Self { floor: 0, limit, entries: entries.collect(), links, projections }
    }

    /// Moves costs towards the last block or the first. After the latter, the waste of the first so many blocks
    /// foretells what it can of the rest.
    pub fn pass(&mut self, forwards: bool) {
        let count = self.entries.len();
        for step in 0..count {
            if self.floor <= self.limit {
                self.pass_on(if forwards { step } else { count - 1 - step }, forwards);
            }
        }
    }

    fn pass_on(&mut self, block: usize, forwards: bool) {
        let Some(least) = self.entries[block].iter().map(|entry| entry.waste).min() else {
            self.floor = FORBIDDEN;
            return;
        };
        self.floor = (self.floor + least).min(FORBIDDEN);
        let most = self.limit - self.floor;
        self.entries[block].retain_mut(|entry| {
            entry.waste -= least;
            entry.waste <= most
        });
        let ahead = || self.links[block].iter().filter(|link| (link.neighbour > block) == forwards);
        let shares = ahead().count().max(self.links[block].len() - ahead().count()) as i32;
        let message = |link: &BlockLink| {
            let (mut least, projection) = ([FORBIDDEN; 512], &self.projections[&link.ours]);
            for entry in &self.entries[block] {
                let least = &mut least[usize::from(projection[usize::from(entry.values % 512)] % 512)];
                *least = entry.waste.min(*least);
            }
            let used = &mut least[..1 << link.ours.count_ones()];
            used.iter_mut().filter(|least| **least < FORBIDDEN).for_each(|least| *least /= shares);
            (*link, least)
        };
        for (link, message) in Vec::from_iter(ahead().map(message)) {
            for (block, places, sign) in [(block, link.ours, -1), (link.neighbour, link.theirs, 1)] {
                let projection = &self.projections[&places];
                self.entries[block].retain_mut(|entry| {
                    let moved = message[usize::from(projection[usize::from(entry.values % 512)] % 512)];
                    entry.waste += sign * moved;
                    moved < FORBIDDEN
                });
            }
        }
    }

    /// A block's waste for each way to fill it.
    pub fn table(&self, block: usize) -> [i32; 512] {
        let mut table = [FORBIDDEN; 512];
        self.entries[block].iter().for_each(|entry| table[usize::from(entry.values)] = entry.waste);
        table
    }
}

fn links(unknowns: &Unknowns) -> Vec<Vec<BlockLink>> {
    let numbers: FxHashMap<Point, usize> = unknowns.blocks.iter().map(|block| block.centre).zip(0..).collect();
    let common = |a: usize, b: usize| {
        let is_in_b = |unknown| unknowns.blocks[b].members.iter().any(|member| member.0 == unknown);
        unknowns.blocks[a].members.iter().zip(0..).map(|(member, place)| u16::from(is_in_b(member.0)) << place).sum()
    };
    let links_of = |block: usize| {
        let beside = [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| unknowns.blocks[block].centre.offset(dx, dy));
        let mut neighbours = Vec::from_iter(beside.iter().filter_map(|&point| numbers.get(&unknowns.leader(point)?)));
        neighbours.sort();
        neighbours.dedup();
        let link =
            |&neighbour| BlockLink { neighbour, ours: common(block, neighbour), theirs: common(neighbour, block) };
        neighbours.into_iter().map(link).filter(|link| link.neighbour != block && link.ours != 0).collect()
    };
    (0..unknowns.blocks.len()).map(links_of).collect()
}
