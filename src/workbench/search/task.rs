//! The jobs that can be watched, behind one face. A new kind of search is a `Goal` and a `Task`.

use super::Question;
use crate::{
    job::{
        Complete, CompleteOptions, Job, Method, Mosaic, Outcome, Shrink, ShrinkOptions, Stabilize, StabilizeOptions,
    },
    life::{BitGrid, Board, Error, Progress, Result, Symmetry},
    workbench::protocol::Goal,
};

/// A few milliseconds, on a board that is set up in as many.
const GLANCE_WORK: u64 = 5000;
const GLANCE_CELLS: u128 = 1 << 20;

pub(in crate::workbench) trait Task: Send {
    fn advance(&mut self, work: u64) -> Progress;

    /// The board to show now, if there is one yet.
    fn shown(&self) -> Option<&Board>;

    fn finish(self: Box<Self>) -> Result<Outcome>;

    fn set_noise(&mut self, _noise: f64) -> Result<()> {
        Ok(())
    }
}

/// `board` is the part of the drawing that the search gets to see.
pub(super) fn start(question: &Question, board: Board, seed: u64) -> Result<Box<dyn Task>> {
    let symmetry = question.symmetry;
    let stabilizing = StabilizeOptions { symmetry, seed, ..Default::default() };
    Ok(match question.goal {
        Goal::Stabilize { classic, noise } => {
            if let Some(refutation) = refutation(&board, symmetry) {
                return Ok(refutation);
            }
            let method = if classic { Method::Classic } else { Method::Fast };
            Box::new(Stabilize::new(board, &StabilizeOptions { method, noise, ..stabilizing })?)
        }
        Goal::Fewest => {
            let options = StabilizeOptions { method: Method::Exact, ..stabilizing };
            Box::new(Stabilize::new(board, &options).map_err(too_many_violations)?)
        }
        Goal::Complete => {
            let options = CompleteOptions { symmetry, seed, ..Default::default() };
            Box::new(Complete::new(board, &options).map_err(too_many_violations)?)
        }
        Goal::Shrink { generations, .. } => {
            Box::new(Shrink::new(board, &ShrinkOptions { generations, seed, ..Default::default() })?)
        }
        Goal::Mosaic => return Err(Error::invalid("a mosaic starts from its motif, not from the board")),
    })
}

/// A walk finds out that the fixed cells clash only when it has stalled, and the user watches it slowly get there.
/// So they get a glance from the exact search first, which if they do clash is the task that says where.
fn refutation(board: &Board, symmetry: Symmetry) -> Option<Box<dyn Task>> {
    if board.fixed.is_empty() || board.rect().area() > GLANCE_CELLS {
        return None;
    }
    let options = CompleteOptions { symmetry, first: true, ..Default::default() };
    let mut job = Complete::new(without_free_cells(board), &options).ok()?;
    let progress = Job::advance(&mut job, GLANCE_WORK);
    // Only a search that knows that there is no answer has no bound on it.
    (progress.best.is_none() && progress.lower_bound.is_none()).then(|| Box::new(job) as Box<dyn Task>)
}

fn without_free_cells(board: &Board) -> Board {
    let mut board = board.clone();
    board.overwrite_free(BitGrid::new(board.rect()));
    board
}

/// The page has no flags, so it puts advice of its own in their place.
fn advised(error: Error, advice: &str) -> Error {
    if error.flag_advice().is_some() { Error::invalid(format!("{error}; {advice}")) } else { error }
}

fn too_many_violations(error: Error) -> Error {
    advised(error, "Stabilize can take any number")
}

impl Task for Stabilize {
    fn advance(&mut self, work: u64) -> Progress {
        Job::advance(self, work)
    }

    fn shown(&self) -> Option<&Board> {
        Some(self.board())
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        Job::finish(*self)
    }

    fn set_noise(&mut self, noise: f64) -> Result<()> {
        self.set_noise(noise)
    }
}

impl Task for Complete {
    fn advance(&mut self, work: u64) -> Progress {
        Job::advance(self, work)
    }

    fn shown(&self) -> Option<&Board> {
        self.best()
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        Job::finish(*self)
    }
}

impl Task for Mosaic {
    fn advance(&mut self, work: u64) -> Progress {
        Job::advance(self, work)
    }

    fn shown(&self) -> Option<&Board> {
        Some(self.board())
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        Job::finish(*self)
    }
}

impl Task for Shrink {
    fn advance(&mut self, work: u64) -> Progress {
        Job::advance(self, work)
    }

    fn shown(&self) -> Option<&Board> {
        self.best()
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let advice = "Shrink takes an oscillator, or a reaction whose number of generations is given";
        Job::finish(*self).map_err(|error| advised(error, advice))
    }
}
