//! The engine for chaos on the open plane: tiles of 48×48 cells, of which only the restless are stepped.
//!
//! A round takes a tile through eight generations. If neither it nor the cells around it came out different from how
//! they went in, the next round would change nothing either, so the tile sleeps: what is empty, still or of period 2,
//! 4 or 8 costs nothing.

mod round;

use num_bigint::BigUint;
use rayon::prelude::*;
use round::{Around, HALO, OWN, Reach, Round, SIDE, Square};
use rustc_hash::FxHashMap;

use super::{Cells, EngineSetup, Evolver, Stride, capped, tuning::MIN_TILES_TO_SHARE};
use crate::life::{
    BitGrid, Error, Point, Rect, Result, Strips, StripsBuilder, ones,
    tree::{Store, Tree},
};

/// Two squares, the links, and the entry in the map.
const TILE_BYTES: u64 = 2 * size_of::<Square>() as u64 + 128;

/// A tile's own entry in `Around`.
const MIDDLE: usize = 4;

/// Tiles are numbers, and each list has an entry for each. Tile 0 is the dead one that stands for all absent tiles.
pub(super) struct Tiles {
    setup: EngineSetup,
    /// The cells now and after the round. A tile that sleeps is the same in both.
    now: Vec<Square>,
    next: Vec<Square>,
    around: Vec<Around>,
    changes: Vec<Reach>,
    corners: Vec<Point>,
    /// One bit for each tile.
    awake: Vec<u64>,
    by_corner: FxHashMap<Point, u32>,
    unused: Vec<u32>,
    /// The generations in the last round. Tiles only sleep through rounds of the same length.
    round_length: u32,
}

impl Tiles {
    pub fn new(setup: &EngineSetup, cells: &Strips) -> Result<Self> {
        let mut tiles = Self {
            setup: setup.clone(),
            now: vec![Square::default()],
            next: vec![Square::default()],
            around: vec![Around::default()],
            changes: vec![0],
            corners: vec![Point::default()],
            awake: vec![0],
            by_corner: FxHashMap::default(),
            unused: Vec::new(),
            round_length: 0,
        };
        for (start, word) in cells.words() {
            let (x, y) = (start.x.rem_euclid(SIDE), start.y.rem_euclid(SIDE));
            for left in [0, SIDE, 2 * SIDE] {
                let row = ((u128::from(word) << x >> left) as u64) << HALO & OWN;
                if row != 0 {
                    let tile = tiles.tile_at(start.offset(left - x, -y));
                    *tiles.now[tile as usize].row_mut(y) |= row;
                }
            }
            tiles.check_room()?;
        }
        Ok(tiles)
    }

    /// The tiles in use.
    pub fn count(&self) -> usize {
        self.by_corner.len()
    }

    fn check_room(&self) -> Result<()> {
        if self.now.len() as u64 * TILE_BYTES > self.setup.memory {
            return Err(self.setup.out_of_memory("the pattern"));
        }
        Ok(())
    }

    /// The tile with this top left cell, which is made if there is none.
    fn tile_at(&mut self, corner: Point) -> u32 {
        if let Some(&tile) = self.by_corner.get(&corner) {
            return tile;
        }
        let tile = self.unused.pop().unwrap_or_else(|| {
            [&mut self.now, &mut self.next].into_iter().for_each(|squares| squares.push(Square::default()));
            self.around.push(Around::default());
            self.changes.push(0);
            self.corners.push(corner);
            self.awake.resize(self.now.len().div_ceil(64), 0);
            self.now.len() as u32 - 1
        });
        self.by_corner.insert(corner, tile);
        self.corners[tile as usize] = corner;
        for side in 0..9 {
            let other = self.by_corner.get(&beside(corner, side)).copied().unwrap_or(0);
            self.around[tile as usize][side] = other;
            self.around[other as usize][8 - side] = tile;
        }
        tile
    }

    fn remove(&mut self, tile: usize) {
        for (side, other) in self.around[tile].into_iter().enumerate() {
            self.around[other as usize][8 - side] = 0;
        }
        self.by_corner.remove(&self.corners[tile]);
        self.unused.push(tile as u32);
    }

    #[inline]
    fn wake(&mut self, tile: usize, reach: Reach) {
        for side in ones(reach.into()).map(|side| side as usize) {
            let other = match self.around[tile][side] {
                0 => self.tile_at(beside(self.corners[tile], side)),
                other => other,
            };
            self.awake[other as usize / 64] |= 1 << (other % 64);
        }
    }

