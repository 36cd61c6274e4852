//! A background, and the running of reactions against it.

use super::{
    signals::{SHIP_PERIOD, stands_apart},
    trace::{Removal, Trace, cells_of_ships},
};
pub(crate) use crate::reaction::FREEDOM;
use crate::{
    life::{CellSet, Point, Rect, Rule, Topology},
    reaction::{Flight, Settled, Settler},
    simulate::Universe,
};

/// The generations after an output within which the rest goes back to the background.
pub(crate) const CLEARING: u32 = 200;
/// The generations for which a reaction is followed once it has destroyed the background, or has grown and left it.
const PATIENCE: usize = 400;
/// A reaction of no more cells may be a signal that is still on its way.
const SMALL: u64 = 64;
/// The most generations for which anything is followed.
const LONGEST: u64 = 10_000;

/// A still life on the open plane.
#[derive(Clone, Debug)]
pub(crate) struct Backdrop {
    pub cells: CellSet,
    /// The cells with their neighbours.
    zone: CellSet,
    pub rule: Rule,
}

/// A reaction as far as it was followed, whether or not it came back.
pub(crate) struct Followed {
    /// From generation 0 on.
    pub differences: Vec<CellSet>,
    pub removal: Option<Removal>,
    pub end: Option<Settled>,
}

impl Backdrop {
    pub fn new(cells: CellSet, rule: Rule) -> Self {
        Self { zone: cells.points().flat_map(Point::block).collect(), cells, rule }
    }

    /// Turns the cells that differ from the background into the live cells, or the live cells into those that differ.
    pub fn toggled(&self, cells: &CellSet) -> CellSet {
        let mut toggled = cells.clone();
        toggled.toggle_all(&self.cells);
        toggled
    }

    pub fn universe(&self, cells: CellSet) -> Universe {
        Universe::new(cells, self.rule, Topology::PLANE)
    }

    pub fn is_whole(&self, differences: &CellSet) -> bool {
        !differences.meets(&self.cells)
    }

    /// Runs a reaction with nothing taken out, for as long as it may yet give an output.
    pub fn follow(&self, active: CellSet) -> Followed {
        // The last generations in which the background was whole, and in which its zone was disturbed.
        let mut whole = 0;
        let mut stirred = 0;
        self.record(vec![active], None, |generation, differences| {
            whole = if self.is_whole(differences) { generation } else { whole };
            stirred = if differences.meets(&self.zone) { generation } else { stirred };
            generation < whole + PATIENCE && (generation < stirred + PATIENCE || differences.population() <= SMALL)
        })
    }

    /// Goes on from the last of these generations, in which the removal has been made, and gives up unless only ships
    /// are left so many generations later.
    pub fn follow_from(&self, differences: Vec<CellSet>, removal: Option<Removal>, within: u32) -> Followed {
        let deadline = differences.len() - 1 + within as usize;
        self.record(differences, removal, |generation, differences| {
            generation != deadline || self.is_whole(differences) && are_ships(differences, self.rule)
        })
    }

    /// The reaction from a signal's removal on, if the signal stands and is free to go. The differences reach at least
    /// to its generation.
    pub fn take_out(&self, differences: &[CellSet], removal: Removal) -> Option<Followed> {
        let (now, before) = differences[..=removal.generation as usize].split_last()?;
        let rest = self.rest_without(now, &removal.cells).filter(|_| self.is_whole(now))?;
        Some(self.follow_from([before, &[rest]].concat(), Some(removal), CLEARING))
    }

    /// The trace of a reaction that comes back with this signal taken out, or else by that generation.
    pub fn replay(&self, active: &CellSet, removal: Option<Removal>, horizon: u32) -> Option<Trace> {
        let mut differences = vec![active.clone()];
        let Some(removal) = removal else { return self.trace(&self.follow_from(differences, None, horizon)) };
        let mut universe = self.universe(self.toggled(active));
        for _ in 0..removal.generation {
            universe.step();
            differences.push(self.toggled(universe.cells()));
        }
        self.trace(&self.take_out(&differences, removal)?)
    }

