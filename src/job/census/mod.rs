//! What patterns and soups leave.

mod batch;
mod find;
mod haul;
mod natural;
mod pattern;
mod soups;
mod table;

pub use batch::SoupOptions;
pub use find::{EachSoup, FoundSoup, SoupsTried};
pub use natural::Natural;
pub use pattern::Census;
pub use soups::CensusSoups;
pub use table::{Sampled, SoupCensus, SoupRange, UnsettledSoups};
