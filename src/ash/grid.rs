//! What a pattern leaves on a torus or another finite grid, where no ship can leave: it is run until the whole repeats.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    remains::{Ash, Fate},
    tuning::MOST_GRID_GENERATIONS,
};
use crate::{
    census::{Object, separate},
    life::{BitGrid, Cycle, Error, Point, Rect, Result, Rule, Strips, Surface, Topology},
    reaction::Meter,
    simulate::{Cells, Engine, EngineSetup, Simulation, Vectors},
};

/// The generations between looks, a multiple of the common periods.
const INTERVAL: u64 = 120;
const MEMORY: u64 = 1 << 30;
/// The widest gap within a ship, and its longest period.
const SHIP_GAP: i64 = 8;
const SHIP_PERIOD: u64 = 1024;
/// The most cells, over all phases, of what is split into objects.
const MOST_SEPARATED: u64 = 1 << 22;

struct GridRun<'a> {
    simulation: Simulation,
    grid: Rect,
    meter: &'a Meter,
}

impl GridRun<'_> {
    async fn run(&mut self, generations: u64) -> Result<BitGrid> {
        const SLICE: u64 = 1 << 10;
        self.simulation.left = generations.into();
        while self.simulation.left.bits() > 0 {
            self.simulation.advance(SLICE)?;
            self.meter.spend(SLICE.min(generations * (self.grid.area() >> 17) as u64)).await;
        }
        self.meter.spend(1 + (self.grid.area() >> 13) as u64).await;
        Ok(self.simulation.window(self.grid))
    }
}

/// What these cells leave. `report` hears of the generations as they pass. The rule must not have B0.
pub(crate) async fn settle_grid(
    cells: &Strips,
    rule: Rule,
    topology: Topology,
    meter: &Meter,
    report: impl Fn(u64),
) -> Result<Ash> {
    let setup = EngineSetup::new(rule, topology, Vectors::default(), MEMORY);
    let grid = topology.grid().unwrap_or_default();
    let start = |cells: Strips| {
        let simulation = Simulation::new(&setup, Engine::Dense, Cells::Strips(cells), 0u32.into())?;
        Ok::<_, Error>(GridRun { simulation, grid, meter })
    };

    let mut run = start(cells.clone())?;
    let mut seen = FxHashMap::default();
    let mut now = 0;
    let mut state = run.run(0).await?;
    let first_repeated = loop {
        if let Some(then) = seen.insert(FxBuildHasher.hash_one(Vec::from_iter(state.rows())), now) {
            break then;
        }
        if now >= MOST_GRID_GENERATIONS {
            return Ok(Ash::unknown(Fate::Churns, now));
        }
        state = run.run(INTERVAL).await?;
        now += INTERVAL;
        report(now);
    };

    // A hash is no proof, so it is run round once more.
    let mut envelope = state.clone();
    let mut period = 1;
    loop {
        let next = run.run(1).await?;
        if next == state {
            break;
        }
        envelope.combine(&next, |ever, alive| ever | alive);
        period += 1;
        if period > now - first_repeated {
            return Ok(Ash::unknown(Fate::Churns, now));
        }
    }

    // The cycle begins at the first generation that is the same a period later.
    let mut lifespan = first_repeated.saturating_sub(INTERVAL);
    let mut early = start(cells.clone())?;
    state = early.run(lifespan).await?;
    let mut late = start(Strips::from_grid(&state))?;
    let mut later = late.run(period).await?;
    while state != later {
        state = early.run(1).await?;
        later = late.run(1).await?;
        lifespan += 1;
    }

    let mut copies = Vec::new();
    for seed in Vec::from_iter(envelope.points()) {
        let mut area = take_cluster(&mut envelope, seed, 2, &topology);
        let is_lane = area.len() > 4 * area.iter().filter(|(cell, _)| state.get(*cell)).count();
        area.retain(|&(cell, _)| state.get(cell));
        if !area.is_empty() {
            meter.spend(4 * area.len() as u64).await;
            copies.extend(objects_of(&area, is_lane, period, rule, topology)?);
        }
    }
    Ok(Ash::new(Fate::Settles, lifespan, copies))
}

