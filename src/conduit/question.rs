//! What is asked of catalysts that are to come to rest.
//!
//! Each comes with masks that say how it may be approached and which cells it keeps, and is whole only if its
//! neighbours are dead too. What the reaction goes on to do is no concern, so there is no limit on time but these.

use std::ops::RangeInclusive;

use crate::life::Point;

/// Cells, each with whether it is alive.
pub(crate) type Stencil = Vec<(Point, bool)>;

/// What is asked of one catalyst of the list. The cells lie as its own do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Masks {
    /// These never change.
    pub required: Vec<Point>,
    /// Just before its contact, the cells around it match one of these, if there are any,
    pub approaches: Vec<Stencil>,
    /// and none of these.
    pub forbidden: Vec<Stencil>,
    /// The most generations in a row in which it is not whole.
    pub recovery: u32,
    /// Each of its cells must die before it is back for good.
    pub is_transparent: bool,
    pub is_limited: bool,
}

impl Masks {
    /// Under a motion of the plane, and sorted, so that the turns of a symmetric catalyst are equal.
    pub(super) fn carried(&self, motion: impl Fn(Point) -> Point) -> Self {
        let carried = |stencils: &[Stencil]| {
            let mut stencils = stencils.to_vec();
            for stencil in &mut stencils {
                stencil.iter_mut().for_each(|(cell, _)| *cell = motion(*cell));
                stencil.sort_unstable();
            }
            stencils.sort_unstable();
            stencils
        };
        let mut required = Vec::from_iter(self.required.iter().copied().map(&motion));
        required.sort_unstable();
        Self { required, approaches: carried(&self.approaches), forbidden: carried(&self.forbidden), ..*self }
    }

    /// Every cell that they say something of.
    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        let stencils = self.approaches.iter().chain(&self.forbidden);
        stencils.flatten().map(|&(cell, _)| cell).chain(self.required.iter().copied())
    }
}

/// What the reaction must show in one of some generations.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub target: Target,
    pub generations: RangeInclusive<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    InPlace(Stencil),
    /// Live cells that nothing touches, in any turn and place, once the last catalyst is about to make contact.
    Anywhere {
        cells: Vec<Point>,
        /// The generations for which they must then go on as they would alone,
        survival: u32,
        /// and, if there are any, the most other cells that may be left after those.
        most_debris: u32,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rest {
    /// For each catalyst of the list.
    pub masks: Vec<Masks>,
    pub last_first_contact: u32,
    /// The generations from the first contact within which the catalysts are active.
    pub window: u32,
    /// They have come to rest once all are whole for so many generations in a row.
    pub calm: u32,
    /// No further catalyst is placed after a calm of more generations than this. With `None`, catalysts that have come
    /// to rest get no further one at all.
    pub longest_calm: Option<u32>,
    /// No more than so many cells, other than a catalyst's, are ever alive for more than so many generations in a row.
    pub stationary: Option<(usize, u32)>,
    pub most_limited: u32,
    pub filters: Vec<Filter>,
    /// Whether one filter is enough.
    pub takes_any_filter: bool,
    /// Whether each find is followed to its end, to say what comes of it.
    pub describes: bool,
}
