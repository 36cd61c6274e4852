//! How requests and updates are packed.
//!
//! A message in either direction is a series of parts, each after its length as a little-endian `u32`. The first is
//! JSON. In a request, a second is the file to open or paste; an update refers to its files and its frame by their
//! number, from 0.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::protocol::{Area, Cell};
use crate::life::{Error, Result};

/// The longest request, and so the largest file that can be opened.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;
const MAX_COMMANDS: usize = 1024;
const MAX_VIEW_CELLS: u64 = 1 << 28;
const MAX_VIEW_SAMPLES: u64 = 1 << 25;

#[derive(Deserialize)]
pub(super) struct PageRequest {
    /// Each is a `PageCommand`, or else a card's own command under the card's name.
    pub commands: Vec<Value>,
    pub view: Option<View>,
    /// The cell to describe.
    pub pointer: Option<Cell>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) struct View {
    pub area: Area,
    /// The cells along each side of a sample: a power of two, up to 64.
    pub scale: u32,
    pub hints: bool,
}

impl PageRequest {
    /// The request in a message, and the file that came with it.
    pub fn unpack(message: &[u8]) -> Result<(Self, &[u8])> {
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(Error::too_large(format!("a message may have at most {} MB", MAX_MESSAGE_BYTES >> 20)));
        }
        let (json, files) = split(message).ok_or_else(|| Error::invalid("the message is malformed"))?;
        let request: Self = serde_json::from_slice(json).map_err(|error| Error::invalid(error.to_string()))?;
        if request.commands.len() > MAX_COMMANDS {
            return Err(Error::too_large(format!("a message may have at most {MAX_COMMANDS} commands")));
        }
        request.view.map_or(Ok(()), View::check)?;
        Ok((request, files.first().copied().unwrap_or_default()))
    }
}

impl View {
    fn check(self) -> Result<()> {
        if !self.scale.is_power_of_two() || self.scale > 64 {
            return Err(Error::invalid("a view's scale is a power of two, up to 64"));
        }
        let limit = MAX_VIEW_CELLS.min(MAX_VIEW_SAMPLES * u64::from(self.scale).pow(2));
        // A thin view costs as much as one that is a word wide, or a sample high.
        if u64::from(self.area.width.max(64)) * u64::from(self.area.height.max(64)) > limit {
            return Err(Error::too_large(format!("a view at this scale may have at most {limit} cells")));
        }
        Ok(())
    }
}

pub(super) fn split(mut message: &[u8]) -> Option<(&[u8], Vec<&[u8]>)> {
    let mut parts = Vec::new();
    while !message.is_empty() && parts.len() <= MAX_COMMANDS {
        let (length, rest) = message.split_first_chunk()?;
        let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        parts.push(part);
        message = rest;
    }
    let (json, files) = parts.split_first()?;
    message.is_empty().then(|| (*json, files.to_vec()))
}

pub(super) fn pack(head: &impl Serialize, parts: &[Vec<u8>]) -> Vec<u8> {
    let json = serde_json::to_vec(head).expect("the workbench's types have only strings for keys");
    let mut message = Vec::new();
    for part in [&json].into_iter().chain(parts) {
        message.extend((part.len() as u32).to_le_bytes());
        message.extend(part);
    }
    message
}
