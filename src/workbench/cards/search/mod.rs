//! The searches whose answer takes the board's place: Stabilize, Complete, Fewest changes, Shrink and mosaics.

pub(super) mod card;
mod conflict;
mod findings;
mod job;
mod question;
mod scope;
mod watched;
