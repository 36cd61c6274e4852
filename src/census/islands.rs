//! The islands of a still life, an oscillator or a spaceship, and the dead cells at which they meet.
//!
//! An island is live cells that touch, in one generation or from one to the next. Taking whole islands away changes
//! the neighbours of no cell that is alive or is about to be, so all that can go wrong is a birth in a dead cell
//! between them. That cell must be overcrowded: with no more neighbours than the least birth count, any part of them
//! is too few.

use rustc_hash::FxHashMap;

use super::sets::Sets;
use crate::life::{Point, Rule, Topology};

/// The fewest neighbours with which a cell is born, or 9 if none ever is.
pub(crate) fn least_birth(rule: &Rule) -> u32 {
    let Some(counts) = rule.counts() else {
        let births = (0..512).filter(|&code| code & Rule::CENTRE == 0 && rule.next(code));
        return births.map(usize::count_ones).min().unwrap_or(9);
    };
    counts.birth.trailing_zeros().min(9)
}

/// An overcrowded dead cell between islands: the island of each live cell of its 3×3 block, in reading order.
pub(super) type CrowdedCell = [Option<u32>; 9];

pub(super) struct Islands {
    /// The island of each cell, phase after phase.
    pub of_cell: Vec<u32>,
    pub count: usize,
    pub contacts: Vec<CrowdedCell>,
    /// Whether overcrowded dead cells link all the islands.
    pub crowded_together: bool,
    /// Whether shared dead neighbours of any kind do.
    pub touching: bool,
}

/// What is known of a dead cell from the live ones around it.
struct Gap {
    first_island: u32,
    neighbours: u8,
    shared: bool,
}

impl Islands {
    /// After the last of the `phases` comes the first again, moved by `moves`.
    pub fn find(phases: &[impl AsRef<[Point]>], moves: (i64, i64), rule: &Rule, topology: &Topology) -> Self {
        let cells =
            || phases.iter().zip(0u32..).flat_map(|(phase, age)| phase.as_ref().iter().map(move |&cell| (age, cell)));
        let index: FxHashMap<(u32, Point), u32> = cells().zip(0..).collect();
        let live_at = |age: u32, point: Point| index.get(&(age, topology.fold(point)?)).copied();
        let is_still = phases.len() == 1 && moves == (0, 0);
        let live_next = |age: u32, point: Point| match age as usize + 1 == phases.len() {
            _ if is_still => None,
            true => live_at(0, point.offset(-moves.0, -moves.1)),
            false => live_at(age + 1, point),
        };

        let mut sets = Sets::new(index.len());
        let mut dead_neighbours = Vec::with_capacity(6 * index.len());
        for ((age, cell), number) in cells().zip(0..) {
            for neighbour in cell.block().into_iter().filter_map(|point| topology.fold(point)) {
                match [index.get(&(age, neighbour)).copied(), live_next(age, neighbour)] {
                    [None, None] => dead_neighbours.push((age, neighbour, number)),
                    live => live.into_iter().flatten().for_each(|other| sets.join(number, other)),
                }
            }
        }
        let (count, of_cell) = (sets.count(), sets.into_labels());
        if count <= 1 {
            return Self { of_cell, count, contacts: Vec::new(), crowded_together: true, touching: true };
        }

        let (mut touching, mut crowded, mut contacts) = (Sets::new(count), Sets::new(count), Vec::new());
        let mut gaps = FxHashMap::with_capacity_and_hasher(3 * index.len(), Default::default());
        let least_birth = least_birth(rule);
        for (age, point, cell) in dead_neighbours {
            let island = of_cell[cell as usize];
            let gap = gaps.entry((age, point)).or_insert(Gap { first_island: island, neighbours: 0, shared: false });
            let is_contact = |gap: &Gap| gap.shared && u32::from(gap.neighbours) > least_birth;
            let was_contact = is_contact(gap);
            gap.neighbours += 1;
            if island != gap.first_island {
                gap.shared = true;
                touching.join(island, gap.first_island);
            }
            if is_contact(gap) && !was_contact {
                let contact: CrowdedCell = point.block().map(|point| Some(of_cell[live_at(age, point)? as usize]));
                contact.iter().flatten().for_each(|&other| crowded.join(island, other));
                contacts.push(contact);
            }
        }
        Self { of_cell, count, contacts, crowded_together: crowded.count() == 1, touching: touching.count() == 1 }
    }
}
