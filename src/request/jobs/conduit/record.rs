//! Conduits as JSON lines, which shards write and `--merge` reads.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    job::{Conduit, ConduitList, Shard, ShardSet},
    life::{Error, Pattern, Result},
    request::{Merge, Record, Rle},
};

#[derive(Serialize, Deserialize)]
pub struct ConduitKeys {
    #[serde(flatten)]
    pub conduit: Conduit,
    reactions: [Rle; 1],
}

pub(super) fn record(conduit: &Conduit) -> Record {
    let keys = ConduitKeys { conduit: conduit.clone(), reactions: [Rle(conduit.reaction.clone())] };
    Record::of(conduit.pattern.clone(), keys)
}

#[derive(Deserialize)]
pub(super) struct ConduitLine {
    rle: Rle,
    #[serde(flatten)]
    keys: ConduitKeys,
}

/// How a search ended, which is the last line.
#[derive(Serialize, Deserialize, Clone)]
pub(super) struct ConduitEnd {
    pub count: u64,
    pub exhaustive: bool,
    /// The names or apgcodes of the catalysts that were tried.
    pub list: Vec<String>,
    pub nodes: u64,
    pub shard: Shard,
    search: String,
    /// It is neither exhaustive nor stopped by `--count`.
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl ConduitEnd {
    pub fn of(list: &ConduitList, shard: Shard) -> Result<Self> {
        let called = |catalyst: &Pattern| {
            let identity = catalyst.identify()?.unwrap_or_default();
            Ok(identity.name.map(String::from).or(identity.apgcode).unwrap_or_default())
        };
        Ok(Self {
            count: list.conduits.len() as u64,
            exhaustive: list.is_exhaustive,
            list: list.catalysts.iter().map(called).collect::<Result<_>>()?,
            nodes: list.nodes,
            shard,
            search: format!("{:032x}", list.search),
            is_cut_short: list.is_cut_short,
        })
    }
}

/// The shards that have been read.
#[derive(Default)]
pub(super) struct ConduitShards {
    shards: ShardSet,
    conduits: Vec<Conduit>,
    /// The first shard's, with the nodes of all.
    ending: Option<ConduitEnd>,
}

impl Merge for ConduitShards {
    const COMMAND: &str = "conduit";
    type Line = ConduitLine;
    type Ending = ConduitEnd;
    /// The list, best first.
    type Whole = (Vec<Conduit>, ConduitEnd);

    fn is_complete(ending: &ConduitEnd) -> bool {
        ending.exhaustive
    }

    fn add(&mut self, lines: Vec<ConduitLine>, ending: ConduitEnd) -> Result<()> {
        let ConduitEnd { count, shard, nodes, .. } = ending;
        if lines.len() as u64 != count {
            return Err(Error::invalid(format!(
                "shard {shard} should have {count} conduits, and has {}; its lines were filtered, or mixed with \
                 another's, so merge the shards as they were written",
                lines.len()
            )));
        }
        let first = self.ending.get_or_insert_with(|| ConduitEnd { nodes: 0, ..ending.clone() });
        if first.search != ending.search || first.shard.of() != shard.of() {
            return Err(Error::invalid(format!(
                "mismatched shard: {shard} and the first differ in their pattern, catalysts, limits, number of shards or \
                 version"
            )));
        }
        self.shards.add(shard)?;
        first.nodes = first.nodes.saturating_add(nodes);
        self.conduits.extend(lines.into_iter().map(|ConduitLine { rle, keys }| {
            let ConduitKeys { conduit, reactions: [reaction] } = keys;
            Conduit { pattern: rle.0, reaction: reaction.0, ..conduit }
        }));
        Ok(())
    }

    fn total(mut self) -> Result<Self::Whole> {
        self.shards.check_whole()?;
        let ending = self.ending.expect("no shard is missing");
        // For each purpose, the one that a single run would have come to first.
        self.conduits.sort_by_key(|conduit| (conduit.catalysts.len(), conduit.branch));
        let mut served = HashSet::new();
        self.conduits.retain(|conduit| served.insert(conduit.purpose.clone()));
        self.conduits.sort_by_cached_key(Conduit::rank);
        let count = self.conduits.len() as u64;
        Ok((self.conduits, ConduitEnd { count, shard: Shard::WHOLE, ..ending }))
    }
}
