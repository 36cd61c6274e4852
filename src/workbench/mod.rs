//! The editor's state: commands in, view updates out, with no I/O, clock or threads of its own.
//!
//! The page sends one request at a time and gets one update for it. Nothing happens between requests: Play moves only
//! on `advance` and a job only on `work`, for one short slice. So frames never queue up, Stop waits for one slice at
//! most, and a host needs nothing but a way to carry bytes.
//!
//! `editor` holds the board, and `cards` the jobs that work on it. Three rules hold for every job:
//!
//! 1. Every board is stored. The editor keeps one that leaves the screen until the page has taken its snapshot.
//! 2. A job works on the board that the user made. A card reads the document, which stays at generation 0.
//! 3. A verdict goes when what it names changes. A card keeps its results in a `Claim`.

mod call;
mod cards;
mod editor;
mod exchange;
mod frame;
mod hints;
mod message;
mod protocol;
mod scene;
mod status;
#[cfg(test)]
mod tests;

pub use self::{editor::files::board_text, exchange::Workbench, message::MAX_MESSAGE_BYTES};
