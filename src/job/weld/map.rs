//! Welding two pieces at every close placement.

use std::{
    fmt,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{Placement, Weld, WeldOptions, Welded, search::check_rules};
use crate::{
    job::{Job, Piece, Stream},
    life::{Error, Progress, Rect, Result, Turn},
};

/// The most empty rows, and columns, between the backgrounds' bounds.
const GAP: i64 = 2;
/// The work that a thread takes from the slice at a time. It is small, so that all threads stop together.
const PORTION: u64 = 250;

/// The settings of [`WeldMap`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WeldMapOptions {
    /// Those of each weld.
    pub weld: WeldOptions,
    /// The one turn to try, in place of all eight.
    pub turn: Option<Turn>,
    /// The work after which a placement is left as it is, in the units of [`Job::advance`].
    pub work_limit: Option<u64>,
    /// The time after which a placement is left as it is. It reads the system's clock, which WebAssembly lacks.
    pub timeout: Option<Duration>,
}

/// How a [`WeldMap`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Welds {
    /// The placements that have a weld, or need none.
    pub count: u64,
    /// Whether every placement has a weld that is proven smallest, or is proven to have none.
    pub exhaustive: bool,
    /// Whether the job was stopped before it had dealt with every placement.
    pub is_cut_short: bool,
    /// The results that were not taken, with the best so far for the placements that were in hand.
    pub rest: Vec<Welded>,
}

/// The job that welds two pieces at every placement where no more than two empty rows and two empty columns part the
/// bounds of their backgrounds. Results come as they are found, so with several threads their order varies.
///
/// ```
/// use still_life::{Pattern, Piece, Stream, Turn, WeldMap, WeldMapOptions};
///
/// let eater = Piece::new(&Pattern::example("eater-1").unwrap())?;
/// let mut options = WeldMapOptions::default();
/// options.turn = Some(Turn::Cw);
/// let mut map = WeldMap::new(&eater, &eater, &options)?;
/// assert_eq!(map.placements().len(), 169);
/// assert!(map.results().any(|welded| welded.needed && welded.outcome.board.is_some()));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct WeldMap {
    plan: MapPlan,
    /// What each thread has in hand.
    in_hand: Vec<Option<WeldAttempt>>,
    found: Vec<Welded>,
    /// The placements that are done, and those among them that have a weld and that are proven.
    done: u64,
    welded: u64,
    proven: u64,
    failure: Option<Error>,
}

struct MapPlan {
    pieces: [Piece; 2],
    options: WeldMapOptions,
    placements: Vec<Placement>,
    next: AtomicUsize,
}

struct WeldAttempt {
    weld: Weld,
    work: u64,
    time: Duration,
}

impl WeldMap {
    /// The most placements of one map.
    pub const MAX_PLACEMENTS: u64 = 100_000;

    /// Fails if the pieces differ in rule, or have too many placements.
    pub fn new(first: &Piece, second: &Piece, options: &WeldMapOptions) -> Result<Self> {
        check_rules(first, second)?;
        let turns = Vec::from_iter(Turn::ALL.into_iter().filter(|&turn| options.turn.is_none_or(|only| only == turn)));
        let offsets = |turn: Turn| {
            let near = first.bounds().grown(GAP + 1);
            let moved = turn.apply_to_rect(second.bounds());
            let (left, top) = (near.x - (moved.right() - 1), near.y - (moved.bottom() - 1));
            Rect::new(left, top, near.width + moved.width - 1, near.height + moved.height - 1)
        };
        let count: u128 = turns.iter().map(|&turn| offsets(turn).area()).sum();
        if count > Self::MAX_PLACEMENTS.into() {
            return Err(Error::too_large(format!(
                "the map would have {count} placements, and the limit is {}; cut out the parts that are to meet",
                Self::MAX_PLACEMENTS
            ))
            .advising("or give --turn or --at"));
        }
        let placements =
            turns.into_iter().flat_map(|turn| offsets(turn).points().map(move |at| Placement { turn, at }));
        let pieces = [first.clone(), second.clone()];
        let options = options.clone();
        let plan = MapPlan { pieces, options, placements: placements.collect(), next: AtomicUsize::new(0) };
        Ok(Self { plan, in_hand: Vec::new(), found: Vec::new(), done: 0, welded: 0, proven: 0, failure: None })
    }

