//! The model: rules, grids, patterns and boards, and what a violation and a hint are.

mod bit_grid;
pub(crate) mod bits;
mod board;
pub(crate) mod cell_set;
mod cycle;
mod error;
mod generations;
mod geometry;
mod hensel;
mod hint_table;
mod mask;
mod memory;
mod pattern;
#[cfg(test)]
pub(crate) mod plain;
mod progress;
mod random;
mod rule;
mod rule_names;
mod rulestring;
mod spelling;
mod strips;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
mod topology;
mod transform;
pub(crate) mod tree;
mod turn;
mod world;

pub use board::{Board, Margin};
pub use error::{Error, ErrorKind, Result};
pub use generations::Generations;
pub use geometry::{Point, Rect};
pub use mask::{Layer, Mask};
pub use pattern::Pattern;
pub use progress::Progress;
pub use rule::Rule;
pub use rulestring::Rulestring;
pub use symmetry::Symmetry;
pub use topology::Topology;
pub use turn::Turn;
pub use world::Hint;

pub(crate) use bit_grid::BitGrid;
pub(crate) use bits::ones;
pub(crate) use cell_set::{CellSet, bounds_of};
pub(crate) use cycle::Cycle;
pub(crate) use geometry::COORDINATE_LIMIT;
pub(crate) use hint_table::{Effect, HintTable};
pub(crate) use memory::check_memory;
pub(crate) use random::Random;
pub(crate) use rule::NeighbourCounts;
pub(crate) use spelling::{deserialize_by_spelling, parse_spelling, serialize_by_spelling};
pub(crate) use strips::{Strips, StripsBuilder, merge_rows};
pub(crate) use topology::Surface;
pub(crate) use transform::{Transform, transpose_square};
pub(crate) use world::{SparseWorld, World};
