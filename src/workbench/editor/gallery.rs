//! Fresh still lifes to pick from.

use std::time::Duration;

use serde::Serialize;

use super::document::{Document, cut};
use crate::{
    job::{Discover, DiscoverOptions, Discovery, GenerateOptions, Job},
    life::{Board, Error, Result},
    request::Clock,
    workbench::call::cautious_pacer,
};

const EXHIBITS: u64 = 12;
/// The cells on each side, to draw in, that a still life opens with.
const ROOM: i64 = 4;
/// In a rule where they are hard to find, the gallery shows as many as this time brings.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Serialize)]
pub(super) struct Exhibit {
    apgcode: String,
    /// For its thumbnail.
    cells: Vec<[i64; 2]>,
    /// For opening it.
    rle: String,
}

/// In the document's rule and symmetry.
pub(super) fn fresh(document: &Document, side: u8, seed: u64, clock: Clock) -> Result<Vec<Exhibit>> {
    let rule = document.board.rule();
    let symmetry = document.symmetry;
    let options = DiscoverOptions { generate: GenerateOptions { density: None, symmetry, seed }, strict: true };
    let mut job = Discover::new(Board::new(side.into(), side.into(), rule)?, EXHIBITS, &options)?;
    let end = clock() + PATIENCE;
    let mut is_finished = false;
    while !is_finished && clock() < end {
        cautious_pacer().spend(Duration::MAX, clock, |work| {
            is_finished = job.advance(work).finished;
            !is_finished
        });
    }
    let found = job.finish()?.found;
    if found.is_empty() {
        return Err(Error::unsupported(format!("found no strict still life of this size in {rule}")));
    }
    found.into_iter().map(exhibit).collect()
}

fn exhibit(Discovery { apgcode, board }: Discovery) -> Result<Exhibit> {
    let pattern = cut(&board, board.rect().grown(ROOM))?.to_pattern();
    let cells = board.live_cells().map(|cell| [cell.x, cell.y]).collect();
    Ok(Exhibit { apgcode, cells, rle: pattern.to_rle()? })
}
