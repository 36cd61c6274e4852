//! Catalysts as JSON lines, which shards write and `--merge` reads.

use std::{
    collections::BTreeSet,
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    cli::{
        input,
        output::{Json, describe, keys},
    },
    job::{Catalyst, CatalystFacts, CatalystList, CatalyzeOptions, Distinct, DistinctCatalysts, Shard, Status},
    life::{Error, Pattern, Result},
};

pub(super) fn of(catalyst: &Catalyst) -> Result<Json> {
    let Catalyst { contact, recovery, active, apgcode, name, leaves, history, outcome, .. } = catalyst;
    let ships = leaves.ships.iter().map(|ship| {
        let (direction, moves) = (ship.direction(), [ship.moves.0, ship.moves.1]);
        json!({ "name": ship.name, "apgcode": ship.apgcode, "direction": direction, "period": ship.period, "moves": moves })
    });
    let objects =
        leaves.objects.iter().map(|each| json!({ "name": each.name, "apgcode": each.apgcode, "count": each.count }));
    let mut object = describe(&catalyst.pattern);
    object.extend(keys(json!({
        "status": catalyst.status.to_string(),
        "contact": contact,
        "recovery": recovery,
        "active": active,
        "apgcode": apgcode,
        "name": name,
        "leaves": leaves.to_string(),
        "settles": leaves.settles,
        "survives": leaves.settles.then_some(leaves.survives),
        "ships": Vec::from_iter(ships),
        "objects": Vec::from_iter(objects),
        "history": format!("{history:032x}"),
        "outcome": format!("{outcome:032x}"),
        "rle": catalyst.pattern.to_rle()?,
        "reactions": [catalyst.reaction.to_rle()?],
    })));
    Ok(object)
}

/// How a search ended, which is the last line.
pub(super) struct SearchEnd {
    pub count: u64,
    pub is_exhaustive: bool,
    /// It is neither exhaustive nor stopped by `--count`.
    pub is_cut_short: bool,
    pub undisturbed_until: Option<u32>,
    pub nodes: u64,
    pub shard: Shard,
    distinct: Distinct,
    search: String,
}

impl SearchEnd {
    pub fn of(list: &CatalystList, options: &CatalyzeOptions) -> Self {
        Self {
            count: list.catalysts.len() as u64,
            is_exhaustive: list.is_exhaustive,
            is_cut_short: list.is_cut_short,
            undisturbed_until: list.undisturbed_until,
            nodes: list.nodes,
            shard: options.shard,
            distinct: options.distinct,
            search: format!("{:032x}", list.search),
        }
    }

    pub fn to_json(&self) -> Json {
        let distinct = if self.distinct == Distinct::Outcome { "outcome" } else { "history" };
        keys(json!({
            "count": self.count,
            "exhaustive": self.is_exhaustive,
            "undisturbed_until": self.undisturbed_until,
            "nodes": self.nodes,
            "shard": self.shard.to_string(),
            "distinct": distinct,
            "search": self.search,
        }))
    }
}

pub(super) fn write_all(catalysts: &[Catalyst], ending: &SearchEnd, out: &mut dyn Write) -> Result<()> {
    for object in catalysts.iter().map(of).chain([Ok(ending.to_json())]) {
        serde_json::to_writer(&mut *out, &object?).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(())
}

#[derive(Deserialize)]
struct CatalystLine {
    status: String,
    contact: u32,
    recovery: u32,
    active: u32,
    history: String,
    outcome: String,
    rle: String,
    reactions: [String; 1],
}

#[derive(Deserialize)]
struct LastLine {
    count: u64,
    exhaustive: bool,
    undisturbed_until: Option<u32>,
    nodes: u64,
    shard: String,
    distinct: String,
    search: String,
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("not the JSON that `catalyze --json` writes: {cause}"))
}

impl CatalystLine {
    fn catalyst(self) -> Result<Catalyst> {
        let Self { contact, recovery, active, .. } = self;
        let (pattern, reaction): (Pattern, Pattern) = (self.rle.parse()?, self.reactions[0].parse()?);
        let status = if self.status == "optimal" { Status::Optimal } else { Status::Feasible };
        let [history, outcome] =
            [self.history, self.outcome].map(|text| u128::from_str_radix(&text, 16).map_err(malformed));
        Catalyst::restored(
            pattern,
            reaction,
            CatalystFacts { status, contact, recovery, active, history: history?, outcome: outcome? },
        )
    }
}

