//! A set of cells that is cheap to toggle and to step, however far apart they lie.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Point, Random, Rect, ones};

/// The side of a square, in cells.
pub(crate) const SIDE: i64 = 8;
pub(crate) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(crate) const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Squares of 8×8 cells by their top left corners. Bit `8y + x` of a square is its cell x,y, and none is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(FxHashMap<Point, u64>);

fn locate(cell: Point) -> (Point, u64) {
    (Point::new(cell.x & -SIDE, cell.y & -SIDE), 1 << (SIDE * (cell.y & 7) + (cell.x & 7)))
}

/// The cells of one square.
pub(crate) fn cells_of((corner, square): (Point, u64)) -> impl Iterator<Item = Point> {
    ones(square).map(move |bit| corner.offset(bit % SIDE, bit / SIDE))
}

/// The smallest rectangle of whole squares around another.
pub(crate) fn whole_squares(rect: Rect) -> Rect {
    let up = |edge: i64| (edge + SIDE - 1) & -SIDE;
    Rect::between(rect.x & -SIDE, rect.y & -SIDE, up(rect.right()), up(rect.bottom()))
}

/// The smallest rectangle around some cells, which is empty if there are none.
pub(crate) fn bounds_of(cells: impl IntoIterator<Item = Point>) -> Rect {
    cells.into_iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).fold(Rect::default(), Rect::union)
}

/// The hash of a set is the exclusive or of its squares', so it can follow changes.
pub(crate) fn hash_of((corner, square): (Point, u64)) -> u64 {
    if square == 0 { 0 } else { Random::keyed(square, &[corner.x as u64, corner.y as u64]).word() }
}

impl CellSet {
    pub fn contains(&self, cell: Point) -> bool {
        let (corner, bit) = locate(cell);
        self.square(corner) & bit != 0
    }

    /// Whether the cell is new to the set.
    pub fn insert(&mut self, cell: Point) -> bool {
        let (corner, bit) = locate(cell);
        let square = self.0.entry(corner).or_default();
        std::mem::replace(square, *square | bit) & bit == 0
    }

    pub fn toggle(&mut self, cell: Point) {
        self.toggle_square(locate(cell));
    }

    /// Toggles each cell of another set.
    pub fn toggle_all(&mut self, other: &Self) {
        other.squares().for_each(|square| self.toggle_square(square));
    }

    pub fn add_all(&mut self, other: &Self) {
        other.squares().for_each(|(corner, square)| *self.0.entry(corner).or_default() |= square);
    }

    pub fn hash(&self) -> u64 {
        self.squares().map(hash_of).fold(0, |all, one| all ^ one)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.0.values().map(|square| u64::from(square.count_ones())).sum()
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(self.points())
    }

    /// The cells, in no order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.squares().flat_map(cells_of)
    }

    /// The cells, in reading order.
    pub fn sorted(&self) -> Vec<Point> {
        let mut cells = Vec::from_iter(self.points());
        cells.sort_unstable();
        cells
    }

    /// Whether any cell is in both sets.
    pub fn meets(&self, other: &Self) -> bool {
        self.squares().any(|(corner, square)| square & other.square(corner) != 0)
    }

    /// The 8×8 cells from a corner on, as the bits of a square.
    pub fn window(&self, corner: Point) -> u64 {
        let (first, dx, dy) = (locate(corner).0, corner.x & 7, corner.y & 7);
        let column = |right: i64| {
            let [upper, lower] = [0, SIDE].map(|down| u128::from(self.square(first.offset(right, down))));
            ((lower << 64 | upper) >> (SIDE * dy)) as u64
        };
        let left_part = u64::from_ne_bytes([0xff >> dx; 8]);
        column(0) >> dx & left_part | column(SIDE) << (SIDE - dx) & !left_part
    }

    /// The sets of cells that touch each other, in reading order.
    pub fn islands(&self) -> Vec<Vec<Point>> {
        let (mut seen, mut islands) = (Self::default(), Vec::new());
        for seed in self.sorted() {
            if !seen.contains(seed) {
                let island = self.cluster(seed, 1, usize::MAX).unwrap_or_default();
                seen.extend(island.iter().copied());
                islands.push(island);
            }
        }
        islands
    }

    /// The cells that are not in another set.
    pub fn without(&self, other: &Self) -> Self {
        self.masked(|corner| !other.square(corner))
    }

    /// The cells that are in both sets.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.masked(|corner| other.square(corner))
    }

    /// The cells of a rectangle of whole squares.
    pub fn within(&self, area: Rect) -> Self {
        self.masked(|corner| if area.contains(corner) { u64::MAX } else { 0 })
    }

    fn masked(&self, mask: impl Fn(Point) -> u64) -> Self {
        let squares = self.squares().map(|(corner, square)| (corner, square & mask(corner)));
        Self(squares.filter(|&(_, square)| square != 0).collect())
    }

    /// The cells that steps of at most `gap` link to one of them, in reading order, unless they are more than `most`.
    pub fn cluster(&self, seed: Point, gap: i64, most: usize) -> Option<Vec<Point>> {
        let (mut cluster, mut seen, mut next) = (vec![seed], Self::from_iter([seed]), 0);
        while let Some(cell) = cluster.get(next) {
            let around = Rect::new(cell.x, cell.y, 1, 1).grown(gap);
            cluster.extend(around.points().filter(|&near| self.contains(near) && seen.insert(near)));
            if cluster.len() > most {
                return None;
            }
            next += 1;
        }
        cluster.sort_unstable();
        Some(cluster)
    }

    pub fn squares(&self) -> impl ExactSizeIterator<Item = (Point, u64)> {
        self.0.iter().map(|(&corner, &square)| (corner, square))
    }

    pub fn square(&self, corner: Point) -> u64 {
        self.0.get(&corner).copied().unwrap_or(0)
    }

    pub fn toggle_square(&mut self, (corner, toggles): (Point, u64)) {
        match self.0.entry(corner) {
            Entry::Occupied(square) if *square.get() == toggles => _ = square.remove(),
            Entry::Occupied(square) => *square.into_mut() ^= toggles,
            Entry::Vacant(square) if toggles != 0 => _ = square.insert(toggles),
            Entry::Vacant(_) => {}
        }
    }
}

impl Extend<Point> for CellSet {
    fn extend<T: IntoIterator<Item = Point>>(&mut self, cells: T) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Point> for CellSet {
    fn from_iter<T: IntoIterator<Item = Point>>(cells: T) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}
