//! What a thread's walk gives: sets of catalysts that seem to work.

use super::tickets::Tickets;
use crate::{life::Point, signal::Removal};

/// A catalyst of the list in its place.
#[derive(Clone, Debug)]
pub(crate) struct AddedCatalyst {
    /// In reading order.
    pub cells: Vec<Point>,
    pub contact: u32,
    pub is_transparent: bool,
}

/// Catalysts with which the reaction seems to come back, or that seem to come to rest.
pub(super) struct Lead {
    pub ticket: u64,
    pub catalysts: Vec<AddedCatalyst>,
    pub removal: Option<Removal>,
    /// The generation in which they have come to rest, if that is the question.
    pub rested: Option<u32>,
    /// Whether nothing is left, not even a ship.
    pub has_vanished: bool,
}

/// One thread's walk of a tree of placings.
pub(super) trait TreeWalk: Send {
    /// Begins the search for sets of so many catalysts. The last one must have ended.
    fn begin(&mut self, count: usize, tickets: Tickets);

    /// Goes on until it has leads, has finished, or its work has passed `end`.
    fn advance(&mut self, end: u64) -> Vec<Lead>;

    fn is_finished(&self) -> bool;

    /// The work so far, in about microseconds.
    fn work(&self) -> u64;

    /// This thread will report under no earlier ticket.
    fn earliest_ticket(&self) -> u64;

    /// The generation that the first catalyst's contact has got to.
    fn first_contact(&self) -> u32;

    /// The placings that have been tried.
    fn nodes(&self) -> u64;

    /// Whether a reaction has left its room while it still mattered.
    fn has_overflowed(&self) -> bool {
        false
    }
}
