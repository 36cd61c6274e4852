//! `catalyze`

mod activity;
mod list;
mod record;
mod request;

pub use request::{CatalystLimitOptions, CatalyzeRequest};
