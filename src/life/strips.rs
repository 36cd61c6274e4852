//! A set of cells anywhere on the plane, in memory that follows the cells and not their spread.
//!
//! Each row is cut into words of 64 cells, and only the words with a live cell are kept. Neighbouring words form a
//! *strip*, which records its place once. A soup is then one strip a row and costs a bit a cell, like a dense grid;
//! two gliders a light year apart are six strips. Strips lie in reading order, which is the order of pattern files.

use super::{BitGrid, COORDINATE_LIMIT, Error, Point, Rect, Result, bits};

/// The most memory that one set may take. A soup of 46,000² cells fits.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Debug)]
struct Strip {
    /// The place of its first word, relative to the set's origin. `x` is a multiple of 64.
    start: Point,
    first_word: u32,
    word_count: u32,
}

impl Strip {
    fn right(&self) -> i64 {
        self.start.x + 64 * i64::from(self.word_count)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Strips {
    origin: Point,
    strips: Vec<Strip>,
    words: Vec<u64>,
}

impl Strips {
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self> {
        let mut points: Vec<Point> = points.into_iter().collect();
        points.sort_unstable();
        let mut builder = StripsBuilder::default();
        points.into_iter().try_for_each(|point| builder.push_word(point, 1))?;
        Ok(builder.finish())
    }

    pub fn from_grid(grid: &BitGrid) -> Self {
        let mut builder = StripsBuilder::default();
        for (y, (_, row)) in (0..).zip(grid.rows()) {
            (0..).step_by(64).zip(row).for_each(|(x, &word)| builder.push_aligned(Point::new(x, y), word));
        }
        Self { origin: grid.rect().corner(), ..builder.finish() }
    }

    /// The cells within `rect`, which the caller has checked against a limit.
    pub fn to_grid(&self, rect: Rect) -> BitGrid {
        BitGrid::from_rows(rect, |y, row| self.read_row(Point::new(rect.x, y), row))
    }

    /// Moves every cell. The caller has checked that they stay within the coordinate range.
    pub fn translate(&mut self, dx: i64, dy: i64) {
        self.origin = Point::new(self.origin.x.wrapping_add(dx), self.origin.y.wrapping_add(dy));
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of words that hold a cell.
    pub fn word_count(&self) -> u64 {
        self.words.len() as u64
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The smallest rectangle around the cells.
    pub fn bounds(&self) -> Option<Rect> {
        let extents = self.strips().map(|(start, words)| {
            let left = start.x + i64::from(words[0].trailing_zeros());
            let right = start.x + 64 * words.len() as i64 - i64::from(words[words.len() - 1].leading_zeros());
            Rect::between(left, start.y, right, start.y + 1)
        });
        extents.reduce(Rect::union)
    }

    fn words_of(&self, strip: &Strip) -> &[u64] {
        &self.words[strip.first_word as usize..][..strip.word_count as usize]
    }

    /// Each strip's first cell and words, in reading order. No word is empty.
    pub fn strips(&self) -> impl Iterator<Item = (Point, &[u64])> {
        self.strips.iter().map(|strip| (strip.start.offset(self.origin.x, self.origin.y), self.words_of(strip)))
    }

    /// Each word that holds a cell, with the place of its lowest bit, in reading order.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        self.strips()
            .flat_map(|(start, words)| (0..).step_by(64).zip(words).map(move |(dx, &word)| (start.offset(dx, 0), word)))
    }

    /// The cells, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.words().flat_map(|(start, word)| bits::ones(word).map(move |dx| start.offset(dx, 0)))
    }

    /// Fills `out` with the cells from `start` rightwards.
    pub fn read_row(&self, start: Point, out: &mut [u64]) {
        out.fill(0);
        let (x, y) = (start.x.saturating_sub(self.origin.x), start.y.saturating_sub(self.origin.y));
        let end = x.saturating_add(64 * out.len() as i64);
        let first = self.strips.partition_point(|strip| (strip.start.y, strip.right()) <= (y, x));
        for strip in self.strips[first..].iter().take_while(|strip| strip.start.y == y && strip.start.x < end) {
            bits::merge_from(self.words_of(strip), x - strip.start.x, out);
        }
    }

    /// The 64 cells from `start` rightwards.
    pub fn word_at(&self, start: Point) -> u64 {
        let mut word = [0];
        self.read_row(start, &mut word);
        word[0]
    }

    pub fn get(&self, point: Point) -> bool {
        self.word_at(point) & 1 == 1
    }

    /// The cells that are in either set.
    pub fn union(&self, other: &Self) -> Result<Self> {
        let mut builder = StripsBuilder::default();
        for row in merge_rows(self.surroundings(0).chain(other.surroundings(0))) {
            for x in (row.x..row.right()).step_by(64) {
                let (start, inside) = (Point::new(x, row.y), bits::low_bits(row.right().abs_diff(x)));
                builder.push_word(start, (self.word_at(start) | other.word_at(start)) & inside)?;
            }
        }
        Ok(builder.finish())
    }

    pub fn without(&self, other: &Self) -> Result<Self> {
        self.without_words(|start| other.word_at(start))
    }

    /// Leaves out the cells that `others` gives for the 64 from each start.
    pub fn without_words(&self, others: impl Fn(Point) -> u64) -> Result<Self> {
        let mut rest = StripsBuilder::default();
        self.words().try_for_each(|(start, word)| rest.push_word(start, word & !others(start)))?;
        Ok(rest.finish())
    }

    /// One-row rectangles that cover every cell within `reach` of a cell of the set.
    pub fn surroundings(&self, reach: i64) -> impl Iterator<Item = Rect> {
        self.strips().flat_map(move |(start, words)| {
            let row = Rect::new(start.x - reach, start.y, 64 * words.len() as u64 + 2 * reach as u64, 1);
            (-reach..=reach).map(move |dy| row.offset(0, dy))
        })
    }
}

impl Rect {
    /// The bounds of the cells in a word that is not empty and whose lowest bit is at `start`.
    pub(crate) fn of_word(start: Point, word: u64) -> Self {
        let (left, right) = (word.trailing_zeros(), 64 - word.leading_zeros());
        Self::new(start.x + i64::from(left), start.y, (right - left).into(), 1)
    }
}

impl BitGrid {
    /// Adds the set bits of `word` as cells from `start` rightwards, as far as they are inside.
    pub fn add_word(&mut self, start: Point, word: u64) {
        let rect = self.rect();
        let inside = Rect::new(start.x, start.y, 64, 1).intersection(rect);
        if !inside.is_empty() {
            let (at, cells) = (inside.x.abs_diff(rect.x), word >> (inside.x - start.x) & bits::low_bits(inside.width));
            let (row, pair) = (&mut self.row_mut(start.y)[(at / 64) as usize..], u128::from(cells) << (at % 64));
            row.iter_mut().zip([pair as u64, (pair >> 64) as u64]).for_each(|(word, part)| *word |= part);
        }
    }
}

/// One-row rectangles in reading order that cover the same cells as `rows`, each cell once.
pub(crate) fn merge_rows(rows: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut rows: Vec<Rect> = rows.into_iter().filter(|row| !row.is_empty()).collect();
    rows.sort_unstable_by_key(|row| row.corner());
    rows.dedup_by(|next, kept| {
        let touches = next.y == kept.y && next.x <= kept.right();
        if touches {
            *kept = kept.union(*next);
        }
        touches
    });
    rows
}

impl PartialEq for Strips {
    fn eq(&self, other: &Self) -> bool {
        self.points().eq(other.points())
    }
}

/// Collects cells that arrive in reading order.
#[derive(Default)]
pub(crate) struct StripsBuilder {
    set: Strips,
}

impl StripsBuilder {
    /// Adds the set bits of `word` as cells from `start` rightwards. None may precede a cell already added.
    #[inline]
    pub fn push_word(&mut self, start: Point, word: u64) -> Result<()> {
        if word != 0 {
            self.make_room(start, 64)?;
            let (aligned, pair) = (Point::new(start.x & !63, start.y), u128::from(word) << (start.x & 63));
            self.push_aligned(aligned, pair as u64);
            self.push_aligned(aligned.offset(64, 0), (pair >> 64) as u64);
        }
        Ok(())
    }

    /// Adds a row of words from `start` rightwards.
    pub fn push_words(&mut self, start: Point, words: &[u64]) -> Result<()> {
        (0..).step_by(64).zip(words).try_for_each(|(dx, &word)| self.push_word(start.offset(dx, 0), word))
    }

    /// Adds `length` cells from `start` rightwards.
    pub fn push_run(&mut self, start: Point, length: u64) -> Result<()> {
        self.make_room(start, length)?;
        let mut offsets = (0..length).step_by(64);
        offsets.try_for_each(|done| self.push_word(start.offset(done as i64, 0), bits::low_bits(length - done)))
    }

    #[inline]
    fn make_room(&self, start: Point, length: u64) -> Result<()> {
        let used = size_of_val(&self.set.words[..]) + size_of_val(&self.set.strips[..]);
        if used as u64 + length / 8 > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(Error::too_large(format!("too many cells: holding them would pass the limit of {limit} MiB")));
        }
        if start.x.unsigned_abs().max(start.y.unsigned_abs()) > COORDINATE_LIMIT as u64 {
            return Err(Error::out_of_range());
        }
        Ok(())
    }

    #[inline]
    fn push_aligned(&mut self, start: Point, word: u64) {
        if word == 0 {
            return;
        }
        let Strips { strips, words, .. } = &mut self.set;
        match strips.last_mut() {
            Some(last) if last.start.y == start.y && last.right() == start.x => last.word_count += 1,
            Some(last) if last.start.y == start.y && last.right() == start.x + 64 => {
                words[(last.first_word + last.word_count - 1) as usize] |= word;
                return;
            }
            last => {
                assert!(!cfg!(test) || last.is_none_or(|last| (last.start.y, last.right()) < (start.y, start.x)));
                strips.push(Strip { start, first_word: words.len() as u32, word_count: 1 });
            }
        }
        words.push(word);
    }

    pub fn finish(self) -> Strips {
        self.set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::{ErrorKind, Random};

    #[test]
    fn holds_the_same_cells_as_a_set() {
        for seed in 0..100 {
            let mut random = Random::keyed(seed, &[]);
            let area = Rect::new(-200, -3, 400, 6);
            let rarity = 1 + random.below(200);
            let truth: BTreeSet<Point> = area.points().filter(|_| random.below(rarity) == 0).collect();
            let mut strips = Strips::from_points(truth.iter().map(|point| point.offset(-37, 5))).unwrap();
            strips.translate(37, -5);

            assert!(strips.points().eq(truth.iter().copied()));
            assert_eq!(strips.bounds(), truth.iter().map(|p| Rect::new(p.x, p.y, 1, 1)).reduce(Rect::union));
            assert!(area.grown(1).points().all(|point| strips.get(point) == truth.contains(&point)));
            let window = Rect::new(-77, -2, 131, 9);
            let inside = truth.iter().copied().filter(|&point| window.contains(point));
            assert!(Strips::from_grid(&strips.to_grid(window)).points().eq(inside));
        }
    }

    #[test]
    fn refuses_an_enormous_run_before_storing_it() {
        let error = StripsBuilder::default().push_run(Point::default(), 100_000_000_000_000).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
}
