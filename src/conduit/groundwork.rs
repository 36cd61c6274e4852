//! What is worked out from a brief before the search for outputs starts.

use std::ops::RangeInclusive;

use super::{
    arena::{Arena, Bitplane},
    brief::Brief,
    oriented::{Oriented, Placing},
    stamps::Stamps,
};
use crate::{
    life::{CellSet, Point},
    signal::Backdrop,
    simulate::{Stepper, Vectors},
};

/// The least and the most room around the pattern. In between, it is as far as anything can go in the time.
pub(crate) const MARGIN: RangeInclusive<u32> = 128..=320;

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
        let shapes = Oriented::all(&brief.catalysts);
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
    for _ in 0..(brief.contact.start() + brief.contact.end()) / 2 {
        universe.step();
        let now = backdrop.toggled(universe.cells()).bounds();
        if now.is_empty() || now.width > 64 {
            break;
        }
        bounds = now;
    }
    bounds.x + bounds.width as i64 / 2
}
