//! The cells of a 64×64 torus, a word for each row with bit 0 on the left, and small sets of cells to hold against them.

use fearless_simd::{prelude::*, u64x8};

use crate::{
    conduit::step::beside,
    life::{Point, ones},
    simulate::{Circuit, Row, Vector, load},
};

pub(crate) const TORUS_SIDE: usize = 64;
/// The rows that are compared at a time.
pub(super) const BAND: usize = 8;

pub(super) type RowBand = [u64; BAND];

/// A cell of the torus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TorusCell {
    pub x: u8,
    pub y: u8,
}

impl TorusCell {
    #[inline(always)]
    pub fn new(x: usize, y: usize) -> Self {
        Self { x: (x % TORUS_SIDE) as u8, y: (y % TORUS_SIDE) as u8 }
    }

    /// The cell that a point of the plane is rolled onto.
    #[inline(always)]
    pub fn under(point: Point) -> Self {
        Self::new(point.x as usize, point.y as usize)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// Whether it is at most so far from another, across and down.
    #[inline(always)]
    pub fn is_within(self, radius: u32, other: Self) -> bool {
        let is_near = |a: u8, b: u8| (u32::from(a.wrapping_sub(b)) + radius) % TORUS_SIDE as u32 <= 2 * radius;
        is_near(self.x, other.x) & is_near(self.y, other.y)
    }
}

/// The last band is repeated above the rows and the first below them, so that a band may be read from anywhere. Whoever
/// changes the rows and then reads bands must `wrap` in between.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct TorusCells([u64; TORUS_SIDE + 2 * BAND]);

impl TorusCells {
    pub const BLANK: Self = Self([0; _]);

    pub fn of(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut torus = Self::BLANK;
        for TorusCell { x, y } in cells.into_iter().map(TorusCell::under) {
            torus.rows_mut()[usize::from(y)] |= 1 << x;
        }
        torus.wrap();
        torus
    }

    #[inline(always)]
    pub fn wrap(&mut self) {
        self.0.copy_within(TORUS_SIDE..TORUS_SIDE + BAND, 0);
        self.0.copy_within(BAND..2 * BAND, TORUS_SIDE + BAND);
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u64; TORUS_SIDE] {
        self.0[BAND..].first_chunk().expect("it has that many")
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [u64; TORUS_SIDE] {
        self.0[BAND..].first_chunk_mut().expect("it has that many")
    }

    /// The rows from one on.
    #[inline(always)]
    pub fn band(&self, top: usize) -> &RowBand {
        self.0[BAND + top % TORUS_SIDE..].first_chunk().expect("the first band follows the last")
    }

    #[inline(always)]
    pub fn get(&self, cell: TorusCell) -> bool {
        self.band(cell.y.into())[0] >> cell.x & 1 == 1
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: TorusCell) {
        self.rows_mut()[usize::from(cell.y) % TORUS_SIDE] ^= 1 << cell.x;
    }

    /// Row by row, from this and another.
    #[inline(always)]
    pub fn mix(&mut self, other: &Self, mix: impl Fn(u64, u64) -> u64) {
        self.rows_mut().iter_mut().zip(other.rows()).for_each(|(own, &other)| *own = mix(*own, other));
    }

    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.rows().iter().fold(0, |any, row| any | row) == 0
    }

    pub fn cells(&self) -> impl Iterator<Item = TorusCell> {
        self.rows().iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| TorusCell::new(x as usize, y)))
    }

    /// With each cell moved right and down.
    #[inline(always)]
    pub fn moved(&self, by: Point) -> Self {
        let mut moved = Self::BLANK;
        let side = TORUS_SIDE as i64;
        let (stay, wrap) = self.rows().split_at((-by.y).rem_euclid(side) as usize);
        let (top, bottom) = moved.rows_mut().split_at_mut(wrap.len());
        for (to, from) in [(top, wrap), (bottom, stay)] {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = from.rotate_left(by.x.rem_euclid(side) as u32));
        }
        moved
    }
}

/// The 8×8 cells around one, a byte for each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch(pub u64);

impl Patch {
    /// The column and the row of the cell that it is around.
    const MIDDLE: usize = 3;

    /// Of the cells that are set in just one of two sets.
    #[inline(always)]
    pub fn around(cell: TorusCell, [first, second]: [&TorusCells; 2]) -> Self {
        let top = BAND - Self::MIDDLE + usize::from(cell.y) % TORUS_SIDE;
        let (first, second) = (&first.0[top..][..BAND], &second.0[top..][..BAND]);
        let left = u32::from(cell.x).wrapping_sub(Self::MIDDLE as u32);
        let mut bytes = [0; BAND];
        for (y, byte) in bytes.iter_mut().enumerate() {
            *byte = (first[y] ^ second[y]).rotate_right(left) as u8;
        }
        Self(u64::from_le_bytes(bytes))
    }

