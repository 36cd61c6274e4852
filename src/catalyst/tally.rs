//! Counting touches against the limits, and telling when a rest has begun and ended.

use super::{
    limits::{BoxSize, CatalystLimits},
    tuning::LOOKAHEAD,
};

/// More than the generations that are open at once.
const RING: usize = 4;
const _: () = assert!(RING > LOOKAHEAD as usize);

/// A cell's coordinates, relative to any one point.
pub(super) type Place = [i16; 2];

/// The box around some cells.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    least: Place,
    most: Place,
}

impl Hull {
    pub const EMPTY: Self = Self { least: [i16::MAX; 2], most: [i16::MIN; 2] };

    #[inline(always)]
    pub fn with(self, [x, y]: Place) -> Self {
        Self { least: [self.least[0].min(x), self.least[1].min(y)], most: [self.most[0].max(x), self.most[1].max(y)] }
    }

    #[inline(always)]
    pub fn fits(self, size: Option<BoxSize>) -> bool {
        let side = |axis: usize| (self.most[axis] - self.least[axis]) as u32 + 1;
        size.is_none_or(|size| size.holds(side(0), side(1)))
    }
}

/// Small enough to be copied at each branch.
#[derive(Clone, Copy)]
pub(super) struct TouchTally {
    /// The first generation that may have an open cell.
    pub current: u32,
    /// The first generation whose layer is not begun.
    pub begun: u32,
    /// The earliest generation that is known to be a contact, or `u32::MAX`.
    pub contact: u32,
    /// The most touches in one generation.
    pub active: u32,
    /// Whether the generation before the current one is one that has been before, if oscillators are sought.
    pub has_looped: bool,
    /// The generation after the last touch before the current one.
    calm_from: u32,
    touches: [u32; RING],
    bounds: [Hull; RING],
    extent: Hull,
}

impl TouchTally {
    pub const START: Self = Self {
        current: 0,
        begun: 1,
        contact: u32::MAX,
        active: 0,
        has_looped: false,
        calm_from: 0,
        touches: [0; RING],
        bounds: [Hull::EMPTY; RING],
        extent: Hull::EMPTY,
    };

    #[inline(always)]
    pub fn touches(&self, generation: u32) -> u32 {
        self.touches[generation as usize % RING]
    }

    /// The last generation that may begin the rest, or close a loop.
    #[inline(always)]
    pub fn deadline(&self, limits: &CatalystLimits) -> u32 {
        self.contact.min(*limits.contact.end()) + limits.duration
    }

    /// The touches that a generation may still have. It is negative if there are too many.
    #[inline(always)]
    pub fn room(&self, generation: u32, limits: &CatalystLimits) -> i64 {
        let must_rest = generation >= self.deadline(limits) && limits.least_period.is_none();
        i64::from(if must_rest { 0 } else { self.active }) - i64::from(self.touches(generation))
    }

    #[inline(always)]
    pub fn add_touches(&mut self, generation: u32, count: u32) {
        self.touches[generation as usize % RING] += count;
    }

    /// Whether the boxes could take a touch here.
    #[inline(always)]
    pub fn reaches(&self, generation: u32, place: Place, limits: &CatalystLimits) -> bool {
        self.extent.with(place).fits(limits.extent)
            && self.bounds[generation as usize % RING].with(place).fits(limits.bounds)
    }

    #[inline(always)]
    pub fn reach(&mut self, generation: u32, place: Place) {
        let bounds = &mut self.bounds[generation as usize % RING];
        *bounds = bounds.with(place);
        self.extent = self.extent.with(place);
    }

    /// Moves on from a generation with no open cell.
    #[inline(always)]
    pub fn pass(&mut self) {
        let place = self.current as usize % RING;
        self.current += 1;
        if self.touches[place] > 0 {
            self.calm_from = self.current;
        }
        self.touches[place] = 0;
        self.bounds[place] = Hull::EMPTY;
    }

    /// Whether the generations before the current one hold a contact and a whole rest.
    #[inline(always)]
    pub fn has_rested(&self, limits: &CatalystLimits) -> bool {
        self.current >= self.calm_from.max(self.contact).saturating_add(limits.rest)
    }

    /// Whether the next layer belongs to the history however the open cells turn out. After a rest there are no limits,
    /// so nothing could be concluded from it.
    #[inline(always)]
    pub fn needs_next_layer(&self, limits: &CatalystLimits) -> bool {
        let mut calm_from = self.calm_from.max(self.contact.min(self.current));
        for generation in self.current..self.begun {
            if self.touches(generation) > 0 {
                calm_from = generation + 1;
            }
        }
        self.begun < calm_from + limits.rest
    }
}
