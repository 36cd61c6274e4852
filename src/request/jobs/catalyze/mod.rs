//! `catalyze`

mod activity;
mod list;
mod record;
mod request;

pub use record::CatalystKeys;
pub use request::{CatalystLimitOptions, CatalyzeRequest};
