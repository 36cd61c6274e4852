//! Any of the library's jobs behind one class, which the Python half advances slice by slice.

use std::{
    borrow::Cow,
    mem,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use still_life::Progress;

use crate::{
    failure::{Failure, Result},
    record::Record,
    workers::delegate,
};

const FIRST_WORK: u64 = 1 << 12;
/// A job's next stage may be far slower than the one that the work was fitted to.
const MOST_WORK_PER_THREAD: u64 = 1 << 18;

/// A job whose results are records.
pub trait RecordedJob: Send {
    fn advance(&mut self, work: u64) -> Progress;
    fn take_found(&mut self) -> Result<Vec<Record>>;
    fn finish(self: Box<Self>) -> Result<Record>;
}

struct Recorded<J, T, F> {
    job: J,
    take_found: T,
    finish: F,
}

impl<J, T, F> RecordedJob for Recorded<J, T, F>
where
    J: still_life::Job + Send,
    T: FnMut(&mut J) -> Vec<Record> + Send,
    F: FnOnce(J) -> Result<Record> + Send,
{
    fn advance(&mut self, work: u64) -> Progress {
        self.job.advance(work)
    }

    fn take_found(&mut self) -> Result<Vec<Record>> {
        Ok((self.take_found)(&mut self.job))
    }

    fn finish(self: Box<Self>) -> Result<Record> {
        (self.finish)(self.job)
    }
}

pub type Started = Result<Box<dyn RecordedJob>>;

/// A task that hands over results while it runs.
pub fn streaming<J: still_life::Job + Send + 'static>(
    job: J,
    take_found: impl FnMut(&mut J) -> Vec<Record> + Send + 'static,
    finish: impl FnOnce(J) -> Result<Record> + Send + 'static,
) -> Started {
    Ok(Box::new(Recorded { job, take_found, finish }))
}

/// A task with one result.
pub fn single<J: still_life::Job + Send + 'static>(
    job: J,
    finish: impl FnOnce(J) -> Result<Record> + Send + 'static,
) -> Started {
    streaming(job, |_| Vec::new(), finish)
}

/// What comes to light as a job is set up.
#[derive(Default, IntoPyObject)]
pub struct SetupNotes {
    pub warnings: Vec<String>,
    /// With the grid that the board has become.
    pub rule: String,
    /// The problem as WCNF, if that was asked for.
    wcnf: Option<Cow<'static, [u8]>>,
}

impl SetupNotes {
    pub fn export(&mut self, write: impl FnOnce(&mut Vec<u8>) -> still_life::Result<()>) -> Result<()> {
        Ok(self.wcnf.as_mut().map_or(Ok(()), |wcnf| write(wcnf.to_mut()))?)
    }
}

type Recipe = Box<dyn FnOnce(&mut SetupNotes) -> Started + Send>;

/// Results wait here, so that none is lost with a slice that Ctrl-C has left behind.
struct JobState {
    recipe: Option<Recipe>,
    task: Option<Box<dyn RecordedJob>>,
    work: u64,
    found: Vec<Record>,
    ending: Option<Record>,
}

fn has_ended() -> Failure {
    Failure::invalid("this job has ended")
}

#[pyclass(frozen, module = "still_life._native")]
pub struct Job(Arc<Mutex<JobState>>);

impl Job {
    /// Setting up can take long too, so it is left to `start`.
    pub fn new(recipe: impl FnOnce(&mut SetupNotes) -> Started + Send + 'static) -> Self {
        let recipe: Option<Recipe> = Some(Box::new(recipe));
        Self(Arc::new(Mutex::new(JobState { recipe, task: None, work: FIRST_WORK, found: Vec::new(), ending: None })))
    }

    fn delegate<T: Send + 'static>(
        &self,
        py: Python,
        threads: usize,
        work: impl FnOnce(&mut JobState) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let state = self.0.clone();
        delegate(py, threads, move || work(&mut *state.lock().map_err(|_| has_ended())?))
    }

    fn take<T: Default>(&self, part: impl FnOnce(&mut JobState) -> &mut T) -> T {
        mem::take(part(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Job {
    fn start(&self, py: Python, threads: usize, export: bool) -> Result<SetupNotes> {
        self.delegate(py, threads, move |state| {
            let mut notes = SetupNotes { wcnf: export.then(Cow::default), ..SetupNotes::default() };
            state.task = Some(state.recipe.take().ok_or_else(has_ended)?(&mut notes)?);
            Ok(notes)
        })
    }

    /// Works for about so long, or until there is a result. Returns whether it has finished, its progress, and the
    /// results.
    fn advance(&self, py: Python, threads: usize, slice: f64) -> Result<(bool, Record, Vec<Record>)> {
        let slice = Duration::try_from_secs_f64(slice).unwrap_or_default();
        let progress = self.delegate(py, threads, move |state| state.advance(slice))?;
        let Progress { finished, fraction, steps, violations, best, lower_bound, detail, .. } = progress;
        let progress = Record::default()
            .with("fraction", fraction)
            .with("steps", steps)
            .with("violations", violations)
            .with("best", best)
            .with("lower_bound", lower_bound)
            .with("detail", detail);
        Ok((finished, progress, self.take(|state| &mut state.found)))
    }

    fn finish(&self, py: Python, threads: usize) -> Result<Record> {
        self.delegate(py, threads, |state| {
            if let Some(task) = state.task.take() {
                state.ending = Some(task.finish()?);
            }
            Ok(())
        })?;
        self.take(|state| &mut state.ending).ok_or_else(has_ended)
    }
}

impl JobState {
    fn advance(&mut self, slice: Duration) -> Result<Progress> {
        let (task, start) = (self.task.as_mut().ok_or_else(has_ended)?, Instant::now());
        let most = MOST_WORK_PER_THREAD * rayon::current_num_threads() as u64;
        loop {
            let before = Instant::now();
            let progress = task.advance(self.work);
            let speed_up = (slice / 2).div_duration_f64(before.elapsed()).min(8.0);
            self.found.extend(task.take_found()?);
            self.work = ((self.work as f64 * speed_up) as u64).clamp(1, most);
            if progress.finished || !self.found.is_empty() || start.elapsed() >= slice * 3 / 4 {
                return Ok(progress);
            }
        }
    }
}
