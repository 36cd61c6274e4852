//! How History marks follow the cells as a pattern runs.

use super::Pattern;
use crate::life::{CellSet, Rect, Result, Strips};

impl Pattern {
    /// Whether any cell is in a History state above 1.
    pub(crate) fn has_marks(&self) -> bool {
        !(self.fixed.is_empty() && self.history.is_empty())
    }

    /// Marks the cells that have changed on the way to the present ones, as Golly's table does. A free cell that has
    /// been alive is in state 2 whenever it is dead. A fixed cell that has changed is in state 3 or 4, never 5.
    pub(crate) fn mark_changes(&mut self, changed: &CellSet) -> Result<()> {
        let visited = Strips::from_points(changed.points())?.union(&self.history)?;
        self.history = self.dead_among(&visited.without(&self.fixed)?)?;
        let unchanged = Strips::from_points(self.steady.points().filter(|&cell| !changed.contains(cell)))?;
        self.steady = unchanged.union(&self.dead_among(&self.fixed.without(&self.wanted)?)?)?;
        Ok(())
    }

    fn dead_among(&self, cells: &Strips) -> Result<Strips> {
        let Some(tree) = &self.tree else { return cells.without(&self.cells) };
        // A tree may be too large to expand.
        cells.without_words(|start| tree.window(Rect::new(start.x, start.y, 64, 1)).word_at(start))
    }
}
