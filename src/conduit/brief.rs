//! What a search is asked, and what is worked out from that before it starts.

use std::ops::RangeInclusive;

use super::{
    arena::{Arena, Bitplane},
    oriented::{Oriented, Placing},
    rest::Rest,
    stamps::Stamps,
};
use crate::{
    life::{CellSet, Point, Rule},
    signal::{Backdrop, CLEARING, Signals},
    simulate::{Stepper, Vectors},
};

/// The least and the most room around the pattern. In between, it is as far as anything can go in the time.
const MARGIN: RangeInclusive<u32> = 128..=320;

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

/// All that the threads of a search share.
pub(super) struct Groundwork {
    pub brief: Brief,
    pub arena: Arena,
    pub stepper: Stepper,
    pub shapes: Vec<Oriented>,
    pub stamps: Stamps,
    /// The cells that no catalyst may have.
    barred: Bitplane,
}

impl Groundwork {
    pub fn new(brief: Brief, vectors: Vectors) -> Self {
        let margin = (brief.generations.max(*brief.contact.end()) + 16).clamp(*MARGIN.start(), *MARGIN.end());
        let drawn = brief.active.bounds().union(brief.background.bounds()).union(brief.steady.bounds());
        let arena = Arena::around(drawn.grown(margin.into()), middle(&brief));
        let shapes = Oriented::all(&brief.catalysts, brief.rest.as_ref().map(|rest| &rest.masks[..]));
        let mut barred = Bitplane::of(&arena, brief.allowed.iter().flat_map(CellSet::points));
        if brief.allowed.is_some() {
            barred.iter_mut().for_each(|word| *word = !*word);
        }
        let taken = Bitplane::of(&arena, brief.active.points().flat_map(Point::block).chain(brief.steady.points()));
        barred.iter_mut().zip(taken.iter()).for_each(|(word, taken)| *word |= taken);
        let stamps = Stamps::new(&shapes, &brief.rule, brief.welder.is_some());
        Self { stepper: Stepper::new(&brief.rule, vectors), brief, arena, shapes, stamps, barred }
    }

    #[inline]
    pub fn fits(&self, Placing { corner, shape }: Placing, background: &Bitplane) -> bool {
        self.shapes[usize::from(shape)].fits(corner, background, &self.barred, &self.brief.rule)
    }

    /// Whether a placing that does not fit may still be tried, in the hope of a weld.
    pub fn may_weld(&self, Placing { corner, shape }: Placing, background: &Bitplane) -> bool {
        let meets =
            |plane: &Bitplane| plane.meets(corner.x.into(), corner.y.into(), &self.shapes[usize::from(shape)].rows);
        self.brief.welder.is_some() && !meets(&self.barred) && !meets(background)
    }
}

/// The column around which the reaction lies while catalysts are being placed.
fn middle(brief: &Brief) -> i64 {
    let backdrop = Backdrop::new(brief.background.clone(), brief.rule);
    let mut universe = backdrop.universe(backdrop.toggled(&brief.active));
    let mut bounds = brief.active.bounds();
    let last = brief.rest.as_ref().map_or(*brief.contact.end(), |rest| rest.last_first_contact);
    for _ in 0..(brief.contact.start() + last) / 2 {
        universe.step();
        let now = backdrop.toggled(universe.cells()).bounds();
        if now.is_empty() || now.width > 64 {
            break;
        }
        bounds = now;
    }
    bounds.x + bounds.width as i64 / 2
}
