//! Which variable to decide next: the one that was most lately in a conflict (Ryan's "variable move to front", with
//! the time stamps of Biere and Fröhlich).

use super::{Literal, Trail, Variable};

#[derive(Default)]
pub(super) struct DecisionQueue {
    entries: Vec<QueueEntry>,
    newest: Option<Variable>,
    /// All variables newer than this one are assigned.
    cursor: Option<Variable>,
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct QueueEntry {
    older: Option<Variable>,
    newer: Option<Variable>,
    stamp: u64,
}

impl DecisionQueue {
    pub fn add_variable(&mut self) {
        self.entries.push(QueueEntry::default());
        self.push(self.entries.len() as Variable - 1);
        self.cursor = self.newest;
    }

    fn push(&mut self, variable: Variable) {
        self.clock += 1;
        self.entries[variable as usize] = QueueEntry { older: self.newest, newer: None, stamp: self.clock };
        if let Some(newest) = self.newest.replace(variable) {
            self.entries[newest as usize].newer = Some(variable);
        }
    }

    /// Moves assigned variables to the front, and keeps their order.
    pub fn bump(&mut self, variables: &mut [Variable]) {
        variables.sort_unstable_by_key(|&variable| self.entries[variable as usize].stamp);
        for &mut variable in variables {
            let QueueEntry { older, newer: Some(newer), .. } = self.entries[variable as usize] else { continue };
            self.entries[newer as usize].older = older;
            if let Some(older) = older {
                self.entries[older as usize].newer = Some(newer);
            }
            self.push(variable);
        }
    }

    #[inline]
    pub fn unassign(&mut self, variable: Variable) {
        let stamp = |variable: Variable| self.entries[variable as usize].stamp;
        if self.cursor.is_none_or(|cursor| stamp(cursor) < stamp(variable)) {
            self.cursor = Some(variable);
        }
    }

    pub fn next(&mut self, trail: &Trail) -> Option<Variable> {
        while trail.value(Literal::new(self.cursor?, true)) != 0 {
            self.cursor = self.entries[self.cursor? as usize].older;
        }
        self.cursor
    }
}
