//! Fitting a job's work into slices of time.

use std::time::Duration;

/// The time since any fixed moment. The front end lends it, since WebAssembly has none of its own.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

const FIRST_WORK: u64 = 1 << 12;
/// What a job does next may be far slower than the one that the work was fitted to.
const MOST_WORK_PER_THREAD: u64 = 1 << 18;
const MOST_GROWTH: f64 = 8.0;

/// Learns from each call to a job how much work the next should be offered.
#[derive(Clone, Copy)]
pub struct Pacer {
    slice: Duration,
    work: u64,
    most_work: u64,
}

impl Pacer {
    /// A slice is how long a front end can go without looking up: at Ctrl-C, a progress bar or a frame.
    pub fn new(slice: Duration) -> Self {
        Self { slice, work: FIRST_WORK, most_work: u64::MAX }
    }

    /// Never offers more at once. This is for jobs that work ahead and then rest, whose calls foretell nothing.
    pub fn at_most(self, most_work: u64) -> Self {
        Self { work: self.work.min(most_work), most_work, ..self }
    }

    /// Offers `advance` work until it returns false, or the slice or `time_left` is used up. Returns the time spent.
    pub fn spend(&mut self, time_left: Duration, clock: Clock, mut advance: impl FnMut(u64) -> bool) -> Duration {
        let most_work = self.most_work.min(MOST_WORK_PER_THREAD * rayon::current_num_threads() as u64);
        let length = self.slice.min(time_left);
        let start = clock();
        let mut before = start;
        loop {
            let goes_on = advance(self.work);
            let now = clock();
            // A call is meant to take half a slice, so that a misjudged one costs little.
            let growth = (length / 2).div_duration_f64(now.saturating_sub(before)).min(MOST_GROWTH);
            self.work = ((self.work as f64 * growth) as u64).clamp(1, most_work);
            let spent = now.saturating_sub(start);
            if !goes_on || spent >= length * 3 / 4 {
                return spent;
            }
            before = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn slices_come_to_fit_a_slow_job_and_a_quick_one() {
        let slice = Duration::from_millis(100);
        for nanoseconds_a_unit in [500, 1_000_000] {
            let now = Cell::new(Duration::ZERO);
            let mut pacer = Pacer::new(slice);
            let mut spend = || {
                pacer.spend(Duration::MAX, &|| now.get(), |work| {
                    now.set(now.get() + Duration::from_nanos(work * nanoseconds_a_unit));
                    true
                })
            };
            spend();
            assert!((slice * 3 / 4..slice * 5 / 4).contains(&spend()), "{nanoseconds_a_unit}");
        }
    }
}
