//! A rectangle of cells at one bit each, which knows its place on the plane.

use super::{Point, Rect, bits};

/// Rows lie one after another, each in whole words. Bits past the width are always clear, and cells outside the
/// rectangle read as dead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitGrid {
    rect: Rect,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// All dead. The caller has checked the rectangle against a limit.
    pub fn new(rect: Rect) -> Self {
        let stride = rect.width.div_ceil(64).max(1) as usize;
        Self { rect, stride, words: vec![0; stride * rect.height as usize] }
    }

    /// Has `fill` write each row, given its y. Whatever it writes past the width is dropped.
    pub fn from_rows(rect: Rect, mut fill: impl FnMut(i64, &mut [u64])) -> Self {
        let mut grid = Self::new(rect);
        for (y, row) in (rect.y..).zip(grid.words.chunks_exact_mut(grid.stride)) {
            fill(y, row);
            bits::truncate(row, rect.width);
        }
        grid
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn move_to(&mut self, corner: Point) {
        (self.rect.x, self.rect.y) = (corner.x, corner.y);
    }

    /// The cells within another rectangle, which may be larger or smaller.
    pub fn cropped(&self, rect: Rect) -> Self {
        Self::from_rows(rect, |y, row| self.read_row(Point::new(rect.x, y), row))
    }

    /// The words of row `y`, or none if that is outside.
    #[inline]
    pub fn row(&self, y: i64) -> &[u64] {
        let index = y.wrapping_sub(self.rect.y) as u64;
        if index < self.rect.height { &self.words[index as usize * self.stride..][..self.stride] } else { &[] }
    }

    /// The words of row `y`, which must be inside. The caller keeps the bits past the width clear.
    pub fn row_mut(&mut self, y: i64) -> &mut [u64] {
        &mut self.words[(y - self.rect.y) as usize * self.stride..][..self.stride]
    }

    pub fn rows(&self) -> impl Iterator<Item = (i64, &[u64])> {
        (self.rect.y..).zip(self.words.chunks_exact(self.stride))
    }

    /// The 64 cells from `start` rightwards.
    #[inline]
    pub fn word_at(&self, start: Point) -> u64 {
        bits::word_at(self.row(start.y), start.x - self.rect.x)
    }

    /// Fills `out` with the cells from `start` rightwards.
    pub fn read_row(&self, start: Point, out: &mut [u64]) {
        out.fill(0);
        bits::merge_from(self.row(start.y), start.x - self.rect.x, out);
    }

    #[inline]
    fn locate(&self, point: Point) -> (usize, u64) {
        assert!(!cfg!(test) || self.rect.contains(point));
        let (x, y) = ((point.x - self.rect.x) as usize, (point.y - self.rect.y) as usize);
        (y * self.stride + x / 64, 1 << (x % 64))
    }

    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.rect.contains(point) && {
            let (index, bit) = self.locate(point);
            self.words[index] & bit != 0
        }
    }

    /// Sets a cell, which must be inside.
    #[inline]
    pub fn set(&mut self, point: Point, alive: bool) {
        let (index, bit) = self.locate(point);
        self.words[index] = self.words[index] & !bit | if alive { bit } else { 0 };
    }

    /// Toggles a cell, which must be inside.
    #[inline]
    pub fn toggle(&mut self, point: Point) {
        let (index, bit) = self.locate(point);
        self.words[index] ^= bit;
    }

    /// Sets every cell that lies in `area`.
    pub fn fill(&mut self, area: Rect, alive: bool) {
        let area = area.intersection(self.rect);
        if area.is_empty() {
            return;
        }
        let (from, to) = ((area.x - self.rect.x) as u64, (area.right() - self.rect.x) as u64);
        let rows = self.words.chunks_exact_mut(self.stride).skip((area.y - self.rect.y) as usize);
        for row in rows.take(area.height as usize) {
            for index in from / 64..to.div_ceil(64) {
                let mask = bits::low_bits(to - 64 * index) & !bits::low_bits(from.saturating_sub(64 * index));
                let word = &mut row[index as usize];
                *word = if alive { *word | mask } else { *word & !mask };
            }
        }
    }

    /// Replaces each word by `mix` of it and the word of `other`, a grid of the same size.
    pub fn combine(&mut self, other: &Self, mix: impl Fn(u64, u64) -> u64) {
        assert_eq!((self.rect.width, self.rect.height), (other.rect.width, other.rect.height));
        for (row, (_, theirs)) in self.words.chunks_exact_mut(self.stride).zip(other.rows()) {
            row.iter_mut().zip(theirs).for_each(|(word, &their)| *word = mix(*word, their));
            bits::truncate(row, self.rect.width);
        }
    }

    /// Overwrites the cells that `other` would cover, were its top left cell at `corner`.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        let area = Rect { x: corner.x, y: corner.y, ..other.rect }.intersection(self.rect);
        if area.is_empty() {
            return;
        }
        let left = self.rect.x;
        for y in area.y..area.bottom() {
            let (source, row) = (other.row(y - corner.y + other.rect.y), self.row_mut(y));
            for index in (area.x - left) / 64..=(area.right() - 1 - left) / 64 {
                let (x, word) = (left + 64 * index, &mut row[index as usize]);
                *word ^= (*word ^ bits::word_at(source, x - corner.x)) & area.word_at(Point::new(x, y));
            }
        }
    }

    /// Alive where this grid is dead.
    pub fn inverted(&self) -> Self {
        Self::from_rows(self.rect, |y, row| row.iter_mut().zip(self.row(y)).for_each(|(word, cells)| *word = !cells))
    }

    pub fn population_in(&self, area: Rect) -> u64 {
        let starts =
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).step_by(64).map(move |x| Point::new(x, y)));
        starts.map(|start| u64::from((self.word_at(start) & area.word_at(start)).count_ones())).sum()
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The number of cells that differ from those of a grid of the same size.
    pub fn distance(&self, other: &Self) -> u64 {
        self.words.iter().zip(&other.words).map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
    }

    /// The live cells, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.rows().flat_map(move |(y, row)| {
            let words = (self.rect.x..).step_by(64).zip(row);
            words.flat_map(move |(x, &word)| bits::ones(word).map(move |dx| Point::new(x + dx, y)))
        })
    }
}
