//! Violations and hints, defined once for patterns, boards and searches.

use super::{HintTable, Point, Rect, Result, Rule, Strips, StripsBuilder, Topology, bits, merge_rows};

/// What toggling a free cell next to a violation would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The cell.
    pub cell: Point,
    /// Violations after toggling it, minus violations now.
    pub delta: i32,
}

/// Cells under a rule and a topology, however they are stored.
pub(crate) trait World {
    fn rule(&self) -> &Rule;

    fn topology(&self) -> &Topology;

    /// Fills `out` with the stored cells from `start` rightwards.
    fn read_row(&self, start: Point, out: &mut [u64]);

    /// Whether a neighbour at `point`, up to one cell off a finite grid, is alive.
    fn neighbour_is_alive(&self, point: Point) -> bool {
        self.topology().fold(point).is_some_and(|cell| {
            let mut word = [0];
            self.read_row(cell, &mut word);
            word[0] & 1 == 1
        })
    }

    /// As `read_row`, with the ring of cells around a finite grid filled in from the edges joined to it.
    fn read_joined_row(&self, start: Point, out: &mut [u64]) {
        self.read_row(start, out);
        let Some(grid) = self.topology().grid() else { return };
        let wanted = Rect::new(start.x, start.y, 64 * out.len() as u64, 1).intersection(grid.grown(1));
        let join = |point: Point| {
            let at = (point.x - start.x) as usize;
            out[at / 64] |= u64::from(self.neighbour_is_alive(point)) << (at % 64);
        };
        if (grid.y..grid.bottom()).contains(&start.y) {
            let ends = [grid.x - 1, grid.right()].map(|x| Point::new(x, start.y));
            ends.into_iter().filter(|&end| wanted.contains(end)).for_each(join);
        } else {
            wanted.points().for_each(join);
        }
    }

    /// Calls `visit` with each row of `area`, its cells now and its cells a generation later. On a finite grid,
    /// `area` lies within the grid.
    fn step_rows(&self, area: Rect, mut visit: impl FnMut(i64, &[u64], &[u64])) {
        let words = area.width.div_ceil(64) as usize;
        let mut rows = [(); 3].map(|()| vec![0; words + 1]);
        let (mut now, mut next) = (vec![0; words], vec![0; words]);
        for y in area.y - 2..area.bottom() {
            rows.rotate_left(1);
            self.read_joined_row(Point::new(area.x - 1, y + 1), &mut rows[2]);
            if y < area.y {
                continue;
            }
            for i in 0..words {
                let pairs = rows.each_ref().map(|row| u128::from(row[i]) | u128::from(row[i + 1]) << 64);
                let block: [u64; 9] = std::array::from_fn(|bit| (pairs[bit / 3] >> (bit % 3)) as u64);
                now[i] = block[4];
                next[i] = self.rule().next_word(block);
            }
            bits::truncate(&mut now, area.width);
            bits::truncate(&mut next, area.width);
            visit(y, &now, &next);
        }
    }

    /// `mix` of each word of cells now and a generation later, over `areas`, which are in reading order.
    fn step_and_mix(&self, areas: impl IntoIterator<Item = Rect>, mix: impl Fn(u64, u64) -> u64) -> Result<Strips> {
        let mut builder = StripsBuilder::default();
        let (mut mixed, mut stored) = (Vec::new(), Ok(()));
        for area in areas {
            self.step_rows(area, |y, now, next| {
                mixed.clear();
                mixed.extend(now.iter().zip(next).map(|(&now, &next)| mix(now, next)));
                if stored.is_ok() {
                    stored = builder.push_words(Point::new(area.x, y), &mixed);
                }
            });
        }
        stored.map(|()| builder.finish())
    }

    /// The neighbourhood code of a cell, had the cells in `toggled` been toggled.
    fn code_after(&self, cell: Point, toggled: &[Point]) -> usize {
        cell.code(|point| {
            let is_toggled = self.topology().fold(point).is_some_and(|cell| toggled.contains(&cell));
            self.neighbour_is_alive(point) != is_toggled
        })
    }

    /// The violations that toggling these cells together can touch: how many there are before, and after. This is
    /// slow, and right even where cells are each other's neighbours, or their own.
    fn recount(&self, toggled: &[Point]) -> (i32, i32) {
        let blocks = toggled.iter().flat_map(|cell| cell.block());
        let mut touched: Vec<Point> = blocks.filter_map(|point| self.topology().fold(point)).collect();
        touched.sort_unstable();
        touched.dedup();
        let count = |toggled| touched.iter().filter(|&&c| self.rule().changes(self.code_after(c, toggled))).count();
        (count(&[]) as i32, count(toggled) as i32)
    }

