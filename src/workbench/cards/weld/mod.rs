//! The weld card: two pieces are chosen, the second is fitted to the first, and the weld is kept.

mod arrangement;
pub(super) mod card;
mod chart;
mod choice;
mod fitting;
mod welded;
