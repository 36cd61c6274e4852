//! What a job has to say, as data.

use std::{fmt::Display, sync::Arc};

use serde::Serialize;

use super::{form::Overview, record::Record};
use crate::{
    job::{Outcome, Status},
    life::{Hint, Pattern, Strips},
    picture::{Frames, weld_map::OffsetGrid},
};

/// A job adds to its report as it goes. A front end may take its results, warnings and lines between slices.
#[derive(Default, Serialize)]
pub struct Report {
    /// In the order found.
    pub results: Vec<Record>,
    #[serde(skip)]
    taken: u64,
    /// The last object of a list.
    pub ending: Option<Record>,
    /// What was passed over in a file, or makes a result likely to disappoint.
    pub warnings: Vec<String>,
    /// What came of it, in words, a line each.
    pub summary: Vec<String>,
    /// What to try next.
    pub advice: Vec<String>,
    /// How it ended.
    pub exit: Exit,
    /// Whether a list is proven to leave nothing out.
    pub exhaustive: bool,
    /// Whether a list has as many results as were asked for.
    pub is_satisfied: bool,
    /// The one result of a search as the library gives it, for a front end that edits boards.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
    /// Whether an input has further patterns, of which only the first was read.
    #[serde(skip)]
    pub has_unread_patterns: bool,
    /// Finds that are worth telling of while a long job runs. The summary does not depend on them.
    #[serde(skip)]
    pub news: Vec<String>,
    /// The results as text, for a job whose results are not patterns. Each is formatted only if it is printed.
    #[serde(skip)]
    pub lines: Vec<Box<dyn Display + Send>>,
    /// A picture for a terminal.
    #[serde(skip)]
    pub sketch: Option<TerminalPicture>,
    /// The frames, if the job was filmed.
    #[serde(skip)]
    pub film: Option<Frames>,
    /// All the results in one file.
    #[serde(skip)]
    pub overview: Option<Arc<dyn Overview>>,
    /// Whether the results hold no less than the output's file does now, if the job has looked.
    #[serde(skip)]
    pub may_replace_output: Option<bool>,
    /// How to do the rest, if it was cut short and can go on.
    #[serde(skip)]
    pub sequel: Option<Sequel>,
}

/// The run that does what a stopped one has left.
pub struct Sequel {
    /// The command's arguments, apart from its output.
    pub arguments: Vec<String>,
    /// The result so far, and the arguments that go on from it once `--merge` names its file.
    pub merging: Option<(Record, Vec<String>)>,
}

impl Report {
    /// Takes the results that have come since the last call.
    pub fn take_results(&mut self) -> Vec<Record> {
        self.taken += self.results.len() as u64;
        std::mem::take(&mut self.results)
    }

    /// The results so far, taken or not.
    pub fn result_count(&self) -> u64 {
        self.taken + self.results.len() as u64
    }

    pub(super) fn print(&mut self, line: impl Display + Send + 'static) {
        self.lines.push(Box::new(line));
    }
}

/// How a job ended, as the command's exit code. Of several, the later in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Exit {
    /// Even if the result is not proven best.
    #[default]
    Done = 0,
    /// Not still, or proven impossible.
    No = 1,
    /// The job could not be done. No report has this: it stands for an error.
    Refused = 2,
    /// Undecided or cut short.
    Undecided = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Still | Status::Optimal | Status::Feasible => Self::Done,
            Status::Impossible => Self::No,
            Status::Undecided => Self::Undecided,
        }
    }
}

/// What a terminal can show of a report.
pub enum TerminalPicture {
    /// Where a pattern goes wrong.
    Diagnosis(Arc<Diagnosis>),
    /// What came of each placement of two pieces.
    Map(Arc<[OffsetGrid]>),
}

/// A pattern with crosses on some cells, and with hints.
pub struct Diagnosis {
    pub(crate) pattern: Arc<Pattern>,
    pub(crate) crosses: Strips,
    pub(crate) hints: Option<Vec<Hint>>,
}