    /// All that it tries: turn by turn, with the offsets of each filling a rectangle in reading order.
    pub fn placements(&self) -> &[Placement] {
        &self.plan.placements
    }

    fn keep(&mut self, result: Result<Welded>) {
        match result {
            Ok(welded) => {
                self.done += 1;
                self.welded += u64::from(welded.outcome.board.is_some());
                self.proven += u64::from(welded.is_proven());
                self.found.push(welded);
            }
            Err(error) => self.failure = Some(error),
        }
    }
}

impl MapPlan {
    /// Works at one bench until the work that all share is used up, and returns what it has finished.
    fn work_at(&self, bench: &mut Option<WeldAttempt>, work_left: &AtomicU64) -> Vec<Result<Welded>> {
        let WeldMapOptions { weld: options, work_limit, timeout, .. } = &self.options;
        let mut results = Vec::new();
        while work_left.fetch_update(Relaxed, Relaxed, |left| (left > 0).then(|| left.saturating_sub(PORTION))).is_ok()
        {
            let mut attempt = match bench.take() {
                Some(attempt) => attempt,
                None => {
                    let Some(&placement) = self.placements.get(self.next.fetch_add(1, Relaxed)) else { break };
                    match Weld::new(&self.pieces[0], &self.pieces[1], placement, options) {
                        Ok(weld) => WeldAttempt { weld, work: 0, time: Duration::ZERO },
                        Err(error) => return vec![Err(error)],
                    }
                }
            };
            let start = timeout.map(|_| Instant::now());
            let progress = attempt.weld.advance(PORTION);
            attempt.time += start.map_or(Duration::ZERO, |start| start.elapsed());
            // Recording is shared between placements, so it would make the limit depend on which came first.
            attempt.work += if progress.lower_bound.is_some() { PORTION } else { 0 };
            let is_late = timeout.is_some_and(|most| attempt.time >= most);
            if progress.finished || is_late || work_limit.is_some_and(|most| attempt.work >= most) {
                results.push(attempt.weld.finish());
            } else {
                *bench = Some(attempt);
            }
        }
        results
    }
}

impl Job for WeldMap {
    type Output = Welds;

    fn advance(&mut self, work: u64) -> Progress {
        let total = self.plan.placements.len() as u64;
        if self.failure.is_none() {
            self.in_hand.resize_with(self.in_hand.len().max(rayon::current_num_threads()), || None);
            let plan = &self.plan;
            let work_left = AtomicU64::new(work);
            let in_hand = self.in_hand.par_iter_mut().with_max_len(1);
            let results: Vec<_> = in_hand.flat_map_iter(|bench| plan.work_at(bench, &work_left)).collect();
            results.into_iter().for_each(|result| self.keep(result));
        }
        Progress {
            finished: self.done == total || self.failure.is_some(),
            fraction: Some(self.done as f64 / total as f64),
            detail: Some(format!("{} of {total} placements, {} work", self.done, self.welded)),
            ..Progress::default()
        }
    }

    fn finish(mut self) -> Result<Welds> {
        let total = self.plan.placements.len() as u64;
        let is_cut_short = self.done < total;
        for attempt in std::mem::take(&mut self.in_hand).into_iter().flatten() {
            self.keep(attempt.weld.finish());
        }
        let welds = Welds { count: self.welded, exhaustive: self.proven == total, is_cut_short, rest: self.found };
        self.failure.map_or(Ok(welds), Err)
    }
}

impl Stream for WeldMap {
    type Item = Welded;

    fn take_found(&mut self) -> Vec<Welded> {
        std::mem::take(&mut self.found)
    }
}

impl fmt::Debug for WeldMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WeldMap").field("done", &self.done).finish_non_exhaustive()
    }
}
