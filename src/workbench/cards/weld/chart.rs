//! The map of one turn: what comes of each close placement, by the cell that the second piece's handle is then on.

use std::time::Duration;

use serde::Serialize;

use crate::{
    job::{Job, Piece, Status, Stream, WeldMap, WeldMapOptions, Welded},
    life::{Point, Rect, Result, Turn, bounds_of},
    request::{Clock, Pacer},
    workbench::call::steady_pacer,
};

/// About a second's work, after which a placement is left as it is.
const PATIENCE: u64 = 1_000_000;

#[derive(Serialize)]
pub(super) struct TurnMap {
    area: Rect,
    /// For each cell of the area in reading order, once it has been tried.
    marks: Vec<Option<MapMark>>,
    #[serde(skip)]
    pub turn: Turn,
    /// The handle, in the second piece's own place.
    #[serde(skip)]
    pivot: Point,
    /// Until it has finished.
    #[serde(skip)]
    job: Option<WeldMap>,
    #[serde(skip)]
    pacer: Pacer,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum MapMark {
    Apart,
    Impossible,
    Undecided,
    #[serde(untagged)]
    Population(u64),
}

impl TurnMap {
    pub fn new(pieces: &[Piece; 2], turn: Turn, pivot: Point) -> Result<Self> {
        let options = WeldMapOptions { turn: Some(turn), work_limit: Some(PATIENCE), ..Default::default() };
        let job = WeldMap::new(&pieces[0], &pieces[1], &options)?;
        let area = bounds_of(job.placements().iter().map(|placement| placement.apply(pivot)));
        let marks = vec![None; job.placements().len()];
        Ok(Self { turn, pivot, area, marks, job: Some(job), pacer: steady_pacer() })
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Returns whether there are new marks.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        let Some(job) = &mut self.job else { return Ok(false) };
        let mut is_finished = false;
        self.pacer.spend(Duration::MAX, clock, |work| {
            is_finished = job.advance(work).finished;
            !is_finished
        });
        let found = job.take_found();
        for welded in &found {
            let Point { x, y } = welded.placement.apply(self.pivot);
            self.marks[((y - self.area.y) * self.area.width as i64 + x - self.area.x) as usize] = Some(mark(welded));
        }
        self.job.take_if(|_| is_finished).map(Job::finish).transpose()?;
        Ok(!found.is_empty())
    }
}

fn mark(Welded { needed, outcome, .. }: &Welded) -> MapMark {
    match &outcome.board {
        Some(_) if !needed => MapMark::Apart,
        Some(weld) => MapMark::Population(weld.population()),
        None if outcome.status == Status::Impossible => MapMark::Impossible,
        None => MapMark::Undecided,
    }
}
