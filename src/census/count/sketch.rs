//! A still life in the making: the cells that are alive, and those that may yet be.

use super::tables::{Tables, spread};
use crate::life::{Point, Rect, Transform, ones};

/// The most cells that can be counted. Every gap in a pattern's columns has three cells beside it, so it is at most
/// 55 cells wide, and with its surroundings it fits a word.
pub(crate) const MAX_CELLS: usize = 40;

const UNMOVED: Transform = Transform(0);

/// A cell. Columns wrap round a word, so that a pattern may grow to either side.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SketchCell {
    pub x: u8,
    pub y: u8,
}

impl SketchCell {
    const ROOT: Self = Self { x: 0, y: 64 };

    #[inline]
    pub fn offset(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x.wrapping_add(dx as u8), y: self.y.wrapping_add(dy as u8) }
    }

    /// The cell of this one's block that a bit of a spread code stands for.
    #[inline]
    pub fn neighbour(self, bit: i64) -> Self {
        self.offset(bit % 8 - 1, bit / 8 - 1)
    }

    /// The place relative to the root.
    pub fn point(self) -> Point {
        Point::new((self.x as i8).into(), i64::from(self.y) - i64::from(Self::ROOT.y))
    }
}

/// A set of cells, a word to a row. A square window is named by its centre.
#[derive(Clone)]
pub(super) struct Rows([u64; 128 + 4]);

impl Rows {
    const fn all(word: u64) -> Self {
        Self([word; 128 + 4])
    }

    /// The rows of the window of side `N`.
    #[inline]
    pub fn around<const N: usize>(&self, cell: SketchCell) -> &[u64; N] {
        self.0[usize::from(cell.y % 128) + 2 - N / 2..].first_chunk().expect("there are two spare rows at each end")
    }

    #[inline]
    pub fn around_mut<const N: usize>(&mut self, cell: SketchCell) -> &mut [u64; N] {
        self.0[usize::from(cell.y % 128) + 2 - N / 2..].first_chunk_mut().expect("there are two spare rows at each end")
    }

    /// The cells of the window of side `N`, in reading order.
    #[inline]
    pub fn window<const N: usize>(&self, cell: SketchCell) -> u32 {
        let left = u32::from(cell.x).wrapping_sub(N as u32 / 2);
        let rows = self.around::<N>(cell).iter().rev();
        rows.fold(0, |window, row| window << N | row.rotate_right(left) as u32 & ((1 << N) - 1))
    }

    #[inline]
    pub fn code(&self, cell: SketchCell) -> usize {
        self.window::<3>(cell) as usize
    }

    #[inline]
    pub fn get(&self, cell: SketchCell) -> bool {
        self.window::<1>(cell) != 0
    }

    #[inline]
    pub fn toggle(&mut self, cell: SketchCell) {
        self.around_mut::<1>(cell)[0] ^= 1u64.rotate_left(cell.x.into());
    }

    /// Removes the cells of a window of side `N`, given with their rows a byte apart.
    #[inline]
    pub fn remove<const N: usize>(&mut self, cell: SketchCell, spread: u64) {
        let left = u32::from(cell.x).wrapping_sub(N as u32 / 2);
        for (dy, row) in self.around_mut::<N>(cell).iter_mut().enumerate() {
            *row &= !(spread >> (8 * dy) & 0xff).rotate_left(left);
        }
    }
}

#[derive(Clone)]
pub(super) struct Sketch {
    /// The root's place in the order of roots.
    pub root: usize,
    pub alive: Rows,
    /// The cells that are not decided.
    pub open: Rows,
    /// Dead cells that must not be overcrowded, since another branch has the patterns in which they are.
    pub capped: Rows,
    pub has_caps: bool,
    pub cells: [SketchCell; MAX_CELLS],
    pub population: usize,
}

impl Sketch {
    /// The root's block, with everything around it open.
    pub fn new(root: usize, tables: &Tables) -> Self {
        let (alive, open, capped) = (Rows::all(0), Rows::all(u64::MAX), Rows::all(0));
        let cells = [SketchCell::default(); MAX_CELLS];
        let mut sketch = Self { root, alive, open, capped, has_caps: false, cells, population: 0 };
        sketch.open.remove::<3>(SketchCell::ROOT, 0x07_07_07);
        for cell in ones(tables.root as u64).map(|bit| SketchCell::ROOT.offset(bit % 3 - 1, bit / 3 - 1)) {
            sketch.push(cell);
        }
        sketch
    }

    #[inline]
    pub fn push(&mut self, cell: SketchCell) {
        self.alive.toggle(cell);
        self.cells[self.population] = cell;
        self.population += 1;
    }

    #[inline]
    pub fn pop(&mut self, cell: SketchCell) {
        self.alive.toggle(cell);
        self.population -= 1;
    }

    pub fn live_cells(&self) -> &[SketchCell] {
        &self.cells[..self.population]
    }

    pub fn is_one_island(&self) -> bool {
        let (mut unreached, mut queue, mut reached) = (self.alive.clone(), [SketchCell::ROOT; MAX_CELLS], 1);
        unreached.toggle(SketchCell::ROOT);
        for index in 0..self.population {
            if index == reached {
                return false;
            }
            let (cell, neighbours) = (queue[index], spread(unreached.code(queue[index])).into());
            unreached.remove::<3>(cell, neighbours);
            for bit in ones(neighbours) {
                queue[reached] = cell.neighbour(bit);
                reached += 1;
            }
        }
        true
    }

    /// A pattern is reached once from each place and orientation in which it holds the root. Whether this is the one
    /// that counts: that in which its sorted cells come first.
    pub fn is_canonical(&self, tables: &Tables) -> bool {
        let mut own = None;
        self.live_cells().iter().all(|&cell| {
            let transforms = ones(tables.onto_root[self.alive.code(cell)].into()).map(|moves| Transform(moves as u8));
            transforms.filter(|&transform| (cell, transform) != (SketchCell::ROOT, UNMOVED)).all(|transform| {
                *own.get_or_insert_with(|| self.view(SketchCell::ROOT, UNMOVED)) <= self.view(cell, transform)
            })
        })
    }

    /// The cells as seen from one of them, in an orientation. Equal views are equal patterns.
    fn view(&self, origin: SketchCell, transform: Transform) -> [u16; MAX_CELLS] {
        let (origin, mut keys) = (origin.point(), [0; MAX_CELLS]);
        let around = Rect::new(origin.x, origin.y, 1, 1).grown(64);
        for (key, cell) in keys.iter_mut().zip(self.live_cells()) {
            let image = transform.apply(cell.point(), around);
            *key = ((image.y - around.y) << 8 | (image.x - around.x)) as u16;
        }
        keys[..self.population].sort_unstable();
        keys
    }
}
