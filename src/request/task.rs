//! Any of the library's jobs, with the code that reports on it, behind one type.

use std::{any::Any, io::Write, sync::Arc, time::Duration};

use super::report::Report;
use crate::{
    job::Job,
    life::{Error, Progress, Result},
};

/// A job that is set up, and knows how to report.
pub struct Task {
    /// What to call it on a progress bar.
    pub(super) doing: &'static str,
    pub(super) time_limit: Option<Duration>,
    /// Whether it only makes ready for another task.
    pub(super) is_preparation: bool,
    /// `None` if all was done at the start.
    pub(super) work: Option<Box<dyn Work>>,
}

pub(super) trait Work: Send {
    fn advance(&mut self, work: u64, report: &mut Report) -> Result<Progress>;
    fn finish(self: Box<Self>, report: &mut Report) -> Result<Task>;
    fn report_so_far(&self) -> Option<Result<Report>>;
    fn export(&mut self, out: &mut dyn Write) -> Result<&'static str>;
    fn job(&mut self) -> &mut dyn Any;
}

type Collect<J> = Box<dyn FnMut(&mut J, &mut Report) -> Result<()> + Send>;
type Conclude<J> = Arc<dyn Fn(Stopped<&J>, &mut Report) -> Result<()> + Send + Sync>;
type Export<J> = fn(&mut J, &mut dyn Write) -> Result<()>;

/// A task on its way to being built.
pub struct TaskBuilder<J> {
    doing: &'static str,
    time_limit: Option<Duration>,
    job: J,
    collect: Option<Collect<J>>,
    export: Option<(&'static str, Export<J>)>,
    so_far: Option<Conclude<J>>,
}

/// A job at its end.
pub struct Stopped<J> {
    /// The job.
    pub job: J,
    /// False if it was cut short.
    pub is_finished: bool,
}

struct Reporting<J, F> {
    parts: TaskBuilder<J>,
    is_finished: bool,
    finish: F,
}

impl Task {
    /// For a request that has nothing left to do once it has started.
    pub const DONE: Self = Self { doing: "", time_limit: None, is_preparation: false, work: None };

    /// Starts to build one. `doing` is what to call it on a progress bar.
    pub fn of<J>(doing: &'static str, job: J, time_limit: Option<Duration>) -> TaskBuilder<J> {
        TaskBuilder { doing, time_limit, job, collect: None, export: None, so_far: None }
    }
}

impl<J: Job + Send + 'static> TaskBuilder<J> {
    /// `collect` moves what the job has found into the report, after each slice.
    pub fn streaming(self, collect: impl FnMut(&mut J, &mut Report) -> Result<()> + Send + 'static) -> Self {
        Self { collect: Some(Box::new(collect)), ..self }
    }

    /// `write` gives the job's problem as WCNF, and `optimum` says what that file's optimum is.
    pub fn exporting(self, optimum: &'static str, write: Export<J>) -> Self {
        Self { export: Some((optimum, write)), ..self }
    }

    /// `conclude` completes the report.
    pub fn concluding(self, conclude: impl FnOnce(Stopped<J>, &mut Report) -> Result<()> + Send + 'static) -> Task {
        let task = self.leading_to(|stopped, report| conclude(stopped, report).map(|()| Task::DONE));
        Task { is_preparation: false, ..task }
    }

    /// As `concluding`, for a job that can say what it has so far and then go on.
    pub fn resumable(self, conclude: impl Fn(Stopped<&J>, &mut Report) -> Result<()> + Send + Sync + 'static) -> Task {
        let conclude = Arc::new(conclude);
        Self { so_far: Some(conclude.clone()), ..self }.concluding(move |Stopped { job, is_finished }, report| {
            conclude(Stopped { job: &job, is_finished }, report)
        })
    }

    /// For a job that makes ready for another. `next` gives that, or else completes the report.
    pub fn leading_to(self, next: impl FnOnce(Stopped<J>, &mut Report) -> Result<Task> + Send + 'static) -> Task {
        let Self { doing, time_limit, .. } = self;
        let work = Reporting { parts: self, is_finished: false, finish: next };
        Task { doing, time_limit, is_preparation: true, work: Some(Box::new(work)) }
    }
}

impl<J: Job + Send + 'static, F: FnOnce(Stopped<J>, &mut Report) -> Result<Task> + Send> Work for Reporting<J, F> {
    fn advance(&mut self, work: u64, report: &mut Report) -> Result<Progress> {
        let TaskBuilder { job, collect, .. } = &mut self.parts;
        let progress = job.advance(work);
        self.is_finished = progress.finished;
        collect.as_mut().map_or(Ok(()), |collect| collect(job, report))?;
        Ok(progress)
    }

    fn finish(self: Box<Self>, report: &mut Report) -> Result<Task> {
        (self.finish)(Stopped { job: self.parts.job, is_finished: self.is_finished }, report)
    }

    fn report_so_far(&self) -> Option<Result<Report>> {
        let mut report = Report::default();
        let stopped = Stopped { job: &self.parts.job, is_finished: self.is_finished };
        Some(self.parts.so_far.as_ref()?(stopped, &mut report).map(|()| report))
    }

    fn export(&mut self, out: &mut dyn Write) -> Result<&'static str> {
        let (optimum, write) = self.parts.export.ok_or_else(nothing_to_export)?;
        write(&mut self.parts.job, out).map(|()| optimum)
    }

    fn job(&mut self) -> &mut dyn Any {
        &mut self.parts.job
    }
}

pub(super) fn nothing_to_export() -> Error {
    Error::invalid("--export writes the problem of one exact search")
        .advising("`stabilize` needs --method exact, `weld` needs --at, and `shrink` takes no --all")
}
