//! The problem, and the options that say what a conduit must do.

use std::io::Read;

use serde::Deserialize;

use super::{
    list,
    record::{ending, record},
};
use crate::{
    format::ReadOptions,
    job::{Conduit, ConduitOptions, ConduitProblem, FindConduits, Job, LightConeFile, PieceParts, Stream},
    life::{Error, Pattern, Point, Result, Rule, Rulestring, bounds_of},
    request::{
        CommandShape, Exit, GenerationSpan, LIST_FORMS, LIST_HELP, ListShards, Product, RULE_HELP, Region, Report,
        Request, Setup, ShardOptions, Source, Task, Timeout, refuse_grid, wanted, with_default,
    },
    signal::Signal,
};

/// Far more than the text of the largest problem.
const MAX_BYTES: u64 = 16 << 20;
/// The most cells of a pattern in a list of catalysts that is looked at further.
const MAX_CATALYST_CELLS: u128 = 1 << 10;
/// The finds that are told of while the search runs.
const TOLD: usize = 20;

/// Place several catalysts from a list, and list the conduits that pass a signal on
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(mut_arg("timeout", |flag| flag.help("Stop after this long, and keep all that was found [default: none]")))]
#[command(mut_arg("merge", |flag| {
    flag.conflicts_with_all(["pattern", "rule", "region", "timeout", "ConduitLimitOptions"])
}))]
#[command(after_help = "In a History rule, state 1 is active, 2 is where catalysts may be, 3 is alive in the \
background, and 4 and 5 are dead and alive in every generation. In a plain pattern, the islands that are still are the \
background. A catalyst is whole if all its cells are alive.

Examples:
  still-life conduit herschel -o found.png
  still-life conduit b-heptomino --to herschel --catalysts block,snake --most 2 --transparent 1 --absence 35
  still-life conduit fx77.rle --most 0
  still-life conduit lightcone.toml -o found.rle
  still-life conduit herschel --most 4 --shard 3/64 -o shard-3.json
  still-life conduit --merge shard-*.json -o found.rle")]
pub struct ConduitRequest {
    /// A signal's name, a pattern file, a result's JSON, one of LightCone's TOML files, or - for standard input
    pub pattern: Option<Source>,

    #[arg(short, long, value_name = "R", help = RULE_HELP)]
    pub rule: Option<Rulestring>,

    /// Catalysts lie within this rectangle. May be repeated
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
    pub limits: ConduitLimitOptions,
}

fn defaults() -> ConduitOptions {
    ConduitOptions::default()
}

#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(next_help_heading = "Limits")]
pub struct ConduitLimitOptions {
    /// The outputs wanted: signals by name or as PATTERNs, `any`, or `nothing` for an eater [default: any]
    #[arg(long, value_name = "SIGNAL,…", value_delimiter = ',')]
    pub to: Vec<Source>,

    /// Still lifes as PATTERNs, or files of many, such as catalyze's results [default: the most useful of the rule]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub catalysts: Vec<Source>,

    #[arg(long, value_name = "N", help = with_default("Add at most N catalysts. With 0, only describe the pattern", defaults().most))]
    pub most: Option<u32>,

    #[arg(long, value_name = "[A..]B", help = with_default(
        "Each makes its first contact in generations A to B",
        format_args!("the first {}, after any output that the pattern has", defaults().contact.end()),
    ))]
    pub contact: Option<GenerationSpan>,

    #[arg(long, value_name = "N", help = with_default(
        "The output stands by generation N",
        format_args!("{} after the last contact allowed", defaults().generations - defaults().contact.end()),
    ))]
    pub generations: Option<u32>,

    #[arg(long, value_name = "N", help = with_default(
        "No catalyst fails to be whole for more than N generations in a row",
        defaults().duration,
    ))]
    pub duration: Option<u32>,

    #[arg(long, value_name = "N", help = with_default("Except that N of them may, and are built again", defaults().transparent))]
    pub transparent: Option<u32>,

    #[arg(long, value_name = "N", help = with_default("Those are absent for at most N generations", defaults().absence))]
    pub absence: Option<u32>,

    /// List every conduit, and not just one for each output
    #[arg(long)]
    pub variants: bool,

    /// Also try catalysts that are too close to stand together, and weld them
    #[arg(long)]
    pub weld: bool,

    /// Stop after N
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,
}

