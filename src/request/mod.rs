//! The one way from a job to the command, Python and the page.
//!
//! A [`Request`] holds a job's options, defaults and checks, and prepares its board. [`Running`] paces it, and fills a
//! [`Report`]. A front end only turns its own input into a request, and a report into its own output.
//!
//! Nothing here is promised to other programs: it serves the front ends that ship with it.

// On an option, a doc comment is its help, and some have their help computed.
#![allow(missing_docs)]

mod board;
mod contract;
mod film;
mod form;
mod jobs;
mod list;
mod list_end;
mod merge;
mod objects;
mod pacer;
mod piece;
mod record;
mod report;
mod running;
mod search;
mod source;
mod table;
mod task;
mod values;
mod words;

pub use board::*;
pub use contract::*;
pub use film::*;
pub use form::*;
pub use jobs::*;
use list::*;
use list_end::*;
pub use merge::*;
pub use objects::*;
pub use pacer::*;
pub use piece::*;
pub use record::*;
pub use report::*;
pub use running::*;
pub use search::*;
pub use source::*;
pub use table::*;
pub use task::*;
pub use values::*;
pub(crate) use words::*;

pub use crate::picture::Frames;
