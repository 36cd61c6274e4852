//! A horizontal band of a torus, laid out so that stepping it needs no shifts.
//!
//! A row of cells is dealt into `columns` words like a pack of cards: word `j` holds cells `j`, `j + columns`,
//! `j + 2 × columns`, …, so a word's left and right neighbours are the words before and after it. The band is cut
//! into one strip of `rows` rows for each lane of a vector, so a vector's neighbours above and below are whole
//! vectors too. They are stored column by column.
//!
//! A generation writes each vector over its upper left neighbour, which nothing needs any more. That takes no second
//! grid, and lets several generations follow each other through the cache. The cells drift up and to the left, by one
//! a generation, and only the right and the bottom need a halo: two cells for each generation.

use fearless_simd::prelude::*;

use crate::simulate::{
    logic::{Circuit, Kernel, Row, Vector, load},
    tuning::{BLOCK_COLUMN_WORDS, BLOCK_COLUMNS},
};

const CACHE_LINE: usize = 64;

/// The size of a torus and of each of its bands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
    pub lanes: usize,
    pub columns: usize,
    /// Always even, because the kernel takes rows in pairs.
    pub rows: usize,
    /// The most generations in one sweep.
    pub depth: usize,
}

impl Shape {
    /// The words from one column to the next: an odd number of cache lines, which spreads columns over the cache.
    pub fn stride(&self) -> usize {
        8 * (((self.rows + 2 * self.depth) * self.lanes).div_ceil(8) | 1)
    }

    pub fn band_height(&self) -> usize {
        self.rows * self.lanes
    }

    pub fn band_words(&self) -> u64 {
        (self.columns + 2 * self.depth) as u64 * self.stride() as u64
    }

    /// Where in each column row `y` of a band lies.
    pub fn row_offset(&self, y: usize) -> usize {
        y % self.rows * self.lanes + y / self.rows
    }

    /// The column and the bit of cell `x` of a row.
    pub fn locate(&self, x: usize) -> (usize, u32) {
        (x % self.columns, (x / self.columns) as u32)
    }
}

pub(super) struct Band {
    memory: Vec<u64>,
    /// The first word that starts a cache line.
    start: usize,
}

impl Band {
    pub fn new(shape: &Shape) -> Self {
        let memory = vec![0u64; shape.band_words() as usize + CACHE_LINE / 8];
        Self { start: memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / 8, memory }
    }

    pub fn words(&self) -> &[u64] {
        &self.memory[self.start..]
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.memory[self.start..]
    }

    /// The dealt words of the row at this offset.
    pub fn row(&self, shape: &Shape, offset: usize) -> impl Iterator<Item = u64> {
        self.words()[offset..].iter().step_by(shape.stride()).take(shape.columns).copied()
    }

    pub fn set_row(&mut self, shape: &Shape, offset: usize, words: impl IntoIterator<Item = u64>) {
        let slots = self.words_mut()[offset..].iter_mut().step_by(shape.stride()).take(shape.columns);
        slots.zip(words).for_each(|(slot, word)| *slot = word);
    }
}

/// Fills a band's halo and runs it for some generations.
pub(super) struct StepBand<'a> {
    pub shape: &'a Shape,
    pub words: &'a mut [u64],
    /// The two rows for each generation that lie below the band, one after another.
    pub below: &'a [u64],
    pub generations: usize,
}

impl Kernel for StepBand<'_> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S, circuit: &mut impl Circuit<S>) {
        self.fill_bottom_halo(simd);
        self.fill_right_halo(simd);

        // Each generation of a block lies two cells behind the last, so all that it reads is ready.
        let (lanes, stride, halo) = (Vector::<S>::LEN, self.shape.stride(), 2 * self.generations);
        let blocks = |length: usize, size: usize| {
            let count = (length / size).max(1);
            (0..count).map(move |block| (block * size, if block + 1 == count { length } else { (block + 1) * size }))
        };
        for (top, bottom) in blocks(self.shape.rows + halo, BLOCK_COLUMN_WORDS / lanes) {
            for (left, right) in blocks(self.shape.columns + halo, BLOCK_COLUMNS) {
                for lag in (2..=halo).step_by(2) {
                    let (first, last) = (top.saturating_sub(lag), bottom.saturating_sub(lag));
                    let length = (last - first + 2) * lanes;
                    for column in left.saturating_sub(lag)..right.saturating_sub(lag) {
                        // Each generation fetches its share of the next block, so memory works while the gates do.
                        let share = ((bottom - top) * lanes).div_ceil(self.generations);
                        let ahead = (column + lag + BLOCK_COLUMNS) * stride + top * lanes + (lag / 2 - 1) * share;
                        if self.generations > 1 {
                            prefetch(simd, self.words.get(ahead..ahead + share).unwrap_or_default());
                        }
                        let (west, rest) = self.words[column * stride + first * lanes..].split_at_mut(stride);
                        step_column(simd, circuit, &mut west[..length], &rest[..length], &rest[stride..][..length]);
                    }
                }
            }
        }
    }
}

