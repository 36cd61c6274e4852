//! The census of many soups.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    batch::{Batch, SoupOptions},
    table::{SAMPLES, Sampled, SoupCensus, SoupRange, UnsettledSoups},
};
use crate::{
    job::Job,
    life::{Progress, Result},
};

/// What one thread has seen of one object, or of soups that did not settle.
#[derive(Clone, Default)]
struct Seen {
    count: u64,
    /// A thread takes soups in order, so these are its first.
    soups: Vec<u64>,
}

impl Seen {
    fn note(&mut self, index: u64) {
        self.count += 1;
        if self.soups.len() < SAMPLES && self.soups.last() != Some(&index) {
            self.soups.push(index);
        }
    }

    fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.soups.extend(&other.soups);
        self.soups.sort_unstable();
        self.soups.truncate(SAMPLES);
    }
}

#[derive(Default)]
struct Notebook {
    /// In the order of the thread's objects.
    objects: Vec<Seen>,
    unsettled: Seen,
}

/// The job that counts what soups leave. Cut short, it gives the census of the soups before some index.
///
/// ```
/// use still_life::{CensusSoups, Job, SoupOptions};
///
/// let census = CensusSoups::new(&SoupOptions::new("k_example", 20))?.run()?;
/// assert_eq!(census.soups(), 20);
/// assert!(census.objects[..2].iter().any(|row| row.object.name == Some("block")));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct CensusSoups {
    batch: Batch<Notebook>,
    /// The apgcodes met so far.
    met: FxHashSet<String>,
    /// The last of them, in words. The longer the run, the rarer it is.
    newest: String,
}

impl CensusSoups {
    /// Checks the options.
    pub fn new(options: &SoupOptions) -> Result<Self> {
        Ok(Self { batch: Batch::new(options)?, met: Default::default(), newest: String::new() })
    }

    /// The census so far.
    pub fn snapshot(&self) -> SoupCensus {
        let Batch { options, threads, explodes, .. } = &self.batch;
        let mut objects = BTreeMap::new();
        let mut unsettled = Seen::default();
        for (run, notebook) in threads {
            unsettled.add(&notebook.unsettled);
            for (object, seen) in run.objects().iter().zip(&notebook.objects).filter(|(_, seen)| seen.count > 0) {
                objects.entry(&object.apgcode).or_insert((object, Seen::default())).1.add(seen);
            }
        }
        let ids = |seen: &Seen| seen.soups.iter().map(|&index| options.id(index)).collect();
        let rows = objects.into_values().map(|(object, seen)| Sampled::new(object.clone(), seen.count, ids(&seen)));
        let range = SoupRange { root: options.root.clone(), start: options.start, soups: self.batch.done() };
        let unsettled = UnsettledSoups { count: unsettled.count, samples: ids(&unsettled) };
        SoupCensus {
            explodes: *explodes,
            ..SoupCensus::new(options.rule, options.symmetry, vec![range], rows.collect(), unsettled)
        }
    }
}

impl Job for CensusSoups {
    type Output = SoupCensus;

    fn advance(&mut self, work: u64) -> Progress {
        let firsts = self.batch.advance(work, |run, notebook, index| {
            let fate = run.settle(index);
            let mut first = Vec::new();
            notebook.objects.resize(run.objects().len(), Seen::default());
            for number in run.left() {
                if notebook.objects[number].count == 0 {
                    first.push(run.objects()[number].clone());
                }
                notebook.objects[number].note(index);
            }
            if !fate.is_known() {
                notebook.unsettled.note(index);
            }
            (fate, (!first.is_empty()).then_some(first))
        });
        for (index, object) in
            firsts.iter().flat_map(|(index, objects)| objects.iter().map(move |object| (index, object)))
        {
            if self.met.insert(object.apgcode.clone().unwrap_or_default()) {
                self.newest = format!("; newest: {object} in soup {index}");
            }
        }
        self.batch.progress(format!("{} soups, {} kinds of object{}", self.batch.done(), self.met.len(), self.newest))
    }

    fn finish(self) -> Result<SoupCensus> {
        Ok(self.snapshot())
    }
}
