//! What an answer costs.

use std::{fmt, str::FromStr};

use crate::life::{BitGrid, Error, Point, Rect, Result};

/// Something to make as small as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The number of live cells.
    Population,
    /// The number of cells in the bounding box.
    Area,
    /// The columns of the bounding box.
    Width,
    /// The rows of the bounding box.
    Height,
}

impl Objective {
    const ALL: [Self; 4] = [Self::Population, Self::Area, Self::Width, Self::Height];

    fn name(self) -> &'static str {
        match self {
            Self::Population => "population",
            Self::Area => "area",
            Self::Width => "width",
            Self::Height => "height",
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|objective| objective.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| Error::invalid(format!("cannot minimize {text:?}; use population, area, width or height")))
    }
}

/// One of a problem's objectives.
pub(super) enum Cost {
    /// The sum of these.
    Changes(Vec<Charge>),
    Area,
    Width,
    Height,
}

/// A price for each cell that differs from the problem's target.
pub(super) struct Charge {
    pub price: u32,
    /// The cells that it applies to, unless that is all of them.
    pub among: Option<BitGrid>,
}

impl Cost {
    /// The number of cells that differ, among these or all.
    pub fn changes(among: Option<BitGrid>) -> Self {
        Self::Changes(vec![Charge { price: 1, among }])
    }

    /// What it costs if one cell differs from the target.
    pub fn price_of(&self, cell: Point) -> u32 {
        let Self::Changes(charges) = self else { return 0 };
        let applies = |charge: &&Charge| charge.among.as_ref().is_none_or(|among| among.get(cell));
        charges.iter().filter(applies).map(|charge| charge.price).sum()
    }

    /// The cost of some cells, whose box is given.
    pub fn of(&self, cells: &BitGrid, target: &BitGrid, bounds: Rect) -> u64 {
        let charged = |Charge { price, among }: &Charge| {
            let count = among.as_ref().map_or_else(
                || cells.distance(target),
                |among| {
                    let mut differing = cells.clone();
                    differing.combine(target, |cells, target| cells ^ target);
                    differing.combine(among, |differing, among| differing & among);
                    differing.population()
                },
            );
            count * u64::from(*price)
        };
        match self {
            Self::Changes(charges) => charges.iter().map(charged).sum(),
            Self::Area => bounds.width * bounds.height,
            Self::Width => bounds.width,
            Self::Height => bounds.height,
        }
    }
}
