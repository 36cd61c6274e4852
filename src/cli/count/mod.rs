//! `still-life count`

mod record;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::HumanCount;
use serde_json::json;

use self::record::{CountRecord, merge};
use super::{Exit, output, report, wait::TimeoutFlag};
use crate::{
    census::Kind,
    job::{Count, CountOptions, Counts, Shard},
    life::{Error, Result, Rulestring},
};

/// Count every strict and pseudo still life of up to N cells, up to rotation and reflection
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life count --cells 18
  still-life count --cells 12 --rule HighLife --list --only strict
  still-life count --cells 28 --shard 3/64 -o shard-3.json
  still-life count --merge shard-*.json")]
pub(super) struct CountArgs {
    /// The largest population to count, at most 40
    #[arg(long, value_name = "N", required_unless_present = "merge")]
    cells: Option<usize>,

    /// The rule, such as HighLife, B36/S125 or B2-a/S12 [default: Life]
    #[arg(short, long, value_name = "R")]
    rule: Option<Rulestring>,

    /// Print each one's apgcode as it is found; the table then goes to standard error
    #[arg(long, conflicts_with = "json")]
    list: bool,

    /// List only this kind
    #[arg(long, value_name = "KIND", requires = "list")]
    only: Option<Listed>,

    /// Do only part I, from 1, of N independent parts of similar size
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Sum the JSON of all the shards of one count; - is standard input
    #[arg(long, value_name = "FILES", num_args = 1.., conflicts_with_all = ["cells", "rule", "list", "shard", "timeout"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    timeout: TimeoutFlag,

    /// Also write the counts to this file as JSON, once they are complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Listed {
    Strict,
    Pseudo,
}

impl CountArgs {
    pub fn execute(self) -> Result<Exit> {
        let file = self.output.as_deref().filter(|&path| path != "-");
        file.map(output::check_writable).transpose()?;
        let counts = match self.cells {
            Some(cells) => self.count(cells)?,
            None => Some(merge(&self.merge)?),
        };
        let Some(counts) = counts else {
            if self.json {
                let (rule, shard) = (self.rule.unwrap_or_default().to_string(), self.shard.unwrap_or_default());
                let object =
                    json!({ "rule": rule, "cells": self.cells, "shard": shard.to_string(), "status": "undecided" });
                output::read_or_not(output::print_json(&output::keys(object)))?;
            }
            report::note("undecided: the count was cut short, so there are no totals");
            return Ok(Exit::Undecided);
        };
        let write_json = |out: &mut dyn Write| {
            serde_json::to_writer(&mut *out, &CountRecord::from(&counts)).map_err(io::Error::from)?;
            Ok(writeln!(out)?)
        };
        file.map(|path| output::to_file(path, write_json)).transpose()?;
        if self.json || self.output.is_some() && file.is_none() {
            output::to_stdout(write_json)?;
        } else if self.list {
            report::note(table(&counts));
        } else {
            output::to_stdout(|out| Ok(writeln!(out, "{}", table(&counts))?))?;
        }
        Ok(Exit::Done)
    }

    fn count(&self, cells: usize) -> Result<Option<Counts>> {
        let rule = self.rule.unwrap_or_default();
        if rule.topology().is_some_and(|topology| topology.grid().is_some()) {
            return Err(Error::unsupported(format!("cannot count in {rule}: counts are of the open plane")));
        }
        let options = CountOptions { rule: rule.rule(), shard: self.shard.unwrap_or_default(), list: self.list };
        let is_wanted = |kind| match self.only {
            Some(Listed::Strict) => kind == Kind::Strict,
            Some(Listed::Pseudo) => kind == Kind::Pseudo,
            None => true,
        };
        self.timeout.stream("Counting", Count::new(cells, &options)?, |found| {
            let mut found = found.into_iter().filter(|&(kind, _)| is_wanted(kind));
            let listed = output::to_stdout(|out| Ok(found.try_for_each(|(_, apgcode)| writeln!(out, "{apgcode}"))?));
            if self.output.is_some() { output::read_or_not(listed) } else { listed }
        })
    }
}

fn table(counts: &Counts) -> String {
    let row = |label: &str, strict: &str, pseudo: &str| format!("\n{label:>5} {strict:>16} {pseudo:>16}");
    let numbers = |label: &str, [strict, pseudo]: [u64; 2]| {
        row(label, &HumanCount(strict).to_string(), &HumanCount(pseudo).to_string())
    };
    let shard = if counts.shard == Shard::WHOLE { String::new() } else { format!(", shard {} only", counts.shard) };
    let mut table = format!("Still lifes in {}{shard}", counts.rule) + &row("cells", "strict", "pseudo");
    table.extend((1..=counts.cells()).map(|n| numbers(&n.to_string(), [counts.strict[n], counts.pseudo[n]])));
    let total = |column: &Vec<u64>| column.iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
    table + &numbers("all", [&counts.strict, &counts.pseudo].map(total))
}
