//! The search as a whole: the tree is split, and then each thread takes branches and completes what it finds.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    completion::Completer,
    explorer::{Explorer, Halt, Subtree},
    found::{BestSoFar, FoundCatalyst, locked},
    layout::CellLayout,
    limits::{CatalystLimits, Conditions},
    problem::ProblemCells,
    splitter::{ShardBranches, scouts, split},
    tuning::CHUNK,
};
use crate::{life::Result, reaction::Sliced};

pub(crate) struct CatalystSearch {
    layout: Arc<CellLayout>,
    completer: Arc<Completer>,
    splitting: Option<Sliced<ShardBranches>>,
    /// Not in a shard, since every shard would repeat them.
    has_scouts: bool,
    splitting_nodes: u64,
    estimate: u64,
    branches: Mutex<Vec<Subtree>>,
    workers: Vec<SearchThread>,
}

/// Apart from its neighbours, or their threads would fight over a line of the cache.
#[repr(align(128))]
struct SearchThread {
    explorer: Explorer,
    completing: Option<Sliced<Result<Option<FoundCatalyst>>>>,
    best_so_far: BestSoFar,
    found: Vec<Result<FoundCatalyst>>,
}

/// What the workers share while they run.
struct SharedRound<'a> {
    completer: &'a Arc<Completer>,
    branches: &'a Mutex<Vec<Subtree>>,
    work: &'a AtomicI64,
    enough: usize,
    /// Whether a worker has found no branch to take, and has left the round.
    is_someone_idle: AtomicBool,
    /// Whether a branch has since been given away, which takes a new round to pick up.
    is_over: AtomicBool,
}

impl CatalystSearch {
    /// For shard `shard`, from 0, of `shards`. `None` if the given cells are seen at once not to be still.
    pub fn new(
        cells: ProblemCells,
        limits: &CatalystLimits,
        conditions: Conditions,
        (shard, shards): (u32, u32),
    ) -> Option<Self> {
        Self::on(Level::new(), cells, limits, conditions, (shard, shards))
    }

    pub(super) fn on(
        level: Level,
        cells: ProblemCells,
        limits: &CatalystLimits,
        conditions: Conditions,
        part: (u32, u32),
    ) -> Option<Self> {
        let layout = Arc::new(CellLayout::new(&cells, limits, level).forbidding(&conditions.forbidden));
        let explorer = Explorer::new(layout.clone())?;
        Some(Self {
            completer: Arc::new(Completer::new(cells, layout.clone(), conditions)),
            layout,
            splitting: Some(Sliced::new(|meter| split(explorer, part, limits.active, meter))),
            has_scouts: part.1 == 1,
            splitting_nodes: 0,
            estimate: 0,
            branches: Mutex::default(),
            workers: Vec::new(),
        })
    }

    /// Returns what was found, in which a history may come more than once. It stops early once there are `enough`.
    pub fn advance(&mut self, work: u64, enough: usize) -> Result<Vec<FoundCatalyst>> {
        let work = AtomicI64::new(work.clamp(1, i64::MAX as u64) as i64);
        while let Some(splitting) = &mut self.splitting
            && work.fetch_sub(CHUNK as i64, Relaxed) > 0
        {
            if let Some(ShardBranches { mut branches, nodes, estimate }) = splitting.advance(CHUNK) {
                branches.extend(scouts(self.layout.limits.active).filter(|_| self.has_scouts));
                self.branches = Mutex::new(branches);
                self.splitting = None;
                self.splitting_nodes = nodes;
                self.estimate = estimate;
            }
        }
        while work.load(Relaxed) > 0 && !self.is_finished() {
            let more = self.workers.len()..rayon::current_num_threads();
            self.workers.extend(more.filter_map(|_| SearchThread::new(&self.layout)));
            let round = SharedRound {
                completer: &self.completer,
                branches: &self.branches,
                work: &work,
                enough,
                is_someone_idle: AtomicBool::new(false),
                is_over: AtomicBool::new(false),
            };
            self.workers.par_iter_mut().with_max_len(1).for_each(|worker| worker.take_part(&round));
        }
        self.workers.iter_mut().flat_map(|worker| worker.found.drain(..)).collect()
    }

    pub fn is_finished(&self) -> bool {
        let is_idle = |worker: &SearchThread| worker.completing.is_none() && worker.explorer.is_idle();
        self.splitting.is_none() && locked(&self.branches).is_empty() && self.workers.iter().all(is_idle)
    }

    /// Whether the exact engine has left a history undecided, so that the list may lack it.
    pub fn has_gaps(&self) -> bool {
        self.completer.has_gaps()
    }

    /// An estimate of the share that is done.
    pub fn fraction(&self) -> f64 {
        let waiting: f64 = locked(&self.branches).iter().map(|branch| branch.share).sum();
        let begun: f64 = self.workers.iter().map(|worker| worker.explorer.share()).sum();
        if self.splitting.is_none() { (1.0 - waiting - begun).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub fn nodes(&self) -> u64 {
        self.splitting_nodes + self.workers.iter().map(|worker| worker.explorer.nodes).sum::<u64>()
    }

    /// A number that is the same for shards that have cut the tree in the same way.
    pub fn cut(&self) -> u64 {
        self.estimate
    }

    /// The catalysts that were still being made smaller.
    pub fn unfinished(&self) -> Vec<FoundCatalyst> {
        self.workers.iter().filter_map(|worker| locked(&worker.best_so_far).take()).collect()
    }
}

impl SearchThread {
    fn new(layout: &Arc<CellLayout>) -> Option<Self> {
        Some(Self {
            explorer: Explorer::new(layout.clone())?,
            completing: None,
            best_so_far: BestSoFar::default(),
            found: vec![],
        })
    }

    fn take_part(&mut self, round: &SharedRound) {
        while !round.is_over.load(Relaxed) && round.work.load(Relaxed) > 0 {
            if self.completing.is_none() && self.explorer.is_idle() {
                let Some(branch) = locked(round.branches).pop() else {
                    round.is_someone_idle.store(true, Relaxed);
                    return;
                };
                self.explorer.start(branch);
            }
            round.work.fetch_sub(self.work_a_chunk(round.completer) as i64, Relaxed);
            if self.found.len() >= round.enough {
                round.work.store(0, Relaxed);
            }
            if round.is_someone_idle.load(Relaxed)
                && let Some(branch) = self.explorer.give_away()
            {
                locked(round.branches).push(branch);
                round.is_over.store(true, Relaxed);
            }
        }
    }

    fn work_a_chunk(&mut self, completer: &Arc<Completer>) -> u64 {
        if let Some(completing) = &mut self.completing {
            if let Some(verdict) = completing.advance(CHUNK) {
                self.found.extend(verdict.transpose());
                self.completing = None;
                *locked(&self.best_so_far) = None;
            }
            return CHUNK;
        }
        let (halt, work) = self.explorer.advance(CHUNK, false);
        if let Halt::Found(track) = halt {
            let completer = completer.clone();
            let best_so_far = self.best_so_far.clone();
            self.completing =
                Some(Sliced::new(|meter| async move { completer.complete(track, &best_so_far, &meter).await }));
        }
        1 + work
    }
}
