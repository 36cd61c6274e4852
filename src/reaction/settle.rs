//! Running a pattern until all that stays repeats and all else is ships that leave for good, with a proof.
//!
//! A *fence* surrounds the pattern. Whatever crosses it is either a ship, whose flight is foretold and checked from
//! then on, or makes the fence grow. So outside the fence there are only known ships. A *window* a little larger than
//! the fence is hashed, and when it comes back to an earlier state, one more lap is run. That lap stands for all later
//! ones if it ends as it began, ships in the window included, and if no two ships can ever disturb each other: neither
//! those that have left, nor the copies of the lap's own ships that each later lap sends after them.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{
    Flight,
    lap::{Lap, streams_cross},
};
use crate::{
    life::{
        CellSet, Error, Point, Rect,
        cell_set::{SIDE, hash_of, whole_squares},
    },
    simulate::Universe,
};

/// How far anything but a ship may spread from the first bounds.
pub(super) const MAX_REACH: i64 = 1000;
/// The most cells that may change in one generation.
pub(super) const MAX_CHANGES: u64 = 1 << 16;
/// The longest period of a ship.
pub(super) const MAX_SHIP_PERIOD: u64 = 256;

/// What a pattern comes to.
#[derive(Clone, Debug)]
pub(crate) struct Settled {
    /// Of all that stays.
    pub period: u64,
    /// A generation from which all inside the fence repeats. It need not be the first.
    pub generation: u64,
    /// All that is not a leaving ship stays inside this.
    pub fence: Rect,
    /// The live cells at `generation`, but for the ships that have left. Those of a gun include ships on their way.
    pub remains: CellSet,
    /// The ships that have left by `generation`, in that order.
    pub ships: Vec<Flight>,
    /// The ships that leave in the period after it. Each later period sends the same again, so a gun has some.
    pub stream: Vec<Flight>,
}

/// What was seen of a pattern that did not settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unsettled {
    pub cause: UnsettledCause,
    pub generation: u64,
    /// At the start, and at `generation`.
    pub populations: [u64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnsettledCause {
    Spreads,
    TooBusy,
    NoRepeat,
    /// What stays repeats, but some ships may yet meet.
    ShipsConverge,
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cause, generation, populations: [first, last] } = *self;
        write!(
            f,
            "the pattern does not settle: by generation {generation} it has gone from {first} cells to {last}, "
        )?;
        match cause {
            UnsettledCause::Spreads => write!(
                f,
                "and has spread {MAX_REACH} cells, which is the limit, like a puffer, a replicator or a huge spaceship"
            ),
            UnsettledCause::TooBusy => write!(f, "and more than {MAX_CHANGES} change at once, which is the limit"),
            UnsettledCause::NoRepeat => f.write_str("and still does not repeat; that many generations are the limit"),
            UnsettledCause::ShipsConverge => {
                f.write_str("and has sent out ships that may yet meet; that many generations are the limit")
            }
        }
    }
}

impl From<Unsettled> for Error {
    fn from(unsettled: Unsettled) -> Self {
        Self::invalid(unsettled.to_string())
    }
}

/// Runs a pattern to its end, which must show within `limit` generations.
#[cfg(test)]
pub(crate) fn settle(universe: Universe, limit: u64) -> Result<Settled, Unsettled> {
    let mut settler = Settler::new(universe, Rect::default(), limit);
    loop {
        if let Some(end) = settler.step() {
            return end;
        }
    }
}

/// As `settle`, a generation at a time.
pub(crate) struct Settler {
    universe: Universe,
    generation: u64,
    limit: u64,
    first_population: u64,
    first_fence: Rect,
    /// Whole squares.
    fence: Rect,
    ships: Vec<Flight>,
    window_hash: u64,
    /// The last generation at which the window had each hash, since the fence last grew or a ship was last lost.
    seen: FxHashMap<u64, u64>,
    lap: Option<Lap>,
    has_repeated: bool,
    work: u64,
}

