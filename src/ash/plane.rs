//! Running cells on the open plane until it is known what they come to.

use rustc_hash::FxHashMap;

use super::{
    exposure::Exposure,
    fleet::Fleet,
    growth::{GrowingPart, Rate, Snapshot, dissect},
    lattice::{LAP, Lattice, TooWide},
    remains::Fate,
    replicator::FrontWatch,
    shapes::{Shapes, Sighting},
    tuning::{GROWTH_AGE, INTERVAL, REPLICATOR_INTERVAL, RunEffort},
};
use crate::{
    census::Object,
    life::{Point, Rect, Rule},
    simulate::{Vectors, logic::Stepper},
};

impl From<TooWide> for Fate {
    fn from(_: TooWide) -> Self {
        Self::Spreads
    }
}

/// One pattern after another, on one thread.
pub(super) struct PlaneRun {
    pub shapes: Shapes,
    pub effort: RunEffort,
    lattice: Lattice,
    fleet: Fleet,
    exposure: Exposure,
    generation: u64,
    /// The last generation at which the lattice had each fingerprint, since a ship was last lifted.
    seen: FxHashMap<u64, u64>,
    fronts: FrontWatch,
    /// At each look since `GROWTH_AGE`.
    populations: Vec<u64>,
    /// Once the fate is known, the objects that repeat.
    pub ash: Vec<Sighting>,
    /// And those that grow.
    pub growers: Vec<GrowingPart>,
}

impl PlaneRun {
    /// The rule must not have B0.
    pub fn new(rule: Rule, vectors: Vectors) -> Self {
        Self {
            shapes: Shapes::new(rule),
            effort: RunEffort::soup(&rule),
            lattice: Lattice::new(Stepper::new(&rule, vectors)),
            fleet: Fleet::default(),
            exposure: Exposure::default(),
            generation: 0,
            seen: FxHashMap::default(),
            fronts: FrontWatch::default(),
            populations: Vec::new(),
            ash: Vec::new(),
            growers: Vec::new(),
        }
    }

    /// Starts again with these words of cells, which lie within `bounds`.
    pub fn start(&mut self, bounds: Rect, words: impl IntoIterator<Item = (Point, u64)>) -> Result<(), TooWide> {
        self.lattice.clear();
        self.fleet.ships.clear();
        self.generation = 0;
        self.seen.clear();
        self.fronts = FrontWatch::default();
        self.populations.clear();
        self.ash.clear();
        self.growers.clear();
        self.lattice.make_room(bounds)?;
        words.into_iter().for_each(|(start, word)| self.lattice.toggle(start, word));
        Ok(())
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    #[cfg(test)]
    pub fn lifted(&self) -> usize {
        self.fleet.ships.len()
    }

    /// About the microseconds that the pattern has taken.
    pub fn work(&self) -> u64 {
        // A pane is 16 words, for four generations.
        2 + self.lattice.steps() * 96 / self.lattice.stepper().words_per_unit()
    }

    pub fn population(&self) -> u64 {
        self.lattice.population() + self.fleet.population(&self.shapes, self.generation)
    }

    /// The live cells, in no order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = self.lattice.cells();
        cells.extend(self.fleet.ships.iter().flat_map(|ship| self.shapes.cells_at(ship, self.generation)));
        cells
    }

    /// Runs on by whole laps, lifting ships on the way, unless all panes sleep sooner.
    pub fn run_until(&mut self, generation: u64) -> Result<(), TooWide> {
        while self.generation < generation && !self.lattice.is_asleep() {
            let now = self.generation;
            let into_interval = self.generation % INTERVAL;
            let has_lifted = into_interval == 0 && now > 0 && self.fleet.lift(&mut self.lattice, &mut self.shapes, now);
            let laps = if has_lifted { 1 } else { (generation - now).min(INTERVAL - into_interval) / LAP };
            self.generation += LAP * self.lattice.run(laps)?;
            if has_lifted {
                self.lattice.tighten_fence();
                self.seen.clear();
            }
            self.fleet.land(&mut self.lattice, &self.shapes, self.generation)?;
        }
        Ok(())
    }

    /// Runs to the next look, and returns the fate if that shows it.
    pub fn advance(&mut self) -> Option<Fate> {
        if let Err(error) = self.run_until(self.generation / INTERVAL * INTERVAL + INTERVAL) {
            return Some(error.into());
        }
        let now = self.generation;
        if self.lattice.is_asleep() {
            self.lattice.tighten_fence();
            return Some(if self.repeats_within(LAP) { Fate::Settles } else { Fate::Churns });
        }
        if self.seen.insert(self.lattice.fingerprint(), now).is_some_and(|then| self.repeats_within(now - then)) {
            return Some(Fate::Settles);
        }
        if self.sends_replicator() || self.grows_steadily() {
            return Some(Fate::Grows);
        }
        if self.lattice.awake() > self.effort.awake {
            return Some(Fate::Explodes);
        }
        (now >= self.effort.generations || self.lattice.steps() >= self.effort.steps).then_some(Fate::Churns)
    }

    /// Runs to the end.
    pub fn settle(&mut self) -> Fate {
        loop {
            if let Some(fate) = self.advance() {
                return fate;
            }
        }
    }

    /// Whether the lattice returns to what it is. The fleet stays clear of it then, so that is a proof of the end.
    fn repeats_within(&mut self, longest: u64) -> bool {
        let Self { lattice, exposure, shapes, ash, generation, .. } = self;
        let is_identified = lattice.fence().is_empty()
            || exposure
                .take(lattice, longest)
                .and_then(|period| exposure.identify(period, *generation, shapes, ash))
                .is_some();
        if is_identified {
            ash.extend(&self.fleet.ships)
        } else {
            ash.clear()
        }
        is_identified
    }

    fn sends_replicator(&mut self) -> bool {
        let is_due = self.generation.is_multiple_of(REPLICATOR_INTERVAL);
        let Some(cells) = is_due.then(|| self.fronts.look(&self.lattice)).flatten() else { return false };
        let object = Object::coded("zz_REPLICATOR", self.shapes.rule()).expect("it is an apgcode");
        self.growers.push(GrowingPart { object: self.shapes.number(object), cells });
        true
    }

    fn grows_steadily(&mut self) -> bool {
        if self.generation < GROWTH_AGE {
            return false;
        }
        self.populations.push(self.population());
        let Some(rate) = Rate::of(&self.populations) else { return false };
        // If this fails, it is tried again once as much evidence has come.
        self.populations.clear();
        let Some((ash, growers)) = self.study_growth(rate) else { return false };
        self.ash = ash;
        self.growers = growers;
        true
    }

    fn study_growth(&mut self, rate: Rate) -> Option<(Vec<Sighting>, Vec<GrowingPart>)> {
        let mut populations = vec![self.population()];
        for _ in 0..rate.period / LAP {
            self.run_until(self.generation + LAP).ok()?;
            populations.push(self.population());
        }
        let rate = rate.reduced(&populations);
        let mut snapshot_after = |generations: u64| {
            self.run_until(self.generation + generations).ok()?;
            Some(Snapshot::of(self.lattice.cells(), &self.fleet.ships, self.generation, &mut self.shapes))
        };
        let snapshots = [snapshot_after(0)?, snapshot_after(rate.span())?];
        dissect(snapshots, self.generation, rate, &self.lattice, &mut self.shapes)
    }

    /// The number of each object that the pattern has come to, once for each copy.
    pub fn objects(&self) -> impl Iterator<Item = u32> {
        self.ash
            .iter()
            .map(|object| self.shapes.of(object).object)
            .chain(self.growers.iter().map(|grower| grower.object))
    }
}
