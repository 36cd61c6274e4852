//! The engine for regular patterns on the open plane: Gosper's HashLife, which never works out a square twice.
//!
//! It goes in leaps that double, so that a run which is cut short has a recent generation to show.

mod leap;

use std::{cell::OnceCell, sync::Arc};

use leap::{Leap, NODES_PER_RESULT};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    Cells, EngineSetup, Evolver, Stride,
    tuning::{CHEAP_LEAP, FIRST_LEAP_LOG, LEAPS_OF_A_SIZE, RESULTS_BETWEEN_CHECKS, RESULTS_PER_UNIT},
};
use crate::life::{
    BitGrid, Rect, Result,
    tree::{Id, Root, Store, TOP_LEVEL, Tree},
};

/// What an entry of `short_results` may take while the map grows.
const SHORT_RESULT_BYTES: u64 = 32;

pub(super) struct HashLife {
    setup: EngineSetup,
    store: Store,
    root: Root,
    /// The cells under `root`, copied out when they are first asked for.
    tree: OnceCell<Result<Arc<Tree>>>,
    /// The generations in the current or the last leap, to which `short_results` belong.
    leap: BigUint,
    short_results: FxHashMap<Id, Id>,
    /// What an unfinished leap has found so far.
    in_use: Vec<Id>,
    pace: LeapSize,
}

/// How long the leaps are.
#[derive(Default)]
struct LeapSize {
    doublings: u64,
    /// The leaps made, counted in those of the current size.
    leaps: u64,
    leap_results: u64,
    all_results: u64,
}

impl LeapSize {
    fn generations(&self) -> BigUint {
        BigUint::from(1u32) << (FIRST_LEAP_LOG + self.doublings)
    }

    /// Doubles the leap unless it was a large share of the work so far. Leaps stay multiples of their own length
    /// from the start, so that periodic parts are met in the same phases.
    fn finish_leap(&mut self, was_full_length: bool) {
        let results = std::mem::take(&mut self.leap_results);
        self.all_results += results;
        self.leaps += u64::from(was_full_length);
        if was_full_length
            && self.leaps.is_multiple_of(2)
            && results <= CHEAP_LEAP.max(self.all_results / LEAPS_OF_A_SIZE)
        {
            self.doublings += 1;
            self.leaps /= 2;
        }
    }
}

impl HashLife {
    pub fn new(setup: &EngineSetup, cells: &Cells) -> Self {
        let (store, root, tree) = match cells {
            Cells::Tree(tree) => (Store::from_tree(tree), tree.root(), OnceCell::from(Ok(tree.clone()))),
            Cells::Strips(strips) => {
                let mut store = Store::default();
                let root = store.plant(strips.words());
                (store, root, OnceCell::new())
            }
        };
        let (leap, short_results, in_use, pace) = Default::default();
        Self { setup: setup.clone(), store, root, tree, leap, short_results, in_use, pace }
    }

    fn tree(&self) -> Result<&Arc<Tree>> {
        self.tree.get_or_init(|| Tree::new(&self.store, self.root).map(Arc::new)).as_ref().map_err(Clone::clone)
    }

    fn peak_bytes(&self, more_results: u64) -> u64 {
        let short_results = SHORT_RESULT_BYTES * (self.short_results.len() as u64 + more_results);
        self.store.peak_bytes(more_results as usize * NODES_PER_RESULT) + short_results
    }

    /// Collects garbage if that many further results might not fit: gently, and if that is not enough, all of it.
    fn make_room(&mut self, results: u64) -> Result<()> {
        let memory = self.setup.memory;
        if self.peak_bytes(results) <= memory {
            return Ok(());
        }
        for (with_results, room) in [(true, memory / 2), (false, memory - memory / 4)] {
            let moves = self.store.collect(self.in_use.iter().copied().chain([self.root.id]), with_results);
            for id in self.in_use.iter_mut().chain([&mut self.root.id]) {
                *id = moves.of(*id).expect("it was wanted");
            }
            let survivors = self.short_results.iter().filter_map(|(&id, &result)| moves.of(id).zip(moves.of(result)));
            self.short_results = survivors.collect();
            if self.peak_bytes(results) <= room {
                return Ok(());
            }
        }
        Err(self.setup.out_of_memory("the pattern"))
    }

    /// Works out up to `fuel` results of the leap. Returns the fuel left, and the new root if the leap is done.
    fn push_on(&mut self, fuel: u64) -> (u64, Option<Root>) {
        // The result is half as wide as the root, and must hold all growth at a cell a generation.
        let reach_log = (&self.leap - 1u32).bits() as u32;
        let root = self.store.raised(self.root, (self.root.level + 2).max(reach_log + 3));
        self.in_use.clear();
        let Self { store, setup, leap, short_results, in_use, .. } = self;
        let mut leap = Leap { store, stepper: &setup.stepper, generations: leap, short_results, fuel, in_use };
        let (result, fuel) = (leap.short(root.id, root.level), leap.fuel);
        (fuel, result.map(|id| self.store.trimmed(Root { id, level: root.level - 1 })))
    }
}

impl Evolver for HashLife {
    fn advance(&mut self, wanted: &BigUint, work: u64) -> Result<Stride> {
        let (full_length, is_under_way) = (self.pace.generations(), self.pace.leap_results > 0);
        if !is_under_way && self.leap != *wanted.min(&full_length) {
            self.leap = wanted.min(&full_length).clone();
            self.short_results.clear();
        }
        // Between checks, at most a small share of the memory may fill.
        let most = (self.setup.memory / (NODES_PER_RESULT as u64 * 4096)).clamp(1, RESULTS_BETWEEN_CHECKS);
        let fuel = work.saturating_mul(RESULTS_PER_UNIT).clamp(1, most);
        self.make_room(most)?;
        let (fuel_left, root) = self.push_on(fuel);
        self.pace.leap_results += fuel - fuel_left;
        let work = 1 + (fuel - fuel_left) / RESULTS_PER_UNIT + self.leap.bits() / 16;
        let Some(root) = root else { return Ok(Stride { generations: BigUint::ZERO, work }) };

        if root.level >= TOP_LEVEL {
            Tree::new(&self.store, root)?;
        }
        self.root = root;
        self.tree = OnceCell::new();
        self.pace.finish_leap(self.leap == full_length);
        Ok(Stride { generations: self.leap.clone(), work })
    }

    fn population(&self) -> u128 {
        self.tree().map_or(0, |tree| tree.population())
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree().ok()?.bounds()
    }

    fn window(&self, rect: Rect) -> BitGrid {
        self.store.window(self.root, rect)
    }

    fn cells(&self) -> Result<Cells> {
        self.tree().cloned().map(Cells::Tree)
    }
}
