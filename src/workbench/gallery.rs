//! Fresh still lifes to pick from.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Clock, document::cut, pace::Pace};
use crate::{
    job::{Discover, DiscoverOptions, Discovery, GenerateOptions, Job},
    life::{Board, Error, Result, Rule, Symmetry},
};

const EXHIBITS: u64 = 12;
/// The cells on each side, to draw in, that a still life opens with.
const ROOM: i64 = 4;
/// In a rule where they are hard to find, the gallery shows as many as this time brings.
const PATIENCE: Duration = Duration::from_millis(400);

/// A list, with the cells of each for its thumbnail and its RLE for opening it.
pub(super) fn fresh(rule: Rule, symmetry: Symmetry, side: u8, seed: u64, clock: Clock) -> Result<Value> {
    let options = DiscoverOptions { generate: GenerateOptions { density: None, symmetry, seed }, strict: true };
    let mut job = Discover::new(Board::new(side.into(), side.into(), rule)?, EXHIBITS, &options)?;
    let (end, mut is_finished) = (clock() + PATIENCE, false);
    while !is_finished && clock() < end {
        Pace::spend_in_pieces(clock, |work| {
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

fn exhibit(Discovery { apgcode, board }: Discovery) -> Result<Value> {
    let pattern = cut(&board, board.rect().grown(ROOM))?.to_pattern();
    let cells = Value::from_iter(board.live_cells().map(|cell| json!([cell.x, cell.y])));
    Ok(json!({ "apgcode": apgcode, "cells": cells, "rle": pattern.to_rle()? }))
}
