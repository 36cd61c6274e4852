//! Conduits as JSON lines, which shards write and `--merge` reads.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    job::{Conduit, ConduitList, Shard},
    life::{Pattern, Result},
    request::{Digest, ListEnd, ListedPiece, Record, Rle},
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
pub(in crate::request) struct ConduitLine {
    rle: Rle,
    #[serde(flatten)]
    keys: ConduitKeys,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(in crate::request) struct ConduitTerms {
    /// The names or apgcodes of the catalysts that were tried.
    pub list: Vec<String>,
}

pub(super) fn ending(list: &ConduitList, shard: Shard) -> Result<ListEnd<ConduitTerms>> {
    let called = |catalyst: &Pattern| {
        let identity = catalyst.identify()?.unwrap_or_default();
        Ok(identity.name.map(String::from).or(identity.apgcode).unwrap_or_default())
    };
    Ok(ListEnd {
        count: list.conduits.len() as u64,
        exhaustive: list.is_exhaustive,
        nodes: list.nodes,
        shard,
        search: Digest(list.search),
        terms: ConduitTerms { list: list.catalysts.iter().map(called).collect::<Result<_>>()? },
        is_cut_short: list.is_cut_short,
    })
}

impl ListedPiece for Conduit {
    const COMMAND: &str = "conduit";
    const NOUN: &str = "conduit";
    type Line = ConduitLine;
    type Terms = ConduitTerms;

    fn from_line(ConduitLine { rle, keys }: ConduitLine) -> Result<Self> {
        let ConduitKeys { conduit, reactions: [reaction] } = keys;
        Ok(Self { pattern: rle.0, reaction: reaction.0, ..conduit })
    }

    fn best(mut all: Vec<Self>, _: &ConduitTerms) -> Vec<Self> {
        // For each purpose, the one that a single run would have come to first.
        all.sort_by_key(|conduit| (conduit.catalysts.len(), conduit.branch));
        let mut served = HashSet::new();
        all.retain(|conduit| served.insert(conduit.purpose.clone()));
        all.sort_by_cached_key(Self::rank);
        all
    }
}
