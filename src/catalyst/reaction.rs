//! A reaction as far as it is known, and all that follows from a fact about its background.
//!
//! A cell's next state can be worked out once no cell of its block is open. Each code of the block then says that the
//! cell will agree with the background, differ outside the zone, or be a touch. If the codes that are left do not all say
//! the same, the cell is a [`Doubt`], and the cells that depend on it wait.

use fearless_simd::prelude::*;

use super::{
    activity::ActivityLog,
    background::Background,
    codes::{ALWAYS, CodeSet, CodeVector, IS_ALIVE, Query, any, has_empty_space},
    doubts::{Doubt, Doubts},
    layers::{DifferenceLayers, LayerWord, widened},
    layout::{CellIndex, CellLayout},
    tally::TouchTally,
    tuning::{FEW_CODES, LOOKAHEAD},
};
use crate::life::ones;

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
        let all = codes.load(simd);
        let yes = differs.load(simd);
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

/// Cells of one word whose state has just become known.
#[derive(Clone, Copy, Default)]
struct Decided {
    cells: u64,
    differ: u64,
    touch: u64,
    /// Those that would differ with no background but the existing catalysts.
    differ_alone: u64,
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    tally: TouchTally,
    background: usize,
    layers: usize,
    doubts: [u32; 2],
    activity: [u32; 3],
}

pub(super) struct PartialReaction {
    pub background: Background,
    pub layers: DifferenceLayers,
    pub tally: TouchTally,
    pub doubts: Doubts,
    activity: Option<ActivityLog>,
    /// Whether a limit looks at where the touches are.
    minds_places: bool,
}

