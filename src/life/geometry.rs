//! Points and rectangles. x grows to the right and y downwards.

use std::{cmp::Ordering, fmt};

/// No cell lies further than this from the origin, so the distance between two cells fits an `i64`.
pub(crate) const COORDINATE_LIMIT: i64 = (1 << 62) - 256;

/// The offsets of a 3×3 block in reading order. Entry `i` is bit `i` of a neighbourhood code.
pub(crate) const BLOCK: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The place of a cell. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downwards.
    pub y: i64,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// This point and its eight neighbours, in reading order.
    pub(crate) fn block(self) -> [Self; 9] {
        BLOCK.map(|(dx, dy)| self.offset(dx, dy))
    }

    /// The neighbourhood code of the cells of its block for which something holds.
    pub(crate) fn code(self, holds: impl Fn(Self) -> bool) -> usize {
        self.block().into_iter().rev().fold(0, |code, cell| code << 1 | usize::from(holds(cell)))
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {}", self.width, self.height, self.corner())
    }
}

impl Rect {
    /// The rectangle whose top left cell is `x`, `y`.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// Golly's place for a finite grid of this size.
    pub(crate) const fn centred(width: u64, height: u64) -> Self {
        Self::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
    }

    /// The rectangle between these edges, of which `right` and `bottom` lie just outside it.
    pub(crate) fn between(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        Self::new(left, top, right.max(left).abs_diff(left), bottom.max(top).abs_diff(top))
    }

    pub(crate) const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the rectangle.
    pub(crate) const fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub(crate) const fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub(crate) const fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether the cell lies inside.
    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    pub(crate) fn is_within_limit(self) -> bool {
        self.x.min(self.y) >= -COORDINATE_LIMIT && self.right().max(self.bottom()) <= COORDINATE_LIMIT
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    /// The smallest rectangle that holds the cells of both.
    pub(crate) fn union(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        }
        if self.is_empty() {
            return other;
        }
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// This rectangle with `by` more cells on every side, or fewer if `by` is negative.
    pub(crate) fn grown(self, by: i64) -> Self {
        Self::between(self.x - by, self.y - by, self.right() + by, self.bottom() + by)
    }

    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width, self.height)
    }

    /// As `offset`, for a distance that has not been checked.
    pub(crate) const fn saturating_offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.width, self.height)
    }

    /// Which of the 64 cells from `start` rightwards lie inside.
    pub(crate) fn word_at(self, start: Point) -> u64 {
        let before = |x: i64| super::bits::low_bits(x.saturating_sub(start.x).max(0) as u64);
        if (self.y..self.bottom()).contains(&start.y) { before(self.right()) & !before(self.x) } else { 0 }
    }

    /// Every cell, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}
