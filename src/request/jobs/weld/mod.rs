//! `weld`

mod keys;
mod layout;
mod map;
mod request;

pub use request::WeldRequest;
