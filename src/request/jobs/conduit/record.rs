//! Conduits as JSON lines, which shards write and `--merge` reads.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    job::{Conduit, ConduitList, PieceParts, Reaction, Shard},
    life::{Pattern, Result},
    request::{Digest, ListEnd, ListedPiece, ReactionKeys, Record, Rle},
    signal::Output,
};

#[derive(Serialize, Deserialize)]
pub struct ConduitKeys {
    #[serde(flatten)]
    pub conduit: Conduit,
    reactions: Vec<Rle>,
    /// If there is more than one reaction.
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<Vec<Option<Output>>>,
}

pub(super) fn record(conduit: &Conduit) -> Record {
    let ReactionKeys { reactions, outputs } = ReactionKeys::of(&conduit.parts());
    let keys = ConduitKeys { conduit: conduit.clone(), outputs: (reactions.len() > 1).then_some(outputs), reactions };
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
    variants: bool,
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
        terms: ConduitTerms {
            list: list.catalysts.iter().map(called).collect::<Result<_>>()?,
            variants: list.has_variants,
        },
        is_cut_short: list.is_cut_short,
    })
}

impl ListedPiece for Conduit {
    const COMMAND: &str = "conduit";
    const NOUN: &str = "conduit";
    type Line = ConduitLine;
    type Terms = ConduitTerms;

    fn from_line(ConduitLine { rle, keys }: ConduitLine) -> Result<Self> {
        let ConduitKeys { conduit, reactions, outputs } = keys;
        let outputs = outputs.into_iter().flatten().chain(std::iter::repeat(None));
        let reactions = reactions.into_iter().zip(outputs).map(|(Rle(pattern), output)| Reaction::new(pattern, output));
        conduit.restored(PieceParts::new(rle.0, reactions.collect())?)
    }

    fn best(mut all: Vec<Self>, terms: &ConduitTerms) -> Vec<Self> {
        // For each purpose, the one that a single run would have come to first.
        all.sort_by_key(|conduit| (conduit.catalysts.len(), conduit.branch));
        let mut served = HashSet::new();
        all.retain(|Self { output, recovered, pattern, .. }| {
            let generation = output.as_ref().map(|output| output.generation).or(*recovered);
            let cells = terms.variants.then(|| Vec::from_iter(pattern.cells.points()));
            served.insert((output.as_ref().map(|output| output.rle.clone()), generation, cells))
        });
        all.sort_by_cached_key(Self::rank);
        all
    }
}
