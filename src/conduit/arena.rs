//! The part of the plane that a search works in, and sets of its cells.
//!
//! It is cut into upright *strips*, 64 cells wide. A strip's rows are consecutive words, with bit 0 on the left, so a
//! vector holds rows that lie below each other. The reaction starts in the middle of a strip, and most never leave it.

use std::ops::{Deref, DerefMut, Range};

use crate::{
    life::{Point, Rect, ones},
    simulate::Aligned,
};

/// Ranges of rows begin and end on multiples of this, which no vector is longer than.
pub(super) const BAND: usize = 8;
/// The rows at the top and the bottom, like the first and the last strip, that no reaction enters. A catalyst that
/// makes contact may lie there.
const GUARD: usize = 48;

/// A cell of the arena. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub y: u16,
    pub x: u16,
}

impl Spot {
    #[inline(always)]
    pub fn new(x: usize, y: usize) -> Self {
        Self { x: x as u16, y: y as u16 }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arena {
    /// The place on the plane of the arena's cell 0,0.
    origin: Point,
    strips: usize,
    /// The rows of a strip.
    pub stride: usize,
}

impl Arena {
    /// Room for a reaction within `area`, with the column `middle` in the middle of a strip.
    pub fn around(area: Rect, middle: i64) -> Self {
        let before = ((middle - area.x).max(0) as usize).div_ceil(64) + 1;
        let after = ((area.right() - middle).max(0) as usize).div_ceil(64) + 1;
        let origin = Point::new(middle - 32 - 64 * before as i64, area.y - (GUARD + 2 * BAND) as i64);
        let stride = (area.height as usize).next_multiple_of(BAND) + 2 * GUARD + 4 * BAND;
        Self { origin, strips: before + 1 + after, stride }
    }

    pub fn words(&self) -> usize {
        self.strips * self.stride
    }

    pub fn rect(&self) -> Rect {
        Rect::new(self.origin.x, self.origin.y, 64 * self.strips as u64, self.stride as u64)
    }

    /// A cell of the plane, in the arena's coordinates.
    pub fn inward(&self, cell: Point) -> Point {
        cell.offset(-self.origin.x, -self.origin.y)
    }

    pub fn outward(&self, cell: Point) -> Point {
        cell.offset(self.origin.x, self.origin.y)
    }

    #[inline(always)]
    pub fn index(&self, x: usize, y: usize) -> usize {
        x / 64 * self.stride + y
    }

    #[inline(always)]
    pub fn has_room_for(&self, reach: &Reach) -> bool {
        reach.left > 0 && reach.right < self.strips && reach.top >= GUARD && reach.bottom + GUARD <= self.stride
    }
}

/// A bit for each cell of an arena. A spare strip follows the last.
pub(super) struct Bitplane {
    words: Aligned,
    pub stride: usize,
}

impl Bitplane {
    pub fn new(arena: &Arena) -> Self {
        Self { words: Aligned::zeros(arena.words() + arena.stride), stride: arena.stride }
    }

    /// Of cells of the plane.
    pub fn of(arena: &Arena, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut plane = Self::new(arena);
        for cell in cells.into_iter().filter(|&cell| arena.rect().contains(cell)).map(|cell| arena.inward(cell)) {
            plane[arena.index(cell.x as usize, cell.y as usize)] |= 1 << (cell.x % 64);
        }
        plane
    }

    #[inline(always)]
    pub fn get(&self, cell: Point) -> bool {
        self[cell.x as usize / 64 * self.stride + cell.y as usize] >> (cell.x % 64) & 1 == 1
    }

    /// The cell of one bit of one word.
    pub fn cell(&self, index: usize, bit: i64) -> Point {
        Point::new(64 * (index / self.stride) as i64 + bit, (index % self.stride) as i64)
    }

    /// The 64 cells from x,y rightwards.
    #[inline(always)]
    pub fn row(&self, x: usize, y: usize) -> u64 {
        let index = x / 64 * self.stride + y;
        ((u128::from(self[index + self.stride]) << 64 | u128::from(self[index])) >> (x % 64)) as u64
    }

    /// The neighbourhood code of a cell.
    #[inline(always)]
    pub fn code(&self, x: usize, y: usize) -> usize {
        (self.row(x - 1, y - 1) & 7 | (self.row(x - 1, y) & 7) << 3 | (self.row(x - 1, y + 1) & 7) << 6) as usize
    }

    /// Toggles rows of cells that begin at a corner.
    #[inline(always)]
    pub fn toggle(&mut self, corner: Spot, rows: &[u64]) {
        let x = usize::from(corner.x);
        let stride = self.stride;
        for (index, &row) in (x / 64 * stride + usize::from(corner.y)..).zip(rows) {
            let shifted = u128::from(row) << (x % 64);
            self[index] ^= shifted as u64;
            if shifted >> 64 != 0 {
                self[index + stride] ^= (shifted >> 64) as u64;
            }
        }
    }

    /// Whether any of the rows of cells that begin at x,y is set.
    #[inline(always)]
    pub fn meets(&self, x: usize, y: usize, rows: &[u64]) -> bool {
        let index = x / 64 * self.stride + y;
        let shift = x % 64;
        let own = &self[index..][..rows.len()];
        let east = &self[index + self.stride..][..rows.len()];
        let both = own.iter().zip(east).map(|(own, east)| own >> shift | east << 1 << (63 - shift));
        both.zip(rows).fold(0, |met, (cells, row)| met | cells & row) != 0
    }
}

impl Deref for Bitplane {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words
    }
}

impl DerefMut for Bitplane {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}

/// Strips and rows. `right` and `bottom` lie just outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    pub bottom: usize,
}