/// The shards that have been read.
#[derive(Default)]
struct Joined {
    catalysts: Vec<Catalyst>,
    /// The first shard's, with the nodes of all.
    ending: Option<SearchEnd>,
    seen: BTreeSet<u32>,
}

/// The whole list, best first.
pub(super) fn merge(files: &[PathBuf]) -> Result<(Vec<Catalyst>, SearchEnd)> {
    let (mut joined, mut unfinished) = (Joined::default(), Vec::new());
    for file in files {
        let label = input::label(file);
        if !joined.add_file(file).map_err(|error| error.about(&label))? {
            unfinished.push(label);
        }
    }
    let missing = joined.ending.as_ref().map(|ending| ending.shard.check_all(&joined.seen));
    let hint = |error: Error| match unfinished.as_slice() {
        [] => error,
        [first, others @ ..] => {
            let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            Error::invalid(format!("{error}; the run that wrote {first}{others} did not finish, so run it again"))
        }
    };
    missing.unwrap_or_else(|| Err(Error::invalid("there are no whole shards to merge"))).map_err(hint)?;
    let ending = joined.ending.expect("no shard is missing");
    let mut shortlist = DistinctCatalysts::new(ending.distinct);
    // Of two with one history, only one that was stopped early could be the larger.
    joined.catalysts.sort_by_cached_key(Catalyst::rank);
    for catalyst in joined.catalysts {
        if shortlist.is_new(catalyst.history) {
            shortlist.add(catalyst);
        }
    }
    let count = shortlist.len() as u64;
    Ok((shortlist.into_sorted(), SearchEnd { count, shard: Shard::WHOLE, ..ending }))
}

impl Joined {
    /// A file may hold any number of shards, one after another. Returns whether it has some, and all are whole.
    fn add_file(&mut self, file: &Path) -> Result<bool> {
        let (mut lines, mut is_whole) = (Vec::new(), None);
        for value in serde_json::Deserializer::from_reader(BufReader::new(input::file_or_stdin(file)?)).into_iter() {
            let value: Value = match value {
                Err(error) if error.is_eof() => return Ok(false),
                value => value.map_err(malformed)?,
            };
            if value.get("exhaustive").is_some() {
                let last = LastLine::deserialize(value).map_err(malformed)?;
                is_whole = Some(is_whole.unwrap_or(true) && last.exhaustive);
                let lines = std::mem::take(&mut lines);
                if last.exhaustive {
                    self.add_shard(lines, last)?;
                }
            } else if value.get("status").is_some_and(|status| status == "undecided") {
                return Ok(false);
            } else {
                lines.push(CatalystLine::deserialize(value).map_err(malformed)?);
            }
        }
        Ok(lines.is_empty() && is_whole == Some(true))
    }

    fn add_shard(&mut self, lines: Vec<CatalystLine>, last: LastLine) -> Result<()> {
        let (LastLine { count, nodes, search, .. }, shard) = (&last, last.shard.parse::<Shard>()?);
        if lines.len() as u64 != *count {
            let has = lines.len();
            return Err(Error::invalid(format!(
                "shard {shard} should have {count} catalysts, and has {has}; its lines are lost or mixed with another's"
            )));
        }
        let (distinct, search) = (last.distinct.parse()?, search.clone());
        let own = || SearchEnd {
            count: 0,
            is_exhaustive: true,
            is_cut_short: false,
            undisturbed_until: last.undisturbed_until,
            nodes: 0,
            shard,
            distinct,
            search: search.clone(),
        };
        let first = self.ending.get_or_insert_with(own);
        if (&first.search, first.shard.of(), first.distinct) != (&search, shard.of(), distinct) {
            return Err(Error::invalid(format!(
                "mismatched shard: {shard} and the first differ in their pattern, limits, number of shards or version"
            )));
        }
        if !self.seen.insert(shard.number()) {
            return Err(Error::invalid(format!("shard {shard} is repeated")));
        }
        first.nodes = first.nodes.saturating_add(*nodes);
        lines.into_iter().try_for_each(|line| line.catalyst().map(|catalyst| self.catalysts.push(catalyst)))
    }
}
