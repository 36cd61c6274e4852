//! A request from its start to its report. It owns the time limit; the front end owns the clock and may stop it.

use std::{any::Any, io::Write, mem, time::Duration};

use super::{
    contract::Request,
    pacer::{Clock, Pacer},
    report::Report,
    source::{Setup, Source},
    task::{Task, nothing_to_export},
};
use crate::life::{Error, Progress, Result};

/// A request that has been started.
pub struct Running {
    /// All that has been reported and not yet taken.
    pub report: Report,
    task: Task,
    subject: Source,
    /// The time for which the task has worked. Only this counts against its limit.
    worked: Duration,
    is_finished: bool,
}

impl Running {
    /// Fails if the options or the inputs are bad.
    pub fn start(request: &mut dyn Request, setup: &Setup) -> Result<Self> {
        let subject = request.subject().cloned().unwrap_or_default();
        let mut report = Report::default();
        report.warn_about(&subject, subject.warnings());
        let task = request.start(setup, &mut report).map_err(|error| subject.blame(error))?;
        Ok(Self { report, task, subject, worked: Duration::ZERO, is_finished: false })
    }

    /// What to call the work on a progress bar.
    pub fn doing(&self) -> &'static str {
        self.task.doing
    }

    /// The time for which it has worked.
    pub fn worked(&self) -> Duration {
        self.worked
    }

    /// Whether it is still making ready, and so may yet find its input bad.
    pub fn is_preparing(&self) -> bool {
        self.task.is_preparation
    }

    /// Whether it has finished or used up its time, so that only [`finish`](Self::finish) is left.
    pub fn is_over(&self) -> bool {
        // Even a limit of no time gets one slice.
        let is_late = !self.worked.is_zero() && self.time_left().is_zero();
        self.task.work.is_none() || self.is_finished || is_late
    }

    fn time_left(&self) -> Duration {
        self.task.time_limit.map_or(Duration::MAX, |limit| limit.saturating_sub(self.worked))
    }

    /// Works for a slice, or until there is something to hand over.
    pub fn advance(&mut self, pacer: &mut Pacer, clock: Clock) -> Result<Progress> {
        let time_left = self.time_left();
        let Self { task: Task { work: Some(task), .. }, report, .. } = self else {
            return Ok(Progress { finished: true, ..Progress::default() });
        };
        let in_hand = |report: &Report| report.results.len() + report.lines.len();
        let before = in_hand(report);
        let mut latest = Ok(Progress::default());
        let spent = pacer.spend(time_left, clock, |work| {
            latest = task.advance(work, report);
            latest.as_ref().is_ok_and(|progress| !progress.finished) && in_hand(report) == before
        });
        self.worked += spent.max(Duration::from_nanos(1));
        let mut progress = latest.map_err(|error| self.blamed(error))?;
        self.is_finished = progress.finished;
        if self.is_finished && self.is_preparing() {
            self.end_task()?;
            progress.finished = self.is_over();
        }
        Ok(progress)
    }

    /// Completes the report with the result, or the best that there is so far.
    pub fn finish(&mut self) -> Result<()> {
        while self.task.work.is_some() {
            self.end_task()?;
        }
        Ok(())
    }

    /// What [`finish`](Self::finish) would add to the report now. Only exact searches can say so and go on.
    pub fn report_so_far(&self) -> Option<Result<Report>> {
        self.task.work.as_ref()?.report_so_far()
    }

    fn end_task(&mut self) -> Result<()> {
        if let Some(work) = mem::replace(&mut self.task, Task::DONE).work {
            self.task = work.finish(&mut self.report).map_err(|error| self.blamed(error))?;
        }
        if self.task.work.is_some() {
            self.worked = Duration::ZERO;
            self.is_finished = false;
        }
        Ok(())
    }

    /// Writes the problem as WCNF, once it is no longer preparing. Returns what the file's optimum is.
    pub fn export(&mut self, out: &mut dyn Write) -> Result<&'static str> {
        let exported = self.task.work.as_mut().ok_or_else(nothing_to_export)?.export(out);
        exported.map_err(|error| self.blamed(error))
    }

    /// The library's job, if it is of this type, for a front end that shows or steers it as it runs.
    pub fn job<J: Any>(&mut self) -> Option<&mut J> {
        self.task.work.as_mut()?.job().downcast_mut()
    }

    fn blamed(&self, error: Error) -> Error {
        self.subject.blame(error)
    }
}
