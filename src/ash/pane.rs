//! A pane of 24×24 cells, and the inner loop that steps panes four generations at a time.
//!
//! A pane and the nearest eight columns and rows of three neighbours fill a window of 32×32 cells, which is two
//! AVX-512 registers. Each generation spoils a ring of it, so four leave 24×24 again, four cells from where the pane
//! was. There are therefore two *layers* of panes, the second four cells right of and below the first, and each is
//! stepped from the other. A pane is overwritten by its own future of eight generations later, and if that is no
//! change it wakes nobody. So whatever has a period of 1, 2, 4 or 8 costs nothing.
//!
//! A row is a `u32` whose bit 0 is its leftmost cell. Row `y` of the lattice lies in slot `y % 32` of whichever pane
//! holds it, and the eight other slots are empty, so a window is put together by masks alone. Slots are dealt out to
//! the machine's vectors like cards. The rows above and below a vector are then the vectors before and after it, and
//! only the first and the last have to turn their lanes.

use fearless_simd::prelude::*;

use crate::simulate::logic::{Circuit, Row, Vector};

/// The side of a pane, in cells.
pub(super) const SIDE: i64 = 24;
/// The generations from one layer to the other, and the cells between them.
pub(super) const STRIDE: i64 = 4;
/// The slots of a pane repeat after this many panes down.
pub(super) const CYCLE: usize = 4;

pub(super) const SLOTS: usize = 32;
const ROW: u32 = (1 << SIDE) - 1;

pub(super) type Pane = [u32; SLOTS];

#[inline]
pub(super) fn is_empty(pane: &Pane) -> bool {
    pane.iter().fold(0, |any, row| any | row) == 0
}

#[inline]
pub(super) fn population(pane: &Pane) -> u32 {
    pane.iter().map(|row| row.count_ones()).sum()
}

/// Which slots of a pane play which part.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PaneMasks {
    /// The pane's own cells.
    own: Pane,
    /// The eight rows of its window that come from above or below.
    borrowed: Pane,
    /// The eight rows of it that the window above or below takes in turn.
    lent: Pane,
}

/// How rows lie in panes, which depends on the width of the machine's vectors.
pub(super) struct PaneLayout {
    /// Where in a pane each slot lies, and the reverse.
    places: [u8; SLOTS],
    slots: [u8; SLOTS],
    masks: [[PaneMasks; CYCLE]; 2],
}

impl PaneLayout {
    /// For vectors of this many words.
    pub fn new(words: usize) -> Self {
        let lanes = 2 * words;
        let lines = SLOTS / (2 * words);
        let places = std::array::from_fn(|slot| (slot % lines * lanes + slot / lines) as u8);
        let band = |top: i64, height: i64| {
            let mut pane = Pane::default();
            (top..top + height).for_each(|y| pane[usize::from(places[y as usize % SLOTS])] = ROW);
            pane
        };
        let masks = |layer: usize, down: usize| {
            // A whole cycle further down, so that no row is negative.
            let top = SIDE * (CYCLE + down) as i64;
            let edge = 2 * STRIDE;
            match layer {
                0 => PaneMasks { own: band(top, SIDE), borrowed: band(top - STRIDE, edge), lent: band(top, edge) },
                _ => PaneMasks {
                    own: band(top + STRIDE, SIDE),
                    borrowed: band(top + SIDE, edge),
                    lent: band(top + SIDE - STRIDE, edge),
                },
            }
        };
        let masks = [0, 1].map(|layer| std::array::from_fn(|down| masks(layer, down)));
        let slots = std::array::from_fn(|place| (place % lanes * lines + place / lanes) as u8);
        Self { places, slots, masks }
    }

    /// Where in its pane a row of the lattice lies.
    #[inline]
    pub fn place(&self, y: usize) -> usize {
        usize::from(self.places[y % SLOTS]) % SLOTS
    }

    /// How far below `top`, the first row of its pane, the row in a place lies.
    #[inline]
    pub fn row(&self, place: usize, top: usize) -> i64 {
        (usize::from(self.slots[place % SLOTS]).wrapping_sub(top) % SLOTS) as i64
    }
}

/// The most vectors that a window takes.
const MOST_LINES: usize = 8;

const fn lines<S: Simd>() -> usize {
    SLOTS / S::u32s::LEN
}

