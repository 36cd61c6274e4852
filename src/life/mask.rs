//! Cells in bulk, for callers that keep them in arrays.

use super::{BitGrid, Board, Error, Pattern, Point, Rect, Result, Strips};

/// One of the things that a cell of a [`Pattern`] can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Alive.
    Alive,
    /// Left alone by searches.
    Fixed,
    /// Dead, and in History state 2: left for a search to decide.
    Unknown,
}

/// A rectangle of cells that are each set or clear. As bytes, it is its rows from the top down, with a 0 or a 1 for
/// each cell.
///
/// ```
/// use still_life::{Layer, Mask, Pattern, Rect};
///
/// let mut pattern = Pattern::default();
/// pattern.set_mask(Layer::Alive, &Mask::from_bytes(Rect::new(0, 0, 3, 2), &[1, 1, 0, 1, 1, 0])?)?;
/// assert!(pattern.is_still()?);
/// assert_eq!(pattern.mask(Layer::Alive, Rect::new(1, 1, 2, 1))?.to_bytes(), [1, 0]);
/// # Ok::<(), still_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask(pub(crate) BitGrid);

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight cells as eight bytes.
static SPREAD: [[u8; 8]; 256] = {
    let (mut spread, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        spread[index / 8][index % 8] = (((index / 8) >> (index % 8)) & 1) as u8;
        index += 1;
    }
    spread
};

impl Mask {
    /// Fails if the bytes are not one for each cell, if one is neither 0 nor 1, or if `rect` is larger than a
    /// [`Board`] may be.
    pub fn from_bytes(rect: Rect, bytes: &[u8]) -> Result<Self> {
        check_size(rect)?;
        if bytes.len() as u128 != rect.area() {
            let (width, height, given) = (rect.width, rect.height, bytes.len());
            return Err(Error::invalid(format!("{given} values do not make {width}x{height} cells")));
        }
        let (mut rows, mut all_bits) = (bytes.chunks(rect.width.max(1) as usize), 0);
        let grid = BitGrid::from_rows(rect, |_, row| {
            let (whole, rest) = rows.next().unwrap_or_default().as_chunks::<64>();
            row.iter_mut().zip(whole).for_each(|(word, cells)| *word = pack(cells, &mut all_bits));
            if !rest.is_empty() {
                let mut cells = [0; 64];
                cells[..rest.len()].copy_from_slice(rest);
                row[whole.len()] = pack(&cells, &mut all_bits);
            }
        });
        match (all_bits & !LOW_BITS != 0).then(|| bytes.iter().position(|&byte| byte > 1)).flatten() {
            Some(at) => {
                let cell = rect.corner().offset((at as u64 % rect.width) as i64, (at as u64 / rect.width) as i64);
                Err(Error::invalid(format!("a cell must be 0 or 1, but the one at {cell} is {}", bytes[at])))
            }
            None => Ok(Self(grid)),
        }
    }

    /// The cells as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Rect { width, height, .. } = self.rect();
        let mut bytes = Vec::with_capacity((width * height) as usize + 64);
        for (_, row) in self.0.rows() {
            let end = bytes.len() + width as usize;
            for word in row {
                bytes.extend_from_slice(word.to_le_bytes().map(|cells| SPREAD[usize::from(cells)]).as_flattened());
            }
            bytes.truncate(end);
        }
        bytes
    }

    /// Its place and size.
    pub fn rect(&self) -> Rect {
        self.0.rect()
    }

    /// Whether a cell is set.
    pub fn contains(&self, cell: Point) -> bool {
        self.0.get(cell)
    }

    /// The cells that are set, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.0.points()
    }

    /// `window` of a rectangle, once that is known to be within the limits.
    pub(crate) fn of(rect: Rect, window: impl FnOnce(Rect) -> BitGrid) -> Result<Self> {
        check_size(rect).map(|()| Self(window(rect)))
    }
}

/// Unlike a board, a mask may have no cells.
fn check_size(rect: Rect) -> Result<()> {
    Board::check_size(Rect { width: rect.width.max(1), height: rect.height.max(1), ..rect })
}

/// Each eight bytes are shifted into one word, at a place of their own in its bytes. That 8×8 square of bits is then
/// transposed.
#[inline]
fn pack(cells: &[u8; 64], all_bits: &mut u64) -> u64 {
    let eights = cells.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    let mut square = eights.enumerate().fold(0, |square, (place, eight)| {
        *all_bits |= eight;
        square | eight << place
    });
    for (distance, corners) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
        let differ: u64 = (square ^ square >> distance) & corners;
        square ^= differ ^ differ << distance;
    }
    square
}

