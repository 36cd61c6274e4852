//! Searches among random soups: for all that they leave, or for one object. They are about a rule and not about the
//! board, so they go on while their soups are opened and played.

use std::sync::Arc;

use serde::Serialize;

use super::rarity::ObjectTile;
use crate::{
    ash::SoupSymmetry,
    census::Object,
    job::{CensusSoups, Natural, Sampled, SoupCensus, SoupRange},
    life::{Error, Pattern, Result, Rule},
    request::{AshKeys, CensusRequest, Clock, Exit, RuleOptions, Setup},
    workbench::cards::{paced::PacedRequest, tile::TilePicture},
};

/// The soups to find for an object.
const WANTED: u64 = 6;

pub(super) struct SoupSearch {
    pub request: PacedRequest,
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    /// The census so far, unless one object is sought.
    census: Option<SoupCensus>,
    sought: Option<Object>,
    /// The ids of the soups that leave it.
    found: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SoupFacts<'a> {
    symmetry: String,
    is_over: bool,
    /// Most soups of this rule never settle.
    has_given_up: bool,
    detail: Option<&'a str>,
    soups: u64,
    objects: u64,
    unsettled: u64,
    tiles: usize,
    sought: Option<ObjectTile>,
    /// The soups of the rule's built-in census, if it has one.
    built_in: Option<u64>,
}

impl SoupSearch {
    /// With a pattern, seeks soups that leave it.
    pub fn start(rule: Rule, symmetry: SoupSymmetry, seed: u64, pattern: Option<Pattern>) -> Result<Self> {
        if pattern.as_ref().is_some_and(|pattern| pattern.population() == 0) {
            return Err(Error::invalid("there are no live cells here; draw or select one object, such as a beehive"));
        }
        let sought = pattern.as_ref().map(Pattern::as_object).transpose()?;
        let mut request = CensusRequest {
            rule: RuleOptions { rule: Some(rule.into()), wrap: false },
            soups: Some(SoupRange::END),
            symmetry: Some(symmetry),
            count: sought.as_ref().map(|_| WANTED),
            find: pattern.map(|pattern| Arc::new(pattern).into()),
            ..Default::default()
        };
        let request = PacedRequest::start(&mut request, Setup { drawn_seed: seed, ..Setup::default() })?;
        let code = sought.as_ref().and_then(|object| object.apgcode.as_deref());
        let known = code.filter(|_| symmetry == SoupSymmetry::default()).and_then(|code| Natural::of(code, rule));
        let found = Vec::from_iter(known.map(|natural| natural.sample.into()));
        Ok(Self { request, rule, symmetry, census: None, sought, found })
    }

    /// Returns whether the tiles have changed.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        let has_news = self.request.work(clock)?;
        let running = &mut self.request.running;
        if let Some(job) = running.job::<CensusSoups>() {
            self.census = Some(job.snapshot());
            return Ok(true);
        }
        let results = running.report.take_results();
        self.found.extend(results.iter().filter_map(|result| result.keys::<AshKeys>()?.id.clone()));
        Ok(has_news)
    }

    /// The rarest objects first, or the soups that were found.
    pub fn tiles(&self, most: usize) -> Vec<ObjectTile> {
        let Some(sought) = &self.sought else {
            let rows = self.census.iter().flat_map(|census| census.objects.iter().rev().take(most));
            let tile = |row: &Sampled| {
                let mut tile = ObjectTile::of(&row.object, self.rule);
                tile.sample = row.samples.first().cloned();
                tile
            };
            return rows.map(tile).collect();
        };
        let tile = |id: &String| {
            let mut tile = ObjectTile::of(sought, self.rule);
            tile.picture = TilePicture::of(&Pattern::soup(id, self.symmetry, self.rule).ok()?);
            tile.sample = Some(id.clone());
            Some(tile)
        };
        self.found.iter().filter_map(tile).collect()
    }

    pub fn facts(&self) -> SoupFacts<'_> {
        let census = self.census.as_ref();
        SoupFacts {
            symmetry: self.symmetry.to_string(),
            is_over: self.request.is_over,
            has_given_up: self.request.running.report.exit == Exit::Undecided,
            detail: self.request.progress.detail.as_deref(),
            soups: census.map_or(0, SoupCensus::soups),
            objects: census.map_or(0, SoupCensus::total),
            unsettled: census.map_or(0, |census| census.unsettled.count),
            tiles: census.map_or(self.found.len(), |census| census.objects.len()),
            sought: self.sought.as_ref().map(|object| ObjectTile::of(object, self.rule)),
            built_in: Natural::soups(self.rule),
        }
    }
}
