//! Starting a search. One that is refused leaves the document as it was.

use std::sync::Arc;

use super::{
    Activity, Document, Workbench,
    document::About,
    protocol::{MosaicSettings, Notices, Remedy, SearchGoal},
    search::{Question, Search},
    selection::Selection,
};
use crate::{
    job::{Mosaic, MosaicOptions},
    life::{Error, Result},
};

impl Workbench {
    pub(super) fn start_search(&mut self, goal: SearchGoal, seed: u64) -> Result<()> {
        let mut draft = self.on_show()?;
        draft.drop_implicit_selection();
        let question = Question::about(&draft, goal, self.symmetry_of(&draft));
        let question = draft.answer.as_ref().and_then(|answer| answer.renewed(&question)).unwrap_or(question);
        self.ask(question, draft, seed)
    }

    /// Asks the last question again, with a change that may give it an answer.
    pub(super) fn retry(&mut self, remedy: Remedy, seed: u64) -> Result<()> {
        let findings = self.findings().ok_or_else(|| Error::invalid("there is no search to try again"))?;
        let question = findings.question.with(remedy)?;
        let mut draft = self.document.clone();
        draft.selection = question.selection.and_then(|area| Selection::within(area, question.drawing.rect()));
        self.ask(question, draft, seed)
    }

    fn ask(&mut self, question: Question, mut draft: Document, seed: u64) -> Result<()> {
        question.check()?;
        // An earlier answer to this very question stays on the board until there is a better one.
        let earlier = draft.answer.take().filter(|answer| *answer.question == question);
        if earlier.is_none() {
            draft.board = question.drawing.clone();
        }
        let search = Search::start(question, seed, earlier.as_ref().map(|_| &draft.board))?;
        // A change of Stabilize's method goes on in the same step of the history.
        if !(search.goal().takes_edits() && self.search().is_some_and(|search| search.goal().takes_edits())) {
            self.history.begin_step();
        }
        if draft.board != self.document.board {
            draft.anchor();
        }
        draft.answer = earlier;
        self.commit(draft)?;
        self.activity = Activity::Searching(search.into());
        self.clear_marks();
        Ok(())
    }

    pub(super) fn start_mosaic(&mut self, settings: MosaicSettings, notes: &mut Notices) -> Result<()> {
        let motif = self.motif.as_ref().ok_or_else(|| Error::invalid("type a word or choose a picture first"))?;
        let (MosaicSettings { contrast, invert, seed, .. }, width) = (settings, settings.width.into());
        let mut draft = Document::blank(width, motif.height_for(width), self.document.board.rule())?;
        let options = MosaicOptions { width, rule: draft.board.rule(), invert, contrast, seed, ..Default::default() };
        let job = Mosaic::new(motif, &options)?;
        notes.extend(job.warning().map(String::from));
        draft.board.cells = job.board().cells.clone();
        if !motif.is_text() {
            draft.about = Arc::new(About::photo());
        }
        if self.search().is_some_and(|search| search.goal() == SearchGoal::Mosaic) {
            // Adjusting a mosaic that is still settling goes on with the same board, in the same step of the history.
            (draft.id, self.activity) = (self.document.id, Activity::Editing);
            self.commit(draft)?;
            self.document.is_edited = false;
        } else {
            self.replace(draft)?;
        }
        let question = Question::about(&self.document, SearchGoal::Mosaic, Default::default());
        self.activity = Activity::Searching(Search::of_task(question, seed, Box::new(job)).into());
        Ok(())
    }
}
