//! A reaction as far as it is known, and all that follows from a fact about its background.
//!
//! A cell's next state can be worked out once no cell of its block is open. Each code of the block then says that the
//! cell will agree with the background, differ outside the zone, or be a touch. If the codes that are left do not all say
//! the same, the cell is an [`OpenCell`], and the cells that depend on it wait.

use fearless_simd::prelude::*;

use super::{
    background::{Background, BlockIndex},
    codes::{ALWAYS, CodeSet, CodeVector, IS_ALIVE, Query, any, has_empty_space},
    layers::{DifferenceLayers, LayerWord, widened},
    layout::{CellIndex, CellLayout},
    tally::TouchTally,
    tuning::{FEW_CODES, LOOKAHEAD},
};
use crate::life::ones;

/// An open cell that waits only for the background.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenCell {
    pub spot: CellIndex,
    pub block: BlockIndex,
    pub generation: u16,
    /// Asks whether the cell differs.
    pub query: Query,
}

/// What the codes of a block leave possible for a cell.
#[derive(Clone, Copy)]
pub(super) struct NextStates {
    pub agrees: bool,
    pub differs_outside: bool,
    pub touches: bool,
}

impl NextStates {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, codes: &CodeSet, differs: &CodeSet) -> Self {
        let (all, yes) = (codes.load(simd), differs.load(simd));
        Self {
            agrees: any(all & !yes),
            differs_outside: has_empty_space(all & yes),
            touches: any(all & yes & !CodeSet::EMPTY_SPACE.load(simd)),
        }
    }

    #[inline(always)]
    fn is_doubtful(self) -> bool {
        self.agrees & (self.differs_outside | self.touches) | self.differs_outside & self.touches
    }
}

/// Cells of one word whose fate has just become known.
#[derive(Clone, Copy, Default)]
struct Decided {
    cells: u64,
    differ: u64,
    touch: u64,
    /// Those that would differ if there were no background.
    differ_alone: u64,
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    tally: TouchTally,
    background: usize,
    layers: usize,
    doubts: (usize, usize),
    touched: usize,
}

pub(super) struct PartialReaction {
    pub background: Background,
    pub layers: DifferenceLayers,
    pub tally: TouchTally,
    /// The doubts of each checkpoint, and from `first_doubt` those of now.
    doubts: Vec<OpenCell>,
    first_doubt: usize,
    /// The cells that were ever touched, if there is a limit on them.
    touched: Vec<CellIndex>,
    /// Whether a limit looks at where the touches are.
    minds_places: bool,
}

impl PartialReaction {
    /// Generation 0, with nothing concluded yet.
    pub fn new(layout: &CellLayout, background: Background) -> Self {
        let (mut layers, limits) = (DifferenceLayers::new(layout), &layout.limits);
        layers.clear(0);
        let doubts = layout.active.iter().map(|&spot| {
            let (word, bit) = (spot as usize / 64, spot as usize % 64);
            layers.open_first(word, 1 << bit);
            OpenCell { spot, block: layout.blocks[word][bit], generation: 0, query: ALWAYS }
        });
        Self {
            doubts: doubts.collect(),
            background,
            layers,
            tally: TouchTally::START,
            first_doubt: 0,
            touched: Vec::new(),
            minds_places: limits.bounds.is_some() || limits.extent.is_some() || limits.ever_active.is_some(),
        }
    }

