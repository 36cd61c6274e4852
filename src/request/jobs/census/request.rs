//! The options of `census`, and its four jobs: a pattern, many soups, soups one by one, and a sum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    keys::{AshKeys, Whole},
    listing::{CensusListing, FORMS},
    merge::{Replaced, merge, merge_so_far},
    summary::{conclude_cut_short, conclude_explosion, conclude_soups, verdict},
};
use crate::{
    ash::SoupSymmetry,
    census::Object,
    format::{ReadOptions, apgcode::growth_named},
    job::{
        Census, CensusSoups, EachSoup, FoundSoup, Job, Shard, SoupCensus, SoupOptions, SoupRange, SoupsTried, Stream,
    },
    life::{Error, Pattern, Result, Rule},
    request::{
        CommandShape, Exit, PATTERN_HELP, Product, Record, Report, Request, RuleOptions, Setup, ShardOptions, Source,
        Task, Timeout, counted, grouped,
    },
};

const SOUPS: &str = "Soups";

/// List the objects that a pattern leaves, or count those that random soups leave
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life census r-pentomino
  still-life census --soups 100000 --rule HighLife -o ash.png
  still-life census --find pulsar --root mine_ -o soup.rle
  still-life census --soups 1000000 --root mine_ --shard 3/64 -o shard-3.json
  still-life census --merge shard-*.json haul.txt
  still-life census --merge stopped.json --soups 50000 -o stopped.json")]
#[command(mut_arg("merge", |flag| flag.help("Sum censuses of one rule and symmetry: shards, other JSON, or hauls. With --soups, count that many more")))]
#[command(mut_arg("timeout", |flag| flag.help("Stop after this long, with the census of the soups so far")))]
pub struct CensusRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Option<Source>,

    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    /// Count what this many of Catagolue's soups leave; with --each, give a result for each
    #[arg(long, value_name = "N", help_heading = SOUPS)]
    pub soups: Option<u64>,

    /// What each soup's id starts with [default: drawn, and reported]
    #[arg(long, value_name = "TEXT", help_heading = SOUPS)]
    pub root: Option<String>,

    /// The index of the first soup [default: 0]
    #[arg(long, value_name = "I", help_heading = SOUPS)]
    pub start: Option<u64>,

    /// The soups' symmetry, by Catagolue's name, such as C2_4, D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "S", help_heading = SOUPS)]
    pub symmetry: Option<SoupSymmetry>,

    /// Write the first soup that leaves this object
    #[arg(long, value_name = "PATTERN", help_heading = SOUPS)]
    pub find: Option<Source>,

    /// How many such soups to find [default: 1]
    #[arg(long, value_name = "N", help_heading = SOUPS)]
    pub count: Option<u64>,

    #[command(flatten)]
    #[serde(flatten)]
    pub shards: ShardOptions,

    /// The command's own `--each`.
    #[arg(from_global)]
    pub each: bool,
}

