//! The signals that are looked for, in every turn, and finding them among other cells.

use super::{Signal, named::turned};
use crate::{
    life::{
        CellSet, Point, Rule, Topology, Turn,
        cell_set::{LEFT_COLUMN, RIGHT_COLUMN, SIDE, cells_of},
    },
    reaction::Flight,
    simulate::Universe,
};

/// The longest period of a ship that is known as one before it has been seen to leave.
pub(super) const SHIP_PERIOD: u64 = 64;

/// Where a form's first cell lies in its window of 8×8 cells.
pub(crate) const ANCHOR: Point = Point::new(4, 1);

/// One form of a signal in one turn.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub name: String,
    pub turn: Turn,
    /// In reading order, with the first at 0,0.
    pub cells: Vec<Point>,
    /// Bit `8y + x` stands for the window's cell x,y. These are the form's cells,
    pub alive: u64,
    /// and these are they and their neighbours.
    pub zone: u64,
}

impl Form {
    fn new(name: &str, cells: &[Point], turn: Turn) -> Self {
        let cells = from_first(&turned(cells, turn));
        let bit = |cell: Point| {
            let Point { x, y } = cell.offset(ANCHOR.x, ANCHOR.y);
            if (0..8).contains(&x) && (0..8).contains(&y) { 1u64 << (8 * y + x) } else { 0 }
        };
        let alive = cells.iter().fold(0, |window, &cell| window | bit(cell));
        let zone = cells.iter().flat_map(|cell| cell.block()).fold(0, |window, cell| window | bit(cell));
        Self { name: name.into(), turn, cells, alive, zone }
    }

    /// Its cells, if the first is this one.
    pub fn at(&self, first: Point) -> Vec<Point> {
        self.cells.iter().map(|cell| cell.offset(first.x, first.y)).collect()
    }
}

/// Moves cells that are in reading order so that the first is at 0,0.
pub(super) fn from_first(cells: &[Point]) -> Vec<Point> {
    cells.iter().map(|cell| cell.offset(-cells[0].x, -cells[0].y)).collect()
}

/// Whether all these cells, which are in reading order, are alive, and no other that touches them.
pub(crate) fn stands_apart(cells: &[Point], is_alive: impl Fn(Point) -> bool) -> bool {
    cells.iter().flat_map(|cell| cell.block()).all(|cell| is_alive(cell) == cells.binary_search(&cell).is_ok())
}

/// The signals that count as outputs in one rule. Make it once, and [`follow`](Self::follow) many reactions.
#[derive(Clone, Debug)]
pub struct Signals {
    pub(super) rule: Rule,
    /// Those that are taken out.
    pub(crate) forms: Vec<Form>,
    /// Those that leave by themselves.
    pub(super) ships: Vec<Form>,
    /// Whether a ship that is not among them counts too.
    pub(super) takes_any_ship: bool,
}

impl Signals {
    /// The well-known signals that are active in this rule, and every ship.
    pub fn any(rule: Rule) -> Self {
        Self::any_and(&[], rule)
    }

    /// As [`any`](Self::any), with further signals.
    pub(crate) fn any_and(others: &[Signal], rule: Rule) -> Self {
        let is_fit = |signal: &Signal| {
            let mut universe = Universe::new(signal.forms[0].iter().copied().collect(), rule, Topology::PLANE);
            universe.step();
            let is_active = universe.changes().next().is_some() && !universe.cells().is_empty();
            is_active && (is_ship(signal, rule) || !is_ship(signal, Rule::LIFE))
        };
        let signals = Vec::from_iter(Signal::names().filter_map(Signal::named).filter(is_fit).chain(others.to_vec()));
        Self { takes_any_ship: true, ..Self::only(&signals, rule) }
    }

    /// Just these. Where two have the same cells, the first gives its name.
    pub fn only(signals: &[Signal], rule: Rule) -> Self {
        let mut all = Self { rule, forms: Vec::new(), ships: Vec::new(), takes_any_ship: false };
        for signal in signals {
            let list = if is_ship(signal, rule) { &mut all.ships } else { &mut all.forms };
            for (cells, turn) in signal.forms.iter().flat_map(|cells| Turn::ALL.map(|turn| (cells, turn))) {
                let form = Form::new(signal.name(), cells, turn);
                if list.iter().all(|known| known.cells != form.cells) {
                    list.push(form);
                }
            }
        }
        all
    }

    pub(crate) fn wants_ships(&self) -> bool {
        self.takes_any_ship || !self.ships.is_empty()
    }

    /// Each signal, other than a ship, that is among the differing cells and that no other live cell touches.
    pub(super) fn standing(&self, differences: &CellSet, background: &CellSet) -> Vec<(&Form, Vec<Point>)> {
        let mut found = Vec::new();
        // A signal's first cell has no neighbour that comes before it. Those in other squares are left to the forms.
        let firsts = |(corner, cells): (Point, u64)| {
            let (from_left, from_right) = (cells << 1 & !LEFT_COLUMN, cells >> 1 & !RIGHT_COLUMN);
            cells_of((corner, cells & !(from_left | (from_left | cells | from_right) << SIDE)))
        };
        for first in differences.squares().flat_map(firsts) {
            let window = differences.window(first.offset(-ANCHOR.x, -ANCHOR.y));
            for form in self.forms.iter().filter(|form| window & form.zone == form.alive) {
                let cells = form.at(first);
                if stands_apart(&cells, |cell| differences.contains(cell) || background.contains(cell)) {
                    found.push((form, cells));
                }
            }
        }
        found.sort_by_key(|(_, cells)| cells[0]);
        found
    }
}

fn is_ship(signal: &Signal, rule: Rule) -> bool {
    Flight::of(signal.forms[0].clone(), rule, 0, SHIP_PERIOD).is_some()
}
