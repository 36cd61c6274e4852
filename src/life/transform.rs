//! Rotations and reflections of a rectangle of cells.

use super::{BitGrid, Point, Rect};

pub(crate) const FLIP_X: u8 = 1;
pub(crate) const FLIP_Y: u8 = 2;
pub(crate) const TRANSPOSE: u8 = 4;

/// Any of the three moves above, of which transposing comes last. A transposed rectangle keeps its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform(pub u8);

impl Transform {
    pub fn transposes(self) -> bool {
        self.0 & TRANSPOSE != 0
    }

    #[inline]
    pub fn apply(self, point: Point, within: Rect) -> Point {
        let x = if self.0 & FLIP_X == 0 { point.x - within.x } else { within.right() - 1 - point.x };
        let y = if self.0 & FLIP_Y == 0 { point.y - within.y } else { within.bottom() - 1 - point.y };
        if self.transposes() { within.corner().offset(y, x) } else { within.corner().offset(x, y) }
    }

    pub fn apply_to_grid(self, grid: &BitGrid) -> BitGrid {
        let rect = grid.rect();
        let flipped = BitGrid::from_rows(rect, |y, row| {
            let y = Self(self.0 & FLIP_Y).apply(Point::new(rect.x, y), rect).y;
            if self.0 & FLIP_X == 0 {
                row.copy_from_slice(grid.row(y));
            } else {
                grid.read_row(Point::new(rect.right() - 64 * row.len() as i64, y), row);
                row.reverse();
                row.iter_mut().for_each(|word| *word = word.reverse_bits());
            }
        });
        if self.transposes() { transposed(&flipped) } else { flipped }
    }
}

fn transposed(grid: &BitGrid) -> BitGrid {
    let Rect { x, y, width, height } = grid.rect();
    let mut result = BitGrid::new(Rect::new(x, y, height, width));
    for (column, top) in (y..y + height as i64).step_by(64).enumerate() {
        for left in (0..width as i64).step_by(64) {
            let mut square: [u64; 64] = std::array::from_fn(|dy| grid.word_at(Point::new(x + left, top + dy as i64)));
            transpose_square(&mut square);
            for (row, word) in (left..width as i64).zip(square) {
                result.row_mut(y + row)[column] = word;
            }
        }
    }
    result
}

/// Swaps the off-diagonal quarters of ever larger squares, as in Warren's Hacker's Delight.
#[inline(always)]
pub(crate) fn transpose_square(rows: &mut [u64; 64]) {
    for level in 0..6 {
        let half = 1 << level;
        let right_halves = !(u64::MAX / ((1 << half) + 1));
        for pair in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper ^ *lower << half) & right_halves;
                (*upper, *lower) = (*upper ^ differ, *lower ^ differ >> half);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::Random;

    #[test]
    fn a_grid_moves_as_its_points_do() {
        let (rect, mut random) = (Rect::new(-5, 9, 131, 70), Random::keyed(1, &[]));
        let grid = BitGrid::from_rows(rect, |_, row| row.fill_with(|| random.word()));
        for transform in (0..8).map(Transform) {
            let expected: BTreeSet<Point> = grid.points().map(|point| transform.apply(point, rect)).collect();
            assert!(transform.apply_to_grid(&grid).points().eq(expected), "{transform:?}");
        }
    }
}
