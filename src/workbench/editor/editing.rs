//! Changing the document by hand. A change is made to a copy, so one that fails leaves no trace.

use super::{
    document::{Document, Provenance},
    lifting::Lifted,
    selection::BoardSelection,
    state::Editor,
};
use crate::{
    life::{Point, Rect, Result, Rulestring, Surface},
    workbench::{call::Notices, protocol::Brush},
};

impl Editor {
    pub(super) fn select(&mut self, area: Option<Rect>) {
        let extent = self.extent();
        if let Some(playback) = &mut self.playback {
            playback.selection = area.map(|area| area.intersection(extent)).filter(|area| !area.is_empty());
        }
        let selection = area.and_then(|area| BoardSelection::within(area, self.board().rect()));
        self.reselect(|document| document.selection = selection);
    }

    /// Changes the cells on show, of which any that float become part.
    pub(super) fn edit(&mut self, notes: &mut Notices, change: impl FnOnce(&mut Document)) -> Result<()> {
        let mut draft = self.on_show()?;
        draft.anchor();
        change(&mut draft);
        self.commit_shown(draft, notes)
    }

    /// Changes the selected cells alone, which float from then on.
    pub(super) fn float(&mut self, notes: &mut Notices, change: impl FnOnce(&mut Lifted)) -> Result<()> {
        let mut lifted = self.on_show()?.lift()?;
        change(&mut lifted);
        self.commit_shown(lifted.land()?, notes)
    }

    /// Commits a draft that was made from the generation on show, and says so if that was a later one.
    pub(super) fn commit_shown(&mut self, draft: Document, notes: &mut Notices) -> Result<()> {
        let generation = self.generation();
        let version = self.document().version;
        self.commit(draft, notes)?;
        if generation > 0 && self.document().version != version {
            notes.push(format!("generation {generation} is now the board; Undo brings back the one before"));
        }
        Ok(())
    }

    pub(super) fn paint(
        &mut self,
        layer: Brush,
        from: Point,
        to: Point,
        begin: bool,
        notes: &mut Notices,
    ) -> Result<()> {
        let mut ink = self.ink;
        self.edit(notes, |draft| {
            if begin {
                ink = !draft.layer(layer).get(from);
            }
            draft.drop_implicit_selection();
            draft.paint(layer, from, to, ink);
        })?;
        self.ink = ink;
        Ok(())
    }

    /// Removes the selected cells, or else all, together with their marks.
    pub(super) fn erase(&mut self, notes: &mut Notices) -> Result<()> {
        let mut draft = self.on_show()?;
        if draft.selection.is_some() {
            let mut lifted = draft.lift()?;
            lifted.erase();
            draft = lifted.land()?;
        } else {
            let rect = draft.board.rect();
            draft.board.cells.fill(rect, false);
            draft.board.fixed.fill(rect, false);
        }
        if draft.board.cells.is_empty() {
            draft.provenance = Provenance::Wiped;
        }
        self.commit_shown(draft, notes)
    }

    pub(super) fn randomize(&mut self, density: f64, seed: u64, notes: &mut Notices) -> Result<()> {
        if self.selected_area().is_none() {
            // Nothing of a later generation would be left, so this starts from generation 0.
            let mut draft = self.document().clone();
            draft.randomize(density, seed)?;
            return self.commit(draft, notes);
        }
        let mut draft = self.on_show()?;
        if draft.is_floating() {
            let mut lifted = draft.lift()?;
            lifted.piece.randomize(density, seed)?;
            draft = lifted.land()?;
            if draft.board.cells.is_empty() {
                draft.provenance = Provenance::Wiped;
            }
        } else {
            draft.randomize(density, seed)?;
        }
        self.commit_shown(draft, notes)
    }

    pub(super) fn set_rule(&mut self, rulestring: Rulestring, notes: &mut Notices) -> Result<()> {
        let mut draft = self.document().clone();
        draft.board.set_rule(rulestring.rule());
        if let Some((topology, grid)) = rulestring.topology().and_then(|t| Some((t, t.grid()?))) {
            notes.extend(loss(draft.reshape(grid.width, grid.height, topology.surface())?));
        }
        self.commit_setting(draft, notes)
    }

    pub(super) fn reshape(&mut self, width: u64, height: u64, surface: Surface, notes: &mut Notices) -> Result<()> {
        let mut draft = self.document().clone();
        notes.extend(loss(draft.reshape(width, height, surface)?));
        self.commit_setting(draft, notes)
    }

    /// A rule, a size or edges that are already in force leave Play as it is.
    fn commit_setting(&mut self, draft: Document, notes: &mut Notices) -> Result<()> {
        if draft.board == *self.board() { Ok(()) } else { self.commit(draft, notes) }
    }
}

fn loss(cells: u64) -> Option<String> {
    (cells > 0).then(|| format!("live cells cut off: {cells}; Undo brings them back"))
}
