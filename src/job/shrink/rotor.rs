//! What a pattern does, which a smaller one must do too.

use crate::{
    job::{
        PieceParts, Reaction,
        piece::{cell_set, run_reaction},
    },
    life::{Board, CellSet, Error, Pattern, Point, Rect, Result, Rule, bounds_of},
    reaction::{Course, History, Meter, Trial},
    signal::Output,
    simulate::Universe,
};

const ADVICE: &str = "to keep just the start of what it does, give a number of generations with --generations";
/// The work, about a tenth of a second, that a stopped job may still spend on measuring its box.
const MEASURING_WORK: u64 = 1 << 15;

/// What is known of a pattern's background and reactions before it is run.
#[derive(Clone)]
pub(super) struct Known {
    pub background: Option<CellSet>,
    /// The live cells of each, and its output. A plain pattern is its own one reaction.
    pub reactions: Vec<(CellSet, Option<Output>)>,
}

impl Known {
    pub fn of_plain(board: &Board) -> Self {
        Self { background: None, reactions: vec![(board.live_cells().collect(), None)] }
    }

    pub fn of_piece(parts: &PieceParts) -> Result<Self> {
        let reactions = parts.distinct_reactions().into_iter();
        let reactions = reactions.map(|reaction| Ok((cell_set(&reaction.pattern)?, reaction.output.clone())));
        Ok(Self { background: Some(cell_set(&parts.background)?), reactions: reactions.collect::<Result<_>>()? })
    }

    /// The background and the reactions once these cells are toggled. `None` if the background is not known.
    pub fn redrawn(&self, toggled: &CellSet, rule: Rule) -> Result<Option<PieceParts>> {
        let redraw = |cells: &CellSet| {
            let mut cells = cells.clone();
            cells.toggle_all(toggled);
            Pattern::from_cells(cells.points(), rule)
        };
        let Some(background) = &self.background else { return Ok(None) };
        let reactions = self.reactions.iter().map(|(cells, output)| Ok(Reaction::new(redraw(cells)?, output.clone())));
        Ok(Some(PieceParts { background: redraw(background)?, reactions: reactions.collect::<Result<_>>()? }))
    }
}

pub(super) struct Rotor {
    pub history: History,
    /// With the lanes.
    pub cells: CellSet,
    /// Without the lanes.
    pub bounds: Rect,
    /// Of each reaction, and then of a known background. Empty if only the first generations are kept.
    pub courses: Vec<Course>,
    /// With the outputs that were found, and the background that they were found against.
    pub known: Known,
    input: CellSet,
    trials: Vec<Trial>,
}

impl Rotor {
    pub async fn of(board: &Board, mut known: Known, generations: Option<u64>, meter: &Meter) -> Result<Self> {
        let input = CellSet::from_iter(board.live_cells());
        let universe = |cells: &CellSet| Universe::new(cells.clone(), board.rule(), board.topology());
        let unsettled = |seen| Error::from(seen).advising(ADVICE);
        let given_background = known.background.clone();
        let mut courses = Vec::new();
        let mut trials = Vec::new();
        if let Some(length) = generations {
            let starts = known.reactions.iter().map(|(cells, _)| cells).chain(&given_background);
            trials.extend(starts.map(|cells| Trial::new(universe(cells), &input, 0, length)));
            known.reactions.iter_mut().for_each(|(_, output)| *output = None);
        } else {
            for (cells, output) in &mut known.reactions {
                let run =
                    run_reaction(universe(cells), given_background.as_ref(), output.take(), unsettled, meter).await?;
                *output = run.output;
                known.background = known.background.or(run.background);
                courses.push(run.course);
            }
            if let Some(background) = &given_background {
                courses.push(Course::of(universe(background), meter).await.map_err(unsettled)?);
            }
        }
        for course in &courses {
            refuse_spaceship(course)?;
            trials.extend(course.trials(&input, board.rect().grown(2), meter).await?);
        }
        let mut history = History::default();
        for trial in &trials {
            let recording = trial.clone().record(&mut history, &input, meter);
            recording.await.map_err(|error| error.advising("shrink a part at a time, or for fewer --generations"))?;
        }
        let cells = history.rotor().map(|(cell, _)| cell).collect();
        let rotor = Self { history, cells, bounds: Rect::default(), courses, known, input, trials };
        Ok(Self { bounds: bounds_of(rotor.cells.points().filter(|&cell| !rotor.is_lane(cell))), ..rotor })
    }

    /// Whether a cell of the rotor is only ever alive in a ship that comes or goes, or on the way to an output.
    pub fn is_lane(&self, cell: Point) -> bool {
        !self.courses.is_empty() && self.courses.iter().all(|course| !course.occupies(cell))
    }

    pub fn stator_of(&self, board: &Board) -> impl Iterator<Item = Point> {
        board.live_cells().filter(|&cell| !self.cells.contains(cell))
    }

    /// The box of all phases together, with the stator of a board.
    pub fn box_with(&self, board: &Board) -> Option<Rect> {
        Some(self.bounds.union(bounds_of(self.stator_of(board)))).filter(|bounds| !bounds.is_empty())
    }

    /// Runs an answer through every trial with the plain stepper.
    pub fn confirm(&self, answer: &Board) -> Result<()> {
        let cells = CellSet::from_iter(answer.live_cells());
        if cells == self.input || self.trials.iter().all(|trial| trial.faults(&cells, &self.input).is_empty()) {
            return Ok(());
        }
        Err(Error::internal("a smaller stator changed the rotor's history"))
    }
}

/// The box of a board's first generations, and how many of them it covers. That is fewer if they take too long.
pub(super) fn box_of_run(board: &Board, generations: u64) -> (Option<Rect>, u64) {
    let mut universe = Universe::new(board.live_cells().collect(), board.rule(), board.topology());
    let mut ever_alive = universe.cells().clone();
    let mut done = 0;
    let mut work = 0;
    while done < generations && work < MEASURING_WORK {
        work += universe.step();
        ever_alive.extend(universe.changes());
        done += 1;
    }
    ((!ever_alive.is_empty()).then(|| ever_alive.bounds()), done)
}

fn refuse_spaceship(course: &Course) -> Result<()> {
    let Some(ship) = course.leaving().next().filter(|_| course.body.is_empty()) else { return Ok(()) };
    let (dx, dy) = ship.moves;
    let period = ship.period();
    let cause = format!("this is a spaceship, which has no stator: it moves by ({dx}, {dy}) in {period} generations");
    Err(Error::invalid(cause).advising(ADVICE))
}