impl Reach {
    /// The indices of its words, strip by strip.
    #[inline(always)]
    pub fn runs(self, stride: usize) -> impl Iterator<Item = Range<usize>> {
        (self.left..self.right).map(move |strip| strip * stride + self.top..strip * stride + self.bottom)
    }
}

/// The two columns at each side of a strip. A cell there has a successor that depends on the next strip.
pub(super) const LEFT_EDGE: u64 = 0b11;
pub(super) const RIGHT_EDGE: u64 = LEFT_EDGE << 62;

/// The cells that differ from the background in one generation.
pub(super) struct Differing {
    pub cells: Bitplane,
    /// It holds them, with a row above and below and two columns to each side.
    pub reach: Reach,
}

impl Differing {
    /// Of cells of the plane.
    pub fn of(arena: &Arena, cells: impl IntoIterator<Item = Point>) -> Self {
        let reach = Reach { left: 0, right: arena.strips, top: 0, bottom: arena.stride };
        let mut differing = Self { cells: Bitplane::of(arena, cells), reach };
        differing.tighten();
        differing
    }

    pub fn new(arena: &Arena) -> Self {
        Self { cells: Bitplane::new(arena), reach: Reach::default() }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let stride = self.cells.stride;
        for run in self.reach.runs(stride) {
            self.cells[run].as_chunks_mut::<BAND>().0.iter_mut().for_each(|band| *band = [0; BAND]);
        }
        for run in other.reach.runs(stride) {
            let bands = other.cells[run.clone()].as_chunks::<BAND>().0;
            self.cells[run].as_chunks_mut::<BAND>().0.iter_mut().zip(bands).for_each(|(to, from)| *to = *from);
        }
        self.reach = other.reach;
    }

    pub fn equals(&self, other: &Self) -> bool {
        let mut runs = self.reach.runs(self.cells.stride).chain(other.reach.runs(self.cells.stride));
        runs.all(|run| self.cells[run.clone()] == other.cells[run])
    }

    /// Makes the reach the least that will do, and returns whether any cell differs.
    #[inline(always)]
    pub fn tighten(&mut self) -> bool {
        let Reach { left, right, top, bottom } = self.reach;
        let mut tight = Reach { left: usize::MAX, right: 0, top: usize::MAX, bottom: 0 };
        for strip in left..right {
            let rows = &self.cells[strip * self.cells.stride..][top..bottom];
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            if columns != 0 {
                let above = rows.iter().take_while(|&&row| row == 0).count();
                let below = rows.iter().rev().take_while(|&&row| row == 0).count();
                tight.left = tight.left.min(strip - usize::from(columns & LEFT_EDGE != 0));
                tight.right = strip + 1 + usize::from(columns & RIGHT_EDGE != 0);
                tight.top = tight.top.min((top + above - 1) / BAND * BAND);
                tight.bottom = tight.bottom.max((bottom - below + 1).next_multiple_of(BAND));
            }
        }
        if tight.right > 0 {
            self.reach = tight;
        }
        tight.right > 0
    }

    /// Returns whether any other cell differs.
    #[inline(never)]
    pub fn erase(&mut self, cells: &[Point]) -> bool {
        let stride = self.cells.stride;
        cells
            .iter()
            .for_each(|cell| self.cells[cell.x as usize / 64 * stride + cell.y as usize] &= !(1 << (cell.x % 64)));
        self.tighten()
    }

    /// In the arena's coordinates.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let words = self.reach.runs(self.cells.stride).flatten();
        words.flat_map(move |index| ones(self.cells[index]).map(move |bit| self.cells.cell(index, bit)))
    }
}
