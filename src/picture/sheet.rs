//! A contact sheet of patterns.
