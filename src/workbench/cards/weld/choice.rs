//! A piece, and where it came from.

use serde::{Deserialize, Serialize};

use crate::{
    job::{Job, Piece, PieceParts, SettlePiece},
    life::{CellSet, Error, Pattern, Point, Result, Rule, Turn},
    signal::Output,
    workbench::{
        call::Call,
        editor::{
            document::{Document, short_name},
            examples, files,
            piece::cells_of,
        },
    },
};

/// The examples that settle with something to weld.
const PIECES: [&str; 7] = ["eater-1", "eater-2", "eater-5", "replicator-eater", "blinker", "protein", "glider-gun"];

/// Those that do in this rule what they do in their own.
pub(super) fn examples_for(rule: Rule) -> Vec<&'static str> {
    let works = |name: &&str| examples::preferring(name, rule).is_ok_and(|pattern| pattern.rule() == rule);
    PIECES.into_iter().filter(works).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PieceOrigin {
    /// The selection, or else all of it.
    Board,
    /// The file that comes with the message.
    Text,
    Example(String),
}

#[derive(Clone)]
pub(super) struct ChosenPiece {
    pattern: Pattern,
    /// If its background and its reactions were known, and need not be guessed.
    parts: Option<PieceParts>,
    pub piece: Piece,
    /// The live cells as they were chosen.
    cells: CellSet,
    /// The [`Document::id`] of the board that it was taken from.
    board_id: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PieceFacts {
    name: Option<String>,
    is_from_board: bool,
    population: u64,
    reactions: usize,
    /// Of the first reaction.
    active: u64,
}

/// The page cannot be stopped meanwhile, so a piece gets about a second.
fn settled(pattern: &Pattern, parts: Option<&PieceParts>) -> Result<Piece> {
    const PATIENCE: u64 = 1_000_000;
    let mut job = parts.map_or_else(|| SettlePiece::new(pattern), SettlePiece::from_parts)?;
    job.advance(PATIENCE);
    job.finish()?.ok_or_else(|| {
        Error::too_large("this piece is slow to settle; select just the part to be welded, or use the weld command")
    })
}

impl ChosenPiece {
    fn new(pattern: Pattern, parts: Option<PieceParts>, board_id: Option<u64>) -> Result<Self> {
        let piece = settled(&pattern, parts.as_ref())?;
        if piece.is_still() {
            return Err(Error::invalid(
                "this still life has no reaction, so a weld would keep none of it; add its glider or other active cells",
            ));
        }
        Ok(Self { piece, cells: cells_of(&pattern), pattern, parts, board_id })
    }

    pub fn in_rule(mut self, rule: Rule) -> Result<Self> {
        self.pattern.set_rule(rule)?;
        if let Some(parts) = &mut self.parts {
            parts.background.set_rule(rule)?;
            for reaction in &mut parts.reactions {
                reaction.pattern.set_rule(rule)?;
                // In another rule, something else comes out.
                reaction.output = None;
            }
        }
        Self::new(self.pattern, self.parts, self.board_id)
    }

    pub fn moved_by(&self, Point { x, y }: Point) -> Result<Piece> {
        let mut pattern = self.pattern.clone();
        pattern.translate(x, y)?;
        let mut parts = self.parts.clone();
        if let Some(parts) = &mut parts {
            parts.background.translate(x, y)?;
            for reaction in &mut parts.reactions {
                reaction.pattern.translate(x, y)?;
                let moved = |output: &Output| output.carried(Turn::None, |cell| cell.offset(x, y));
                reaction.output = reaction.output.as_ref().map(moved).transpose()?;
            }
        }
        settled(&pattern, parts.as_ref())
    }

    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    /// Whether it still lies where it was taken from, so that the weld is to take its place.
    pub fn is_on(&self, document: &Document) -> bool {
        self.board_id == Some(document.id) && self.cells().points().all(|cell| document.board.get(cell))
    }

    pub fn facts(&self) -> PieceFacts {
        let active = self.piece.active_cells().len() as u64;
        PieceFacts {
            // A board keeps the name that it was opened under, whatever has been drawn since.
            name: self.pattern.name().filter(|_| self.board_id.is_none()).map(short_name),
            is_from_board: self.board_id.is_some(),
            population: self.piece.background().population() as u64,
            reactions: self.piece.parts().reactions.len(),
            active,
        }
    }

    /// A piece runs in the board's rule.
    pub fn from(origin: PieceOrigin, document: &Document, call: &mut Call) -> Result<Self> {
        let rule = document.board.rule();
        let (pattern, parts) = match origin {
            PieceOrigin::Board => {
                let pattern = document.selected()?;
                if pattern.population() == 0 {
                    return Err(Error::invalid("there are no live cells here; draw or select a piece first"));
                } else if pattern.topology().grid().is_some() {
                    return Err(Error::unsupported(
                        "pieces are welded on the open plane; select the piece, or make the board a box",
                    ));
                }
                return Self::new(pattern, document.piece().map(|parts| PieceParts::clone(parts)), Some(document.id));
            }
            PieceOrigin::Text => files::read(call.file, rule, &mut call.notes).map(|it| (it.pattern, it.piece))?,
            PieceOrigin::Example(name) => (examples::preferring(&name, rule)?, None),
        };
        if pattern.rule() != rule {
            return Err(Error::invalid(format!(
                "this piece's rule is {}, and the board's is {rule}; give the board that rule first",
                pattern.rule()
            )));
        }
        Self::new(pattern, parts, None)
    }
}
