//! The command line. It knows no job by name: it makes a request of the flags, and writes out the report.

mod completions;
mod destination;
mod each;
mod entry;
mod file;
mod flags;
mod grammar;
mod interrupt;
mod job;
mod man;
mod map_text;
mod messages;
mod replacing;
mod sequel;
mod ui;
mod wait;

pub use entry::{main, main_with};
