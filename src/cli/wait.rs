//! Waiting for a request, with a progress bar, until it is over or a signal has come.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::{interrupt, messages};
use crate::{
    life::{Progress, Result},
    request::{Pacer, Report, Running, grouped},
};

/// Short enough that Ctrl-C feels immediate, long enough that threads have work to share.
const SLICE: Duration = Duration::from_millis(200);
const BAR_AFTER: Duration = Duration::from_millis(300);
/// A job that ends sooner shows only its summary.
const NEWS_AFTER: Duration = Duration::from_secs(1);
const BAR_LENGTH: u64 = 1000;

/// Takes it to its end, calling `keep_up` between slices.
pub(super) fn wait(running: &mut Running, keep_up: impl FnMut(&mut Report) -> Result<()>) -> Result<()> {
    let _deferral = interrupt::defer();
    advance_while(running, |_| true, keep_up)?;
    running.finish()
}

/// Takes it only as far as the start of its search.
pub(super) fn prepare(running: &mut Running) -> Result<()> {
    advance_while(running, Running::is_preparing, |_| Ok(()))
}

fn advance_while(
    running: &mut Running,
    goes_on: impl Fn(&Running) -> bool,
    mut keep_up: impl FnMut(&mut Report) -> Result<()>,
) -> Result<()> {
    let start = Instant::now();
    let mut pacer = Pacer::new(SLICE);
    let mut bar = None::<ProgressBar>;
    while goes_on(running) && !running.is_over() && !interrupt::has_come() {
        let progress = running.advance(&mut pacer, &|| start.elapsed())?;
        let mut tell = || {
            if start.elapsed() > NEWS_AFTER {
                running.report.news.drain(..).for_each(messages::note);
            }
            keep_up(&mut running.report)
        };
        match &bar {
            Some(bar) => bar.suspend(tell)?,
            None => tell()?,
        }
        if start.elapsed() > BAR_AFTER && !running.is_over() {
            bar.take_if(|bar| bar.prefix() != running.doing());
            show(bar.get_or_insert_with(|| new_bar(running, &progress)), &progress);
        }
    }
    Ok(())
}

fn new_bar(running: &Running, progress: &Progress) -> ProgressBar {
    let bar = if progress.fraction.is_some() { "{bar:24.cyan/dim} {percent:>3}%" } else { "{spinner:.cyan}" };
    let template = format!("{{prefix}} {bar} {{elapsed}} · {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("━╸─");
    let bar = ProgressBar::new(BAR_LENGTH).with_style(style).with_prefix(running.doing());
    bar.with_elapsed(running.worked()).with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, progress: &Progress) {
    let Progress { best, lower_bound, violations, steps, .. } = *progress;
    let counts = [("best", best), ("lower bound", lower_bound), ("violations", violations), ("toggles", steps)];
    let counts = counts.into_iter().filter_map(|(noun, count)| Some(format!("{noun} {}", grouped(count?))));
    bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
    // The last violations take much the longest, so their share foretells nothing.
    let time_left =
        (bar.position() > 0 && violations.is_none()).then(|| format!("{:#} left", HumanDuration(bar.eta())));
    bar.set_message(Vec::from_iter(time_left.into_iter().chain(counts).chain(progress.detail.clone())).join(", "));
}
