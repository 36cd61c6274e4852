//! Undo and redo, as whole copies of the document: at two bits a cell, that is quicker than any cleverness.

use std::{collections::VecDeque, mem};

use super::Document;

const MAX_STEPS: usize = 1000;
const MAX_BYTES: u64 = 128 << 20;

#[derive(Default)]
pub(super) struct UndoStack {
    past: VecDeque<Document>,
    future: Vec<Document>,
    /// The current step already has its entry, so further changes join it.
    step_is_open: bool,
}

impl UndoStack {
    /// Makes the next change a step of its own. A step that changes nothing leaves no trace.
    pub fn begin_step(&mut self) {
        self.step_is_open = false;
    }

    /// Notes that `before` is being changed.
    pub fn record(&mut self, before: &Document) {
        if mem::replace(&mut self.step_is_open, true) {
            return;
        }
        self.future.clear();
        self.past.push_back(before.clone());
        while self.past.len() > MAX_STEPS || self.past.iter().skip(1).map(Document::bytes).sum::<u64>() > MAX_BYTES {
            self.past.pop_front();
        }
    }

    /// Forgets the current step if it has led back to where it began.
    pub fn retract_if_unchanged(&mut self, document: &mut Document) {
        if self.step_is_open
            && let Some(before) = self.past.pop_back_if(|before| before.board == document.board)
        {
            *document = Document { selection: document.selection.take(), ..before };
            self.begin_step();
        }
    }

    pub fn undo(&mut self, document: &mut Document) {
        self.future.extend(self.past.pop_back().map(|earlier| mem::replace(document, earlier)));
        self.begin_step();
    }

    pub fn redo(&mut self, document: &mut Document) {
        self.past.extend(self.future.pop().map(|later| mem::replace(document, later)));
        self.begin_step();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
