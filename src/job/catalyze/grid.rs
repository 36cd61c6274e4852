//! Many reactions as one pattern, in which none ever meets another.
//!
//! All that a settled reaction ever holds lies in a box, or in copies of that box which move as its ships do. Two such
//! boxes meet only if one lies from the other along the difference of their velocities. So the reactions that send
//! nothing out stand in rows, and the others follow on a line whose slope is that of no such difference.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    life::{Pattern, Rect, Result, Topology, bounds_of},
    reaction::{MAX_SETTLING, Settler},
    simulate::Universe,
};

/// The work of following all the reactions, which is about five seconds, and the least for each.
const WORK: u64 = 5_000_000;
const LEAST_WORK: u64 = 500;
/// The room on each side of a reaction that is not seen to settle. Nothing crosses it in fewer generations.
const CHAOS_ROOM: i64 = 10_000;
/// Each reaction is moved by a multiple of this.
const ROUND: i64 = 10;

/// How far something moves, and in how many generations.
type Velocity = ((i64, i64), i64);
type Vector = (i64, i64);

const STILL: Velocity = ((0, 0), 1);
/// Those of the glider and the small spaceships, which chaos is likely to send out.
const COMMON: [Vector; 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)];

/// Where a reaction can ever be.
struct Footprint {
    area: Rect,
    ships: Vec<Velocity>,
    settles: bool,
}

impl Footprint {
    fn of(reaction: &Pattern, work: u64) -> Self {
        let universe = Universe::new(reaction.cells.points().collect(), reaction.rule(), Topology::PLANE);
        let mut settler = Settler::new(universe, Rect::default(), MAX_SETTLING);
        let mut spent = 0;
        let mut end = None;
        while end.is_none() && spent < work {
            end = settler.step();
            spent += settler.take_work();
        }
        let Some(settled) = end.and_then(Result::ok).filter(|settled| settled.stream.is_empty()) else {
            let area = reaction.bounds().unwrap_or_default().grown(CHAOS_ROOM);
            return Self { area, ships: COMMON.map(|moves| (moves, 4)).into(), settles: false };
        };
        let mut footprint = Self { area: settled.fence, ships: Vec::new(), settles: true };
        for ship in settled.ships {
            // Where it would have been in generation 0.
            let period = ship.period() as i64;
            let start = bounds_of((0..period).flat_map(|generation| ship.cells_at(generation)));
            footprint.area = footprint.area.union(start.grown(ship.moves.0.abs().max(ship.moves.1.abs())));
            footprint.ships.push((ship.moves, period));
        }
        footprint.area = footprint.area.grown(2);
        footprint
    }
}

fn dot(a: Vector, b: Vector) -> i64 {
    a.0 * b.0 + a.1 * b.1
}

/// The least and the greatest of a box's corners, measured along an axis.
fn shadow(area: Rect, axis: Vector) -> (i64, i64) {
    let across = [area.x, area.right()].map(|x| x * axis.0);
    let down = [area.y, area.bottom()].map(|y| y * axis.1);
    (across[0].min(across[1]) + down[0].min(down[1]), across[0].max(across[1]) + down[0].max(down[1]))
}

/// The direction of the line, and the axes on which the boxes along it must cast separate shadows.
fn line(footprints: &[Footprint]) -> (Vector, Vec<Vector>) {
    let velocities = BTreeSet::from_iter(footprints.iter().flat_map(|each| &each.ships).chain([&STILL]));
    let mut normals = BTreeSet::new();
    for &&((ax, ay), a_period) in &velocities {
        let across =
            |&&((bx, by), b_period): &&Velocity| (by * a_period - ay * b_period, ax * b_period - bx * a_period);
        normals.extend(velocities.iter().map(across).filter(|&normal| normal != (0, 0)));
    }
    let length = |(x, y): Vector| (x.abs() + y.abs()) as f64;
    let openness = |direction: Vector| {
        let angles = normals.iter().map(|&normal| dot(normal, direction).abs() as f64 / length(normal));
        angles.fold(f64::INFINITY, f64::min) / length(direction)
    };
    // There are more slopes here than normals, so one is left.
    let directions = (1..=normals.len() as i64 + 1).flat_map(|x| (1..=3).map(move |y| (x, y)));
    let direction = directions.rev().max_by(|&a, &b| openness(a).total_cmp(&openness(b))).expect("there is one");
    (direction, normals.into_iter().filter(|&normal| dot(normal, direction) > 0).chain([direction]).collect())
}