    /// Of those cells that lie near enough to 0,0.
    pub fn of(cells: impl Iterator<Item = Point>) -> Self {
        let cells = cells.map(|cell| cell.offset(Self::MIDDLE as i64, Self::MIDDLE as i64));
        let inside = cells.filter(|cell| (0..8).contains(&cell.x) && (0..8).contains(&cell.y));
        Self(inside.fold(0, |bits, cell| bits | 1 << (8 * cell.y + cell.x)))
    }

    /// The neighbourhood code of the middle cell.
    #[inline(always)]
    pub fn code(self) -> usize {
        let block = self.0 >> (9 * (Self::MIDDLE - 1));
        (block & 0o7 | block >> 5 & 0o70 | block >> 10 & 0o700) as usize
    }
}

/// Cells that lie right of and below a corner.
#[derive(Clone, Default)]
pub(super) struct RowMask(pub Vec<RowBand>);

impl RowMask {
    pub fn of(cells: impl IntoIterator<Item = Point>, height: usize) -> Self {
        let mut bands = vec![[0; BAND]; height.div_ceil(BAND)];
        cells.into_iter().for_each(|cell| bands.as_flattened_mut()[cell.y as usize] |= 1 << cell.x);
        Self(bands)
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn meets<S: Simd>(&self, simd: S, corner: TorusCell, cells: &TorusCells) -> bool {
        let mut met = u64x8::splat(simd, 0);
        for (top, band) in (usize::from(corner.y)..).step_by(BAND).zip(&self.0) {
            met |= from_column(vector(simd, cells.band(top)), corner.x) & vector(simd, band);
        }
        is_any(met)
    }

    /// Its rows when it is put at a corner, each with its number.
    fn rows_at(&self, corner: TorusCell) -> impl Iterator<Item = (usize, u64)> {
        let rows = (usize::from(corner.y)..).zip(self.rows());
        rows.map(move |(y, row)| (y % TORUS_SIDE, row.rotate_left(corner.x.into())))
    }

    pub fn toggle(&self, corner: TorusCell, cells: &mut TorusCells) {
        self.rows_at(corner).for_each(|(y, row)| cells.rows_mut()[y] ^= row);
        cells.wrap();
    }

    /// The first of its cells that is among some.
    pub fn first(&self, corner: TorusCell, cells: &TorusCells) -> Option<TorusCell> {
        let (y, row) = self.rows_at(corner).find(|&(y, row)| cells.rows()[y] & row != 0)?;
        Some(TorusCell::new((cells.rows()[y] & row).trailing_zeros() as usize, y))
    }
}

/// Rows turned round so that a column comes first.
#[inline(always)]
pub(super) fn from_column<S: Simd>(rows: u64x8<S>, x: u8) -> u64x8<S> {
    rows >> (u32::from(x) % 64) | rows << (u32::from(x).wrapping_neg() % 64)
}

#[inline(always)]
pub(super) fn vector<S: Simd>(simd: S, band: &RowBand) -> u64x8<S> {
    (*band).simd_into(simd)
}

#[inline(always)]
pub(super) fn is_any<S: Simd>(cells: u64x8<S>) -> bool {
    cells.simd_ne(0).any_true()
}

/// The vectors of rows before, at and after one, round the torus.
#[inline(always)]
pub(super) fn vectors_around<S: Simd>(simd: S, cells: &TorusCells, top: usize) -> [Vector<S>; 3] {
    let rows = cells.rows();
    let lanes = Vector::<S>::LEN;
    let before = (top + TORUS_SIDE - lanes) % TORUS_SIDE;
    let after = (top + lanes) % TORUS_SIDE;
    [load(simd, &rows[before..]), load(simd, &rows[top..]), load(simd, &rows[after..])]
}

/// The live cells left of, in and right of each cell's column, for a vector of rows. Rules are the same in every turn,
/// so columns may stand for rows, and then each sum serves three cells.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, differing: &TorusCells, background: &TorusCells, top: usize) -> [Row<S>; 3] {
    let differs = vectors_around(simd, differing, top);
    let still = vectors_around(simd, background, top);
    let alive = [differs[0] ^ still[0], differs[1] ^ still[1], differs[2] ^ still[2]];
    let (above, below) = beside::<S>(alive);
    let column = Row::new(simd, [above, alive[1], below]);
    [column.map(rightwards::<S>), column, column.map(leftwards::<S>)]
}

#[inline(always)]
pub(super) fn rightwards<S: Simd>(rows: Vector<S>) -> Vector<S> {
    rows << 1 | rows >> 63
}

#[inline(always)]
pub(super) fn leftwards<S: Simd>(rows: Vector<S>) -> Vector<S> {
    rows >> 1 | rows << 63
}

/// One generation of the cells that differ from a background.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    from: &TorusCells,
    background: &TorusCells,
    to: &mut TorusCells,
) {
    let lanes = Vector::<S>::LEN;
    for top in (0..TORUS_SIDE / lanes).map(|vector| vector * lanes) {
        let [left, middle, right] = columns(simd, from, background, top);
        let next = circuit.next(simd, [&left, &middle, &right]) ^ load(simd, &background.rows()[top..]);
        next.store_slice(&mut to.rows_mut()[top..][..lanes]);
    }
    to.wrap();
}
