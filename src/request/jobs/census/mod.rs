//! `census`

mod keys;
mod listing;
mod merge;
mod request;

pub use keys::{AshKeys, SoupCensusKeys};
pub use request::CensusRequest;
