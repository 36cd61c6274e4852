//! `census`

mod keys;
mod listing;
mod merge;
mod request;
mod summary;

pub use keys::AshKeys;
pub use request::CensusRequest;