impl PartialReaction {
    /// Generation 0, with nothing concluded yet.
    pub fn new(layout: &CellLayout, background: Background) -> Self {
        let mut layers = DifferenceLayers::new(layout);
        let mut doubts = Doubts::default();
        layers.clear(0);
        for &cell in &layout.active {
            let word = cell as usize / 64;
            let bit = cell as usize % 64;
            layers.open_first(word, 1 << bit);
            doubts.push(Doubt { cell, block: layout.blocks[word][bit], generation: 0, query: ALWAYS });
        }
        let activity = ActivityLog::new(layout.limits.activity);
        let minds_places = layout.limits.bounds.or(layout.limits.extent).is_some() || activity.is_some();
        let mut tally = TouchTally::START;
        if layout.is_under_way {
            tally.contact = 1;
        }
        Self { background, layers, tally, doubts, activity, minds_places }
    }

    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            tally: self.tally,
            background: self.background.mark(),
            layers: self.layers.mark(),
            doubts: self.doubts.mark(),
            activity: self.activity.as_ref().map(ActivityLog::mark).unwrap_or_default(),
        }
    }

    #[inline(always)]
    pub fn go_back(&mut self, checkpoint: &Checkpoint) {
        self.tally = checkpoint.tally;
        self.background.undo(checkpoint.background);
        self.layers.undo(checkpoint.layers);
        self.doubts.undo(checkpoint.doubts);
        if let Some(activity) = &mut self.activity {
            activity.undo(checkpoint.activity);
        }
    }

    /// Draws the conclusions from what has been restricted. Returns whether the limits can still be kept.
    #[inline(always)]
    pub fn conclude<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        loop {
            if !self.background.spread(simd, FEW_CODES) || !self.review_doubts(simd, layout) {
                return false;
            }
            if !self.look_ahead(simd, layout) {
                return false;
            }
            if self.tally.has_looped {
                return true;
            }
            if !self.enforce(simd, layout) {
                return false;
            }
            if !self.background.has_news() {
                let mut open = self.tally.current..self.tally.begun;
                return layout.limits.activity.stationary.is_none() || open.all(|at| self.keeps_moving(layout, at));
            }
        }
    }

    #[inline(always)]
    fn review_doubts<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let mut index = 0;
        while let Some(&doubt) = self.doubts.all().get(index) {
            let differs = layout.tables.yes(doubt.query);
            let states = NextStates::of(simd, self.background.codes(doubt.block), differs);
            if states.is_doubtful() {
                index += 1;
                continue;
            }
            self.doubts.remove(index);
            let only = |is_so: bool| u64::from(is_so) << (doubt.cell % 64);
            let decided = Decided {
                cells: only(true),
                differ: only(!states.agrees),
                touch: only(states.touches),
                differ_alone: only(differs.has(layout.existing_codes[doubt.block as usize])),
            };
            if !self.record(layout, doubt.generation.into(), doubt.cell as usize / 64, decided, 0) {
                return false;
            }
        }
        true
    }

    /// Rules out the states that a limit forbids.
    #[inline(always)]
    fn enforce<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let limits = &layout.limits;
        let tally = &self.tally;
        let has_room = (tally.current..tally.begun).all(|generation| tally.room(generation, limits) > 0);
        if has_room && !self.minds_places && !layout.has_steady_cells && tally.current >= *limits.contact.start() {
            return true;
        }
        for index in 0..self.doubts.all().len() {
            let Doubt { cell, block, generation, query } = self.doubts.all()[index];
            let generation = generation.into();
            let marks = &layout.marks[cell as usize / 64];
            let bit = 1 << (cell % 64);
            let is_full = self.tally.room(generation, limits) <= 0;
            let may_not_touch = is_full || self.minds_places && !self.may_touch(layout, generation, cell);
            let is_early = generation < *limits.contact.start() && marks.untimed & bit == 0;
            let may_not_agree =
                self.activity.as_mut().is_some_and(|log| !log.may_agree(generation, layout.place(cell)));
            if !(may_not_touch | may_not_agree | is_early | (marks.steady & bit != 0)) {
                continue;
            }
            let differs = layout.tables.yes(query);
            let (yes, mut allowed): (CodeVector<S>, CodeVector<S>) =
                (differs.load(simd), CodeVector::splat(simd, u64::MAX));
            if may_not_touch && marks.exempt & bit == 0 {
                allowed &= !yes | CodeSet::EMPTY_SPACE.load(simd);
            }
            if may_not_agree {
                allowed &= yes;
            }
            if is_early {
                allowed &= if differs.has(layout.existing_codes[block as usize]) { yes } else { !yes };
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
    fn may_touch(&mut self, layout: &CellLayout, generation: u32, cell: CellIndex) -> bool {
        let place = layout.place(cell);
        self.tally.reaches(generation, place, &layout.limits)
            && self.activity.as_mut().is_none_or(|log| log.may_touch(generation, place))
    }

    /// Works out the cells that have stopped waiting, and moves on from the generations that are complete.
    ///
    /// In the furthest generation, only the cells that could be touches can tell anything. The others are left until
    /// it is no longer the furthest, which most branches do not live to see.
    #[inline(always)]
    fn look_ahead<S: Simd>(&mut self, simd: S, layout: &CellLayout) -> bool {
        let limits = &layout.limits;
        let mut generation = self.tally.current + 1;
        while !self.tally.has_looped {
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
            let furthest = self.tally.current + LOOKAHEAD - 1;
            let current = self.tally.current;
            if !self.pass_complete(layout, self.tally.begun.min(furthest)) {
                return false;
            }
            if self.tally.has_looped {
                break;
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
        true
    }

    #[inline(always)]
    fn pass_complete(&mut self, layout: &CellLayout, end: u32) -> bool {
        let first_open = self.doubts.all().iter().fold(end, |first, doubt| first.min(doubt.generation.into()));
        if first_open == self.tally.current {
            return true;
        }
        while self.tally.current < first_open {
            if (self.activity.is_some() || layout.limits.least_period.is_some()) && !self.may_pass(layout) {
                return false;
            }
            self.tally.pass();
            if self.tally.has_looped {
                break;
            } else if layout.limits.least_period.is_some() && self.tally.has_rested(&layout.limits) {
                return false;
            }
        }
        let last_contact = *layout.limits.contact.end();
        let can_be = |block, alive| {
            let codes = self.background.codes(block);
            let live_codes = codes.and(layout.tables.yes(IS_ALIVE));
            if alive { live_codes.len() > 0 } else { live_codes != *codes }
        };
        (first_open <= last_contact || self.tally.contact <= last_contact)
            && (layout.wanted.is_empty() || layout.wanted.iter().any(|&block| can_be(block, true)))
            && layout.forbidden.iter().all(|picture| picture.iter().any(|&(block, alive)| can_be(block, !alive)))
    }

    /// Whether each touch of a generation is still near a cell that may have changed.
    fn keeps_moving(&self, layout: &CellLayout, generation: u32) -> bool {
        let changed = || self.layers.changed(layout, [generation - 1, generation]).map(|cell| layout.place(cell));
        self.activity.as_ref().is_none_or(|log| log.keeps_moving(generation, changed))
    }

    /// Judges a generation that is complete: that its touches are near changes, and how it loops.
    fn may_pass(&mut self, layout: &CellLayout) -> bool {
        let now = self.tally.current;
        let changed_since = |earlier| self.layers.changed(layout, [earlier, now]);
        if !self.keeps_moving(layout, now) {
            return false;
        }
        let Some(least_period) = layout.limits.least_period.filter(|_| now >= self.tally.contact) else { return true };
        let period = (1..=now).find(|period| changed_since(now - period).next().is_none());
        self.tally.has_looped = period.is_some();
        period.map_or(now < self.tally.deadline(&layout.limits), |period| period >= least_period)
    }

    #[inline(always)]
    fn work_out<S: Simd>(&mut self, simd: S, layout: &CellLayout, generation: u32, word: usize, wanted: u64) -> bool {
        let [above, level, below] = *self.layers.around(generation - 1, word);
        let ready = self.layers.get(generation, word).waiting & wanted & !widened(above.open | level.open | below.open);
        if ready == 0 {
            return true;
        }
        let blocks = &layout.blocks[word];
        let codes = self.background.all_codes();
        let differs = layout.tables.differs();
        let rows = [above.differs.rotate_left(1), level.differs.rotate_left(4), below.differs.rotate_left(7)];
        let query = |bit: u32| {
            (rows[0].rotate_right(bit) & 0o7 | rows[1].rotate_right(bit) & 0o70 | rows[2].rotate_right(bit) & 0o700)
                as usize
        };
        let stirred = ready & widened(above.differs | level.differs | below.differs);
        let mut agree = 0;
        let mut differ_outside = 0;
        let mut touch = 0;
        let mut left = stirred;
        // Where no background can be, the rule gives a whole word sooner than the codes give two cells.
        let far = stirred & !layout.marks[word].near;
        if far.count_ones() >= 2 {
            let [a, b, c] = [above.differs, level.differs, below.differs];
            differ_outside = far & layout.rule.next_word([a << 1, a, a >> 1, b << 1, b, b >> 1, c << 1, c, c >> 1]);
            agree = far & !differ_outside;
            left &= !far;
        }
        while left != 0 {
            let bit = left.trailing_zeros() % 64;
            let states = NextStates::of(simd, &codes[blocks[bit as usize] as usize], &differs[query(bit)]);
            agree |= u64::from(states.agrees) << bit;
            differ_outside |= u64::from(states.differs_outside) << bit;
            touch |= u64::from(states.touches) << bit;
            left &= left - 1;
        }
        let doubtful = agree & (differ_outside | touch) | differ_outside & touch;
        let mut decided = Decided { cells: ready & !doubtful, differ: stirred & !agree, touch, differ_alone: 0 };
        if generation < self.tally.contact.max(*layout.limits.contact.start()) {
            let existing = |bit: i64| layout.existing_codes[blocks[bit as usize] as usize];
            let alone = |bit: i64| u64::from(differs[query(bit as u32)].has(existing(bit))) << bit;
            decided.differ_alone = ones(stirred).fold(0, |cells, bit| cells | alone(bit));
        }
        for bit in ones(doubtful).map(|bit| bit as u32 % 64) {
            let cell = 64 * word as CellIndex + bit;
            let block = blocks[bit as usize];
            self.doubts.push(Doubt { cell, block, generation: generation as u16, query: query(bit) as Query });
        }
        self.record(layout, generation, word, decided, ready)
    }

    /// Enters decided cells in their layer and the tally, and stops the `ready` ones waiting.
    #[inline(always)]
    fn record(&mut self, layout: &CellLayout, generation: u32, word: usize, decided: Decided, ready: u64) -> bool {
        let marks = &layout.marks[word];
        let limits = &layout.limits;
        let old = self.layers.get(generation, word);
        let differ = decided.differ & decided.cells;
        let touch = decided.touch & decided.cells & !marks.exempt;
        let new =
            LayerWord { differs: old.differs | differ, open: old.open & !decided.cells, waiting: old.waiting & !ready };
        self.layers.set(generation, word, new);
        self.tally.add_touches(generation, touch.count_ones());

        let departs = (differ ^ decided.differ_alone) & decided.cells;
        if generation < *limits.contact.start() && departs & !marks.untimed != 0 {
            return false;
        }
        if generation < self.tally.contact && departs != 0 {
            self.tally.contact = generation;
            if (generation..self.tally.begun).any(|later| self.tally.room(later, limits) < 0) {
                return false;
            }
        }
        if self.minds_places {
            let place = |bit: i64| layout.place(64 * word as CellIndex + bit as CellIndex);
            for place in ones(touch).map(place) {
                if !self.tally.reaches(generation, place, limits) {
                    return false;
                }
                self.tally.reach(generation, place);
            }
            if let Some(log) = &mut self.activity {
                let returned = self.layers.get(generation.saturating_sub(1), word).differs & decided.cells & !differ;
                if !(ones(touch).all(|bit| log.add_touch(generation, place(bit)))
                    && ones(returned).all(|bit| log.add_return(generation, place(bit))))
                {
                    return false;
                }
            }
        }
        (self.tally.room(generation, limits) >= 0) & (differ & marks.steady == 0)
    }
}
