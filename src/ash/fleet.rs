//! The ships that have been lifted out of the lattice, so that they cost nothing as they fly.
//!
//! Nothing here is a guess. A ship is lifted only if it will never come near another lifted one, and if it is beyond
//! the fence and getting no closer. Whenever the fence moves out towards one, that lands again, as the cells that it
//! has then. So the lattice and the fleet together are always exactly what the pattern has become.

use super::{
    lattice::{LAP, Lattice, TooWide},
    pane::{SIDE, population},
    shapes::{Shapes, Sighting, Sought, clusters},
    tuning::{REMOTE, SMALL_SHIP, longest_ship_period, most_ship_cells, ship_gap},
};
use crate::life::{Point, Rect, bounds_of};

/// Cells affect each other only within two. The half allows for rounding.
const APART: f64 = 2.5;
/// The fence is looked at after each lap, in which the cells within it spread no faster than light.
const BEYOND: f64 = APART + LAP as f64;

/// A rectangle that holds a ship from now on, as it slides at the ship's mean speed.
#[derive(Clone, Copy)]
struct Wake {
    /// For x and for y, the least and the greatest now.
    edges: [[f64; 2]; 2],
    velocity: [f64; 2],
}

impl Wake {
    fn of(ship: &Sighting, shapes: &Shapes, now: u64) -> Self {
        let shape = shapes.of(ship);
        let age = (now - ship.generation) as f64;
        let origin = [ship.origin.x, ship.origin.y];
        let velocity = shape.velocity();
        let edges = [0, 1].map(|axis| shape.hull[axis].map(|edge| edge + origin[axis] as f64 + velocity[axis] * age));
        Self { edges, velocity }
    }

    fn has_left(&self, fence: Rect) -> bool {
        let sides = [[fence.x, fence.right() - 1], [fence.y, fence.bottom() - 1]];
        fence.is_empty()
            || (0..2).any(|axis| {
                let [least, greatest] = self.edges[axis];
                let speed = self.velocity[axis];
                speed >= 0.0 && least > sides[axis][1] as f64 + BEYOND
                    || speed <= 0.0 && greatest < sides[axis][0] as f64 - BEYOND
            })
    }

