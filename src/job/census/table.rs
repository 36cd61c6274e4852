//! The census of many soups as a table, and the sum of several.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::{
    ash::{SoupSymmetry, check_id},
    census::Object,
    life::{Error, Result, Rule},
};

/// The most sample soups that are kept for an object.
pub(super) const SAMPLES: usize = 10;

/// What some soups leave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoupCensus {
    /// The rule.
    pub rule: Rule,
    /// The symmetry.
    pub symmetry: SoupSymmetry,
    /// The soups that were counted, in order. There are several ranges only in a sum.
    pub ranges: Vec<SoupRange>,
    /// The commonest first.
    pub objects: Vec<Sampled>,
    /// Those that could be neither settled nor classified. What they leave is not among the objects.
    pub unsettled: UnsettledSoups,
    /// Whether the run gave up, because most soups do not settle.
    pub explodes: bool,
}

/// Soups of one root whose indices follow each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SoupRange {
    /// What each id starts with.
    pub root: String,
    /// The index of the first.
    pub start: u64,
    /// How many.
    pub soups: u64,
}

/// An object, with soups that leave it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampled {
    /// All its copies. A ship's `moves` give only its speed.
    pub object: Object,
    /// The ids of the first soups, up to ten.
    pub samples: Vec<String>,
}

/// The soups whose fate is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnsettledSoups {
    /// How many.
    pub count: u64,
    /// The ids of the first, up to ten.
    pub samples: Vec<String>,
}

impl Sampled {
    pub(crate) fn new(object: Object, count: u64, samples: Vec<String>) -> Self {
        Self { object: Object { count, ..object }, samples }
    }
}

impl SoupRange {
    /// No index is this large, so that each is a number that JavaScript holds exactly.
    pub const END: u64 = 1 << 53;

    /// The index after the last.
    pub fn next(&self) -> u64 {
        self.start.saturating_add(self.soups)
    }

    /// Refuses one that no run could have counted.
    pub(crate) fn check(&self) -> Result<()> {
        check_id("root", &self.root)?;
        match self.next() > Self::END {
            true => Err(Error::too_large(format!("the index of a soup must be below {}", Self::END))),
            false => Ok(()),
        }
    }

    /// The first and the last id of each length. Ids of one length that differ only in digits sort as their numbers do.
    fn spans(&self) -> impl Iterator<Item = [String; 2]> {
        (0..19).filter_map(|digits| {
            let first = self.start.max(if digits == 0 { 0 } else { 10u64.pow(digits) });
            let end = self.next().min(10u64.pow(digits + 1));
            (first < end).then(|| [first, end - 1].map(|index| format!("{}{index}", self.root)))
        })
    }
}

impl SoupCensus {
    pub(crate) fn new(
        rule: Rule,
        symmetry: SoupSymmetry,
        ranges: Vec<SoupRange>,
        mut objects: Vec<Sampled>,
        unsettled: UnsettledSoups,
    ) -> Self {
        objects.sort_by(|a, b| {
            (Reverse(a.object.count), &a.object.apgcode).cmp(&(Reverse(b.object.count), &b.object.apgcode))
        });
        Self { rule, symmetry, ranges, objects, unsettled, explodes: false }
    }

    /// How many soups were counted.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().fold(0, |sum, range| sum.saturating_add(range.soups))
    }

    /// How many objects were counted.
    pub fn total(&self) -> u64 {
        self.objects.iter().fold(0, |sum, row| sum.saturating_add(row.object.count))
    }

    /// The sum of censuses of one rule and symmetry, in any order. It is an error if a soup is in two of them.
    pub fn sum(mut parts: Vec<Self>) -> Result<Self> {
        parts.sort_by(|a, b| a.ranges.cmp(&b.ranges));
        let first = parts.first().ok_or_else(|| Error::invalid("there is no census to sum"))?;
        let rule = first.rule;
        let symmetry = first.symmetry;
        if let Some(other) = parts.iter().find(|part| (part.rule, part.symmetry) != (rule, symmetry)) {
            let cause = format!(
                "one census is of {symmetry} soups in {rule}, and another of {} soups in {}",
                other.symmetry, other.rule
            );
            return Err(Error::invalid(cause));
        }
        let ranges = joined(parts.iter().flat_map(|part| part.ranges.clone()).collect())?;
        // An id sorts by its range, and then by its index.
        let place = |id: &String| {
            let index = |range: &SoupRange| {
                id.strip_prefix(&range.root)?.parse().ok().filter(|index| (range.start..range.next()).contains(index))
            };
            ranges.iter().enumerate().find_map(|(place, range)| Some((place, index(range)?)))
        };
        let add = |(count, samples): (&mut u64, &mut Vec<String>), more: u64, ids: Vec<String>| {
            *count = count.checked_add(more).ok_or_else(|| Error::too_large("the counts are too large to sum"))?;
            samples.extend(ids);
            samples.sort_by_cached_key(place);
            samples.truncate(SAMPLES);
            Ok::<_, Error>(())
        };
        let mut objects = BTreeMap::new();
        let mut unsettled = UnsettledSoups::default();
        let explodes = parts.iter().any(|part| part.explodes);
        for part in parts {
            add((&mut unsettled.count, &mut unsettled.samples), part.unsettled.count, part.unsettled.samples)?;
            for Sampled { object, samples } in part.objects {
                let count = object.count;
                let row = objects.entry(object.apgcode.clone()).or_insert(Sampled::new(object, 0, Vec::new()));
                add((&mut row.object.count, &mut row.samples), count, samples)?;
            }
        }
        Ok(Self { explodes, ..Self::new(rule, symmetry, ranges, objects.into_values().collect(), unsettled) })
    }
}

/// The ranges in order, with those that follow each other made one.
fn joined(mut ranges: Vec<SoupRange>) -> Result<Vec<SoupRange>> {
    // Different roots can share ids too: soup 0 of the root `a1` is soup 10 of the root `a`.
    let mut spans = Vec::from_iter(ranges.iter().flat_map(SoupRange::spans));
    let kind = |id: &str| (id.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).to_owned(), id.len());
    spans.sort_by_cached_key(|[first, _]| (kind(first), first.clone()));
    if let Some([_, [twice, _]]) =
        spans.array_windows().find(|[[_, last], [first, _]]| kind(last) == kind(first) && first <= last)
    {
        return Err(Error::invalid(format!("the soup {twice} is in two of the censuses, and would be counted twice")));
    }
    ranges.sort();
    ranges.dedup_by(|later, earlier| {
        let follows = later.root == earlier.root && (later.start == earlier.next() || later.soups == 0);
        earlier.soups += if follows { later.soups } else { 0 };
        follows
    });
    Ok(ranges)
}
