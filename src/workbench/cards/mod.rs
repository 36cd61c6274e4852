//! The jobs that the page offers. Each is a [`Card`](card::Card), and has a line in [`deck`].

mod card;
mod catalysts;
pub(super) mod deck;
mod interference;
#[cfg(feature = "server")]
mod request;
mod search;
mod weld;
