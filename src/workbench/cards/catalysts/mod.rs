//! The catalyst card: a reaction on the board, where a catalyst may be, a search, and a gallery of what it finds.

pub(super) mod card;
mod gallery;
mod paint;
mod site;
