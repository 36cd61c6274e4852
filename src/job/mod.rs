//! The product's jobs. Each joins the engines once, for the library, the command line and the page alike.

mod catalyze;
mod census;
mod conduit;
mod count;
mod exact;
#[cfg(feature = "pictures")]
mod film;
mod generate;
#[cfg(feature = "pictures")]
mod mosaic;
mod outcome;
mod piece;
mod polished;
mod run;
mod shard;
mod shrink;
mod stabilize;
mod weld;

pub use catalyze::*;
pub use census::*;
pub use conduit::*;
pub use count::*;
pub use exact::*;
#[cfg(feature = "pictures")]
pub(crate) use film::*;
pub use generate::*;
#[cfg(feature = "pictures")]
pub use mosaic::{Mosaic, MosaicOptions};
pub use outcome::{Outcome, Status};
pub use piece::*;
pub use run::{Run, RunOptions};
pub use shard::Shard;
pub(crate) use shard::ShardSet;
pub use shrink::*;
pub use stabilize::{Method, Stabilize, StabilizeOptions};
pub use weld::*;

use crate::life::{Progress, Result};

/// Work that can be paused, resumed or cut short. The caller owns the clock and the decision to stop.
///
/// Jobs that use several threads take them from the current `rayon` pool.
///
/// ```
/// use std::time::{Duration, Instant};
/// use still_life::{Board, Generate, GenerateOptions, Job, Rule};
///
/// let mut job = Generate::new(Board::new(100, 100, Rule::LIFE)?, &GenerateOptions::default())?;
/// let deadline = Instant::now() + Duration::from_secs(5);
/// while !job.advance(10_000).finished && Instant::now() < deadline {}
/// println!("{}", job.finish()?.status);
/// # Ok::<(), still_life::Error>(())
/// ```
pub trait Job: Sized {
    /// What the job produces.
    type Output;

    /// Does a bounded amount of work. A unit is one toggle, or about a microsecond of other work; a job whose
    /// smallest piece is larger does one piece. How the work is sliced never changes the result.
    fn advance(&mut self, work: u64) -> Progress;

    /// The result, or the best that there is so far.
    fn finish(self) -> Result<Self::Output>;

    /// Advances to the end.
    fn run(mut self) -> Result<Self::Output> {
        while !self.advance(1 << 20).finished {}
        self.finish()
    }
}

/// A job that hands over its results while it runs.
///
/// ```
/// use still_life::{Board, Discover, DiscoverOptions, Job, Rule, Stream};
///
/// let mut job = Discover::new(Board::new(8, 8, Rule::LIFE)?, 1000, &DiscoverOptions::default())?;
/// assert_eq!(job.results().take(3).count(), 3);
/// assert!(job.finish()?.is_cut_short, "the rest were never asked for");
/// # Ok::<(), still_life::Error>(())
/// ```
pub trait Stream: Job {
    /// One result.
    type Item;

    /// The results found since the last call.
    fn take_found(&mut self) -> Vec<Self::Item>;

    /// The results one by one, advancing the job only when there is none in hand. Those in hand are lost if the
    /// iterator is dropped early. Afterwards, [`finish`](Job::finish) tells how the job ended, and of any error.
    fn results(&mut self) -> impl Iterator<Item = Self::Item> {
        let mut is_finished = false;
        let slices = std::iter::from_fn(move || {
            (!is_finished).then(|| {
                is_finished = self.advance(1 << 12).finished;
                self.take_found()
            })
        });
        slices.flatten()
    }
}

/// A job's state is large and private, so it prints as its name.
macro_rules! debug_by_name {
    ($($job:ident),*) => {$(
        impl std::fmt::Debug for $job {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($job)).finish_non_exhaustive()
            }
        }
    )*};
}

debug_by_name!(Catalyze, Census, CensusSoups, EachSoup, FindConduits);
debug_by_name!(Complete, Count, Densest, Discover, Generate, GenerateStrict, Run, SettlePiece, Shrink, Stabilize);
#[cfg(feature = "pictures")]
debug_by_name!(Mosaic);

#[cfg(test)]
mod tests;
