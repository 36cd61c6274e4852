//! The truth that `shrink` and `weld` are tested against: every background, tried cell by cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::life::{Point, Random, Rect, Rule, Topology, plain};

pub type BruteForceCells = BTreeSet<Point>;

/// Michael Simkin's gun. It fires to the north-west every 120 generations, which leaves room for a stream to cross.
pub const SIMKIN_GUN: &str =
    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!";

/// How a pattern differs from a background in each generation, according to the plain stepper.
pub fn differences(
    start: &BruteForceCells,
    background: &BruteForceCells,
    rule: Rule,
    generations: usize,
) -> Vec<BruteForceCells> {
    let frames = std::iter::successors(Some(start.clone()), |cells| Some(plain::step(cells, &rule, &Topology::PLANE)));
    frames.take(generations + 1).map(|cells| &cells ^ background).collect()
}

/// Every background within `area` that agrees with `given`, and on which each run of differences happens.
pub fn backgrounds(
    rule: Rule,
    area: Rect,
    given: &BTreeMap<Point, bool>,
    runs: &[Vec<BruteForceCells>],
) -> Vec<BruteForceCells> {
    let code = |centre: Point, cells: &BruteForceCells| {
        centre.block().iter().rev().fold(0, |code, cell| code << 1 | usize::from(cells.contains(cell)))
    };
    let steps = |centre: Point| {
        let pairs = runs.iter().flat_map(|run| run.array_windows());
        BTreeSet::from_iter(pairs.map(|[now, next]| (code(centre, now), next.contains(&centre))))
    };
    // A block is complete once its bottom right cell is chosen.
    let order =
        Vec::from_iter(area.grown(2).points().map(|cell| (cell, cell.offset(-1, -1), steps(cell.offset(-1, -1)))));
    let (mut found, mut stack) = (Vec::new(), vec![(0, BruteForceCells::new())]);
    while let Some((place, cells)) = stack.pop() {
        let Some(&(cell, centre, ref steps)) = order.get(place) else {
            found.push(cells);
            continue;
        };
        let is_allowed =
            |&alive: &bool| given.get(&cell).map_or(area.contains(cell) || !alive, |&state| state == alive);
        for alive in [false, true].into_iter().filter(is_allowed) {
            let mut cells = cells.clone();
            cells.extend(alive.then_some(cell));
            let (resting, is_alive) = (code(centre, &cells), cells.contains(&centre));
            if steps.iter().all(|&(difference, differs)| rule.next(resting ^ difference) == (is_alive != differs)) {
                stack.push((place + 1, cells));
            }
        }
    }
    found
}

/// What a small soup comes to, with its period, if that is a still life or an oscillator of at most this side.
pub fn small_ash(random: &mut Random, rule: Rule, side: u64) -> Option<(BruteForceCells, usize)> {
    let mut frames =
        vec![BruteForceCells::from_iter(Rect::new(0, 0, side, side).points().filter(|_| random.chance(0.5)))];
    while frames.len() < 16 {
        let next = plain::step(frames.last()?, &rule, &Topology::PLANE);
        let bounds = crate::life::bounds_of(next.iter().copied());
        if next.is_empty() || bounds.width.max(bounds.height) > side + 2 {
            return None;
        }
        if let Some(before) = frames.iter().rev().position(|cells| *cells == next) {
            return (bounds.width.max(bounds.height) <= side).then_some((next, before + 1));
        }
        frames.push(next);
    }
    None
}
