//! What evolving patterns do: the ground that `shrink`, `weld` and `catalyze` share.
//!
//! A pattern runs in a `Universe`. `settle` finds what it comes to, with a `flight` for each ship that leaves. Its
//! `course` adds the `approach` of the ships that arrive, and cuts all that into `trial`s. From those a `history` is
//! recorded for the exact search, and against those its answer is run.

mod approach;
#[cfg(test)]
pub(crate) mod brute_force;
mod course;
mod flight;
mod history;
mod lap;
mod settle;
mod sliced;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use course::{Course, FREEDOM};
pub(crate) use flight::Flight;
pub(crate) use history::{History, Transition};
#[cfg(test)]
pub(crate) use settle::settle;
pub(crate) use settle::{Settled, Settler, Unsettled};
pub(crate) use sliced::{Meter, Sliced};
pub(crate) use trial::Trial;

/// The generations in which a pattern must be seen to repeat, unless the caller gives a lower limit.
pub(crate) const MAX_SETTLING: u64 = 20_000;

/// Of two periods, or the largest number if that is too large.
pub(crate) fn least_common_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
