//! The circuits of the rules that count neighbours.
//!
//! Each row's three cells are summed once, and the sum serves the rows above and below too. Life then takes 9
//! instructions a vector with ternary logic and 19 without; HighLife 10 and 19.

use fearless_simd::prelude::*;

use super::gates::{Vector, add, has_ternary, ternary, xor_and};

/// For each cell of a vector, its row of three cells. A circuit pays only for the fields that it reads.
#[derive(Clone, Copy)]
pub(crate) struct Row<S: Simd> {
    pub(super) cells: [Vector<S>; 3],
    /// The binary digits of the sum of all three.
    ones: Vector<S>,
    twos: Vector<S>,
    /// The same without the middle cell.
    outer_ones: Vector<S>,
    outer_twos: Vector<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(simd: S, [left, middle, right]: [Vector<S>; 3]) -> Self {
        let (ones, twos) = add(simd, [left, right, middle]);
        Self { cells: [left, middle, right], ones, twos, outer_ones: left ^ right, outer_twos: left & right }
    }

    /// Each cell gets what the cell before it in the word has.
    #[inline(always)]
    pub fn of_previous(&self) -> Self {
        self.map(
            #[inline(always)]
            |word| word + word,
        )
    }

    /// Each cell gets what the cell after it in the word has.
    #[inline(always)]
    pub fn of_next(&self) -> Self {
        self.map(
            #[inline(always)]
            |word| word >> 1,
        )
    }

    /// The row with its cells moved, as `moved` moves those of a vector. That is cheaper than summing them again.
    #[inline(always)]
    pub fn map(&self, moved: impl Fn(Vector<S>) -> Vector<S>) -> Self {
        Self {
            cells: [moved(self.cells[0]), moved(self.cells[1]), moved(self.cells[2])],
            ones: moved(self.ones),
            twos: moved(self.twos),
            outer_ones: moved(self.outer_ones),
            outer_twos: moved(self.outer_twos),
        }
    }
}

pub(crate) trait Circuit<S: Simd> {
    /// The next state of the middle row's cells.
    fn next(&mut self, simd: S, rows: [&Row<S>; 3]) -> Vector<S>;
}

/// The whole 3×3 block as `odd + 2 × (carry + twos) + 4 × fours`, in that order.
#[inline(always)]
fn block_sum<S: Simd>(simd: S, [above, row, below]: [&Row<S>; 3]) -> [Vector<S>; 4] {
    let (odd, carry) = add(simd, [above.ones, row.ones, below.ones]);
    let (twos, fours) = add(simd, [above.twos, row.twos, below.twos]);
    [odd, carry, twos, fours]
}

/// What Life and HighLife ask of the neighbours when there are only two-input gates.
struct Pairs<S: Simd> {
    /// Two or three neighbours, or six or seven.
    two_or_six: Vector<S>,
    /// Of those, the six or seven.
    six: Vector<S>,
    /// The count is odd, or the cell is alive.
    odd_or_alive: Vector<S>,
}

#[inline(always)]
fn pairs<S: Simd>(simd: S, [above, row, below]: [&Row<S>; 3]) -> Pairs<S> {
    let (odd, carry) = add(simd, [above.ones, below.ones, row.outer_ones]);
    Pairs {
        two_or_six: (above.twos ^ below.twos) ^ (row.outer_twos ^ carry),
        six: (above.twos & below.twos) | (row.outer_twos & carry),
        odd_or_alive: odd | row.cells[1],
    }
}

pub(super) struct Life;

impl<S: Simd> Circuit<S> for Life {
    #[inline(always)]
    fn next(&mut self, simd: S, rows: [&Row<S>; 3]) -> Vector<S> {
        if const { has_ternary::<S>() } {
            // These three gates come from an exhaustive search, and have no meaning one by one.
            let [odd, carry, twos, fours] = block_sum(simd, rows);
            let first = ternary::<S, 0x16>(simd, odd, carry, fours);
            let second = ternary::<S, 0xd6>(simd, twos, fours, first);
            ternary::<S, 0x54>(simd, odd, rows[1].cells[1], second)
        } else {
            let Pairs { two_or_six, six, odd_or_alive } = pairs(simd, rows);
            two_or_six & !six & odd_or_alive
        }
    }
}

pub(super) struct HighLife;

impl<S: Simd> Circuit<S> for HighLife {
    #[inline(always)]
    fn next(&mut self, simd: S, rows: [&Row<S>; 3]) -> Vector<S> {
        if const { has_ternary::<S>() } {
            // The block holds three cells, or four with a live middle, or six with a dead one.
            let [odd, carry, twos, fours] = block_sum(simd, rows);
            let four = xor_and(simd, [fours, carry, twos]);
            let wanted = xor_and(simd, [carry ^ twos, four, rows[1].cells[1]]);
            ternary::<S, 0x28>(simd, odd, four, wanted)
        } else {
            let Pairs { two_or_six, six, odd_or_alive } = pairs(simd, rows);
            two_or_six & (six ^ odd_or_alive)
        }
    }
}

/// Any B/S rule, as a polynomial over XOR and AND in the cell and the binary digits of its number of neighbours.
/// Bit 0 of a term's index stands for the cell, and bits 1 to 4 for the digits. Each coefficient is all ones or none.
pub(crate) struct Counting<T = ()>(T);

impl Counting {
    /// Eight neighbours set no other digit, so the terms end there.
    pub const TERMS: usize = 18;

    pub fn terms(birth: u16, survival: u16) -> [u64; Self::TERMS] {
        let next = |index: usize| u64::from([birth, survival][index % 2] >> (index / 2) & 1).wrapping_neg();
        // The Möbius transform: each coefficient sums the outputs for all the subsets of its term.
        std::array::from_fn(|term| (0..=term).filter(|part| part & !term == 0).fold(0, |sum, part| sum ^ next(part)))
    }

    #[inline(always)]
    pub fn on<S: Simd>(simd: S, terms: &[u64; Self::TERMS]) -> Counting<[Vector<S>; Self::TERMS]> {
        let mut vectors = [Vector::<S>::splat(simd, 0); Self::TERMS];
        for (vector, &term) in vectors.iter_mut().zip(terms) {
            *vector = Vector::<S>::splat(simd, term);
        }
        Counting(vectors)
    }
}

/// The polynomial in two variables with these four coefficients.
#[inline(always)]
fn bilinear<S: Simd>(simd: S, terms: &[Vector<S>], x: Vector<S>, y: Vector<S>) -> Vector<S> {
    xor_and(simd, [xor_and(simd, [terms[0], terms[1], x]), xor_and(simd, [terms[2], terms[3], x]), y])
}

impl<S: Simd> Circuit<S> for Counting<[Vector<S>; Counting::TERMS]> {
    #[inline(always)]
    fn next(&mut self, simd: S, [above, row, below]: [&Row<S>; 3]) -> Vector<S> {
        let (terms, alive) = (&self.0, row.cells[1]);
        let (odd, carry) = add(simd, [above.ones, below.ones, row.outer_ones]);
        let (twos, fours) = add(simd, [above.twos, below.twos, row.outer_twos]);
        let by_pairs = [
            bilinear(simd, &terms[0..], alive, odd),
            bilinear(simd, &terms[4..], alive, odd),
            bilinear(simd, &terms[8..], alive, odd),
            bilinear(simd, &terms[12..], alive, odd),
        ];
        let below_eight = bilinear(simd, &by_pairs, twos ^ carry, xor_and(simd, [fours, twos, carry]));
        xor_and(simd, [below_eight, xor_and(simd, [terms[16], terms[17], alive]), fours & (twos & carry)])
    }
}
