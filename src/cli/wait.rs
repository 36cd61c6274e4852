//! The one loop that waits for a job: it owns the clock, the progress bar and the decision to stop.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::{flags, interrupt};
use crate::{
    job::{Job, Stream},
    life::{Progress, Result},
};

/// Short enough that Ctrl-C feels immediate, long enough that threads have work to share.
const SLICE: Duration = Duration::from_millis(100);
/// A job's next stage may be far slower than the one that the slice was fitted to.
const MOST_WORK_PER_THREAD: u64 = 1 << 18;
const OPTIMISING_TIMEOUT: Duration = Duration::from_secs(10);
const BAR_AFTER: Duration = Duration::from_millis(300);
const BAR_LENGTH: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct TimeoutFlag {
    /// Stop after this long [default: 10 for searches that optimise; otherwise none]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    timeout: Option<Duration>,
}

impl TimeoutFlag {
    /// For a job that keeps its own time.
    pub const NONE: Self = Self { timeout: None };

    pub fn limit(&self) -> Option<Duration> {
        self.timeout
    }

    /// The flag as it applies to a search that optimises, which has a limit by default.
    pub fn optimising(&self) -> Self {
        Self { timeout: self.timeout.or(Some(OPTIMISING_TIMEOUT)) }
    }

    pub fn at_least(&self, least: Duration) -> Self {
        Self { timeout: self.timeout.map(|timeout| timeout.max(least)) }
    }

    /// Advances a job until it finishes, the time is up or a signal has come.
    pub fn wait<J: Job>(&self, doing: &'static str, job: J) -> Result<J::Output> {
        self.wait_and(doing, job, |_| Ok(()))
    }

    /// As `wait`, calling `deliver` with the results as they are found, a few at a time.
    pub fn stream<J: Stream>(
        &self,
        doing: &'static str,
        job: J,
        mut deliver: impl FnMut(Vec<J::Item>) -> Result<()>,
    ) -> Result<J::Output> {
        self.wait_and(doing, job, |job| match job.take_found() {
            found if found.is_empty() => Ok(()),
            found => deliver(found),
        })
    }

    /// As `wait`, calling `after_slice` after every slice.
    pub fn wait_and<J: Job>(
        &self,
        doing: &'static str,
        mut job: J,
        mut after_slice: impl FnMut(&mut J) -> Result<()>,
    ) -> Result<J::Output> {
        let _deferral = interrupt::defer();
        let start = Instant::now();
        let (mut work, mut bar) = (1u64 << 12, None::<ProgressBar>);
        loop {
            let slice_start = Instant::now();
            let progress = job.advance(work);
            match &bar {
                Some(bar) => bar.suspend(|| after_slice(&mut job))?,
                None => after_slice(&mut job)?,
            }
            let time_left = self.timeout.map_or(Duration::MAX, |timeout| timeout.saturating_sub(start.elapsed()));
            if progress.finished || time_left.is_zero() || interrupt::has_come() {
                break;
            }
            let speed_up = SLICE.min(time_left).div_duration_f64(slice_start.elapsed()).min(8.0);
            work =
                ((work as f64 * speed_up) as u64).clamp(1, MOST_WORK_PER_THREAD * rayon::current_num_threads() as u64);
            if start.elapsed() > BAR_AFTER {
                show(bar.get_or_insert_with(|| new_bar(doing, start, &progress)), &progress);
            }
        }
        drop(bar);
        job.finish()
    }
}

fn new_bar(doing: &'static str, start: Instant, progress: &Progress) -> ProgressBar {
    let bar = if progress.fraction.is_some() { "{bar:24.cyan/dim} {percent:>3}%" } else { "{spinner:.cyan}" };
    let template = format!("{{prefix}} {bar} {{elapsed}} · {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("━╸─");
    let bar = ProgressBar::new(BAR_LENGTH).with_style(style).with_prefix(doing);
    bar.with_elapsed(start.elapsed()).with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, progress: &Progress) {
    let Progress { best, lower_bound, violations, steps, .. } = *progress;
    let counts = [("best", best), ("lower bound", lower_bound), ("violations", violations), ("toggles", steps)];
    let counts = counts.into_iter().filter_map(|(noun, count)| Some(format!("{noun} {}", HumanCount(count?))));
    bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
    // The last violations take much the longest, so their share foretells nothing.
    let time_left =
        (bar.position() > 0 && violations.is_none()).then(|| format!("{:#} left", HumanDuration(bar.eta())));
    bar.set_message(Vec::from_iter(time_left.into_iter().chain(counts).chain(progress.detail.clone())).join(", "));
}