impl ConduitLimitOptions {
    /// Puts those that are given in place of a file's or the defaults.
    pub fn apply(&self, options: &mut ConduitOptions, setup: &Setup, report: &mut Report) -> Result<()> {
        if let Some(contact) = &self.contact {
            options.set_contact(contact.0.clone());
        }
        options.most = self.most.unwrap_or(options.most);
        options.generations = self.generations.unwrap_or(options.generations);
        options.duration = self.duration.unwrap_or(options.duration);
        options.transparent = self.transparent.unwrap_or(options.transparent);
        options.absence = self.absence.unwrap_or(options.absence);
        options.variants = self.variants;
        options.weld = self.weld;
        options.count = self.count;
        if self.absence.is_some() && options.transparent == 0 {
            report.warnings.push("the absence is not used, since no catalyst may be transparent".into());
        }
        options.to = wanted(&self.to, setup, report)?;
        if !self.catalysts.is_empty() {
            let lists = self
                .catalysts
                .iter()
                .map(|source| read_list(source, setup, report).map_err(|error| source.blame(error)));
            options.catalysts = FindConduits::distinct(lists.collect::<Result<Vec<_>>>()?.into_iter().flatten())?;
            if options.catalysts.is_empty() {
                return Err(self.catalysts[0].blame(Error::invalid("the list has no catalyst")));
            }
        }
        Ok(())
    }

    /// The first given option for which LightCone's files have keys of their own.
    fn first_unfit_for_lightcone(&self) -> Option<&'static str> {
        let given = [
            ("catalysts", !self.catalysts.is_empty()),
            ("contact", self.contact.is_some()),
            ("generations", self.generations.is_some()),
            ("duration", self.duration.is_some()),
            ("absence", self.absence.is_some()),
            ("weld", self.weld),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

/// Every pattern of a source, or its background if it is a piece.
fn read_list(source: &Source, setup: &Setup, report: &mut Report) -> Result<Vec<Pattern>> {
    let mut list = Vec::new();
    for loaded in Pattern::read_each(setup.open(&setup.object(source))?, &ReadOptions::default()) {
        let loaded = loaded?;
        refuse_grid(&loaded.pattern)?;
        report.warn_about(source, &loaded.warnings);
        let mut catalyst = PieceParts::of(&loaded)?.map_or(loaded.pattern, |parts| parts.background);
        if catalyst.population() > MAX_CATALYST_CELLS {
            return Err(Error::too_large(format!("a catalyst may have at most {MAX_CATALYST_CELLS} cells")));
        }
        let place = if list.is_empty() { String::new() } else { format!(", line {}", loaded.line) };
        catalyst.set_name(source.label().map(|label| label + &place).as_deref());
        list.push(catalyst);
    }
    Ok(list)
}

impl ConduitRequest {
    /// The problem, and the options that its file states or that fit it.
    fn read(&self, setup: &Setup, report: &mut Report) -> Result<(ConduitProblem, ConduitOptions)> {
        let source = self.pattern.as_ref();
        let source = source.ok_or_else(|| Error::invalid("give a PATTERN, or --merge with the files of all shards"))?;
        let mut bytes = Vec::new();
        if setup.open(source)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Error::too_large(format!("a problem's file may have at most {MAX_BYTES} bytes")));
        }
        if let Some(file) = LightConeFile::read(&bytes, self.rule.map_or(Rule::LIFE, |rule| rule.rule()))? {
            return match self.limits.first_unfit_for_lightcone() {
                Some(name) => {
                    Err(Error::invalid(format!("one of LightCone's files takes no option {name}: edit its own keys")))
                }
                None => Ok((file.problem, file.options)),
            };
        }
        let loaded = Pattern::read(&bytes[..], &self.reading())?;
        report.warn_about(source, &loaded.warnings);
        let problem = match PieceParts::of(&loaded)? {
            Some(parts) => ConduitProblem::of_piece(&parts)?,
            None => ConduitProblem::new(&loaded.pattern)?,
        };
        for ghost in problem.ghosts.islands() {
            let Point { x, y } = bounds_of(ghost).corner();
            let words = format!("the ghost Herschel at {x},{y} only marks a place, and is left out");
            report.warnings.push(source.concerning(&words));
        }
        let is_open = self.limits.contact.is_none() && self.limits.most != Some(0);
        let options = if is_open { ConduitOptions::fitted_to(&problem)? } else { defaults() };
        Ok((problem, options))
    }
}