impl Pattern {
    /// Whether any cell is in [`Layer::Unknown`].
    pub fn has_unknown_cells(&self) -> bool {
        !self.history.is_empty()
    }

    /// One layer of the cells within `rect`, which may be as large as a [`Board`].
    pub fn mask(&self, layer: Layer, rect: Rect) -> Result<Mask> {
        Mask::of(rect, |rect| match layer {
            Layer::Alive => self.window(rect),
            Layer::Fixed => self.fixed.to_grid(rect),
            Layer::Unknown => self.history.to_grid(rect),
        })
    }

    /// Replaces one whole layer, and grows the pattern's board to hold the mask. On a finite grid it must lie within.
    pub fn set_mask(&mut self, layer: Layer, mask: &Mask) -> Result<()> {
        if let Some(grid) = self.topology.grid().filter(|grid| !grid.encloses(mask.rect())) {
            return Err(Error::invalid(format!("the cells, {}, do not fit their grid, {grid}", mask.rect())));
        }
        let cells = Strips::from_grid(&mask.0);
        match layer {
            Layer::Alive => self.set_strips(cells),
            Layer::Fixed => {
                self.free_all();
                self.fixed = cells;
            }
            Layer::Unknown => self.history = cells,
        }
        self.stated = self.stated.union(mask.rect());
        self.placed = true;
        Ok(())
    }
}

impl Board {
    /// The cells to which it is [confined](Self::confine), if it is.
    pub fn scope(&self) -> Option<Mask> {
        self.scope.clone().map(Mask)
    }

    /// As [`confine`](Self::confine), to the cells that are set in a mask.
    pub fn confine_to_mask(&mut self, mask: &Mask) {
        self.confine_to(mask.0.cropped(self.rect()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Random, Topology, Turn};

    #[test]
    fn bytes_go_in_and_come_out_in_reading_order() {
        for seed in 0..100 {
            let mut random = Random::keyed(seed, &[]);
            let rect = Rect::new(-70, 3, random.below(200), random.below(5));
            let mut bytes = Vec::from_iter(rect.points().map(|_| u8::from(random.chance(0.5))));
            let set = Vec::from_iter(rect.points().zip(&bytes).filter(|cell| *cell.1 == 1).map(|cell| cell.0));
            let (mut pattern, layer) =
                (Pattern::default(), [Layer::Alive, Layer::Fixed, Layer::Unknown][random.index(3)]);
            pattern.set_mask(layer, &Mask::from_bytes(rect, &bytes).unwrap()).unwrap();
            let saved: Pattern = pattern.to_rle().unwrap().parse().unwrap();
            assert_eq!(Vec::from_iter(saved.mask(layer, rect.grown(2)).unwrap().points()), set, "seed {seed}");
            assert_eq!(saved.mask(layer, rect).unwrap().to_bytes(), bytes, "seed {seed}");
            if let Some(last) = bytes.last_mut() {
                *last = 128;
                let cell = Point::new(rect.right() - 1, rect.bottom() - 1);
                assert!(Mask::from_bytes(rect, &bytes).unwrap_err().to_string().ends_with(&format!("{cell} is 128")));
            }
        }
        assert!(Mask::from_bytes(Rect::new(0, 0, 2, 2), &[1; 3]).is_err());
        assert!(Pattern::default().mask(Layer::Alive, Rect::new(0, 0, u64::MAX, 2)).is_err());
    }

    #[test]
    fn every_layer_turns_and_moves() {
        let body = |pattern: &Pattern| pattern.to_rle().unwrap().replace("#CXRLE Pos=", "").replace('\n', " ");
        let mut pattern: Pattern = "x = 3, y = 2, rule = LifeHistory\nABE$F!".parse().unwrap();
        pattern.turn(Turn::Cw).unwrap();
        pattern.translate(10, 20).unwrap();
        assert_eq!(body(&pattern), "9,20 x = 2, y = 3, rule = LifeHistory FA$.B$.E! ");
        assert!(pattern.translate(i64::MAX, 0).is_err());

        pattern.centre_on(Topology::torus(2, 4).unwrap()).unwrap();
        assert!(pattern.translate(1, 0).is_err(), "off its grid");
        pattern.turn(Turn::Ccw).unwrap();
        assert_eq!(body(&pattern), "-2,-1 x = 4, y = 2, rule = LifeHistory:T4,2 .ABE$.F! ");
    }
}
