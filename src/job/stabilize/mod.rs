//! Toggling free cells until a board is still, staying close to the input.

mod fewest;
mod local;

use std::io::Write;

use self::{fewest::Fewest, local::LocalSearch};
use super::{Job, Outcome};
use crate::life::{Board, Error, Progress, Result, Symmetry};

/// How to stabilize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// A focused random walk in many tiles at once. Where it stalls, the exact search mends the rest or proves that
    /// nothing can.
    #[default]
    Fast,
    /// The algorithm of Paul Callahan's applet.
    Classic,
    /// The fewest toggles, with a proof.
    Exact,
}

/// The settings of [`Stabilize`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StabilizeOptions {
    /// The method.
    pub method: Method,
    /// From 0, always the best toggle, to 1, any toggle near a violation. For the classic method, this is the
    /// probability of a random toggle. Both work best near the default, 1/3.
    pub noise: f64,
    /// The symmetry that the result must have, about the board's centre.
    pub symmetry: Symmetry,
    /// The same seed gives the same cells, on any CPU and any number of threads.
    pub seed: u64,
    /// For the exact method, whether violations that no cell in the board's scope can reach are left as they are.
    pub(crate) excuse_out_of_reach: bool,
}

impl Default for StabilizeOptions {
    fn default() -> Self {
        Self {
            method: Method::default(),
            noise: 1.0 / 3.0,
            symmetry: Symmetry::C1,
            seed: 0,
            excuse_out_of_reach: false,
        }
    }
}

/// The job that makes a board still.
pub struct Stabilize(StabilizeSearch);

enum StabilizeSearch {
    Local(Box<LocalSearch>),
    Exact(Box<Fewest>),
}

impl Stabilize {
    /// Fails if the noise is no probability, if the symmetry or the rule does not suit the board, or if it has too
    /// many violations for the exact method.
    pub fn new(board: Board, options: &StabilizeOptions) -> Result<Self> {
        let &StabilizeOptions { method, noise, .. } = options;
        check_noise(noise)?;
        Ok(Self(match method {
            Method::Exact => StabilizeSearch::Exact(Fewest::new(board, options)?.into()),
            Method::Fast | Method::Classic => StabilizeSearch::Local(LocalSearch::new(board, options)?.into()),
        }))
    }

    /// The board as the search has it now, which need not be still before the end. For the exact method this is the
    /// best answer so far, or the input.
    pub fn board(&self) -> &Board {
        self.best().unwrap_or_else(|| match &self.0 {
            StabilizeSearch::Local(search) => search.board(),
            StabilizeSearch::Exact(search) => &search.input,
        })
    }

    /// The best answer so far. For the exact method, it changes only when [`Progress::best`] does.
    pub fn best(&self) -> Option<&Board> {
        match &self.0 {
            StabilizeSearch::Local(search) => search.answer(),
            StabilizeSearch::Exact(search) => search.best(),
        }
    }

    /// Writes the exact method's problem as WCNF, for any MaxSAT solver. The file's optimum is the least number of
    /// changes, and a comment `c cell V X Y` names each cell's variable. Fails for the other methods, and for a very
    /// large board.
    pub fn write_wcnf(&self, mut writer: impl Write) -> Result<()> {
        match &self.0 {
            StabilizeSearch::Local(_) => Err(Error::invalid("only the exact method has a problem to export")),
            StabilizeSearch::Exact(fewest) => fewest.search.minimiser.problem().write_wcnf(&mut writer),
        }
    }

    /// For the exact method, what [`finish`](Job::finish) would give now.
    pub(crate) fn exact_result(&self) -> Result<Outcome> {
        match &self.0 {
            StabilizeSearch::Local(_) => Err(Error::internal("a walk has a result only at its end")),
            StabilizeSearch::Exact(fewest) => fewest.search.finish(),
        }
    }

    /// Changes the noise from the next toggle on. The exact method has none.
    pub fn set_noise(&mut self, noise: f64) -> Result<()> {
        check_noise(noise)?;
        if let StabilizeSearch::Local(search) = &mut self.0 {
            search.set_noise(noise);
        }
        Ok(())
    }
}

impl Job for Stabilize {
    type Output = Outcome;

    fn advance(&mut self, work: u64) -> Progress {
        match &mut self.0 {
            StabilizeSearch::Local(search) => search.advance(work),
            StabilizeSearch::Exact(search) => search.advance(work),
        }
    }

    fn finish(self) -> Result<Outcome> {
        match self.0 {
            StabilizeSearch::Local(search) => search.finish(),
            StabilizeSearch::Exact(search) => search.finish(),
        }
    }
}

fn check_noise(noise: f64) -> Result<()> {
    if (0.0..=1.0).contains(&noise) {
        Ok(())
    } else {
        Err(Error::invalid(format!("noise {noise} is not between 0 and 1")))
    }
}
