//! A long exposure of ash: it is run once round, which proves that it repeats, and cut up where no cell ever lives.
//!
//! The *envelope* is every cell that is ever alive. Sets of it that lie three or more apart never affect each other,
//! so each repeats alone and can be looked up by its cells. Nearly always it is enough to look up each island of the
//! envelope: if alone it covers just the same cells, then it causes no birth that its neighbours had held back.

use fearless_simd::prelude::*;

use super::{
    lattice::Lattice,
    shapes::{Shapes, Sighting, Sought},
};
use crate::{
    life::{Point, Rect},
    simulate::logic::{Circuit, Kernel, Row, Vector, load},
};

/// The dead cells around the fence. The second layer reaches four past it, and the generations between three more.
const MARGIN: i64 = 12;
/// The words after the last row, so that any vector may start in it.
const SPARE: usize = 16;
/// The column of an 8×8 square in which the first cell of an island is put, in its top row.
const ANCHOR: usize = 3;
/// An island that reaches the sides or the bottom of its square may go on outside.
const RIM: u64 = 0xff81_8181_8181_8181;

/// Rows of whole words, one after another. Cells are numbered by their bits.
#[derive(Default)]
pub(super) struct Exposure {
    area: Rect,
    stride: usize,
    cells: Vec<u64>,
    envelope: Vec<u64>,
    scratch: [Vec<u64>; 2],
}

impl Exposure {
    /// Runs the lattice's cells until they return, and says after how many generations, if that is at most `longest`.
    /// They must have been seen to stay within the fence for that long.
    pub fn take(&mut self, lattice: &Lattice, longest: u64) -> Option<u64> {
        self.area = lattice.fence().grown(MARGIN);
        self.stride = self.area.width.div_ceil(64) as usize;
        let words = self.stride * self.area.height as usize + SPARE;
        for plane in [&mut self.cells, &mut self.envelope].into_iter().chain(&mut self.scratch) {
            plane.clear();
            plane.resize(words, 0);
        }
        for site in lattice.sites() {
            for (start, word) in lattice.rows(&site) {
                let first = self.number(start);
                let wide = u128::from(word) << (first % 64);
                self.cells[first / 64] |= wide as u64;
                self.cells[first / 64 + 1] |= (wide >> 64) as u64;
            }
        }
        let mut period = None;
        lattice.stepper().run(Expose { exposure: self, longest, period: &mut period });
        period
    }

    fn number(&self, cell: Point) -> usize {
        (cell.y - self.area.y) as usize * 64 * self.stride + (cell.x - self.area.x) as usize
    }

    fn cell(&self, number: usize) -> Point {
        let number = number as u32;
        let width = 64 * self.stride as u32;
        self.area.corner().offset(i64::from(number % width), i64::from(number / width))
    }

    /// Adds the objects of the last exposure to a list. It fails only for an oscillator that swells enormously.
    pub fn identify(
        &mut self,
        period: u64,
        generation: u64,
        shapes: &mut Shapes,
        found: &mut Vec<Sighting>,
    ) -> Option<()> {
        let stride = self.stride;
        let first_found = found.len();
        let mut unread = std::mem::take(&mut self.scratch[0]);
        unread.copy_from_slice(&self.envelope);
        let mut hard = Vec::new();
        for index in 0..unread.len() {
            while unread[index] != 0 {
                let first = 64 * index + unread[index].trailing_zeros() as usize;
                let corner = first - ANCHOR;
                let island = flood(square(&unread, corner, stride));
                let cells = square(&self.cells, corner, stride) & island;
                match (island & RIM == 0)
                    .then(|| shapes.identify_island([cells, island], self.cell(corner), generation))
                {
                    Some(Some(sighting)) => {
                        found.push(sighting);
                        erase(&mut unread, corner, stride, island);
                    }
                    _ => {
                        hard.push(first);
                        take_cluster(&mut unread, first, stride, 1);
                    }
                }
            }
        }
        self.scratch[0] = unread;
        if hard.is_empty() {
            return Some(());
        }

        // An island that is large or leans on another is looked up with all that is near it, counted or not.
        let mut clusters = Vec::new();
        for first in hard {
            let mut cluster = take_cluster(&mut self.envelope, first, stride, 2);
            cluster.retain(|&number| is_set(&self.cells, number));
            cluster.sort_unstable();
            clusters.extend((!cluster.is_empty()).then_some(cluster));
        }
        found.extract_if(first_found.., |island| !is_set(&self.envelope, self.number(island.origin))).for_each(drop);
        for cluster in clusters {
            let cells = Vec::from_iter(cluster.into_iter().map(|number| self.cell(number)));
            found.extend(shapes.identify(&cells, generation, period, Sought::Anything)?);
        }
        Some(())
    }
}

