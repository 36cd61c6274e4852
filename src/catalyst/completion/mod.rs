//! From a track to the catalyst that is listed for it, if any.
//!
//! A verdict depends on the track alone, and not on the way that the search came to it. That is why threads and shards
//! agree, and why a result never has to be taken back.

mod least;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use rustc_hash::FxHashMap;

use super::{
    CellStates, ProblemCells, Replay,
    layout::CellLayout,
    parallel::locked,
    track::{Track, digest},
    tuning::MOST_VERDICTS,
};
use crate::{
    life::{Point, Result},
    reaction::Meter,
};

/// What is asked of a catalyst beyond its limits, and how hard to look for the smallest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    pub population: Option<u64>,
    pub required: Vec<RequiredCells>,
    /// What the background may not show.
    pub forbidden: Vec<CellStates>,
    /// The work after which the smallest background so far will do. With 0, the first does.
    pub patience: u64,
}

impl Conditions {
    pub fn last_required(&self) -> Option<u32> {
        self.required.iter().map(|required| required.generation).max()
    }
}

/// Cells that the reaction must show.
#[derive(Clone, Debug)]
pub(crate) struct RequiredCells {
    pub cells: CellStates,
    pub generation: u32,
    /// Whether any generation from the contact up to that one will do.
    pub may_be_sooner: bool,
}

/// A catalyst that has been run and seen to keep all that is asked.
#[derive(Clone, Debug)]
pub(crate) struct FoundCatalyst {
    pub background: Arc<[Point]>,
    /// Stands for its history up to the end of its rest.
    pub history: u128,
    pub contact: u32,
    pub recovery: u32,
    /// The most touches in one generation.
    pub active: u32,
    pub is_least: bool,
}

/// The best that a completion has so far, in case the search is stopped.
pub(super) type BestSoFar = Arc<Mutex<Option<FoundCatalyst>>>;

pub(super) struct Completer {
    stage: ProblemCells,
    pub layout: Arc<CellLayout>,
    conditions: Conditions,
    verdicts: Mutex<FxHashMap<u128, Option<FoundCatalyst>>>,
    has_gaps: AtomicBool,
}

impl Completer {
    pub fn new(stage: ProblemCells, layout: Arc<CellLayout>, conditions: Conditions) -> Self {
        Self { stage, layout, conditions, verdicts: Mutex::default(), has_gaps: AtomicBool::new(false) }
    }

    pub fn has_gaps(&self) -> bool {
        self.has_gaps.load(Relaxed)
    }

    /// The smallest catalyst that has this track and whose rest ends with it. There is none to list if one that rests
    /// sooner does the same with no more cells, for then this one only has idle cells that the reaction brushes.
    pub async fn complete(
        &self,
        track: Track,
        best_so_far: &BestSoFar,
        meter: &Meter,
    ) -> Result<Option<FoundCatalyst>> {
        let (rest, last) = (self.layout.limits.rest, track.last_generation());
        let mut sooner = Vec::new();
        for end in track.contact + rest - 1..last {
            let verdict = self.verdict(&track.up_to(end), &sooner, &BestSoFar::default(), meter).await?;
            sooner.extend(verdict);
        }
        self.verdict(&track, &sooner, best_so_far, meter).await
    }

    /// `sooner` are the catalysts that are listed for the beginnings of the track.
    async fn verdict(
        &self,
        track: &Track,
        sooner: &[FoundCatalyst],
        best_so_far: &BestSoFar,
        meter: &Meter,
    ) -> Result<Option<FoundCatalyst>> {
        if self.is_plainly_restless(track) {
            return Ok(None);
        }
        let key = digest(track);
        if let Some(verdict) = locked(&self.verdicts).get(&key) {
            return Ok(verdict.clone());
        }
        let follows =
            |find: &&FoundCatalyst| self.follows(&self.play(&find.background, track.last_generation()), track);
        let rival = sooner.iter().filter(follows).map(|find| find.background.len() as u64).min();
        let verdict = match rival {
            Some(population) if population == 0 || self.conditions.patience == 0 => None,
            _ => {
                let most = self.conditions.population.into_iter().chain(rival.map(|population| population - 1)).min();
                self.least(track, most.unwrap_or(u64::MAX), best_so_far, meter).await?
            }
        };
        let mut verdicts = locked(&self.verdicts);
        if verdicts.len() == MOST_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(key, verdict.clone());
        Ok(verdict)
    }

    /// The cells that differ during the track's rest, and so must be outside the zone.
    fn clear_of_zone(&self, track: &Track) -> impl Iterator<Item = Point> {
        let cells = track.differing(track.last_generation(), self.layout.limits.rest);
        cells.into_iter().filter(|&cell| !self.stage.exempt.get(cell))
    }

    fn is_plainly_restless(&self, track: &Track) -> bool {
        let is_alive = |cell: Point| self.stage.alive.get(cell) || track.alive.contains(&cell);
        self.clear_of_zone(track).any(|cell| cell.block().into_iter().any(is_alive))
    }

    fn play(&self, background: &[Point], last: u32) -> Replay {
        Replay::new(background.iter().copied().collect(), self.stage.active.points(), self.stage.rule, last)
    }

    fn follows(&self, replay: &Replay, track: &Track) -> bool {
        let area = self.layout.area();
        let rests_alike = |&cell: &Point| replay.background.contains(cell) == track.alive.contains(&cell);
        replay.differences.iter().zip(&track.differences).all(|(played, tracked)| {
            played.iter().filter(|&&cell| area.contains(cell)).eq(tracked) && tracked.iter().all(rests_alike)
        })
    }
}
