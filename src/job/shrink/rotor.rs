//! What a pattern does, which a smaller one must do too.

use crate::{
    life::{Board, CellSet, Error, Point, Rect, Result, bounds_of},
    reaction::{Course, History, Meter, Trial},
    simulate::Universe,
};

const ADVICE: &str = "to keep just the start of what it does, give a number of generations with --generations";
/// The work, about a tenth of a second, that a stopped job may still spend on measuring its box.
const MEASURING_WORK: u64 = 1 << 15;

pub(super) struct Rotor {
    pub history: History,
    /// With the lanes.
    pub cells: CellSet,
    /// Without the lanes.
    pub bounds: Rect,
    /// `None` if only the first generations are kept.
    pub course: Option<Course>,
    input: CellSet,
    trials: Vec<Trial>,
}

impl Rotor {
    pub async fn of(board: &Board, generations: Option<u64>, meter: &Meter) -> Result<Self> {
        let input = CellSet::from_iter(board.live_cells());
        let start = Universe::new(input.clone(), board.rule(), board.topology());
        let (course, trials) = match generations {
            Some(length) => (None, vec![Trial::new(start, &input, 0, length)]),
            None => {
                let course = Course::of(start, meter).await.map_err(|seen| Error::from(seen).advising(ADVICE))?;
                refuse_spaceship(&course)?;
                let trials = course.trials(&input, board.rect().grown(2), meter).await?;
                (Some(course), trials)
            }
        };
        let mut history = History::default();
        for trial in &trials {
            let recording = trial.clone().record(&mut history, &input, meter);
            recording.await.map_err(|error| error.advising("shrink a part at a time, or for fewer --generations"))?;
        }
        let cells = history.rotor().map(|(cell, _)| cell).collect();
        let rotor = Self { history, cells, bounds: Rect::default(), course, input, trials };
        Ok(Self { bounds: bounds_of(rotor.cells.points().filter(|&cell| !rotor.is_lane(cell))), ..rotor })
    }

    /// Whether a cell of the rotor is only ever alive in a ship that comes or goes.
    pub fn is_lane(&self, cell: Point) -> bool {
        self.course.as_ref().is_some_and(|course| !course.body.contains(cell))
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
    let (mut done, mut work) = (0, 0);
    while done < generations && work < MEASURING_WORK {
        work += universe.step();
        ever_alive.extend(universe.changes());
        done += 1;
    }
    ((!ever_alive.is_empty()).then(|| ever_alive.bounds()), done)
}

fn refuse_spaceship(course: &Course) -> Result<()> {
    let Some(ship) = course.leaving().next().filter(|_| course.body.is_empty()) else { return Ok(()) };
    let ((dx, dy), period) = (ship.moves, ship.period());
    let cause = format!("this is a spaceship, which has no stator: it moves by ({dx}, {dy}) in {period} generations");
    Err(Error::invalid(cause).advising(ADVICE))
}
