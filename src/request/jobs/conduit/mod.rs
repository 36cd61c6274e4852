//! `conduit`

mod list;
mod record;
mod request;

pub use record::ConduitKeys;
pub use request::{ConduitLimitOptions, ConduitRequest};
