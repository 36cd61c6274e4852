//! One file or folder for each job: its request, its JSON keys and its words.

mod catalyze;
mod census;
mod check;
mod complete;
mod conduit;
mod convert;
mod count;
mod generate;
mod mosaic;
mod run;
mod select;
mod shrink;
mod soup;
mod stabilize;
mod weld;

pub use catalyze::*;
pub use census::*;
pub use check::*;
pub use complete::*;
pub use conduit::*;
pub use convert::*;
pub use count::*;
pub use generate::*;
pub use mosaic::*;
pub use run::*;
pub use select::*;
pub use shrink::*;
pub use soup::*;
pub use stabilize::*;
pub use weld::*;
