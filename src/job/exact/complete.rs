//! Adding as few cells as possible to make a pattern still.

use std::io::Write;

use super::{ExactSearch, Measure};
use crate::{
    exact::{Goal, Minimiser, Problem},
    job::{Job, Outcome},
    life::{BitGrid, Board, Progress, Result, Symmetry},
};

/// The settings of [`Complete`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompleteOptions {
    /// The symmetry that the result must have, about the board's centre.
    pub symmetry: Symmetry,
    /// Whether to stop within milliseconds of the first completion, with no proof that it is the smallest.
    pub first: bool,
    /// Whether drawn cells, alive or fixed, may be dropped where there is no completion: as few as possible, and then
    /// with the fewest added. [`Outcome::dropped`] lists them. Cells outside the board's regions are never dropped.
    pub nearest: bool,
    /// Steers the search for better answers. Every seed leads to the same least population.
    pub seed: u64,
    /// Whether violations that no cell in the board's scope can reach are left as they are.
    pub(crate) excuse_out_of_reach: bool,
}

/// The job that keeps every live cell and every fixed dead one, and finds the smallest still life that has them.
///
/// ```
/// use still_life::{Board, Complete, CompleteOptions, Job, Pattern, Status};
///
/// let row: Pattern = "x = 4, y = 1\n4o!".parse()?;
/// let outcome = Complete::new(Board::from_pattern(&row, 6)?, &CompleteOptions::default())?.run()?;
/// assert_eq!((outcome.status, outcome.lower_bound), (Status::Optimal, Some(10)));
/// # Ok::<(), still_life::Error>(())
/// ```
pub struct Complete {
    search: ExactSearch,
    /// If cells may be dropped, the drawing's live cells and its fixed ones.
    drawing: Option<[BitGrid; 2]>,
}

impl Complete {
    /// The most free cells that the search may spread to. The board may be far larger.
    pub const MAX_FREE_CELLS: u64 = Minimiser::MAX_VARIABLES as u64;

    /// Fails if the symmetry or the rule does not suit the board, or if it has too many violations.
    pub fn new(board: Board, options: &CompleteOptions) -> Result<Self> {
        let input = board.cells.clone();
        let drawing = options.nearest.then(|| [input.clone(), board.fixed.clone()]);
        let mut problem =
            if options.nearest { Problem::nearest } else { Problem::completion }(board, options.symmetry)?;
        if options.excuse_out_of_reach {
            problem.excuse_out_of_reach();
        }
        let mut search =
            ExactSearch::new(problem, if options.first { Goal::Good } else { Goal::Best }, options.seed, input);
        search.measure = if options.nearest { Measure::Nearness } else { Measure::Population };
        Ok(Self { search, drawing })
    }

    /// The smallest completion so far. Its population is [`Progress::best`].
    pub fn best(&self) -> Option<&Board> {
        self.search.minimiser.best()
    }

    /// What [`finish`](Job::finish) would give now.
    pub(crate) fn result(&self) -> Result<Outcome> {
        let mut outcome = self.search.finish()?;
        if let (Some([alive, mut drawn]), Some(board)) = (self.drawing.clone(), &mut outcome.board) {
            drawn.combine(&alive, |fixed, alive| fixed | alive);
            outcome.dropped = drawn.points().filter(|&cell| board.get(cell) != alive.get(cell)).collect();
            // A mark on a dropped cell would say that the user chose its new state.
            outcome.dropped.iter().for_each(|&cell| board.set_fixed(cell, false));
        }
        Ok(outcome)
    }

    /// Writes the problem as WCNF, for any MaxSAT solver. The file's optimum is the least population, and a comment
    /// `c cell V X Y` names each cell's variable. Fails for the nearest completion, and for a very large board.
    pub fn write_wcnf(&self, mut writer: impl Write) -> Result<()> {
        self.search.minimiser.problem().write_wcnf(&mut writer)
    }
}

impl Job for Complete {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        self.search.advance(work)
    }

    fn finish(self) -> Result<Outcome> {
        self.result()
    }
}