#[inline(always)]
fn line<S: Simd>(simd: S, pane: &Pane, index: usize) -> S::u32s {
    S::u32s::from_slice(simd, &pane[index * S::u32s::LEN..][..S::u32s::LEN])
}

/// Steps the pane of one layer at a site, from the other layer there and at three neighbours. Of the result, the first
/// is zero unless it has changed, and the others unless the rows, the columns and the corner that it lends have.
#[inline(always)]
pub(super) fn step_pane<S: Simd, const LAYER: usize>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    panes: &mut [[Pane; 2]],
    site: usize,
    stride: usize,
    layout: &PaneLayout,
) -> [u64; 4] {
    let masks = &layout.masks[LAYER][site % CYCLE];
    // One slice of a known length spares most bounds checks.
    let (sites, [site, over, beside, corner]) = match LAYER {
        0 => (&mut panes[site - stride - 1..][..stride + 2], [stride + 1, stride, 1, 0]),
        _ => (&mut panes[site..][..stride + 2], [0, 1, stride, stride + 1]),
    };
    let mut window = [S::u32s::splat(simd, 0); MOST_LINES];
    for (index, rows) in window[..lines::<S>()].iter_mut().enumerate() {
        let borrowed = line(simd, &masks.borrowed, index);
        let near = line(simd, &sites[site][1 - LAYER], index) | line(simd, &sites[over][1 - LAYER], index) & borrowed;
        let far =
            line(simd, &sites[beside][1 - LAYER], index) | line(simd, &sites[corner][1 - LAYER], index) & borrowed;
        *rows = if LAYER == 0 { near << 8 | far >> 16 } else { near | far << 24 };
    }
    for _ in 0..STRIDE {
        evolve(simd, circuit, &mut window);
    }

    let mut changes = S::u32s::splat(simd, 0);
    let mut lent_changes = S::u32s::splat(simd, 0);
    let pane = &mut sites[site][LAYER];
    for (index, &rows) in window[..lines::<S>()].iter().enumerate() {
        let rows = rows & line(simd, &masks.own, index);
        let changed = rows ^ line(simd, pane, index);
        rows.store_slice(&mut pane[index * S::u32s::LEN..][..S::u32s::LEN]);
        changes |= changed;
        lent_changes |= changed & line(simd, &masks.lent, index);
    }
    // The eight columns that the window beside takes are one byte of each row.
    let lent_columns = 0x1111_1111_1111_1111 << (2 * LAYER);
    let changes = busy_bytes(simd, changes);
    let lent_changes = busy_bytes(simd, lent_changes);
    [changes, lent_changes, changes & lent_columns, lent_changes & lent_columns]
}

/// A bit for each byte that is not zero.
#[inline(always)]
fn busy_bytes<S: Simd>(simd: S, rows: S::u32s) -> u64 {
    let bytes: S::u8s = rows.bitcast();
    bytes.simd_eq(S::u8s::splat(simd, 0)).to_bitmask() ^ u64::MAX >> (64 - S::u8s::LEN)
}

/// One generation. It moves the cells a column to the left, so that four leave the pane in the lowest bits.
#[inline(always)]
fn evolve<S: Simd>(simd: S, circuit: &mut impl Circuit<S>, window: &mut [S::u32s; MOST_LINES]) {
    let count = lines::<S>();
    let (first, last) = (row(simd, window[0]), row(simd, window[count - 1]));
    let mut above = last.map(
        #[inline(always)]
        |rows| rows.bitcast::<S::u32s>().rotate_elements_right::<1>().bitcast(),
    );
    let end = first.map(
        #[inline(always)]
        |rows| rows.bitcast::<S::u32s>().rotate_elements_left::<1>().bitcast(),
    );
    let mut middle = first;
    for index in 0..count {
        let below = match count - index {
            1 => end,
            2 => last,
            _ => row(simd, window[index + 1]),
        };
        window[index] = circuit.next(simd, [&above, &middle, &below]).bitcast();
        above = middle;
        middle = below;
    }
}

/// What one row shifts into another lands in columns that are spoilt anyway.
#[inline(always)]
fn row<S: Simd>(simd: S, rows: S::u32s) -> Row<S> {
    let cells: Vector<S> = rows.bitcast();
    Row::new(simd, [cells, cells >> 1, cells >> 2])
}
