//! What an answer does after the generations that it was made to keep.

use crate::{
    life::{Board, CellSet},
    reaction::{MAX_SETTLING, Settler},
    simulate::Universe,
};

/// The first generation after `kept` at which a reaction goes otherwise once the `redrawn` cells are toggled. If none is
/// seen and it does not settle, the second is the last generation that was compared. With neither, they agree for ever.
pub(super) fn of(reaction: &CellSet, redrawn: &CellSet, board: &Board, kept: u64) -> (Option<u64>, Option<u64>) {
    let mut answer = reaction.clone();
    answer.toggle_all(redrawn);
    let mut ours = Universe::new(answer, board.rule(), board.topology());
    let mut theirs = ours.with_cells(reaction.clone());
    if redrawn.is_empty() {
        return (None, None);
    }
    (0..kept).for_each(|_| _ = (ours.step(), theirs.step()));
    // The fence encloses every redrawn cell, so if the two agree until the input settles, they agree for ever.
    let mut settler = Settler::new(theirs, redrawn.bounds(), MAX_SETTLING);
    loop {
        let end = settler.step();
        let generation = kept + settler.generation();
        ours.step();
        if !ours.changes().eq(settler.universe().changes()) || ours.changes().any(|cell| redrawn.contains(cell)) {
            return (Some(generation), None);
        }
        if let Some(end) = end {
            return (None, end.is_err().then_some(generation));
        }
    }
}
