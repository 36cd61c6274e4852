//! What a catalyst must keep to. A *touch* is a differing cell in the zone, in one generation.

use std::{ops::RangeInclusive, sync::Arc};

use super::problem::CellStates;
use crate::life::Point;

/// A box that some cells must fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxSize {
    pub width: u32,
    pub height: u32,
    pub either_way: bool,
}

impl BoxSize {
    pub fn upright((width, height): (u32, u32)) -> Self {
        Self { width, height, either_way: false }
    }

    #[inline(always)]
    pub fn holds(self, width: u32, height: u32) -> bool {
        width <= self.width && height <= self.height || self.either_way && height <= self.width && width <= self.height
    }
}

/// Further limits on the differing cells in a catalyst's zone, as Barrister has them. By default there are none.
///
/// A *change* is a cell of the zone whose state is not that of the generation before. A *component* is a set of cells
/// that hang together by steps of up to a knight's move, so two catalysts that lie apart are limited each by itself.
/// Sizes are a width and a height, this way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActivityLimits {
    /// The most cells that ever differ.
    pub ever_active: Option<u32>,
    /// The most changes in one generation.
    pub changes: Option<u32>,
    /// The box for the changes of one generation.
    pub changes_bounds: Option<(u32, u32)>,
    /// The most cells in a component of those that differ in one generation.
    pub component_active: Option<u32>,
    /// The box for such a component.
    pub component_bounds: Option<(u32, u32)>,
    /// The most cells in a component of those that ever differ.
    pub component_ever_active: Option<u32>,
    /// The box for such a component.
    pub component_extent: Option<(u32, u32)>,
    /// The most cells in a component of the changes of one generation.
    pub component_changes: Option<u32>,
    /// The box for such a component.
    pub component_changes_bounds: Option<(u32, u32)>,
    /// The most generations from the first time that a cell differs to the last.
    pub cell_window: Option<u32>,
    /// The most generations in a row in which a cell differs.
    pub cell_streak: Option<u32>,
    /// The furthest that a differing cell may be, across or down, from a cell that has just changed its state.
    pub stationary: Option<u32>,
}

impl ActivityLimits {
    pub(super) fn minds_changes(&self) -> bool {
        self.changes.or(self.component_changes).is_some()
            || self.changes_bounds.or(self.component_changes_bounds).is_some()
    }
}

/// The limits that the search itself keeps.
#[derive(Clone, Debug)]
pub(crate) struct CatalystLimits {
    /// It starts with 1 if the reaction is already under way.
    pub contact: RangeInclusive<u32>,
    pub duration: u32,
    pub rest: u32,
    /// The most touches in one generation.
    pub active: u32,
    /// The box for the touches of one generation.
    pub bounds: Option<BoxSize>,
    /// The box for all touches.
    pub extent: Option<BoxSize>,
    pub activity: ActivityLimits,
    /// If given, a history ends not with a rest but by coming back to a state of at least so many generations before,
    /// and must do that within the duration.
    pub least_period: Option<u32>,
}

impl CatalystLimits {
    /// The last generation of the latest rest.
    pub fn last_generation(&self) -> u32 {
        self.contact.end() + self.duration + self.rest - 1
    }
}

/// What is asked of a catalyst beyond its limits, and how hard to look for the smallest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    pub population: Option<u64>,
    pub required: Vec<RequiredCells>,
    /// What the background may not show.
    pub forbidden: Vec<CellStates>,
    /// The live cells of each catalyst that is already there, and must recover.
    pub survivors: Vec<Arc<[Point]>>,
    /// The work after which the smallest background so far will do. With 0, the first does.
    pub patience: u64,
}

impl Conditions {
    /// The generations after a rest in which a survivor may first be hit, and then those in which it must be back.
    pub const ABSENCE: u32 = 64;

    /// The last generation that a condition may look at, if the rest ends in generation `end`.
    pub fn horizon(&self, end: u32) -> Option<u32> {
        let recovered = (!self.survivors.is_empty()).then_some(end + 2 * Self::ABSENCE);
        self.required.iter().map(|required| required.generation).chain(recovered).max()
    }
}

/// Cells that the reaction must show.
#[derive(Clone, Debug)]
pub(crate) struct RequiredCells {
    pub cells: CellStates,
    pub generation: u32,
    /// Whether any generation from the contact up to that one will do.
    pub may_be_sooner: bool,
}

impl RequiredCells {
    /// The most cells in one picture.
    pub const MOST: u64 = 1 << 16;
}
