//! Refilling window after window, each with the filling that is closest to the tone.

use super::{
    eye::{self, Eye, FillingCosts},
    tuning,
    window::{Bounds, Filling, Rings, SIDE, Triples},
};
use crate::{
    life::{BitGrid, Point, Random, Rect, ones},
    search::{Field, Tone, tone::CELL},
};

const WINDOW: Filling = 0x3f3f_3f3f_3f3f;

pub(super) struct WindowPass {
    eye: Option<Eye>,
    random: Random,
    /// The corners of the windows to come.
    corners: Vec<Point>,
}

pub(super) fn tone(field: &Field) -> &Tone {
    field.tone.as_ref().expect("only a field with a tone is polished")
}

impl WindowPass {
    /// The windows cover `area`, and stay within it if it is large enough.
    pub fn new(area: Rect, eye: Option<Eye>, mut random: Random) -> Self {
        let stride = tuning::STRIDE;
        let starts = |from: i64, to: i64, shift: i64| {
            let last = (to - SIDE as i64).max(from);
            (from - shift..last + stride).step_by(stride as usize).map(move |start| start.clamp(from, last))
        };
        let mut corners = Vec::new();
        for y in starts(area.y, area.bottom(), random.below(stride as u64) as i64) {
            corners.extend(starts(area.x, area.right(), random.below(stride as u64) as i64).map(|x| Point::new(x, y)));
        }
        // Any regular order would give the result a grain.
        (1..corners.len()).for_each(|index| corners.swap(index, random.index(index + 1)));
        Self { eye, random, corners }
    }

    pub fn is_finished(&self) -> bool {
        self.corners.is_empty()
    }

    /// Does about `work` microseconds.
    #[inline(always)]
    pub fn advance(&mut self, field: &mut Field, triples: &Triples, work: u64) {
        let mut spent = 0;
        while spent < work
            && let Some(corner) = self.corners.pop()
        {
            spent += 1 + u64::from(self.refill(field, triples, corner) / tuning::TRIES_PER_WORK);
        }
    }

    /// Returns the number of rows tried.
    #[inline(always)]
    fn refill(&mut self, field: &mut Field, triples: &Triples, corner: Point) -> u32 {
        let window = Rect::new(corner.x, corner.y, SIDE as u64, SIDE as u64);
        let blocks = ToneBlocks::under(window, tone(field));
        if self.eye.is_none() && blocks.are_met() {
            return 0;
        }
        let present = cells_at(&field.board.cells, corner);
        let fixed = cells_at(&field.fixed, corner) | WINDOW & !mask(field.rect(), corner);
        if fixed == WINDOW {
            return 0;
        }
        let around: Rings = std::array::from_fn(|y| {
            field.word_of(&field.board.cells, corner.offset(-2, y as i64 - 2), 10) as u16 & 1023
        });
        let view = self.eye.as_ref().map(|eye| eye.view(corner, present));
        let judge = FillingScorer { present, blocks, view, tie_break: self.random.word() | 1 };
        let most_cells = present.count_ones() + if present == 0 { tuning::GAIN_WHEN_EMPTY } else { tuning::GAIN };
        let bounds = Bounds { fixed, most_cells, most_tries: tuning::MOST_TRIES, turn: self.random.below(64) as u32 };
        let mut best = (judge.cost(present), present);
        let tries = triples.fill(
            &around,
            &bounds,
            #[inline(always)]
            |filling| best = best.min((judge.cost(filling), filling)),
        );
        // On a small torus the fillings also hold cells from round the edge, which count as fixed.
        self.change(field, corner, (best.1 ^ present) & !fixed);
        tries
    }

    /// Toggles some cells of a window. The window knows nothing of its own images under a symmetry or round a small
    /// torus, so the field has the last word.
    #[inline(always)]
    fn change(&mut self, field: &mut Field, corner: Point, toggles: Filling) {
        let cells = || ones(toggles).map(|bit| corner.offset(bit % 8, bit / 8));
        let (violations, error) = (field.violations, tone(field).total_error());
        cells().for_each(|cell| field.toggle_anywhere(cell));
        if field.violations != violations || self.eye.is_none() && tone(field).total_error() > error {
            cells().for_each(|cell| field.take_back(cell));
            field.violations = violations;
        } else if let Some(eye) = &mut self.eye {
            cells().for_each(|cell| eye.note_toggle(cell, field.board.get(cell)));
        }
    }
}

/// Tells how far each filling of one window is from the tone.
struct FillingScorer {
    present: Filling,
    blocks: ToneBlocks,
    view: Option<FillingCosts>,
    tie_break: u64,
}

impl FillingScorer {
    #[inline(always)]
    fn cost(&self, filling: Filling) -> i32 {
        let miss = self.blocks.miss(self.present, filling);
        match &self.view {
            Some(view) => view.cost(filling) + tuning::BLOCK_WEIGHT * eye::ONE / CELL * miss,
            // Moving among equally good fillings gets a block out of a dead end.
            None => miss << 8 | (filling.wrapping_mul(self.tie_break) >> 56) as i32,
        }
    }
}

#[inline(always)]
fn cells_at(grid: &BitGrid, corner: Point) -> Filling {
    (0..SIDE as i64).fold(0, |cells, y| cells | (grid.word_at(corner.offset(0, y)) & 63) << (8 * y))
}

/// The cells of the window at `corner` that lie in `area`.
#[inline(always)]
fn mask(area: Rect, corner: Point) -> Filling {
    (0..SIDE as i64).fold(0, |cells, y| cells | (area.word_at(corner.offset(0, y)) & 63) << (8 * y))
}

/// The tone's blocks that a window overlaps: the window's cells in each, and its surplus.
struct ToneBlocks([(Filling, i32); 4]);

impl ToneBlocks {
    #[inline(always)]
    fn under(window: Rect, tone: &Tone) -> Self {
        let (inside, mut seen) = (window.intersection(tone.rect), 0);
        let (right, bottom) = (inside.right() - 1, inside.bottom() - 1);
        Self([(inside.x, inside.y), (right, inside.y), (inside.x, bottom), (right, bottom)].map(|(x, y)| {
            let index = tone.index(Point::new(x, y));
            let cells = mask(tone.block(index), window.corner()) & !seen;
            seen |= cells;
            (cells, if cells == 0 { 0 } else { tone.surplus(index) })
        }))
    }

    fn are_met(&self) -> bool {
        self.0.iter().all(|(_, surplus)| 2 * surplus.abs() <= CELL)
    }

    /// The sum of the sizes of the surpluses, were `filling` to replace `present`.
    #[inline(always)]
    fn miss(&self, present: Filling, filling: Filling) -> i32 {
        let gain = |cells: Filling| (filling & cells).count_ones() as i32 - (present & cells).count_ones() as i32;
        self.0.iter().map(|&(cells, surplus)| (surplus + CELL * gain(cells)).abs()).sum()
    }
}
