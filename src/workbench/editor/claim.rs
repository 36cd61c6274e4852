//! A result together with what it is about, so that it cannot be shown beside anything else.

use super::document::Document;
use crate::life::{Rect, Symmetry};

/// Something that is true of one board, and perhaps of one selection and one symmetry. It goes when any of them
/// changes, and Undo brings it back.
pub(in crate::workbench) struct Claim<T> {
    version: u64,
    selection: Option<Rect>,
    symmetry: Symmetry,
    value: T,
}

impl<T> Claim<T> {
    /// About the whole board, as it is now.
    pub fn new(document: &Document, value: T) -> Self {
        Self { version: document.version, selection: None, symmetry: Symmetry::C1, value }
    }

    /// Narrows it to a selection, if there is one, and a symmetry, unless that is none.
    pub fn naming(self, selection: Option<Rect>, symmetry: Symmetry) -> Self {
        Self { selection, symmetry, ..self }
    }

    pub fn holds(&self, document: &Document) -> bool {
        self.version == document.version
            && (self.selection.is_none() || self.selection == document.selected_area())
            && (self.symmetry == Symmetry::C1 || self.symmetry == document.symmetry)
    }

    pub fn get(&self, document: &Document) -> Option<&T> {
        self.holds(document).then_some(&self.value)
    }

    pub fn get_mut(&mut self, document: &Document) -> Option<&mut T> {
        self.holds(document).then_some(&mut self.value)
    }

    /// The value whether or not the claim holds, to stop a job or to renew it. It is never for showing.
    pub fn regardless(&self) -> &T {
        &self.value
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}
