//! The editor's state: commands in, view updates out, with no I/O, clock or threads of its own.
//!
//! The page sends one request at a time and gets one update for it. Nothing happens between requests: a search or an
//! evolution moves only on an `advance` command, for one short slice. So frames never queue up, Stop waits for one
//! slice at most, and a host needs nothing but a way to carry bytes.

mod advance;
mod commands;
mod document;
mod editing;
mod files;
mod frame;
mod gallery;
mod hints;
mod history;
mod link;
mod message;
mod pace;
mod playback;
mod preview;
mod protocol;
mod search;
mod selection;
mod start;
mod status;
#[cfg(test)]
mod tests;
mod tools;

use std::time::Duration;

use serde_json::{Value, json};

use self::{
    document::Document,
    history::UndoStack,
    message::{Request, View},
    playback::Playback,
    protocol::Reply,
    search::{Findings, Search},
    tools::Tools,
};
use crate::{
    life::{Pattern, Result, Symmetry},
    picture::Motif,
};

/// The longest request, and so the largest file that can be opened.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// The time since any fixed moment, lent by the host for the length of one request.
type Clock<'a> = &'a dyn Fn() -> Duration;

/// One tab's board, with its history and whatever is running on it.
#[derive(Default)]
pub struct Workbench {
    document: Document,
    history: UndoStack,
    activity: Activity,
    symmetry: Symmetry,
    /// The last [`Document::id`] that was given out.
    boards_opened: u64,
    /// What the stroke in progress paints.
    ink: bool,
    /// What the last search found, if it was exact or had no answer, until the board changes.
    findings: Option<Findings>,
    /// The toggles of the last walk that ended.
    last_steps: u64,
    /// Counts the changes to the document, so that the page knows when to save.
    revision: u64,
    /// The violations at a revision.
    counted: Option<(u64, u64)>,
    /// What the board is, until the board changes.
    identity: Option<String>,
    /// What mosaics are made of.
    motif: Option<Motif>,
    tools: Tools,
    /// The view of the last frame, unless something may have changed since.
    shown: Option<View>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Editing,
    /// A later generation is on show. The document stays at generation 0.
    Playing(Box<Playback>),
    /// The document follows a search, as one step of the history.
    Searching(Box<Search>),
}

impl Workbench {
    /// Answers a request with an update. `clock` gives the time since any fixed moment.
    pub fn exchange(&mut self, message: &[u8], clock: &dyn Fn() -> Duration) -> Vec<u8> {
        let mut parts = Vec::new();
        let update = self.answer(message, clock, &mut parts);
        let update = update.unwrap_or_else(|error| json!({ "error": error.to_string() }));
        message::pack(update.to_string().as_bytes(), &parts)
    }

    fn answer(&mut self, message: &[u8], clock: Clock, parts: &mut Vec<Vec<u8>>) -> Result<Value> {
        let (Request { commands, view, pointer }, file) = Request::unpack(message)?;
        let mut attach = |bytes| {
            parts.push(bytes);
            parts.len() - 1
        };
        let mut results = Vec::new();
        for command in commands {
            results.push(match self.execute(command, file, clock) {
                Ok(Reply { notes, value, file }) => {
                    json!({ "notes": notes, "value": value, "part": file.map(&mut attach) })
                }
                Err(error) => json!({ "error": error.to_string() }),
            });
        }
        let frame = view.filter(|&view| self.shown.replace(view) != Some(view)).map(|view| {
            let frame = self.frame(view);
            json!({
                "area": status::area(frame.area),
                "scale": view.scale,
                "bestHint": frame.best_hint,
                "part": attach(frame.samples),
                "tints": frame.tints.map(&mut attach),
            })
        });
        let cell = pointer.and_then(|cell| self.describe(cell.into()));
        let mut status = self.status();
        self.add_tool_status(&mut status);
        Ok(json!({ "results": results, "status": status, "frame": frame, "cell": cell }))
    }
}

/// A pattern as the board that opening it gives, in RLE. Fails if the workbench cannot hold it.
pub fn board_text(pattern: &Pattern) -> Result<String> {
    Document::open(pattern)?.to_pattern().to_rle()
}
