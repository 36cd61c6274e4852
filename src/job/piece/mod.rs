//! A piece: a background with its reactions, each perhaps with an output that is taken out.
//!
//! [`PieceParts`] is a piece as results and files hold it. A [`Piece`] is one that has been run, and so can be welded.
//! [`Traits`] are what lists of pieces are sorted and filtered by.

mod others;
mod parts;
mod running;
mod settled;
#[cfg(test)]
mod tests;
mod traits;
mod wanted;

pub(super) use others::OtherReaction;
pub(super) use parts::cell_set;
pub use parts::{PieceParts, Reaction};
pub(super) use running::{guessed_background, run_reaction};
pub use settled::{Piece, SettlePiece};
pub(super) use settled::{PieceRole, Recording};
pub use traits::{Order, Selection, Traits};
pub use wanted::Wanted;
