//! A running request, as the threads that work on it and the Python threads that wait for it share it.
//!
//! All that a slice yields goes into the inbox, and never back to the caller. So nothing is lost if Ctrl-C has taken the
//! caller away, and it does not matter which of several callers asked for the slice.

use std::{
    collections::VecDeque,
    mem, process,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use still_life::{
    Error, Progress,
    request::{Pacer, Record, Report, Running},
};

use crate::{
    failure::{Failure, Result},
    workers::delegate,
};

const SLICE: Duration = Duration::from_millis(100);

pub struct Shared {
    /// `None` once it has ended.
    work: Mutex<Option<(Running, Pacer)>>,
    inbox: Mutex<Inbox>,
    /// Whether the next slice is to end it.
    pub is_stopped: AtomicBool,
    /// The calls that have been handed to a worker and have not returned, and the process in which that was done.
    in_flight: AtomicUsize,
    process: AtomicU32,
}

#[derive(Default)]
pub struct Inbox {
    pub results: VecDeque<Record>,
    /// The results that have been handed over.
    pub count: u64,
    pub warnings: Vec<String>,
    pub is_preparing: bool,
    /// The rest of the report, once it has ended.
    pub ending: Option<std::result::Result<Report, Error>>,
}

/// The calls in flight of all jobs.
static IN_FLIGHT: AtomicUsize = AtomicUsize::new(0);

/// Lets the slices in hand end, so that a child gets each job in one piece. No other can begin while the GIL is held.
#[pyfunction]
pub fn before_fork() {
    while IN_FLIGHT.load(SeqCst) > 0 {
        thread::sleep(Duration::from_millis(1));
    }
}

/// A child has none of its parent's workers.
#[pyfunction]
pub fn after_fork_in_child() {
    IN_FLIGHT.store(0, SeqCst);
}

struct InFlight(Arc<Shared>);

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.in_flight.fetch_sub(1, SeqCst);
        IN_FLIGHT.fetch_sub(1, SeqCst);
    }
}

impl Shared {
    pub fn new(mut running: Running) -> Arc<Self> {
        let mut inbox = Inbox::default();
        inbox.collect(&mut running);
        Arc::new(Self {
            work: Mutex::new(Some((running, Pacer::new(SLICE)))),
            inbox: inbox.into(),
            is_stopped: false.into(),
            in_flight: 0.into(),
            process: process::id().into(),
        })
    }

    /// Never call Python while this is held.
    pub fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has a worker do something with the request, unless that has ended.
    pub fn delegate<T: Send + 'static>(
        self: &Arc<Self>,
        py: Python,
        threads: usize,
        act: impl FnOnce(&Self, &mut Option<(Running, Pacer)>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.process.load(SeqCst) != process::id() && self.in_flight.load(SeqCst) > 0 {
            return Err(Failure::invalid(
                "this process was forked while the stream was at work, so it cannot go on here",
            ));
        }
        self.process.store(process::id(), SeqCst);
        self.in_flight.fetch_add(1, SeqCst);
        IN_FLIGHT.fetch_add(1, SeqCst);
        let call = InFlight(self.clone());
        delegate(py, threads, move || {
            let InFlight(shared) = &call;
            act(shared, &mut *shared.work.lock().map_err(|_| Failure::bug("this job has failed"))?)
        })
    }

    /// Works for a slice, and ends the request if it is over. Returns its progress and the time that it has worked.
    pub fn slice(&self, work: &mut Option<(Running, Pacer)>) -> Option<(Progress, Duration)> {
        let (running, pacer) = work.as_mut()?;
        let start = Instant::now();
        let is_over = |running: &Running| running.is_over() || self.is_stopped.load(SeqCst);
        let progress = (!is_over(running)).then(|| running.advance(pacer, &|| start.elapsed())).transpose();
        let worked = running.worked();
        let ending = match &progress {
            Err(error) => Some(Err(error.clone())),
            Ok(_) => is_over(running).then(|| running.finish()),
        };
        let mut inbox = self.inbox();
        inbox.collect(running);
        if let Some(ending) = ending {
            inbox.ending = Some(ending.map(|()| mem::take(&mut running.report)));
            drop(inbox);
            *work = None;
        }
        progress.ok().flatten().map(|progress| (progress, worked))
    }
}

impl Inbox {
    fn collect(&mut self, running: &mut Running) {
        self.results.extend(running.report.take_results());
        self.warnings.append(&mut running.report.warnings);
        self.is_preparing = running.is_preparing();
        running.report.lines.clear();
    }
}
