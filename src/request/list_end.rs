//! The end of a search that lists pieces: its last line, its verdict, and the merging of its shards.

use std::{fmt, str::FromStr, sync::Arc};

use rayon::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    list::{ListEntry, PieceList},
    merge::Merge,
    record::{Keys, Record},
    report::{Exit, Report},
    words::counted,
};
use crate::{
    job::{Shard, ShardSet},
    life::{Error, Result, deserialize_by_spelling, serialize_by_spelling},
};

/// It is written as 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Digest(pub u128);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

serialize_by_spelling!(Digest);
deserialize_by_spelling!(Digest);

/// The last line of a list.
#[derive(Serialize, Deserialize)]
pub(super) struct ListEnd<T> {
    pub count: u64,
    pub exhaustive: bool,
    pub nodes: u64,
    pub shard: Shard,
    pub search: Digest,
    /// The job's own keys, which are the same for all shards of one search.
    #[serde(flatten)]
    pub terms: T,
    /// It is neither exhaustive nor stopped by `--count`.
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl<T: Keys + Serialize> ListEnd<T> {
    /// `limits` says of what the list is all there is.
    pub fn verdict(&self, noun: &str, limits: &str) -> String {
        let found = counted(self.count, noun);
        let scope = if self.shard == Shard::WHOLE { String::new() } else { format!(" in shard {}", self.shard) };
        match self {
            Self { is_cut_short: true, .. } => format!("cut short: {found}{scope} so far, and there may be more"),
            Self { exhaustive: false, .. } => format!("stopped at {found}{scope}; there may be more"),
            Self { count: 0, shard: Shard::WHOLE, .. } => format!("none: proven to have no {noun} {limits}"),
            _ => format!("exhaustive: {found}{scope} {limits}"),
        }
    }

    /// Completes the report, but for its words. The entries come best first.
    pub fn conclude(self, entries: Vec<ListEntry>, report: &mut Report) {
        report.exhaustive = self.exhaustive;
        report.is_satisfied = !self.is_cut_short;
        report.exit = match self {
            Self { is_cut_short: true, .. } => Exit::Undecided,
            // That one shard has none is no failure, and a batch system would take it for one.
            Self { count: 0, shard: Shard::WHOLE, .. } => Exit::No,
            _ => Exit::Done,
        };
        let ending = Record::new(self);
        report.ending = Some(ending.clone());
        report.overview = Some(Arc::new(PieceList { entries, ending }));
    }
}

/// A kind of piece that a search lists, with all that its shards need in order to be merged.
pub(super) trait ListedPiece: Sized + Send {
    const COMMAND: &str;
    const NOUN: &str;
    /// Its JSON.
    type Line: DeserializeOwned + Send;
    /// Those of its [`ListEnd`].
    type Terms: DeserializeOwned + PartialEq;

    fn from_line(line: Self::Line) -> Result<Self>;

    /// Of the results of all shards, those that one run would have listed, best first.
    fn best(all: Vec<Self>, terms: &Self::Terms) -> Vec<Self>;
}

/// The shards of a list that have been read.
pub(super) struct ListShards<P: ListedPiece> {
    shards: ShardSet,
    pieces: Vec<P>,
    /// The first shard's, with the nodes of all.
    ending: Option<ListEnd<P::Terms>>,
}

impl<P: ListedPiece> Default for ListShards<P> {
    fn default() -> Self {
        Self { shards: ShardSet::default(), pieces: Vec::new(), ending: None }
    }
}

impl<P: ListedPiece> Merge for ListShards<P> {
    const COMMAND: &str = P::COMMAND;
    type Line = P::Line;
    type Ending = ListEnd<P::Terms>;
    type Whole = (Vec<P>, Self::Ending);

    fn is_complete(ending: &Self::Ending) -> bool {
        ending.exhaustive
    }

    fn add(&mut self, lines: Vec<P::Line>, ending: Self::Ending) -> Result<()> {
        let shard = ending.shard;
        if lines.len() as u64 != ending.count {
            return Err(Error::invalid(format!(
                "shard {shard} should have {}, and has {}; its lines were filtered, or mixed with another's, so merge \
                 the shards as they were written",
                counted(ending.count, P::NOUN),
                lines.len()
            )));
        }
        match &mut self.ending {
            Some(first) if first.search != ending.search || first.terms != ending.terms => {
                return Err(Error::invalid(format!(
                    "mismatched shard: {shard} and the first differ in their pattern, limits, number of shards or version"
                )));
            }
            Some(first) => first.nodes = first.nodes.saturating_add(ending.nodes),
            None => self.ending = Some(ending),
        }
        self.shards.add(shard)?;
        // To restore a piece can mean running its reaction again.
        self.pieces.extend(lines.into_par_iter().map(P::from_line).collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    fn total(self) -> Result<Self::Whole> {
        self.shards.check_whole()?;
        let ending = self.ending.expect("no shard is missing");
        let pieces = P::best(self.pieces, &ending.terms);
        let count = pieces.len() as u64;
        Ok((pieces, ListEnd { count, shard: Shard::WHOLE, ..ending }))
    }
}
