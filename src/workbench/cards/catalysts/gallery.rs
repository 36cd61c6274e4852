//! One search for catalysts: what was asked, and what has come of it, sorted into the gallery's tiles.

use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::site::CatalystSite;
use crate::{
    job::{Catalyst, CatalystProblem, Catalyze, CatalyzeOptions, Job, Status, Stream},
    life::{Board, Error, Point, Result},
    request::{CatalystLimitOptions, Clock, Pacer, Report, Setup},
    workbench::call::steady_pacer,
};

/// The search stops at this many, far more than anyone looks through.
const MAX_CATALYSTS: u64 = 20_000;

/// The limits that the page offers, as they are in force.
#[derive(Clone, Copy, Serialize)]
pub(super) struct GalleryLimits {
    contact: [u32; 2],
    duration: u32,
    rest: u32,
    active: u32,
    population: Option<u64>,
    extent: Option<(u32, u32)>,
}

impl GalleryLimits {
    pub fn of(options: &CatalyzeOptions) -> Self {
        let CatalyzeOptions { duration, rest, active, population, extent, .. } = *options;
        Self { contact: [*options.contact.start(), *options.contact.end()], duration, rest, active, population, extent }
    }
}

pub(super) struct CatalystGallery {
    /// Where it was asked to search.
    pub site: CatalystSite,
    has_fixed: bool,
    limits: GalleryLimits,
    /// Until it has finished.
    job: Option<Catalyze>,
    pacer: Pacer,
    pub is_paused: bool,
    fraction: f64,
    is_exhaustive: bool,
    /// The catalysts of a tile have one shape and leave the same, in different places or turns. Both stay in the
    /// order found, so that their numbers last.
    tiles: Vec<Vec<Catalyst>>,
    tile_numbers: FxHashMap<(String, String), usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GalleryFacts {
    limits: GalleryLimits,
    has_fixed: bool,
    is_finished: bool,
    is_exhaustive: bool,
    fraction: f64,
    count: usize,
    tiles: usize,
}

#[derive(Serialize)]
pub(super) struct GalleryTile {
    number: usize,
    places: usize,
    catalyst: CatalystFacts,
    cells: Vec<[i64; 2]>,
    active: Vec<[i64; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CatalystFacts {
    name: Option<&'static str>,
    apgcode: Option<String>,
    population: u64,
    is_least: bool,
    contact: u32,
    recovery: u32,
    leaves: String,
    survives: bool,
}

impl CatalystFacts {
    pub fn of(catalyst: &Catalyst) -> Self {
        Self {
            name: catalyst.name,
            apgcode: catalyst.apgcode.clone(),
            population: catalyst.population(),
            is_least: catalyst.status == Status::Optimal,
            contact: catalyst.contact,
            recovery: catalyst.recovery,
            leaves: format!("{:#}", catalyst.leaves),
            survives: catalyst.leaves.survives,
        }
    }
}

impl CatalystGallery {
    pub fn new(
        problem: &CatalystProblem,
        board: &Board,
        site: CatalystSite,
        limits: &CatalystLimitOptions,
    ) -> Result<Self> {
        // These name files, and the workbench reads none.
        if !(limits.require.is_empty() && limits.require_by.is_empty()) {
            return Err(Error::unsupported("the workbench takes no required cells"));
        }
        let mut options = CatalyzeOptions::default();
        limits.apply(&mut options, &Setup::default(), &mut Report::default())?;
        options.count = Some(MAX_CATALYSTS);
        Ok(Self {
            job: Some(Catalyze::new(problem, &options)?),
            site,
            has_fixed: !board.fixed.is_empty(),
            limits: GalleryLimits::of(&options),
            pacer: steady_pacer(),
            is_paused: false,
            fraction: 0.0,
            is_exhaustive: false,
            tiles: Vec::new(),
            tile_numbers: FxHashMap::default(),
        })
    }

    /// Returns whether any were found.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        let Some(job) = self.job.as_mut().filter(|_| !self.is_paused) else { return Ok(false) };
        let mut is_finished = false;
        self.pacer.spend(Duration::MAX, clock, |work| {
            let progress = job.advance(work);
            is_finished = progress.finished;
            self.fraction = progress.fraction.unwrap_or_default();
            !is_finished
        });
        let found = job.take_found();
        let has_found = !found.is_empty();
        found.into_iter().for_each(|catalyst| self.file(catalyst));
        if let Some(job) = self.job.take_if(|_| is_finished) {
            self.is_exhaustive = job.finish()?.is_exhaustive;
        }
        Ok(has_found)
    }

    fn file(&mut self, catalyst: Catalyst) {
        let shape = catalyst.apgcode.clone().filter(|code| !code.starts_with("ov_"));
        let key = (shape.unwrap_or_else(|| catalyst.history.to_string()), catalyst.leaves.to_string());
        let number = *self.tile_numbers.entry(key).or_insert(self.tiles.len());
        self.tiles.resize_with(self.tile_numbers.len(), Vec::new);
        self.tiles[number].push(catalyst);
    }

    pub fn tile(&self, number: usize) -> Option<&[Catalyst]> {
        self.tiles.get(number).map(Vec::as_slice)
    }

    /// The best so many: those that last before those that the reaction comes back to destroy, and then the smallest.
    pub fn tiles(&self, most: usize) -> Vec<GalleryTile> {
        let mut tiles = Vec::from_iter(self.tiles.iter().enumerate());
        tiles.sort_by_cached_key(|(_, places)| (!places[0].leaves.survives, places[0].population()));
        let pair = |Point { x, y }| [x, y];
        let tiles = tiles.into_iter().take(most).map(|(number, places)| {
            let Catalyst { pattern, reaction, .. } = &places[0];
            GalleryTile {
                number,
                places: places.len(),
                catalyst: CatalystFacts::of(&places[0]),
                cells: pattern.cells.points().map(pair).collect(),
                active: reaction.cells.points().filter(|&cell| !pattern.cells.get(cell)).map(pair).collect(),
            }
        });
        tiles.collect()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() && !self.is_paused
    }

    pub fn facts(&self) -> GalleryFacts {
        GalleryFacts {
            limits: self.limits,
            has_fixed: self.has_fixed,
            is_finished: self.job.is_none(),
            is_exhaustive: self.is_exhaustive,
            fraction: self.fraction,
            count: self.tiles.iter().map(Vec::len).sum(),
            tiles: self.tiles.len(),
        }
    }
}