impl Request for CensusRequest {
    fn shape() -> CommandShape {
        let output = "Also write the census to this file: a table (.csv, .json), a haul (.txt), a sheet (.png, .svg) or \
                      the objects (.rle, ...). With --find, the soups (.rle, .json)";
        CommandShape { many: true, plain: false, output, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        self.pattern.as_mut()
    }

    fn reading(&self) -> ReadOptions {
        self.rule.reading()
    }

    fn other_sources(&self) -> Vec<&Source> {
        self.find.iter().collect()
    }

    fn merged_sources(&self) -> &[Source] {
        &self.shards.merge
    }

    fn product(&self) -> Product {
        match self {
            Self { find: Some(_), .. } => Product::Patterns,
            Self { each: true, pattern: None, .. } => Product::Lines { are_apgcodes: false },
            _ => Product::Overview(FORMS),
        }
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        self.check()?;
        if let Some(source) = &self.pattern {
            return self.start_pattern(source, setup, report);
        }
        if let Some(more) = self.soups.filter(|_| !self.shards.merge.is_empty()) {
            let (so_far, shard) = merge_so_far(&self.shards.merge, setup)?;
            let SoupCensus { rule, symmetry, ref ranges, .. } = so_far;
            let options =
                SoupOptions { rule, symmetry, start: ranges[0].next(), ..SoupOptions::new(&ranges[0].root, more) };
            return self.start_soups(options, Some(so_far), shard, setup);
        }
        if !self.shards.merge.is_empty() {
            let sum = merge(&self.shards.merge, setup)?;
            if let Some(replaced) = Replaced::of(setup).filter(|replaced| !replaced.is_outdone_by(&sum)) {
                return Err(replaced.refusal());
            }
            conclude_soups(sum, None, report);
            return Ok(Task::DONE);
        }
        let (sought, rule) = match &self.find {
            Some(source) => self.sought(source, setup, report).map(|(object, rule)| (Some(object), rule))?,
            None => (None, self.rule.rule.unwrap_or_default().rule()),
        };
        let start = self.start.unwrap_or(0);
        let whole = Whole { start, soups: self.soups.unwrap_or(SoupRange::END.saturating_sub(start)) };
        let Whole { start, soups } = whole.part(self.shards.shard.unwrap_or_default());
        let root = self.root.clone().unwrap_or_else(|| drawn_root(setup.drawn_seed));
        let options =
            SoupOptions { rule, symmetry: self.symmetry.unwrap_or_default(), start, ..SoupOptions::new(root, soups) };
        if sought.is_some() || self.each {
            return Replaced::of(setup)
                .map_or_else(|| self.start_each(sought, options), |census| Err(census.refusal()));
        }
        self.start_soups(options, None, self.shards.shard.map(|shard| (shard, whole)), setup)
    }
}

impl CensusRequest {
    /// Refuses options that would be passed over.
    fn check(&self) -> Result<()> {
        let is_merge = !self.shards.merge.is_empty();
        let of_soups = [
            ("--soups", self.soups.is_some() && !is_merge),
            ("--find", self.find.is_some()),
            ("--root", self.root.is_some()),
            ("--start", self.start.is_some()),
            ("--symmetry", self.symmetry.is_some()),
            ("--shard", self.shards.shard.is_some()),
        ];
        let of_soups = of_soups.into_iter().find(|&(_, is_given)| is_given).map(|(flag, _)| flag);
        let has_grid =
            self.rule.wrap || self.rule.rule.is_some_and(|rule| rule.topology().is_some_and(|on| on.grid().is_some()));
        let has_more_than_files =
            self.pattern.is_some() || of_soups.is_some() || self.rule.rule.is_some() || has_grid || self.each;
        Err(Error::invalid(match of_soups {
            _ if self.count.is_some() && self.find.is_none() => {
                "--count is how many soups to --find; for a census, give --soups".into()
            }
            _ if self.count == Some(0) => "--count must be at least 1".into(),
            _ if is_merge && has_more_than_files => {
                "--merge takes its root, start, rule and symmetry from the files alone".into()
            }
            Some(flag) if self.pattern.is_some() => format!("give either a pattern or {flag}, which is for soups"),
            _ if is_merge || self.pattern.is_some() => return Ok(()),
            _ if self.soups.is_none() && self.find.is_none() => {
                "give a PATTERN, --soups N, --find PATTERN or --merge FILES".into()
            }
            _ if has_grid => {
                "Catagolue's soups run on the open plane; for a torus, give `census` a pattern from `soup --size`"
                    .into()
            }
            _ if self.shards.shard.is_some() && (self.root.is_none() || self.soups.is_none()) => {
                "--shard needs --root and --soups, so that all shards share out the same soups".into()
            }
            _ => return Ok(()),
        }))
    }

    /// Counts soups, and adds them to any that come just before them.
    fn start_soups(
        &self,
        options: SoupOptions,
        so_far: Option<SoupCensus>,
        shard: Option<(Shard, Whole)>,
        setup: &Setup,
    ) -> Result<Task> {
        let job = CensusSoups::new(&options)?;
        let mut planned = job.snapshot();
        planned.ranges[0].soups = options.soups;
        let with_earlier = move |census| SoupCensus::sum(so_far.iter().cloned().chain([census]).collect());
        let planned = with_earlier(planned)?;
        let replaced = Replaced::of(setup);
        if let Some(replaced) = replaced.as_ref().filter(|replaced| !replaced.is_outdone_by(&planned)) {
            return Err(replaced.refusal());
        }
        Ok(Task::of("Running soups", job, self.timeout.limit()).concluding(move |stopped, report| {
            let own = stopped.job.finish()?;
            let done = own.soups();
            let is_cut_short = !stopped.is_finished && !own.explodes;
            let census = with_earlier(own)?;
            report.may_replace_output = replaced.map(|replaced| replaced.is_outdone_by(&census));
            let record = conclude_soups(census, shard, report);
            if is_cut_short {
                conclude_cut_short(&options, options.start + done, Vec::new(), report);
            }
            if let Some(sequel) = &mut report.sequel {
                let arguments = vec!["census".into(), "--soups".into(), (options.soups - done).to_string()];
                sequel.merging = Some((record, arguments));
            }
            Ok(())
        }))
    }

