//! What must hold of the ships that have left, for one lap of a pattern to stand for all later ones.

use super::{Flight, MAX_SETTLING, least_common_multiple};
use crate::{
    life::{CellSet, Rect},
    simulate::Universe,
};

/// The start of a lap. Its methods take the ships that have left by its end, in that order.
pub(super) struct Lap {
    pub start: u64,
    pub period: u64,
    pub window: CellSet,
    /// How many had left. Those after them are the lap's own, of which each later lap sends copies.
    pub ships: usize,
}

impl Lap {
    fn end(&self) -> i64 {
        (self.start + self.period) as i64
    }

    /// Whether the ships that have yet to clear the window are the same at both ends of the lap.
    pub fn has_same_ships_in(&self, window: Rect, ships: &[Flight]) -> bool {
        let in_window = |ships: &[Flight], generation: i64| {
            let near = ships.iter().filter(|ship| ship.clears(window) > generation);
            let mut cells = Vec::from_iter(near.map(|ship| Vec::from_iter(ship.cells_at(generation))));
            cells.sort_unstable();
            cells
        };
        in_window(&ships[..self.ships], self.start as i64) == in_window(ships, self.end())
    }

    /// Whether ships of different velocities will never come near each other. If they may, time will tell.
    pub fn ships_keep_apart(&self, ships: &[Flight]) -> bool {
        let (now, (earlier, stream)) = (self.end(), ships.split_at(self.ships));
        let singles = earlier.iter().map(|ship| (ship, ship.lane_from(now), true));
        let lanes = Vec::from_iter(singles.chain(stream.iter().map(|ship| (ship, ship.lane(), false))));
        lanes[..earlier.len()].iter().enumerate().all(|(index, &(ship, lane, _))| {
            lanes[index + 1..].iter().all(|&(other, other_lane, is_single)| {
                let is_race_won = || ship.outruns(other, now) || is_single && other.outruns(ship, now);
                ship.has_velocity_of(other) || !lane.crosses(other_lane) || is_race_won()
            })
        })
    }

    /// Whether the ships of each velocity are one ship together. They may fly as close as a stream of period 14 does.
    pub fn ships_fly_together(&self, ships: &[Flight], universe: &Universe) -> bool {
        let (now, stream) = (self.end(), &ships[self.ships..]);
        // Enough copies to follow the longest ship at a distance.
        let length = |ship: &Flight| (ship.envelope_at(0).width.max(ship.envelope_at(0).height) + 4) * ship.period();
        let laps = 2 + stream.iter().map(length).max().unwrap_or(0) / self.period;
        let copies =
            (1..=laps).flat_map(|laps| stream.iter().map(move |ship| ship.delayed((laps * self.period) as i64)));
        let mut rest = Vec::from_iter(ships.iter().cloned().chain(copies));
        while let Some(first) = rest.last().cloned() {
            let fleet = Vec::from_iter(rest.extract_if(.., |ship| ship.has_velocity_of(&first)));
            let cells_at = |generation| CellSet::from_iter(fleet.iter().flat_map(|ship| ship.cells_at(generation)));
            let period = fleet.iter().map(Flight::period).fold(1, least_common_multiple);
            let mut universe = universe.with_cells(cells_at(now));
            let is_as_foretold = |age| {
                universe.step();
                *universe.cells() == cells_at(now + age as i64)
            };
            if period > MAX_SETTLING || !(1..=period).all(is_as_foretold) {
                return false;
            }
        }
        true
    }
}

pub(super) fn streams_cross(stream: &[Flight]) -> bool {
    let cross = |ship: &Flight, other: &Flight| !ship.has_velocity_of(other) && ship.lane().crosses(other.lane());
    stream.iter().enumerate().any(|(index, ship)| stream[..index].iter().any(|other| cross(ship, other)))
}
