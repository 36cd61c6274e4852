//! A whole problem as WCNF, for another solver to check.
//!
//! It is encoded afresh and as plainly as can be, so that the check does not rest on the search's own encoding: a
//! variable for every cell, true if it is alive, and a table for every block.

use std::io::Write;

use super::{
    Block, CellInput, Problem,
    cost::Cost,
    tuning::{MAX_EXPORTED_CELLS, MAX_EXPORTED_FREE_CELLS},
};
use crate::{
    life::{Error, Point, Result},
    solve::{Literal, System, Variable},
};

impl Problem {
    /// The file's optimum is the best answer's population, or for `closest_to` its number of changes.
    pub fn write_wcnf(&self, out: &mut dyn Write) -> Result<()> {
        let rect = self.base.rect();
        if !matches!(&self.costs[..], [Cost::Changes(_)]) {
            return Err(Error::invalid("WCNF holds one objective, a number of cells, and this problem has more")
                .advising("leave out --minimize"));
        }
        if rect.area() > MAX_EXPORTED_CELLS || rect.area() as u64 - self.fixed.population() > MAX_EXPORTED_FREE_CELLS {
            return Err(Error::too_large(format!(
                "a board of up to {MAX_EXPORTED_CELLS} cells, {MAX_EXPORTED_FREE_CELLS} of them free, can be exported, and this one is {rect}"
            )));
        }
        let variable = |cell: Point| ((cell.y - rect.y) * rect.width as i64 + cell.x - rect.x) as Variable;
        let is = |cell: Point, alive: bool| Literal::new(variable(cell), alive);
        let mut system = System::new(1);
        for cell in rect.points() {
            writeln!(out, "c cell {} {} {}", system.add_variable(0, [1]) + 1, cell.x, cell.y)?;
        }
        for cell in rect.points() {
            let leader = self.leader(cell);
            if !self.is_free(cell) {
                system.add_clause([is(cell, self.base.get(cell))]);
            } else if leader != cell {
                [false, true].into_iter().for_each(|alive| system.add_clause([is(cell, alive), is(leader, !alive)]));
            }
        }
        let far_out = self.demands.busy_centres().filter(|&centre| !self.base.rect_with_border().contains(centre));
        for centre in self.base.rect_with_border().points().chain(far_out).filter(|&centre| self.matters(centre)) {
            let block = Block::new(centre, self.base.topology(), |cell| match self.is_free(cell) {
                true => CellInput::Unknown(variable(cell) as usize),
                false => CellInput::Known(self.base.get(cell)),
            });
            let inputs = Vec::from_iter(block.members.iter().map(|member| Literal::new(member.0 as Variable, true)));
            let truth_table = system.add_truth_table(block.truth_table(self.demands.at(centre)));
            system.add_table(&inputs, truth_table);
        }
        for cells in &self.one_alive {
            system.add_clause(cells.iter().filter(|&&cell| rect.contains(cell)).map(|&cell| is(cell, true)));
        }
        if self.contradiction.is_some() {
            system.add_clause([]);
        }
        let ideal = Vec::from_iter(rect.points().map(|cell| self.target.get(cell)));
        Ok(system.write_wcnf(out, |variable| ideal[variable])?)
    }
}