    fn start_pattern(&self, source: &Source, setup: &Setup, report: &mut Report) -> Result<Task> {
        if let Some(replaced) = Replaced::of(setup) {
            return Err(replaced.refusal());
        }
        let pattern = self.rule.pattern(source, None, setup, report)?;
        let rule = pattern.rulestring();
        let source = source.clone();
        let task = Task::of("Settling", Census::new(&pattern)?, self.timeout.limit());
        Ok(task.concluding(move |stopped, report| {
            let file = source.name().map(|name| name.display().to_string());
            let keys = AshKeys::of(stopped.job.finish()?, file, None);
            let ash = keys.ash.clone();
            let record = Record::in_rule(rule, None, keys);
            let rows = ash.objects.iter().map(|object| (object.clone(), None)).collect();
            let title = source.concerning(&format!("in {rule}, {}", verdict(&ash)));
            let listing = CensusListing { title, rule: rule.rule(), rows, record: record.clone(), soups: None };
            report.print(source.concerning(&verdict(&ash)));
            if !ash.objects.is_empty() {
                report.print(listing.clone());
            }
            report.exit = if ash.fate.is_known() { Exit::Done } else { Exit::Undecided };
            report.results.push(record);
            report.overview = Some(Arc::new(listing));
            Ok(())
        }))
    }

    /// The object to find, and its rule.
    fn sought(&self, source: &Source, setup: &Setup, report: &mut Report) -> Result<(Object, Rule)> {
        // What grows is sought by its name or code alone, since that spells no cells.
        if let Some(name) = setup.built_in_name(source)
            && let code = growth_named(name).unwrap_or(name)
            && let usual = Pattern::example(name).map(|example| example.rulestring())
            && let rule = self.rule.rule.or(usual).unwrap_or_default().rule()
            && !code.starts_with(['x', 'X'])
            && let Ok(object) = Object::coded(code, rule)
        {
            if code.starts_with("zz_") && object.name.is_none() {
                return Err(Error::invalid(format!(
                    "no soup is given the code {code}; the only such code is zz_REPLICATOR"
                )));
            }
            return Ok((object, rule));
        }
        let pattern = setup.pattern(&setup.object(source), &self.rule.reading(), report)?;
        Ok((pattern.as_object().map_err(|error| source.blame(error))?, pattern.rule()))
    }

    fn start_each(&self, sought: Option<Object>, options: SoupOptions) -> Result<Task> {
        let count = self.count.unwrap_or(1);
        let job = match &sought {
            Some(object) => EachSoup::leaving(object.apgcode.as_deref().unwrap_or_default(), count, &options)?,
            None => EachSoup::new(&options)?,
        };
        let SoupOptions { rule, symmetry, start, .. } = options;
        let is_find = sought.is_some();
        let task = Task::of("Running soups", job, self.timeout.limit()).streaming(move |job, report| {
            for FoundSoup { id, ash } in job.take_found() {
                let soup = is_find.then(|| Pattern::soup(&id, symmetry, rule)).transpose()?;
                let objects = Vec::from_iter(ash.objects.iter().map(Object::to_string)).join(", ");
                let line = format!("{id}: {}{}{objects}", verdict(&ash), if objects.is_empty() { "" } else { ": " });
                if is_find {
                    report.summary.push(line)
                } else {
                    report.print(line)
                }
                report.results.push(Record::in_rule(rule.into(), soup, AshKeys::of(ash, None, Some(id))));
            }
            Ok(())
        });
        Ok(task.concluding(move |stopped, report| {
            let SoupsTried { count: found, next, explodes, .. } = stopped.job.finish()?;
            let root = options.root.clone();
            let soups = next - start;
            let tried = format!("{} of root {root} in {symmetry}, {rule}", counted(soups, "soup"));
            report.summary.push(match &sought {
                Some(object) => format!("{object}: found in {} of {tried}", grouped(found)),
                None => tried,
            });
            report.is_satisfied = stopped.is_finished && !explodes && (!is_find || found == count);
            if explodes {
                conclude_explosion(rule, report);
            } else if !stopped.is_finished {
                let own = match sought.and_then(|object| object.apgcode) {
                    Some(code) => vec!["--find".into(), code, "--count".into(), (count - found).to_string()],
                    None => vec!["--each".into()],
                };
                conclude_cut_short(&options, next, own, report);
            } else if !report.is_satisfied {
                report.exhaustive = true;
                report.exit = Exit::No;
            }
            if !report.is_satisfied {
                report.ending = Some(Record::in_rule(
                    rule.into(),
                    None,
                    TriedKeys { root, symmetry, start, soups, next, explodes },
                ));
            }
            Ok(())
        }))
    }
}

/// The last object of a list of soups that has fewer than were asked for.
#[derive(Serialize)]
struct TriedKeys {
    root: String,
    symmetry: SoupSymmetry,
    start: u64,
    soups: u64,
    next: u64,
    explodes: bool,
}

/// It does not end in a digit, so that an id shows where its index starts.
fn drawn_root(seed: u64) -> String {
    let letters = (0..11).map(|place| char::from(b'a' + (seed / 26u64.pow(place) % 26) as u8));
    format!("s_{}", String::from_iter(letters))
}
