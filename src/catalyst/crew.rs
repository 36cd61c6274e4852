//! The search as a whole: a survey, and then a worker on each thread that takes branches and judges what it finds.

use std::sync::{
    Arc, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    CatalystLimits, Conditions, Stage, Witness,
    atlas::Atlas,
    explorer::{Explorer, Halt, Subtree},
    judge::{Standby, TrackJudge},
    survey::Survey,
    tuning::SHIFT,
};
use crate::{life::Result, reaction::Sliced};

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Crew {
    judge: Arc<TrackJudge>,
    survey: Survey,
    is_surveyed: bool,
    branches: Mutex<Vec<Subtree>>,
    workers: Vec<CrewMember>,
}

/// Apart from its neighbours, or their threads would fight over a line of the cache.
#[repr(align(128))]
struct CrewMember {
    explorer: Explorer,
    hearing: Option<Sliced<Result<Option<Witness>>>>,
    standby: Standby,
    found: Vec<Result<Witness>>,
}

/// What the workers share while they run.
struct CrewRound<'a> {
    judge: &'a Arc<TrackJudge>,
    branches: &'a Mutex<Vec<Subtree>>,
    work: &'a AtomicI64,
    enough: usize,
    /// Whether a worker has found no branch to take, and has left the round.
    is_someone_idle: AtomicBool,
    /// Whether a branch has since been given away, which takes a new round to pick up.
    is_over: AtomicBool,
}

impl Crew {
    /// For shard `shard`, from 0, of `shards`. `None` if the given cells are seen at once not to be still.
    pub fn new(
        stage: Stage,
        limits: &CatalystLimits,
        conditions: Conditions,
        (shard, shards): (u32, u32),
    ) -> Option<Self> {
        Self::on(Level::new(), stage, limits, conditions, (shard, shards))
    }

    pub(super) fn on(
        level: Level,
        stage: Stage,
        limits: &CatalystLimits,
        conditions: Conditions,
        part: (u32, u32),
    ) -> Option<Self> {
        let atlas = Arc::new(Atlas::new(&stage, limits, level));
        let mut worker = CrewMember::new(&atlas)?;
        Some(Self {
            survey: Survey::new(&mut worker.explorer, part.0, part.1),
            judge: Arc::new(TrackJudge::new(stage, atlas, conditions)),
            is_surveyed: false,
            branches: Mutex::default(),
            workers: vec![worker],
        })
    }

    /// Returns what was found, in which a history may come more than once. It stops early once there are `enough`.
    pub fn advance(&mut self, work: u64, enough: usize) -> Result<Vec<Witness>> {
        let work = AtomicI64::new(work.clamp(1, i64::MAX as u64) as i64);
        while !self.is_surveyed && work.fetch_sub(SHIFT as i64, Relaxed) > 0 {
            if let Some(mut branches) = self.survey.advance(&mut self.workers[0].explorer, SHIFT) {
                branches.extend(self.survey.scouts(self.judge.atlas.limits.active));
                (self.branches, self.is_surveyed) = (Mutex::new(branches), true);
            }
        }
        while work.load(Relaxed) > 0 && !self.is_finished() {
            let more = self.workers.len()..rayon::current_num_threads();
            self.workers.extend(more.filter_map(|_| CrewMember::new(&self.judge.atlas)));
            let (is_someone_idle, is_over) = Default::default();
            let round = CrewRound {
                judge: &self.judge,
                branches: &self.branches,
                work: &work,
                enough,
                is_someone_idle,
                is_over,
            };
            self.workers.par_iter_mut().with_max_len(1).for_each(|worker| worker.take_part(&round));
        }
        self.workers.iter_mut().flat_map(|worker| worker.found.drain(..)).collect()
    }

    pub fn is_finished(&self) -> bool {
        let is_idle = |worker: &CrewMember| worker.hearing.is_none() && worker.explorer.is_idle();
        self.is_surveyed && locked(&self.branches).is_empty() && self.workers.iter().all(is_idle)
    }

    /// Whether the exact engine has left a history undecided, so that the list may lack it.
    pub fn has_gaps(&self) -> bool {
        self.judge.has_gaps()
    }

    /// An estimate of the share that is done.
    pub fn fraction(&self) -> f64 {
        let waiting: f64 = locked(&self.branches).iter().map(|branch| branch.share).sum();
        let begun: f64 = self.workers.iter().map(|worker| worker.explorer.share()).sum();
        if self.is_surveyed { (1.0 - waiting - begun).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.explorer.nodes).sum()
    }

    /// The branches of all shards together.
    pub fn branches(&self) -> u64 {
        self.survey.count
    }

    /// The catalysts that were still being made smaller.
    pub fn unfinished(&self) -> Vec<Witness> {
        self.workers.iter().filter_map(|worker| locked(&worker.standby).take()).collect()
    }
}

impl CrewMember {
    fn new(atlas: &Arc<Atlas>) -> Option<Self> {
        Some(Self {
            explorer: Explorer::new(atlas.clone())?,
            hearing: None,
            standby: Standby::default(),
            found: vec![],
        })
    }

    fn take_part(&mut self, round: &CrewRound) {
        while !round.is_over.load(Relaxed) && round.work.load(Relaxed) > 0 {
            if self.hearing.is_none() && self.explorer.is_idle() {
                let Some(branch) = locked(round.branches).pop() else {
                    return round.is_someone_idle.store(true, Relaxed);
                };
                self.explorer.start(branch);
            }
            round.work.fetch_sub(self.work_a_shift(round.judge) as i64, Relaxed);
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

    fn work_a_shift(&mut self, judge: &Arc<TrackJudge>) -> u64 {
        if let Some(hearing) = &mut self.hearing {
            if let Some(verdict) = hearing.advance(SHIFT) {
                self.found.extend(verdict.transpose());
                (self.hearing, *locked(&self.standby)) = (None, None);
            }
            return SHIFT;
        }
        let before = self.explorer.nodes;
        if let Halt::Found(track) = self.explorer.advance(SHIFT, None) {
            let (judge, standby) = (judge.clone(), self.standby.clone());
            self.hearing = Some(Sliced::new(|meter| async move { judge.hear(track, &standby, &meter).await }));
        }
        1 + self.explorer.nodes - before
    }
}
