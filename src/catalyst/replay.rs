//! Running a whole background against its active cells, to see what it really does.

use super::{CatalystLimits, CellStates, ProblemCells};
use crate::{
    life::{CellSet, Point, Rule, Topology, bounds_of},
    simulate::Universe,
};

/// A differing cell in the zone, and its generation.
pub(super) type Touch = (u32, Point);

#[derive(Debug)]
pub(crate) struct Replay {
    pub background: CellSet,
    /// For each generation, in reading order.
    pub differences: Vec<Vec<Point>>,
}

impl Replay {
    /// From generation 0 to `last`.
    pub fn new(background: CellSet, active: impl Iterator<Item = Point>, rule: Rule, last: u32) -> Self {
        let (mut difference, mut cells) = (CellSet::from_iter(active), background.clone());
        cells.toggle_all(&difference);
        let (mut universe, mut differences) = (Universe::new(cells, rule, Topology::PLANE), vec![difference.sorted()]);
        for _ in 0..last {
            universe.step();
            universe.changes().for_each(|cell| difference.toggle(cell));
            differences.push(difference.sorted());
        }
        Self { background, differences }
    }

    /// Those of the generations up to and including `last`, in order.
    pub(super) fn touches(&self, stage: &ProblemCells, last: u32) -> Vec<Touch> {
        let zone = CellSet::from_iter(self.background.points().flat_map(Point::block));
        let all = (0..=last).zip(&self.differences).flat_map(|(at, cells)| cells.iter().map(move |&cell| (at, cell)));
        all.filter(|&(_, cell)| zone.contains(cell) && !stage.exempt.get(cell)).collect()
    }

    pub(super) fn shows(&self, generation: u32, picture: &CellStates) -> bool {
        let differs = |cell| self.differences[generation as usize].binary_search(&cell).is_ok();
        picture.iter().all(|&(cell, alive)| alive == (self.background.contains(cell) != differs(cell)))
    }
}

/// The first generation from the contact on that begins a rest, if nothing follows the last touch.
pub(super) fn recovery(touches: &[Touch], contact: u32, rest: u32) -> u32 {
    touches.iter().fold(contact, |start, &(at, _)| if (start..start + rest).contains(&at) { at + 1 } else { start })
}

/// Whether these touches, which are in order, are few and close enough.
pub(super) fn fit(touches: &[Touch], limits: &CatalystLimits) -> bool {
    let fits = |touches: &[Touch], span: Option<super::BoxSize>| {
        let bounds = bounds_of(touches.iter().map(|&(_, cell)| cell));
        span.is_none_or(|span| span.holds(bounds.width as u32, bounds.height as u32))
    };
    let ever_active = || CellSet::from_iter(touches.iter().map(|&(_, cell)| cell)).population();
    touches.chunk_by(|a, b| a.0 == b.0).all(|same| same.len() <= limits.active as usize && fits(same, limits.bounds))
        && fits(touches, limits.extent)
        && limits.ever_active.is_none_or(|most| ever_active() <= most.into())
}

/// The next difference, in reading order, if the background is these cells and no others. They need not be still:
/// whatever completes them is taken to keep out of the way.
pub(crate) fn undisturbed(difference: &[Point], is_alive: impl Fn(Point) -> bool, rule: &Rule) -> Vec<Point> {
    let differs = CellSet::from_iter(difference.iter().copied());
    let code = |cell: Point| cell.code(|cell| is_alive(cell) != differs.contains(cell));
    let mut stirred = CellSet::from_iter(difference.iter().flat_map(|cell| cell.block())).sorted();
    stirred.retain(|&cell| rule.next(code(cell)) != is_alive(cell));
    stirred
}
