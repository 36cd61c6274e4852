//! The map of a weld's placements.
