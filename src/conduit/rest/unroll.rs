//! From places on the torus to places on the plane.

use super::{catalogue::Catalogue, lineup::Lineup, timeline::Timeline, torus::TORUS_SIDE};
use crate::{
    life::{CellSet, Point, Topology, bounds_of},
    simulate::Universe,
};

/// The cells of each catalyst in place, on the plane and in reading order. The reaction has got to a frame.
pub(super) fn unrolled(catalogue: &Catalogue, lineup: &Lineup, timeline: &Timeline, frame: usize) -> Vec<Vec<Point>> {
    let brief = &catalogue.brief;
    let mut catalysts = Vec::from_iter(lineup.placings.iter().map(|&placing| catalogue.cells_of(placing)));
    if brief.allowed.is_some() {
        return catalysts;
    }
    // With no region to keep to, each goes where the reaction is when it is about to be stirred.
    let last_unstirred = |member: usize| {
        timeline.back_from(frame).find(|frame| !frame.has_stirred(member)).map_or(0, |frame| frame.generation())
    };
    let mut arrivals = Vec::from_iter((0..catalysts.len()).map(|member| (last_unstirred(member), member)));
    arrivals.sort_unstable();
    let mut universe = Universe::new(brief.active.clone(), brief.rule, Topology::PLANE);
    let mut now = 0;
    for (generation, member) in arrivals {
        (std::mem::replace(&mut now, generation)..generation).for_each(|_| _ = universe.step());
        let cells = &mut catalysts[member];
        let side = TORUS_SIDE as i64;
        let near = bounds_of(cells.iter().copied()).grown(2);
        let laps_to = |cell: Point| {
            let (dx, dy) = ((cell.x - near.x).div_euclid(side) * side, (cell.y - near.y).div_euclid(side) * side);
            near.contains(cell.offset(-dx, -dy)).then_some((dx.abs() + dy.abs(), dx, dy))
        };
        let (_, dx, dy) = universe.cells().points().filter_map(laps_to).min().unwrap_or_default();
        cells.iter_mut().for_each(|cell| *cell = cell.offset(dx, dy));
        universe.toggle_all(&CellSet::from_iter(cells.iter().copied()));
    }
    catalysts
}
