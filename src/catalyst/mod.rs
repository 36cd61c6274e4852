//! The search for histories that a still life can take and recover from.
