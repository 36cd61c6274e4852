//! The command line, as a user runs it.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod catalyze;
mod census;
mod conduit;
mod each;
mod exact;
mod files;
mod generate;
#[cfg(unix)]
mod interrupts;
mod losses;
mod manual;
mod mosaic;
mod pieces;
mod released;
mod run;
mod shrink;
mod soups;
mod stabilize;
mod ui;
mod weld;
