//! Which tracks get a catalyst on the list.
//!
//! A verdict depends on the track alone, and not on the way that the search came to it. That is why threads and shards
//! agree, and why a result never has to be taken back.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use rustc_hash::FxHashMap;

use super::{judge::Judge, least::least};
use crate::{
    catalyst::{
        found::{BestSoFar, FoundCatalyst, locked},
        layout::CellLayout,
        limits::Conditions,
        problem::ProblemCells,
        track::{Track, digest},
        tuning::MOST_VERDICTS,
    },
    life::{Point, Result},
    reaction::Meter,
};

pub(in crate::catalyst) struct Completer {
    judge: Judge,
    verdicts: Mutex<FxHashMap<u128, Option<FoundCatalyst>>>,
    has_gaps: AtomicBool,
}

impl Completer {
    pub fn new(cells: ProblemCells, layout: Arc<CellLayout>, conditions: Conditions) -> Self {
        Self {
            judge: Judge { cells, layout, conditions },
            verdicts: Mutex::default(),
            has_gaps: AtomicBool::new(false),
        }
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
        let limits = &self.judge.layout.limits;
        let mut sooner = Vec::new();
        if limits.least_period.is_none() {
            for end in track.contact + limits.rest - 1..track.last_generation() {
                let verdict = self.verdict(&track.up_to(end), &sooner, &BestSoFar::default(), meter).await?;
                sooner.extend(verdict);
            }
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
        let judge = &self.judge;
        let key = digest(track);
        if let Some(verdict) = locked(&self.verdicts).get(&key) {
            return Ok(verdict.clone());
        }
        let follows =
            |find: &&FoundCatalyst| judge.follows(&judge.play(&find.background, track.last_generation()), track);
        let rival = sooner.iter().filter(follows).map(|find| find.background.len() as u64).min();
        let verdict = match rival {
            Some(population) if population == 0 || judge.conditions.patience == 0 => None,
            _ => {
                let most = judge.conditions.population.into_iter().chain(rival.map(|population| population - 1)).min();
                least(judge, track, most.unwrap_or(u64::MAX), best_so_far, &self.has_gaps, meter).await?
            }
        };
        let mut verdicts = locked(&self.verdicts);
        if verdicts.len() == MOST_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(key, verdict.clone());
        Ok(verdict)
    }

    /// Whether a cell that differs during the rest is beside one that must be alive.
    fn is_plainly_restless(&self, track: &Track) -> bool {
        let is_alive = |cell: Point| self.judge.cells.alive.get(cell) || track.alive.contains(&cell);
        self.judge.clear_of_zone(track, track.last_generation()).any(|cell| cell.block().into_iter().any(is_alive))
    }
}
