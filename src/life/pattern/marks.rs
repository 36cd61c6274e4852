//! History marks: the rule under which a file keeps them, and how they follow the cells as a pattern runs.

use super::Pattern;
use crate::life::{CellSet, Rect, Result, Rule, Strips};

impl Pattern {
    /// Whether any cell is in a History state above 1.
    pub(crate) fn has_marks(&self) -> bool {
        !(self.fixed.is_empty() && self.history.is_empty())
    }

    /// No History state says what LifeBellman's state 4 does.
    pub(crate) fn needs_bellman_form(&self) -> bool {
        self.is_bellman && !self.steady.is_empty() && self.rule == Rule::LIFE && self.topology.grid().is_none()
    }

    /// The rule and grid, as a file must spell them to hold the marks.
    pub(crate) fn rule_for_marks(&self) -> String {
        if self.needs_bellman_form() {
            "LifeBellman".into()
        } else if self.has_marks() {
            self.rulestring().history_form()
        } else {
            self.rulestring().to_string()
        }
    }

    /// Marks the cells that have changed on the way to the present ones, as Golly's table does. A free cell that has
    /// been alive is in state 2 whenever it is dead. A fixed cell that has changed is in state 3 or 4, never 5.
    pub(crate) fn mark_changes(&mut self, changed: &CellSet) -> Result<()> {
        // LifeBellman has no trail, and one would pass for unknown cells.
        let trail = changed.points().filter(|_| !self.is_bellman);
        let visited = Strips::from_points(trail)?.union(&self.history)?;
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
