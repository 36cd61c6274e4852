//! Changing the document. A change is made to a copy, so one that fails leaves no trace.

use std::{mem, sync::Arc};

use super::{
    Activity, Document, UndoStack, Workbench,
    protocol::Notices,
    selection::{Lifted, Selection},
};
use crate::life::{Rect, Result, Rulestring, Surface, Symmetry};

impl Workbench {
    /// A copy of the document, at the generation on show, or else a tool's scene.
    pub(super) fn on_show(&self) -> Result<Document> {
        if let Some(scene) = self.scene() {
            return scene.to_document(self.document.board.rule());
        }
        match &self.activity {
            Activity::Playing(playback) => playback.to_document(&self.document),
            _ => Ok(self.document.clone()),
        }
    }

    /// The cells that can be drawn on and selected: the board, grown during Play to hold what has left it.
    pub(super) fn extent(&self) -> Rect {
        match &self.activity {
            Activity::Playing(playback) => playback.extent(self.document.board.rect()),
            _ => self.document.board.rect(),
        }
    }

    /// The selection in the generation on show.
    pub(super) fn selected_area(&self) -> Option<Rect> {
        match &self.activity {
            Activity::Playing(playback) => playback.selection.or(self.document.selected_area()),
            _ => self.document.selected_area(),
        }
    }

    pub(super) fn select(&mut self, area: Option<Rect>) {
        let extent = self.extent();
        if let Activity::Playing(playback) = &mut self.activity {
            playback.selection = area.map(|area| area.intersection(extent)).filter(|area| !area.is_empty());
        }
        self.document.selection = area.and_then(|area| Selection::within(area, self.document.board.rect()));
        self.restart_search();
    }

    /// A box that has grown during Play may have lost its square shape, and with that its symmetry.
    pub(super) fn symmetry_of(&self, draft: &Document) -> Symmetry {
        self.symmetry.check_fits(draft.board.rect()).map_or(Symmetry::C1, |()| self.symmetry)
    }

    pub(super) fn set_symmetry(&mut self, symmetry: Symmetry) -> Result<()> {
        symmetry.check_fits(self.document.board.rect())?;
        self.symmetry = symmetry;
        self.restart_search();
        Ok(())
    }

    pub(super) fn check_symmetry(&mut self, notes: &mut Notices) {
        if self.symmetry.check_fits(self.document.board.rect()).is_err() {
            notes.push(format!("symmetry {} needs a square board, and is now off", mem::take(&mut self.symmetry)));
        }
    }

    /// Changes the cells on show, of which any that float become part.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Document, Symmetry) -> Result<()>) -> Result<()> {
        let mut draft = self.on_show()?;
        let symmetry = self.symmetry_of(&draft);
        draft.anchor();
        change(&mut draft, symmetry)?;
        self.commit(draft)
    }

    /// Changes the selected cells alone, which float from then on.
    pub(super) fn float(&mut self, change: impl FnOnce(&mut Lifted)) -> Result<()> {
        let mut lifted = self.on_show()?.lift()?;
        change(&mut lifted);
        self.commit(lifted.land()?)
    }

    /// Removes the selected cells, or else all, together with their marks.
    pub(super) fn erase(&mut self) -> Result<()> {
        if self.selected_area().is_some() {
            return self.float(Lifted::erase);
        }
        self.edit(|draft, _| {
            let rect = draft.board.rect();
            draft.board.cells.fill(rect, false);
            draft.board.fixed.fill(rect, false);
            Ok(())
        })
    }

    pub(super) fn randomize(&mut self, density: f64, seed: u64) -> Result<()> {
        // With no selection nothing of a later generation would be left, so this starts from generation 0.
        let mut draft = if self.selected_area().is_some() { self.on_show()? } else { self.document.clone() };
        if draft.is_floating() {
            let mut lifted = draft.lift()?;
            lifted.piece.randomize(density, seed)?;
            return self.commit(lifted.land()?);
        }
        draft.randomize(density, seed, self.symmetry_of(&draft))?;
        self.commit(draft)
    }

    pub(super) fn set_rule(&mut self, rulestring: Rulestring, notes: &mut Notices) -> Result<()> {
        let mut draft = self.document.clone();
        draft.board.set_rule(rulestring.rule());
        if let Some((topology, grid)) = rulestring.topology().and_then(|t| Some((t, t.grid()?))) {
            notes.extend(loss(draft.reshape(grid.width, grid.height, topology.surface())?));
        }
        self.commit(draft)
    }

    pub(super) fn reshape(&mut self, width: u64, height: u64, surface: Surface, notes: &mut Notices) -> Result<()> {
        let mut draft = self.document.clone();
        notes.extend(loss(draft.reshape(width, height, surface)?));
        self.commit(draft)
    }

    /// Puts another board in this one's place, as a step of its own.
    pub(super) fn replace(&mut self, mut document: Document) -> Result<()> {
        self.boards_opened += 1;
        document.id = self.boards_opened;
        let activity = mem::take(&mut self.activity);
        self.history.begin_step();
        self.commit(document).inspect_err(|_| self.activity = activity)?;
        self.clear_marks();
        Ok(())
    }

    /// Makes `draft` the document. That ends Play. Stabilize goes on from it, and a change ends any other search.
    pub(super) fn commit(&mut self, mut draft: Document) -> Result<()> {
        draft.board.topology().check_rule(&draft.board.rule())?;
        if let Activity::Playing(_) = self.activity {
            self.activity = Activity::Editing;
        }
        let is_same_board = draft.id == self.document.id;
        if is_same_board && draft.board.cells.is_empty() && !self.document.board.cells.is_empty() {
            draft.about = Arc::default();
        }
        if (&draft.board, &draft.about) != (&self.document.board, &self.document.about) {
            if self.search().is_some_and(|search| !search.goal().takes_edits()) {
                self.activity = Activity::Editing;
                self.history.begin_step();
            }
            (draft.answer, draft.is_edited) = (None, is_same_board);
            self.history.record(&self.document);
            self.note_change();
        }
        self.document = draft;
        self.restart_search();
        Ok(())
    }

    pub(super) fn note_change(&mut self) {
        self.revision += 1;
        self.identity = None;
        self.clear_marks();
    }

    pub(super) fn clear_marks(&mut self) {
        (self.findings, self.shown) = Default::default();
    }

    fn restart_search(&mut self) {
        if let Activity::Searching(search) = &mut self.activity {
            search.is_stale = search.goal().takes_edits();
        }
    }

    pub(super) fn travel(&mut self, way: fn(&mut UndoStack, &mut Document)) {
        self.activity = Activity::Editing;
        way(&mut self.history, &mut self.document);
        self.note_change();
    }
}

fn loss(cells: u64) -> Option<String> {
    (cells > 0).then(|| format!("live cells cut off: {cells}; Undo brings them back"))
}
