//! What the board is, and how rare that is.

use serde::Serialize;

use super::{
    document::Document,
    piece::{PieceSummary, fits},
};
use crate::{job::Natural, life::Result};

#[derive(Clone, Default, Serialize)]
pub(in crate::workbench) struct BoardIdentity {
    /// A still life, an oscillator or a ship, in words.
    identity: Option<String>,
    /// How often random soups leave it.
    natural: Option<Natural>,
    piece: Option<PieceSummary>,
}

impl BoardIdentity {
    pub(super) fn of(document: &Document) -> Result<Self> {
        let board = &document.board;
        let pattern = board.to_pattern();
        let (identity, apgcode) = match pattern.identify()? {
            Some(still_life) => (Some(still_life.to_string()), still_life.apgcode),
            None => pattern.repeats()?.map_or((None, None), |repeats| (Some(repeats.to_string()), repeats.apgcode)),
        };
        Ok(Self {
            identity,
            natural: apgcode.and_then(|apgcode| Natural::of(&apgcode, board.rule())),
            piece: document.piece.as_deref().filter(|parts| fits(parts, board, board.rect())).map(PieceSummary::of),
        })
    }
}
