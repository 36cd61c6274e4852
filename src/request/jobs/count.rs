//! `count`

use std::{collections::BTreeMap, io::Write, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    census::Kind,
    job::{Count, CountOptions, Counts, Job, Shard, ShardSum, Status},
    life::{Error, Result, Rulestring},
    picture::PictureOptions,
    request::{
        CommandShape, Exit, Form, Merge, Overview, OverviewForms, Product, Record, Report, Request, Setup,
        ShardOptions, Source, Task, Timeout, grouped, write_json_lines,
    },
};

/// Count every strict and pseudo still life of up to N cells, up to rotation and reflection
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life count --cells 18
  still-life count --cells 12 --rule HighLife --list --only strict
  still-life count --cells 28 --shard 3/64 -o shard-3.json
  still-life count --merge shard-*.json")]
#[command(mut_arg("merge", |flag| flag.conflicts_with_all(["cells", "rule", "list", "timeout"])))]
pub struct CountRequest {
    #[arg(long, value_name = "N", help = format!("The largest population to count, at most {}", Count::MAX_CELLS))]
    pub cells: Option<usize>,

    /// The rule, such as HighLife, B36/S125 or B2-a/S12 [default: Life]
    #[arg(short, long, value_name = "R")]
    pub rule: Option<Rulestring>,

    /// Print each one's apgcode as it is found; the table then goes to standard error
    #[arg(long, conflicts_with = "json")]
    pub list: bool,

    /// List only this kind
    #[arg(long, value_name = "KIND")]
    pub only: Option<ListedKind>,

    #[command(flatten)]
    #[serde(flatten)]
    pub shards: ShardOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,
}

#[derive(Clone, Copy, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListedKind {
    Strict,
    Pseudo,
}

#[derive(Serialize)]
struct ListedKeys {
    kind: Kind,
    apgcode: String,
}

/// The last object, which shards write and `--merge` reads. A count that was cut short has a status and no totals.
#[derive(Serialize, Deserialize, Clone)]
pub(in crate::request) struct CountKeys {
    rule: Rulestring,
    cells: usize,
    shard: Shard,
    #[serde(skip_serializing_if = "Option::is_none")]
    branches: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict: Option<BTreeMap<usize, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pseudo: Option<BTreeMap<usize, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

impl Request for CountRequest {
    fn shape() -> CommandShape {
        let output = "Also write the counts to this file as JSON, once they are complete";
        CommandShape { each: false, plain: false, pictures: false, output, ..CommandShape::PATTERN }
    }

    fn merged_sources(&self) -> &[Source] {
        &self.shards.merge
    }

    fn product(&self) -> Product {
        let advice = "counts are written as JSON";
        Product::Overview(OverviewForms { accepts: |form| form == Form::Json, printed: None, advice })
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        if let Some(counts) = self.shards.merged::<ShardSum>(setup)? {
            conclude(&counts, false, report);
            return Ok(Task::DONE);
        }
        let cells =
            self.cells.ok_or_else(|| Error::invalid("give --cells, or --merge with the files of all shards"))?;
        let Self { list, only, .. } = *self;
        if only.is_some() && !list {
            return Err(Error::invalid("--only chooses what is listed; add --list"));
        }
        let rule = self.rule.unwrap_or_default();
        if rule.topology().is_some_and(|topology| topology.grid().is_some()) {
            return Err(Error::unsupported(format!("cannot count in {rule}: counts are of the open plane")));
        }
        let shard = self.shards.shard.unwrap_or_default();
        let is_wanted = move |kind| match only {
            Some(ListedKind::Strict) => kind == Kind::Strict,
            Some(ListedKind::Pseudo) => kind == Kind::Pseudo,
            None => true,
        };
        let job = Count::new(cells, &CountOptions { rule: rule.rule(), shard, list })?;
        let task = Task::of("Counting", job, self.timeout.limit()).streaming(move |job, report| {
            for (kind, apgcode) in job.take_found().into_iter().filter(|&(kind, _)| is_wanted(kind)) {
                report.print(apgcode.clone());
                report.results.push(Record::in_rule(rule, None, ListedKeys { kind, apgcode }));
            }
            Ok(())
        });
        Ok(task.concluding(move |stopped, report| {
            match stopped.job.finish()? {
                Some(counts) => conclude(&counts, list, report),
                None => {
                    let status = Some(Status::Undecided);
                    let keys = CountKeys { rule, cells, shard, branches: None, strict: None, pseudo: None, status };
                    report.ending = Some(Record::new(keys));
                    report.summary.push("undecided: the count was cut short, so there are no totals".into());
                    report.exit = Exit::Undecided;
                }
            }
            Ok(())
        }))
    }
}

fn conclude(counts: &Counts, is_listed: bool, report: &mut Report) {
    let column = |counts: &[u64]| Some(counts.iter().copied().enumerate().skip(1).collect());
    let keys = CountKeys {
        rule: counts.rule.into(),
        cells: counts.cells(),
        shard: counts.shard,
        branches: Some(counts.branches),
        strict: column(&counts.strict),
        pseudo: column(&counts.pseudo),
        status: None,
    };
    report.exhaustive = true;
    report.ending = Some(Record::new(keys.clone()));
    report.overview = Some(Arc::new(keys));
    if is_listed {
        report.summary.push(table(counts));
    } else {
        report.print(table(counts));
    }
}

impl Overview for CountKeys {
    fn write(&self, out: &mut dyn Write, _: Form, _: &PictureOptions) -> Result<Vec<String>> {
        write_json_lines([Record::new(self.clone())], out)
    }
}

fn table(counts: &Counts) -> String {
    let row = |label: &str, strict: &str, pseudo: &str| format!("\n{label:>5} {strict:>16} {pseudo:>16}");
    let numbers = |label: &str, [strict, pseudo]: [u64; 2]| row(label, &grouped(strict), &grouped(pseudo));
    let shard = if counts.shard == Shard::WHOLE { String::new() } else { format!(", shard {} only", counts.shard) };
    let mut table = format!("Still lifes in {}{shard}", counts.rule) + &row("cells", "strict", "pseudo");
    table.extend((1..=counts.cells()).map(|n| numbers(&n.to_string(), [counts.strict[n], counts.pseudo[n]])));
    let total = |column: &Vec<u64>| column.iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
    table + &numbers("all", [&counts.strict, &counts.pseudo].map(total))
}

/// A line of a list, which adds nothing to the totals.
#[derive(Deserialize)]
pub(in crate::request) struct ListedLine {
    #[serde(rename = "kind")]
    _kind: ListedKind,
}

impl Merge for ShardSum {
    const COMMAND: &str = "count";
    type Line = ListedLine;
    type Ending = CountKeys;
    type Whole = Counts;

    fn is_complete(ending: &CountKeys) -> bool {
        ending.strict.is_some() && ending.pseudo.is_some()
    }

    fn add(&mut self, _: Vec<ListedLine>, ending: CountKeys) -> Result<()> {
        let CountKeys { rule, cells, shard, branches, strict, pseudo, .. } = ending;
        let column = |column: Option<BTreeMap<usize, u64>>| match column {
            Some(column) if column.keys().copied().eq(1..=cells) => {
                Ok([0].into_iter().chain(column.into_values()).collect())
            }
            _ => Err(Error::invalid(format!("the counts are not those for 1 to {cells} cells"))),
        };
        self.add(Counts::new(rule.rule(), shard, branches.unwrap_or(0), column(strict)?, column(pseudo)?)?)
    }

    fn total(self) -> Result<Counts> {
        self.total()
    }
}
