//! Covering a board with tiles, round after round, on all threads.
//!
//! A round's tiles read the board as the round found it, and draw on streams keyed by round and tile. So neither
//! their order nor their threads affect the result. Each round shifts the tiles, to mend where the last ones met.

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    kernel::Costs,
    noise::Noise,
    tile::{MAX_SIDE, Tile, TileContext},
    tuning::{self, Weights},
};
use crate::{
    life::{BitGrid, NeighbourCounts, Point, Random, Rect, Symmetry},
    search::Field,
};

pub(super) struct Rounds {
    pub level: Level,
    seed: u64,
    counts: NeighbourCounts,
    noise: Noise,
    /// Those of this round, and of all after the first.
    weights: Weights,
    later_weights: Weights,
    costs: Costs,
    followers: Option<BitGrid>,
    round: u64,
    cells_before: BitGrid,
    violations_before: u64,
    /// The tiles of this round that have not been started, the next one last.
    waiting: Vec<Rect>,
    /// A tile that a small slice has left half done.
    started: Option<Tile>,
}

impl Rounds {
    /// `None` if tiles cannot work in the field's rule, or would not pay.
    pub fn new(field: &Field, noise: Noise, seed: u64, stays_close: bool) -> Option<Self> {
        let rule = field.board.rule();
        let counts = rule.counts().filter(|_| Self::would_pay(field, tuning::FEWEST_VIOLATIONS_FOR_TILES))?;
        let (cells, later_weights) = (field.rect().area(), Weights::new(&rule, counts, stays_close));
        let is_soup = cells >= tuning::FEWEST_CELLS_OF_SOUP
            && field.violations as f64 >= tuning::VIOLATIONS_OF_SOUP * cells as f64;
        let inside = field.rect().grown(if field.wraps() { 0 } else { -tuning::RIM });
        let fitted = Weights::for_soup(&rule, stays_close).filter(|_| is_soup && !inside.is_empty());
        let weights = fitted.unwrap_or(later_weights);
        let followers = (field.symmetry != Symmetry::C1).then(|| field.symmetry.leaders(field.rect()).inverted());
        let mut rounds = Self {
            level: Level::new(),
            seed,
            counts,
            noise,
            weights,
            later_weights,
            costs: Costs::new(counts, weights, noise),
            followers,
            round: 0,
            cells_before: field.board.cells.clone(),
            violations_before: field.violations,
            waiting: Vec::new(),
            started: None,
        };
        rounds.lay_tiles(field, if fitted.is_some() { inside } else { field.rect() });
        Some(rounds)
    }

    fn would_pay(field: &Field, fewest_violations: u64) -> bool {
        let spread_thin = field.rect().area() as u64 / tuning::MOST_CELLS_PER_VIOLATION;
        field.violations >= spread_thin.max(fewest_violations)
    }

    pub fn set_noise(&mut self, noise: Noise) {
        self.noise = noise;
        self.costs = Costs::new(self.counts, self.weights, noise);
    }

    fn lay_tiles(&mut self, field: &Field, area: Rect) {
        // The shifts are 0, 1/2, 1/4, 3/4, 1/8, … of a tile.
        let shift_in_256ths = u64::from((self.round as u8).reverse_bits());
        let cuts = |start: i64, length: u64| -> Vec<i64> {
            let side = length.div_ceil(length.div_ceil(MAX_SIDE));
            let shift = if side == length && !field.wraps() { 0 } else { (side * shift_in_256ths / 256) as i64 };
            let (first, last) = if field.wraps() { (shift, length as i64 + shift) } else { (0, length as i64) };
            let inner = (shift..last).step_by(side as usize).filter(|&cut| cut > first);
            [first].into_iter().chain(inner).chain([last]).map(|cut| start + cut).collect()
        };
        let (columns, rows) = (cuts(area.x, area.width), cuts(area.y, area.height));
        let tiles = rows.windows(2).flat_map(|y| columns.windows(2).map(|x| Rect::between(x[0], y[0], x[1], y[1])));
        self.waiting = tiles.rev().collect();
    }

    /// Does about `work` microseconds, and says whether there is more for tiles to do.
    pub fn advance(&mut self, field: &mut Field, home: Option<&BitGrid>, work: u64) -> bool {
        let around = TileContext { field, cells: &self.cells_before, home, followers: self.followers.as_ref() };
        let load = |rect: Rect| {
            let keys = [self.round, rect.x.abs_diff(field.rect().x), rect.y.abs_diff(field.rect().y)];
            Tile::load(&around, rect, Random::keyed(self.seed, &keys))
        };
        let work_on = |tile: &mut Tile, toggles: u64| (tile.advance(self.level, &self.costs, toggles), tile.cells());
        // The cells wait here until all are done, so a limit on their number keeps the memory flat.
        let whole_tiles = (work / tuning::WORK_PER_TILE).min(256) as usize;
        let results: Vec<(u64, BitGrid)> = if whole_tiles == 0 || self.started.is_some() {
            let mut tile = self.started.take().or_else(|| self.waiting.pop().map(load));
            let results = tile.iter_mut().map(|tile| work_on(tile, work)).collect();
            self.started = tile.filter(|tile| !tile.is_finished());
            results
        } else {
            let rects = self.waiting.split_off(self.waiting.len().saturating_sub(whole_tiles));
            rects.into_par_iter().with_max_len(1).map(|rect| work_on(&mut load(rect), u64::MAX)).collect()
        };
        for (steps, cells) in results.into_iter().filter(|&(steps, _)| steps > 0) {
            paste(field, &cells);
            field.steps += steps;
        }
        field.violations = self.estimate_violations(field);
        self.started.is_some() || !self.waiting.is_empty() || self.next_round(field)
    }

    /// They are counted when the round ends. Until then, this must not claim that the board is still.
    fn estimate_violations(&self, field: &Field) -> u64 {
        let waiting: u128 = self.waiting.iter().map(|tile| tile.area()).sum();
        let in_waiting = (u128::from(self.violations_before) * waiting / field.rect().area()) as u64;
        let in_started = self.started.as_ref().map_or(0, |tile| tile.violations(&self.costs));
        (in_waiting + in_started * field.symmetry.transforms().len() as u64).max(1)
    }

    fn next_round(&mut self, field: &mut Field) -> bool {
        if let Some(followers) = &self.followers {
            field.board.cells.combine(followers, |cells, followers| cells & !followers);
            field.board.cells = field.symmetry.with_images(&field.board.cells);
        }
        field.recount();
        let has_helped = field.violations < self.violations_before - self.violations_before / 4;
        if !has_helped || !Self::would_pay(field, tuning::FEWEST_VIOLATIONS_FOR_A_ROUND) {
            return false;
        }
        self.round += 1;
        self.violations_before = field.violations;
        self.cells_before.combine(&field.board.cells, |_, now| now);
        if self.round == 1 {
            self.weights = self.later_weights;
            self.set_noise(self.noise);
        }
        self.lay_tiles(field, field.rect());
        true
    }
}

/// Copies a tile's cells to the board. On a torus, what reaches past an edge lands at the opposite one.
fn paste(field: &mut Field, tile: &BitGrid) {
    let board = field.rect();
    for (laps_x, laps_y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let corner =
            Point::new(tile.rect().x - laps_x * board.width as i64, tile.rect().y - laps_y * board.height as i64);
        field.board.cells.paste(tile, corner);
    }
}
