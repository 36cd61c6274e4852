//! Every way to fill a small window of a still life so that it stays still.
//!
//! A window has 6×6 cells, and the two rings around it are all else that matters. A row of the window is one of 64
//! values, so a set of rows is one word. Given two rows, four look-ups give the set of third rows that keep the middle
//! one unchanged. Fillings are listed from the top row down, among the rows that a pass from the bottom up has left.

use crate::life::{Rule, ones, transpose_square};

pub(super) const SIDE: usize = 6;

/// A window's cells, with cell (x, y) at bit x + 8y.
pub(super) type Filling = u64;

/// The rows of a window and of the two rings around it, each from the outer ring's left edge in bit 0.
pub(super) type Rings = [u16; SIDE + 4];

/// A set of the values that a window's row can take.
type WindowRows = u64;

const INSIDE: u16 = 63 << 2;

/// For each cell of a row, the rows in which it is alive.
const WITH_CELL: [WindowRows; SIDE] = rows_by(true);
/// For each number, the rows with at most so many live cells.
const WITH_AT_MOST: [WindowRows; SIDE] = rows_by(false);

const fn rows_by(is_cell: bool) -> [WindowRows; SIDE] {
    let (mut sets, mut index) = ([0; SIDE], 0);
    while index < 64 * SIDE {
        let (n, row) = (index / 64, index % 64);
        let belongs = if is_cell { row >> n & 1 == 1 } else { row.count_ones() as usize <= n };
        sets[n] |= (belongs as u64) << row;
        index += 1;
    }
    sets
}

/// What a rule allows in three rows.
pub(super) struct Triples {
    /// For each pair of columns of the middle row, the third rows that keep both cells unchanged. The index holds four
    /// cells of the first row, four of the second, and the two of the third that are in the rings on that side.
    pairs: Box<[[WindowRows; 1024]; 4]>,
}

/// What a filling must be like, besides still.
pub(super) struct Bounds {
    /// The cells that keep their state.
    pub fixed: Filling,
    pub most_cells: u32,
    /// The search ends after trying this many rows. Rules in which nearly anything is still would take far more.
    pub most_tries: u32,
    /// Turns the order in which rows are tried.
    pub turn: u32,
}

impl Triples {
    pub fn new(rule: &Rule) -> Self {
        let allowed = |pair: usize, index: usize| {
            let (first, second, rings) = (index & 15, index >> 4 & 15, index >> 8);
            // Bit-sliced over the 64 third rows: the words of their four cells under this pair.
            let third: [WindowRows; 4] = std::array::from_fn(|x| match (2 * pair + x).checked_sub(2) {
                Some(inside) if inside < SIDE => WITH_CELL[inside],
                _ => 0u64.wrapping_sub((rings >> (x % 2) & 1) as u64),
            });
            let keeps = |x: usize| {
                let above = first >> x & 7 | (second >> x & 7) << 3;
                let with = |cells: usize| {
                    (0..3).fold(!0, |set, i| set & if cells >> i & 1 == 1 { third[x + i] } else { !third[x + i] })
                };
                (0..8).filter(|cells| !rule.changes(above | cells << 6)).fold(0, |set, cells| set | with(cells))
            };
            keeps(0) & keeps(1)
        };
        Self { pairs: Box::new(std::array::from_fn(|pair| std::array::from_fn(|index| allowed(pair, index)))) }
    }

    /// The rows that can follow `first` and `second`, between the rings of `third`. It works upwards too, since a rule
    /// is the same upside down.
    #[inline(always)]
    fn after(&self, first: u16, second: u16, third: u16) -> WindowRows {
        let look_up = |pair: usize, rings: u16| {
            self.pairs[pair]
                [usize::from(first >> (2 * pair) & 15 | (second >> (2 * pair) & 15) << 4 | (rings & 3) << 8)]
        };
        look_up(0, third) & look_up(1, 0) & look_up(2, 0) & look_up(3, third >> 8)
    }