    /// The other differing cells, if nothing touches these, and they and the rest go on as they would alone.
    pub fn rest_without(&self, differences: &CellSet, signal: &[Point]) -> Option<CellSet> {
        let all = self.toggled(differences);
        if !stands_apart(signal, |cell| all.contains(cell)) {
            return None;
        }
        let signal = CellSet::from_iter(signal.iter().copied());
        let rest = differences.without(&signal);
        let mut universes = [all, self.toggled(&rest), signal].map(|cells| self.universe(cells));
        let mut is_free = || {
            universes.iter_mut().for_each(|universe| _ = universe.step());
            let [all, rest, signal] = universes.each_ref().map(Universe::cells);
            all.without(rest) == *signal && all.without(signal) == *rest
        };
        (0..FREEDOM).all(|_| is_free()).then_some(rest)
    }

    fn record(
        &self,
        mut differences: Vec<CellSet>,
        removal: Option<Removal>,
        mut goes_on: impl FnMut(usize, &CellSet) -> bool,
    ) -> Followed {
        let start = differences.len() - 1;
        let mut settler = Settler::new(self.universe(self.toggled(&differences[start])), Rect::default(), LONGEST);
        let end = loop {
            let generation = differences.len() - 1;
            if !goes_on(generation, &differences[generation]) {
                break None;
            }
            let end = settler.step();
            differences.push(self.toggled(settler.universe().cells()));
            if let Some(end) = end {
                break end.ok();
            }
        };
        // The settler counts from its own start.
        let delayed = |ships: &[Flight]| ships.iter().map(|ship| ship.delayed(start as i64)).collect();
        let end = end.map(|end| Settled { ships: delayed(&end.ships), ..end });
        Followed { differences, removal, end }
    }

    /// The trace of a reaction that went back to the background. After a removal, it has [`CLEARING`] generations for that.
    pub fn trace(&self, followed: &Followed) -> Option<Trace> {
        let Followed { differences, removal, end } = followed;
        let end = end.as_ref().filter(|end| end.remains == self.cells && end.stream.is_empty())?;
        let is_back = |&generation: &u32| differences[generation as usize] == cells_of_ships(&end.ships, generation);
        let recovered = (0..differences.len() as u32).rev().take_while(is_back).last()?;
        let is_timely = removal.as_ref().is_none_or(|removal| recovered <= removal.generation + CLEARING);
        is_timely.then(|| Trace {
            differences: differences.clone(),
            removal: removal.clone(),
            end: end.clone(),
            recovered: recovered.max(removal.as_ref().map_or(0, |removal| removal.generation)),
        })
    }

    /// The first generation in which a part of the background changes what the differing cells would have done alone.
    pub fn contact(&self, part: &[Point], generations: &[CellSet]) -> Option<u32> {
        let zone = CellSet::from_iter(part.iter().flat_map(|cell| cell.block()));
        let reach = CellSet::from_iter(zone.points().flat_map(Point::block));
        let is_changed = |differences: &CellSet, cell: Point| {
            let alone = cell.code(|cell| differences.contains(cell));
            let background = cell.code(|cell| self.cells.contains(cell));
            self.rule.next(alone ^ background) ^ self.cells.contains(cell) != self.rule.next(alone)
        };
        let makes_contact = |now: &CellSet| now.meets(&reach) && zone.points().any(|cell| is_changed(now, cell));
        generations.iter().position(makes_contact).map(|before| before as u32 + 1)
    }

    /// The number of its islands that make contact.
    pub fn contacts(&self, generations: &[CellSet]) -> usize {
        self.cells.islands().iter().filter_map(|island| self.contact(island, generations)).count()
    }
}

/// Whether each of these cells is part of something that is a ship by itself.
pub(crate) fn are_ships(cells: &CellSet, rule: Rule) -> bool {
    let universe = Universe::new(cells.clone(), rule, Topology::PLANE);
    let mut flying = CellSet::default();
    cells.sorted().into_iter().all(|cell| {
        flying.contains(cell)
            || Flight::around(cell, &universe, 0, (8, SHIP_PERIOD))
                // The parts of a ship such as HighLife's bomber may lie further apart still.
                .or_else(|| Flight::of(cells.without(&flying).sorted(), rule, 0, SHIP_PERIOD))
                .map(|ship| flying.extend(ship.cells_at(0)))
                .is_some()
    })
}
