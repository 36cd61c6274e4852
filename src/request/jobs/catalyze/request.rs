//! The problem, and the options that say what a catalyst must do.

use serde::Deserialize;

use super::{
    activity::ActivityOptions,
    list,
    record::{ending, record},
};
use crate::{
    format::ReadOptions,
    job::{Catalyst, CatalystProblem, Catalyze, CatalyzeOptions, Distinct, Job, LoadedProblem, Requirement, Stream},
    life::{Error, Margin, Pattern, Result, Rulestring},
    request::{
        CommandShape, Exit, GenerationSpan, LIST_FORMS, LIST_HELP, ListShards, Product, RULE_HELP, Region, Report,
        Request, Setup, ShardOptions, Size, Source, TO_HELP, Task, Timeout, counted, wanted, with_default,
    },
};

/// List every still life that can take a reaction and recover
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(mut_arg("timeout", |flag| flag.help("Stop after this long, and keep all that was found [default: none]")))]
#[command(mut_arg("merge", |flag| {
    flag.conflicts_with_all(["pattern", "rule", "margin", "region", "timeout", "CatalystLimitOptions", "ActivityOptions"])
}))]
#[command(
    visible_alias = "catalyse",
    after_help = "In a History rule, state 1 is active, 2 is unknown, 3 is alive in the \
background, 4 and 5 are dead and alive in every generation, and 6 is unknown with at least one alive. The zone is the \
background's live cells and their neighbours.

Examples:
  still-life catalyze glider --contact 4 --active 4
  still-life catalyze r-pentomino --count 20 -o found.png
  still-life catalyze search.toml -o found.rle
  still-life catalyze herschel.rle --active 9 --shard 3/64 -o shard-3.json
  still-life catalyze --merge shard-*.json -o found.rle"
)]
pub struct CatalyzeRequest {
    /// A pattern file, a result's JSON, one of Barrister's TOML files, - for standard input, an apgcode, or a built-in example
    pub pattern: Option<Source>,

    #[arg(short, long, value_name = "R", help = RULE_HELP)]
    pub rule: Option<Rulestring>,

    #[arg(long, value_name = "N", help = with_default(
        "If the file has no unknown cells, all within this margin are: N, or LEFT,TOP,RIGHT,BOTTOM",
        CatalystProblem::DEFAULT_MARGIN,
    ))]
    pub margin: Option<Margin>,

    /// Only cells in this rectangle may be unknown. May be repeated
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    pub region: Vec<Region>,

    #[command(flatten)]
    #[serde(flatten)]
    pub shards: ShardOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    #[command(flatten)]
    #[serde(flatten)]
    pub limits: CatalystLimitOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub activity: ActivityOptions,
}

fn defaults() -> CatalyzeOptions {
    CatalyzeOptions::default()
}

// Each overrides what a file says.
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(next_help_heading = "Limits")]
pub struct CatalystLimitOptions {
    #[arg(long, value_name = "[A..]B", help = with_default(
        "Make contact in generations A to B",
        format_args!("{}..{}, or as late as the problem needs", defaults().contact.start(), defaults().contact.end()),
    ))]
    pub contact: Option<GenerationSpan>,

    #[arg(long, value_name = "N", help = with_default("Recover at most N generations after contact", defaults().duration))]
    pub duration: Option<u32>,

    #[arg(long, value_name = "N", help = with_default("Then be left alone for N generations", defaults().rest))]
    pub rest: Option<u32>,

    #[arg(long, value_name = "N", help = with_default(
        "Have at most N differing cells in the zone in each generation",
        defaults().active,
    ))]
    pub active: Option<u32>,

    /// Keep those cells, over all generations, in a box this size, either way round
    #[arg(long, value_name = "WxH")]
    pub extent: Option<Size>,

    /// Keep those of each generation in a box this size, as Silk does
    #[arg(long, value_name = "WxH")]
    pub bounds: Option<Size>,

    /// Seek oscillators of period P or more: the reaction repeats within --duration, and never rests
    #[arg(long, value_name = "P")]
    pub oscillators: Option<u32>,

    /// Have at most N cells
    #[arg(long, value_name = "N")]
    pub population: Option<u64>,

    /// Show this file's fixed cells, at its position, in its generation (Gen=). May be repeated
    #[arg(long, value_name = "FILE")]
    pub require: Vec<Source>,

    /// As --require, in some generation from contact up to the file's
    #[arg(long, value_name = "FILE")]
    pub require_by: Vec<Source>,

    #[arg(long, value_name = "SIGNAL,…", value_delimiter = ',', help = TO_HELP)]
    pub to: Vec<Source>,

    /// Take any completion of each history, not the smallest
    #[arg(long)]
    pub first: bool,

    #[arg(long, value_name = "WHAT", help = with_default(
        "Keep the smallest for each `history`, or only for each `outcome`: what the active cells become",
        defaults().distinct,
    ))]
    pub distinct: Option<Distinct>,

    /// Stop after N
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,
}

