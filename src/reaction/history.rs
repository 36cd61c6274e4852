//! What a reaction does, in a form that says nothing of the cells that it leaves alone.
//!
//! A history is recorded as differences from a reference: a background, or one phase of an oscillator. Another board
//! has the same history if its rotor rests in the same states, and each of its 3×3 blocks makes the same transitions.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::life::{Point, Rect, Rule, Topology, ones};

/// What one 3×3 block does in one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Transition {
    /// The cells of the block that differ from the reference, as a neighbourhood code.
    pub difference: u16,
    /// Whether the centre differs from the reference a generation later.
    pub centre_differs_next: bool,
}

impl Transition {
    /// What every block of a still life does.
    pub const REST: Self = Self { difference: 0, centre_differs_next: false };

    /// Whether a block makes this transition, given its neighbourhood code in the reference.
    pub fn suits(self, reference: usize, rule: &Rule) -> bool {
        let centre_differs = self.difference & 1 << 4 != 0;
        rule.changes(reference ^ usize::from(self.difference)) == (centre_differs != self.centre_differs_next)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    rotor: BTreeMap<Point, bool>,
    blocks: FxHashMap<Point, BlockHistory>,
    generations: u64,
}

#[derive(Clone, Debug, Default)]
struct BlockHistory {
    /// Sorted, and each once.
    transitions: Vec<Transition>,
    /// The generations in which it did not rest, of those that were recorded whole.
    busy: u64,
}

impl BlockHistory {
    fn add(&mut self, transition: Transition) {
        if let Err(place) = self.transitions.binary_search(&transition) {
            self.transitions.insert(place, transition);
        }
    }
}

impl History {
    /// Adds one generation, given the cells that differ from the reference before it and after it, each cell once.
    pub fn record(
        &mut self,
        topology: Topology,
        is_alive_in_reference: impl Fn(Point) -> bool,
        before: &[Point],
        after: &[Point],
    ) {
        let mut transitions = FxHashMap::<Point, Transition>::default();
        for cell in before {
            // Seen from a neighbour, the cell is on the opposite side.
            for (point, bit) in cell.block().into_iter().rev().zip(0..) {
                let Some(centre) = topology.fold(point) else { continue };
                transitions.entry(centre).or_insert(Transition::REST).difference |= 1 << bit;
            }
        }
        for &cell in after {
            transitions.entry(cell).or_insert(Transition::REST).centre_differs_next = true;
        }
        for (centre, transition) in transitions {
            let block = self.blocks.entry(centre).or_default();
            block.busy += 1;
            block.add(transition);
        }
        for &cell in before.iter().chain(after) {
            self.rotor.entry(cell).or_insert_with(|| is_alive_in_reference(cell));
        }
        self.generations += 1;
    }

    /// Adds what one block does in a generation that follows on from a recorded one. A block that does as it did a
    /// generation before need not be added, so a long run costs what changes in it, and not all that differs.
    pub(super) fn follow(
        &mut self,
        centre: Point,
        transition: Transition,
        is_alive_in_reference: impl Fn(Point) -> bool,
    ) {
        self.blocks.entry(centre).or_default().add(transition);
        if transition.centre_differs_next && transition.difference & 1 << 4 == 0 {
            self.rotor.entry(centre).or_insert_with(|| is_alive_in_reference(centre));
        }
    }

    /// The part of the history that falls within `area` when a motion of the plane carries it there.
    pub fn carried(&self, motion: impl Fn(Point) -> Point, area: Rect) -> Self {
        let (block, origin) = (Point::default().block(), motion(Point::default()));
        let places = block.map(|cell| origin.block().iter().position(|&near| near == motion(cell)).unwrap_or_default());
        let turned = |transition: &Transition| Transition {
            difference: ones(transition.difference.into()).map(|bit| 1 << places[bit as usize]).sum(),
            ..*transition
        };
        let blocks = self.blocks.iter().map(|(&centre, block)| (motion(centre), block));
        let blocks = blocks.filter(|&(centre, _)| area.contains(centre)).map(|(centre, block)| {
            let mut transitions = Vec::from_iter(block.transitions.iter().map(turned));
            transitions.sort_unstable();
            (centre, BlockHistory { transitions, ..*block })
        });
        let rotor = self.rotor().map(|(cell, alive)| (motion(cell), alive)).filter(|&(cell, _)| area.contains(cell));
        Self { rotor: rotor.collect(), blocks: blocks.collect(), ..*self }
    }

    /// Forgets the blocks whose centres are outside an area, for a history that was recorded only around that.
    pub fn keep_within(&mut self, area: Rect) {
        self.blocks.retain(|&centre, _| area.contains(centre));
    }

    /// The cells that ever differ, in reading order, each with its state in the reference.
    pub fn rotor(&self) -> impl Iterator<Item = (Point, bool)> {
        self.rotor.iter().map(|(&cell, &alive)| (cell, alive))
    }

    /// The centres of the blocks that do not always rest, in no order.
    pub fn centres(&self) -> impl Iterator<Item = Point> {
        self.blocks.keys().copied()
    }

    /// All that the block around a cell does.
    pub fn transitions(&self, centre: Point) -> impl Iterator<Item = Transition> {
        let block = self.blocks.get(&centre);
        let rests = block.is_none_or(|block| block.busy < self.generations);
        block.into_iter().flat_map(|block| block.transitions.iter().copied()).chain(rests.then_some(Transition::REST))
    }
}