impl Request for ConduitRequest {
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
        self.limits.to.iter().chain(&self.limits.catalysts).collect()
    }

    fn merged_sources(&self) -> &[Source] {
        &self.shards.merge
    }

    fn product(&self) -> Product {
        Product::Overview(LIST_FORMS)
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        if let Some((conduits, ending)) = self.shards.merged::<ListShards<Conduit>>(setup)? {
            report.results.extend(conduits.iter().map(record));
            list::conclude(&conduits, ending, report);
            return Ok(Task::DONE);
        }
        let (mut problem, mut options) = self.read(setup, report)?;
        let has_own_limits = !options.catalysts.is_empty();
        if !self.region.is_empty() {
            problem.confine(&Region::rects(&self.region))?;
        }
        self.limits.apply(&mut options, setup, report)?;
        options.shard = self.shards.shard.unwrap_or_default();
        if options.most > 0 && !has_own_limits {
            report.warnings.extend(surprises(&options, problem.rule()));
        }

        let mut untold = if options.most == 0 { 0 } else { TOLD };
        let task = Task::of("Searching", FindConduits::new(&problem, &options)?, self.timeout.limit());
        let task = task.streaming(move |job, report| {
            let found = job.take_found();
            report.results.extend(found.iter().map(record));
            report.news.extend(found.iter().take(untold).map(list::news));
            untold = untold.saturating_sub(found.len());
            Ok(())
        });
        Ok(task.concluding(move |stopped, report| {
            let found = stopped.job.finish()?;
            report.results.extend(found.rest.iter().map(record));
            let ending = ending(&found, options.shard)?;
            if let (0, [given]) = (options.most, &found.conduits[..]) {
                list::describe(given, ending, report);
                return Ok(());
            }
            list::conclude(&found.conduits, ending, report);
            if found.has_overflowed {
                let most = ConduitOptions::MAX_SPREAD;
                report
                    .warnings
                    .push(format!("some reactions spread more than {most} cells from the pattern, and were dropped"));
            } else if report.exit == Exit::No && !has_own_limits {
                report.advice.push(advice(&options));
            }
            Ok(())
        }))
    }
}

/// Of options that are sound, but seldom meant.
fn surprises(options: &ConduitOptions, rule: Rule) -> Vec<String> {
    let ConduitOptions { contact, generations, to, .. } = options;
    let is_still = |signal: &&Signal| signal.pattern(rule).is_ok_and(|pattern| pattern.is_still() == Ok(true));
    let still = to.signals.iter().filter(is_still);
    let still =
        still.map(|signal| format!("{signal} is still, so it is an output in each generation in which it may go"));
    let late = (contact.start() > generations).then(|| {
        format!(
            "no catalyst makes contact before generation {}, which is after the last for an output, {generations}",
            contact.start()
        )
    });
    still.chain(late).collect()
}

/// What to try when there is none. A default that was never given is the likeliest cause, so all are spelt out.
fn advice(options: &ConduitOptions) -> String {
    let ConduitOptions { most, contact, generations, duration, transparent, absence, .. } = options;
    let absence = if *transparent > 0 { format!(" --absence {absence}") } else { String::new() };
    format!(
        "the limits were --most {most} --contact {}..{} --generations {generations} --duration {duration} --transparent \
         {transparent}{absence}; try larger ones, or more --catalysts",
        contact.start(),
        contact.end(),
    )
}
