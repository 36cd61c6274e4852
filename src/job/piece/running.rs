//! Running a reaction to its end, with its output taken out.

use crate::{
    life::{CellSet, Error, Pattern, Point, Result, Topology},
    reaction::{Course, Meter, Unsettled},
    signal::{Output, Signals, stands_apart},
    simulate::Universe,
};

/// More active cells than this are no signal, so no output is looked for.
const MOST_ACTIVE_CELLS: u64 = 256;

pub(in crate::job) struct RunReaction {
    pub course: Course,
    pub output: Option<Output>,
    /// If there is an output, the background that it was found against.
    pub background: Option<CellSet>,
}

/// If the background is not known, it is taken to be the islands that are still. `unsettled` words that failure.
pub(in crate::job) async fn run_reaction(
    start: Universe,
    background: Option<&CellSet>,
    stated: Option<Output>,
    unsettled: impl Fn(Unsettled) -> Error,
    meter: &Meter,
) -> Result<RunReaction> {
    let mut whole = None;
    let mut output = stated;
    let mut found_against = None;
    if output.is_none() {
        let course = whole.insert(Course::of(start.clone(), meter).await);
        if !course.as_ref().is_ok_and(has_nothing_to_give) {
            let background = background.cloned().unwrap_or_else(|| still_islands(&start));
            output = match (find_output(&start, &background)?, &*course) {
                (Some(found), Ok(course)) if comes_round(course, &found)? => None,
                (found, _) => found,
            };
            found_against = output.is_some().then_some(background);
        }
    }
    let course = match (&output, whole) {
        (Some(output), _) if !output.is_ship() => {
            let cells = output.pattern()?.live_cells()?.into_iter().collect();
            let course = Course::with_output(start, output.generation.into(), &cells, meter).await;
            course.ok_or_else(|| Error::invalid(format!("the reaction does not give its output, {output}")))?
        }
        (_, Some(whole)) => whole,
        (_, None) => Course::of(start, meter).await,
    };
    Ok(RunReaction { course: course.map_err(unsettled)?, output, background: found_against })
}

/// Whether it is an oscillator or a gun, or ends with nothing new, as an eater does.
fn has_nothing_to_give(course: &Course) -> bool {
    let is_gun = !course.settled.stream.is_empty();
    let leaves_nothing = course.settled.ships.is_empty() && course.settled.remains == course.lasting;
    course.settles == 0 || is_gun || leaves_nothing
}

/// Whether the signal is there again once the pattern has settled. Then it goes round a loop, which would stop without it.
fn comes_round(course: &Course, signal: &Output) -> Result<bool> {
    if signal.is_ship() {
        return Ok(false);
    }
    let generation = u64::from(signal.generation);
    let period = course.settled.period;
    let mut universe = course.start.clone();
    for _ in 0..generation + course.settles.saturating_sub(generation).next_multiple_of(period) {
        universe.step();
    }
    Ok(stands_apart(&signal.pattern()?.live_cells()?, |cell| universe.cells().contains(cell)))
}

fn find_output(start: &Universe, background: &CellSet) -> Result<Option<Output>> {
    let active = start.cells().without(background).population();
    if start.topology().grid().is_some() || background.is_empty() || active > MOST_ACTIVE_CELLS {
        return Ok(None);
    }
    let pattern = |cells: &CellSet| Pattern::from_cells(cells.points(), start.rule());
    // Where signals cannot be followed, as against an oscillator, the reaction is kept whole.
    let passage = Signals::any(start.rule()).follow(&pattern(background)?, &pattern(start.cells())?);
    Ok(passage.ok().and_then(|passage| passage.output))
}

/// The live cells that a pattern marks as fixed or, if there are none, its islands that are still.
pub(in crate::job) fn guessed_background(pattern: &Pattern, cells: &CellSet) -> CellSet {
    let fixed = CellSet::from_iter(cells.points().filter(|&cell| pattern.fixed.get(cell)));
    if fixed.is_empty() { still_islands(&Universe::new(cells.clone(), pattern.rule(), Topology::PLANE)) } else { fixed }
}

/// What is left when the islands that change are taken away, again and again until it is still.
fn still_islands(start: &Universe) -> CellSet {
    let mut cells = start.cells().clone();
    loop {
        let mut next = start.with_cells(cells.clone());
        next.step();
        let changes = CellSet::from_iter(next.changes());
        if changes.is_empty() {
            return cells;
        }
        // A birth may be the work of an active island beside a still one, so deaths are blamed first.
        let dying = changes.shared_with(&cells);
        let blamed = if dying.is_empty() { changes.points().flat_map(Point::block).collect() } else { dying };
        let is_blamed = |island: &Vec<Point>| island.iter().any(|&cell| blamed.contains(cell));
        let kept = CellSet::from_iter(cells.islands().into_iter().filter(|island| !is_blamed(island)).flatten());
        if kept == cells {
            return CellSet::default();
        }
        cells = kept;
    }
}
