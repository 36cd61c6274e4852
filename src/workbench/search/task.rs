//! The jobs that can be watched, behind one face. A new kind of search is a `SearchGoal` and a `Task`.

use super::{
    Findings, Question,
    nearest::{StabilizeNearest, refutation},
    stator::StatorFindings,
};
use crate::{
    exact::Objective,
    job::{
        Complete, CompleteOptions, Job, Method, Mosaic, Outcome, Shrink, ShrinkOptions, Stabilize, StabilizeOptions,
    },
    life::{Board, Error, Progress, Result},
    workbench::protocol::SearchGoal,
};

pub(in crate::workbench) trait Task: Send {
    fn advance(&mut self, work: u64) -> Progress;

    /// The board to show now, if there is one yet.
    fn shown(&self) -> Option<&Board>;

    fn finish(self: Box<Self>, findings: Option<&mut Findings>) -> Result<Outcome>;

    /// Adds whatever else the job knows by now.
    fn annotate(&self, _findings: &mut Findings) {}

    fn set_noise(&mut self, _noise: f64) -> Result<()> {
        Ok(())
    }
}

/// `board` is the part of the drawing that the search gets to see.
pub(super) fn start(question: &Question, board: Board, seed: u64) -> Result<Box<dyn Task>> {
    let &Question { goal, symmetry, nearest, .. } = question;
    let excuse_out_of_reach = goal.is_exact() && question.selection.is_some();
    let stabilizing = StabilizeOptions { symmetry, seed, excuse_out_of_reach, ..Default::default() };
    let stabilizing = match goal {
        SearchGoal::Stabilize { classic, noise } => {
            StabilizeOptions { method: if classic { Method::Classic } else { Method::Fast }, noise, ..stabilizing }
        }
        SearchGoal::Fewest => StabilizeOptions { method: Method::Exact, ..stabilizing },
        SearchGoal::Complete => {
            let options = CompleteOptions { symmetry, seed, nearest, excuse_out_of_reach, ..Default::default() };
            return Ok(Box::new(Complete::new(board, &options).map_err(too_many_violations)?));
        }
        SearchGoal::Shrink { generations, smallest_box } => {
            let minimize = vec![if smallest_box { Objective::Area } else { Objective::Population }];
            let options = ShrinkOptions { generations, minimize, seed, ..Default::default() };
            return Ok(Box::new(Shrink::new(board, &options)?));
        }
        SearchGoal::Mosaic => return Err(Error::invalid("a mosaic starts from its motif, not from the board")),
    };
    if nearest {
        return Ok(Box::new(StabilizeNearest::new(board, stabilizing)?));
    }
    Ok(match goal.takes_edits().then(|| refutation(&board, symmetry)).flatten() {
        Some(refutation) => Box::new(refutation),
        None => Box::new(Stabilize::new(board, &stabilizing).map_err(too_many_violations)?),
    })
}

/// The page has no flags, so it puts advice of its own in their place.
fn advised(error: Error, advice: &str) -> Error {
    if error.advice().is_some() { Error::invalid(format!("{error}; {advice}")) } else { error }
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

    fn finish(self: Box<Self>, _: Option<&mut Findings>) -> Result<Outcome> {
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

    fn finish(self: Box<Self>, _: Option<&mut Findings>) -> Result<Outcome> {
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

    fn finish(self: Box<Self>, _: Option<&mut Findings>) -> Result<Outcome> {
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

    fn finish(self: Box<Self>, findings: Option<&mut Findings>) -> Result<Outcome> {
        let advice = "for a pattern that never settles, give the Generations to keep in the Solve menu";
        let shrunk = self.result().map_err(|error| advised(error, advice))?;
        if let Some(findings) = findings {
            self.annotate(findings);
            findings.stator.iter_mut().for_each(|stator| stator.conclude(&shrunk));
        }
        Ok(shrunk.outcome)
    }

    fn annotate(&self, findings: &mut Findings) {
        if findings.stator.is_none() {
            findings.stator = StatorFindings::of(self, findings.question.drawing.rect());
        }
    }
}
