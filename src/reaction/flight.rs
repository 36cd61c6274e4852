//! A spaceship at a place and a time, from which its cells in any generation follow, earlier or later.

use std::sync::Arc;

use crate::{
    life::{CellSet, Cycle, Error, Point, Rect, Rule, Strips, Topology, bounds_of},
    simulate::Universe,
};

/// The most generations for which a ship is followed along its lane.
pub(super) const MAX_LANE: u64 = 40_000;

/// The most cells that a ship may have.
pub(super) const MAX_SHIP_CELLS: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Flight {
    /// Its cells in reading order, in `generation` and the rest of one period.
    phases: Arc<[Vec<Point>]>,
    /// The bounds of all those.
    envelope: Rect,
    generation: i64,
    /// How far it goes in a period.
    pub moves: (i64, i64),
}

impl Flight {
    /// The flight of these cells, if on their own they are a ship of at most this period.
    pub fn of(cells: Vec<Point>, rule: Rule, generation: i64, longest_period: u64) -> Option<Self> {
        let most = 4 * cells.len() as u64 + 32;
        let keep_looking = |age, cells: &Strips| age < longest_period && cells.population() <= most;
        let cycle = Cycle::find(Strips::from_points(cells).ok()?, rule, Topology::PLANE, keep_looking).ok()??;
        (cycle.moves != (0, 0)).then(|| {
            let phases: Arc<[_]> = cycle.phases.iter().map(|phase| Vec::from_iter(phase.points())).collect();
            Self { envelope: bounds_of(phases.iter().flatten().copied()), phases, generation, moves: cycle.moves }
        })
    }

    /// The ship that a cell is part of. Its parts may lie up to `widest_gap` apart.
    pub fn around(
        cell: Point,
        universe: &Universe,
        generation: i64,
        (widest_gap, longest_period): (i64, u64),
    ) -> Option<Self> {
        let gaps = [1, 2, 4, 8].into_iter().take_while(|&gap| gap <= widest_gap);
        let mut clusters = Vec::from_iter(gaps.map_while(|gap| universe.cells().cluster(cell, gap, MAX_SHIP_CELLS)));
        clusters.dedup();
        clusters.into_iter().find_map(|cells| Self::of(cells, universe.rule(), generation, longest_period))
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The whole periods flown by a generation, and the phase then.
    fn laps(&self, generation: i64) -> (i64, usize) {
        let (age, period) = (generation - self.generation, self.phases.len() as i64);
        (age.div_euclid(period), age.rem_euclid(period) as usize)
    }

    /// In reading order.
    pub fn cells_at(&self, generation: i64) -> impl Iterator<Item = Point> {
        let ((laps, phase), (dx, dy)) = (self.laps(generation), self.moves);
        self.phases[phase].iter().map(move |cell| cell.offset(laps * dx, laps * dy))
    }

    /// A rectangle that holds it in this generation, and that keeps holding it if moved along with it.
    pub(super) fn envelope_at(&self, generation: i64) -> Rect {
        let (laps, (dx, dy)) = (self.laps(generation).0, self.moves);
        self.envelope.offset(laps * dx, laps * dy)
    }

    /// Whether all its cells are alive.
    pub(super) fn is_in(&self, cells: &CellSet, generation: i64) -> bool {
        self.cells_at(generation).all(|cell| cells.contains(cell))
    }

    /// Whether all its cells are alive, and none that touches them.
    pub(super) fn is_apart_in(&self, cells: &CellSet, generation: i64) -> bool {
        self.is_in(cells, generation) && {
            let own = CellSet::from_iter(self.cells_at(generation));
            own.points().flat_map(Point::block).all(|cell| own.contains(cell) || !cells.contains(cell))
        }
    }

    /// The same ship on the same lane, some generations behind.
    pub fn delayed(&self, generations: i64) -> Self {
        Self { generation: self.generation + generations, ..self.clone() }
    }

    /// The first generation from which it is past `area` for good.
    pub(super) fn clears(&self, area: Rect) -> i64 {
        self.generation + self.phases.len() as i64 * laps_to_pass(self.envelope, self.moves, area)
    }

    /// The last generation up to which it has yet to reach `area`.
    pub(super) fn approaches(&self, area: Rect) -> i64 {
        let backwards = (-self.moves.0, -self.moves.1);
        self.generation - self.phases.len() as i64 * laps_to_pass(self.envelope, backwards, area)
    }

    pub(super) fn has_velocity_of(&self, other: &Self) -> bool {
        self.lane().has_velocity_of(other.lane())
    }

    /// Its lane from where it was first seen.
    pub(super) fn lane(&self) -> Lane {
        self.lane_from(self.generation)
    }

    /// What is left of its lane from a generation on.
    pub(super) fn lane_from(&self, generation: i64) -> Lane {
        Lane { start: self.envelope_at(generation).grown(1), direction: self.moves, period: self.period() as i64 }
    }

    /// Its lane up to a generation.
    pub(super) fn lane_until(&self, generation: i64) -> Lane {
        let lane = self.lane_from(generation);
        Lane { direction: (-self.moves.0, -self.moves.1), period: -lane.period, ..lane }
    }

    /// Whether it is ahead of a slower ship that flies the same way, and so stays ahead.
    pub(super) fn outruns(&self, other: &Self, generation: i64) -> bool {
        let (ours, theirs) = (self.moves, other.moves);
        let along = |moves, ship: &Self| dot(moves, ours) * i128::from(ship.period());
        let ((rear, _), (_, front)) =
            (self.lane_from(generation).start_along(ours), other.lane_from(generation).start_along(ours));
        // The other's envelope may jump a period ahead just before this one's does.
        dot(across(ours), theirs) == 0 && along(ours, other) > along(theirs, self) && rear > front + dot(theirs, ours)
    }
}

/// The fewest moves, which may be fewer than none, after which a rectangle lies beyond one side of `area`.
fn laps_to_pass(start: Rect, (dx, dy): (i64, i64), area: Rect) -> i64 {
    let ways = [
        (area.right() - start.x, dx),
        (start.right() - area.x, -dx),
        (area.bottom() - start.y, dy),
        (start.bottom() - area.y, -dy),
    ];
    let laps = ways.into_iter().filter(|&(_, speed)| speed > 0).map(|(way, speed)| (way + speed - 1).div_euclid(speed));
    laps.min().expect("a ship moves")
}

/// All that a rectangle covers as it slides one way for ever. It includes a ship's neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    start: Rect,
    direction: (i64, i64),
    /// The generations in which its ship goes that far, which are negative on a lane that leads in.
    period: i64,
}