    #[inline(always)]
    pub fn doubts(&self) -> &[OpenCell] {
        &self.doubts[self.first_doubt..]
    }

    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            tally: self.tally,
            background: self.background.mark(),
            layers: self.layers.mark(),
            doubts: (self.first_doubt, self.doubts.len()),
            touched: self.touched.len(),
        }
    }

    #[inline(always)]
    pub fn go_back(&mut self, checkpoint: &Checkpoint) {
        self.tally = checkpoint.tally;
        self.background.undo(checkpoint.background);
        self.layers.undo(checkpoint.layers);
        self.first_doubt = checkpoint.doubts.0;
        self.doubts.truncate(checkpoint.doubts.1);
        self.touched.truncate(checkpoint.touched);
    }

    /// Draws the conclusions from what has been restricted. Returns whether the limits can still be kept.
    #[inline(always)]
    pub fn conclude<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let end = self.doubts.len();
        self.doubts.extend_from_within(self.first_doubt..);
        self.first_doubt = end;
        loop {
            if !self.background.spread(simd, FEW_CODES) || !self.review_doubts(simd, layout) {
                return false;
            }
            if !self.look_ahead(simd, layout) {
                return false;
            }
            if !self.enforce(simd, layout) {
                return false;
            }
            if !self.background.has_news() {
                return true;
            }
        }
    }

    #[inline(always)]
    fn review_doubts<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let mut index = self.first_doubt;
        while index < self.doubts.len() {
            let doubt = self.doubts[index];
            let differs = layout.tables.yes(doubt.query);
            let fates = NextStates::of(simd, self.background.codes(doubt.block), differs);
            if fates.is_doubtful() {
                index += 1;
                continue;
            }
            self.doubts.swap_remove(index);
            let only = |is_so: bool| u64::from(is_so) << (doubt.spot % 64);
            let decided = Decided {
                cells: only(true),
                differ: only(!fates.agrees),
                touch: only(fates.touches),
                differ_alone: only(differs.has_empty_space()),
            };
            if !self.record(layout, doubt.generation.into(), doubt.spot as usize / 64, decided, 0) {
                return false;
            }
        }
        true
    }

    /// Rules out the fates that a limit forbids.
    #[inline(always)]
    fn enforce<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let (limits, tally) = (&layout.limits, &self.tally);
        let has_room = (tally.current..tally.begun).all(|generation| tally.room(generation, limits) > 0);
        if has_room && !self.minds_places && !layout.has_steady_cells && tally.current >= *limits.contact.start() {
            return true;
        }
        for index in self.first_doubt..self.doubts.len() {
            let OpenCell { spot, block, generation, query } = self.doubts[index];
            let (generation, marks, bit) = (generation.into(), &layout.marks[spot as usize / 64], 1 << (spot % 64));
            let is_full = self.tally.room(generation, limits) <= 0;
            let may_not_touch = is_full || self.minds_places && !self.may_touch(layout, generation, spot);
            let is_early = generation < *limits.contact.start();
            if !(may_not_touch | is_early | (marks.steady & bit != 0)) {
                continue;
            }
            let differs = layout.tables.yes(query);
            let (yes, mut allowed): (CodeVector<S>, CodeVector<S>) =
                (differs.load(simd), CodeVector::splat(simd, u64::MAX));
            if may_not_touch && marks.exempt & bit == 0 {
                allowed &= !yes | CodeSet::EMPTY_SPACE.load(simd);
            }
            if is_early && marks.no_contact & bit == 0 {
                allowed &= if differs.has_empty_space() { yes } else { !yes };
            }
            if marks.steady & bit != 0 {
                allowed &= !yes;
            }
            if !self.background.restrict(simd, block, allowed) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn may_touch(&self, layout: &CellLayout, generation: u32, spot: CellIndex) -> bool {
        let is_spent = layout.limits.ever_active.is_some_and(|most| self.touched.len() >= most as usize);
        self.tally.reaches(generation, layout.place(spot), &layout.limits)
            && (!is_spent || self.touched.contains(&spot))
    }

    /// Works out the cells that have stopped waiting, and moves on from the generations that are complete.
    ///
    /// In the furthest generation, only the cells that could be touches can tell anything. The others are left until
    /// it is no longer the furthest, which most branches do not live to see.
    #[inline(always)]
    fn look_ahead<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let (limits, mut generation) = (&layout.limits, self.tally.current + 1);
        loop {
            let is_furthest = generation + 1 == self.tally.current + LOOKAHEAD;
            if generation < self.tally.begun {
                for word in self.layers.take_changed(generation - 1) {
                    let wanted = if is_furthest { layout.marks[word].near } else { u64::MAX };
                    if !self.work_out(simd, layout, generation, word, wanted) {
                        return false;
                    }
                }
                generation += 1;
                continue;
            }
            let (furthest, current) = (self.tally.current + LOOKAHEAD - 1, self.tally.current);
            if !self.pass_complete(layout, self.tally.begun.min(furthest)) {
                return false;
            }
            if self.tally.current > current && furthest < self.tally.begun {
                self.layers.look_again(furthest - 1);
                generation = furthest;
                continue;
            }
            let is_far = self.tally.begun - self.tally.current >= LOOKAHEAD;
            if is_far || self.tally.has_rested(limits) || !self.tally.needs_next_layer(limits) {
                return true;
            }
            generation = self.tally.begun;
            self.layers.begin(generation, layout);
            self.tally.begun += 1;
        }
    }

    #[inline(always)]
    fn pass_complete(&mut self, layout: &CellLayout, end: u32) -> bool {
        let first_open = self.doubts().iter().fold(end, |first, doubt| first.min(doubt.generation.into()));
        if first_open == self.tally.current {
            return true;
        }
        while self.tally.current < first_open {
            self.tally.pass();
        }
        let last_contact = *layout.limits.contact.end();
        let can_live = |&block: &BlockIndex| self.background.codes(block).and(layout.tables.yes(IS_ALIVE)).len() > 0;
        (first_open <= last_contact || self.tally.contact <= last_contact)
            && (layout.wanted.is_empty() || layout.wanted.iter().any(can_live))
    }

    #[inline(always)]
    fn work_out<S: Simd>(&mut self, simd: S, layout: &CellLayout, generation: u32, word: usize, wanted: u64) -> bool {
        let [above, level, below] = *self.layers.around(generation - 1, word);
        let ready = self.layers.get(generation, word).waiting & wanted & !widened(above.open | level.open | below.open);
        if ready == 0 {
            return true;
        }
        let (blocks, codes, differs) = (&layout.blocks[word], self.background.all_codes(), layout.tables.differs());
        let rows = [above.differs.rotate_left(1), level.differs.rotate_left(4), below.differs.rotate_left(7)];
        let query = |bit: u32| {
            (rows[0].rotate_right(bit) & 0o7 | rows[1].rotate_right(bit) & 0o70 | rows[2].rotate_right(bit) & 0o700)
                as usize
        };
        let stirred = ready & widened(above.differs | level.differs | below.differs);
        let (mut agree, mut differ_outside, mut touch, mut left) = (0, 0, 0, stirred);
        while left != 0 {
            let bit = left.trailing_zeros() % 64;
            let fates = NextStates::of(simd, &codes[blocks[bit as usize] as usize], &differs[query(bit)]);
            agree |= u64::from(fates.agrees) << bit;
            differ_outside |= u64::from(fates.differs_outside) << bit;
            touch |= u64::from(fates.touches) << bit;
            left &= left - 1;
        }
        let doubtful = agree & (differ_outside | touch) | differ_outside & touch;
        let mut decided = Decided { cells: ready & !doubtful, differ: stirred & !agree, touch, differ_alone: 0 };
        if generation < self.tally.contact {
            let alone = |bit: i64| u64::from(differs[query(bit as u32)].has_empty_space()) << bit;
            decided.differ_alone = ones(stirred).fold(0, |cells, bit| cells | alone(bit));
        }
        for bit in ones(doubtful).map(|bit| bit as u32 % 64) {
            let (spot, block) = (64 * word as CellIndex + bit, blocks[bit as usize]);
            self.doubts.push(OpenCell { spot, block, generation: generation as u16, query: query(bit) as Query });
        }
        self.record(layout, generation, word, decided, ready)
    }

    /// Enters decided cells in their layer and the tally, and stops the `ready` ones waiting.
    #[inline(always)]
    fn record(&mut self, layout: &CellLayout, generation: u32, word: usize, decided: Decided, ready: u64) -> bool {
        let (marks, limits, old) = (&layout.marks[word], &layout.limits, self.layers.get(generation, word));
        let (differ, touch) = (decided.differ & decided.cells, decided.touch & decided.cells & !marks.exempt);
        let new =
            LayerWord { differs: old.differs | differ, open: old.open & !decided.cells, waiting: old.waiting & !ready };
        self.layers.set(generation, word, new);
        self.tally.add_touches(generation, touch.count_ones());

        if generation < self.tally.contact && (differ ^ decided.differ_alone) & decided.cells & !marks.no_contact != 0 {
            self.tally.contact = generation;
            let is_overdue = |later| self.tally.room(later, limits) < 0;
            if generation < *limits.contact.start() || (generation..self.tally.begun).any(is_overdue) {
                return false;
            }
        }
        if self.minds_places {
            for spot in ones(touch).map(|bit| 64 * word as CellIndex + bit as CellIndex) {
                if !self.may_touch(layout, generation, spot) {
                    return false;
                }
                self.tally.reach(generation, layout.place(spot));
                if limits.ever_active.is_some() && !self.touched.contains(&spot) {
                    self.touched.push(spot);
                }
            }
        }
        (self.tally.room(generation, limits) >= 0) & (differ & marks.steady == 0)
    }
}
