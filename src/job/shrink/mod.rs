//! Finding the smallest stator for whatever settles, or for the first generations of anything.

mod divergence;
mod rotor;
#[cfg(test)]
mod tests;

use std::io::Write;

use self::rotor::{Known, Rotor};
use super::exact::ExactSearch;
use crate::{
    exact::{Goal, Objective, Problem, StatorShape},
    job::{Job, Outcome, PieceParts, Status, Stream},
    life::{BitGrid, Board, CellSet, Error, Margin, Point, Progress, Rect, Result, Symmetry},
    reaction::Sliced,
};

/// The longest reaction whose length is given.
const MAX_GENERATIONS: u64 = 100_000;

/// The settings of [`Shrink`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShrinkOptions {
    /// Keeps only so many generations of the history. Without it, the pattern must settle, and all is kept for ever.
    pub generations: Option<u64>,
    /// What to make least, in order of importance. Population always breaks ties, and so is the default.
    pub minimize: Vec<Objective>,
    /// The symmetry that the stator must have, about the board's centre.
    pub symmetry: Symmetry,
    /// The rows and columns at the board's sides that the stator must keep off, but for its fixed cells.
    pub inset: Margin,
    /// Whether to list every best answer, as a [`Stream`].
    pub all: bool,
    /// Steers the search for better answers. Every seed leads to the same optimum.
    pub seed: u64,
}

/// An answer of [`Shrink`], with what is known of how it behaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk {
    /// How the search ended, and its board.
    pub outcome: Outcome,
    /// The period into which the pattern settles, unless a number of generations was given.
    pub period: Option<u64>,
    /// The generation from which it repeats, apart from the ships that leave.
    pub settles: Option<u64>,
    /// The smallest rectangle that holds the answer in every generation, not counting the lanes of ships.
    pub bounding_box: Option<Rect>,
    /// That rectangle for the input.
    pub input_box: Option<Rect>,
    /// Whether nothing in the input ever changes, so that it has no rotor to keep.
    pub is_input_still: bool,
    /// If a number of generations was given, the first later one at which the answer departs from the input.
    pub differs_at: Option<u64>,
    /// The last generation that was compared, if no difference was found and the input does not settle.
    pub compared_until: Option<u64>,
    /// The answer as a piece, if the input was one or has an output.
    pub parts: Option<PieceParts>,
}

/// The job that keeps the history of every cell that changes, lanes included, and chooses the other free cells afresh.
/// The result is never worse than the input, if that has the symmetry and keeps off the inset.
///
/// That the pattern does not settle shows only as it is run, so that error comes from [`finish`](Job::finish).
///
/// ```
/// use still_life::{Board, Job, Pattern, Shrink, ShrinkOptions};
///
/// let blinker_and_block: Pattern = "x = 8, y = 2\n3o3b2o$6b2o!".parse()?;
/// let outcome = Shrink::new(Board::from_pattern(&blinker_and_block, 2)?, &ShrinkOptions::default())?.run()?;
/// assert_eq!(outcome.board.map(|board| board.population()), Some(3));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Shrink {
    input: Board,
    known: Known,
    options: ShrinkOptions,
    state: ShrinkState,
    found: Vec<Shrunk>,
}

enum ShrinkState {
    Running(Sliced<Result<Rotor>>),
    Searching(Box<StatorSearch>),
    Failed(Error),
}

struct StatorSearch {
    rotor: Rotor,
    search: ExactSearch,
}

impl Shrink {
    /// Fails if the rule or the symmetry does not suit the board, or the number of generations is 0 or past the limit.
    pub fn new(board: Board, options: &ShrinkOptions) -> Result<Self> {
        Self::knowing(Known::of_plain(&board), board, options)
    }

    /// As [`new`](Self::new), keeping every reaction of a piece. The board must be that of [`PieceParts::pattern`].
    pub fn of_piece(board: Board, parts: &PieceParts, options: &ShrinkOptions) -> Result<Self> {
        if board.topology().grid().is_some() || !board.live_cells().eq(parts.pattern().live_cells()?) {
            return Err(
                Error::unsupported("a piece is shrunk where it lies, on the open plane").advising("drop --wrap")
            );
        }
        Self::knowing(Known::of_piece(parts)?, board, options)
    }

    fn knowing(known: Known, board: Board, options: &ShrinkOptions) -> Result<Self> {
        board.topology().check_rule(&board.rule())?;
        options.symmetry.check_fits(board.rect())?;
        let input = board.clone();
        let generations = options.generations;
        if generations == Some(0) {
            return Err(Error::invalid("a reaction must last at least 1 generation"));
        }
        if generations > Some(MAX_GENERATIONS) {
            return Err(Error::too_large(format!("a reaction may last at most {MAX_GENERATIONS} generations")));
        }
        let to_run = known.clone();
        let running = Sliced::new(|meter| async move { Rotor::of(&board, to_run, generations, &meter).await });
        Ok(Self { input, known, options: options.clone(), state: ShrinkState::Running(running), found: Vec::new() })
    }

