//! The whole life of a pattern that settles: the ships that come in, what happens, and the ships that go out.

use super::{
    Flight, History, MAX_SETTLING, Meter, Settled, Settler, Sliced, Trial, Unsettled,
    approach::Approach,
    flight::{Lane, MAX_LANE, lane_too_long},
};
use crate::{
    life::{CellSet, Point, Rect, Result, bounds_of},
    simulate::Universe,
};

/// The generations for which an output must go on as it would alone, to be free to go.
pub(crate) const FREEDOM: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub start: Universe,
    pub settled: Settled,
    /// The first generation from which all but the leaving ships repeats.
    pub settles: u64,
    /// The cells that are alive both at the start and, a whole number of periods later, once it has settled.
    pub lasting: CellSet,
    /// The cells that are ever alive other than in a ship that comes or goes.
    pub body: CellSet,
    approach: Option<Approach>,
    /// The generation in which an output is taken out, and what is left then.
    without_output: Option<(u64, Universe)>,
}

impl Course {
    pub async fn of(start: Universe, meter: &Meter) -> Result<Self, Unsettled> {
        Ok(Self::settle(start, meter).await?.followed(meter).await)
    }

    /// The course of a pattern whose `output` is taken out in that generation. `None` if it is not there then.
    pub async fn with_output(
        start: Universe,
        generation: u64,
        output: &CellSet,
        meter: &Meter,
    ) -> Option<Result<Self, Unsettled>> {
        if generation > MAX_SETTLING {
            return None;
        }
        let mut universe = start.clone();
        let mut reach = start.cells().bounds();
        for _ in 0..generation {
            meter.spend(universe.step()).await;
            reach = reach.union(bounds_of(universe.changes()));
        }
        if !output.without(universe.cells()).is_empty() {
            return None;
        }
        let rest = universe.with_cells(universe.cells().without(output));
        let mut course = match Self::settle(rest.clone(), meter).await {
            Ok(course) => course,
            Err(unsettled) => return Some(Err(unsettled)),
        };
        let Settled { generation: settles, fence, ships, stream, .. } = &mut course.settled;
        *settles += generation;
        *fence = fence.union(reach.grown(FREEDOM.into()));
        ships.iter_mut().chain(stream).for_each(|ship| *ship = ship.delayed(generation as i64));
        let lasting = course.lasting.shared_with(start.cells());
        Some(Ok(Self { start, lasting, without_output: Some((generation, rest)), ..course }.followed(meter).await))
    }

    /// Adds what only shows once it has settled: its body, and the ships that come in.
    async fn followed(mut self, meter: &Meter) -> Self {
        let arrivals = Approach::arrivals(&self.start, &self.lasting, meter).await;
        self.trace(&arrivals, meter).await;
        self.approach = self.approach_of(arrivals, meter).await;
        self
    }

    /// `None` if there are no ships, or nothing can have been waiting for them.
    async fn approach_of(&self, ships: Vec<Flight>, meter: &Meter) -> Option<Approach> {
        let cells = CellSet::from_iter(ships.iter().flat_map(|ship| ship.cells_at(0)));
        if cells.is_empty() {
            return None;
        }
        // What other active cells, such as a Herschel, were earlier cannot be known, so the second try leaves them out.
        for waiting in [self.start.cells().without(&cells), self.lasting.without(&cells)] {
            if let Some(Self { start, settled, .. }) = Self::of_repeating(self.start.with_cells(waiting), meter).await {
                return Some(Approach { ships, waiting: start, period: settled.period, fence: settled.fence });
            }
        }
        None
    }

    /// The course of a pattern that repeats from its first generation on: a still life, an oscillator or a gun.
    pub async fn of_repeating(start: Universe, meter: &Meter) -> Option<Self> {
        let mut course = Self::settle(start, meter).await.ok()?;
        course.trace(&[], meter).await;
        (course.settles == 0).then_some(course)
    }

    async fn settle(start: Universe, meter: &Meter) -> Result<Self, Unsettled> {
        let mut settler = Settler::new(start.clone(), Rect::default(), MAX_SETTLING);
        let settled = loop {
            match settler.step() {
                Some(end) => break end?,
                None => meter.spend(settler.take_work()).await,
            }
        };
        let mut later = start.with_cells(settled.remains.clone());
        for _ in settled.generation..settled.generation.next_multiple_of(settled.period) {
            meter.spend(later.step()).await;
        }
        let lasting = start.cells().shared_with(later.cells());
        Ok(Self { start, settled, settles: 0, lasting, body: CellSet::default(), approach: None, without_output: None })
    }

