//! A history up to the end of a rest, as the search finds it and the exact engine is given it.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use rustc_hash::FxHashMap;

use super::{
    background::Decision,
    codes::{IS_ALIVE, Query},
    layout::{CellIndex, CellLayout},
    reaction::PartialReaction,
};
use crate::{
    life::{Point, Topology, ones},
    reaction::History,
};

/// 128 bits that stand for a value. They are the same in every process of one build.
pub(crate) fn digest(value: &impl Hash) -> u128 {
    let half = |salt: u8| {
        let mut hasher = DefaultHasher::new();
        (salt, value).hash(&mut hasher);
        u128::from(hasher.finish())
    };
    half(0) << 64 | half(1)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Track {
    /// For each generation, the cells of the layout's area that differ, in reading order.
    pub differences: Vec<Vec<Point>>,
    /// Those of them that are alive in the background.
    pub alive: BTreeSet<Point>,
    pub contact: u32,
}

impl Track {
    /// The track of a reaction with no doubt left, or else a question about a cell that differs from an unknown state.
    #[cold]
    pub fn of(reaction: &PartialReaction, layout: &CellLayout) -> Result<Self, Decision> {
        let mut track = Self { differences: Vec::new(), alive: BTreeSet::new(), contact: reaction.tally.contact };
        for generation in 0..reaction.tally.current {
            let mut cells = Vec::new();
            for word in reaction.layers.used(generation) {
                for bit in ones(reaction.layers.get(generation, word).differs & layout.marks[word].own) {
                    let cell = layout.point(64 * word as CellIndex + bit as CellIndex);
                    let block = layout.blocks[word][bit as usize];
                    let codes = reaction.background.codes(block);
                    match codes.and(layout.tables.yes(IS_ALIVE)).len() {
                        0 => {}
                        alive if alive == codes.len() => _ = track.alive.insert(cell),
                        _ => return Err(Decision { block, query: IS_ALIVE, answer: false }),
                    }
                    cells.extend(layout.area().contains(cell).then_some(cell));
                }
            }
            cells.sort_unstable();
            track.differences.push(cells);
        }
        Ok(track)
    }

    pub fn last_generation(&self) -> u32 {
        self.differences.len() as u32 - 1
    }

    /// The part up to and including a generation.
    pub fn up_to(&self, generation: u32) -> Self {
        let differences = self.differences[..=generation as usize].to_vec();
        let alive = differences.iter().flatten().copied().filter(|cell| self.alive.contains(cell)).collect();
        Self { differences, alive, contact: self.contact }
    }

    /// The cells that differ in the `length` generations up to and including one.
    pub fn differing(&self, last: u32, length: u32) -> impl Iterator<Item = Point> {
        self.differences[(last + 1 - length) as usize..last as usize + 1].iter().flatten().copied()
    }

    /// All that it says about the background.
    pub fn decisions(&self, layout: &CellLayout) -> Vec<Decision> {
        let rests = |&cell: &Point| Decision { block: layout.block(cell), query: IS_ALIVE, answer: true };
        let mut decisions = Vec::from_iter(self.alive.iter().map(rests));
        let mut queries = FxHashMap::<Point, Query>::default();
        for [before, after] in self.differences.array_windows() {
            for (centre, bit) in before.iter().flat_map(|cell| cell.block().into_iter().rev().zip(0..)) {
                *queries.entry(centre).or_default() |= 1 << bit;
            }
            queries.retain(|&centre, _| layout.border().contains(centre));
            decisions.extend(queries.drain().map(|(centre, query)| Decision {
                block: layout.block(centre),
                query,
                answer: after.binary_search(&centre).is_ok(),
            }));
        }
        decisions
    }

    pub fn history(&self, layout: &CellLayout) -> History {
        let mut history = History::default();
        for [before, after] in self.differences.array_windows() {
            history.record(Topology::PLANE, |cell| self.alive.contains(&cell), before, after);
        }
        // The background is still by itself, even in blocks that the reaction never leaves.
        history.record(Topology::PLANE, |_| false, &[], &[]);
        history.keep_within(layout.border());
        history
    }
}
