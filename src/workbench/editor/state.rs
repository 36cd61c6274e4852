//! The document and its history. Every change goes through [`Editor::commit`] or [`Editor::put_found`].

use std::{collections::VecDeque, mem, sync::Arc};

use super::{
    claim::Claim,
    document::{Document, Provenance},
    drawing::Drawing,
    history::UndoStack,
    identity::BoardIdentity,
    playback::Playback,
};
use crate::{
    job::PieceParts,
    life::{Board, Rect, Result, Symmetry},
    workbench::{call::Notices, scene::ReactionLoop},
};

/// A page takes each at once, so more than this wait only if it never stores anything.
const MAX_DEPARTED: usize = 64;

#[derive(Default)]
pub(in crate::workbench) struct Editor {
    /// Always at generation 0.
    document: Document,
    history: UndoStack,
    /// Set while a later generation is on show.
    pub playback: Option<Playback>,
    /// Set while a card's reactions are played in the board's place.
    pub reaction_loop: Option<ReactionLoop>,
    /// While Stabilize runs, the document without its toggles. That is what is stored.
    before_walk: Option<Document>,
    /// Boards that left the screen before their last change was stored, the oldest first.
    pub(super) departed: VecDeque<Document>,
    /// The revision of the last snapshot.
    pub(super) stored_revision: u64,
    /// Counts all changes, so that the page knows when to store.
    pub revision: u64,
    /// Counts those that are not a search's, which it could make again.
    pub edits: u64,
    /// The last id, record or version that was given out.
    serial: u64,
    /// What the stroke in progress paints.
    pub(super) ink: bool,
    violations: Option<Claim<u64>>,
    identity: Option<Claim<BoardIdentity>>,
}

