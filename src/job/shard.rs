//! Splitting a job into independent parts.

use std::{collections::BTreeSet, fmt, str::FromStr};

use crate::life::{Error, Result, deserialize_by_spelling, serialize_by_spelling};

/// One of several independent parts of a count or a search, of similar size. It is written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The only shard of a search that is not split.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The most shards into which a search can be split.
    pub const MAX: u32 = 100_000;

    /// Shard `number`, from 1, of `of`.
    pub fn new(number: u32, of: u32) -> Result<Self> {
        if of > Self::MAX {
            return Err(Error::too_large(format!("a search can have at most {} shards", Self::MAX)));
        }
        if !(1..=of).contains(&number) {
            return Err(Error::invalid(format!("there is no shard {number}/{of}: in I/N, I runs from 1 to N")));
        }
        Ok(Self { number, of })
    }

    pub(crate) fn number(self) -> u32 {
        self.number
    }

    pub(crate) fn of(self) -> u32 {
        self.of
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number), Ok(of))) => Self::new(number, of),
            _ => Err(Error::invalid("a shard is written I/N, such as 3/16")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

serialize_by_spelling!(Shard);
deserialize_by_spelling!(Shard => "/");

/// The shards of one job that have been seen.
#[derive(Clone, Debug, Default)]
pub(crate) struct ShardSet {
    of: u32,
    seen: BTreeSet<u32>,
}

impl ShardSet {
    /// Fails if the shard is repeated, or is of another split than the first.
    pub fn add(&mut self, shard: Shard) -> Result<()> {
        if !self.seen.is_empty() && shard.of != self.of {
            return Err(Error::invalid(format!(
                "mismatched shard: it is {shard}, but the first is one of {}",
                self.of
            )));
        }
        self.of = shard.of;
        if self.seen.insert(shard.number) { Ok(()) } else { Err(Error::invalid(format!("shard {shard} is repeated"))) }
    }

    /// Fails unless all have been seen. The error lists the others as Slurm's `--array` takes them.
    pub fn check_whole(&self) -> Result<()> {
        if self.seen.is_empty() {
            return Err(Error::invalid("there are no whole shards to merge"));
        }
        let missing: Vec<u32> = (1..=self.of).filter(|number| !self.seen.contains(number)).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let ranges = Vec::from_iter(missing.chunk_by(|&a, &b| a + 1 == b).map(|range| match range {
            [first, .., last] => format!("{first}-{last}"),
            _ => range[0].to_string(),
        }));
        Err(Error::invalid(format!("missing {} of {} shards: {}", missing.len(), self.of, ranges.join(","))))
    }
}
