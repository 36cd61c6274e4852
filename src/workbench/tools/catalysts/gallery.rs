//! One search for catalysts: what was asked, and what has come of it, sorted into the gallery's tiles.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::site::{CatalystSite, chosen_area};
use crate::{
    job::{Catalyst, Catalyze, CatalyzeOptions, Job, Status, Stream},
    life::{Board, Point, Result},
    workbench::{Clock, Document, pace::Pace},
};

/// The search stops at this many, far more than anyone looks through.
const MAX_CATALYSTS: u64 = 20_000;

/// Each is as in [`CatalyzeOptions`].
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(in crate::workbench) struct GalleryLimits {
    contact: (u32, u32),
    duration: u32,
    rest: u32,
    active: u32,
    population: Option<u64>,
    extent: Option<(u32, u32)>,
}

pub(super) struct CatalystGallery {
    /// The document's, when it was asked.
    pub board: Board,
    pub is_selected: bool,
    is_painted: bool,
    limits: GalleryLimits,
    /// Until it has finished.
    job: Option<Catalyze>,
    pace: Pace,
    pub is_paused: bool,
    fraction: f64,
    is_exhaustive: bool,
    /// The catalysts of a tile have one shape and leave the same, in different places or turns. Both stay in the
    /// order found, so that their numbers last.
    tiles: Vec<Vec<Catalyst>>,
    tile_numbers: FxHashMap<(String, String), usize>,
}

impl CatalystGallery {
    pub fn new(document: &Document, site: &CatalystSite, limits: GalleryLimits) -> Result<Self> {
        let GalleryLimits { contact: (first, last), duration, rest, active, population, extent } = limits;
        let mut options = CatalyzeOptions::default();
        (options.contact, options.duration, options.rest, options.active) = (first..=last, duration, rest, active);
        (options.population, options.extent, options.count) = (population, extent, Some(MAX_CATALYSTS));
        Ok(Self {
            job: Some(Catalyze::new(&site.problem(document)?, &options)?),
            board: document.board.clone(),
            is_selected: chosen_area(document).is_some(),
            is_painted: site.is_painted,
            limits,
            pace: Pace::default(),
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
        self.pace.spend(u64::MAX, clock, |work| {
            let progress = job.advance(work);
            (is_finished, self.fraction) = (progress.finished, progress.fraction.unwrap_or_default());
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
    pub fn tiles(&self, most: usize) -> Value {
        let mut tiles = Vec::from_iter(self.tiles.iter().enumerate());
        tiles.sort_by_cached_key(|(_, places)| (!places[0].leaves.survives, places[0].population()));
        let pairs =
            |cells: &mut dyn Iterator<Item = Point>| Value::from_iter(cells.map(|Point { x, y }| json!([x, y])));
        let tiles = tiles.into_iter().take(most).map(|(number, places)| {
            let Catalyst { pattern, reaction, .. } = &places[0];
            json!({
                "number": number,
                "places": places.len(),
                "catalyst": describe(&places[0]),
                "cells": pairs(&mut pattern.cells.points()),
                "active": pairs(&mut reaction.cells.points().filter(|&cell| !pattern.cells.get(cell))),
            })
        });
        tiles.collect()
    }

    pub fn to_json(&self) -> Value {
        json!({
            "limits": self.limits,
            "isSelected": self.is_selected,
            "hasFixed": !self.board.fixed.is_empty(),
            "isPainted": self.is_painted,
            "isBusy": self.job.is_some() && !self.is_paused,
            "isFinished": self.job.is_none(),
            "isExhaustive": self.is_exhaustive,
            "fraction": self.fraction,
            "count": self.tiles.iter().map(Vec::len).sum::<usize>(),
            "tiles": self.tiles.len(),
        })
    }
}

pub(super) fn describe(catalyst: &Catalyst) -> Value {
    json!({
        "name": catalyst.name,
        "apgcode": catalyst.apgcode,
        "population": catalyst.population(),
        "isLeast": catalyst.status == Status::Optimal,
        "contact": catalyst.contact,
        "recovery": catalyst.recovery,
        "leaves": catalyst.leaves.to_string(),
        "survives": catalyst.leaves.survives,
    })
}