impl Editor {
    /// The board that the user made, whichever generation is on show.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn board(&self) -> &Board {
        &self.document.board
    }

    /// A copy of the document at the generation on show. It is for drawing on and exporting, and never for a job.
    pub fn on_show(&self) -> Result<Document> {
        self.playback.as_ref().map_or_else(|| Ok(self.document.clone()), |later| later.to_document(&self.document))
    }

    /// The cells that can be drawn on and selected: the board, grown during Play to hold what has left it.
    pub fn extent(&self) -> Rect {
        self.playback.as_ref().map_or(self.board().rect(), |playback| playback.extent(self.board().rect()))
    }

    /// The selection in the generation on show.
    pub fn selected_area(&self) -> Option<Rect> {
        self.playback.as_ref().and_then(|playback| playback.selection).or(self.document.selected_area())
    }

    /// The generation on show.
    pub fn generation(&self) -> u64 {
        self.playback.as_ref().map_or(0, Playback::generation)
    }

    /// Puts generation 0 on show for a job, and says so if `generation` was until then.
    pub fn rewind(&mut self, generation: u64, notes: &mut Notices) {
        self.playback = None;
        if generation > 0 {
            notes.push(format!(
                "back at generation 0, which is the board; to work on generation {generation}, \
                 play to it and choose Use this generation"
            ));
        }
    }

    pub fn violations(&mut self) -> u64 {
        let known = self.violations.as_ref().and_then(|claim| claim.get(&self.document)).copied();
        let count = known.unwrap_or_else(|| self.board().violation_count());
        self.violations = Some(Claim::new(&self.document, count));
        count
    }

    /// What the board is, once that has been asked.
    pub fn identity(&self) -> Option<&BoardIdentity> {
        self.identity.as_ref()?.get(&self.document)
    }

    pub(super) fn identify(&mut self) -> Result<()> {
        self.identity = Some(Claim::new(&self.document, BoardIdentity::of(&self.document)?));
        Ok(())
    }

    /// Notes which piece the board is, which is no step of the history.
    pub fn set_piece(&mut self, parts: Arc<PieceParts>) {
        self.document.piece = Some(parts);
        self.identity = None;
        self.count_edit();
    }

    pub(super) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Makes the next change a step of the history. A walk and the edits made during it are all one step.
    pub fn begin_step(&mut self) {
        if self.before_walk.is_none() {
            self.history.begin_step();
        }
    }

    /// Makes `draft`, a changed copy of the document, the document. That ends Play.
    pub fn commit(&mut self, mut draft: Document, notes: &mut Notices) -> Result<()> {
        draft.board.topology().check_rule(&draft.board.rule())?;
        self.playback = None;
        self.reaction_loop = None;
        if draft.symmetry.check_fits(draft.board.rect()).is_err() {
            notes.push(format!("symmetry {} needs a square board, and is now off", mem::take(&mut draft.symmetry)));
        }
        let old = &self.document;
        if draft.board.cells.is_empty() && !old.board.cells.is_empty() {
            draft.about = Arc::default();
        }
        if draft.board == old.board && draft.about == old.about {
            // Only the selection, the symmetry or the piece is new, and none is a step of the history.
            let has_new_symmetry = draft.symmetry != old.symmetry;
            self.document.selection = draft.selection;
            self.document.symmetry = draft.symmetry;
            if has_new_symmetry {
                self.count_edit();
            }
            if let Some(parts) =
                draft.piece.filter(|new| !self.document.piece.as_ref().is_some_and(|old| Arc::ptr_eq(old, new)))
            {
                self.set_piece(parts);
            }
            return Ok(());
        }
        draft.drawing =
            old.drawing.as_ref().and_then(|drawing| drawing.carried(&old.board, &draft.board)).map(Arc::new);
        if draft.provenance == Provenance::Wiped {
            // The board that is wiped keeps its record, unless it was itself only cleared or random.
            if old.provenance != Provenance::Scratch && !old.board.cells.is_empty() {
                draft.record = self.next_serial();
            }
            draft.provenance = Provenance::Scratch;
        } else {
            draft.provenance = Provenance::Edited;
        }
        draft.version = self.next_serial();
        let before_walk = self.before_walk.as_ref().map(|before| before.with_edit(&self.document, &draft));
        self.history.record(&self.document);
        self.show(draft);
        self.before_walk = before_walk;
        Ok(())
    }

    /// Changes the selection alone, which leaves Play as it is.
    pub fn reselect(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
    }

    pub(super) fn set_symmetry(&mut self, symmetry: Symmetry) -> Result<()> {
        symmetry.check_fits(self.board().rect())?;
        self.document.symmetry = symmetry;
        self.count_edit();
        Ok(())
    }

    /// Puts another board in this one's place, as a step of its own and with a record of its own.
    pub fn replace(&mut self, mut document: Document) -> Result<()> {
        document.board.topology().check_rule(&document.board.rule())?;
        document.id = self.next_serial();
        document.record = document.id;
        document.version = document.id;
        self.history.begin_step();
        self.history.record(&self.document);
        self.show(document);
        Ok(())
    }

    /// Makes the history start here.
    pub(super) fn forget(&mut self) {
        self.history = UndoStack::default();
        self.departed.clear();
    }

    pub(super) fn travel(&mut self, way: fn(&mut UndoStack, &Document) -> Option<Document>) {
        let Some(mut other) = way(&mut self.history, &self.document) else { return };
        if other.id == self.document.id && self.document.symmetry.check_fits(other.board.rect()).is_ok() {
            other.symmetry = self.document.symmetry;
        }
        self.show(other);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.playback.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn show(&mut self, document: Document) {
        if document.record != self.document.record && self.stored_revision != self.revision {
            self.departed.push_back(self.to_store());
            self.departed.drain(..self.departed.len().saturating_sub(MAX_DEPARTED));
        }
        self.document = document;
        self.playback = None;
        self.reaction_loop = None;
        self.before_walk = None;
        self.count_edit();
    }

    fn count_edit(&mut self) {
        self.revision += 1;
        self.edits += 1;
    }

    pub(super) fn to_store(&self) -> Document {
        Document { symmetry: self.document.symmetry, ..self.before_walk.as_ref().unwrap_or(&self.document).clone() }
    }

    /// Shows what a search has come to. With `joins`, that is part of the last step of the history.
    pub fn put_found(&mut self, board: Board, drawing: Option<Arc<Drawing>>, joins: bool) {
        if joins {
            self.history.rejoin();
        } else {
            self.begin_step();
        }
        self.history.record(&self.document);
        // A mosaic is made anew for each setting, and those must not push the user's own work out of the store.
        if self.document.provenance == Provenance::Opened && (drawing.is_some() || self.before_walk.is_some()) {
            self.document.provenance = Provenance::Edited;
        }
        self.document.board = board;
        self.document.drawing = drawing;
        self.document.version = self.next_serial();
        self.document.anchor();
        self.revision += 1;
    }

    /// Forgets the last step if a search has led it back to where it began. Returns whether it has.
    pub fn retract_idle_step(&mut self) -> bool {
        let Some(before) = self.history.retract_if_unchanged(&self.document) else { return false };
        self.document =
            Document { selection: self.document.selection.take(), symmetry: self.document.symmetry, ..before };
        self.revision += 1;
        true
    }

    /// Puts another board in the place of one that is not finished, in the same step and the same record.
    pub fn supersede(&mut self, document: Document) {
        let version = self.next_serial();
        self.show(Document { id: self.document.id, record: self.document.record, version, ..document });
    }

    pub fn begin_walk(&mut self) {
        if self.before_walk.is_none() {
            self.history.begin_step();
            self.before_walk = Some(self.document.clone());
        }
    }

    /// From now on the toggles are the user's to keep.
    pub fn end_walk(&mut self) {
        if self.before_walk.take().is_some_and(|before| before.version != self.document.version) {
            self.count_edit();
        }
    }
}
