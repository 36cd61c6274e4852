//! The cells that the search could branch on, in a list that can be put back as it was.

use super::{background::BlockIndex, codes::Query, layout::CellIndex};

/// An open cell that waits only for the background.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubt {
    pub cell: CellIndex,
    pub block: BlockIndex,
    pub generation: u16,
    /// Asks whether the cell differs.
    pub query: Query,
}

struct RemovedDoubt {
    doubt: Doubt,
    index: u32,
    /// The doubts that were left.
    length: u32,
}

#[derive(Default)]
pub(super) struct Doubts {
    list: Vec<Doubt>,
    removals: Vec<RemovedDoubt>,
}

impl Doubts {
    #[inline(always)]
    pub fn all(&self) -> &[Doubt] {
        &self.list
    }

    #[inline(always)]
    pub fn push(&mut self, doubt: Doubt) {
        self.list.push(doubt);
    }

    /// The last doubt takes its place.
    #[inline(always)]
    pub fn remove(&mut self, index: usize) {
        let doubt = self.list.swap_remove(index);
        self.removals.push(RemovedDoubt { doubt, index: index as u32, length: self.list.len() as u32 });
    }

    /// A point to [`undo`](Self::undo) to.
    #[inline(always)]
    pub fn mark(&self) -> [u32; 2] {
        [self.list.len() as u32, self.removals.len() as u32]
    }

    #[inline(always)]
    pub fn undo(&mut self, [length, removals]: [u32; 2]) {
        for removal in self.removals.drain(removals as usize..).rev() {
            self.list.truncate(removal.length as usize);
            self.list.push(removal.doubt);
            self.list.swap(removal.index as usize, removal.length as usize);
        }
        self.list.truncate(length as usize);
    }
}
