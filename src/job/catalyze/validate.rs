//! Given cells that can have no catalyst, which the user is told in place of an empty list.

use crate::{
    catalyst::ProblemCells,
    exact::{Goal, Minimiser, Problem, Verdict},
    life::{Board, Error, Point, Result},
};

/// The work spent on proving that the given cells cannot be still. If that is harder, the search finds it out.
const PROOF: u64 = 200_000;

/// Refuses given cells that no choice of the unknown ones makes still.
pub(super) fn check_given(cells: &ProblemCells) -> Result<()> {
    if cells.alive.is_empty() {
        return Ok(());
    }
    let mut minimiser = Minimiser::new(Problem::smallest(cells.board()?, &[])?, Goal::Any, 0);
    minimiser.advance(PROOF);
    if matches!(minimiser.verdict(), Verdict::Impossible) { Err(never_still(cells)) } else { Ok(()) }
}

pub(super) fn never_still(cells: &ProblemCells) -> Error {
    let is_settled = |cell: &Point| !cell.block().into_iter().any(|cell| cells.unknown.get(cell));
    let violations = cells.board().map_or_else(|_| Vec::new(), |board: Board| board.violations());
    let place = match (violations.iter().find(|&cell| is_settled(cell)), violations.first()) {
        (Some(cell), _) => format!(": the cell at {cell} would change, and none around it is unknown"),
        (None, Some(cell)) => format!(", whatever the unknown cells are; one that needs their help is at {cell}"),
        (None, None) => String::new(),
    };
    Error::invalid(format!(
        "the given background cells cannot be still{place}; make more cells near them unknown, or draw those that are \
         meant to change as active"
    ))
    .advising("in a History rule, state 2 is unknown and state 1 is active")
}
