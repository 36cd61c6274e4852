//! Splitting any job into shards, and joining the JSON that they write.
//!
//! A shard is any number of results, a line each, and then a last object, which has the key `shard`. A file may hold
//! many shards, one after another.

use std::{fmt::Display, io::Read, mem};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::source::{Setup, Source};
use crate::{
    job::Shard,
    life::{Error, Result},
};

/// Far more than the largest list that a search could hold.
const MAX_BYTES: u64 = 4 << 30;

#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
pub struct ShardOptions {
    /// Do only part I, from 1, of N independent parts of similar size
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Join the JSON of all the shards of one search; - is standard input
    #[arg(long, value_name = "FILES", num_args = 1.., conflicts_with = "shard")]
    pub merge: Vec<Source>,
}

impl ShardOptions {
    /// The whole, if there are files to merge.
    pub(super) fn merged<M: Merge>(&self, setup: &Setup) -> Result<Option<M::Whole>> {
        (!self.merge.is_empty()).then(|| merge::<M>(&self.merge, setup)).transpose()
    }
}

/// The sum of one job's shards. It keeps a [`ShardSet`](crate::job::ShardSet), which refuses those that do not belong.
pub(super) trait Merge: Default {
    /// The command that writes the shards.
    const COMMAND: &str;
    /// One result.
    type Line: DeserializeOwned;
    /// The last object.
    type Ending: DeserializeOwned;
    type Whole;

    /// Whether the shard ran to its end.
    fn is_complete(ending: &Self::Ending) -> bool;

    fn add(&mut self, lines: Vec<Self::Line>, ending: Self::Ending) -> Result<()>;

    /// Fails if a shard is missing.
    fn total(self) -> Result<Self::Whole>;
}

/// What a file turns out to hold.
#[derive(Clone, Copy, PartialEq)]
enum Contents {
    WholeShards,
    /// Nothing, or the work of a run that was stopped or killed.
    Unfinished,
    /// Whole results, but no last object. The run may have been killed between two, or the list filtered.
    NoEnding,
}

fn merge<M: Merge>(files: &[Source], setup: &Setup) -> Result<M::Whole> {
    let mut sum = M::default();
    let mut incomplete = Vec::new();
    for file in files {
        let contents = add_file(&mut sum, file, setup).map_err(|error| file.blame(error))?;
        if contents != Contents::WholeShards {
            incomplete.push((file.label().unwrap_or_else(|| "one of them".into()), contents));
        }
    }
    sum.total().map_err(|error| {
        let Some(((first, contents), others)) = incomplete.split_first() else { return error };
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        Error::invalid(match contents {
            Contents::NoEnding => format!(
                "{error}; the last line, with the count, is missing from {first}{others}: a shard that was killed must \
                 be run again, and a list that was filtered is no shard, so filter after merging"
            ),
            _ => {
                format!("{error}; the run that wrote {first}{others} did not finish: it was cut short, killed or stopped by --count, so run it again to its end")
            }
        })
    })
}

fn add_file<M: Merge>(sum: &mut M, file: &Source, setup: &Setup) -> Result<Contents> {
    let malformed =
        |cause: &dyn Display| Error::invalid(format!("not the JSON that `{} --json` writes: {cause}", M::COMMAND));
    let mut lines = Vec::new();
    let mut is_each_complete = None;
    for value in serde_json::Deserializer::from_reader(setup.open_file(file)?.take(MAX_BYTES)).into_iter() {
        let value: Value = match value {
            Err(error) if error.is_eof() => return Ok(Contents::Unfinished),
            value => value.map_err(|error| malformed(&error))?,
        };
        if value.get("shard").is_some() {
            let ending: M::Ending = serde_json::from_value(value).map_err(|error| malformed(&error))?;
            let lines = mem::take(&mut lines);
            is_each_complete = Some(is_each_complete.unwrap_or(true) && M::is_complete(&ending));
            if M::is_complete(&ending) {
                sum.add(lines, ending)?;
            }
        } else if value.get("count").is_some() && value.get("of").is_some() {
            return Err(Error::invalid("this list was filtered by `select`, and so is no shard; filter after merging"));
        } else if value.get("status").is_some_and(|status| status == "undecided") {
            return Ok(Contents::Unfinished);
        } else {
            lines.push(serde_json::from_value(value).map_err(|error| malformed(&error))?);
        }
    }
    Ok(match is_each_complete {
        _ if !lines.is_empty() => Contents::NoEnding,
        Some(true) => Contents::WholeShards,
        _ => Contents::Unfinished,
    })
}