    fn searching(&self) -> Option<&StatorSearch> {
        if let ShrinkState::Searching(searching) = &self.state { Some(searching) } else { None }
    }

    /// The best answer so far, which at first is the input. [`Progress::best`] is its population.
    pub fn best(&self) -> Option<&Board> {
        self.searching()?.search.minimiser.best()
    }

    /// The period into which the pattern settles, once that is known.
    pub fn period(&self) -> Option<u64> {
        Some(self.searching()?.rotor.courses.first()?.settled.period)
    }

    /// The board's rotor without its lanes, and its lanes, once they are known. Each is in reading order.
    pub(crate) fn rotor_and_lanes(&self) -> Option<(Vec<Point>, Vec<Point>)> {
        let rotor = &self.searching()?.rotor;
        let cells = rotor.history.rotor().map(|(cell, _)| cell).filter(|&cell| self.input.rect().contains(cell));
        Some(cells.partition(|&cell| !rotor.is_lane(cell)))
    }

    /// The input's box, as [`Shrunk::bounding_box`] is the answer's.
    pub(crate) fn input_box(&self) -> Option<Rect> {
        self.searching()?.rotor.box_with(&self.input)
    }

    fn start(&self, rotor: Rotor) -> Result<ShrinkState> {
        let ShrinkOptions { ref minimize, symmetry, inset, all, seed, .. } = self.options;
        let mut board = self.input.clone();
        let rect = self.input.rect();
        if inset != Margin::default() {
            let [left, top, right, bottom] = [inset.left, inset.top, inset.right, inset.bottom].map(i64::from);
            let room = Rect::between(rect.x + left, rect.y + top, rect.right() - right, rect.bottom() - bottom);
            let fixed = self.input.all_fixed();
            let is_barred = |&cell: &Point| !room.contains(cell) && !fixed.get(cell) && !rotor.cells.contains(cell);
            self.input.live_cells().filter(is_barred).for_each(|cell| board.set(cell, false));
            board.confine(&[room]);
        }
        let mut stator = BitGrid::new(rect);
        rotor.stator_of(&self.input).for_each(|cell| stator.set(cell, true));
        let is_input_an_answer = board.cells == self.input.cells && symmetry.with_images(&stator) == stator;

        let shape = StatorShape { symmetry, objectives: minimize, inner_box: rotor.bounds };
        let problem = Problem::smallest_with(board, &[&rotor.history], &shape)?;
        let mut search =
            ExactSearch::new(problem, if all { Goal::All } else { Goal::Best }, seed, self.input.cells.clone());
        if is_input_an_answer {
            search.minimiser.offer(self.input.cells.clone());
        }
        Ok(ShrinkState::Searching(Box::new(StatorSearch { rotor, search })))
    }

    /// Runs the pattern, and writes the problem as WCNF, for any MaxSAT solver. The file's optimum is the least
    /// population, and a comment `c cell V X Y` names each cell's variable. Fails for any other objective.
    pub fn write_wcnf(&mut self, mut writer: impl Write) -> Result<()> {
        loop {
            match &self.state {
                ShrinkState::Running(_) => _ = self.advance(u64::MAX),
                ShrinkState::Searching(searching) => {
                    return searching.search.minimiser.problem().write_wcnf(&mut writer);
                }
                ShrinkState::Failed(error) => return Err(error.clone()),
            }
        }
    }

    /// What [`finish`](Job::finish) would give now, and more.
    pub fn result(&self) -> Result<Shrunk> {
        let outcome = match &self.state {
            ShrinkState::Failed(error) => return Err(error.clone()),
            ShrinkState::Searching(searching) => {
                self.with_cause(searching.search.finish_with(|board| self.confirmed(&searching.rotor, &board))?)
            }
            ShrinkState::Running(_) if self.is_stopped_input_an_answer() => return self.stopped_input(),
            ShrinkState::Running(_) => Outcome::undecided(0, "stopped before the pattern's history was known"),
        };
        self.described(outcome)
    }

    /// Explains an impossibility. Only an inset or a symmetry can cause one, since the input is otherwise an answer.
    /// The search cannot name either: it sees the inset as fixed cells, and never questions the symmetry.
    fn with_cause(&self, outcome: Outcome) -> Outcome {
        let ShrinkOptions { symmetry, inset, .. } = self.options;
        let (cause, edge_at_fault) = match (inset != Margin::default(), symmetry != Symmetry::C1) {
            _ if outcome.status != Status::Impossible => return outcome,
            (false, false) => return outcome,
            (true, false) => ("keeps off the negative margin, so give it more room".into(), Some(true)),
            (true, true) => {
                (format!("keeps off the negative margin and has symmetry {symmetry} about its centre"), None)
            }
            (false, true) => {
                let room = if outcome.edge_at_fault == Some(false) { "" } else { ", and larger ones may help" };
                let cause = format!("has symmetry {symmetry} about its centre; uneven margins move that{room}");
                (cause, outcome.edge_at_fault)
            }
        };
        let explanation = Some(format!("proven that no stator on this board {cause}"));
        Outcome { edge_at_fault, explanation, reason: outcome.reason.filter(|_| inset == Margin::default()), ..outcome }
    }