    /// Runs the pattern again, now that its ships are known, to see what it does without them.
    async fn trace(&mut self, arrivals: &[Flight], meter: &Meter) {
        let Settled { period, generation, fence, ref ships, ref stream, .. } = self.settled;
        let end = (generation + period) as i64;
        let copies = stream.iter().flat_map(|ship| {
            let copies = (0..).map(move |laps| ship.delayed(laps * period as i64));
            copies.take_while(|copy| copy.approaches(fence) <= end)
        });
        let leaving = Vec::from_iter(ships.iter().cloned().chain(copies));
        let (mut universe, mut hashes) = (self.start.clone(), Vec::new());
        for now in 0..=end {
            let flying = |ships: &[Flight]| {
                let apart = ships.iter().filter(|ship| ship.is_apart_in(universe.cells(), now));
                CellSet::from_iter(apart.flat_map(|ship| ship.cells_at(now)))
            };
            let staying = universe.cells().without(&flying(&leaving));
            hashes.push(staying.hash());
            self.body.add_all(&staying.without(&flying(arrivals)));
            if let Some((_, rest)) = self.without_output.as_ref().filter(|(generation, _)| *generation as i64 == now) {
                universe = rest.clone();
            }
            meter.spend(universe.step() + staying.squares().len() as u64 / 8).await;
        }
        let last_change = hashes.iter().zip(&hashes[period as usize..]).rposition(|(now, later)| now != later);
        self.settles = last_change.map_or(0, |generation| generation as u64 + 1).min(generation);
    }

    pub fn is_still(&self) -> bool {
        self.settles == 0 && self.settled.period == 1 && self.leaving().next().is_none()
    }

    /// Each ship that leaves, but for the stream's later copies.
    pub fn leaving(&self) -> impl Iterator<Item = &Flight> {
        self.settled.ships.iter().chain(&self.settled.stream)
    }

    /// The lanes, out and in, as they go on beyond an area.
    pub fn lanes_beyond(&self, area: Rect) -> impl Iterator<Item = Lane> {
        let arriving = self.approach.iter().flat_map(|approach| &approach.ships);
        let inward = arriving.map(move |ship| ship.lane_until(ship.approaches(area)));
        self.leaving().map(move |ship| ship.lane_from(ship.clears(area))).chain(inward)
    }

    /// A generation from which all within `window` repeats.
    pub fn steady_from(&self, window: Rect) -> Result<u64> {
        let Settled { period, generation, ref ships, ref stream, .. } = self.settled;
        let singles = ships.iter().map(|ship| ship.clears(window));
        let last = singles.chain(stream.iter().map(|ship| ship.clears(window) - period as i64)).max();
        let steady = last.unwrap_or(0).max(generation as i64) as u64;
        if steady > generation + MAX_LANE { Err(lane_too_long()) } else { Ok(steady) }
    }

    /// Whether a cell counts for the pattern's box. The way from an input to an output that is taken out does not, any
    /// more than a ship's lane does.
    pub fn occupies(&self, cell: Point) -> bool {
        self.body.contains(cell) && (self.without_output.is_none() || self.start.cells().contains(cell))
    }

    /// The cells that ever differ from the reference within `window`, lanes included, and perhaps more.
    pub fn rotor_within(&self, reference: &CellSet, window: Rect) -> Result<CellSet> {
        let (course, reference) = (self.clone(), reference.clone());
        let recording = Sliced::new(|meter| async move {
            let mut history = History::default();
            for trial in course.trials(&reference, window, &meter).await? {
                trial.record(&mut history, &reference, &meter).await?;
            }
            Ok(history.rotor().map(|(cell, _)| cell).collect())
        });
        recording.run()
    }

    /// The generation at which its last trial starts, which is the one that could go on for ever.
    pub fn last_start(&self) -> u64 {
        self.without_output.as_ref().map_or(0, |&(generation, _)| generation)
    }

    /// The trials that show all that ever happens within `window`. The one from generation 0 is first.
    pub async fn trials(&self, reference: &CellSet, window: Rect, meter: &Meter) -> Result<Vec<Trial>> {
        let length = self.steady_from(window)? + self.settled.period;
        let mut trials = match &self.without_output {
            None => vec![Trial::new(self.start.clone(), reference, 0, length)],
            Some((generation, rest)) => vec![
                Trial::new(self.start.clone(), reference, 0, generation + u64::from(FREEDOM)),
                Trial::new(rest.clone(), reference, *generation as i64, length - generation),
            ],
        };
        if let Some(approach) = &self.approach {
            trials.extend(approach.trials(reference, window, meter).await?);
        }
        Ok(trials)
    }
}