impl StepBand<'_> {
    /// Below each lane's strip lies the top of the next lane's.
    #[inline(always)]
    fn fill_bottom_halo<S: Simd>(&mut self, simd: S) {
        let (lanes, &Shape { columns, rows, .. }) = (Vector::<S>::LEN, self.shape);
        for (index, column) in self.words.chunks_exact_mut(self.shape.stride()).take(columns).enumerate() {
            for row in 0..2 * self.generations {
                let beyond = Vector::<S>::splat(simd, self.below[row * columns + index]);
                let vector = load(simd, &column[row * lanes..]).slide::<1>(beyond);
                vector.store_slice(&mut column[(rows + row) * lanes..][..lanes]);
            }
        }
    }

    /// Continues each row with its own start: first in the spare bits of its words, then in further columns.
    #[inline(always)]
    fn fill_right_halo<S: Simd>(&mut self, simd: S) {
        let (halo, &Shape { width, columns, .. }) = (2 * self.generations, self.shape);
        for x in width..(width + halo).min(64 * columns) {
            let (column, bit) = self.shape.locate(x);
            self.copy_cell(simd, x, (column, 0), (column, bit));
        }
        for column in columns..columns + halo {
            self.copy_cell(simd, column + 63 * columns, (column - columns, 1), (column, 63));
        }
    }

    /// In every row, makes column `to` a copy of column `from` shifted down by `shift`, but with cell `x` in `bit`.
    #[inline(always)]
    fn copy_cell<S: Simd>(&mut self, simd: S, x: usize, (from, shift): (usize, u32), (to, bit): (usize, u32)) {
        let (lanes, stride) = (Vector::<S>::LEN, self.shape.stride());
        let (source, source_bit) = self.shape.locate(x % self.shape.width);
        let turn = (bit + 64 - source_bit) % 64;
        let mask = Vector::<S>::splat(simd, 1 << bit);
        for at in (0..self.shape.rows + 2 * self.generations).map(|row| row * lanes) {
            let cell = load(simd, &self.words[source * stride + at..]);
            let cell = if bit >= source_bit { cell << turn } else { cell >> (64 - turn) };
            let rest = load(simd, &self.words[from * stride + at..]) >> shift;
            ((rest & !mask) | (cell & mask)).store_slice(&mut self.words[to * stride + at..][..lanes]);
        }
    }
}

/// Asks for these words to be brought into the second-level cache.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has the instruction in stable Rust")]
fn prefetch<S: Simd>(simd: S, words: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_token: Sse2, line: &[u64]) {
                _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast());
            }
        );
        words.chunks(CACHE_LINE / 8).for_each(|line| fetch(sse2, line));
    }
}

/// Steps all but the first and last vector of `middle`, writing each result one row up in `west`.
#[inline(always)]
fn step_column<S: Simd>(simd: S, circuit: &mut impl Circuit<S>, west: &mut [u64], middle: &[u64], east: &[u64]) {
    let lanes = Vector::<S>::LEN;
    let pairs = west.chunks_exact_mut(2 * lanes).zip(middle.chunks_exact(2 * lanes));
    let mut pairs = pairs.zip(east.chunks_exact(2 * lanes));
    let Some(((mut out, middle), east)) = pairs.next() else { return };
    let [mut first, mut second] = two_rows(simd, [out, middle, east]);
    for ((west, middle), east) in pairs {
        let [third, fourth] = two_rows(simd, [west, middle, east]);
        circuit.next(simd, [&first, &second, &third]).store_slice(&mut out[..lanes]);
        circuit.next(simd, [&second, &third, &fourth]).store_slice(&mut out[lanes..]);
        (first, second, out) = (third, fourth, west);
    }
}

#[inline(always)]
fn two_rows<S: Simd>(simd: S, [west, middle, east]: [&[u64]; 3]) -> [Row<S>; 2] {
    let lanes = Vector::<S>::LEN;
    [
        Row::new(simd, [load(simd, west), load(simd, middle), load(simd, east)]),
        Row::new(simd, [load(simd, &west[lanes..]), load(simd, &middle[lanes..]), load(simd, &east[lanes..])]),
    ]
}
