//! One still life that does the work of two.
