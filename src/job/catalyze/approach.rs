//! What the active cells do before they meet a catalyst: the limits that fit that, and those that cannot be met.

use super::{options::CatalyzeOptions, problem::CatalystProblem};
use crate::{
    catalyst::{CatalystLimits, ProblemCells, least_viable_active, mixed},
    life::{CellSet, Error, Point, Result, Topology, bounds_of},
    simulate::Universe,
};

/// A reaction that has grown this large is not followed further.
const MOST_CELLS: u64 = 1 << 14;
/// Fitted limits leave room for at least this rest within the generations that a search can have.
const SPARE: u32 = 20;

/// Given cells that need more active cells than this are more likely a mistake.
const MOST_ACTIVE: u32 = 24;

/// The reaction with no background but the existing catalysts.
struct Approach {
    universe: Universe,
    existing: CellSet,
}

impl Approach {
    /// `None` if the existing cells are not still by themselves, as in some of Barrister's files.
    fn new(cells: &ProblemCells) -> Option<Self> {
        let existing = CellSet::from_iter(cells.existing.points());
        let mut universe = Universe::new(existing.clone(), cells.rule, Topology::PLANE);
        universe.step();
        let mut first = CellSet::from_iter(cells.active.points());
        first.toggle_all(&existing);
        (*universe.cells() == existing).then(|| Self { universe: universe.with_cells(first), existing })
    }

    /// For each generation from 1, the cells that differ just before it.
    fn differences(mut self) -> impl Iterator<Item = (u32, CellSet)> {
        (1..CatalyzeOptions::MAX_GENERATIONS).map(move |generation| {
            let mut difference = self.universe.cells().clone();
            difference.toggle_all(&self.existing);
            self.universe.step();
            (generation, difference)
        })
    }
}

fn widened(cells: &CellSet) -> CellSet {
    cells.points().flat_map(Point::block).collect()
}

/// The given live cells of the catalyst that is sought.
fn begun(cells: &ProblemCells) -> CellSet {
    mixed(&cells.alive, &cells.existing, |alive, existing| alive & !existing).points().collect()
}

/// The cells at which a differing cell could make contact in the next generation.
fn reach(cells: &ProblemCells) -> CellSet {
    widened(&widened(&cells.unknown.points().chain(begun(cells).points()).collect()))
}

impl CatalyzeOptions {
    /// The default options, but with time for this problem's reaction.
    ///
    /// The last contact is 15 generations after the reaction has come to the unknown cells, to the given cells and to
    /// those in state 6, as far as it ever does. The duration is longer by two generations for each cell across the
    /// box of state 6 and the catalyst's given cells, since a signal may have to cross that. If those given cells
    /// plainly need more than 6 active cells, then 6 more than they need are allowed.
    pub fn fitted_to(problem: &CatalystProblem) -> Self {
        let cells = &problem.cells;
        let mut options = Self::default();
        let begun = begun(cells);
        let wanted = CellSet::from_iter(cells.wanted.iter().copied());
        let span = bounds_of(begun.points().chain(wanted.points()));
        options.duration += 2 * span.width.max(span.height).min(64) as u32;

        let mut goals =
            vec![reach(cells), widened(&cells.unknown.points().collect()), widened(&begun), widened(&wanted)];
        goals.extend(problem.survivors.iter().map(|survivor| survivor.iter().copied().collect()));
        goals.retain(|goal| !goal.is_empty());
        let more = options.contact.end() - 1;
        let mut arrival = 1;
        for (generation, difference) in Approach::new(cells).into_iter().flat_map(Approach::differences) {
            let before = goals.len();
            goals.retain(|goal| difference.shared_with(goal).is_empty());
            if goals.len() < before {
                arrival = generation;
            }
            if goals.is_empty() || difference.population() > MOST_CELLS {
                break;
            }
        }
        options.contact = 1..=(arrival + more).min(Self::MAX_GENERATIONS - SPARE - options.duration);
        if !begun.is_empty()
            && let Ok(limits) = options.limits()
            && let Some(least) = least_viable_active(cells, &limits, MOST_ACTIVE).filter(|&least| least > limits.active)
        {
            options.active += least;
        }
        options
    }
}

/// Refuses limits within which the active cells come near no cell that could be alive.
pub(super) fn check_contact(cells: &ProblemCells, limits: &CatalystLimits) -> Result<()> {
    if cells.is_under_way() {
        let late = "the reaction is under way, since a cell of the catalyst is dead just now, so allow a contact in generation 1";
        return if limits.contact.contains(&1) { Ok(()) } else { Err(Error::invalid(late)) };
    }
    let Some(approach) = Approach::new(cells) else { return Ok(()) };
    let reach = reach(cells);
    let first = *limits.contact.start();
    let last = *limits.contact.end();
    let mut earlier = None;
    let mut later = None;
    for (generation, difference) in approach.differences() {
        if !difference.shared_with(&reach).is_empty() {
            if limits.contact.contains(&generation) {
                return Ok(());
            }
            *(if generation < first { &mut earlier } else { &mut later }) = Some(generation);
        }
        if later.is_some() || generation > last && difference.population() > MOST_CELLS {
            break;
        }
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