    /// Before the rotor is known, the input is sure to be valid only if it need not settle, and its stator needs no
    /// symmetry or inset.
    fn is_stopped_input_an_answer(&self) -> bool {
        let ShrinkOptions { generations, symmetry, inset, .. } = self.options;
        generations.is_some() && symmetry == Symmetry::C1 && inset == Margin::default()
    }

    /// The input as the answer of a job that was stopped while it ran the pattern.
    fn stopped_input(&self) -> Result<Shrunk> {
        let kept = self.options.generations.unwrap_or(0);
        let (bounding_box, measured) = rotor::box_of_run(&self.input, kept);
        let mut explanation = "not proven best: the search was stopped before it began".to_owned();
        if measured < kept {
            explanation += &format!(", and the box is that of the first {measured} generations");
        }
        let checked = Outcome::checked(self.input.clone(), &self.input.cells, 0);
        let outcome = Outcome { status: Status::Feasible, explanation: Some(explanation), ..checked };
        Ok(Shrunk { bounding_box, input_box: bounding_box, ..self.described(outcome)? })
    }

    fn confirmed(&self, rotor: &Rotor, answer: &Board) -> Result<Outcome> {
        rotor.confirm(answer)?;
        // The search's board is confined by the inset, and the result must not be.
        let mut board = self.input.clone();
        board.cells.clone_from(&answer.cells);
        Ok(Outcome::checked(board, &self.input.cells, 0))
    }

    fn described(&self, outcome: Outcome) -> Result<Shrunk> {
        let rotor = self.searching().map(|searching| &searching.rotor);
        let known = rotor.map_or(&self.known, |rotor| &rotor.known);
        let answer = outcome.board.as_ref();
        let redrawn = answer.map(|answer| {
            let mut cells = CellSet::from_iter(answer.live_cells());
            cells.toggle_all(&self.input.live_cells().collect());
            cells
        });
        let mut differences = Vec::new();
        let mut comparisons = Vec::new();
        for (redrawn, kept) in redrawn.iter().zip(self.options.generations) {
            for (cells, _) in &known.reactions {
                let (differs_at, compared_until) = divergence::of(cells, redrawn, &self.input, kept);
                differences.extend(differs_at);
                comparisons.extend(compared_until);
            }
        }
        Ok(Shrunk {
            period: self.period(),
            settles: rotor.and_then(|rotor| rotor.courses.iter().map(|course| course.settles).max()),
            bounding_box: rotor.zip(answer).and_then(|(rotor, answer)| rotor.box_with(answer)),
            input_box: self.input_box(),
            is_input_still: rotor.is_some_and(|rotor| rotor.cells.is_empty()),
            compared_until: comparisons.into_iter().min().filter(|_| differences.is_empty()),
            differs_at: differences.into_iter().min(),
            parts: redrawn.map_or(Ok(None), |redrawn| known.redrawn(&redrawn, self.input.rule()))?,
            outcome,
        })
    }

    /// Checks the best answers that have been listed since the last call.
    fn keep(&mut self, optima: Vec<Board>) -> Result<()> {
        for optimum in optima {
            let Some(StatorSearch { rotor, .. }) = self.searching() else { break };
            let checked = self.confirmed(rotor, &optimum)?;
            let steps = checked.changed;
            let lower_bound = Some(optimum.population());
            self.found.push(self.described(Outcome { status: Status::Optimal, steps, lower_bound, ..checked })?);
        }
        Ok(())
    }
}

impl Job for Shrink {
    type Output = Outcome;

    fn advance(&mut self, mut work: u64) -> Progress {
        if let ShrinkState::Running(running) = &mut self.state {
            let Some(rotor) = running.advance(work) else {
                return Progress { detail: Some("running the pattern".into()), ..Progress::default() };
            };
            self.state = rotor.and_then(|rotor| self.start(rotor)).unwrap_or_else(ShrinkState::Failed);
            work = 0;
        }
        if let ShrinkState::Searching(searching) = &mut self.state {
            let progress = searching.search.advance(work);
            let optima = searching.search.minimiser.take_optima();
            match self.keep(optima) {
                Ok(()) => return progress,
                Err(error) => self.state = ShrinkState::Failed(error),
            }
        }
        Progress { finished: true, ..Progress::default() }
    }

    fn finish(self) -> Result<Outcome> {
        Ok(self.result()?.outcome)
    }
}

/// With [`ShrinkOptions::all`], each best answer once. They are all there are if the job is advanced to its end.
impl Stream for Shrink {
    type Item = Shrunk;

    fn take_found(&mut self) -> Vec<Shrunk> {
        std::mem::take(&mut self.found)
    }
}
