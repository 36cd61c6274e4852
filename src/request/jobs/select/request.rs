//! The options of `select`, and its list.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::candidate::{Candidate, Judgement};
use crate::{
    format::ReadOptions,
    job::{Job, Order, Selection},
    life::{Error, Pattern, Progress, Result, deserialize_by_spelling},
    request::{
        CommandShape, Exit, LIST_FORMS, LIST_HELP, PieceList, Product, Record, Report, Request, Setup, Source,
        TABLE_ROWS, Task, counted, grouped, own_signal_name,
    },
    signal::Signal,
};

/// Each is kept in memory, and may have to be run.
const MAX_PIECES: usize = 1 << 20;
/// The work of following one reaction.
const WORK_PER_PIECE: u64 = 2000;

/// Filter and sort a list of results, and draw it as a sheet
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "The list is the JSON of catalyze, conduit, weld or shrink, whole or filtered, or any file of \
many patterns.

Examples:
  still-life select found.json --to any -o outputs.png
  still-life select found.json --to herschel --debris 1 --sort size -o near.json
  still-life select found.json --survives --sort debris --count 1 -o best.json")]
pub struct SelectRequest {
    /// Files of results, or - for standard input
    #[arg(required = true, value_name = "LIST")]
    pub lists: Vec<Source>,

    #[command(flatten)]
    #[serde(flatten)]
    pub selection: SelectionOptions,

    /// Keep only the first N
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
}

#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
pub struct SelectionOptions {
    /// Keep those with one of these outputs: a signal's name, `any`, or `nothing` for an eater
    #[arg(long, value_name = "SIGNAL,…", value_delimiter = ',')]
    pub to: Vec<String>,

    /// Keep those whose background is still there once the reaction has settled
    #[arg(long)]
    pub survives: bool,

    /// Keep those that leave at most N still lifes and oscillators [default: 0 with --to, and otherwise any]
    #[arg(long, value_name = "N")]
    pub debris: Option<u64>,

    /// Keep those of at most N cells
    #[arg(long, value_name = "N")]
    pub population: Option<u64>,

    /// use, size, debris, survival, output or repeat
    #[arg(long, value_name = "BY", default_value_t)]
    pub sort: Order,
}

deserialize_by_spelling!(Order);

impl SelectionOptions {
    /// As the library takes them.
    pub fn selection(&self) -> Selection {
        let Self { survives, debris, population, .. } = *self;
        Selection { to: self.to.clone(), survives, debris, population }
    }
}

#[derive(Serialize)]
struct SelectEnd {
    count: usize,
    of: usize,
}

impl Request for SelectRequest {
    fn shape() -> CommandShape {
        CommandShape { each: false, plain: false, output: LIST_HELP, ..CommandShape::PATTERN }
    }

    fn other_sources(&self) -> Vec<&Source> {
        self.lists.iter().collect()
    }

    fn product(&self) -> Product {
        Product::Overview(LIST_FORMS)
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let mut waiting = Vec::new();
        for list in &self.lists {
            for read in
                Pattern::read_each(setup.open(list).map_err(|error| list.blame(error))?, &ReadOptions::default())
            {
                let loaded = read.map_err(|error| list.blame(error))?;
                report.warn_about(list, &loaded.warnings);
                let line = loaded.line;
                waiting.push(Candidate::of(loaded).map_err(|error| list.blame(error.on_line(line)))?);
                if waiting.len() > MAX_PIECES {
                    return Err(Error::too_large(format!("a list may have at most {MAX_PIECES} results")));
                }
            }
        }
        let mut selection = self.selection.selection();
        let order = self.selection.sort;
        let count = self.count.unwrap_or(usize::MAX);
        let total = waiting.len();
        let task = Task::of("Judging", Judging { waiting, judged: Vec::new() }, None);
        Ok(task.concluding(move |stopped, report| {
            if !stopped.is_finished {
                report.summary.push("undecided: stopped before every reaction had been run".into());
                report.exit = Exit::Undecided;
                return Ok(());
            }
            let mut judged = stopped.job.finish()?;
            resolve_names(&mut selection, &judged)?;
            judged.retain(|(_, judgement)| selection.keeps(&judgement.traits));
            judged.sort_by_cached_key(|(_, judgement)| judgement.traits.rank(order));
            judged.truncate(count);
            conclude(judged, total, report);
            Ok(())
        }))
    }
}

/// Turns the name of a signal's file into the one that its outputs have. A misspelt signal must not pass for an empty
/// selection.
fn resolve_names(selection: &mut Selection, all: &[(Candidate, Judgement)]) -> Result<()> {
    let signals = all.iter().flat_map(|(_, Judgement { traits, .. })| traits.output.iter().chain(&traits.unclean));
    let known = BTreeSet::from_iter(signals.map(|signal| &*signal.name).chain(Vec::from_iter(Signal::names())));
    let find = |name: &str| known.iter().chain(&["any", "nothing"]).find(|known| known.eq_ignore_ascii_case(name));
    for name in selection.to.iter_mut().filter(|_| !all.is_empty()) {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let well_known = Signal::named(name).and_then(|signal| find(signal.name()));
        let Some(found) = find(name).or(well_known).or(find(&own_signal_name(&stem))) else {
            let known = Vec::from_iter(known.iter().copied()).join(", ");
            return Err(Error::invalid(format!("unknown signal {name:?}; use one of {known}")));
        };
        *name = found.to_string();
    }
    Ok(())
}

fn conclude(kept: Vec<(Candidate, Judgement)>, total: usize, report: &mut Report) {
    let entries = Vec::from_iter(kept.into_iter().map(|(candidate, judgement)| candidate.entry(judgement)));
    report.results.extend(entries.iter().map(|entry| entry.record.clone()));
    let shown = (1..).zip(&entries).take(TABLE_ROWS);
    report.summary.extend(shown.map(|(number, entry)| format!("{number:>3}  {}", entry.caption.join("; "))));
    report.summary.push(format!("{} of {} kept", grouped(entries.len() as u64), counted(total as u64, "result")));
    report.exit = if entries.is_empty() { Exit::No } else { Exit::Done };
    report.is_satisfied = true;
    let ending = Record::new(SelectEnd { count: entries.len(), of: total });
    report.ending = Some(ending.clone());
    report.overview = Some(Arc::new(PieceList { entries, ending }));
}

struct Judging {
    waiting: Vec<Candidate>,
    /// Of the first so many.
    judged: Vec<Judgement>,
}

impl Job for Judging {
    type Output = Vec<(Candidate, Judgement)>;

    fn advance(&mut self, work: u64) -> Progress {
        let left = &self.waiting[self.judged.len()..];
        let batch = left.len().min((work / WORK_PER_PIECE).max(1) as usize);
        self.judged.par_extend(left[..batch].par_iter().map(Candidate::judge));
        let fraction = Some(self.judged.len() as f64 / self.waiting.len().max(1) as f64);
        Progress { finished: self.judged.len() == self.waiting.len(), fraction, ..Progress::default() }
    }

    fn finish(self) -> Result<Self::Output> {
        Ok(self.waiting.into_iter().zip(self.judged).collect())
    }
}
