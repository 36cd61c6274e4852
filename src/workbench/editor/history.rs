//! Undo and redo, as whole copies of the document: at two bits a cell, that is quicker than any cleverness.

use std::{collections::VecDeque, mem};

use super::document::Document;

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

    /// Makes the next change part of the last step.
    pub fn rejoin(&mut self) {
        self.future.clear();
        self.step_is_open = true;
    }

    /// Forgets the current step if it has led back to where it began, and returns the document of that time.
    pub fn retract_if_unchanged(&mut self, now: &Document) -> Option<Document> {
        let before = self.past.pop_back_if(|before| self.step_is_open && before.board == now.board)?;
        self.begin_step();
        Some(before)
    }

    pub fn undo(&mut self, now: &Document) -> Option<Document> {
        self.begin_step();
        self.past.pop_back().inspect(|_| self.future.push(now.clone()))
    }

    pub fn redo(&mut self, now: &Document) -> Option<Document> {
        self.begin_step();
        self.future.pop().inspect(|_| self.past.push_back(now.clone()))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
