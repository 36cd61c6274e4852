//! Agreement with `bgolly` and Golly's pattern collection, from Debian's `golly` package.

#[path = "../support/mod.rs"]
mod support;

mod bgolly;
mod catalyze;
mod census;
mod engines;
mod exact;
mod files;
mod history;
mod lexicon;
mod rules;
mod shrink;
mod signals;
mod stabilize;
mod weld;
