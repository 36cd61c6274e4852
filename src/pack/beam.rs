//! Deciding the unknowns in order, and keeping only the least wasteful ways to do so.
//!
//! A path holds its last 64 values in a word, the newest in the highest bit. Two paths that agree on all the values
//! that later blocks look at have the same future, so only the cheaper is kept. Paths stay sorted by that word without
//! any sorting, since those that end in a dead cell come before those that end in a live one. That puts paths with the
//! same future side by side.

use super::waste::{CELL, FORBIDDEN, Waste};
use crate::{census::Unknowns, life::bits::low_bits};

const WORD: usize = u64::BITS as usize;
/// The cut between paths that stay and those that go is judged from about this many.
const SAMPLE: usize = 2048;

#[derive(Clone, Copy, Default)]
struct PartialFilling {
    values: u64,
    /// With the floor.
    cost: i32,
    /// Where the word before is in the history.
    earlier: u32,
}

pub(super) struct PackingBeam {
    width: usize,
    /// Breaks ties.
    salt: u64,
    /// For each unknown, how many values still matter once it is decided.
    spans: Vec<usize>,
    decided: usize,
    paths: Vec<PartialFilling>,
    /// The next paths, by their newest value.
    longer: [Vec<PartialFilling>; 2],
    history: Vec<PartialFilling>,
    /// No filling that was given up for lack of room costs less.
    least_dropped: i32,
}

impl PackingBeam {
    /// Whether every block's unknowns lie within a word of each other.
    pub fn suits(unknowns: &Unknowns) -> bool {
        !unknowns.cells.is_empty() && unknowns.reach() < WORD
    }

    pub fn new(unknowns: &Unknowns, waste: &Waste, width: usize, salt: u64) -> Self {
        let (mut spans, mut oldest) = (vec![0; unknowns.cells.len()], usize::MAX);
        for unknown in (0..spans.len()).rev() {
            spans[unknown] = (unknown + 1).saturating_sub(oldest);
            let blocks = &unknowns.blocks[unknowns.completed_by(unknown)];
            oldest = blocks.iter().fold(oldest, |oldest, block| oldest.min(block.members[0].0));
        }
        let paths = Vec::from_iter(
            (waste.floor <= waste.limit).then(|| PartialFilling { cost: waste.floor, ..PartialFilling::default() }),
        );
        Self {
            width,
            salt,
            spans,
            decided: 0,
            paths,
            longer: Default::default(),
            history: Vec::new(),
            least_dropped: FORBIDDEN,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.paths.is_empty() || self.decided == self.spans.len()
    }

    /// Decides the next unknown, and returns the number of paths extended.
    pub fn step(&mut self, unknowns: &Unknowns, waste: &Waste) -> usize {
        let extended = self.paths.len();
        if self.decided > 0 && self.decided.is_multiple_of(WORD) {
            for path in &mut self.paths {
                self.history.push(*path);
                path.earlier = self.history.len() as u32 - 1;
            }
        }
        self.extend(unknowns, waste);
        self.merge(waste.limit);
        self.narrow();
        self.decided += 1;
        extended
    }

    fn extend(&mut self, unknowns: &Unknowns, waste: &Waste) {
        for (longer, newest) in self.longer.iter_mut().zip([0, 1 << 63]) {
            longer.clear();
            longer.extend(self.paths.iter().map(|&path| PartialFilling { values: path.values >> 1 | newest, ..path }));
        }
        for number in unknowns.completed_by(self.decided) {
            let (members, table) = (&unknowns.blocks[number].members, waste.table(number));
            // Members that follow one another are fetched together, by a rotation and a mask.
            let (mut runs, mut place) = (Vec::new(), 0);
            for run in members.chunk_by(|a, b| a.0 + 1 == b.0) {
                let bit = (WORD - 1 - (self.decided - run[0].0)) as u32;
                runs.push((bit.wrapping_sub(place), low_bits(run.len() as u64) << place));
                place += run.len() as u32;
            }
            let [dead, alive] = &mut self.longer;
            for (dead, alive) in dead.iter_mut().zip(alive) {
                let values = runs.iter().fold(0, |all, &(by, mask)| all | dead.values.rotate_right(by) & mask) as usize;
                dead.cost = (dead.cost + table[values % 512]).min(FORBIDDEN);
                alive.cost = (alive.cost + table[(values | 1 << (place - 1)) % 512]).min(FORBIDDEN);
            }
        }
    }

    /// Orders paths by cost, and then by chance.
    #[inline]
    fn rank(path: &PartialFilling, salt: u64) -> u64 {
        (path.cost as u64) << 32 | (path.values ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
    }

    /// Keeps the best of each future, if it is within the limit.
    fn merge(&mut self, limit: i32) {
        let matters = !low_bits((WORD - self.spans[self.decided]) as u64);
        self.paths.clear();
        for longer in &mut self.longer {
            keep(longer, |path| path.cost <= limit);
            for path in longer {
                match self.paths.last_mut() {
                    Some(last) if (last.values ^ path.values) & matters == 0 => {
                        *last = std::cmp::min_by_key(*last, *path, |path| Self::rank(path, self.salt));
                    }
                    _ => self.paths.push(*path),
                }
            }
        }
    }

    fn narrow(&mut self) {
        if self.paths.len() <= self.width {
            return;
        }
        let stride = (self.paths.len() / SAMPLE) | 1;
        let mut sample = Vec::from_iter(self.paths.iter().step_by(stride).map(|path| Self::rank(path, self.salt)));
        let cut = *sample.select_nth_unstable((self.width - 1) / stride).1;
        self.least_dropped = self.least_dropped.min((cut >> 32) as i32);
        keep(&mut self.paths, |path| Self::rank(path, self.salt) <= cut);
    }

    /// Once finished, the values of the best filling found.
    pub fn best(&self) -> Option<Vec<bool>> {
        let mut path = self.paths.first()?;
        let (mut values, mut end) = (vec![false; self.decided], self.decided);
        for unknown in (0..self.decided).rev() {
            values[unknown] = path.values >> (WORD - (end - unknown)) & 1 == 1;
            if unknown > 0 && unknown.is_multiple_of(WORD) {
                path = &self.history[path.earlier as usize];
                end = unknown;
            }
        }
        Some(values)
    }

    /// Once finished, a number of dead cells that no filling goes below.
    pub fn fewest_dead(&self, waste: &Waste) -> u64 {
        let found = self.paths.first().map_or(waste.limit + 1, |path| path.cost);
        (found.min(self.least_dropped) as u64).div_ceil(CELL as u64)
    }
}

/// As `Vec::retain`, without a branch, since which paths stay is as good as random.
fn keep(paths: &mut Vec<PartialFilling>, stays: impl Fn(&PartialFilling) -> bool) {
    let mut kept = 0;
    for index in 0..paths.len() {
        let path = paths[index];
        paths[kept] = path;
        kept += usize::from(stays(&path));
    }
    paths.truncate(kept);
}
