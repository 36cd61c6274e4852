//! What is known of the background: for each cell, the codes that its 3×3 block may still have.
//!
//! Two blocks side by side share six cells, and must allow the same for them. That is far stronger than agreeing cell
//! by cell, and finds nearly every background that cannot be completed. It is only worth passing on from blocks with
//! few codes left, so that each step is cheap. Changes go on a trail, to be undone on the way back.

use fearless_simd::{Level, prelude::*};

use super::codes::{CodeSet, CodeTables, CodeVector, Query, any, beside, size, with_vectors};

/// An index into the blocks, which lie in reading order.
pub(super) type BlockIndex = u32;

/// An answer to a question about one block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub block: BlockIndex,
    pub query: Query,
    pub answer: bool,
}

impl Decision {
    pub fn opposite(self) -> Self {
        Self { answer: !self.answer, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Background {
    codes: Vec<CodeSet>,
    /// The blocks in a row. Those around the edge are empty space, and never change.
    stride: usize,
    /// The blocks that have changed, and what they were, up to `changes`. The rest is room.
    trail: Vec<BlockIndex>,
    earlier: Vec<CodeSet>,
    changes: usize,
    /// A ring of the blocks whose neighbours have yet to hear of a change, from `told` to `queued`. If it overflows,
    /// they never do, which only leaves a branch to be refuted later.
    queue: [BlockIndex; 256],
    told: u8,
    queued: u8,
}

impl Background {
    pub fn new(codes: Vec<CodeSet>, stride: usize) -> Self {
        Self { codes, stride, trail: Vec::new(), earlier: Vec::new(), changes: 0, queue: [0; 256], told: 0, queued: 0 }
    }

    #[inline(always)]
    pub fn codes(&self, block: BlockIndex) -> &CodeSet {
        &self.codes[block as usize]
    }

    #[inline(always)]
    pub fn all_codes(&self) -> &[CodeSet] {
        &self.codes
    }

    /// A point to [`undo`](Self::undo) to.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.changes
    }

    #[inline(always)]
    pub fn undo(&mut self, mark: usize) {
        let codes = &mut self.codes[..];
        for (&block, earlier) in self.trail[mark..self.changes].iter().zip(&self.earlier[mark..self.changes]).rev() {
            codes[block as usize] = *earlier;
        }
        self.changes = mark;
        self.told = self.queued;
    }

    /// Whether some background may give all these answers. It looks harder than the search does.
    pub fn allows(mut self, level: Level, tables: &CodeTables, answers: &[Decision]) -> bool {
        with_vectors!(level, simd => {
            for &Decision { block, query, answer } in answers {
                if !(self.restrict(simd, block, tables.answering(simd, query, answer)) && self.spread(simd, 16)) {
                    return false;
                }
                self.changes = 0;
            }
            true
        })
    }

    /// Makes what is known final.
    pub fn forget_trail(&mut self) {
        self.changes = 0;
    }

    /// Has the next [`spread`](Self::spread) start from this block too.
    #[inline(always)]
    pub fn enqueue(&mut self, block: BlockIndex) {
        self.queue[usize::from(self.queued)] = block;
        self.queued = self.queued.wrapping_add(1);
    }

    #[cold]
    fn grow(&mut self) {
        let length = 2 * self.trail.len() + 256;
        self.trail.resize(length, 0);
        self.earlier.resize(length, CodeSet::default());
    }

    /// Keeps only the `allowed` codes of a block. Returns whether any are left.
    #[inline(always)]
    pub fn restrict<S: Simd>(&mut self, simd: S, block: BlockIndex, allowed: CodeVector<S>) -> bool {
        let before = self.codes(block).load(simd);
        if any(before & !allowed) {
            if self.changes == self.trail.len() {
                self.grow();
            }
            self.trail[self.changes] = block;
            self.earlier[self.changes] = CodeSet(before.into());
            self.changes += 1;
            self.codes[block as usize] = CodeSet((before & allowed).into());
            self.enqueue(block);
        }
        any(before & allowed)
    }

    /// Passes on the changes, through the blocks that have at most `few` codes. Returns whether all have one left.
    #[inline(always)]
    pub fn spread<S: Simd>(&mut self, simd: S, few: u32) -> bool {
        let mut told = self.told;
        let mut queued = self.queued;
        let mut changes = self.changes;
        let stride = self.stride;
        let mut is_possible = true;
        while told != queued && is_possible {
            let centre = self.queue[usize::from(told)] as usize;
            told = told.wrapping_add(1);
            if changes + 4 > self.trail.len() {
                self.grow();
            }
            let codes = &mut self.codes[..];
            let queue = &mut self.queue;
            let trail = &mut self.trail[changes..changes + 4];
            let earlier = &mut self.earlier[changes..changes + 4];
            let allowed = beside(simd, codes[centre].load(simd));
            let mut changed = 0;
            // There is no branch in here, since none could be predicted.
            for (block, allowed) in [centre - stride, centre - 1, centre + 1, centre + stride].into_iter().zip(allowed)
            {
                let codes = &mut codes[block];
                let before = codes.load(simd);
                let after = before & allowed;
                trail[changed % 4] = block as BlockIndex;
                earlier[changed % 4] = CodeSet(before.into());
                *codes = CodeSet(after.into());
                let has_changed = any(before ^ after);
                let left = size(after);
                changed += usize::from(has_changed);
                queue[usize::from(queued)] = block as BlockIndex;
                queued = queued.wrapping_add(u8::from(has_changed & (left <= few)));
                is_possible &= left != 0;
            }
            changes += changed;
        }
        self.told = queued;
        self.queued = queued;
        self.changes = changes;
        is_possible
    }

    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.told != self.queued
    }
}
