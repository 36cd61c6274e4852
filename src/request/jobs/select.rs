//! `select`

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    format::{Loaded, ReadOptions},
    job::{Job, Order, PieceParts, Reaction, Selection, Traits, Wanted},
    life::{Error, Pattern, Progress, Result, deserialize_by_spelling},
    request::{
        CommandShape, Exit, LIST_FORMS, LIST_HELP, ListEntry, PieceList, Product, Record, Report, Request, Setup,
        Source, TABLE_ROWS, Task, UncleanKeys, counted, grouped,
    },
    signal::{Output, Signal},
};

/// Each is kept in memory, and may have to be run.
const MAX_PIECES: usize = 1 << 20;
const MAX_POPULATION: u128 = 1 << 16;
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
        let selection = self.selection.selection();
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
            check_names(&selection, &judged)?;
            judged.retain(|(_, traits)| selection.keeps(traits));
            judged.sort_by_cached_key(|(_, traits)| traits.rank(order));
            judged.truncate(count);
            conclude(judged, total, report);
            Ok(())
        }))
    }
}

/// A misspelt signal must not pass for an empty selection.
fn check_names(selection: &Selection, all: &[(Candidate, Traits)]) -> Result<()> {
    let signals = || all.iter().flat_map(|(_, traits)| traits.output.iter().chain(&traits.unclean));
    let is_known = |name: &&String| {
        ["any", "nothing"]
            .into_iter()
            .chain(signals().map(|signal| &*signal.name))
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    selection.to.iter().filter(|name| !is_known(name)).try_for_each(|name| name.parse::<Signal>().map(drop))
}

fn conclude(kept: Vec<(Candidate, Traits)>, total: usize, report: &mut Report) {
    let entries = Vec::from_iter(kept.into_iter().map(|(candidate, traits)| candidate.entry(&traits)));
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

/// One result of a list.
struct Candidate {
    /// What its JSON has under `rle`.
    pattern: Pattern,
    /// The rest of its JSON, which is passed on as it is.
    keys: Map<String, Value>,
    background: Pattern,
    reaction: Reaction,
}

/// What `catalyze` says of a result, which spares running it again.
#[derive(Deserialize)]
struct StatedTraits {
    #[serde(deserialize_with = "Option::deserialize")]
    output: Option<Output>,
    unclean: Option<UncleanKeys>,
    settles: bool,
    survives: Option<bool>,
    objects: Vec<Copies>,
    ships: Vec<Value>,
    repeat_time: Option<u32>,
}

#[derive(Deserialize)]
struct Copies {
    count: u64,
}

impl Candidate {
    fn of(loaded: Loaded) -> Result<Self> {
        if loaded.pattern.population() > MAX_POPULATION {
            return Err(Error::too_large(format!("a result in a list may have at most {MAX_POPULATION} cells")));
        }
        let (background, reaction) = match PieceParts::of(&loaded)? {
            Some(PieceParts { background, mut reactions }) => (background, reactions.swap_remove(0)),
            None => (loaded.pattern.clone(), Reaction::new(loaded.pattern.clone(), None)),
        };
        let keys = loaded.json.as_deref().map(serde_json::from_slice).transpose();
        let mut keys: Map<String, Value> = keys.map_err(|error| Error::invalid(error.to_string()))?.unwrap_or_default();
        keys.retain(|key, _| !Record::PATTERN_KEYS.contains(&&**key));
        Ok(Self { pattern: loaded.pattern, keys, background, reaction })
    }

    fn traits(&self) -> Traits {
        let population = self.background.population() as u64;
        if let Ok(stated) = StatedTraits::deserialize(&self.keys) {
            let debris = stated.objects.iter().fold(0, |sum: u64, copies| sum.saturating_add(copies.count));
            return Traits {
                population,
                output: stated.output,
                unclean_debris: stated.unclean.as_ref().map_or(0, |unclean| unclean.debris),
                unclean: stated.unclean.map(|unclean| unclean.signal),
                survives: stated.survives == Some(true),
                debris: stated.settles.then_some(debris),
                ships: stated.ships.len() as u64,
                repeat_time: stated.repeat_time,
            };
        }
        let signals = Wanted::of_output(self.reaction.output.as_ref()).signals(self.background.rule());
        // If the background is not a still life, nothing can be followed, and only the size is known.
        let passage = signals.follow(&self.background, &self.reaction.pattern);
        passage.map_or(Traits { population, ..Traits::default() }, |passage| Traits::of(population, &passage))
    }

    fn entry(self, traits: &Traits) -> ListEntry {
        let text = |key: &str| self.keys.get(key).and_then(Value::as_str);
        let name = text("name").or(text("apgcode")).or(self.pattern.name());
        let title = counted(traits.population, "cell") + &name.map(|name| format!(", {name}")).unwrap_or_default();
        let signal = traits.output.clone().or(traits.unclean.clone());
        let unclean_leaves = self.keys.get("unclean").and_then(|unclean| unclean["leaves"].as_str());
        let leaves = match (unclean_leaves.or(text("leaves")), traits.debris) {
            (Some(leaves), _) => format!("leaves {leaves}"),
            (None, Some(debris)) => {
                format!("leaves {} and {}", counted(debris, "object"), counted(traits.ships, "ship"))
            }
            (None, None) => "not seen to settle".into(),
        };
        let caption = [title, signal.as_ref().map_or("no output".into(), Output::caption), leaves];
        let recovery =
            self.keys.get("recovery").and_then(Value::as_u64).map_or(0, |at| at.try_into().unwrap_or(u32::MAX));
        let reaction = Reaction { output: signal, ..self.reaction };
        ListEntry {
            record: Record::of(self.pattern, self.keys),
            background: self.background,
            reaction,
            recovery,
            caption,
        }
    }
}

struct Judging {
    waiting: Vec<Candidate>,
    /// Of the first so many.
    judged: Vec<Traits>,
}

impl Job for Judging {
    type Output = Vec<(Candidate, Traits)>;

    fn advance(&mut self, work: u64) -> Progress {
        let left = &self.waiting[self.judged.len()..];
        let batch = left.len().min((work / WORK_PER_PIECE).max(1) as usize);
        self.judged.par_extend(left[..batch].par_iter().map(Candidate::traits));
        let fraction = Some(self.judged.len() as f64 / self.waiting.len().max(1) as f64);
        Progress { finished: self.judged.len() == self.waiting.len(), fraction, ..Progress::default() }
    }

    fn finish(self) -> Result<Self::Output> {
        Ok(self.waiting.into_iter().zip(self.judged).collect())
    }
}