    /// Whether there is a time to come at which the two are near on both axes.
    fn may_meet(&self, other: &Self) -> bool {
        let mut from = 0f64;
        let mut until = f64::MAX;
        for axis in 0..2 {
            // They are near while the way that this has gained on the other lies between these.
            let least = other.edges[axis][0] - self.edges[axis][1] - APART;
            let greatest = other.edges[axis][1] - self.edges[axis][0] + APART;
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                from = from.max((least / speed).min(greatest / speed));
                until = until.min((least / speed).max(greatest / speed));
            } else if least > 0.0 || greatest < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

/// Ships that are known to fly well together, and may be lifted.
struct Flotilla {
    cells: Vec<Point>,
    ships: Vec<Sighting>,
}

#[derive(Default)]
pub(super) struct Fleet {
    pub ships: Vec<Sighting>,
    /// Kept for its memory.
    outskirts: Vec<Point>,
}

impl Fleet {
    /// Lifts the ships that have left all else behind, and says whether there were any. The fence must be tightened
    /// a lap later, when the second layer has forgotten them too.
    pub fn lift(&mut self, lattice: &mut Lattice, shapes: &mut Shapes, now: u64) -> bool {
        let cells = &mut self.outskirts;
        let most = most_ship_cells(now);
        let (mut core, home) = outskirts(lattice, most, cells);
        let near = core.grown(BEYOND as i64);
        if cells.is_empty() || !core.is_empty() && cells.iter().all(|&cell| near.contains(cell)) {
            return false;
        }
        // The lattice's panes lie on multiples of their side.
        let panes_around = |cells: &[Point]| {
            let bounds = bounds_of(cells.iter().copied());
            let down = |edge: i64| edge.div_euclid(SIDE) * SIDE;
            Rect::between(
                down(bounds.x),
                down(bounds.y),
                down(bounds.right() - 1) + SIDE,
                down(bounds.bottom() - 1) + SIDE,
            )
        };
        let mut leaving = Vec::new();
        for cells in clusters(cells, ship_gap(now)) {
            let is_clear = core.is_empty() || !cells.iter().any(|&cell| near.contains(cell));
            let is_small = cells.len() <= SMALL_SHIP;
            let may_be_ship = is_clear && (is_small || cells.len() <= most && !home.contains(cells[0]));
            match may_be_ship.then(|| shapes.identify(&cells, now, longest_ship_period(now), Sought::Ship)).flatten() {
                Some(ships) => leaving.push(Flotilla { cells, ships: ships.collect() }),
                None => core = core.union(panes_around(&cells)),
            }
        }
        if leaving.is_empty() {
            return false;
        }

        let wake = |ship| Wake::of(ship, shapes, now);
        let may_meet = |ours: &[Sighting], theirs: &[Sighting]| {
            ours.iter().any(|ship| {
                theirs.iter().any(|other| Wake::of(ship, shapes, now).may_meet(&Wake::of(other, shapes, now)))
            })
        };
        let mut is_free = Vec::from_iter(leaving.iter().enumerate().map(|(index, flotilla)| {
            let mut others = leaving[..index].iter().chain(&leaving[index + 1..]);
            !may_meet(&flotilla.ships, &self.ships) && !others.any(|other| may_meet(&flotilla.ships, &other.ships))
        }));
        // Each that stays widens the core, and so may keep others.
        loop {
            let before = core;
            for (flotilla, is_free) in leaving.iter().zip(&mut is_free) {
                *is_free &= flotilla.ships.iter().all(|ship| wake(ship).has_left(core));
                if !*is_free {
                    core = core.union(panes_around(&flotilla.cells));
                }
            }
            if core == before {
                break;
            }
        }
        for (flotilla, _) in leaving.iter().zip(&is_free).filter(|&(_, &is_free)| is_free) {
            flotilla.cells.iter().for_each(|&cell| lattice.toggle(cell, 1));
            self.ships.extend(&flotilla.ships);
        }
        is_free.contains(&true)
    }

    /// Lands the ships that the fence has come near.
    #[inline]
    pub fn land(&mut self, lattice: &mut Lattice, shapes: &Shapes, now: u64) -> Result<(), TooWide> {
        while let Some(index) =
            self.ships.iter().position(|ship| !Wake::of(ship, shapes, now).has_left(lattice.fence()))
        {
            let ship = self.ships.remove(index);
            lattice.make_room(bounds_of(shapes.cells_at(&ship, now)))?;
            shapes.cells_at(&ship, now).for_each(|cell| lattice.toggle(cell, 1));
        }
        Ok(())
    }

    pub fn population(&self, shapes: &Shapes, now: u64) -> u64 {
        self.ships.iter().map(|ship| shapes.cells_at(ship, now).len() as u64).sum()
    }
}

/// Lists the live cells outside the *core*: the bounds of the panes that sleep or are too full to hold only ships.
/// Returns the core, and the area in which only small ships are looked for.
fn outskirts(lattice: &Lattice, most_ship_cells: usize, cells: &mut Vec<Point>) -> (Rect, Rect) {
    let mut core = lattice.bounds_asleep();
    let home = if core.is_empty() { core } else { core.grown(REMOTE) };
    for site in lattice.sites_awake() {
        let most = if home.contains(site.rect.corner()) { SMALL_SHIP } else { most_ship_cells };
        if !core.contains(site.rect.corner()) && population(site.pane) as usize > 2 * most {
            core = core.union(site.rect);
        }
    }
    cells.clear();
    lattice
        .sites_awake()
        .filter(|site| !core.contains(site.rect.corner()))
        .for_each(|site| lattice.list_cells(&site, cells));
    (core, home)
}
