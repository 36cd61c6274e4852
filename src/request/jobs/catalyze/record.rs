//! Catalysts as JSON lines, which shards write and `--merge` reads.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    job::{
        Catalyst, CatalystFacts, CatalystList, CatalyzeOptions, Distinct, DistinctCatalysts, PieceParts, Reaction,
        Shard, ShardSet, Status,
    },
    life::{Error, Result, deserialize_by_spelling, serialize_by_spelling},
    request::{Merge, ObjectKeys, ReactionKeys, Record, Rle, ShipKeys, UncleanKeys},
    signal::Output,
};

/// It is written as 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq)]
struct Digest(u128);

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

serialize_by_spelling!(Digest, Distinct);
deserialize_by_spelling!(Digest, Distinct);

/// The keys from which a catalyst can be restored.
#[derive(Serialize, Deserialize)]
struct Facts {
    status: Status,
    contact: u32,
    recovery: u32,
    active: u32,
    history: Digest,
    outcome: Digest,
    reactions: Vec<Rle>,
    output: Option<Output>,
    /// If there is more than one reaction.
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<Vec<Option<Output>>>,
}

#[derive(Serialize)]
pub struct CatalystKeys {
    #[serde(flatten)]
    facts: Facts,
    apgcode: Option<String>,
    name: Option<&'static str>,
    leaves: String,
    settles: bool,
    survives: Option<bool>,
    ships: Vec<ShipKeys>,
    objects: Vec<ObjectKeys>,
    unclean: Option<UncleanKeys>,
    repeat_time: Option<u32>,
    #[serde(skip)]
    pub catalyst: Catalyst,
}

pub(super) fn record(catalyst: &Catalyst) -> Record {
    let Catalyst { status, contact, recovery, active, name, ref leaves, .. } = *catalyst;
    let ReactionKeys { reactions, outputs } = ReactionKeys::of(&catalyst.parts());
    let facts = Facts {
        status,
        contact,
        recovery,
        active,
        history: Digest(catalyst.history),
        outcome: Digest(catalyst.outcome),
        output: catalyst.passage.output.clone(),
        outputs: (reactions.len() > 1).then_some(outputs),
        reactions,
    };
    let keys = CatalystKeys {
        facts,
        apgcode: catalyst.apgcode.clone(),
        name,
        leaves: leaves.to_string(),
        settles: leaves.settles,
        survives: leaves.settles.then_some(leaves.survives),
        ships: leaves.ships.iter().map(ShipKeys::of).collect(),
        objects: leaves.objects.iter().map(ObjectKeys::of).collect(),
        unclean: catalyst.passage.unclean.as_ref().map(UncleanKeys::of),
        repeat_time: catalyst.passage.repeat_time,
        catalyst: catalyst.clone(),
    };
    Record::of(catalyst.pattern.clone(), keys)
}

#[derive(Deserialize)]
pub(super) struct CatalystLine {
    rle: Rle,
    #[serde(flatten)]
    facts: Facts,
}

impl CatalystLine {
    fn catalyst(self) -> Result<Catalyst> {
        let Facts { status, contact, recovery, active, history, outcome, reactions, output, outputs } = self.facts;
        if !matches!(status, Status::Optimal | Status::Feasible) {
            return Err(Error::invalid(format!("a catalyst's status is optimal or feasible, not {status}")));
        }
        let facts = CatalystFacts { status, contact, recovery, active, history: history.0, outcome: outcome.0 };
        let outputs = outputs.unwrap_or_else(|| vec![output]).into_iter().chain(std::iter::repeat(None));
        let reactions = reactions.into_iter().zip(outputs).map(|(Rle(pattern), output)| Reaction::new(pattern, output));
        Catalyst::restored(PieceParts::new(self.rle.0, reactions.collect())?, facts)
    }
}

/// How a search ended, which is the last line.
#[derive(Serialize, Deserialize, Clone)]
pub(super) struct SearchEnd {
    pub count: u64,
    pub exhaustive: bool,
    pub undisturbed_until: Option<u32>,
    pub nodes: u64,
    pub shard: Shard,
    distinct: Distinct,
    search: Digest,
    /// The outputs that were asked for, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// It is neither exhaustive nor stopped by `--count`.
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl SearchEnd {
    pub fn of(list: &CatalystList, options: &CatalyzeOptions) -> Self {
        Self {
            count: list.catalysts.len() as u64,
            exhaustive: list.is_exhaustive,
            undisturbed_until: list.undisturbed_until,
            nodes: list.nodes,
            shard: options.shard,
            distinct: options.distinct,
            search: Digest(list.search),
            to: (!options.to.is_empty()).then(|| options.to.to_string()),
            is_cut_short: list.is_cut_short,
        }
    }
}

/// The shards that have been read.
#[derive(Default)]
pub(super) struct CatalystShards {
    shards: ShardSet,
    catalysts: Vec<Catalyst>,
    /// The first shard's, with the nodes of all.
    ending: Option<SearchEnd>,
}

impl Merge for CatalystShards {
    const COMMAND: &str = "catalyze";
    type Line = CatalystLine;
    type Ending = SearchEnd;
    /// The list, best first.
    type Whole = (Vec<Catalyst>, SearchEnd);

    fn is_complete(ending: &SearchEnd) -> bool {
        ending.exhaustive
    }

    fn add(&mut self, lines: Vec<CatalystLine>, ending: SearchEnd) -> Result<()> {
        let SearchEnd { count, shard, nodes, search, distinct, .. } = ending;
        if lines.len() as u64 != count {
            return Err(Error::invalid(format!(
                "shard {shard} should have {count} catalysts, and has {}; its lines were filtered, or mixed with \
                 another's, so merge the shards as they were written",
                lines.len()
            )));
        }
        let first = self.ending.get_or_insert(SearchEnd { nodes: 0, ..ending });
        if first.search != search || first.distinct != distinct || first.shard.of() != shard.of() {
            return Err(Error::invalid(format!(
                "mismatched shard: {shard} and the first differ in their pattern, limits, number of shards or version"
            )));
        }
        self.shards.add(shard)?;
        first.nodes = first.nodes.saturating_add(nodes);
        lines.into_iter().try_for_each(|line| line.catalyst().map(|catalyst| self.catalysts.push(catalyst)))
    }

    fn total(mut self) -> Result<Self::Whole> {
        self.shards.check_whole()?;
        let ending = self.ending.expect("no shard is missing");
        let mut distinct = DistinctCatalysts::new(ending.distinct);
        // Of two with one history, only one that was stopped early could be the larger.
        self.catalysts.sort_by_cached_key(Catalyst::rank_by_size);
        for catalyst in self.catalysts {
            if distinct.is_new(catalyst.history) {
                distinct.add(catalyst);
            }
        }
        let count = distinct.len() as u64;
        Ok((distinct.into_sorted(), SearchEnd { count, shard: Shard::WHOLE, ..ending }))
    }
}
