//! What an answer does after the generations that it was made to keep.

use crate::{
    life::{Board, CellSet},
    reaction::{MAX_SETTLING, Settler},
    simulate::Universe,
};

/// The first generation after `kept` at which an answer departs from the input. If none is seen and the input does
/// not settle, the second is the last generation that was compared. With neither, the two agree for ever.
pub(super) fn of(answer: &Board, input: &Board, kept: u64) -> (Option<u64>, Option<u64>) {
    let universe = |board: &Board| Universe::new(board.live_cells().collect(), board.rule(), board.topology());
    let (mut ours, mut theirs) = (universe(answer), universe(input));
    let mut redrawn: CellSet = ours.cells().clone();
    redrawn.toggle_all(theirs.cells());
    if redrawn.is_empty() {
        return (None, None);
    }
    (0..kept).for_each(|_| _ = (ours.step(), theirs.step()));
    // With all that was redrawn inside its fence, what the input is proven to repeat, the answer repeats too.
    let mut settler = Settler::new(theirs, redrawn.bounds(), MAX_SETTLING);
    loop {
        let (end, generation) = (settler.step(), kept + settler.generation());
        ours.step();
        if !ours.changes().eq(settler.universe().changes()) || ours.changes().any(|cell| redrawn.contains(cell)) {
            return (Some(generation), None);
        }
        if let Some(end) = end {
            return (None, end.is_err().then_some(generation));
        }
    }
}
