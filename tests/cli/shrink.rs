//! `shrink`.
