//! Life in motion: a later generation of the document, which itself stays as it was.

use std::time::Duration;

use super::{
    document::{Document, ROOM, check_size},
    selection::BoardSelection,
};
use crate::{
    job::{Job, Run},
    life::{Error, Rect, Result, Symmetry},
    request::{Clock, Pacer},
    workbench::call::steady_pacer,
};

/// More than any speed that the page offers needs in one slice.
const MAX_STRIDE: u64 = 1 << 16;

pub(in crate::workbench) struct Playback {
    pub run: Run,
    /// One that was made during Play, which unlike the document's may reach beyond the box.
    pub selection: Option<Rect>,
    /// The generation that has been asked for.
    wanted: u64,
    pacer: Pacer,
}

impl Playback {
    pub fn start(document: &Document) -> Result<Self> {
        // Only the live cells are shown, and following the marks would slow them down.
        let mut pattern = document.board.to_pattern();
        pattern.clear_marks();
        Ok(Self { run: Run::new(pattern, 0, &Default::default())?, selection: None, wanted: 0, pacer: steady_pacer() })
    }

    pub fn generation(&self) -> u64 {
        u64::try_from(self.run.generation()).unwrap_or(u64::MAX)
    }

    pub fn is_behind(&self) -> bool {
        self.generation() < self.wanted
    }

    /// Generations that are asked for while earlier ones are still owed are dropped.
    pub fn advanced(mut self, generations: u64, clock: Clock) -> Result<Self> {
        if !self.is_behind() {
            let generations = generations.min(MAX_STRIDE);
            self.run.extend(generations);
            self.wanted += generations;
        }
        let mut finished = false;
        self.pacer.spend(Duration::MAX, clock, |work| {
            finished = self.run.advance(work).finished;
            !finished
        });
        if finished && self.is_behind() {
            self.run.finish()?;
            return Err(Error::too_large("the pattern cannot be run any further"));
        }
        Ok(self)
    }

    /// The board, grown to hold the cells that have left it, with room around them, and the selection.
    pub fn extent(&self, board: Rect) -> Rect {
        let strays =
            self.run.bounds().filter(|&bounds| !board.encloses(bounds)).map(|bounds| bounds.grown(ROOM as i64));
        [strays, self.selection].into_iter().flatten().fold(board, Rect::union)
    }

    /// The generation on show as a document. A box grows to hold it, and a fixed cell that has changed is freed.
    pub fn to_document(&self, start: &Document) -> Result<Document> {
        let extent = self.extent(start.board.rect());
        if check_size(extent).is_err() {
            return Err(Error::too_large("this generation has outgrown the workbench's boards; reset it to go on"));
        }
        let mut document = start.clone();
        document.make_room(extent)?;
        let board = &mut document.board;
        let mut changed = std::mem::replace(&mut board.cells, self.run.window(extent));
        changed.combine(&board.cells, |before, now| before ^ now);
        board.fixed.combine(&changed, |fixed, changed| fixed & !changed);
        if document.board != start.board {
            document.anchor();
        }
        // A box that has grown may have lost its square shape.
        if document.symmetry.check_fits(extent).is_err() {
            document.symmetry = Symmetry::C1;
        }
        if let Some(area) = self.selection {
            document.selection = BoardSelection::within(area, extent);
        }
        Ok(document)
    }
}
