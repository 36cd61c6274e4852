//! The catalysts that are in place, and what a generation does to them.

use fearless_simd::prelude::*;

use super::{
    catalogue::{Catalogue, TorusPlacing},
    torus::{BAND, RowBand, RowMask, TORUS_SIDE, TorusCell, TorusCells, is_any, step, vector},
};
use crate::simulate::{Circuit, Kernel};

/// The bit that stands for the pattern's own cells that never change. Each catalyst's is its place in the lineup.
const STEADY: u32 = 1 << 31;

#[repr(align(64))]
struct WatchedBand {
    zone: RowBand,
    required: RowBand,
    top: usize,
    member: u32,
}

/// Sets of catalysts, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Stirring {
    /// Those that are not whole.
    pub missing: u32,
    /// Those that have lost a required cell.
    pub broken: u32,
}

pub(super) struct Lineup {
    pub background: TorusCells,
    pub placings: Vec<TorusPlacing>,
    pub transparent: u32,
    limited: u32,
    watched: Vec<WatchedBand>,
}

impl Lineup {
    pub fn empty() -> Self {
        Self { background: TorusCells::BLANK, placings: Vec::new(), transparent: 0, limited: 0, watched: Vec::new() }
    }

    pub fn new(catalogue: &Catalogue) -> Self {
        let steady = catalogue.torus_of(catalogue.brief.steady.points());
        let watched = (0..TORUS_SIDE).step_by(BAND).filter(|&top| *steady.band(top) != [0; BAND]);
        let watched =
            watched.map(|top| WatchedBand { zone: [0; BAND], required: *steady.band(top), top, member: STEADY });
        Self { watched: watched.collect(), ..Self::empty() }
    }

    #[inline(always)]
    pub fn has_room_for_transparent(&self, catalogue: &Catalogue) -> bool {
        self.transparent.count_ones() < catalogue.brief.transparent
    }

    /// Whether a placing keeps to the limits and off the others' cells. Whether they are still together is not asked.
    #[inline(always)]
    pub fn has_room_for<S: Simd>(&self, simd: S, catalogue: &Catalogue, placing: TorusPlacing) -> bool {
        let shape = catalogue.shape(placing);
        let corner = placing.corner;
        (!shape.is_limited || self.limited.count_ones() < catalogue.rest.most_limited)
            && !shape.cells.meets(simd, corner, &catalogue.barred)
            && !shape.zone.meets(simd, corner, &self.background)
    }

    pub fn push(&mut self, catalogue: &Catalogue, placing: TorusPlacing) {
        let shape = catalogue.shape(placing);
        let TorusCell { x, y } = placing.corner;
        let member = 1 << self.placings.len();
        shape.cells.toggle(placing.corner, &mut self.background);
        for ((top, zone), required) in (usize::from(y)..).step_by(BAND).zip(&shape.zone.0).zip(&shape.required.0) {
            let mut band = WatchedBand { zone: *zone, required: *required, top, member };
            band.zone.iter_mut().chain(&mut band.required).for_each(|row| *row = row.rotate_left(x.into()));
            self.watched.push(band);
        }
        self.transparent |= if shape.is_transparent { member } else { 0 };
        self.limited |= if shape.is_limited { member } else { 0 };
        self.placings.push(placing);
    }

    pub fn pop(&mut self, catalogue: &Catalogue) {
        let Some(placing) = self.placings.pop() else { return };
        let shape = catalogue.shape(placing);
        let member = 1 << self.placings.len();
        shape.cells.toggle(placing.corner, &mut self.background);
        self.watched.truncate(self.watched.len() - shape.zone.0.len());
        self.transparent &= !member;
        self.limited &= !member;
    }

    /// Whether the newest catalyst stands well with the others: all are still, and, as in LightCone, none requires a cell
    /// that another may stir.
    pub fn is_sound(&self, catalogue: &Catalogue, spare: &mut TorusCells) -> bool {
        let Some((&newest, others)) = self.placings.split_last() else { return true };
        let mut is_crowded = false;
        let rows = |placing: TorusPlacing, skipped: usize| {
            let shape = catalogue.shape(placing);
            let x = u32::from(placing.corner.x);
            let rows = shape.zone.rows()[skipped..].iter().zip(&shape.required.rows()[skipped..]);
            rows.map(move |(zone, required)| [(zone & !required).rotate_left(x), required.rotate_left(x)])
        };
        for [upper, lower] in others.iter().flat_map(|&other| [[newest, other], [other, newest]]) {
            let above = usize::from(lower.corner.y.wrapping_sub(upper.corner.y)) % TORUS_SIDE;
            if above >= catalogue.shape(upper).zone.rows().len() {
                continue;
            }
            for ([stirs, requires], [other_stirs, other_requires]) in rows(upper, above).zip(rows(lower, 0)) {
                if stirs & other_requires | requires & other_stirs != 0 {
                    return false;
                }
                is_crowded |= (stirs | requires) & (other_stirs | other_requires) != 0;
            }
        }
        !is_crowded || {
            self.step(catalogue, &TorusCells::BLANK, spare);
            spare.is_blank()
        }
    }

    #[inline]
    pub fn step(&self, catalogue: &Catalogue, from: &TorusCells, to: &mut TorusCells) -> Stirring {
        let mut stirring = Stirring::default();
        catalogue.stepper.run(Generation { lineup: self, from, to, stirring: &mut stirring });
        stirring
    }

    /// Runs some generations, at least one, and returns the last with what it does.
    pub fn run<'a>(
        &self,
        catalogue: &Catalogue,
        from: &TorusCells,
        generations: u32,
        [now, next]: &'a mut [TorusCells; 2],
    ) -> (&'a TorusCells, Stirring) {
        let (mut now, mut next) = (now, next);
        let mut stirring = self.step(catalogue, from, now);
        for _ in 1..generations {
            stirring = self.step(catalogue, now, next);
            std::mem::swap(&mut now, &mut next);
        }
        (now, stirring)
    }

    /// A required cell that differs.
    pub fn broken_cell(&self, differing: &TorusCells) -> Option<TorusCell> {
        self.watched.iter().find_map(|WatchedBand { required, top, .. }| {
            let mut rows = required.iter().zip(differing.band(*top)).map(|(required, differs)| required & differs);
            let (y, cells) = (*top..).zip(&mut rows).find(|&(_, cells)| cells != 0)?;
            Some(TorusCell::new(cells.trailing_zeros() as usize, y))
        })
    }

    /// A cell that keeps a catalyst from being whole: one of its own if there is one.
    pub fn missing_cell(&self, catalogue: &Catalogue, member: usize, differing: &TorusCells) -> Option<TorusCell> {
        let placing = self.placings[member];
        let shape = catalogue.shape(self.placings[member]);
        let first = |mask: &RowMask| mask.first(placing.corner, differing);
        first(&shape.cells).or_else(|| first(&shape.zone))
    }
}

struct Generation<'a> {
    lineup: &'a Lineup,
    from: &'a TorusCells,
    to: &'a mut TorusCells,
    stirring: &'a mut Stirring,
}

impl Kernel for Generation<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        step(simd, circuit, self.from, &self.lineup.background, self.to);
        let mut stirring = Stirring::default();
        for WatchedBand { zone, required, top, member } in &self.lineup.watched {
            let differing = vector(simd, self.to.band(*top));
            stirring.missing |= member * u32::from(is_any(differing & vector(simd, zone)));
            stirring.broken |= member * u32::from(is_any(differing & vector(simd, required)));
        }
        *self.stirring = stirring;
    }
}
