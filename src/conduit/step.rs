//! One generation of the cells that differ from a background.
//!
//! Only the differences are kept, so a catalyst is placed by changing the background alone, and the work follows the
//! reaction's size and not the arena's.

use fearless_simd::prelude::*;

use super::arena::{BAND, Bitplane, Differing, LEFT_EDGE, RIGHT_EDGE, Reach};
use crate::simulate::{Circuit, Row, Vector, load};

/// For each row of `middle`, the row above it and the row below it.
#[inline(always)]
pub(super) fn beside<S: Simd>([before, middle, after]: [Vector<S>; 3]) -> (Vector<S>, Vector<S>) {
    let above = match Vector::<S>::LEN {
        8 => before.slide::<7>(middle),
        4 => before.slide::<3>(middle),
        _ => before.slide::<1>(middle),
    };
    (above, middle.slide::<1>(after))
}

#[inline(always)]
fn is_zero<S: Simd>(words: Vector<S>) -> bool {
    !words.simd_ne(0).any_true()
}

/// Returns whether any cell still differs. `spare` is overwritten.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    differing: &mut Differing,
    background: &Bitplane,
    spare: &mut Bitplane,
    stride: usize,
) -> bool {
    let Reach { left, right, top, bottom } = differing.reach;
    if right - left > 1 {
        step_across_strips(simd, circuit, differing, background, spare, stride);
        return differing.tighten();
    }
    let lanes = Vector::<S>::LEN;
    let start = left * stride + top;
    let rows = bottom - top;
    let cells = &mut differing.cells[start..][..rows + lanes];
    let still = &background[start - lanes..][..rows + 2 * lanes];
    let (mut before, mut at_rest) = (load(simd, still), load(simd, &still[lanes..]));
    let mut middle = load(simd, cells) ^ at_rest;
    let mut columns = Vector::<S>::splat(simd, 0);
    for row in (0..rows / lanes).map(|vector| vector * lanes) {
        let next_at_rest = load(simd, &still[row + 2 * lanes..]);
        let after = load(simd, &cells[row + lanes..]) ^ next_at_rest;
        let (above, below) = beside::<S>([before, middle, after]);
        // Rules are the same in every turn, so columns may stand for rows. Then each sum serves three cells.
        let column = Row::new(simd, [above, middle, below]);
        let next = circuit.next(simd, [&column.of_previous(), &column, &column.of_next()]);
        // The outermost columns lack neighbours, and nothing has reached them.
        let next = (next ^ at_rest) & (u64::MAX >> 2 << 1);
        next.store_slice(&mut cells[row..][..lanes]);
        columns |= next;
        before = middle;
        middle = after;
        at_rest = next_at_rest;
    }
    let reach = &mut differing.reach;
    reach.top -= BAND * usize::from(cells[0] != 0);
    reach.bottom += BAND * usize::from(cells[rows - 1] != 0);
    if is_zero::<S>(columns & (LEFT_EDGE | RIGHT_EDGE)) { !is_zero::<S>(columns) } else { differing.tighten() }
}

#[inline(always)]
fn step_across_strips<S: Simd>(
    simd: S,
    circuit: &mut impl Circuit<S>,
    differing: &mut Differing,
    background: &Bitplane,
    alive: &mut Bitplane,
    stride: usize,
) {
    let lanes = Vector::<S>::LEN;
    fill_alive(differing, background, alive, stride);
    for run in differing.reach.runs(stride) {
        for index in run.step_by(lanes) {
            let above = Row::new(simd, three_abreast(simd, alive, index - 1, stride));
            let middle = Row::new(simd, three_abreast(simd, alive, index, stride));
            let below = Row::new(simd, three_abreast(simd, alive, index + 1, stride));
            let next = circuit.next(simd, [&above, &middle, &below]) ^ load(simd, &background[index..]);
            next.store_slice(&mut differing.cells[index..][..lanes]);
        }
    }
}

/// Writes the live cells in and around the reach.
#[inline(always)]
pub(super) fn fill_alive(differing: &Differing, background: &Bitplane, alive: &mut Bitplane, stride: usize) {
    let Reach { left, right, top, bottom } = differing.reach;
    for run in (Reach { left: left - 1, right: right + 1, top: top - BAND, bottom: bottom + BAND }).runs(stride) {
        let both = differing.cells[run.clone()]
            .as_chunks::<BAND>()
            .0
            .iter()
            .zip(background[run.clone()].as_chunks::<BAND>().0);
        for (alive, (differs, still)) in alive[run].as_chunks_mut::<BAND>().0.iter_mut().zip(both) {
            for row in 0..BAND {
                alive[row] = differs[row] ^ still[row];
            }
        }
    }
}

/// For each cell of the rows from `index` on: its left neighbour, itself and its right neighbour.
#[inline(always)]
pub(super) fn three_abreast<S: Simd>(simd: S, cells: &[u64], index: usize, stride: usize) -> [Vector<S>; 3] {
    let middle = load(simd, &cells[index..]);
    let west = load(simd, &cells[index - stride..]);
    let east = load(simd, &cells[index + stride..]);
    [middle << 1 | west >> 63, middle, middle >> 1 | east << 63]
}
