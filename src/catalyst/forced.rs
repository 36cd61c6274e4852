//! How much activity the given cells force on any catalyst.

use std::sync::Arc;

use fearless_simd::Level;

use super::{
    explorer::{Explorer, Halt, Subtree},
    layout::CellLayout,
    limits::CatalystLimits,
    problem::ProblemCells,
};

/// A search that ends within this much work has had next to no choice.
const GLANCE: u64 = 1000;

/// The least limit on the active cells, from the present one up to `most`, with which the search does not fail at once.
pub(crate) fn least_viable_active(cells: &ProblemCells, limits: &CatalystLimits, most: u32) -> Option<u32> {
    let mut explorer = Explorer::new(Arc::new(CellLayout::new(cells, limits, Level::new())))?;
    (limits.active..=most).find(|&active| {
        explorer.start(Subtree { active: Some(active), ..Subtree::default() });
        !matches!(explorer.advance(GLANCE, false).0, Halt::Done)
    })
}
