//! The algorithm of Paul Callahan's applet.
//!
//! Candidates are the free cells with a violation in their 3×3 block. With probability `noise` any candidate is
//! toggled, and otherwise one with the lowest hint. There is no backtracking.

use super::{Field, patience::Patience};
use crate::life::{Board, Point, Random, Rect};

pub(crate) struct Classic {
    pub field: Field,
    pub noise: f64,
    candidates: Candidates,
    /// The rows that have been looked at for the first candidates.
    surveyed_rows: u64,
    random: Random,
    patience: Patience,
    stalled: bool,
}

impl Classic {
    /// The memory of the candidates' tables, and of their lists, to which a live cell may add the 5×5 around it.
    pub fn bits_per_cell(board: &Board) -> u64 {
        8 + 32 + (25 * 64 * board.population()).div_ceil(board.rect().area() as u64).min(64)
    }

    pub fn new(field: Field, noise: f64, seed: u64) -> Self {
        let rect = field.rect();
        Self {
            noise,
            candidates: Candidates::new(rect, 9 * field.symmetry.transforms().len() as i32),
            surveyed_rows: 0,
            random: Random::keyed(seed, &[]),
            patience: Patience::new(2_000_000 + 8 * rect.area() as u64),
            stalled: false,
            field,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.field.violations == 0 || self.stalled
    }

    /// Makes up to `toggles` toggles. On a large board, the first calls only look for candidates.
    pub fn advance(&mut self, toggles: u64) {
        if self.is_finished() || !self.survey(toggles.saturating_mul(16).max(1 << 16)) {
            return;
        }
        for _ in 0..toggles {
            let Some((cell, hint)) = self.candidates.choose(self.noise, &mut self.random) else { return };
            self.field.toggle(cell, hint);
            self.refile_around(cell);
            self.stalled = self.patience.has_run_out(self.field.steps, self.field.violations);
            if self.stalled {
                return;
            }
        }
    }

    /// Files about `cells` more cells, and says whether all have been filed.
    fn survey(&mut self, cells: u64) -> bool {
        let rect = self.field.rect();
        let until = rect.height.min(self.surveyed_rows.saturating_add(cells.div_ceil(rect.width)));
        while self.surveyed_rows < until {
            let y = rect.y + self.surveyed_rows as i64 + 2;
            (rect.x..rect.right()).step_by(5).for_each(|x| self.refile_around(Point::new(x + 2, y)));
            self.surveyed_rows += 5;
        }
        self.surveyed_rows >= rect.height
    }

    /// A toggle changes the hints of the 5×5 square around it, and by symmetry those around its images.
    fn refile_around(&mut self, centre: Point) {
        let (symmetry, rect) = (self.field.symmetry, self.field.rect());
        self.field.for_each_hint::<5>(centre, |cell, hint| self.candidates.file(symmetry.leader(cell, rect), hint));
    }
}

/// The candidates in one bucket for each hint, so that filing and choosing take constant time.
struct Candidates {
    rect: Rect,
    largest_hint: i32,
    buckets: Vec<Vec<u32>>,
    /// For each cell, one more than its bucket, or 0.
    bucket_of: Vec<u8>,
    slot_of: Vec<u32>,
}

impl Candidates {
    fn new(rect: Rect, largest_hint: i32) -> Self {
        let (cells, buckets) = (rect.area() as usize, vec![Vec::new(); 2 * largest_hint as usize + 1]);
        Self { rect, largest_hint, buckets, bucket_of: vec![0; cells], slot_of: vec![0; cells] }
    }

    #[inline]
    fn file(&mut self, cell: Point, hint: Option<i32>) {
        let index = (cell.y - self.rect.y) as usize * self.rect.width as usize + (cell.x - self.rect.x) as usize;
        let new = hint.map_or(0, |hint| (hint + self.largest_hint + 1) as u8);
        let old = std::mem::replace(&mut self.bucket_of[index], new);
        if old == new {
            return;
        }
        if old != 0 {
            let (bucket, slot) = (&mut self.buckets[usize::from(old - 1)], self.slot_of[index]);
            bucket.swap_remove(slot as usize);
            if let Some(&moved) = bucket.get(slot as usize) {
                self.slot_of[moved as usize] = slot;
            }
        }
        if new != 0 {
            let bucket = &mut self.buckets[usize::from(new - 1)];
            self.slot_of[index] = bucket.len() as u32;
            bucket.push(index as u32);
        }
    }

    fn choose(&self, noise: f64, random: &mut Random) -> Option<(Point, i32)> {
        let best = self.buckets.iter().find(|bucket| !bucket.is_empty())?;
        // Counted from the best candidates on, a rank below their number picks among those alone.
        let pool = if random.chance(noise) { self.buckets.iter().map(Vec::len).sum() } else { best.len() };
        let mut rank = random.index(pool);
        for (hint, bucket) in (-self.largest_hint..).zip(&self.buckets) {
            if let Some(&index) = bucket.get(rank) {
                let width = self.rect.width as u32;
                return Some((self.rect.corner().offset((index % width).into(), (index / width).into()), hint));
            }
            rank -= bucket.len();
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rule, Symmetry};

    #[test]
    fn the_first_toggle_has_the_applets_frequencies() {
        const TRIALS: u64 = 6000;
        let mut board = Board::new(7, 7, Rule::LIFE).unwrap();
        (2..5).for_each(|x| board.set(Point::new(x, 3), true));
        board.set_fixed(Point::new(2, 2), true);
        let hints = board.hints(board.rect());
        let lowest = hints.iter().map(|hint| hint.delta).min().unwrap();
        let ties = hints.iter().filter(|hint| hint.delta == lowest).count();
        assert!(1 < ties && ties < hints.len());

        for noise in [0.0, 1.0 / 3.0, 1.0] {
            let first_toggle = |seed| {
                let mut search = Classic::new(Field::new(board.clone(), Symmetry::C1).unwrap(), noise, seed);
                search.advance(1);
                search.field.board.cells.combine(&board.cells, |after, before| after ^ before);
                search.field.board.live_cells().next().unwrap()
            };
            let toggles: Vec<Point> = (0..TRIALS).map(first_toggle).collect();
            assert!(toggles.iter().all(|&cell| hints.iter().any(|hint| hint.cell == cell)));
            for hint in &hints {
                let greedy = if hint.delta == lowest { (1.0 - noise) / ties as f64 } else { 0.0 };
                let expected = TRIALS as f64 * (greedy + noise / hints.len() as f64);
                let seen = toggles.iter().filter(|&&cell| cell == hint.cell).count() as f64;
                assert!((seen - expected).abs() <= 4.0 * expected.sqrt(), "{hint:?}: {seen}, not {expected}");
            }
        }
    }
}
