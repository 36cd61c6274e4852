//! Reading a problem from a file, with the limits that the file states or that fit it.

use std::io::{BufRead, Read};

use super::{
    options::{BarristerOptions, CatalyzeOptions, Distinct, Requirement},
    problem::{CatalystProblem, marks_unknown_area},
};
use crate::{
    catalyst::{
        BoxSize,
        barrister::{self, BarristerFile},
    },
    format::{ReadOptions, SIX_WARNING, UNKNOWN_WARNING},
    job::PieceParts,
    life::{Error, Margin, Pattern, Rect, Result},
};

/// Far more than the text of the largest board.
const MAX_BYTES: u64 = 16 << 20;
const WORK_IN_A_SECOND: u64 = 1_000_000;

/// A problem that was read, with what its file says about the search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedProblem {
    /// The problem.
    pub problem: CatalystProblem,
    /// The limits that one of Barrister's files states, or else those that [fit](CatalyzeOptions::fitted_to) it.
    pub options: CatalyzeOptions,
    /// Anything in the file that was passed over.
    pub warnings: Vec<String>,
    states_limits: bool,
}

impl CatalystProblem {
    /// Reads a pattern file, as for [`new`](Self::new), the JSON of a piece, as for [`of_piece`](Self::of_piece), or one of
    /// Barrister's TOML files. Which it is, is told by its content.
    pub fn read(reader: impl BufRead, options: &ReadOptions, margin: Option<Margin>) -> Result<LoadedProblem> {
        let mut bytes = Vec::new();
        if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Error::too_large(format!("a catalyst problem's file may have at most {MAX_BYTES} bytes")));
        }
        let (mut loaded, has_unknown) = match barrister::recognise(&bytes)? {
            Some(text) => (LoadedProblem::of_barrister(barrister::read(&text, options)?)?, true),
            None => {
                let loaded = Pattern::read(&bytes[..], options)?;
                let room = margin.unwrap_or(Self::DEFAULT_MARGIN.into());
                let (mut problem, pattern) = match PieceParts::of(&loaded)? {
                    Some(parts) => (Self::of_piece(&parts, room)?, parts.marked(parts.first_reaction()?)?),
                    None => (Self::new(&loaded.pattern, room)?, loaded.pattern),
                };
                let has_unknown = marks_unknown_area(&pattern);
                problem.unbounded = (margin.is_none() && !has_unknown).then(|| pattern.into());
                let options = CatalyzeOptions::fitted_to(&problem);
                (LoadedProblem { problem, options, warnings: loaded.warnings, states_limits: false }, has_unknown)
            }
        };
        loaded.warnings.retain(|warning| !warning.contains(SIX_WARNING) && !warning.contains(UNKNOWN_WARNING));
        if margin.is_some() && has_unknown {
            loaded.warnings.push("the margin is not used, since the file says which cells are unknown".into());
        }
        Ok(loaded)
    }
}

impl LoadedProblem {
    /// As [`CatalystProblem::confine`]. Unless the file states the limits, it replaces the options with those that fit
    /// the new problem, so call it before changing them.
    pub fn confine(&mut self, regions: &[Rect]) -> Result<()> {
        self.problem.confine(regions)?;
        if !self.states_limits {
            self.options = CatalyzeOptions::fitted_to(&self.problem);
        }
        Ok(())
    }

    fn of_barrister(file: BarristerFile) -> Result<Self> {
        let limits = file.limits;
        let sides = |size: BoxSize| (size.width, size.height);
        let options = CatalyzeOptions {
            contact: limits.contact,
            duration: limits.duration,
            rest: limits.rest,
            active: limits.active,
            bounds: limits.bounds.map(sides),
            activity: limits.activity,
            oscillators: limits.least_period,
            require: file.filters.into_iter().map(Requirement::of_filter).collect(),
            first: file.takes_first,
            distinct: if file.trims { Distinct::Outcome } else { Distinct::History },
            barrister: BarristerOptions {
                upright_extent: limits.extent.map(sides),
                forbidden: file.forbidden,
                patience: file.seconds.map(|seconds| WORK_IN_A_SECOND * u64::from(seconds)),
            },
            ..CatalyzeOptions::default()
        };
        let problem = CatalystProblem::checked(file.cells, 0u64.into())?;
        Ok(Self { problem, options, warnings: file.warnings, states_limits: true })
    }
}
