//! What the page stores of a board, and how that opens again.

use std::sync::Arc;

use serde::Serialize;

use super::{
    document::{Document, Provenance},
    drawing::{Answerer, Drawing},
    piece,
    state::Editor,
};
use crate::{
    life::Result,
    workbench::{
        call::{Call, to_value},
        protocol::StoredDrawing,
    },
};

/// The board itself goes beside it, as RLE.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoardSnapshot {
    record: u64,
    is_edited: bool,
    symmetry: String,
    drawing: Option<StoredDrawing>,
    piece: Option<String>,
    /// `None` for a board that has left the screen, after which there is another to take.
    moment: Option<StoredMoment>,
}

#[derive(Serialize)]
struct StoredMoment {
    revision: u64,
    edits: u64,
}

impl Editor {
    /// The oldest board that is still to be stored, or else the one on screen.
    pub(super) fn snapshot(&mut self, call: &mut Call) -> Result<()> {
        let (document, moment) = match self.departed.pop_front() {
            Some(departed) => (departed, None),
            None => {
                self.stored_revision = self.revision;
                (self.to_store(), Some(StoredMoment { revision: self.revision, edits: self.edits }))
            }
        };
        let drawing = document.drawing.as_deref().map(|Drawing { board, answered_by }| {
            board.to_pattern().to_rle().map(|rle| StoredDrawing { rle, answered_by: *answered_by })
        });
        call.value = to_value(BoardSnapshot {
            record: document.record,
            is_edited: document.provenance == Provenance::Edited,
            symmetry: document.symmetry.to_string(),
            drawing: drawing.transpose()?,
            piece: document.piece.as_deref().map(piece::to_json).transpose()?,
            moment,
        });
        call.attachment = Some(document.to_pattern().to_rle()?.into_bytes());
        Ok(())
    }

    /// Opens a stored answer as one step after its drawing, just as the search left it.
    pub(super) fn restore(&mut self, answer: Document, rle: &str, answered_by: Answerer, fresh: bool) -> Result<()> {
        let drawn = Document::open(&rle.parse()?)?.board;
        let mut board = answer.board.clone();
        board.cells = drawn.cells.cropped(board.rect());
        board.fixed = drawn.fixed.cropped(board.rect());
        self.replace(Document { board: board.clone(), ..answer.clone() })?;
        if fresh {
            self.forget();
        }
        self.put_found(answer.board, Some(Arc::new(Drawing { board, answered_by })), false);
        Ok(())
    }
}
