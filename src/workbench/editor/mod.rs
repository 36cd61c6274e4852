//! The board: editing it, playing it, opening it and storing it.

pub(super) mod claim;
mod commands;
pub(super) mod document;
pub(super) mod drawing;
mod editing;
pub(super) mod examples;
pub(super) mod files;
mod gallery;
mod history;
pub(super) mod identity;
mod lifting;
pub(super) mod link;
pub(super) mod piece;
mod playback;
mod preview;
pub(super) mod selection;
pub(super) mod state;
mod storing;
