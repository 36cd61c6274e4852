//! Which signal comes out of a reaction, when, where and turned how.
//!
//! A [`Signal`] is a shape with a name, and [`Signals`] knows some of them in every turn. A reaction runs against its
//! `backdrop`, which records it as a `trace`. Each signal that stands in the trace is taken out, to see whether the
//! rest comes back: then it is an [`Output`]. All that is told in a [`Passage`], with the `repeat` time, for which
//! a `ghost` is no part of the input.

mod backdrop;
mod ghost;
mod named;
mod output;
mod passage;
mod repeat;
mod signals;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use backdrop::{Backdrop, CLEARING, FREEDOM, are_ships};
pub use named::Signal;
pub(crate) use named::turned;
pub use output::Output;
pub use passage::{Passage, Unclean};
pub(crate) use repeat::repeat_time;
pub use signals::Signals;
pub(crate) use signals::{ANCHOR, Form, stands_apart};
pub(crate) use trace::{Removal, Trace};
