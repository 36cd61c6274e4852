//! Problems that have no catalyst for a plain reason, which the user is told in place of an empty list.

use super::CatalyzeOptions;
use crate::{
    catalyst::{CatalystLimits, ProblemCells},
    exact::{Goal, Minimiser, Problem, Verdict},
    life::{Board, CellSet, Error, Point, Result, Topology},
    simulate::Universe,
};

/// The work spent on proving that the given cells cannot be still. If that is harder, the search finds it out.
const PROOF: u64 = 200_000;
/// A reaction that has grown this large is not followed further just to give advice.
const MOST_CELLS: u64 = 1 << 14;

/// Refuses limits within which the active cells come near no cell that could be alive.
pub(super) fn check_contact(stage: &ProblemCells, limits: &CatalystLimits) -> Result<()> {
    // Given cells may be excused from making the contact, and then the active cells do not run as they would alone.
    if !stage.no_contact.is_empty() {
        return Ok(());
    }
    let near = |cells: CellSet| CellSet::from_iter(cells.points().flat_map(Point::block));
    let reach = near(near(stage.unknown.points().chain(stage.alive.points()).collect()));
    let mut universe = Universe::new(stage.active.points().collect(), stage.rule, Topology::PLANE);
    let (first, last) = (*limits.contact.start(), *limits.contact.end());
    let (mut earlier, mut later) = (None, None);
    for generation in 1..CatalyzeOptions::MAX_GENERATIONS {
        if !universe.cells().shared_with(&reach).is_empty() {
            if limits.contact.contains(&generation) {
                return Ok(());
            }
            *(if generation < first { &mut earlier } else { &mut later }) = Some(generation);
        }
        if later.is_some() || generation > last && universe.cells().population() > MOST_CELLS {
            break;
        }
        universe.step();
    }
    let cause = format!("no contact can happen in generations {first} to {last}");
    Err(match (later, earlier) {
        (Some(soonest), _) => Error::invalid(format!(
            "{cause}: the active cells do not reach the unknown ones until generation {soonest}, so allow a later \
             contact or draw them closer"
        ))
        .advising(format!("try --contact {soonest}..{}", soonest + 8)),
        (None, Some(latest)) => Error::invalid(format!(
            "{cause}: after generation {latest} the active cells have died or left, so allow an earlier contact"
        )),
        (None, None) => {
            Error::invalid(format!("{cause}: the active cells never come near the unknown ones, so move either"))
        }
    })
}

/// Refuses given cells that no choice of the unknown ones makes still.
pub(super) fn check_given(stage: &ProblemCells) -> Result<()> {
    if stage.alive.is_empty() {
        return Ok(());
    }
    let mut minimiser = Minimiser::new(Problem::smallest(stage.board()?, &[])?, Goal::Any, 0);
    minimiser.advance(PROOF);
    if matches!(minimiser.verdict(), Verdict::Impossible) { Err(never_still(stage)) } else { Ok(()) }
}

pub(super) fn never_still(stage: &ProblemCells) -> Error {
    let is_settled = |cell: &Point| !cell.block().into_iter().any(|cell| stage.unknown.get(cell));
    let violations = stage.board().map_or_else(|_| Vec::new(), |board: Board| board.violations());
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
