//! All that is told of a single pattern on the plane: its objects, where they lie, and since when.
//!
//! Once the objects are known, so are their cells in any earlier generation. The pattern is run again, to the first
//! generation at which it is just those.

use super::{
    lattice::LAP,
    plane::PlaneRun,
    remains::{Ash, Fate},
    shapes::Sighting,
    tuning::{INTERVAL, RunEffort},
};
use crate::{
    life::{Point, Rect, Rule, Strips, Topology},
    reaction::Meter,
    simulate::{Universe, Vectors},
};

/// What these cells leave. `report` hears of the generations as they pass. The rule must not have B0.
pub(crate) async fn settle_pattern(cells: &Strips, rule: Rule, meter: &Meter, report: impl Fn(u64)) -> Ash {
    // It is run at 0,0, since the lanes of ships are in floating point.
    let mut run = PlaneRun::new(rule, Vectors::default());
    let Rect { x, y, width, height } = cells.bounds().unwrap_or_default();
    let words = Vec::from_iter(cells.words().map(|(start, word)| (start.offset(-x, -y), word)));
    run.effort = RunEffort::pattern(words.len() / 8);
    let mut inquest = Inquest::new(Rect::new(0, 0, width, height), &words);
    loop {
        let before = run.work();
        if let Some(mut ash) = inquest.advance(&mut run) {
            ash.specimens
                .iter_mut()
                .flat_map(|specimen| &mut specimen.cells)
                .for_each(|cell| *cell = cell.offset(x, y));
            return ash;
        }
        report(run.generation());
        meter.spend(run.work().abs_diff(before) + 1).await;
    }
}

/// The two runs of one pattern, an interval at a time.
pub(super) struct Inquest<'a> {
    bounds: Rect,
    words: &'a [(Point, u64)],
    /// The generation and the population at each look of the first run.
    populations: Vec<(u64, u64)>,
    /// In the second, the objects and the last look at which they were too many or too few cells.
    replay: Option<(Vec<Sighting>, u64)>,
}

impl<'a> Inquest<'a> {
    pub fn new(bounds: Rect, words: &'a [(Point, u64)]) -> Self {
        Self { bounds, words, populations: Vec::new(), replay: None }
    }

    pub fn advance(&mut self, run: &mut PlaneRun) -> Option<Ash> {
        self.try_advance(run).unwrap_or_else(|fate| Some(Ash::unknown(fate, run.generation())))
    }

    fn try_advance(&mut self, run: &mut PlaneRun) -> Result<Option<Ash>, Fate> {
        if let Some((objects, from)) = &self.replay {
            if run.generation() < *from {
                run.run_until((run.generation() + INTERVAL).min(*from))?;
                return Ok(None);
            }
            return Ok(lifespan_in_next_lap(run, objects)?.map(|lifespan| ash(run, Fate::Settles, lifespan, objects)));
        }
        if self.populations.is_empty() {
            run.start(self.bounds, self.words.iter().copied())?;
        }
        self.populations.push((run.generation(), run.population()));
        match run.advance() {
            None => Ok(None),
            Some(Fate::Grows) => Ok(Some(ash(run, Fate::Grows, run.generation(), &run.ash))),
            Some(Fate::Settles) => {
                let objects = std::mem::take(&mut run.ash);
                let differs = |&&(generation, cells): &&(u64, u64)| cells != population(run, &objects, generation);
                let from = self.populations.iter().rfind(differs).map_or(0, |&(generation, _)| generation);
                run.start(self.bounds, self.words.iter().copied())?;
                self.replay = Some((objects, from));
                Ok(None)
            }
            Some(fate) => Err(fate),
        }
    }
}

fn population(run: &PlaneRun, objects: &[Sighting], generation: u64) -> u64 {
    objects.iter().map(|object| run.shapes.cells_at(object, generation).len() as u64).sum()
}

fn lifespan_in_next_lap(run: &mut PlaneRun, objects: &[Sighting]) -> Result<Option<u64>, Fate> {
    let start = run.generation();
    let cells = run.cells();
    run.run_until(start + LAP)?;
    if run.population() != population(run, objects, run.generation()) {
        return Ok(None);
    }
    let mut universe = Universe::new(cells.into_iter().collect(), run.shapes.rule(), Topology::PLANE);
    for generation in start..=start + LAP {
        let mut foretold = objects.iter().flat_map(|object| run.shapes.cells_at(object, generation));
        if universe.cells().population() == population(run, objects, generation)
            && foretold.all(|cell| universe.cells().contains(cell))
        {
            return Ok(Some(generation));
        }
        universe.step();
    }
    Ok(None)
}

fn ash(run: &PlaneRun, fate: Fate, generation: u64, objects: &[Sighting]) -> Ash {
    let named = |number: u32| run.shapes.objects[number as usize].clone();
    let copies = objects
        .iter()
        .map(|object| (named(run.shapes.of(object).object), run.shapes.cells_at(object, generation).collect()));
    Ash::new(
        fate,
        generation,
        copies.chain(run.growers.iter().map(|grower| (named(grower.object), grower.cells.clone()))).collect(),
    )
}
