//! The one separator of objects: `check`'s parts, what a reaction leaves and the census of ash all come from here.
//!
//! All that repeats is cut into [`islands`](super::islands) through space and time, and those are [`split`](super::split)
//! into the smallest sets that cause no birth alone that they do not cause together.

use super::{islands::Islands, split::Split};
use crate::life::{Cycle, Point, Result, Rule, Strips, Topology};

/// The objects of something that repeats, each with its own period and in its place at the first phase. The rule must
/// not have B0. Where there are several ways to split, this is one of them.
pub(crate) fn separate(cycle: &Cycle, rule: &Rule, topology: &Topology) -> Result<Vec<Cycle>> {
    let phases = Vec::from_iter(cycle.phases.iter().map(|phase| Vec::from_iter(phase.points())));
    let islands = Islands::find(&phases, cycle.moves, rule, topology);
    let split = Split::find(&islands, rule);
    let mut parts = vec![vec![Vec::new(); phases.len()]; split.count];
    let cells = phases.iter().enumerate().flat_map(|(age, phase)| phase.iter().map(move |&cell| (age, cell)));
    for ((age, cell), &island) in cells.zip(&islands.of_cell) {
        parts[split.of_island[island as usize] as usize][age].push(cell);
    }
    parts.into_iter().map(|phases| with_least_period(phases, cycle.moves)).collect()
}

/// A part may return sooner than the whole does. Each phase is in reading order.
fn with_least_period(mut phases: Vec<Vec<Point>>, (dx, dy): (i64, i64)) -> Result<Cycle> {
    let whole = phases.len();
    let moves_in = |period: usize| (dx * period as i64 / whole as i64, dy * period as i64 / whole as i64);
    let returns = |&period: &usize| {
        let (dx, dy) = moves_in(period);
        whole.is_multiple_of(period)
            && phases[0].iter().map(|cell| cell.offset(dx, dy)).eq(phases[period].iter().copied())
    };
    let period = (1..whole).find(returns).unwrap_or(whole);
    phases.truncate(period);
    Ok(Cycle { phases: phases.into_iter().map(Strips::from_points).collect::<Result<_>>()?, moves: moves_in(period) })
}
