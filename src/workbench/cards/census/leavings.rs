//! What the board or the selection leaves, shown in the board's place with one kind of object marked.

use std::sync::Arc;

use serde::Serialize;

use super::rarity::ObjectTile;
use crate::{
    ash::{Ash, Fate},
    life::{CellSet, Error, Point, Rect, Result, Rule, bounds_of},
    request::{AshKeys, CensusRequest, Clock, Setup},
    workbench::{
        cards::paced::PacedRequest,
        editor::document::{Document, check_size},
        scene::{CardScene, MarkedCells},
    },
};

/// The most copies that get a ring, so that they can be found when the cells are too small to see.
const MAX_RINGS: usize = 300;
const MARGIN: i64 = 4;

pub(super) struct Leavings {
    pub request: PacedRequest,
    rule: Rule,
    is_selected: bool,
    ash: Option<Arc<Ash>>,
    /// Holds all the objects, or else those that stay where they are.
    rect: Rect,
    cells: MarkedCells,
    /// The number of the kind that is marked.
    marked: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LeavingsFacts<'a> {
    is_selected: bool,
    /// How far the run has come.
    detail: Option<&'a str>,
    fate: Option<Fate>,
    generation: u64,
    objects: usize,
    kinds: usize,
    marked: Option<usize>,
    rings: Vec<Rect>,
}

impl Leavings {
    pub fn start(document: &Document) -> Result<Self> {
        let is_selected = document.chosen_area().is_some();
        let pattern = if is_selected { document.selected()? } else { document.to_pattern() };
        if pattern.population() == 0 {
            return Err(Error::invalid("there are no live cells here; draw something, or Randomize"));
        }
        let mut request = CensusRequest { pattern: Some(Arc::new(pattern).into()), ..Default::default() };
        Ok(Self {
            request: PacedRequest::start(&mut request, Setup::default())?,
            rule: document.board.rule(),
            is_selected,
            ash: None,
            rect: document.board.rect(),
            cells: MarkedCells::default(),
            marked: None,
        })
    }

    /// Returns whether it has just ended.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        self.request.work(clock)?;
        let result = self.request.running.report.take_results().pop();
        let Some(ash) = result.and_then(|result| Some(result.keys::<AshKeys>()?.ash.clone())) else { return Ok(false) };
        let around = |takes_ships: bool| {
            let kept = ash.specimens.iter().filter(|it| takes_ships || ash.objects[it.object].moves == (0, 0));
            bounds_of(kept.flat_map(|specimen| specimen.cells.iter().copied()))
        };
        let mut rects = [true, false].into_iter().map(around).filter(|rect| !rect.is_empty());
        let rect = rects.find(|rect| check_size(rect.grown(MARGIN)).is_ok());
        self.rect = rect.map_or(self.rect, |rect| rect.grown(MARGIN));
        let cells = ash.specimens.iter().flat_map(|specimen| specimen.cells.iter().copied());
        self.cells.alive = cells.filter(|&cell| self.rect.contains(cell)).collect();
        self.ash = Some(ash);
        Ok(true)
    }

    /// `None` until there are objects to show.
    pub fn scene(&self) -> Option<CardScene<'_>> {
        (!self.cells.alive.is_empty()).then_some(CardScene { rect: self.rect, beneath: None, cells: &self.cells })
    }

    fn marked_copies(&self) -> impl Iterator<Item = &[Point]> {
        let specimens = self.ash.iter().flat_map(|ash| &ash.specimens);
        specimens.filter(|specimen| Some(specimen.object) == self.marked).map(|specimen| &specimen.cells[..])
    }

    pub fn mark(&mut self, kind: Option<usize>) {
        self.marked = kind;
        self.cells.differing = CellSet::from_iter(self.marked_copies().flatten().copied());
    }

    /// The kind of the object on a cell, or beside it.
    pub fn kind_at(&self, cell: Point) -> Option<usize> {
        let mut specimens = self.ash.as_ref()?.specimens.iter();
        Some(specimens.find(|it| bounds_of(it.cells.iter().copied()).grown(1).contains(cell))?.object)
    }

    /// The commonest first. A tile's place is its kind's number.
    pub fn tiles(&self, most: usize) -> Vec<ObjectTile> {
        let objects = self.ash.iter().flat_map(|ash| &ash.objects);
        objects.take(most).map(|object| ObjectTile::of(object, self.rule)).collect()
    }

    pub fn facts(&self) -> LeavingsFacts<'_> {
        let ash = self.ash.as_deref();
        LeavingsFacts {
            is_selected: self.is_selected,
            detail: self.request.progress.detail.as_deref(),
            fate: ash.map(|ash| ash.fate),
            generation: ash.map_or(0, |ash| ash.generation),
            objects: ash.map_or(0, |ash| ash.objects.iter().map(|object| object.count as usize).sum()),
            kinds: ash.map_or(0, |ash| ash.objects.len()),
            marked: self.marked,
            rings: self.marked_copies().take(MAX_RINGS).map(|cells| bounds_of(cells.iter().copied())).collect(),
        }
    }
}
