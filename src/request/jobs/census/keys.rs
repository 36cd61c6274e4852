//! A census in JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    ash::{Ash, Fate, SoupSymmetry},
    census::Object,
    job::{Sampled, Shard, SoupCensus, SoupRange, UnsettledSoups},
    life::{Error, Result, Rule, Rulestring, deserialize_by_spelling, serialize_by_spelling},
};

serialize_by_spelling!(SoupSymmetry);
deserialize_by_spelling!(SoupSymmetry);

#[derive(Serialize, Deserialize, Clone)]
struct RowKeys {
    apgcode: Option<String>,
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    count: u64,
    #[serde(skip_deserializing)]
    population: Option<u64>,
    #[serde(skip_deserializing)]
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<Vec<String>>,
}

impl RowKeys {
    fn of(object: &Object, samples: Option<Vec<String>>) -> Self {
        let Object { name, count, population, period, .. } = *object;
        let known = |number: u64| (number > 0).then_some(number);
        Self {
            apgcode: object.apgcode.clone(),
            name,
            count,
            population: known(population),
            period: known(period),
            samples,
        }
    }
}

/// What one pattern or one soup leaves.
#[derive(Serialize, Clone)]
pub struct AshKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    settles: bool,
    fate: Fate,
    lifespan: Option<u64>,
    objects: Vec<RowKeys>,
    /// For a front end that shows where each object lies.
    #[serde(skip)]
    pub ash: Arc<Ash>,
}

impl AshKeys {
    pub(super) fn of(ash: Ash, file: Option<String>, id: Option<String>) -> Self {
        let fate = ash.fate;
        let objects = ash.objects.iter().map(|object| RowKeys::of(object, None)).collect();
        Self { file, id, settles: fate == Fate::Settles, fate, lifespan: ash.lifespan(), objects, ash: ash.into() }
    }
}

/// The soups that all the shards of one census share out.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Whole {
    pub start: u64,
    pub soups: u64,
}

impl Whole {
    /// The soups of one shard, which follow each other.
    pub fn part(self, shard: Shard) -> Self {
        let before = |number: u32| (u128::from(self.soups) * u128::from(number) / u128::from(shard.of())) as u64;
        let first = before(shard.number() - 1);
        Self { start: self.start.saturating_add(first), soups: before(shard.number()) - first }
    }
}

/// What many soups leave, which `--merge` reads again.
#[derive(Serialize, Deserialize, Clone)]
pub(super) struct SoupCensusKeys {
    rule: Rulestring,
    /// With `start` and `next`, null for a sum whose soups do not follow each other. That has `ranges`.
    pub(super) root: Option<String>,
    symmetry: SoupSymmetry,
    start: Option<u64>,
    soups: u64,
    next: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ranges: Vec<SoupRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) whole: Option<Whole>,
    objects: Vec<RowKeys>,
    unsettled: UnsettledSoups,
    #[serde(default)]
    explodes: bool,
}

impl SoupCensusKeys {
    pub(super) fn of(census: &SoupCensus, shard: Option<(Shard, Whole)>) -> Self {
        let only = census.ranges.first().filter(|_| census.ranges.len() == 1);
        Self {
            rule: census.rule.into(),
            root: only.map(|range| range.root.clone()),
            symmetry: census.symmetry,
            start: only.map(|range| range.start),
            soups: census.soups(),
            next: only.map(SoupRange::next),
            ranges: if only.is_some() { Vec::new() } else { census.ranges.clone() },
            shard: shard.map(|(shard, _)| shard),
            whole: shard.map(|(_, whole)| whole),
            objects: census.objects.iter().map(|row| RowKeys::of(&row.object, Some(row.samples.clone()))).collect(),
            unsettled: census.unsettled.clone(),
            explodes: census.explodes,
        }
    }

    pub(super) fn into_census(self) -> Result<SoupCensus> {
        let rule: Rule = self.rule.rule();
        let ranges = match self.root.zip(self.start) {
            Some((root, start)) => vec![SoupRange { root, start, soups: self.soups }],
            None if self.ranges.is_empty() => return Err(Error::invalid("it does not say which soups were counted")),
            None => self.ranges,
        };
        ranges.iter().try_for_each(SoupRange::check)?;
        let row = |row: RowKeys| {
            let object = Object::coded(&row.apgcode.unwrap_or_default(), rule)?;
            Ok(Sampled::new(object, row.count, row.samples.unwrap_or_default()))
        };
        let objects = self.objects.into_iter().map(row).collect::<Result<_>>()?;
        Ok(SoupCensus {
            explodes: self.explodes,
            ..SoupCensus::new(rule, self.symmetry, ranges, objects, self.unsettled)
        })
    }
}
