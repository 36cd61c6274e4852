//! The piece that a board is: its background, its reactions and their outputs.
//!
//! Cells alone do not say which of them are active, nor what comes out. So a result leaves its piece with the
//! document, and the next job takes that for as long as the cells are still the piece's.

use std::io;

use serde::Serialize;

use crate::{
    job::{PieceParts, Reaction, Wanted},
    life::{Board, CellSet, Pattern, Rect, Result},
    request::{ReactionKeys, Record},
    signal::Passage,
};

/// As the command writes a piece.
pub(in crate::workbench) fn to_json(parts: &PieceParts) -> Result<String> {
    let record = Record::of(parts.background.clone(), ReactionKeys::of(parts));
    Ok(serde_json::to_string(&record).map_err(io::Error::from)? + "\n")
}

pub(in crate::workbench) fn cells_of(pattern: &Pattern) -> CellSet {
    pattern.cells.points().collect()
}

/// Whether the live cells in an area are the piece's background, with the active cells of any of its reactions.
pub(in crate::workbench) fn fits(parts: &PieceParts, board: &Board, area: Rect) -> bool {
    let is_there = |pattern: &&Pattern| pattern.cells.points().all(|cell| area.contains(cell) && board.get(cell));
    if board.rule() != parts.background.rule() || board.topology().grid().is_some() || !is_there(&&parts.background) {
        return false;
    }
    let reactions = parts.reactions.iter().map(|reaction| &reaction.pattern).filter(is_there);
    let cells = CellSet::from_iter(reactions.chain([&parts.background]).flat_map(|pattern| pattern.cells.points()));
    cells.population() == board.cells.population_in(area)
}

/// The board with the cells of one of the piece's patterns in place of those that it has of the piece.
pub(in crate::workbench) fn showing(board: &Board, parts: &PieceParts, pattern: &Pattern) -> Board {
    let mut board = board.clone();
    for reaction in &parts.reactions {
        reaction.pattern.cells.points().for_each(|cell| board.set(cell, false));
    }
    pattern.cells.points().for_each(|cell| board.set(cell, true));
    board
}

/// What the page says of the piece on the board.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::workbench) struct PieceSummary {
    /// Of the background.
    population: u128,
    reactions: usize,
    /// This and the rest are of the first reaction.
    output: Option<String>,
    is_eater: bool,
    leaves: Option<String>,
    repeat_time: Option<u32>,
}

impl PieceSummary {
    pub(super) fn of(parts: &PieceParts) -> Self {
        let reactions = parts.distinct_reactions();
        // A piece whose background moves, such as a weld of oscillators, has no passage.
        let follow = |reaction: &&Reaction| {
            let stated = reaction.output.as_ref();
            let signals = Wanted::any_and(stated).signals(reaction.pattern.rule());
            signals.follow_to(&parts.background, &reaction.pattern, stated).ok()
        };
        let passage = reactions.first().and_then(follow);
        Self {
            population: parts.background.population(),
            reactions: reactions.len(),
            output: passage.as_ref().and_then(|passage| Some(passage.output.as_ref()?.to_string())),
            is_eater: passage.as_ref().is_some_and(Passage::is_eater),
            leaves: passage.as_ref().map(|passage| passage.leaves.to_string()),
            repeat_time: passage.and_then(|passage| passage.repeat_time),
        }
    }
}
