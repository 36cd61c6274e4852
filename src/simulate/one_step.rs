//! One generation of a rectangle of cells, in the rows in which they lie.
//!
//! The engines first rearrange the cells, which takes longer than several generations do.

use fearless_simd::prelude::*;

use super::logic::{Circuit, Kernel, Row, Stepper, Vector, Vectors, load};
use crate::life::{BitGrid, Mask, Rule};

impl Mask {
    /// The cells one generation later: on a torus if `wrap`, and otherwise with dead cells all around. For many
    /// generations, a [`Run`](crate::Run) is quicker.
    ///
    /// ```
    /// use still_life::{Mask, Rect, Rule};
    ///
    /// let blinker = Mask::from_bytes(Rect::new(0, 0, 3, 3), &[0, 0, 0, 1, 1, 1, 0, 0, 0])?;
    /// assert_eq!(blinker.stepped(Rule::LIFE, false).to_bytes(), [0, 1, 0, 0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), still_life::Error>(())
    /// ```
    pub fn stepped(&self, rule: Rule, wrap: bool) -> Self {
        Self(step(&self.0, &Stepper::new(&rule, Vectors::default()), wrap))
    }
}

fn step(cells: &BitGrid, stepper: &Stepper, wrap: bool) -> BitGrid {
    let rect = cells.rect();
    if rect.is_empty() {
        return cells.clone();
    }
    // Each row gets a word before it and room for a cell after it, and there is a further row above and below.
    let (width, height) = (rect.width as usize, rect.height as usize);
    let stride = 2 + width / 64;
    let mut next = vec![0; (stride * height).next_multiple_of(stepper.lanes())];
    let mut padded = vec![0; next.len() + 2 * stride + 2];
    for (y, out) in (-1..=height as i64).zip(padded.chunks_exact_mut(stride)) {
        let row = cells.row(rect.y + if wrap { y.rem_euclid(height as i64) } else { y });
        out[1..][..row.len()].copy_from_slice(row);
        if wrap {
            out[0] = row[(width - 1) / 64] >> ((width - 1) % 64) << 63;
            out[1 + width / 64] |= (row[0] & 1) << (width % 64);
        }
    }
    stepper.run(StepRows { padded: &padded, stride, next: &mut next });
    BitGrid::from_rows(rect, |y, row| row.copy_from_slice(&next[(y - rect.y) as usize * stride..][..row.len()]))
}

/// Steps all the words as one long row, padding and all.
struct StepRows<'a> {
    padded: &'a [u64],
    stride: usize,
    next: &'a mut [u64],
}

impl Kernel for StepRows<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: &mut impl Circuit<S>) {
        for (index, out) in self.next.chunks_exact_mut(Vector::<S>::LEN).enumerate() {
            let words = &self.padded[index * Vector::<S>::LEN..];
            let (above, middle) = (row(simd, words), row(simd, &words[self.stride..]));
            circuit.next(simd, [&above, &middle, &row(simd, &words[2 * self.stride..])]).store_slice(out);
        }
    }
}

/// The row of the vector that starts at the second word.
#[inline(always)]
fn row<S: Simd>(simd: S, words: &[u64]) -> Row<S> {
    let (before, cells, after) = (load(simd, words), load(simd, &words[1..]), load(simd, &words[2..]));
    Row::new(simd, [(cells << 1) | (before >> 63), cells, (cells >> 1) | (after << 63)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Random, Topology, plain, testing};

    #[test]
    fn agrees_with_the_plain_stepper_on_every_set_of_vectors() {
        for seed in 0..140 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, wrap) = (testing::rule(&mut random, true), random.chance(0.5));
            let (width, height) = (1 + seed, 1 + random.below(5));
            let topology: Topology = format!("{}{width},{height}", if wrap { 'T' } else { 'P' }).parse().unwrap();
            let cells = BitGrid::from_rows(topology.grid().unwrap(), |_, row| row.fill_with(|| random.word()));
            let expected = plain::step(&cells.points().collect(), &rule, &topology);
            for (name, vectors) in Vectors::available() {
                let next = step(&cells, &Stepper::new(&rule, vectors), wrap);
                assert!(next.points().eq(expected.iter().copied()), "seed {seed}, {name}");
            }
        }
    }
}