    /// The hint of each cell in `areas` that is next to a violation and for which `is_free` holds.
    fn hints_in(&self, areas: impl IntoIterator<Item = Rect>, is_free: impl Fn(Point) -> bool) -> Vec<Hint> {
        const PIECE: usize = 60;
        let table = HintTable::new(self.rule());
        let away_from_edges = self.topology().grid().map(|grid| grid.grown(-1));
        let mut hints = Vec::new();
        let pieces = areas.into_iter().flat_map(|area| {
            let starts =
                (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).step_by(PIECE).map(move |x| (x, y)));
            starts.map(move |(x, y)| Rect::new(x, y, PIECE as u64, 1).intersection(area))
        });
        for piece in pieces {
            let mut rows = [0; 5];
            for (dy, row) in (-2..).zip(&mut rows) {
                self.read_joined_row(piece.corner().offset(-2, dy), std::slice::from_mut(row));
            }
            for cell in piece.points() {
                let (before, delta) = if away_from_edges.is_none_or(|inner| inner.contains(cell)) {
                    let [[effect]] = table.effects::<1>(&rows.map(|row| row >> (cell.x - piece.x)));
                    (effect.before.into(), effect.delta.into())
                } else {
                    let (before, after) = self.recount(&[cell]);
                    (before, after - before)
                };
                if before > 0 && is_free(cell) {
                    hints.push(Hint { cell, delta });
                }
            }
        }
        hints
    }
}

/// A word that is stepped in a row of its own takes as long as this many in a dense area.
const SCATTERED_COST: u64 = 24;

/// A world whose cells are strips, so that work can follow the cells however far apart they are.
pub(crate) struct SparseWorld<'a> {
    pub cells: &'a Strips,
    pub rule: Rule,
    pub topology: Topology,
}

impl SparseWorld<'_> {
    /// Areas in reading order that cover every cell that is in `set` or a neighbour of one.
    pub fn around(&self, set: &Strips) -> Vec<Rect> {
        let Some(grid) = self.topology.grid() else { return merge_rows(set.surroundings(1)) };
        let inner = grid.grown(-1);
        let on_edge = set.words().filter(|(start, _)| !inner.encloses(Rect::new(start.x, start.y, 64, 1)));
        let edge_cells = on_edge.flat_map(|(start, word)| bits::ones(word).map(move |dx| start.offset(dx, 0)));
        let across = edge_cells.filter(|&cell| !inner.contains(cell)).flat_map(Point::block);
        let across = across.filter_map(|point| self.topology.fold(point)).map(|cell| Rect::new(cell.x, cell.y, 1, 1));
        merge_rows(set.surroundings(1).map(|row| row.intersection(grid)).chain(across))
    }

    /// On the open plane, one area around all the cells and its cost, if that is quicker to step than row by row.
    fn dense_area(&self) -> Option<(Rect, u64)> {
        let area = self.cells.bounds()?.grown(1);
        let cost = (area.width / 64 + 2).saturating_mul(area.height);
        (self.topology.grid().is_none() && cost <= SCATTERED_COST * self.cells.word_count()).then_some((area, cost))
    }

    /// About the time that a step takes, in words of a dense area.
    pub fn step_cost(&self) -> u64 {
        match self.topology.grid() {
            Some(grid) if self.rule.has_b0() => (grid.width / 64 + 2).saturating_mul(grid.height),
            _ => self.dense_area().map_or(SCATTERED_COST * self.cells.word_count(), |(_, cost)| cost),
        }
    }

    fn active_areas(&self) -> Vec<Rect> {
        match self.topology.grid() {
            Some(grid) if self.rule.has_b0() => vec![grid],
            Some(_) => self.around(self.cells),
            None => self.dense_area().map_or_else(|| self.around(self.cells), |(area, _)| vec![area]),
        }
    }

    pub fn step(&self) -> Result<Strips> {
        self.step_and_mix(self.active_areas(), |_, next| next)
    }

    pub fn violations(&self) -> Result<Strips> {
        self.step_and_mix(self.active_areas(), |now, next| now ^ next)
    }
}

impl World for SparseWorld<'_> {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn topology(&self) -> &Topology {
        &self.topology
    }

    fn read_row(&self, start: Point, out: &mut [u64]) {
        self.cells.read_row(start, out);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::{Random, plain, testing};

    #[test]
    fn a_step_agrees_with_the_plain_stepper() {
        for seed in 0..300 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, topology, alive) = testing::world(&mut random, 140, 7);
            let cells = Strips::from_points(alive.iter().copied()).unwrap();
            let next = SparseWorld { cells: &cells, rule, topology }.step().unwrap();
            assert!(next.points().eq(plain::step(&alive, &rule, &topology)), "seed {seed}: {rule}{topology}");
        }
    }

    #[test]
    fn hints_agree_with_a_recount_of_the_whole_world() {
        for seed in 0..200 {
            let mut random = Random::keyed(seed, &[]);
            let (rule, topology, alive) = testing::world(&mut random, 8, 6);
            let area = topology.grid().unwrap_or(Rect::centred(12, 10));
            let now = plain::violations(&alive, &rule, &topology);
            let near = |cell: &Point| cell.block().iter().filter_map(|&p| topology.fold(p)).any(|p| now.contains(&p));
            let expected = area.points().filter(near).map(|cell| {
                let after = plain::violations(&(&alive ^ &BTreeSet::from([cell])), &rule, &topology);
                Hint { cell, delta: after.len() as i32 - now.len() as i32 }
            });

            let cells = Strips::from_points(alive.iter().copied()).unwrap();
            let world = SparseWorld { cells: &cells, rule, topology };
            let hints = world.hints_in(world.around(&world.violations().unwrap()), |_| true);
            assert_eq!(hints, expected.collect::<Vec<_>>(), "seed {seed}: {rule}{topology}");
        }
    }
}
