//! A plain torus as bands that threads step side by side.
//!
//! They meet after every sweep, so each sweep waits for the slowest core. More bands and deeper sweeps than the tuned
//! ones gain nothing that shows above the noise.

use rayon::prelude::*;

use super::band::{Band, Shape, StepBand};
use crate::{
    life::{Point, Rect, bits, transpose_square},
    simulate::{
        logic::Stepper,
        tuning::{BANDS_PER_THREAD, CACHED_WORDS, MAX_DEPTH, MIN_BAND_ROWS, MIN_BAND_WORDS},
    },
};

pub(super) struct Torus {
    pub shape: Shape,
    bands: Vec<Band>,
    /// For each band, the rows that it needs from others in the coming sweep.
    borrowed: Vec<Vec<u64>>,
    /// The cell that is now stored first.
    drift: (usize, usize),
}

impl Shape {
    /// Cuts a torus up for this many threads. The layout never shows in the cells.
    pub(super) fn plan(width: usize, height: usize, lanes: usize, threads: usize) -> Self {
        let columns = width.div_ceil(64);
        let words = columns.saturating_mul(height);
        let most_bands = (words / MIN_BAND_WORDS).min(height / (lanes * MIN_BAND_ROWS));
        let bands = match most_bands / threads {
            _ if threads == 1 => 1,
            0 => most_bands.max(1),
            each => threads * each.min(BANDS_PER_THREAD),
        };
        let rows = height.div_ceil(bands * lanes).next_multiple_of(2);
        // A deeper sweep spares memory traffic, but steps a wider halo.
        let depth = if words / bands <= CACHED_WORDS { 1 } else { (columns.min(rows) / 16).clamp(1, MAX_DEPTH) };
        Self { width, height, lanes, columns, rows, depth }
    }

    pub(super) fn bands(&self) -> usize {
        self.height.div_ceil(self.band_height())
    }
}

impl Torus {
    /// Has `fill` write each row, given its y.
    pub fn new(shape: Shape, mut fill: impl FnMut(usize, &mut [u64])) -> Self {
        let mut bands: Vec<Band> = (0..shape.bands()).map(|_| Band::new(&shape)).collect();
        let (mut row, mut dealt) = (vec![0; shape.columns], vec![0; shape.columns]);
        for (index, band) in bands.iter_mut().enumerate() {
            for offset in 0..shape.band_height() {
                let y = index * shape.band_height() + offset % shape.lanes * shape.rows + offset / shape.lanes;
                if y < shape.height {
                    fill(y, &mut row);
                    if row.iter().any(|&word| word != 0) {
                        deal(&row, &mut dealt);
                        band.set_row(&shape, offset, dealt.iter().copied());
                    }
                }
            }
        }
        Self { shape, borrowed: vec![Vec::new(); bands.len()], bands, drift: (0, 0) }
    }

    /// Runs up to `shape.depth` generations.
    pub fn sweep(&mut self, stepper: &Stepper, generations: usize) {
        let Self { shape, bands, borrowed, drift } = self;
        let (band_height, halo) = (shape.band_height(), 2 * generations);
        // The last band has rows to spare, the first of which stand for the top of the torus.
        let spare_rows = |index: usize| shape.height..(shape.height + halo).min((index + 1) * band_height);
        for (index, words) in borrowed.iter_mut().enumerate() {
            words.clear();
            let bottom = (index + 1) * band_height;
            for y in (bottom..bottom + halo).chain(spare_rows(index)).map(|y| y % shape.height) {
                words.extend(bands[y / band_height].row(shape, shape.row_offset(y % band_height)));
            }
        }
        let sweep_band = |(index, (band, words)): (usize, (&mut Band, &Vec<u64>))| {
            let (below, spare) = words.split_at(halo * shape.columns);
            for (y, row) in spare_rows(index).zip(spare.chunks_exact(shape.columns)) {
                band.set_row(shape, shape.row_offset(y % band_height), row.iter().copied());
            }
            stepper.run(StepBand { shape, words: band.words_mut(), below, generations });
        };
        if let [band] = &mut bands[..] {
            sweep_band((0, (band, &borrowed[0])));
        } else {
            bands.par_iter_mut().zip(&*borrowed).enumerate().for_each(sweep_band);
        }
        *drift = ((drift.0 + generations) % shape.width, (drift.1 + generations) % shape.height);
    }

    /// The word within a band and the bit at which cells with this x are stored.
    pub fn locate_x(&self, x: usize) -> (usize, u32) {
        let (column, bit) = self.shape.locate((x + self.shape.width - self.drift.0) % self.shape.width);
        (column * self.shape.stride(), bit)
    }

    /// The band, and the word within each of its columns, at which cells with this y are stored.
    pub fn locate_y(&self, y: usize) -> (usize, usize) {
        let (y, band_height) = ((y + self.shape.height - self.drift.1) % self.shape.height, self.shape.band_height());
        (y / band_height, self.shape.row_offset(y % band_height))
    }

