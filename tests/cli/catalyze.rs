//! `catalyze`.
