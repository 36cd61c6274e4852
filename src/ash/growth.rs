//! Growth that is periodic, such as a switch engine's or a gun's: what grows, its `yl` code, and what is only ash.
//!
//! The population has risen by the same amount in each of several periods. The pattern is run for two more, and its
//! objects before and after are compared. A new one that ends an evenly spaced row of its like makes that row a
//! *trail*. One that stays undisturbed and is in no trail is ash. The rest are the *engines*, and each is run alone
//! for its population in every generation, from which Catagolue derives its code.

use md5::{Digest, Md5};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    shapes::{Shapes, Sighting, Sought, clusters},
    tuning::{INTERVAL, LONGEST_GROWTH_LOOKS, STEADY_LOOKS},
};
use crate::{
    census::Object,
    life::{CellSet, Point, Topology, bounds_of},
    simulate::Universe,
};

/// The longest period of an object in a trail.
const LONGEST_OBJECT: u64 = 64;
/// The fewest objects in a trail.
const SHORTEST_TRAIL: i64 = 4;
/// Engines that lie further apart than this are taken one by one.
const ENGINE_GAP: i64 = 32;
/// An engine is run with this much of its trail, which it may still need.
const TRAIL_KEPT: i64 = 64;

/// The population rises by `cells` every `period`.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    period: u64,
    cells: i64,
}

impl Rate {
    /// From the population at each look, if of late it has risen steadily.
    pub fn of(populations: &[u64]) -> Option<Self> {
        (1..=LONGEST_GROWTH_LOOKS).find_map(|lag| {
            let recent = &populations[populations.len().checked_sub(lag + STEADY_LOOKS.max(3 * lag))?..];
            let mut rises = recent.windows(lag + 1).rev().map(|looks| looks[lag] as i64 - looks[0] as i64);
            let cells = rises.next().filter(|&cells| cells > 0)?;
            rises.all(|rise| rise == cells).then_some(Self { period: lag as u64 * INTERVAL, cells })
        })
    }
}

/// What grows for ever.
pub(super) struct Grower {
    /// Its number among [`Shapes::objects`].
    pub object: u32,
    pub cells: Vec<Point>,
}

/// An object in one generation: its cells from the first one, and where that is.
type Spot = (Vec<Point>, Point);

/// Tells the ash from the engines, given the cells of the lattice and the ships lifted from it. `None` if the engines
/// do not account for the rate.
pub(super) fn dissect(
    cells: Vec<Point>,
    fleet: &[Sighting],
    now: u64,
    rate: Rate,
    shapes: &mut Shapes,
) -> Option<(Vec<Sighting>, Vec<Grower>)> {
    let (span, end) = (2 * rate.period, now + 2 * rate.period);
    let mut universe = Universe::new(cells.iter().copied().collect(), shapes.rule(), Topology::PLANE);
    let mut rotor = CellSet::default();
    for _ in 0..span {
        universe.step();
        rotor.extend(universe.changes());
    }
    let (mut before, mut active) = objects_in(cells, now, shapes);
    let (mut after, _) = objects_in(universe.cells().sorted(), end, shapes);
    before.extend(fleet);
    after.extend(fleet);

    let spot = |object: &Sighting| {
        let first = shapes.cells_at(object, end).next().unwrap_or_default();
        (Vec::from_iter(shapes.cells_at(object, end).map(|cell| cell.offset(-first.x, -first.y))), first)
    };
    let (old, all): (FxHashSet<Spot>, FxHashSet<Spot>) =
        (before.iter().map(spot).collect(), after.iter().map(spot).collect());
    let trails = trails(&all, &old, span);
    let (mut ash, mut trail_cells) = (Vec::new(), Vec::new());
    for object in &before {
        let spot = spot(object);
        if !all.contains(&spot) || is_disturbed(object, shapes, &rotor) {
            active.extend(shapes.cells_at(object, now));
        } else if trails.contains(&spot) {
            trail_cells.push(Vec::from_iter(shapes.cells_at(object, now)));
        } else {
            ash.push(*object);
        }
    }

    // An oscillator or a ship of a long period has been taken for active so far.
    let mut engines = clusters(&mut active, ENGINE_GAP);
    engines.retain(|cells| {
        shapes.identify(cells, now, rate.period, Sought::Anything).map(|found| ash.extend(found)).is_none()
    });
    let mut growers = |engines: &[Vec<Point>]| {
        let (mut growers, mut rise) = (Vec::new(), 0);
        for cells in engines {
            let near = bounds_of(cells.iter().copied()).grown(TRAIL_KEPT);
            let kept = trail_cells.iter().filter(|object| near.contains(object[0])).flatten();
            let populations = populations(universe.with_cells(cells.iter().chain(kept).copied().collect()), span);
            rise += populations[rate.period as usize] - populations[0];
            let apgcode = linear_code(&populations)?;
            let object = Object::coded(&apgcode, shapes.rule()).ok()?;
            growers.push(Grower { object: shapes.number(object), cells: cells.clone() });
        }
        (rise == rate.cells).then_some(growers)
    };
    // Engines that lie apart may yet work together.
    let growers = growers(&engines).or_else(|| (engines.len() > 1).then(|| growers(&[engines.concat()]))?)?;
    Some((ash, growers))
}