impl Settler {
    /// The fence starts around the cells and `area`.
    pub fn new(universe: Universe, area: Rect, limit: u64) -> Self {
        let bounds = universe.topology().grid().unwrap_or_else(|| universe.cells().bounds().union(area));
        let fence = whole_squares(bounds.grown(4));
        let mut settler = Self {
            first_population: universe.cells().population(),
            universe,
            generation: 0,
            limit,
            first_fence: fence,
            fence,
            ships: Vec::new(),
            window_hash: 0,
            seen: FxHashMap::default(),
            lap: None,
            has_repeated: false,
            work: 0,
        };
        settler.start_over();
        settler.seen.insert(settler.window_hash, 0);
        settler
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The work since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Runs one generation, and returns the end if it has come.
    pub fn step(&mut self) -> Option<Result<Settled, Unsettled>> {
        self.work += self.universe.step() + self.ships.len() as u64 / 2;
        self.generation += 1;
        let (window, mut changes) = (self.window(), 0);
        for &(corner, toggled) in self.universe.changed_squares() {
            changes += u64::from(toggled.count_ones());
            if window.contains(corner) {
                let square = self.universe.cells().square(corner);
                self.window_hash ^= hash_of((corner, square)) ^ hash_of((corner, square ^ toggled));
            }
        }
        if !self.is_outside_as_foretold() {
            self.account_for_outside();
        }
        if let Some(settled) = self.look_for_repeat() {
            return Some(Ok(settled));
        }
        let cause = if changes > MAX_CHANGES {
            UnsettledCause::TooBusy
        } else if self.spread() > MAX_REACH {
            UnsettledCause::Spreads
        } else if self.generation < self.limit || self.lap.as_ref().is_some_and(|lap| lap.start <= self.limit) {
            return None;
        } else if self.has_repeated {
            UnsettledCause::ShipsConverge
        } else {
            UnsettledCause::NoRepeat
        };
        let populations = [self.first_population, self.universe.cells().population()];
        Some(Err(Unsettled { cause, generation: self.generation, populations }))
    }

    fn now(&self) -> i64 {
        self.generation as i64
    }

    fn window(&self) -> Rect {
        self.fence.grown(SIDE)
    }

    /// How far the fence has moved, on the side where it has moved most.
    fn spread(&self) -> i64 {
        let (first, now) = (self.first_fence, self.fence);
        (first.x - now.x).max(first.y - now.y).max(now.right() - first.right()).max(now.bottom() - first.bottom())
    }

    fn start_over(&mut self) {
        self.window_hash = self.universe.cells().within(self.window()).hash();
        self.seen.clear();
        self.lap = None;
        self.has_repeated = false;
    }

    /// Whether the changes outside the fence are just those of the ships.
    fn is_outside_as_foretold(&self) -> bool {
        let mut surprises = CellSet::default();
        let changes = self.universe.changed_squares().iter().filter(|&&(corner, _)| !self.fence.contains(corner));
        changes.for_each(|&square| surprises.toggle_square(square));
        let foretold =
            self.ships.iter().flat_map(|ship| ship.cells_at(self.now() - 1).chain(ship.cells_at(self.now())));
        foretold.filter(|&cell| !self.fence.contains(cell)).for_each(|cell| surprises.toggle(cell));
        surprises.is_empty()
    }

    /// Makes it true again that all outside the fence is known ships.
    fn account_for_outside(&mut self) {
        let (now, before) = (self.now(), (self.fence, self.ships.len()));
        let cells = self.universe.cells();
        self.ships.retain(|ship| ship.is_in(cells, now));
        let mut is_upset = self.ships.len() < before.1;
        let mut known = CellSet::from_iter(self.ships.iter().flat_map(|ship| ship.cells_at(now)));
        for stray in cells.without(&cells.within(self.fence)).without(&known).sorted() {
            if self.fence.contains(stray) || known.contains(stray) {
                continue;
            }
            // Looking for a slow or a loose ship is costly, and only what keeps spreading can be one.
            let spread = self.spread();
            let patience = (2 + spread / 16, (8 + spread as u64).min(MAX_SHIP_PERIOD));
            self.work += 50 + patience.1;
            let ship = Flight::around(stray, &self.universe, now, patience).filter(|ship| {
                let body = CellSet::from_iter(ship.cells_at(now));
                let is_cut = |other: &Flight| !other.is_in(&body, now) && other.cells_at(now).any(|c| body.contains(c));
                is_leaving(ship, stray, self.fence) && !self.ships.iter().any(is_cut)
            });
            let Some(ship) = ship else {
                let room = Rect::new(stray.x, stray.y, 1, 1).grown(SIDE + spread / 4);
                self.fence = self.fence.union(whole_squares(room));
                continue;
            };
            // An escort that flew out first was a ship by itself, and is now a part of this one.
            let (body, count) = (CellSet::from_iter(ship.cells_at(now)), self.ships.len());
            self.ships.retain(|other| !other.is_in(&body, now));
            is_upset |= self.ships.len() < count;
            known.extend(body.points());
            self.ships.push(ship);
        }
        if is_upset || self.fence != before.0 {
            self.regroup();
        }
    }

    /// Forgets the ships that the fence has overtaken, which will cross it again, and all repeats.
    fn regroup(&mut self) {
        let (fence, now) = (self.fence, self.now());
        self.ships.retain(|ship| ship.cells_at(now).any(|cell| !fence.contains(cell)));
        self.start_over();
    }

    fn look_for_repeat(&mut self) -> Option<Settled> {
        let last_seen = self.seen.insert(self.window_hash, self.generation);
        if let Some(lap) = self.lap.take_if(|lap| lap.start + lap.period == self.generation)
            && lap.window == self.universe.cells().within(self.window())
            && lap.has_same_ships_in(self.window(), &self.ships)
        {
            self.has_repeated = true;
            let (earlier, stream) = self.ships.split_at(lap.ships);
            self.work += (self.ships.len() * self.ships.len()) as u64 / 8;
            if streams_cross(stream) {
                // They may pass through each other, which only a fence around the crossing can show.
                self.fence = whole_squares(self.fence.grown(SIDE + self.spread() / 4));
                self.regroup();
                return None;
            }
            if lap.ships_keep_apart(&self.ships) && lap.ships_fly_together(&self.ships, &self.universe) {
                let leaving = earlier.iter().flat_map(|ship| ship.cells_at(lap.start as i64)).collect();
                let (remains, ships, stream) = (lap.window.without(&leaving), earlier.to_vec(), stream.to_vec());
                let (period, generation, fence) = (lap.period, lap.start, self.fence);
                return Some(Settled { period, generation, fence, remains, ships, stream });
            }
        }
        if let (None, Some(last_seen)) = (&self.lap, last_seen) {
            let (start, window) = (self.generation, self.universe.cells().within(self.window()));
            self.lap = Some(Lap { start, period: start - last_seen, window, ships: self.ships.len() });
        }
        None
    }
}

/// Whether a ship moves away from a side of the fence that one of its cells is beyond.
fn is_leaving(ship: &Flight, cell: Point, fence: Rect) -> bool {
    let (dx, dy) = ship.moves;
    let sideways = cell.x < fence.x && dx < 0 || cell.x >= fence.right() && dx > 0;
    sideways || cell.y < fence.y && dy < 0 || cell.y >= fence.bottom() && dy > 0
}
