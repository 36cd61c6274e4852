//! A request that a card runs a slice at a time, and that the user can pause.

use crate::{
    life::{Progress, Result},
    request::{Clock, Pacer, Request, Running, Setup},
    workbench::call::steady_pacer,
};

pub(super) struct PacedRequest {
    pub running: Running,
    pub progress: Progress,
    pub is_paused: bool,
    /// It has finished or failed, and its report is complete.
    pub is_over: bool,
    pacer: Pacer,
}

impl PacedRequest {
    /// Whatever `setup` says, the request can read no file.
    pub fn start(request: &mut dyn Request, setup: Setup) -> Result<Self> {
        let running = Running::start(request, &Setup { has_no_files: true, ..setup })?;
        Ok(Self { running, progress: Progress::default(), is_paused: false, is_over: false, pacer: steady_pacer() })
    }

    pub fn is_busy(&self) -> bool {
        !(self.is_paused || self.is_over)
    }

    /// Returns whether the report has anything new.
    pub fn work(&mut self, clock: Clock) -> Result<bool> {
        if !self.is_busy() {
            return Ok(false);
        }
        let results = self.running.report.result_count();
        self.progress = self.running.advance(&mut self.pacer, clock).inspect_err(|_| self.is_over = true)?;
        if self.running.is_over() {
            self.finish()?;
        }
        Ok(self.is_over || self.running.report.result_count() != results)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.is_over = true;
        self.running.finish()
    }
}
