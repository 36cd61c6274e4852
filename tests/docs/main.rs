//! The README and the pages under docs/: their commands run, and their links lead somewhere.

mod commands;
mod layers;
mod links;
mod modules;
mod page;