/// Clears the cells that steps of at most `gap` link to one. Each comes with its place were the grid unrolled.
fn take_cluster(cells: &mut BitGrid, seed: Point, gap: i64, topology: &Topology) -> Vec<(Point, Point)> {
    let mut cluster = Vec::from_iter(cells.get(seed).then_some((seed, seed)));
    let mut next = 0;
    cells.set(seed, false);
    while let Some(&(cell, unrolled)) = cluster.get(next) {
        for Point { x: dx, y: dy } in Rect::new(0, 0, 1, 1).grown(gap).points() {
            // Twisted edges can be crossed only a cell at a time.
            let halfway = topology.fold(cell.offset(dx / 2, dy / 2));
            let straight = topology.fold(cell.offset(dx, dy)).filter(|_| topology.surface() == Surface::PLAIN_TORUS);
            let near = straight.or_else(|| topology.fold(halfway?.offset(dx - dx / 2, dy - dy / 2)));
            if let Some(near) = near.filter(|&near| cells.get(near)) {
                cells.set(near, false);
                cluster.push((near, unrolled.offset(dx, dy)));
            }
        }
        next += 1;
    }
    cluster
}

type PlacedObjects = Vec<(Object, Vec<Point>)>;

/// The objects in cells that repeat by themselves within `period`.
fn objects_of(
    cells: &[(Point, Point)],
    is_lane: bool,
    period: u64,
    rule: Rule,
    topology: Topology,
) -> Result<PlacedObjects> {
    let on_grid = Strips::from_points(cells.iter().map(|&(cell, _)| cell))?;
    if topology.surface() == Surface::PLAIN_TORUS {
        if let Some(copies) = unrolled_objects(cells, period.min(SHIP_PERIOD), rule, &topology) {
            return Ok(copies);
        }
        // A lane goes right round, so the ships that share it are unrolled one by one.
        if is_lane {
            let mut rest = on_grid.to_grid(topology.grid().unwrap_or_default());
            let ships = cells.iter().map(|&(seed, _)| take_cluster(&mut rest, seed, SHIP_GAP, &topology));
            let ships =
                ships.filter(|ship| !ship.is_empty()).map(|ship| unrolled_objects(&ship, SHIP_PERIOD, rule, &topology));
            if let Some(copies) = ships.collect::<Option<Vec<_>>>() {
                return Ok(copies.concat());
            }
        }
    }
    let population = on_grid.population();
    let whole = Vec::from_iter(on_grid.points());
    let cycle = Cycle::find(on_grid, rule, topology, |age, _| age < period && age * population < MOST_SEPARATED)?;
    let Some(cycle) = cycle else { return Ok(vec![(Object { population, count: 1, ..Object::default() }, whole)]) };
    let parts = separate(&cycle, &rule, &topology)?;
    Ok(parts.iter().map(|part| (Object::of(part, &topology).unturned(), part.phases[0].points().collect())).collect())
}

/// The objects that cells of a torus are on the open plane, if they do there what they do here.
fn unrolled_objects(cells: &[(Point, Point)], longest: u64, rule: Rule, torus: &Topology) -> Option<PlacedObjects> {
    let unrolled = Strips::from_points(cells.iter().map(|&(_, place)| place)).ok()?;
    let grid = torus.grid()?;
    // What is two cells short of going round cannot feel itself.
    let fits = |cells: &Strips| {
        cells.bounds().is_some_and(|bounds| bounds.width + 2 <= grid.width && bounds.height + 2 <= grid.height)
    };
    let cycle = Cycle::find(unrolled, rule, Topology::PLANE, |age, cells| age < longest && fits(cells)).ok()??;
    let parts = separate(&cycle, &rule, &Topology::PLANE).ok().filter(|_| fits(&cycle.phases[0]))?;
    let rolled = |part: &Cycle| part.phases[0].points().filter_map(|cell| torus.fold(cell)).collect();
    Some(parts.iter().map(|part| (Object::of(part, &Topology::PLANE).unturned(), rolled(part))).collect())
}
