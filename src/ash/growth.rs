//! Growth that is periodic, such as a switch engine's or a gun's: what grows, its `yl` code, and what is only ash.
//!
//! The population has risen by the same amount in each of several periods. The objects are compared with those of a
//! few periods before. A new one that ends an evenly spaced row of its like makes that row a *trail*. An old one that
//! is in no trail, and that nothing disturbs, is ash. The rest are the *engines*, and each is run alone for its
//! population in every generation, from which Catagolue derives its code.

use md5::{Digest, Md5};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    lattice::{LAP, Lattice},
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
/// An engine is run with what lies this near it, which it may still need.
const NEAR: i64 = 64;
/// A ship this near an engine, and in no trail, is its escort.
const ESCORT_GAP: i64 = 16;
/// The fewest generations over which objects are compared. The cells may repeat more slowly than their number.
const SHORTEST_SPAN: u64 = 256;

/// The population rises by `cells` every `period`.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub period: u64,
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

    /// The same rate with its least period of whole laps, given the population at each lap of one period, both ends
    /// included.
    pub fn reduced(self, populations: &[u64]) -> Self {
        let laps = populations.len() - 1;
        let rate_over = |lag: usize| {
            let cells = populations[lag] as i64 - populations[0] as i64;
            let is_steady = populations.windows(lag + 1).all(|ends| ends[lag] as i64 - ends[0] as i64 == cells);
            is_steady.then_some(Self { period: lag as u64 * LAP, cells })
        };
        (1..laps).filter(|&lag| laps.is_multiple_of(lag)).find_map(rate_over).unwrap_or(self)
    }

    /// The generations over which the growth is studied.
    pub fn span(self) -> u64 {
        SHORTEST_SPAN.max(2 * self.period).next_multiple_of(self.period)
    }
}

/// What grows for ever.
pub(super) struct GrowingPart {
    /// Its number among [`Shapes::objects`].
    pub object: u32,
    pub cells: Vec<Point>,
}

/// An object in one generation: its cells from the first one, and where that is.
type PlacedCells = (Vec<Point>, Point);

/// The objects of one generation, and the cells that are part of none.
pub(super) struct Snapshot {
    objects: Vec<Sighting>,
    active: Vec<Point>,
}

impl Snapshot {
    /// From the cells of the lattice, taken for what they seem to be, and the ships lifted from it.
    pub fn of(mut active: Vec<Point>, fleet: &[Sighting], generation: u64, shapes: &mut Shapes) -> Self {
        let mut objects = fleet.to_vec();
        for gap in [2, 8] {
            for cluster in clusters(&mut std::mem::take(&mut active), gap) {
                match shapes.identify(&cluster, generation, LONGEST_OBJECT, Sought::Anything) {
                    Some(found) => objects.extend(found),
                    None => active.extend(cluster),
                }
            }
        }
        Self { objects, active }
    }
}

/// Tells the ash from the engines, given snapshots of a span ago and of now. `None` if the engines do not account for
/// the rate.
pub(super) fn dissect(
    [before, after]: [Snapshot; 2],
    now: u64,
    rate: Rate,
    like: &Lattice,
    shapes: &mut Shapes,
) -> Option<(Vec<Sighting>, Vec<GrowingPart>)> {
    let spot = |object: &Sighting| {
        let first = shapes.cells_at(object, now).next().unwrap_or_default();
        (Vec::from_iter(shapes.cells_at(object, now).map(|cell| cell.offset(-first.x, -first.y))), first)
    };
    let [old, all] = [&before, &after].map(|snapshot| FxHashSet::from_iter(snapshot.objects.iter().map(spot)));
    let trails = trails(&all, &old, rate.span());
    let (trail, mut ash): (Vec<Sighting>, Vec<_>) =
        after.objects.iter().partition(|object| trails.contains(&spot(object)));
    let mut active = after.active;
    let mut give_to_engines = |active: &mut Vec<Point>, belongs: &dyn Fn(&Sighting) -> bool| {
        active.extend(ash.extract_if(.., |object| belongs(object)).flat_map(|object| shapes.cells_at(&object, now)));
    };
    give_to_engines(&mut active, &|object| !old.contains(&spot(object)));

    let surroundings = |cells: &[Point], objects: &[Sighting], shapes: &Shapes| {
        let near = bounds_of(cells.iter().copied()).grown(NEAR);
        let objects =
            objects.iter().filter(|object| shapes.cells_at(object, now).take(1).any(|first| near.contains(first)));
        let cells = cells.iter().copied().chain(objects.flat_map(|object| shapes.cells_at(object, now)));
        Universe::new(cells.collect(), shapes.rule(), Topology::PLANE)
    };
    for cells in clusters(&mut active.clone(), ENGINE_GAP) {
        let mut universe = surroundings(&cells, &after.objects, shapes);
        let mut rotor = CellSet::default();
        for _ in 0..rate.period.max(SHORTEST_SPAN) {
            universe.step();
            rotor.extend(universe.changes());
        }
        let escorted = bounds_of(cells).grown(ESCORT_GAP);
        give_to_engines(&mut active, &|object| match shapes.of(object).moves {
            (0, 0) => is_disturbed(object, shapes, &rotor),
            _ => shapes.cells_at(object, now).any(|cell| escorted.contains(cell)),
        });
    }

    // An oscillator or a ship of a long period has been taken for active so far.
    let mut engines = clusters(&mut active, ENGINE_GAP);
    engines.retain(|cells| {
        shapes.identify(cells, now, rate.span(), Sought::Anything).map(|found| ash.extend(found)).is_none()
    });
    let mut growers = |engines: &[Vec<Point>]| {
        let mut growers = Vec::new();
        let mut rise = 0;
        for cells in engines {
            let populations = populations(surroundings(cells, &trail, shapes), rate.span(), like)?;
            rise += populations[rate.period as usize] - populations[0];
            let object = Object::coded(&linear_code(&populations)?, shapes.rule()).ok()?;
            growers.push(GrowingPart { object: shapes.number(object), cells: cells.clone() });
        }
        (rise == rate.cells).then_some(growers)
    };
    // Engines that lie apart may yet work together.
    let growers = growers(&engines).or_else(|| (engines.len() > 1).then(|| growers(&[engines.concat()]))?)?;
    Some((ash, growers))
}

/// The objects in evenly spaced rows that end in one that is not `old`.
fn trails(all: &FxHashSet<PlacedCells>, old: &FxHashSet<PlacedCells>, span: u64) -> FxHashSet<PlacedCells> {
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
    zone.any(|cell| rotor.contains(cell.offset(object.origin.x, object.origin.y)) && !is_own_rotor(cell))
}

/// The population in each generation of two spans, after one in which what was cut off may die down.
fn populations(mut universe: Universe, span: u64, like: &Lattice) -> Option<Vec<i64>> {
    let mut populations = vec![0; 3 * span as usize];
    // A lattice shows only every eighth generation, but is so much quicker that it pays to run eight.
    for first in 0..LAP as usize {
        let mut lattice = like.with_cells(&universe.cells().sorted()).ok()?;
        for population in populations[first..].iter_mut().step_by(LAP as usize) {
            *population = lattice.population() as i64;
            lattice.run(1).ok()?;
        }
        universe.step();
    }
    Some(populations.split_off(span as usize))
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
