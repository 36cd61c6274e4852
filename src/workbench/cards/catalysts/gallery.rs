//! One search for catalysts: what was asked, and what has come of it, sorted into the gallery's tiles.

use std::{collections::BTreeSet, time::Duration};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::site::CatalystSite;
use crate::{
    job::{Catalyst, CatalystProblem, Catalyze, CatalyzeOptions, Job, Status, Stream, Traits},
    life::{Board, Result},
    request::{CatalystLimitOptions, Clock, Pacer, Report, SelectionOptions, Setup},
    signal::Output,
    workbench::{call::steady_pacer, cards::tile::TilePicture},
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
    /// The catalysts of a tile have one shape, and give and leave the same, in different places or turns. Both stay in the
    /// order found, so that their numbers last.
    tiles: Vec<Vec<Catalyst>>,
    /// Of each tile's first.
    traits: Vec<Traits>,
    tile_numbers: FxHashMap<(String, String, Option<String>), usize>,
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
    /// Those that the view keeps.
    shown: usize,
    /// The names of the signals that come out.
    signals: BTreeSet<String>,
}

#[derive(Serialize)]
pub(super) struct GalleryTile {
    number: usize,
    places: usize,
    catalyst: CatalystSummary,
    #[serde(flatten)]
    picture: TilePicture,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CatalystSummary {
    name: Option<&'static str>,
    apgcode: Option<String>,
    population: u64,
    is_least: bool,
    contact: u32,
    recovery: u32,
    leaves: String,
    survives: bool,
    /// The name of the signal that comes out, and where and when it does.
    signal: Option<String>,
    output: Option<String>,
    /// A signal that comes out, but leaves debris.
    unclean: Option<String>,
    repeat_time: Option<u32>,
}

impl CatalystSummary {
    pub fn of(catalyst: &Catalyst) -> Self {
        let passage = &catalyst.passage;
        Self {
            signal: passage.output.as_ref().map(|output| output.name.clone()),
            output: passage.output.as_ref().map(Output::caption),
            unclean: passage.unclean.as_ref().map(|unclean| unclean.signal.caption()),
            repeat_time: passage.repeat_time,
            name: catalyst.name,
            apgcode: catalyst.apgcode.clone(),
            population: catalyst.population(),
            is_least: catalyst.status == Status::Optimal,
            contact: catalyst.contact,
            recovery: catalyst.recovery,
            leaves: format!("{:#}", passage.unclean.as_ref().map_or(&catalyst.leaves, |unclean| &unclean.leaves)),
            survives: catalyst.leaves.survives,
        }
    }
}

impl CatalystGallery {
    pub fn new(
        problem: &CatalystProblem,
        board: &Board,
        site: CatalystSite,
        mut options: CatalyzeOptions,
        limits: &CatalystLimitOptions,
    ) -> Result<Self> {
        limits.apply(&mut options, &Setup { has_no_files: true, ..Setup::default() }, &mut Report::default())?;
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
            traits: Vec::new(),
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
        let traits = catalyst.traits();
        let signal = traits.output.as_ref().or(traits.unclean.as_ref());
        let signal = signal.map(|signal| format!("{} {}", signal.name, signal.generation));
        let key = (shape.unwrap_or_else(|| catalyst.history.to_string()), catalyst.leaves.to_string(), signal);
        let number = *self.tile_numbers.entry(key).or_insert(self.tiles.len());
        if number == self.tiles.len() {
            self.tiles.push(Vec::new());
            self.traits.push(traits);
        }
        self.tiles[number].push(catalyst);
    }

    pub fn tile(&self, number: usize) -> Option<&[Catalyst]> {
        self.tiles.get(number).map(Vec::as_slice)
    }

    /// The numbers of the tiles that a view keeps.
    fn shown(&self, view: &SelectionOptions) -> impl Iterator<Item = usize> {
        let selection = view.selection();
        (0..self.tiles.len()).filter(move |&number| selection.keeps(&self.traits[number]))
    }

    /// The first so many of a view.
    pub fn tiles(&self, view: &SelectionOptions, most: usize) -> Vec<GalleryTile> {
        let mut numbers = Vec::from_iter(self.shown(view));
        numbers.sort_by_cached_key(|&number| self.traits[number].rank(view.sort));
        let tile = |number: usize| {
            let first = &self.tiles[number][0];
            let places = self.tiles[number].len();
            let picture = TilePicture::of_reaction(&first.pattern, &first.reaction);
            GalleryTile { number, places, catalyst: CatalystSummary::of(first), picture }
        };
        numbers.into_iter().take(most).map(tile).collect()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() && !self.is_paused
    }

    pub fn facts(&self, view: &SelectionOptions) -> GalleryFacts {
        let signals = self.traits.iter().filter_map(|it| it.output.as_ref().or(it.unclean.as_ref()));
        GalleryFacts {
            limits: self.limits,
            has_fixed: self.has_fixed,
            is_finished: self.job.is_none(),
            is_exhaustive: self.is_exhaustive,
            fraction: self.fraction,
            count: self.tiles.iter().map(Vec::len).sum(),
            tiles: self.tiles.len(),
            shown: self.shown(view).count(),
            signals: signals.map(|signal| signal.name.clone()).collect(),
        }
    }
}
