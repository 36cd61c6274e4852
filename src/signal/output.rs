//! A signal that comes out of a reaction.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Signals,
    backdrop::{Backdrop, CLEARING},
    named::turned,
    signals::from_first,
    trace::Trace,
};
use crate::{
    census::Object,
    life::{Cycle, Pattern, Point, Result, Rule, Strips, Topology, Turn, bounds_of},
    reaction::Flight,
};

/// A signal that stands in a generation when every catalyst is whole, and that is free to go. It prints as a few
/// words, such as `herschel flip-y at 25,-7 in generation 77`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Output {
    /// The signal's. A ship that has none goes by its apgcode.
    pub name: String,
    /// For a ship, the first in which it stands in the phase that its name shows.
    pub generation: u32,
    /// What turns the signal into these cells.
    pub turn: Turn,
    /// The top left corner of their bounds.
    pub at: Point,
    /// The cells, with their position.
    pub rle: String,
    /// For a ship, the nearest point of the compass, such as `NW`, where north is up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    /// For a ship, the middle of its path, rounded down: its x − y going SE or NW, x + y going NE or SW, y going E or
    /// W, and x going N or S.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lane: Option<i64>,
}

impl Output {
    /// Its cells, in their place.
    pub fn pattern(&self) -> Result<Pattern> {
        self.rle.parse()
    }

    /// A ship leaves by itself. Any other output has to be taken out.
    pub fn is_ship(&self) -> bool {
        self.direction.is_some()
    }

    /// As it prints, but short enough for a tile.
    pub(crate) fn caption(&self) -> String {
        self.to_string().replace(" in generation ", ", gen ").replace(" in lane ", " lane ")
    }

    /// The output of its reaction under a motion of the plane, of which `turn` is the part that turns.
    pub(crate) fn carried(&self, turn: Turn, motion: impl Fn(Point) -> Point) -> Result<Self> {
        const LONGEST_PERIOD: u64 = 256;
        let pattern = self.pattern()?;
        let cells = Vec::from_iter(pattern.live_cells()?.into_iter().map(motion));
        let output = Self::new(&self.name, self.turn.then(turn), self.generation, &cells, pattern.rule())?;
        Ok(match self.is_ship().then(|| Flight::of(cells, pattern.rule(), 0, LONGEST_PERIOD)).flatten() {
            Some(ship) => {
                let direction = Object { moves: ship.moves, ..Object::default() }.direction();
                Self { direction: Some(direction.into()), lane: Some(lane(&ship)), ..output }
            }
            None => output,
        })
    }

    pub(crate) fn new(name: &str, turn: Turn, generation: u32, cells: &[Point], rule: Rule) -> Result<Self> {
        let at = bounds_of(cells.iter().copied()).corner();
        let rle = Pattern::from_cells(cells.iter().copied(), rule)?.to_rle()?;
        Ok(Self { name: name.into(), generation, turn, at, rle, direction: None, lane: None })
    }

    /// One of a trace's ships, and whether it is among the signals.
    pub(crate) fn of_ship(
        ship: &Flight,
        trace: &Trace,
        backdrop: &Backdrop,
        signals: &Signals,
    ) -> Result<(Self, bool)> {
        let phase = |generation: u32| Vec::from_iter(ship.cells_at(generation.into()));
        let period = ship.period() as u32;
        let phases = (0..period).map(|generation| Strips::from_points(phase(generation))).collect::<Result<_>>()?;
        let object = Object::of(&Cycle { phases, moves: ship.moves }, &Topology::PLANE);

        let wanted = signals.ships.iter().find(|form| (0..period).any(|age| from_first(&phase(age)) == form.cells));
        let name = wanted.map(|form| &*form.name).or(object.name).or(object.apgcode.as_deref()).unwrap_or("ship");
        // Each turn of the phase that stands for it.
        let shapes = match (wanted, super::Signal::named(name)) {
            (Some(_), _) => {
                let forms = signals.ships.iter().filter(|form| form.name == name);
                Vec::from_iter(forms.map(|form| (form.turn, form.cells.clone())))
            }
            (None, signal) => {
                let turns = (0..period).flat_map(|age| Turn::ALL.map(|turn| turned(&phase(age), turn)));
                let least = || turns.min_by_key(|cells| (cells.len(), cells.clone())).unwrap_or_default();
                let form = signal.map_or_else(least, |mut signal| signal.forms.swap_remove(0));
                Turn::ALL.map(|turn| (turn, from_first(&turned(&form, turn)))).to_vec()
            }
        };

        let is_flying = |&generation: &u32| {
            ship.cells_at(generation.into()).all(|cell| trace.differences[generation as usize].contains(cell))
        };
        let since = (0..trace.recovered).rev().take_while(is_flying).last().unwrap_or(trace.recovered);
        let stands = |generation: u32| {
            let cells = phase(generation);
            let differences = trace.at(generation);
            let &(turn, _) = shapes.iter().find(|(_, shape)| *shape == from_first(&cells))?;
            // One of a close fleet may never be alone, and is no less a ship for that.
            let is_free = generation >= trace.recovered || backdrop.rest_without(&differences, &cells).is_some();
            (backdrop.is_whole(&differences) && is_free).then_some((generation, turn))
        };
        let mut generations = since.max(trace.recovered.saturating_sub(CLEARING))..trace.recovered + period;
        let (generation, turn) = generations.find_map(stands).unwrap_or((trace.recovered, Turn::None));
        let output = Self {
            direction: Some(object.direction().into()),
            lane: Some(lane(ship)),
            ..Self::new(name, turn, generation, &phase(generation), backdrop.rule)?
        };
        Ok((output, wanted.is_some() || signals.takes_any_ship))
    }
}

fn lane(ship: &Flight) -> i64 {
    let (dx, dy) = ship.moves;
    let step = (1..=dx.abs().max(dy.abs())).rev().find(|step| dx % step == 0 && dy % step == 0).unwrap_or(1);
    // Across the ship's way, and the same for one that flies back.
    let (of_x, of_y) = (dy / step, -dx / step).max((-dy / step, dx / step));
    let cells = || (0..ship.period() as i64).flat_map(|generation| ship.cells_at(generation));
    let across = || cells().map(|cell| i128::from(of_x) * i128::from(cell.x) + i128::from(of_y) * i128::from(cell.y));
    (across().min().unwrap_or(0) + across().max().unwrap_or(0)).div_euclid(2) as i64
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        match (&self.direction, self.lane) {
            (Some(direction), Some(lane)) => write!(f, " {direction} in lane {lane}")?,
            _ if self.turn == Turn::None => write!(f, " at {},{}", self.at.x, self.at.y)?,
            _ => write!(f, " {} at {},{}", self.turn, self.at.x, self.at.y)?,
        }
        write!(f, " in generation {}", self.generation)
    }
}
