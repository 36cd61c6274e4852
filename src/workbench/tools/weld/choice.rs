//! A piece, and where it came from.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    job::{Job, Piece, SettlePiece},
    life::{CellSet, Error, Pattern, Point, Result, Rule},
    workbench::{Document, Workbench, files, link, protocol::Notices, status::MAX_NAME},
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::workbench) enum Origin {
    /// The selection, or else all of it.
    Board,
    /// The file that comes with the message.
    Text,
    Example(String),
}

#[derive(Clone)]
pub(super) struct ChosenPiece {
    pattern: Pattern,
    pub piece: Piece,
    /// The [`Document::id`] of the board that it was taken from.
    board_id: Option<u64>,
}

/// The page cannot be stopped meanwhile, so a piece gets about a second.
fn settled(pattern: &Pattern) -> Result<Piece> {
    const PATIENCE: u64 = 1_000_000;
    let mut job = SettlePiece::new(pattern)?;
    job.advance(PATIENCE);
    job.finish()?.ok_or_else(|| {
        Error::too_large("this piece is slow to settle; select just the part to be welded, or use the weld command")
    })
}

impl ChosenPiece {
    fn new(pattern: Pattern, board_id: Option<u64>) -> Result<Self> {
        let piece = settled(&pattern)?;
        if piece.is_still() {
            return Err(Error::invalid(
                "this still life has no reaction, so a weld would keep none of it; add its glider or other active cells",
            ));
        }
        Ok(Self { piece, pattern, board_id })
    }

    pub fn in_rule(mut self, rule: Rule) -> Result<Self> {
        self.pattern.set_rule(rule)?;
        Self::new(self.pattern, self.board_id)
    }

    pub fn moved_by(&self, Point { x, y }: Point) -> Result<Piece> {
        let mut pattern = self.pattern.clone();
        pattern.translate(x, y)?;
        settled(&pattern)
    }

    /// The background and the active cells.
    pub fn cells(&self) -> &CellSet {
        self.piece.course().start.cells()
    }

    /// Whether it still lies where it was taken from, so that the weld is to take its place.
    pub fn is_on(&self, document: &Document) -> bool {
        self.board_id == Some(document.id) && self.cells().points().all(|cell| document.board.get(cell))
    }

    pub fn to_json(&self) -> Value {
        let active = self.piece.active_cells().len() as u64;
        // A board keeps the name that it was opened under, whatever has been drawn since.
        let name = self.pattern.name().filter(|_| self.board_id.is_none());
        json!({
            "name": name.map(|name| name.chars().take(MAX_NAME).collect::<String>()),
            "isFromBoard": self.board_id.is_some(),
            "population": self.cells().population() - active,
            "active": active,
        })
    }
}

impl Workbench {
    /// A piece runs in the board's rule.
    pub(super) fn choice_from(&self, origin: Origin, file: &[u8], notes: &mut Notices) -> Result<ChosenPiece> {
        let rule = self.document.board.rule();
        match origin {
            Origin::Board if self.scene().is_some() => {
                Err(Error::invalid("the board is out of sight; drop a piece first"))
            }
            Origin::Board => {
                let pattern = self.selected()?;
                if pattern.population() == 0 {
                    return Err(Error::invalid("there are no live cells here; draw or select a piece first"));
                } else if pattern.topology().grid().is_some() {
                    return Err(Error::unsupported(
                        "pieces are welded on the open plane; select the piece, or make the board a box",
                    ));
                }
                ChosenPiece::new(pattern, Some(self.document.id))
            }
            Origin::Text => {
                let pattern = match link::find(file) {
                    Some(link) => files::read(&link::decode(link)?, rule, notes)?,
                    None => files::read(file, rule, notes)?,
                };
                if pattern.rule() != rule {
                    return Err(Error::invalid(format!(
                        "this piece's rule is {}, and the board's is {rule}; give the board that rule first",
                        pattern.rule()
                    )));
                }
                ChosenPiece::new(pattern, None)
            }
            Origin::Example(name) => {
                let mut pattern = Pattern::example(&name).ok_or_else(|| Error::invalid("there is no such example"))?;
                pattern.set_rule(rule)?;
                ChosenPiece::new(pattern, None)
            }
        }
    }
}
