//! Holding a reaction whose catalysts have come to rest to the filters.

use std::ops::RangeInclusive;

use super::{catalogue::Catalogue, lineup::Lineup, timeline::Timeline, torus::TorusCells};
use crate::{
    conduit::question::{Filter, Target},
    life::{CellSet, Point, Turn},
    signal::turned,
};

/// A [`Target`] on the torus.
enum TorusTarget {
    InPlace { known: Box<TorusCells>, alive: Box<TorusCells> },
    Anywhere { turns: Vec<Silhouette>, survival: u32, most_debris: u32 },
}

/// Live cells, and the dead ones that touch them.
struct Silhouette {
    alive: Vec<Point>,
    dead: Vec<Point>,
}

pub(super) struct Filters(Vec<(TorusTarget, RangeInclusive<u32>)>);

impl Filters {
    pub fn new(catalogue: &Catalogue) -> Self {
        let filter =
            |Filter { target, generations }: &Filter| (TorusTarget::new(catalogue, target), generations.clone());
        Self(catalogue.rest.filters.iter().map(filter).collect())
    }

    /// The reaction has got to a frame, and is run on from there until a required cell is lost.
    pub fn pass(
        &self,
        catalogue: &Catalogue,
        lineup: &Lineup,
        timeline: &Timeline,
        frame: usize,
        last_contact: u32,
    ) -> bool {
        let Some(end) = self.0.iter().map(|(_, generations)| *generations.end()).max() else { return true };
        let mut is_passed = vec![false; self.0.len()];
        let mut look = |generation: u32, differing: &TorusCells| {
            for ((sought, generations), is_passed) in self.0.iter().zip(&mut is_passed) {
                let is_timely = matches!(sought, TorusTarget::InPlace { .. }) || generation + 1 >= last_contact;
                if !*is_passed && is_timely && generations.contains(&generation) {
                    *is_passed = sought.is_in(catalogue, lineup, differing);
                }
            }
        };
        // The last frame may be the one in which a cell is lost, so it is made again.
        let mut earlier = timeline.back_from(frame).skip(1).peekable();
        if let Some(from) = earlier.peek() {
            let (mut now, mut next) = (&mut from.differing.clone(), &mut TorusCells::BLANK.clone());
            for generation in from.generation() + 1..=end {
                if lineup.step(catalogue, now, next).broken != 0 {
                    break;
                }
                look(generation, next);
                std::mem::swap(&mut now, &mut next);
            }
        }
        earlier.for_each(|frame| look(frame.generation(), &frame.differing));
        if catalogue.rest.takes_any_filter { is_passed.contains(&true) } else { !is_passed.contains(&false) }
    }
}

impl TorusTarget {
    fn new(catalogue: &Catalogue, target: &Target) -> Self {
        match *target {
            Target::InPlace(ref stencil) => Self::InPlace {
                known: catalogue.torus_of(stencil.iter().map(|&(cell, _)| cell)).into(),
                alive: catalogue.torus_of(stencil.iter().filter(|entry| entry.1).map(|&(cell, _)| cell)).into(),
            },
            Target::Anywhere { ref cells, survival, most_debris } => {
                let mut turns = Vec::from(Turn::ALL.map(|turn| turned(cells, turn)));
                turns.sort_unstable();
                turns.dedup();
                let outline = |alive: Vec<Point>| {
                    let zone = CellSet::from_iter(alive.iter().flat_map(|cell| cell.block()));
                    Silhouette { dead: zone.without(&alive.iter().copied().collect()).sorted(), alive }
                };
                Self::Anywhere { turns: turns.into_iter().map(outline).collect(), survival, most_debris }
            }
        }
    }

    fn is_in(&self, catalogue: &Catalogue, lineup: &Lineup, differing: &TorusCells) -> bool {
        let mut cells = differing.clone();
        cells.mix(&lineup.background, |differs, still| differs ^ still);
        match *self {
            Self::InPlace { ref known, ref alive } => {
                cells.mix(alive, |cells, alive| cells ^ alive);
                cells.mix(known, |wrong, known| wrong & known);
                cells.is_blank()
            }
            Self::Anywhere { ref turns, survival, most_debris } => {
                turns.iter().filter_map(|outline| outline.copies_in(&cells)).any(|copies| {
                    survival == 0
                        || debris(catalogue, lineup, [&cells, &copies], survival)
                            .is_some_and(|left| left <= most_debris)
                })
            }
        }
    }
}

impl Silhouette {
    /// The cells of all its copies, if there are any.
    fn copies_in(&self, cells: &TorusCells) -> Option<TorusCells> {
        let mut corners = TorusCells::BLANK;
        corners.rows_mut().fill(u64::MAX);
        for (cell, wanted) in self.alive.iter().map(|cell| (cell, 0)).chain(self.dead.iter().map(|cell| (cell, !0))) {
            corners.mix(&cells.moved(Point::new(-cell.x, -cell.y)), |corners, cells| corners & (cells ^ wanted));
            if corners.is_blank() {
                return None;
            }
        }
        let mut copies = TorusCells::BLANK;
        self.alive.iter().for_each(|&cell| copies.mix(&corners.moved(cell), |copies, cells| copies | cells));
        Some(copies)
    }
}

/// The other live cells some generations on, catalysts apart, if a part of the cells then has all that it would alone.
fn debris(catalogue: &Catalogue, lineup: &Lineup, [cells, part]: [&TorusCells; 2], generations: u32) -> Option<u32> {
    let later = |cells| Lineup::empty().run(catalogue, cells, generations, &mut [TorusCells::BLANK; 2]).0.clone();
    let mut all = later(cells);
    let alone = later(part);
    let is_kept = alone.rows().iter().zip(all.rows()).all(|(alone, all)| alone & !all == 0);
    all.mix(&alone, |all, alone| all & !alone);
    all.mix(&lineup.background, |all, still| all & !still);
    is_kept.then(|| all.cells().count() as u32)
}
