//! The jobs that the page offers. Each is a [`Card`](card::Card), and has a line in [`deck`].

mod card;
mod catalysts;
mod census;
mod conduits;
pub(super) mod deck;
mod interference;
mod paced;
#[cfg(feature = "server")]
mod request;
mod search;
mod tile;
mod tryout;
mod weld;
