//! The small picture on a tile of a gallery.

use serde::Serialize;

use crate::life::{Pattern, Point};

/// More cells than this cannot be told apart on a tile.
const MAX_CELLS: usize = 2000;

#[derive(Default, Serialize)]
pub(super) struct TilePicture {
    cells: Vec<Point>,
    /// Drawn in another colour.
    active: Vec<Point>,
}

impl TilePicture {
    pub fn of(pattern: &Pattern) -> Self {
        Self { cells: pattern.cells.points().take(MAX_CELLS).collect(), active: Vec::new() }
    }

    pub fn of_reaction(background: &Pattern, reaction: &Pattern) -> Self {
        let active = reaction.cells.points().filter(|&cell| !background.cells.get(cell));
        Self { active: active.take(MAX_CELLS).collect(), ..Self::of(background) }
    }
}