    /// Revives one cell if another is alive. Each is given by `locate_x` and `locate_y`.
    #[inline]
    pub fn copy_cell(&mut self, from: ((usize, u32), (usize, usize)), to: ((usize, u32), (usize, usize))) {
        let ((column, bit), (band, offset)) = from;
        let cell = self.bands[band].words()[column + offset] >> bit & 1;
        let ((column, bit), (band, offset)) = to;
        self.bands[band].words_mut()[column + offset] |= cell << bit;
    }

    pub fn clear_row(&mut self, y: usize) {
        let (band, offset) = self.locate_y(y);
        self.bands[band].set_row(&self.shape, offset, std::iter::repeat(0));
    }

    pub fn clear_column(&mut self, x: usize) {
        let (column, bit) = self.locate_x(x);
        for band in &mut self.bands {
            band.words_mut()[column..][..self.shape.band_height()].iter_mut().for_each(|word| *word &= !(1 << bit));
        }
    }

    /// Calls `visit` with each of these rows that has a live cell.
    pub fn read_rows(&self, rows: std::ops::Range<usize>, mut visit: impl FnMut(usize, &[u64])) {
        let [mut dealt, mut stored, mut row] = [(); 3].map(|()| vec![0; self.shape.columns]);
        for y in rows {
            let (band, offset) = self.locate_y(y);
            dealt.iter_mut().zip(self.bands[band].row(&self.shape, offset)).for_each(|(word, cells)| *word = cells);
            if dealt.iter().any(|&word| word != 0) {
                self.restore(&dealt, &mut stored, &mut row);
                visit(y, &row);
            }
        }
    }

    /// Turns dealt words into a plain row with the drift undone, by way of `stored`.
    fn restore(&self, dealt: &[u64], stored: &mut [u64], row: &mut [u64]) {
        let (width, drift) = (self.shape.width as u64, self.drift.0 as i64);
        gather(dealt, stored);
        bits::truncate(stored, width);
        row.fill(0);
        bits::merge_from(stored, -drift, row);
        bits::merge_from(stored, width as i64 - drift, row);
        bits::truncate(row, width);
    }

    /// The population and the bounds, read from the words as they lie.
    pub fn survey(&self) -> (u64, Option<Rect>) {
        let Shape { width, height, columns, lanes, rows, .. } = self.shape;
        let (mut population, mut by_column, mut by_row) = (0, vec![0; columns], vec![0u64; lanes * rows]);
        let mut live_rows = Rect::default();
        for (top, band) in (0..).step_by(lanes * rows).zip(&self.bands) {
            let stored_y = |offset: usize| top + offset % lanes * rows + offset / lanes;
            let real: Vec<u64> = (0..lanes * rows).map(|at| u64::from(stored_y(at) < height).wrapping_neg()).collect();
            by_row.fill(0);
            for (index, (column, any)) in band.words().chunks(self.shape.stride()).zip(&mut by_column).enumerate() {
                let inside = bits::low_bits((width - index).div_ceil(columns) as u64);
                for ((word, real), row) in column.iter().zip(&real).zip(&mut by_row) {
                    let cells = word & real & inside;
                    population += u64::from(cells.count_ones());
                    *any |= cells;
                    *row |= cells;
                }
            }
            let ys = (0..by_row.len()).filter(|&at| by_row[at] != 0).map(|at| (stored_y(at) + self.drift.1) % height);
            live_rows = ys.fold(live_rows, |all, y| all.union(Rect::new(0, y as i64, 1, 1)));
        }
        let [mut stored, mut row] = [(); 2].map(|()| vec![0; columns]);
        self.restore(&by_column, &mut stored, &mut row);
        let xs = (0..).step_by(64).zip(row).flat_map(|(x, word)| bits::ones(word).map(move |dx| Point::new(x + dx, 0)));
        let bounds = xs.map(|Point { x, .. }| Rect { x, ..live_rows }).reduce(Rect::union);
        (population, bounds)
    }
}

/// Deals a plain row into as many words.
fn deal(row: &[u64], dealt: &mut [u64]) {
    for (first, words) in (0..).step_by(64).zip(dealt.chunks_mut(64)) {
        let mut square = std::array::from_fn(|bit| bits::word_at(row, first + (bit * row.len()) as i64));
        transpose_square(&mut square);
        words.copy_from_slice(&square[..words.len()]);
    }
}

/// The reverse of `deal`.
fn gather(dealt: &[u64], row: &mut [u64]) {
    row.fill(0);
    for (first, words) in (0..).step_by(64).zip(dealt.chunks(64)) {
        let mut square = [0; 64];
        square[..words.len()].copy_from_slice(words);
        transpose_square(&mut square);
        for (x, cells) in (first..).step_by(dealt.len()).zip(square) {
            let pair = u128::from(cells) << (x % 64);
            row[x / 64] |= pair as u64;
            if let Some(next) = row.get_mut(x / 64 + 1) {
                *next |= (pair >> 64) as u64;
            }
        }
    }
}
