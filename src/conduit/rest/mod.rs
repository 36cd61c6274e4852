//! Another question than that for an output, and the one that LightCone asks: which catalysts all come to rest?
//!
//! Any number of catalysts may follow, so they are not placed in the order of their contacts. As in Mitchell Riley's
//! LightCone, the reaction is run until something goes wrong, and the `search` branches only on the placings that can
//! reach that in time.
//!
//! It is asked on a `torus`, where a generation takes a few dozen instructions. A `catalogue` has each
//! catalyst's masks in every turn, and says which of them a contact at a cell may belong to. The catalysts in place are
//! the `lineup`, and a `timeline` holds every generation of their reaction, of which a branch shares the earlier ones.
//! `filters` pick among the answers, which `unroll` puts on the plane.

mod catalogue;
mod filters;
mod lineup;
mod search;
#[cfg(test)]
mod tests;
mod timeline;
mod torus;
mod unroll;

pub(super) use catalogue::Catalogue;
pub(super) use search::RestSearch;
pub(crate) use torus::TORUS_SIDE;
