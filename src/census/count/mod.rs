//! Enumerating all strict and pseudo still lifes up to some number of cells, each once, in constant memory.
//!
//! The ways in which a live cell can survive, up to rotation and reflection, are put in order and called *roots*. A
//! still life is grown outwards from the first root that it holds, with the earlier ones outlawed. That fixes its
//! orientation from the start, where growing from a corner would find each pattern eight times.
//!
//! The search tree is cut at a fixed population. Above the cut is the `trunk`, which is small and is walked in a fixed
//! order; the branches below it are dealt out to shards and threads, which `grow` them.

mod grow;
mod sketch;
mod tables;
mod trunk;

use std::sync::{
    Mutex, OnceLock,
    atomic::{AtomicI64, Ordering},
};

use rayon::prelude::*;

pub(crate) use self::sketch::MAX_CELLS;
use self::{
    grow::{CountSink, GrowthLimits, Stack},
    sketch::Sketch,
    tables::Tables,
    trunk::{Deal, Trunk},
};
use super::{Decomposition, Kind};
use crate::{
    format::apgcode::still_life_code,
    life::{Point, Rule, Topology},
};

/// The steps that a thread takes before it looks at the shared budget again: about a millisecond.
const STEPS_AT_A_TIME: u64 = 1 << 14;

/// What is being counted.
struct CountTask {
    rule: Rule,
    cells: usize,
    list: bool,
    roots: Vec<usize>,
    tables: Vec<OnceLock<Tables>>,
}

impl CountTask {
    fn tables(&self, root: usize) -> &Tables {
        self.tables[root].get_or_init(|| Tables::new(&self.rule, self.roots[root], &self.roots[..root]))
    }
}

/// What has been found.
#[derive(Clone)]
pub(crate) struct Tally {
    /// By population.
    pub strict: [u64; MAX_CELLS + 1],
    pub pseudo: [u64; MAX_CELLS + 1],
    /// Still lifes whose kind could not be decided.
    pub undecided: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self { strict: [0; MAX_CELLS + 1], pseudo: [0; MAX_CELLS + 1], undecided: 0 }
    }
}

/// One line of work: sketches that are waiting to be grown, and what has come of the others.
#[derive(Default)]
struct Worker {
    waiting: Vec<Sketch>,
    stack: Stack,
    tally: Tally,
    found: Vec<(Kind, String)>,
}

impl Worker {
    /// Grows a sketch, leaving the rest of the work on it waiting. Still lifes are recorded only if `counts`.
    fn grow(&mut self, sketch: Sketch, problem: &CountTask, limits: GrowthLimits, counts: bool) -> u64 {
        let Self { waiting, stack, tally, found } = self;
        let tables = problem.tables(sketch.root);
        grow::grow(sketch, tables, limits, stack, &mut Recorder { problem, waiting, tally, found, counts })
    }
}

struct Recorder<'a> {
    problem: &'a CountTask,
    waiting: &'a mut Vec<Sketch>,
    tally: &'a mut Tally,
    found: &'a mut Vec<(Kind, String)>,
    counts: bool,
}

impl CountSink for Recorder<'_> {
    fn still_life(&mut self, sketch: &Sketch) {
        if !self.counts || !sketch.is_canonical(self.problem.tables(sketch.root)) {
            return;
        }
        let cells: Vec<Point> = sketch.live_cells().iter().map(|cell| cell.point()).collect();
        let kind = if sketch.is_one_island() {
            Some(Kind::Strict)
        } else {
            Decomposition::of(&cells, &self.problem.rule, &Topology::PLANE).kind()
        };
        match kind {
            Some(Kind::Strict) => self.tally.strict[cells.len()] += 1,
            Some(Kind::Pseudo) => self.tally.pseudo[cells.len()] += 1,
            _ => self.tally.undecided += 1,
        }
        if self.problem.list {
            self.found.extend(kind.map(|kind| (kind, still_life_code(&cells))));
        }
    }

    fn paused(&mut self, sketch: &Sketch) {
        self.waiting.push(sketch.clone());
    }
}

/// The whole search, or one shard of it.
pub(crate) struct Counter {
    problem: CountTask,
    trunk: Trunk,
    workers: Vec<Worker>,
}

impl Counter {
    /// `rule` has no birth on fewer than two neighbours, `cells` is at most `MAX_CELLS`, and `shard` is below `shards`.
    pub fn new(rule: Rule, cells: usize, (shard, shards): (u64, u64), list: bool) -> Self {
        let mut roots = tables::roots(&rule);
        roots.retain(|root| root.count_ones() as usize <= cells);
        let problem = CountTask { rule, cells, list, tables: roots.iter().map(|_| OnceLock::new()).collect(), roots };
        Self { problem, trunk: Trunk::new(cells, shard, shards), workers: Vec::new() }
    }

    /// Tries about so many cells, on all threads together.
    pub fn advance(&mut self, steps: u64) {
        self.workers.resize_with(self.workers.len().max(rayon::current_num_threads()), Worker::default);
        let (problem, trunk) = (&self.problem, Mutex::new(&mut self.trunk));
        let budget = AtomicI64::new(steps.clamp(1, i64::MAX as u64) as i64);
        let limits = GrowthLimits {
            cells: problem.cells,
            pause_at_cells: usize::MAX,
            pause_after_steps: steps.min(STEPS_AT_A_TIME),
        };
        self.workers.par_iter_mut().with_max_len(1).for_each(|worker| {
            while budget.load(Ordering::Relaxed) > 0 {
                let taken = if let Some(sketch) = worker.waiting.pop() {
                    worker.grow(sketch, problem, limits, true)
                } else {
                    match trunk.lock().expect("no thread has panicked").deal(problem, &mut worker.waiting) {
                        Deal::Took(steps) => steps,
                        Deal::Exhausted => break,
                    }
                };
                budget.fetch_sub(taken as i64, Ordering::Relaxed);
            }
        });
    }

    pub fn is_finished(&self) -> bool {
        self.trunk.is_exhausted() && self.workers.iter().all(|worker| worker.waiting.is_empty())
    }

    /// The share of the branches that have been dealt.
    pub fn fraction(&self) -> f64 {
        self.trunk.fraction()
    }

    /// The number of branches of all shards together. Shards fit together only if they agree on it.
    pub fn branches(&self) -> u64 {
        self.trunk.branches
    }

    pub fn tally(&self) -> Tally {
        let mut sum = Tally::default();
        for Worker { tally, .. } in self.workers.iter().chain([&self.trunk.worker]) {
            sum.strict.iter_mut().zip(tally.strict).for_each(|(sum, count)| *sum += count);
            sum.pseudo.iter_mut().zip(tally.pseudo).for_each(|(sum, count)| *sum += count);
            sum.undecided += tally.undecided;
        }
        sum
    }

    /// The still lifes found since the last call, if they are being listed.
    pub fn take_found(&mut self) -> Vec<(Kind, String)> {
        self.workers.iter_mut().chain([&mut self.trunk.worker]).flat_map(|worker| worker.found.drain(..)).collect()
    }
}