    /// Calls `visit` with the fillings, the present one among them, and returns the number of rows tried.
    #[inline(always)]
    pub fn fill(&self, around: &Rings, bounds: &Bounds, mut visit: impl FnMut(Filling)) -> u32 {
        let rings = around.map(|row| row & !INSIDE);
        let whole = |y: usize, row: i64| rings[y + 2] | (row as u16) << 2;
        let free: [WindowRows; SIDE] = std::array::from_fn(|y| {
            let keeping =
                |x: i64| if around[y + 2] >> (x + 2) & 1 == 1 { WITH_CELL[x as usize] } else { !WITH_CELL[x as usize] };
            ones(bounds.fixed >> (8 * y) & 63).fold(!0, |set, x| set & keeping(x))
        });

        // From the bottom up: the last rows that can go under each fifth row, and the fifth under each fourth.
        let (mut sixths, mut fifths, mut fourths, mut tries) = ([0; 64], [0; 64], 0, 0);
        for sixth in ones(self.after(around[9], around[8], rings[7]) & free[5]) {
            for fifth in ones(self.after(around[8], whole(5, sixth), rings[6]) & free[4]) {
                sixths[fifth as usize] |= 1 << sixth;
                let above = self.after(whole(5, sixth), whole(4, fifth), rings[5]) & free[3];
                fourths |= above;
                fifths[fifth as usize] |= above;
                tries += 1;
            }
        }
        transpose_square(&mut fifths);

        let within = |cells_left: u32| WITH_AT_MOST.get(cells_left as usize).map_or(!0, |&rows| rows);
        let turned =
            |rows: WindowRows| ones(rows.rotate_right(bounds.turn)).map(|row| (row + i64::from(bounds.turn)) & 63);
        let next = |y: usize, first: u16, second: u16, filling: Filling| {
            self.after(first, second, rings[y + 2]) & free[y] & within(bounds.most_cells - filling.count_ones())
        };
        let with = |filling: Filling, y: usize, row: i64| (filling | (row as u64) << (8 * y), whole(y, row));
        for (filling, a) in turned(next(0, around[0], around[1], 0)).map(|row| with(0, 0, row)) {
            for (filling, b) in turned(next(1, around[1], a, filling)).map(|row| with(filling, 1, row)) {
                for (filling, c) in ones(next(2, a, b, filling)).map(|row| with(filling, 2, row)) {
                    tries += 1;
                    for fourth in ones(next(3, b, c, filling) & fourths) {
                        let (filling, d) = with(filling, 3, fourth);
                        tries += 1;
                        for fifth in ones(next(4, c, d, filling) & fifths[fourth as usize]) {
                            let (filling, e) = with(filling, 4, fifth);
                            for sixth in ones(next(5, d, e, filling) & sixths[fifth as usize]) {
                                tries += 4;
                                visit(with(filling, 5, sixth).0);
                            }
                            if tries > bounds.most_tries {
                                return tries;
                            }
                        }
                    }
                }
            }
        }
        tries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Random, testing};

    fn fillings(rule: &Rule, around: &Rings, fixed: Filling) -> Vec<Filling> {
        let (bounds, mut found) = (Bounds { fixed, most_cells: 36, most_tries: u32::MAX, turn: 17 }, Vec::new());
        Triples::new(rule).fill(around, &bounds, |filling| found.push(filling));
        found.sort_unstable();
        found
    }

    #[test]
    fn the_fillings_are_those_that_brute_force_finds() {
        let mut total = 0;
        for seed in 0..40 {
            let mut random = Random::keyed(seed, &[]);
            let rule =
                [Rule::LIFE, testing::rule(&mut random, false), "B/S012345-i6".parse().unwrap()][seed as usize % 3];
            let density = if seed % 3 == 2 { 0.3 } else { 0.02 };
            let around: Rings = std::array::from_fn(|_| random.bits(density) as u16 & 1023);
            let free: Vec<usize> = (0..11).map(|_| random.index(SIDE) + 8 * random.index(SIDE)).collect();
            let fixed = !free.iter().fold(0, |cells, bit| cells | 1 << bit);
            let kept = (0..SIDE).fold(0, |cells, y| cells | u64::from(around[y + 2] >> 2 & 63) << (8 * y)) & fixed;
            let is_still = |&filling: &Filling| {
                let mut rows = around.map(usize::from);
                (0..SIDE).for_each(|y| rows[y + 2] = rows[y + 2] & !252 | ((filling >> (8 * y) & 63) as usize) << 2);
                let code = |x: usize, y: usize| (0..3).map(|dy| (rows[y + dy] >> x & 7) << (3 * dy)).sum();
                (0..64).all(|place| !rule.changes(code(place % 8, place / 8)))
            };
            let all =
                (0..1 << free.len()).map(|choice| ones(choice).fold(kept, |cells, i| cells | 1 << free[i as usize]));
            let mut expected: Vec<Filling> = all.filter(is_still).collect();
            expected.sort_unstable();
            expected.dedup();
            assert_eq!(fillings(&rule, &around, fixed), expected, "seed {seed}");
            total += expected.len();
        }
        assert!(total > 1000);
    }
}
