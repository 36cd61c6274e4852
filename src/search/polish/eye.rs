//! How far a board is from its shading, as seen from a distance.
//!
//! The measure is that of direct binary search in halftoning (Analoui and Allebach): blur the difference between cells
//! and shades, and add up its squares. That comes to a sum over all pairs of cells, of their two differences times a
//! bell curve of their distance. With each cell's half of that sum at hand, the cost of a change is quick to tell.

use super::{
    tuning::BELL,
    window::{Filling, SIDE},
};
use crate::{
    life::{BitGrid, Point, Rect, ones},
    search::Shading,
};

const REACH: usize = BELL.len() / 2;

/// The difference between a live cell and a shade of 0.
pub(super) const ONE: i32 = 1024;

/// The bell curve in two dimensions, in rows that are padded for vectors.
const SPOT: [[i32; 16]; BELL.len()] = {
    let (mut spot, mut index) = ([[0; 16]; BELL.len()], 0);
    while index < BELL.len() * BELL.len() {
        let (x, y) = (index % BELL.len(), index / BELL.len());
        spot[y][x] = ONE * BELL[x] * BELL[y];
        index += 1;
    }
    spot
};

/// For any two rows of a window, the sum of the bell curve over the pairs of their live cells.
static OVERLAPS: [[i16; 64]; 64] = {
    let (mut overlaps, mut index) = ([[0; 64]; 64], 64);
    while index < 64 * 64 {
        let (first, second, mut x) = (index / 64usize, index % 64, 0);
        let mut sum = overlaps[first & (first - 1)][second];
        while x < SIDE {
            sum += (second >> x & 1) as i16 * BELL[REACH + x - first.trailing_zeros() as usize] as i16;
            x += 1;
        }
        overlaps[first][second] = sum;
        index += 1;
    }
    overlaps
};

pub(super) struct Eye {
    /// The cells that can change, and all that their changes reach.
    rect: Rect,
    /// For each of those, the sum of the differences around it times the bell curve. It is right only where cells can
    /// change.
    glare: Vec<i32>,
}

/// The cost of each filling of one window, up to a constant.
pub(super) struct FillingCosts {
    /// What the cells of each half of each row cost, were they the only ones in the window.
    halves: [[[i32; 8]; 2]; SIDE],
}

impl Eye {
    /// Looks at the cells within `area`.
    #[inline(always)]
    pub fn new(cells: &BitGrid, shading: &Shading, area: Rect) -> Self {
        let rect = area.grown(16 - REACH as i64);
        let (width, height) = (rect.width as usize, rect.height as usize);
        let full = (shading.densest * f64::from(ONE) * 65_536.0 / 255.0) as i32;
        let (mut differences, mut across) = (vec![0; width], vec![0; width * height]);
        for (y, blurred) in (rect.y..).zip(across.chunks_exact_mut(width)) {
            for (x, differences) in (rect.x..).step_by(64).zip(differences.chunks_mut(64)) {
                let word = cells.word_at(Point::new(x, y));
                differences
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(difference, bit)| *difference = ONE * (word >> bit & 1) as i32);
            }
            let shades = shading.row(y).get(rect.x.max(0) as usize..).unwrap_or_default();
            for (difference, &shade) in differences[(-rect.x).max(0) as usize..].iter_mut().zip(shades) {
                *difference -= (i32::from(shade) * full + 32_768) >> 16;
            }
            blur(&differences, blurred, 1);
        }
        let mut glare = vec![0; width * height];
        blur(&across, &mut glare, width);
        Self { rect, glare }
    }

    #[inline(always)]
    fn index(&self, cell: Point) -> usize {
        (cell.y - self.rect.y) as usize * self.rect.width as usize + (cell.x - self.rect.x) as usize
    }

    #[inline(always)]
    pub fn note_toggle(&mut self, cell: Point, born: bool) {
        let corner = self.index(cell.offset(-(REACH as i64), -(REACH as i64)));
        for (row, spot) in self.glare[corner..].chunks_mut(self.rect.width as usize).zip(&SPOT) {
            row[..16].iter_mut().zip(spot).for_each(|(glare, &spot)| *glare += if born { spot } else { -spot });
        }
    }

    /// `present` are the cells of the window at `corner`.
    #[inline(always)]
    pub fn view(&self, corner: Point, present: Filling) -> FillingCosts {
        let mut glare = [[0; 8]; SIDE];
        for (y, row) in (0..).zip(&mut glare) {
            row.copy_from_slice(&self.glare[self.index(corner.offset(0, y))..][..8]);
        }
        for bit in ones(present).map(|bit| bit as usize) {
            for (row, spot) in glare.iter_mut().zip(&SPOT[REACH - bit / 8..]) {
                row.iter_mut().zip(&spot[REACH - bit % 8..][..8]).for_each(|(glare, spot)| *glare -= spot);
            }
        }
        let subsets = |cells: &[i32]| {
            let [a, b, c] = [2 * cells[0], 2 * cells[1], 2 * cells[2]];
            [0, a, b, a + b, c, a + c, b + c, a + b + c]
        };
        FillingCosts { halves: glare.map(|row| [subsets(&row), subsets(&row[3..])]) }
    }
}

impl FillingCosts {
    #[inline(always)]
    pub fn cost(&self, filling: Filling) -> i32 {
        let rows = filling.to_le_bytes().map(|row| usize::from(row & 63));
        let (mut alone, mut together) = (0, 0);
        for (y, [left, right]) in self.halves.iter().enumerate() {
            alone += left[rows[y] & 7] + right[rows[y] >> 3];
            for other in 0..=y {
                let times = if other == y { 1 } else { 2 };
                together += times * BELL[REACH + y - other] * i32::from(OVERLAPS[rows[y]][rows[other]]);
            }
        }
        alone + ONE * together
    }
}

/// Adds to each of `sums` the values around it, `step` apart, times the bell curve. The ends are left out.
#[inline(always)]
fn blur(values: &[i32], sums: &mut [i32], step: usize) {
    let inner = REACH * step..sums.len() - REACH * step;
    for (offset, weight) in (0..).step_by(step).zip(BELL) {
        sums[inner.clone()].iter_mut().zip(&values[offset..]).for_each(|(sum, value)| *sum += weight * value);
    }
}
