//! How soon a second input may follow the first.
//!
//! Two copies of a reaction that never come within two cells of each other each do what they would alone. So only the
//! delays at which they do come that near are run, from the longest down to the first that fails.

use super::{
    backdrop::{Backdrop, CLEARING, FREEDOM},
    signals::SHIP_PERIOD,
    trace::Trace,
};
use crate::{
    life::{CellSet, Point, Rect, bounds_of},
    reaction::Flight,
};

/// The least delay from which on two inputs both give their outputs. `ship` is the output, if that is one.
pub(crate) fn repeat_time(backdrop: &Backdrop, trace: &Trace, ship: Option<&Flight>) -> Option<u32> {
    let mut input = trace.differences[0].without(&backdrop.ghosts(&trace.differences[0]));
    input.extend(
        trace.removal.iter().filter(|removal| removal.generation == 0).flat_map(|removal| removal.cells.clone()),
    );
    let arrival = Flight::of(input.sorted(), backdrop.rule, 0, SHIP_PERIOD);
    // Ships may still meet where their lanes cross, which is about as far away as the background is large.
    let bounds = backdrop.cells.bounds().union(input.bounds());
    let flying = if trace.end.ships.is_empty() && arrival.is_none() { 0 } else { 2 * (bounds.width + bounds.height) };
    let longest = trace.differences.len() as u32 + FREEDOM + flying.min(1000) as u32;

    let twice = Twice { backdrop, trace, ship, input, arrival };
    if !twice.works(longest) {
        return None;
    }
    let lead = if twice.arrival.is_some() { longest } else { 0 };
    let generations = twice.generations(lead, 2 * longest);
    let come_near = |delay: u32| {
        let second = &generations[lead.saturating_sub(delay) as usize..][..longest as usize];
        generations[lead.max(delay) as usize..].iter().zip(second).any(|(first, second)| first.is_near(second))
    };
    Some((1..longest).rev().find(|&delay| come_near(delay) && !twice.works(delay)).map_or(1, |delay| delay + 1))
}

/// The differing cells of one generation.
struct DifferingCells {
    cells: Vec<Point>,
    bounds: Rect,
}

impl DifferingCells {
    fn is_near(&self, other: &Self) -> bool {
        let shared = self.bounds.grown(2).intersection(other.bounds.grown(2));
        let is_near = |a: &Point, b: &Point| (a.x - b.x).abs() <= 2 && (a.y - b.y).abs() <= 2;
        !shared.is_empty()
            && self
                .cells
                .iter()
                .filter(|&&cell| shared.contains(cell))
                .any(|a| other.cells.iter().any(|b| is_near(a, b)))
    }
}

struct Twice<'a> {
    backdrop: &'a Backdrop,
    trace: &'a Trace,
    ship: Option<&'a Flight>,
    input: CellSet,
    /// An input that is a ship comes along its lane. Any other appears in its place.
    arrival: Option<Flight>,
}

impl Twice<'_> {
    /// From `lead` generations before the start until `end`. An output counts for as long as it must be free.
    fn generations(&self, lead: u32, end: u32) -> Vec<DifferingCells> {
        let arriving = self.arrival.iter().flat_map(|ship| (-i64::from(lead)..0).map(|at| ship.cells_at(at).collect()));
        let mut all: Vec<Vec<Point>> =
            arriving.chain((0..end).map(|at| self.trace.at(at).points().collect())).collect();
        if let Some(removal) = &self.trace.removal {
            let mut signal = self.backdrop.universe(removal.cells.iter().copied().collect());
            for cells in &mut all[(lead + removal.generation) as usize..][..=FREEDOM as usize] {
                cells.extend(signal.cells().points());
                signal.step();
            }
        }
        all.into_iter().map(|cells| DifferingCells { bounds: bounds_of(cells.iter().copied()), cells }).collect()
    }

    fn works(&self, delay: u32) -> bool {
        let Self { backdrop, trace, .. } = *self;
        let (entry, second) = match &self.arrival {
            Some(ship) => (0, ship.cells_at(-i64::from(delay)).collect()),
            None => (delay, self.input.clone()),
        };
        // Ships that are too close to fly together may well leave nothing, and yet neither has been eaten.
        if let Some(ship) = &self.arrival {
            let both_at = |at: i64| CellSet::from_iter(ship.cells_at(at).chain(ship.cells_at(at - i64::from(delay))));
            let mut pair = backdrop.universe(both_at(0));
            for at in 1..=ship.period() as i64 {
                pair.step();
                if *pair.cells() != both_at(at) {
                    return false;
                }
            }
        }
        let taken = trace.removal.as_ref().map_or(0, |removal| removal.generation);
        let mut universe = backdrop.universe(backdrop.toggled(&self.input));
        for generation in 0..=delay + taken {
            if generation > 0 {
                universe.step();
            }
            if generation == entry {
                let mut cells = universe.cells().clone();
                if cells.meets(&second) {
                    return false;
                }
                cells.add_all(&second);
                universe = backdrop.universe(cells);
            }
            if let Some(removal) = trace.removal.as_ref().filter(|_| generation == taken || generation == delay + taken)
            {
                let Some(rest) = backdrop.rest_without(&backdrop.toggled(universe.cells()), &removal.cells) else {
                    return false;
                };
                universe = backdrop.universe(backdrop.toggled(&rest));
            }
        }
        let within = CLEARING + if trace.removal.is_some() { 0 } else { trace.recovered };
        let rest = backdrop.follow_from(vec![backdrop.toggled(universe.cells())], None, within);
        backdrop.trace(&rest).is_some_and(|rest| {
            let last = rest.at(rest.recovered);
            let now = i64::from(delay + taken + rest.recovered);
            let has_left = |ship: &Flight, generation| ship.cells_at(generation).all(|cell| last.contains(cell));
            self.ship.is_none_or(|ship| has_left(ship, now) && has_left(ship, now - i64::from(delay)))
        })
    }
}