    fn awake_count(&self) -> u64 {
        self.awake.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Wakes whatever could change in a round of a new length.
    fn prepare(&mut self, generations: u32) -> Result<()> {
        if self.round_length != generations {
            for tile in 1..self.now.len() {
                self.wake(tile, self.now[tile].reach());
                self.check_room()?;
            }
            self.round_length = generations;
        }
        self.check_room()
    }

    fn round(&mut self, awake_count: u64) {
        let (now, stepper, generations) = (&self.now[..], &self.setup.stepper, self.round_length);
        let step_group = |(((next, changes), around), &awake): (((_, _), _), &u64)| {
            if awake != 0 {
                stepper.run(Round { now, awake, around, next, changes, generations });
            }
        };
        if awake_count >= MIN_TILES_TO_SHARE && rayon::current_num_threads() > 1 {
            let groups = self.next.par_chunks_mut(64).zip(self.changes.par_chunks_mut(64));
            groups.zip(self.around.par_chunks(64)).zip(&self.awake).for_each(step_group);
        } else {
            let groups = self.next.chunks_mut(64).zip(self.changes.chunks_mut(64));
            groups.zip(self.around.chunks(64)).zip(&self.awake).for_each(step_group);
        }
        std::mem::swap(&mut self.now, &mut self.next);

        let asleep = vec![0; self.awake.len()];
        let stepped = std::mem::replace(&mut self.awake, asleep);
        for (first, &group) in (0..).step_by(64).zip(&stepped) {
            ones(group).map(|bit| first + bit as usize).for_each(|tile| self.wake(tile, self.changes[tile]));
        }
        for (index, group) in stepped.into_iter().enumerate() {
            for tile in ones(group & !self.awake[index]).map(|bit| 64 * index + bit as usize) {
                if self.now[tile] == Square::default() {
                    self.remove(tile);
                }
            }
        }
    }

    /// Each tile's top left cell and its cells, in no order.
    fn squares(&self) -> impl Iterator<Item = (Point, &Square)> {
        let in_use = (1..self.now.len()).filter(|&tile| self.around[tile][MIDDLE] != 0);
        in_use.map(|tile| (self.corners[tile], &self.now[tile]))
    }

    fn to_strips(&self) -> Result<Strips> {
        let mut squares: Vec<_> = self.squares().collect();
        squares.sort_unstable_by_key(|&(corner, _)| corner);
        let mut builder = StripsBuilder::default();
        for band in squares.chunk_by(|a, b| a.0.y == b.0.y) {
            for y in 0..SIDE {
                for (corner, row) in band.iter().map(|(corner, square)| (corner, square.row(y))).filter(|r| r.1 != 0) {
                    // From the first live cell, since the tile's edge may lie out of range.
                    let dead = row.trailing_zeros();
                    builder.push_word(corner.offset(dead.into(), y), row >> dead)?;
                }
            }
        }
        Ok(builder.finish())
    }
}

/// The corner of one of the 3×3 tiles around the one with this corner.
fn beside(corner: Point, side: usize) -> Point {
    corner.offset(SIDE * (side as i64 % 3 - 1), SIDE * (side as i64 / 3 - 1))
}

fn rows((corner, square): (Point, &Square)) -> impl Iterator<Item = (Point, u64)> {
    (0..SIDE).map(move |y| (corner.offset(0, y), square.row(y))).filter(|&(_, row)| row != 0)
}

impl Evolver for Tiles {
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride> {
        // In words stepped. Gathering a tile and waking others costs about as much as six generations.
        let (per_unit, mut spent, mut done) = (self.setup.stepper.words_per_unit(), 0, 0);
        while done < capped(wanted) && spent / per_unit < work {
            let generations = (capped(wanted) - done).min(HALO.into());
            match self.prepare(generations as u32) {
                Err(error) if done == 0 => return Err(error),
                Err(_) => break,
                Ok(()) => {}
            }
            let awake = self.awake_count();
            if awake == 0 {
                return Ok(Stride { generations: wanted - (wanted - done) % generations, work: spent / per_unit });
            }
            self.round(awake);
            done += generations;
            spent += 64 * (awake + 1) * (generations + 6) + 8 * self.awake.len() as u64;
        }
        Ok(Stride { generations: done.into(), work: spent.div_ceil(per_unit) })
    }

    fn population(&self) -> u128 {
        let words = self.now.iter().flat_map(|square| square.0.as_flattened());
        words.map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let mut bounds = Rect::default();
        for (corner, square) in self.squares() {
            if !bounds.encloses(Rect::new(corner.x, corner.y, SIDE as u64, SIDE as u64)) {
                bounds = rows((corner, square)).fold(bounds, |all, (start, row)| all.union(Rect::of_word(start, row)));
            }
        }
        (!bounds.is_empty()).then_some(bounds)
    }

    fn window(&self, rect: Rect) -> BitGrid {
        let mut grid = BitGrid::new(rect);
        let meets =
            |corner: Point| !Rect::new(corner.x, corner.y, SIDE as u64, SIDE as u64).intersection(rect).is_empty();
        self.squares()
            .filter(|square| meets(square.0))
            .flat_map(rows)
            .for_each(|(start, row)| grid.add_word(start, row));
        grid
    }

    fn cells(&self) -> Result<Cells> {
        if self.bounds().is_some_and(|bounds| !bounds.is_within_limit()) {
            return Err(Error::out_of_range());
        }
        // Cells that are too many for strips may yet be saved as a tree.
        self.to_strips().map(Cells::Strips).or_else(|_| {
            let mut store = Store::default();
            let root = store.plant(self.squares().flat_map(rows));
            Ok(Cells::Tree(Tree::new(&store, root)?.into()))
        })
    }
}