/// How far each is moved.
fn offsets(footprints: &[Footprint]) -> Vec<Vector> {
    let quiet = || footprints.iter().filter(|each| each.ships.is_empty());
    let cell = quiet().map(|each| each.area).fold(Rect::default(), Rect::union);
    let pitch = [cell.width, cell.height].map(|side| side.next_multiple_of(ROUND as u64) as i64);
    let columns = quiet().count().saturating_sub(1).isqrt() as i64 + 1;
    let mut offsets = vec![(0, 0); footprints.len()];
    let mut rows = Rect::default();
    for (place, index) in (0..).zip((0..footprints.len()).filter(|&index| footprints[index].ships.is_empty())) {
        offsets[index] = (place % columns * pitch[0], place / columns * pitch[1]);
        rows = rows.union(cell.offset(offsets[index].0, offsets[index].1));
    }

    let ((x, y), axes) = line(footprints);
    let step = (ROUND * x, ROUND * y);
    let mut last = Some(rows).filter(|rows| !rows.is_empty());
    let mut moving = Vec::from_iter((0..footprints.len()).filter(|&index| !footprints[index].ships.is_empty()));
    moving.sort_by_key(|&index| !footprints[index].settles);
    for index in moving {
        let area = footprints[index].area;
        let steps_past =
            |last: Rect, axis| (shadow(last, axis).1 - shadow(area, axis).0).div_euclid(dot(step, axis)) + 1;
        let steps = last.and_then(|last| axes.iter().map(|&axis| steps_past(last, axis)).max()).unwrap_or(0);
        offsets[index] = (steps * step.0, steps * step.1);
        last = Some(area.offset(offsets[index].0, offsets[index].1));
    }
    offsets
}

/// Lays out reactions of one rule on the open plane, so that each runs for ever as it would alone.
///
/// Those that send out no ship stand in rows, the first in its own place, and the others on a slanting line. Each
/// caption becomes a comment, with how far its reaction was moved. A reaction that is not seen to settle, within about
/// five seconds for all, cannot meet another for 10,000 generations, and its comment says so.
///
/// ```
/// use still_life::{Pattern, reaction_grid};
///
/// let glider = Pattern::example("glider").unwrap();
/// let both = reaction_grid(&[(&glider, "one".into()), (&glider, "two".into())])?;
/// assert_eq!(both.population(), 10);
/// assert_eq!(both.comments()[0], "one; moved by 0,0");
/// # Ok::<(), still_life::Error>(())
/// ```
pub fn reaction_grid(reactions: &[(&Pattern, String)]) -> Result<Pattern> {
    let work = (WORK / reactions.len().max(1) as u64).max(LEAST_WORK);
    let footprints: Vec<_> = reactions.par_iter().map(|(reaction, _)| Footprint::of(reaction, work)).collect();
    let mut cells = Vec::new();
    let mut comments = Vec::new();
    for (((reaction, caption), footprint), (dx, dy)) in reactions.iter().zip(&footprints).zip(offsets(&footprints)) {
        cells.extend(reaction.live_cells()?.iter().map(|cell| cell.offset(dx, dy)));
        let caveat =
            if footprint.settles { String::new() } else { format!("; alone for {CHAOS_ROOM} generations at least") };
        comments.push(format!("{caption}; moved by {dx},{dy}{caveat}"));
    }
    let mut pattern = Pattern::from_cells(cells, reactions.first().map(|(first, _)| first.rule()).unwrap_or_default())?;
    pattern.set_comments(comments);
    Ok(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Point, Random, Turn};

    /// Ships in all directions and on all lanes, debris that spreads, and a gun.
    #[test]
    fn each_reaction_runs_as_it_would_alone() {
        const GENERATIONS: usize = 1500;
        const GUN: &str =
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
        let mut random = Random::keyed(0, &[]);
        let shapes = ["bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "3o$obo$obo!", "2o$2o!", "o$3o$obo$2bo!"];
        let reactions = Vec::from_iter(
            shapes.iter().flat_map(|shape| Turn::ALL.map(|turn| (*shape, turn))).chain([(GUN, Turn::None)]).map(
                |(shape, turn)| {
                    let mut pattern: Pattern = format!("x = 0, y = 0\n{shape}").parse().unwrap();
                    pattern.turn(turn).unwrap();
                    pattern.translate(random.below(3) as i64, random.below(3) as i64).unwrap();
                    pattern
                },
            ),
        );
        let run = |pattern: &Pattern| {
            let mut universe = Universe::new(pattern.cells.points().collect(), pattern.rule(), Topology::PLANE);
            (0..GENERATIONS).for_each(|_| _ = universe.step());
            universe.cells().sorted()
        };
        let grid = reaction_grid(&Vec::from_iter(reactions.iter().map(|each| (each, String::new())))).unwrap();
        let mut expected = Vec::<Point>::new();
        for (reaction, comment) in reactions.iter().zip(grid.comments()) {
            let (dx, dy) = comment.split([' ', ';']).find_map(|word| word.split_once(',')).unwrap();
            expected.extend(run(reaction).iter().map(|cell| cell.offset(dx.parse().unwrap(), dy.parse().unwrap())));
        }
        expected.sort_unstable();
        assert!(run(&grid) == expected);
        assert_eq!(grid.comments().iter().filter(|comment| comment.contains("at least")).count(), 1);
    }
}