impl Lane {
    /// The lane under a motion of the plane.
    pub fn carried(self, motion: impl Fn(Point) -> Point) -> Self {
        let (first, last) = (self.start.corner(), Point::new(self.start.right() - 1, self.start.bottom() - 1));
        let (from, to) = (motion(first), motion(first.offset(self.direction.0, self.direction.1)));
        Self { start: bounds_of([from, motion(last)]), direction: (to.x - from.x, to.y - from.y), ..self }
    }

    pub fn has_velocity_of(self, other: Self) -> bool {
        let scaled = |(dx, dy): (i64, i64), by: i64| (dx * by, dy * by);
        scaled(self.direction, other.period) == scaled(other.direction, self.period)
    }

    /// Two convex shapes are apart if their shadows on some axis are, and only the normals of their edges matter.
    pub fn crosses(self, other: Self) -> bool {
        let is_before = |first: Self, second: Self, axis| {
            let are_parting = dot(first.direction, axis) <= 0 && dot(second.direction, axis) >= 0;
            are_parting && first.start_along(axis).1 < second.start_along(axis).0
        };
        let mut axes = [(1, 0), (0, 1), across(self.direction), across(other.direction)].into_iter();
        !axes.any(|axis| is_before(self, other, axis) || is_before(other, self, axis))
    }

    /// The least and the greatest of the first rectangle's cells, measured along an axis.
    fn start_along(self, axis: (i64, i64)) -> (i128, i128) {
        let (left, top, right, bottom) = (self.start.x, self.start.y, self.start.right() - 1, self.start.bottom() - 1);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|corner| dot(corner, axis));
        corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }
}

fn dot(a: (i64, i64), b: (i64, i64)) -> i128 {
    i128::from(a.0) * i128::from(b.0) + i128::from(a.1) * i128::from(b.1)
}

fn across((dx, dy): (i64, i64)) -> (i64, i64) {
    (-dy, dx)
}

pub(super) fn lane_too_long() -> Error {
    Error::too_large(format!("a ship takes over {MAX_LANE} generations, which is the limit, to cross so large a board"))
}
