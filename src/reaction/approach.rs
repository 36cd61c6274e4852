//! The ships that arrive just once, and their lanes: as far back as the pattern leaves them clear.

use std::collections::BTreeSet;

use super::{
    Flight, Meter, Trial,
    flight::{MAX_LANE, lane_too_long},
};
use crate::{
    life::{CellSet, Rect, Result},
    simulate::Universe,
};

/// The widest gap within an arriving ship, and its longest period.
const PATIENCE: (i64, u64) = (4, 128);

#[derive(Clone, Debug)]
pub(super) struct Approach {
    pub ships: Vec<Flight>,
    /// What was there, and repeated, before they came.
    pub waiting: Universe,
    /// Its period, and the fence that all of it but its ships stays inside.
    pub period: u64,
    pub fence: Rect,
}

impl Approach {
    /// The ships of generation 0 that are not there again once the pattern has settled.
    pub async fn arrivals(start: &Universe, lasting: &CellSet, meter: &Meter) -> Vec<Flight> {
        let mut ships = Vec::new();
        let (mut seen, mut flying) = (CellSet::default(), CellSet::default());
        if start.topology().grid().is_some() {
            return ships;
        }
        for cell in start.cells().without(lasting).sorted() {
            if seen.contains(cell) || flying.contains(cell) {
                continue;
            }
            let ship = Flight::around(cell, start, 0, PATIENCE);
            match ship.filter(|ship| !ship.cells_at(0).any(|cell| flying.contains(cell))) {
                Some(ship) => {
                    flying.extend(ship.cells_at(0));
                    ships.push(ship);
                }
                None => seen.extend(start.cells().cluster(cell, 1, usize::MAX).into_iter().flatten()),
            }
            meter.spend(2 * PATIENCE.1).await;
        }
        ships
    }

    /// The trials before generation 0. Each starts where the lane of one more ship becomes clear.
    pub async fn trials(&self, reference: &CellSet, window: Rect, meter: &Meter) -> Result<Vec<Trial>> {
        let area = window.union(self.fence);
        let lead = self.ships.iter().map(|ship| ship.approaches(area).min(0).unsigned_abs()).max().unwrap_or(0);
        if lead > MAX_LANE {
            return Err(lane_too_long());
        }
        let first = -(lead.next_multiple_of(self.period) as i64);
        let clear_from = self.clear_from(first, meter).await;
        let starts = Vec::from_iter(BTreeSet::from_iter(clear_from.iter().copied().chain([0])));

        let (mut waiting, mut now, mut trials) = (self.waiting.clone(), first, Vec::new());
        for &[start, end] in starts.array_windows() {
            for _ in std::mem::replace(&mut now, start)..start {
                meter.spend(waiting.step()).await;
            }
            let mut cells = waiting.cells().clone();
            let flying = self.ships.iter().zip(&clear_from).filter(|&(_, &clear)| clear <= start);
            cells.extend(flying.flat_map(|(ship, _)| ship.cells_at(start)));
            trials.push(Trial::new(waiting.with_cells(cells), reference, start, start.abs_diff(end)));
        }
        Ok(trials)
    }

    /// For each ship, the earliest generation since `first` from which it flies to its place and disturbs nothing.
    async fn clear_from(&self, first: i64, meter: &Meter) -> Vec<i64> {
        let (mut waiting, mut clear_from) = (self.waiting.clone(), vec![first; self.ships.len()]);
        let with_ships = |cells: &CellSet, generation| {
            let mut cells = cells.clone();
            cells.extend(self.ships.iter().flat_map(|ship| ship.cells_at(generation)));
            cells
        };
        for now in first..0 {
            let mut together = waiting.with_cells(with_ships(waiting.cells(), now));
            let work = together.step() + waiting.step();
            let mut disturbed = with_ships(waiting.cells(), now + 1);
            disturbed.toggle_all(together.cells());
            for (ship, clear) in self.ships.iter().zip(&mut clear_from).filter(|_| !disturbed.is_empty()) {
                if ship.cells_at(now).flat_map(|cell| cell.block()).any(|cell| disturbed.contains(cell)) {
                    *clear = now + 1;
                }
            }
            meter.spend(2 * work).await;
        }
        clear_from
    }
}
