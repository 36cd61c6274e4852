//! The conduit card: several common catalysts that take the board's reaction and give a signal.

pub(super) mod card;
mod gallery;
