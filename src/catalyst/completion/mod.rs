//! From a track to the catalyst that is listed for it, if any.
//!
//! The `completer` decides which tracks need a background, `least` finds the smallest, and the `judge` runs it.

mod completer;
mod judge;
mod least;

pub(super) use completer::Completer;
