//! Catalysts as JSON lines, which shards write and `--merge` reads.

use serde::{Deserialize, Serialize};

use crate::{
    job::{
        Catalyst, CatalystFacts, CatalystList, CatalyzeOptions, Distinct, DistinctCatalysts, PieceParts, Reaction,
        Status,
    },
    life::{Error, Result, deserialize_by_spelling, serialize_by_spelling},
    request::{Digest, ListEnd, ListedPiece, ObjectKeys, ReactionKeys, Record, Rle, ShipKeys, UncleanKeys},
    signal::Output,
};

serialize_by_spelling!(Distinct);
deserialize_by_spelling!(Distinct);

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
struct CatalystKeys {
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
    };
    Record::of(catalyst.pattern.clone(), keys)
}

#[derive(Deserialize)]
pub(in crate::request) struct CatalystLine {
    rle: Rle,
    #[serde(flatten)]
    facts: Facts,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(in crate::request) struct CatalystTerms {
    pub undisturbed_until: Option<u32>,
    distinct: Distinct,
    /// The outputs that were asked for, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

pub(super) fn ending(list: &CatalystList, options: &CatalyzeOptions) -> ListEnd<CatalystTerms> {
    ListEnd {
        count: list.catalysts.len() as u64,
        exhaustive: list.is_exhaustive,
        nodes: list.nodes,
        shard: options.shard,
        search: Digest(list.search),
        terms: CatalystTerms {
            undisturbed_until: list.undisturbed_until,
            distinct: options.distinct,
            to: (!options.to.is_empty()).then(|| options.to.to_string()),
        },
        is_cut_short: list.is_cut_short,
    }
}

impl ListedPiece for Catalyst {
    const COMMAND: &str = "catalyze";
    const NOUN: &str = "catalyst";
    type Line = CatalystLine;
    type Terms = CatalystTerms;

    fn from_line(line: CatalystLine) -> Result<Self> {
        let Facts { status, contact, recovery, active, history, outcome, reactions, output, outputs } = line.facts;
        if !matches!(status, Status::Optimal | Status::Feasible) {
            return Err(Error::invalid(format!("a catalyst's status is optimal or feasible, not {status}")));
        }
        let facts = CatalystFacts { status, contact, recovery, active, history: history.0, outcome: outcome.0 };
        let outputs = outputs.unwrap_or_else(|| vec![output]).into_iter().chain(std::iter::repeat(None));
        let reactions = reactions.into_iter().zip(outputs).map(|(Rle(pattern), output)| Reaction::new(pattern, output));
        Self::restored(PieceParts::new(line.rle.0, reactions.collect())?, facts)
    }

    fn best(mut all: Vec<Self>, terms: &CatalystTerms) -> Vec<Self> {
        let mut distinct = DistinctCatalysts::new(terms.distinct);
        // Several shards can have one history. The smallest is kept, in case a proof was cut short in some.
        all.sort_by_cached_key(Self::rank_by_size);
        for catalyst in all {
            if distinct.is_new(catalyst.history) {
                distinct.add(catalyst);
            }
        }
        distinct.into_sorted()
    }
}