/// The objects that these cells seem to be, and the cells that are part of none.
fn objects_in(mut cells: Vec<Point>, generation: u64, shapes: &mut Shapes) -> (Vec<Sighting>, Vec<Point>) {
    let mut objects = Vec::new();
    for gap in [2, 8] {
        for cluster in clusters(&mut std::mem::take(&mut cells), gap) {
            match shapes.identify(&cluster, generation, LONGEST_OBJECT, Sought::Anything) {
                Some(found) => objects.extend(found),
                None => cells.extend(cluster),
            }
        }
    }
    (objects, cells)
}

/// The objects in evenly spaced rows that end in one that is not `old`.
fn trails(all: &FxHashSet<Spot>, old: &FxHashSet<Spot>, span: u64) -> FxHashSet<Spot> {
    let mut places = FxHashMap::<&Vec<Point>, FxHashSet<Point>>::default();
    for (cells, place) in all {
        places.entry(cells).or_default().insert(*place);
    }
    let mut trails = FxHashSet::default();
    for (cells, last) in all.difference(old) {
        let alike = &places[cells];
        for other in
            alike.iter().filter(|other| (1..=span).contains(&other.x.abs_diff(last.x).max(other.y.abs_diff(last.y))))
        {
            let back = |steps: i64| last.offset(steps * (other.x - last.x), steps * (other.y - last.y));
            if (2..SHORTEST_TRAIL).all(|steps| alike.contains(&back(steps))) {
                trails.extend(
                    (0..).map(back).take_while(|place| alike.contains(place)).map(|place| (cells.clone(), place)),
                );
            }
        }
    }
    trails
}

/// Whether cells have changed in or next to an object that stays, other than by its own doing.
fn is_disturbed(object: &Sighting, shapes: &Shapes, rotor: &CellSet) -> bool {
    let shape = shapes.of(object);
    let is_own_rotor = |cell: Point| {
        let phases = shape.phases.iter().filter(|phase| phase.binary_search(&cell).is_ok()).count();
        0 < phases && phases < shape.phases.len()
    };
    let mut zone = shape.phases.iter().flatten().flat_map(|cell| cell.block());
    shape.moves == (0, 0)
        && zone.any(|cell| rotor.contains(cell.offset(object.origin.x, object.origin.y)) && !is_own_rotor(cell))
}

/// The population in each generation of two spans, after one in which what was cut off may die down.
fn populations(mut universe: Universe, span: u64) -> Vec<i64> {
    let mut next = || {
        universe.step();
        universe.cells().population() as i64
    };
    Vec::from_iter((0..3 * span).map(|_| next())).split_off(span as usize)
}

/// Catagolue's code for these populations: the period of their rise, that of what is left behind, and the first three
/// moments of the rise, the last two hashed. The moments overflow as they do in apgsearch.
fn linear_code(populations: &[i64]) -> Option<String> {
    let rises = |lag: usize| populations.windows(lag + 1).map(move |ends| ends[lag] - ends[0]);
    let repeats = |lag: usize, after: usize| rises(lag).zip(rises(lag).skip(after)).all(|(early, late)| early == late);
    let period = (1..=populations.len() / 4).find(|&lag| repeats(lag, lag))?;
    let trail_period = (1..=period).find(|&after| repeats(period, after))?;
    let moment = |power| {
        rises(trail_period).take(period).fold(0i32, |sum, rise| sum.wrapping_add((rise as i32).wrapping_pow(power)))
    };
    let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    let hash = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
    (moment(1) > 0).then(|| format!("yl{period}_{trail_period}_{}_{hash}", moment(1)))
}
