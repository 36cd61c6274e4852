//! What a search is asked.

use std::ops::RangeInclusive;

use super::question::Rest;
use crate::{
    life::{CellSet, Point, Rule},
    signal::{CLEARING, Signals},
};

/// Finds a still life that differs from a background only in some free cells.
pub(crate) type Welder = fn(background: &CellSet, free: &CellSet, rule: Rule) -> Option<CellSet>;

/// The question, which its asker has checked against the limits.
#[derive(Clone, Debug)]
pub(crate) struct Brief {
    pub rule: Rule,
    /// A still life.
    pub background: CellSet,
    /// Each of its islands may be absent for so long without counting as transparent, if that is above the duration.
    pub given_durations: Vec<u32>,
    /// The cells that differ from it in generation 0.
    pub active: CellSet,
    /// The cells that never differ from it.
    pub steady: CellSet,
    /// The cells that a catalyst may have, unless it may have any.
    pub allowed: Option<CellSet>,
    /// The list. Each is a still life.
    pub catalysts: Vec<Vec<Point>>,
    pub signals: Signals,
    pub wants_eaters: bool,
    pub most: u32,
    pub contact: RangeInclusive<u32>,
    pub generations: u32,
    pub duration: u32,
    pub transparent: u32,
    pub absence: u32,
    /// Whether a second conduit with the same output is of interest.
    pub wants_variants: bool,
    /// With this, catalysts may be too close to stand together.
    pub welder: Option<Welder>,
    /// With this, the limits on time and the given background are passed over, and `signals` only describe the finds.
    pub rest: Option<Rest>,
}

impl Brief {
    /// The last generation that a reaction is run to, from which a signal was taken out in this one or not at all.
    pub fn horizon(&self, removal: Option<u32>) -> u32 {
        match removal {
            Some(generation) => generation + CLEARING,
            None if self.signals.wants_ships() => self.generations + CLEARING,
            None => self.generations,
        }
    }
}
