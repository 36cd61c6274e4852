//! Counts as JSON, which shards write and `--merge` reads.

use std::{
    collections::BTreeMap,
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    cli::input,
    job::{Counts, ShardSum},
    life::{Error, Result},
};

/// Room for the most shards that there can be, one after another.
const MAX_MERGE_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct CountRecord {
    rule: String,
    cells: usize,
    shard: String,
    #[serde(default)]
    branches: u64,
    strict: Option<BTreeMap<usize, u64>>,
    pseudo: Option<BTreeMap<usize, u64>>,
}

impl From<&Counts> for CountRecord {
    fn from(counts: &Counts) -> Self {
        let column = |counts: &[u64]| Some(counts.iter().copied().enumerate().skip(1).collect());
        Self {
            rule: counts.rule.to_string(),
            cells: counts.cells(),
            shard: counts.shard.to_string(),
            branches: counts.branches,
            strict: column(&counts.strict),
            pseudo: column(&counts.pseudo),
        }
    }
}

impl TryFrom<CountRecord> for Counts {
    type Error = Error;

    fn try_from(CountRecord { rule, cells, shard, branches, strict, pseudo }: CountRecord) -> Result<Self> {
        let column = |column: Option<BTreeMap<usize, u64>>| match column {
            Some(column) if column.keys().copied().eq(1..=cells) => {
                Ok([0].into_iter().chain(column.into_values()).collect())
            }
            Some(_) => Err(Error::invalid(format!("the counts are not those for 1 to {cells} cells"))),
            None => Err(Error::invalid(format!("shard {shard} was cut short, and has no counts; run it again"))),
        };
        Self::new(rule.parse()?, shard.parse()?, branches, column(strict)?, column(pseudo)?)
    }
}

pub(super) fn merge(files: &[PathBuf]) -> Result<Counts> {
    let mut sum = ShardSum::default();
    for file in files {
        add_shards(file, &mut sum).map_err(|error| error.about(input::label(file)))?;
    }
    sum.total()
}

/// A file may hold any number of shards, one after another.
fn add_shards(file: &Path, sum: &mut ShardSum) -> Result<()> {
    let reader = BufReader::new(input::file_or_stdin(file)?.take(MAX_MERGE_BYTES));
    let mut records = serde_json::Deserializer::from_reader(reader).into_iter::<CountRecord>().peekable();
    if records.peek().is_none() {
        return Err(Error::invalid("it is empty, as if its shard was killed; run that again"));
    }
    records.try_for_each(|record| {
        let record =
            record.map_err(|error| Error::invalid(format!("not the JSON that `count --json` writes: {error}")))?;
        sum.add(record.try_into()?)
    })
}
