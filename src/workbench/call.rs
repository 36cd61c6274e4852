//! What one command is lent, and what it gives back.

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    life::{Error, Result},
    request::{Clock, Pacer},
};

/// With the frame that follows it, a slice fills about a sixtieth of a second.
const SLICE: Duration = Duration::from_millis(16);
/// About half a millisecond's work.
const PIECE: u64 = 500;

/// For a job whose work goes at a steady rate.
pub(super) fn steady_pacer() -> Pacer {
    Pacer::new(SLICE)
}

/// For an exact search, which works ahead and then rests, so that one call foretells nothing of the next.
pub(super) fn cautious_pacer() -> Pacer {
    steady_pacer().at_most(PIECE)
}

/// Anything that the user should be told.
pub(super) type Notices = Vec<String>;

pub(super) struct Call<'a> {
    /// The file that came with the request.
    pub file: &'a [u8],
    pub clock: Clock<'a>,
    pub notes: Notices,
    pub value: Value,
    pub attachment: Option<Vec<u8>>,
    /// Set by a slice of work that has something new to draw, although the board is the same.
    pub has_new_frame: bool,
    /// Set when the open card has something new to list.
    pub has_new_listing: bool,
}

impl<'a> Call<'a> {
    pub fn new(file: &'a [u8], clock: Clock<'a>) -> Self {
        Self {
            file,
            clock,
            notes: Notices::new(),
            value: Value::Null,
            attachment: None,
            has_new_frame: false,
            has_new_listing: false,
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

pub(super) fn to_value(facts: impl Serialize) -> Value {
    serde_json::to_value(facts).expect("the workbench's types have only strings for keys")
}

pub(super) fn from_value<T: DeserializeOwned>(command: Value) -> Result<T> {
    serde_json::from_value(command).map_err(|error| Error::invalid(error.to_string()))
}
