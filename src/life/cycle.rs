//! Finding the period and the displacement of cells that return to their shape.

use super::{Point, Rect, Result, Rule, SparseWorld, Strips, Surface, Topology};

/// The phases of a still life, an oscillator or a spaceship.
pub(crate) struct Cycle {
    /// From the first generation on. Their number is the period.
    pub phases: Vec<Strips>,
    /// How far the cells move in one period.
    pub moves: (i64, i64),
}

impl Cycle {
    /// Runs the cells until their first shape returns. `None` if they fall into a cycle without it, or once
    /// `keep_looking` says no to a generation's number and cells. Every phase is kept, so that limits the memory too.
    pub fn find(
        cells: Strips,
        rule: Rule,
        topology: Topology,
        mut keep_looking: impl FnMut(u64, &Strips) -> bool,
    ) -> Result<Option<Self>> {
        // Moving a shape leaves its future the same only away from edges, or on a plain torus.
        let may_move = [Surface::Open, Surface::PLAIN_TORUS].contains(&topology.surface());
        let mut phases = vec![cells];
        loop {
            let generation = phases.len();
            let next = SparseWorld { cells: &phases[generation - 1], rule, topology }.step()?;
            let returns_to = |earlier| displacement(earlier, &next).filter(|&moves| may_move || moves == (0, 0));
            if let Some(moves) = returns_to(&phases[0]) {
                return Ok(Some(Self { phases, moves }));
            }
            // Brent's method: any other cycle comes to hold the phase at the last power of two.
            let has_settled = returns_to(&phases[generation.next_power_of_two() / 2]).is_some();
            if has_settled || !keep_looking(generation as u64, &next) {
                return Ok(None);
            }
            phases.push(next);
        }
    }
}

/// How far the cells have moved, if that is all that has happened to them.
fn displacement(before: &Strips, after: &Strips) -> Option<(i64, i64)> {
    if before.population() != after.population() {
        return None;
    }
    let [from, to]: [Rect; 2] = [before, after].map(|cells| cells.bounds().unwrap_or_default());
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let is_kept = |(start, word): (Point, u64)| after.word_at(start.offset(dx, dy)) == word;
    (from.offset(dx, dy) == to && before.words().all(is_kept)).then_some((dx, dy))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::{Random, plain, testing};

    #[test]
    fn agrees_with_the_plain_stepper() {
        const LONGEST: u64 = 24;
        let mut periodic = 0;
        for seed in 0..500 {
            let (rule, topology, first) = testing::world(&mut Random::keyed(seed, &[]), 4, 3);
            let may_move = [Surface::Open, Surface::PLAIN_TORUS].contains(&topology.surface());
            let mut cells = first.clone();
            let expected = (1..=LONGEST).find_map(|generation| {
                cells = plain::step(&cells, &rule, &topology);
                let [from, to] = [&first, &cells].map(|cells| cells.first().copied().unwrap_or_default());
                let moves = if may_move { (to.x - from.x, to.y - from.y) } else { (0, 0) };
                let moved: BTreeSet<Point> = first.iter().map(|cell| cell.offset(moves.0, moves.1)).collect();
                (moved == cells).then_some((generation, moves))
            });
            let cycle = Cycle::find(Strips::from_points(first).unwrap(), rule, topology, |at, _| at < LONGEST).unwrap();
            assert_eq!(cycle.map(|cycle| (cycle.phases.len() as u64, cycle.moves)), expected, "seed {seed}");
            periodic += usize::from(expected.is_some_and(|(period, _)| period > 1));
        }
        assert!(periodic > 10, "{periodic}");
    }
}
