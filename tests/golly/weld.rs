//! `weld`.
