//! `select`

mod candidate;
mod request;

pub use request::{SelectRequest, SelectionOptions};
