//! `weld`

mod keys;
mod layout;
mod map;
mod request;

pub use keys::WeldKeys;
pub use request::WeldRequest;