fn is_set(plane: &[u64], number: usize) -> bool {
    plane[number / 64] >> (number % 64) & 1 == 1
}

/// The 8×8 cells from a corner, a byte for each row.
#[inline(always)]
fn square(plane: &[u64], corner: usize, stride: usize) -> u64 {
    let rows = &plane[corner / 64..][..7 * stride + 2];
    let byte =
        |y: usize| ((u128::from(rows[y * stride + 1]) << 64 | u128::from(rows[y * stride])) >> (corner % 64)) as u8;
    u64::from_le_bytes(std::array::from_fn(byte))
}

#[inline]
fn erase(plane: &mut [u64], corner: usize, stride: usize, square: u64) {
    let rows = &mut plane[corner / 64..][..7 * stride + 2];
    for (y, byte) in square.to_le_bytes().into_iter().enumerate().take(7) {
        let wide = u128::from(byte) << (corner % 64);
        rows[y * stride] ^= wide as u64;
        rows[y * stride + 1] ^= (wide >> 64) as u64;
    }
}

/// The island of a square's anchor. It spills from side to side only once it has reached the rim.
#[inline]
fn flood(square: u64) -> u64 {
    let spread = |island: u64| {
        let wide = island | island << 1 | island >> 1;
        (wide | wide << 8 | wide >> 8) & square
    };
    // Most islands are whole by then, which spares a branch that could not be predicted.
    let mut island = spread(spread(spread(1 << ANCHOR)));
    while spread(island) != island {
        island = spread(island);
    }
    island
}

/// Clears and lists the cells that steps of at most `gap` link to one.
fn take_cluster(plane: &mut [u64], first: usize, stride: usize, gap: usize) -> Vec<usize> {
    let mut cluster = Vec::new();
    let mut next = 0;
    let mut centre = is_set(plane, first).then_some(first);
    while let Some(cell) = centre {
        for row in (cell - gap * 64 * stride..).step_by(64 * stride).take(2 * gap + 1) {
            for number in row - gap..=row + gap {
                if is_set(plane, number) {
                    plane[number / 64] ^= 1 << (number % 64);
                    cluster.push(number);
                }
            }
        }
        centre = cluster.get(next).copied();
        next += 1;
    }
    cluster
}

/// Steps all the words as one long row. The margins keep the rows apart.
struct Expose<'a> {
    exposure: &'a mut Exposure,
    longest: u64,
    period: &'a mut Option<u64>,
}

impl Kernel for Expose<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        let Exposure { stride, cells, envelope, scratch: [now, next], .. } = self.exposure;
        let stride = *stride;
        let lanes = Vector::<S>::LEN;
        now.copy_from_slice(cells);
        for generation in 1..=self.longest {
            let mut differences = Vector::<S>::splat(simd, 0);
            for index in (stride + 1..cells.len() - stride - SPARE).step_by(lanes) {
                let words = &now[index - stride - 1..][..2 * stride + lanes + 2];
                let above = row(simd, words);
                let middle = row(simd, &words[stride..]);
                let stepped = circuit.next(simd, [&above, &middle, &row(simd, &words[2 * stride..])]);
                stepped.store_slice(&mut next[index..][..lanes]);
                (stepped | load(simd, &envelope[index..])).store_slice(&mut envelope[index..][..lanes]);
                differences |= stepped ^ load(simd, &cells[index..]);
            }
            if differences.as_slice().iter().all(|&word| word == 0) {
                *self.period = Some(generation);
                return;
            }
            std::mem::swap(now, next);
        }
    }
}

/// The row of the vector that starts at the second word.
#[inline(always)]
fn row<S: Simd>(simd: S, words: &[u64]) -> Row<S> {
    let before = load(simd, words);
    let cells = load(simd, &words[1..]);
    let after = load(simd, &words[2..]);
    Row::new(simd, [(cells << 1) | (before >> 63), cells, (cells >> 1) | (after << 63)])
}
