//! Sharing out soups among threads, so that after each slice all those before some index are done, and no others.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::table::SoupRange;
use crate::{
    ash::{Fate, SoupRun, SoupSymmetry},
    life::{Error, Progress, Result, Rule},
    simulate::Vectors,
};

/// After so many soups, a run gives up if more than so many have not settled.
const PROBATION: [(u64, u64); 3] = [(8, 7), (32, 24), (256, 128)];

/// The slices of the probation end early, which makes a caller offer too much. So a slice may be longer than this only
/// by a quarter of all before it, and a short time limit is kept.
const FIRST_SLICE: u64 = 1 << 12;

/// Which soups to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoupOptions {
    /// Any rule without B0.
    pub rule: Rule,
    /// `C1` by default.
    pub symmetry: SoupSymmetry,
    /// What each id starts with.
    pub root: String,
    /// The index of the first soup.
    pub start: u64,
    /// How many.
    pub soups: u64,
    /// The vector instructions, which never change the result. By default, the best that the machine has.
    pub vectors: Vectors,
}

impl SoupOptions {
    /// The first so many `C1` soups of a root, in Life.
    pub fn new(root: impl Into<String>, soups: u64) -> Self {
        let (rule, symmetry, vectors) = Default::default();
        Self { rule, symmetry, root: root.into(), start: 0, soups, vectors }
    }

    pub(super) fn id(&self, index: u64) -> String {
        format!("{}{index}", self.root)
    }
}

pub(super) fn check_rule(rule: &Rule) -> Result<()> {
    match rule.has_b0() {
        true => Err(Error::unsupported(format!(
            "{rule} has B0, so empty space does not stay empty and there are no objects"
        ))),
        false => Ok(()),
    }
}

/// Soups under way. Each thread has a run and a `T` of its own.
pub(super) struct Batch<T> {
    pub options: SoupOptions,
    pub threads: Vec<(SoupRun, T)>,
    pub next: u64,
    unsettled: u64,
    /// The work of all slices so far, for one thread.
    worked: u64,
    /// Whether it has given up, because most soups do not settle.
    pub explodes: bool,
}

impl<T: Default + Send> Batch<T> {
    pub fn new(options: &SoupOptions) -> Result<Self> {
        check_rule(&options.rule)?;
        SoupRange { root: options.root.clone(), start: options.start, soups: options.soups }.check()?;
        Ok(Self {
            options: options.clone(),
            threads: Vec::new(),
            next: options.start,
            unsettled: 0,
            worked: 0,
            explodes: false,
        })
    }

    pub fn done(&self) -> u64 {
        self.next - self.options.start
    }

    pub fn progress(&self, detail: String) -> Progress {
        let fraction = Some(self.done() as f64 / self.options.soups.max(1) as f64);
        Progress {
            finished: self.explodes || self.done() == self.options.soups,
            fraction,
            detail: Some(detail),
            ..Progress::default()
        }
    }

    /// Has each thread take soups for about `work`. `take` runs one, and gives its fate and what to keep of it. What
    /// is kept comes back in the order of the soups.
    pub fn advance<K: Send>(
        &mut self,
        work: u64,
        take: impl Fn(&mut SoupRun, &mut T, u64) -> (Fate, Option<K>) + Sync,
    ) -> Vec<(u64, K)> {
        if self.explodes {
            return Vec::new();
        }
        let work = work.min(FIRST_SLICE + self.worked / 4);
        self.worked = self.worked.saturating_add(work);
        let SoupOptions { rule, symmetry, ref root, start, soups, vectors } = self.options;
        let threads = rayon::current_num_threads().max(self.threads.len());
        self.threads.resize_with(threads, || (SoupRun::new(rule, symmetry, root, vectors), T::default()));
        let probation = PROBATION.into_iter().find(|&(soups, _)| soups > self.done());
        let end = start + probation.map_or(soups, |(trial, _)| trial.min(soups));
        let next = AtomicU64::new(self.next);
        let unsettled = AtomicU64::new(self.unsettled);
        let run_thread = |(run, own): &mut (SoupRun, T)| {
            let mut kept = Vec::new();
            let mut spent = 0;
            while spent < work.max(1)
                && let index = next.fetch_add(1, Relaxed)
                && index < end
            {
                let (fate, found) = take(run, own, index);
                if !fate.is_known() {
                    unsettled.fetch_add(1, Relaxed);
                }
                kept.extend(found.map(|found| (index, found)));
                spent += run.work();
            }
            kept
        };
        let mut kept: Vec<_> = self.threads.par_iter_mut().with_max_len(1).flat_map_iter(run_thread).collect();
        kept.sort_by_key(|&(index, _)| index);
        self.next = next.into_inner().min(end);
        self.unsettled = unsettled.into_inner();
        self.explodes = probation.is_some_and(|(trial, most)| self.done() == trial && self.unsettled > most);
        kept
    }
}
