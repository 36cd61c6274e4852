//! Fitting a job's work into the time between two frames.

use std::time::Duration;

use super::call::Clock;

/// With the frame that follows it, a slice fills about a sixtieth of a second.
const SLICE: Duration = Duration::from_millis(14);
/// The most that one call is meant to take, so that a misjudged one costs little.
const CALL: Duration = Duration::from_millis(5);
/// About half a millisecond's work.
const PIECE: u64 = 500;

/// How much work a job does in a call, as learnt from the calls before.
pub(super) struct Pace(u64);

impl Default for Pace {
    fn default() -> Self {
        Self(1024)
    }
}

impl Pace {
    /// Offers `advance` a little work at a time, until it returns false or the slice is over. This is for jobs that
    /// work ahead and then rest, from whose calls nothing can be learnt.
    pub fn spend_in_pieces(clock: Clock, mut advance: impl FnMut(u64) -> bool) {
        let end = clock() + SLICE;
        while advance(PIECE) && clock() < end {}
    }

    /// Offers `advance` work until it returns false, `limit` is used up or the slice is over.
    pub fn spend(&mut self, mut limit: u64, clock: Clock, mut advance: impl FnMut(u64) -> bool) {
        let end = clock() + SLICE;
        while limit > 0 {
            let (start, work) = (clock(), self.0.min(limit));
            if start >= end || !advance(work) {
                return;
            }
            limit -= work;
            if work == self.0 {
                let speed_up = CALL.div_duration_f64(clock().saturating_sub(start)).min(2.0);
                self.0 = ((work as f64 * speed_up) as u64).clamp(64, 1 << 18);
            }
        }
    }
}