impl CatalystLimitOptions {
    /// Puts those that are given in place of a file's or the defaults.
    pub fn apply(&self, options: &mut CatalyzeOptions, setup: &Setup, report: &mut Report) -> Result<()> {
        options.contact = self.contact.clone().map_or(options.contact.clone(), |span| span.0);
        options.duration = self.duration.unwrap_or(options.duration);
        options.rest = self.rest.unwrap_or(options.rest);
        options.active = self.active.unwrap_or(options.active);
        options.extent = self.extent.map(Size::sides).or(options.extent);
        options.bounds = self.bounds.map(Size::sides).or(options.bounds);
        options.oscillators = self.oscillators.or(options.oscillators);
        options.distinct = self.distinct.unwrap_or(options.distinct);
        options.first |= self.first;
        options.population = self.population;
        options.count = self.count;
        options.to = wanted(&self.to, setup, report)?;
        type Make = fn(&Pattern) -> Result<Requirement>;
        for (sources, make) in [(&self.require, Requirement::at as Make), (&self.require_by, Requirement::by)] {
            for source in sources {
                let required = setup.pattern(source, &ReadOptions::default(), report).and_then(|cells| make(&cells));
                options.require.push(required.map_err(|error| source.blame(error).or_about("the required cells"))?);
            }
        }
        Ok(())
    }
}

impl Request for CatalyzeRequest {
    fn shape() -> CommandShape {
        CommandShape { plain: false, output: LIST_HELP, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        self.pattern.as_mut()
    }

    fn reading(&self) -> ReadOptions {
        ReadOptions { rule: self.rule, ..ReadOptions::default() }
    }

    fn other_sources(&self) -> Vec<&Source> {
        [&self.limits.require, &self.limits.require_by, &self.limits.to].into_iter().flatten().collect()
    }

    fn merged_sources(&self) -> &[Source] {
        &self.shards.merge
    }

    fn product(&self) -> Product {
        Product::Overview(LIST_FORMS)
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        if let Some((catalysts, ending)) = self.shards.merged::<ListShards<Catalyst>>(setup)? {
            report.results.extend(catalysts.iter().map(record));
            list::conclude(&catalysts, ending, report);
            return Ok(Task::DONE);
        }
        let source = self.pattern.as_ref();
        let source = source.ok_or_else(|| Error::invalid("give a PATTERN, or --merge with the files of all shards"))?;
        let mut loaded = CatalystProblem::read(setup.open(source)?, &self.reading(), self.margin)?;
        report.warn_about(source, &loaded.warnings);
        if !self.region.is_empty() {
            loaded.confine(&Region::rects(&self.region))?;
        }
        let LoadedProblem { problem, mut options, .. } = loaded;
        options.activity = self.activity.or(options.activity);
        self.limits.apply(&mut options, setup, report)?;
        options.shard = self.shards.shard.unwrap_or_default();

        let mut best = None;
        let task = Task::of("Searching", Catalyze::new(&problem, &options)?, self.timeout.limit());
        let task = task.streaming(move |job, report| {
            for catalyst in job.take_found() {
                report.results.push(record(&catalyst));
                let rank = catalyst.rank();
                if best.as_ref().is_none_or(|best| rank < *best) {
                    report.news.push(list::news(&catalyst));
                    best = Some(rank);
                }
            }
            Ok(())
        });
        Ok(task.concluding(move |stopped, report| {
            let list = stopped.job.finish()?;
            report.results.extend(list.rest.iter().map(record));
            list::conclude(&list.catalysts, ending(&list, &options), report);
            if report.exit == Exit::No {
                let is_cause =
                    |rest| format!("--rest {} rules out some that there are with --rest {rest}", options.rest);
                report.advice.extend(list.shorter_rest.map(is_cause));
                report.advice.push(advice(&options, problem.unknown_cells()));
            }
            Ok(())
        }))
    }
}

/// What to try when there is none. A default that was never given is the likeliest cause, so all are spelt out.
fn advice(options: &CatalyzeOptions, unknown_cells: u64) -> String {
    let CatalyzeOptions { contact, duration, rest, active, .. } = options;
    format!(
        "the limits were --contact {}..{} --duration {duration} --rest {rest} --active {active}, with {}; try a wider \
         --contact, a larger --duration or --active, or more unknown cells (History state 2, if the file has any)",
        contact.start(),
        contact.end(),
        counted(unknown_cells, "unknown cell")
    )
}
